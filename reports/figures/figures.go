// Package figures picks a study's charts and fills them with its results. It knows no game.
package figures

import (
	"cmp"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/chart"
	"portent/reports/filenames"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// Bounds on the charts of one scenario, however large its sweep.
const (
	mostCurves = 4  // figures that get a curve when the scenario lists no charts
	mostUsual  = 3  // charts that one of the mechanic's own is split into
	mostAsked  = 12 // charts that one entry of a scenario's list is split into
)

// A Figure is a chart that is ready to draw.
type Figure struct {
	chart.Chart
	Name    string // of its file, without an ending; no other figure of the study has it
	Omitted string // which of the study's points it leaves out, in sentences; often ""
	Entry   int    // the index of the scenario's chart that it comes of, if that lists any

	// These are only for a distribution.
	Deviation    string // each standard deviation, in a sentence
	TakesReading bool

	spec  scenarios.Chart
	own   chart.Style // what the spec gives of a look
	fault error       // in that look
	part  string      // tells it from the others that its spec gives
}

// Caption is the figure's title, and what tells it from the others that have that title.
func (f Figure) Caption() string { return reports.Joined("; ", f.Title, f.part) }

// ShareScales gives one scale to the figures whose entries name the same one.
func ShareScales(groups ...[]Figure) {
	sets := map[string][]*chart.Chart{}
	for _, all := range groups {
		for i, f := range all {
			if f.spec.Scale.Given() {
				sets[f.spec.Scale.Text] = append(sets[f.spec.Scale.Text], &all[i].Chart)
			}
		}
	}
	for _, set := range sets {
		chart.ShareScale(set...)
	}
}

// charts gives those that a study's scenario lists or, if it lists none, those that suit its mechanic and sweep.
func charts(st *analysis.Study, o Options) []Figure {
	if st.Scenario.NoCharts {
		return nil
	}
	draw := func(spec scenarios.Chart, asked bool) []Figure {
		spec.Untitled = spec.Untitled || o.Captioned
		return build(st, spec, asked, o.Reading)
	}
	var all []Figure
	for i, spec := range st.Scenario.Charts {
		for _, f := range draw(spec, true) {
			f.Entry = i
			all = append(all, f)
		}
	}
	if len(st.Scenario.Charts) == 0 {
		for _, c := range usual(st) {
			if saysNoMore(st, c, all, o.Captioned) {
				continue
			}
			made := draw(scenarios.ChartOf(c), false)
			if o.Captioned && all != nil && c.Kind == rules.Distribution { // a book cannot say that it is only a sample
				made = slices.DeleteFunc(made, func(f Figure) bool { return f.Omitted != "" })
			}
			all = append(all, made...)
		}
	}
	for _, c := range slices.Backward(usual(st)) {
		if len(all) == 0 && c.Kind != rules.HeatMap { // nothing varies, but that too is worth a chart
			all = draw(scenarios.ChartOf(c), true)
		}
	}
	ShareScales(all)
	names := filenames.Names{}
	for _, f := range all {
		names[strings.ToLower(f.Name)] = true
	}
	for i, f := range all {
		if stem, _ := fileName(f.spec); f.Name == "" {
			all[i].Name = names.Take(cmp.Or(stem, f.spec.Figure()+" "+string(f.spec.Kind.Value)) + " " + f.part)
		}
	}
	return all
}

// saysNoMore reports whether one of the usual charts would add nothing to those before it: a heat map of a curve that
// became one or, in a document, that has every point; or there, the mean roll on a random table.
func saysNoMore(st *analysis.Study, c rules.Chart, before []Figure, captioned bool) bool {
	ofAsk := c.Kind == rules.Curve || c.Kind == rules.HeatMap
	if captioned && ofAsk && len(st.Scenario.Asks) == 0 && reports.UserTable(st) != nil {
		return true
	}
	return c.Kind == rules.HeatMap && slices.ContainsFunc(before, func(f Figure) bool {
		_, isGrid := f.Plot.(chart.HeatMap)
		return f.spec.Figure() == c.Figure && (isGrid || captioned && f.Omitted == "")
	})
}

// Form names the way that the figure is drawn, for a caption that another has too.
func (f Figure) Form() string {
	switch plot := f.Plot.(type) {
	case chart.HeatMap:
		return "as a grid"
	case chart.Curve:
		return "as lines"
	case chart.Bars:
		return "as bars"
	case chart.Distribution:
		if plot.AtLeast {
			return "each amount or more"
		}
		return "each amount"
	}
	return "as shares"
}

// usual lists the charts to try: the scenario's asks or the mechanic's curves, a heat map of the first, and then what
// the mechanics draw of their measures.
func usual(st *analysis.Study) []rules.Chart {
	s := st.Scenario
	var curves, others []rules.Chart
	for _, v := range s.Variants {
		for _, c := range v.Mechanic.Charts {
			if c.Kind != rules.Curve && c.Kind != rules.HeatMap {
				others = append(others, c)
			} else if v.Mechanic == s.Mechanic() && len(s.Asks) == 0 {
				curves = append(curves, c)
			}
		}
	}
	if curves == nil {
		for _, f := range st.Figures[:min(len(st.Figures), max(1, min(len(s.Asks), mostCurves)))] {
			curves = append(curves, rules.Chart{Kind: rules.Curve, Figure: f.Ask})
		}
	}
	if curves != nil {
		curves = slices.Insert(curves, 1, rules.Chart{Kind: rules.HeatMap, Figure: curves[0].Figure})
	}
	return generic.Unique(slices.Concat(curves, others))
}

func build(st *analysis.Study, spec scenarios.Chart, asked bool, reading reports.Reading) []Figure {
	has := func(r *sim.Result) bool { return slices.Contains(r.Asks, spec.Figure()) }
	switch spec.Kind.Value {
	case rules.Distribution:
		has = func(r *sim.Result) bool { return numbers(r, spec.Figure()) != nil }
	case rules.Stack, rules.Odds:
		has = func(r *sim.Result) bool { return hasRows(st, r, spec.Figure()) }
	case rules.Curve, rules.HeatMap:
	}
	if !slices.ContainsFunc(st.Results, has) {
		return nil
	}
	v := newView(st, spec, asked, has)
	if v.reading = reading; reports.Size(v.free...) == 0 {
		return nil
	}
	all := map[rules.ChartKind]func() []Figure{
		rules.Curve: v.curves, rules.HeatMap: v.heatMaps, rules.Distribution: v.distributions, rules.Stack: v.stacks, rules.Odds: v.odds,
	}[spec.Kind.Value]()
	if len(all) == 1 {
		all[0].Name, _ = fileName(spec)
		all[0].part = ""
	}
	parts := make([]*chart.Chart, len(all))
	for i := range all {
		parts[i] = &all[i].Chart
	}
	chart.ShareScale(parts...)
	return all
}
