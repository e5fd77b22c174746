package figures

import (
	"fmt"
	"math"
	"slices"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// A view shares a study's dimensions among the roles of one chart. Those left over are held, or make more charts.
type view struct {
	reading reports.Reading
	*analysis.Study
	spec    scenarios.Chart
	asked   bool        // the scenario listed it
	free    []dimension // those with no role yet
	held    stop        // the sum of those with one stop
	unlike  bool        // the variants have different rows, so each is better drawn alone
	omitted []string
}

// newView holds what the spec says to hold, and leaves out the variants whose results lack the figure.
func newView(st *analysis.Study, spec scenarios.Chart, asked bool, has func(*sim.Result) bool) *view {
	v := &view{Study: st, spec: spec, asked: asked}
	all := dimensions(st.Scenario, spec)
	for _, d := range all {
		if d.Name == scenarios.ByVariant {
			d.Stops = slices.DeleteFunc(d.Stops, func(s stop) bool {
				lacks := !slices.ContainsFunc(st.Results[s.Offset:s.Offset+st.Scenario.Grid()], has)
				if lacks {
					v.omitted = append(v.omitted, reports.Quoted(s.Name)+" has no such figure.")
				}
				return lacks
			})
		}
		if len(d.Stops) == 1 {
			v.hold(d)
		} else {
			v.free = append(v.free, d)
		}
	}
	return v
}

// hold keeps a dimension at its only stop.
func (v *view) hold(d dimension) {
	s := alone(d).Stops[0]
	v.held = stop{Offset: v.held.Offset + s.Offset, Name: reports.Joined(", ", v.held.Name, s.Name)}
}

// take gives a role to the free dimension that ranks highest, the first among equals. None ranks at 0.
func (v *view) take(rank func(dimension) int) dimension {
	best, most := -1, 0
	for i, d := range v.free {
		if r := rank(d); r > most {
			best, most = i, r
		}
	}
	if best < 0 {
		return nowhere
	}
	d := v.free[best]
	v.free = slices.Delete(slices.Clone(v.free), best, best+1)
	return d
}

// pair fills two roles: with the dimensions that the spec names, or else with those that rank highest.
func (v *view) pair(nameA, nameB string, rankA, rankB func(dimension) int) (a, b dimension) {
	a, b = v.take(called(nameA)), v.take(called(nameB))
	if a.Name == "" {
		a = v.take(rankA)
	}
	if b.Name == "" {
		b = v.take(rankB)
	}
	return a, b
}

func called(name string) func(dimension) int {
	return func(d dimension) int { return rules.Count(d.Name == name) }
}

// longest ranks numbers above names, and then by length.
func longest(d dimension) int { return len(d.Stops) + rules.Count(d.Numeric())*limits.Points }

// compared ranks the variants first, since comparing them is why they were written.
func compared(d dimension) int {
	return len(d.Stops) + rules.Count(d.Name == scenarios.ByVariant)*limits.Points
}

// across fills the one role of a chart that sets points side by side: with the dimensions that the spec names, with
// all of them if they fit, or else with the best one.
func (v *view) across(most int) dimension {
	var named []dimension
	for _, name := range []string{v.spec.X.Text, v.spec.Y.Text, v.spec.Series.Text} {
		if d := v.take(called(name)); d.Name != "" {
			named = append(named, d)
		}
	}
	if named != nil {
		return product(named)
	}
	if v.unlike {
		variants := v.take(called(scenarios.ByVariant))
		defer func() { v.free = append(v.free, variants) }()
	}
	if reports.Size(v.free...) <= most {
		named, v.free = v.free, nil
		return product(named)
	}
	return v.take(longest)
}

// holdIdle holds each dimension along which nothing changes, since it would only repeat one picture. It does not
// overrule a scenario that asked for the chart.
func (v *view) holdIdle(same func(a, b *sim.Result) bool) {
	for _, d := range v.free {
		idle := !v.asked
		others := evenly(product(generic.Filter(v.free, func(o dimension) bool { return o.Name != d.Name })), 4)
		for _, at := range others.Stops {
			results := v.results(stop{Offset: v.held.Offset + at.Offset}, evenly(d, 12))
			idle = idle && !slices.ContainsFunc(results[1:], func(r *sim.Result) bool { return !same(results[0], r) })
		}
		if idle {
			v.hold(v.tell(v.take(called(d.Name)), typical(d)))
		}
	}
}

// alike reports whether two chances are too near to tell apart, on a chart or by their intervals.
func alike(a, b sim.Estimate) bool {
	const noise, rounding = 1e-6, 1e-9
	d := sim.Difference(a, b, noise)
	return math.Abs(d.Value) < 0.01 && d.Low <= rounding && d.High >= -rounding
}

// limit keeps so many of a dimension's stops, and more if the scenario asked for the chart.
func (v *view) limit(d dimension, usual, asked int) dimension {
	if v.asked {
		usual = asked
	}
	return v.tell(d, evenly(d, usual))
}

// tell notes that only some of a dimension's stops are kept, and returns those.
func (v *view) tell(all, kept dimension) dimension {
	what := "values of " + all.Title
	if all.Title == "" {
		what = "cases"
	}
	if len(kept.Stops) < len(all.Stops) {
		note := fmt.Sprintf("Drawn for %d of %s", len(kept.Stops), english.Count(len(all.Stops), what, what))
		if len(kept.Stops) == 1 {
			note = reports.Joined(": ", note, kept.Stops[0].Label)
		}
		v.omitted = append(v.omitted, note+".")
	}
	return kept
}

// rest gives a stop for each chart to draw, at most so many unless the scenario asked. The free dimensions that would
// make more are held at a typical value.
func (v *view) rest(most int) []stop {
	if v.asked {
		most = mostAsked
	}
	split, charts := []dimension{{Stops: []stop{v.held}}}, 1
	for len(v.free) > 0 {
		d := v.take(compared)
		if charts*len(d.Stops) > most {
			d = v.tell(d, typical(d))
		}
		split, charts = append(split, alone(d)), charts*len(d.Stops)
	}
	return product(split).Stops
}
