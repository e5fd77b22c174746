package figures

import (
	"math"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/chart"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// numbers finds a numeric measure, or returns nil.
func numbers(r *sim.Result, name string) *sim.Distribution {
	if d := r.Measure(name); d != nil && d.Labels == nil && len(d.Bins) > 0 {
		return d
	}
	return nil
}

func (v *view) distributions() []Figure {
	v.holdIdle(func(a, b *sim.Result) bool {
		first, second := numbers(a, v.spec.Figure()), numbers(b, v.spec.Figure())
		return first != nil && second != nil && !slices.ContainsFunc(slices.Concat(first.Bins, second.Bins), func(bin sim.Bin) bool {
			return !alike(first.Chance(int(bin.Value)), second.Chance(int(bin.Value)))
		})
	})
	few := v.few()
	panels := v.limit(v.across(few), few, max(few, 12))
	overlaid := v.overlaid(panels)
	var all []Figure
	for _, at := range v.rest(1) {
		var found []*sim.Distribution
		var titles []string
		for _, s := range panels.Stops {
			if d := numbers(v.Results[at.Offset+s.Offset], v.spec.Figure()); d != nil {
				found, titles = append(found, d), append(titles, s.Name)
			}
		}
		if found == nil {
			continue
		}
		plot, count := binned(found, overlaid, v.spec.XRange.Range)
		if count == 1 && !v.asked { // it never varies
			continue
		}
		plot.Title = reports.MeasureTitle(found[0].Measure)
		plot.AtLeast, plot.AtMost = v.spec.AtLeast.Value || v.reading == reports.OrMore, !v.spec.AtLeast.Value && v.reading == reports.OrLess
		var deviations []string
		for i, d := range found {
			plot.Panels = append(plot.Panels, chart.Panel{Title: titles[i], Bars: bars(plot, count, d), Mean: value(d.Mean(), true)})
			deviations = append(deviations, reports.Joined(" for ", reports.Figure(d.Deviation()), titles[i]))
		}
		subtitle := "Chance of each amount"
		if plot.AtLeast {
			subtitle += " or more"
		} else if plot.AtMost {
			subtitle += " or less"
		}
		f := v.figure(at, plot.Title+reports.By(panels), subtitle, plot)
		f.Deviation, f.TakesReading = "Standard deviation: "+strings.Join(deviations, "; ")+".", !v.spec.AtLeast.Value
		all = append(all, f)
	}
	return all
}

// few is how many distributions one chart shows. A program's outputs are written to be seen together.
func (v *view) few() int {
	if v.Scenario.HasPlain() || v.Scenario.Grid() > 1 {
		return 8
	}
	return 24
}

// overlaid reports whether distributions share one plot. Unless the chart says, they do if they are a few variants or
// rolls of a mechanic's only number.
func (v *view) overlaid(panels dimension) bool {
	if v.spec.Overlay.Given() {
		return v.spec.Overlay.Value
	}
	other := func(d sim.Distribution) bool { return d.Labels == nil && d.Name != v.spec.Figure() }
	return panels.Name != "" && !panels.Numeric() && len(panels.Stops) <= v.few() &&
		!slices.ContainsFunc(v.results(v.held, panels), func(r *sim.Result) bool { return slices.ContainsFunc(r.Measures, other) })
}

func bars(plot chart.Distribution, count int, d *sim.Distribution) []chart.Value {
	const beyond = 1 << 53
	values := make([]chart.Value, count)
	for i := range values {
		low := plot.First + i*plot.Step
		high := low + plot.Step - 1
		if i == 0 && !plot.AtLeast || plot.AtMost {
			low = -beyond
		}
		if i == count-1 && !plot.AtMost || plot.AtLeast {
			high = beyond
		}
		values[i] = value(d.Between(low, high), true)
	}
	return values
}

// binned picks the bars that some distributions share, and counts them. Thin tails get one bar each; a tail may be
// thicker if that leaves few enough bars for each to have its figure.
func binned(found []*sim.Distribution, overlaid bool, within *scenarios.Range) (plot chart.Distribution, count int) {
	const few = 12
	whole, most := few, 40
	if plot.Overlaid = overlaid; overlaid { // lines have no figures, and need less room than bars
		whole, most = 30, 120
	}
	least, greatest := span(found, 0)
	first, last := least, greatest
	if last-first >= whole {
		first, last = span(found, 0.002)
	}
	if from, to := span(found, 0.02); !overlaid && last-first >= few && to-from < few {
		first = max(first, min(from, to-few+1))
		last = first + few - 1
	}
	if within != nil {
		first, last = int(math.Floor(within.Low)), int(math.Ceil(within.High))
	}
	plot.Step = reports.RoundWidth((last-first)/most + 1)
	plot.First = first - (first%plot.Step+plot.Step)%plot.Step
	count = (last-plot.First)/plot.Step + 1
	plot.OpenBelow, plot.OpenAbove = least < plot.First, greatest >= plot.First+count*plot.Step
	return plot, count
}

// span gives the narrowest range whose end values, each with all that lies beyond, have at most a share of the
// chance in every distribution, or else are its very ends. The share is of what lies outside the likeliest value,
// so that a cost that is mostly zero still shows its shape.
func span(found []*sim.Distribution, share float64) (first, last int) {
	first, last = math.MaxInt, math.MinInt
	for _, d := range found {
		total, peak := analysis.WeightOf(d.Bins), analysis.Heaviest(d.Bins)
		tail := share * min(total, 3*(total-peak))
		inward := slices.Clone(d.Bins)
		slices.Reverse(inward)
		first, last = min(first, tailEnd(d.Bins, tail, -1)), max(last, tailEnd(inward, tail, 1))
	}
	return first, last
}

// tailEnd gives the value where a tail of at most some weight starts: one step outward of the first bin that would
// overfill it, unless that bin is the outermost.
func tailEnd(bins []sim.Bin, weight float64, outward int) int {
	for i, b := range bins {
		if weight -= b.Weight; weight <= 0 && i > 0 {
			return int(b.Value) + outward
		} else if weight <= 0 {
			break
		}
	}
	return int(bins[0].Value)
}
