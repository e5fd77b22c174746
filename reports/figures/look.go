package figures

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"portent/reports/chart"
	"portent/reports/chart/canvas"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// A Look is how a whole run's charts are drawn. What it sets overrides a chart's own keys.
type Look struct {
	chart.Style
	Formats []canvas.Format
}

// pick reads one of some names, as a user typed it. It gives "" for no text.
func pick[T ~string](text scenarios.Text, what string, all []T) (T, error) {
	names := generic.Map(all, func(name T) string { return string(name) })
	if i := spelling.Find(names, text.Text); i >= 0 {
		return all[i], nil
	}
	if !text.Given() {
		return "", nil
	}
	return "", text.Place.Errorf("there is no %s %s; use %s", what, english.Quote(text.Text), english.Join(names, "or"))
}

// ParseFormat reads the name of a chart format.
func ParseFormat(text scenarios.Text) (canvas.Format, error) {
	return pick(text, "chart format", canvas.Formats)
}

// ParseStyle reads what is given of a look.
func ParseStyle(look scenarios.Look) (chart.Style, error) {
	var faults []error
	length := func(text scenarios.Text) float64 {
		mm, err := chart.ParseLength(text.Text)
		if err != nil && text.Given() {
			faults = append(faults, text.Place.Wrap(err))
		}
		return mm
	}
	theme, themeErr := pick(look.Theme, "theme", chart.Themes)
	background, backgroundErr := pick(look.Background, "background", chart.Backgrounds)
	style := chart.Style{Theme: theme, Background: background, Width: length(look.Width), Height: length(look.Height)}
	for _, text := range look.Colors {
		color, err := chart.ParseColor(text.Text)
		if style.Colors = append(style.Colors, color); err != nil {
			faults = append(faults, text.Place.Wrap(err))
		}
	}
	if theme == chart.Print && look.Colors != nil {
		faults = append(faults, look.Colors[0].Place.Errorf("the print theme is black ink alone; leave out either it or the colours"))
	}
	return style, errors.Join(append(faults, themeErr, backgroundErr)...)
}

// Look gives the figure's own look, under a run's. A height holds only at the width that it was written for.
func (f Figure) Look(run Look) Look {
	own := f.own
	_, format := fileName(f.spec)
	if run.Colors == nil {
		run.Theme, run.Colors = cmp.Or(run.Theme, own.Theme), own.Colors
	}
	run.Background, run.Width = cmp.Or(run.Background, own.Background), cmp.Or(run.Width, own.Width, chart.DefaultWidth)
	if own.Width == 0 || own.Width == run.Width {
		run.Height = own.Height
	}
	if run.Formats == nil {
		run.Formats = []canvas.Format{cmp.Or(format, canvas.SVG)}
	}
	return run
}

// OwnWidth is the width that the figure's entry gives it, or 0.
func (f Figure) OwnWidth() float64 { return f.own.Width }

func newFigure(spec scenarios.Chart, c chart.Chart) Figure {
	own, fault := ParseStyle(spec.Look)
	return Figure{Chart: c, spec: spec, own: own, fault: fault}
}

// Draw lays the figure out. Its error says where the chart was asked for.
func (f Figure) Draw(style chart.Style) (*canvas.Picture, error) {
	if f.fault != nil {
		return nil, f.fault
	}
	picture, err := chart.Draw(f.Chart, style)
	if err != nil {
		return nil, f.spec.Place.Wrap(err)
	}
	return picture, nil
}

// fileName parts a chart's file into a stem and, if it ends in one, a format.
func fileName(spec scenarios.Chart) (stem string, format canvas.Format) {
	name := spec.File.Text
	if format := canvas.Format(strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))); slices.Contains(canvas.Formats, format) {
		return strings.TrimSuffix(name, path.Ext(name)), format
	}
	return name, ""
}
