package figures

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"portent/reports"
	"portent/reports/chart"
	"portent/reports/chart/canvas"
	"portent/reports/filenames"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// Check finds what is wrong with a scenario's charts before any of it is played: their looks, files and values, and
// text that the font cannot draw. A symbol is a fault only in words that were written for a chart.
func Check(ctx context.Context, s *scenarios.Scenario, run Look) error {
	if s.NoCharts {
		return nil
	}
	var faults []error
	files := map[string]bool{}
	for _, spec := range s.Charts {
		_, styleErr := ParseStyle(spec.Look)
		own := append(generic.Map(spec.Names, func(r scenarios.Rename) string { return r.To }), spec.Title.Text, spec.XTitle.Text, spec.YTitle.Text, spec.TargetName.Text)
		faults = append(faults, styleErr, checkAt(ctx, s, spec), checkFile(spec, files), checkText(spec.Place, run.Font, false, own...))
		if styleErr == nil {
			faults = append(faults, checkHeight(ctx, s, spec, run))
		}
	}
	return errors.Join(append(faults, checkText(s.Place, run.Font, true, texts(ctx, s)...))...)
}

// checkHeight draws a chart with the fewest and lowest rows that any results could give it.
func checkHeight(ctx context.Context, s *scenarios.Scenario, spec scenarios.Chart, run Look) error {
	f := newFigure(spec, chart.Chart{Title: cmp.Or(spec.Title.Text, spec.Figure()), Untitled: spec.Untitled})
	style := f.Look(run).Style
	if style.Height == 0 {
		return nil
	}
	f.Plot = chart.Bars{Rows: make([]chart.Bar, max(1, fewestRows(ctx, s, spec)))}
	if _, err := f.Draw(style); errors.Is(err, chart.ErrTooLow) {
		return spec.Height.Place.Errorf("a height of %s is too little for this chart's rows; raise it, or leave it out", spec.Height)
	}
	return nil
}

func fewestRows(ctx context.Context, s *scenarios.Scenario, spec scenarios.Chart) int {
	const mostSure = 9 // past this, a stack or a heat map may be laid out another way
	all := slices.DeleteFunc(dimensions(s, spec), func(d dimension) bool { return len(d.Stops) < 2 })
	shortest := mostSure
	for _, d := range all {
		if shortest = min(shortest, len(d.Stops)); d.Name == scenarios.ByVariant { // some may lack the figure
			return 1
		}
	}
	if spec.Kind.Value == rules.Stack && len(all) > 0 || spec.Kind.Value == rules.HeatMap && len(all) > 1 {
		return shortest
	}
	process, err := s.Point(0).Process(ctx)
	if err != nil || spec.Kind.Value != rules.Odds || spec.NamesRoles() || len(s.Variants) > 1 {
		return 1
	}
	for _, m := range process.Measures {
		if m.Name == spec.Figure() && !m.Guessed {
			return min(len(m.Labels), pageOfRows/2) // a longer table takes several charts
		}
	}
	return 1
}

// checkAt holds that a chart's "at" picks points that are played, and that have its figure.
func checkAt(ctx context.Context, s *scenarios.Scenario, spec scenarios.Chart) error {
	all := dimensions(s, spec)
	if slices.ContainsFunc(all, func(d dimension) bool { return len(d.Stops) == 0 }) {
		return spec.Place.Errorf("x_range holds none of the values that at keeps; leave out one of them")
	}
	for _, d := range reports.Dimensions(s, spec.At, nil, "") {
		if d.Unplayed != nil {
			return d.Unplayed
		}
	}
	if spec.At.Of(scenarios.ByVariant) == nil || len(s.Variants) == 1 {
		return nil
	}
	for _, variant := range all[len(all)-1].Stops {
		point := s.Point(variant.Offset)
		process, err := point.Process(ctx)
		if err != nil {
			return err
		}
		_, err = point.Ask(spec.Figure(), process.Measures)
		listed := point.Variant.Mechanic.List(spec.Figure()) != nil
		measured := slices.ContainsFunc(process.Measures, func(m rules.Measure) bool { return m.Name == spec.Figure() })
		if err != nil && !listed && !measured {
			return spec.Place.Errorf("a chart is drawn at the variant %s, which has no %s; leave it out", english.Quote(variant.Name), english.Quote(spec.Figure()))
		}
	}
	return nil
}

func checkFile(spec scenarios.Chart, taken map[string]bool) error {
	stem, _ := fileName(spec)
	lower := strings.ToLower(stem)
	odd := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	start, _, _ := strings.Cut(lower, ".")
	switch reserved := (filenames.Names{}).Take(start) == start+"_"; {
	case !spec.File.Given():
	case reserved || strings.ContainsFunc(stem, odd) || len(stem) > 100:
		return spec.File.Place.Errorf("%s cannot name a chart's file; use a short name with no folder, such as storm-success.pdf", english.Quote(spec.File.Text))
	case taken[lower]:
		return spec.File.Place.Errorf("two charts have the file name %s; give each its own", english.Quote(stem))
	}
	taken[lower] = true
	return nil
}

func checkText(place scenarios.Place, font *canvas.Font, lenient bool, texts ...string) error {
	for _, text := range texts {
		if err := chart.CheckText(text, font, lenient); err != nil {
			return place.Wrap(err)
		}
	}
	return nil
}

// texts lists what a scenario's charts will print of its dimensions and of its declared labels.
func texts(ctx context.Context, s *scenarios.Scenario) []string {
	var all []string
	for _, d := range dimensions(s, scenarios.Chart{}) {
		all = append(all, d.Title)
		if !d.Numeric() {
			all = append(all, d.Labels()...)
		}
	}
	for _, f := range s.Figures() {
		all = append(all, f.Title)
	}
	drawn := generic.Map(s.Charts, scenarios.Chart.Figure)
	if len(drawn) == 0 {
		drawn = generic.Map(s.Mechanic().Charts, func(c rules.Chart) string { return c.Figure })
	}
	for v := range s.Variants {
		process, err := s.Point(v * s.Grid()).Process(ctx)
		if err != nil {
			continue // playing it will say why
		}
		for _, m := range process.Measures {
			if slices.Contains(drawn, m.Name) {
				all = append(all, generic.Map(m.Labels, reports.LabelText)...)
			}
		}
	}
	return all
}
