package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"portent/reports/chart/canvas"
	"portent/rules/core/generic"
)

// Axes are what an author sets of a chart's axes. The y axis is that of the values, even where bars lie level.
type Axes struct {
	XTitle, YTitle string
	XRange         *Range // a curve's x axis reaches at least so far
	YRange         *Range // the values' axis, exactly. For bars it must hold zero
	Holds          *Range // the values' axis holds this too, so that charts share a scale
	Target         *Target
}

// A Range runs from Low to High.
type Range struct{ Low, High float64 }

// A Target is a value that is marked with a line.
type Target struct {
	Value float64
	Name  string // optional
}

// values gives those that a plot's axis or shades must hold, and their scale. A plot with neither gives none.
func (c Chart) values() ([]Value, Scale) {
	switch p := c.Plot.(type) {
	case Curve:
		return slices.Concat(rowValues(p.Series)...), p.Y
	case Bars:
		return p.values(), p.Scale
	case HeatMap:
		return slices.Concat(rowValues(p.Rows)...), p.Scale
	case Distribution:
		if p.Overlaid {
			return slices.Concat(p.rows()...), Scale{Percent: true}
		}
		return slices.Concat(p.scaled()...), Scale{Percent: true}
	}
	return nil, Scale{}
}

// ShareScale draws the values of some charts on one scale.
func ShareScale(charts ...*Chart) {
	if len(charts) < 2 {
		return
	}
	all := &Range{math.Inf(1), math.Inf(-1)}
	for _, c := range charts {
		values, _ := c.values()
		low, high := c.Axes.reach(values)
		all.Low, all.High = min(all.Low, low), max(all.High, high)
	}
	for _, c := range charts {
		c.Axes.Holds = all
	}
}

// checkRange refuses a range that would hide a value. A distribution's first bar is broken instead, and keeps its figure.
func (c Chart) checkRange() error {
	r := c.Axes.YRange
	if r == nil {
		return nil
	}
	values, scale := c.values()
	if d, is := c.Plot.(Distribution); is && !d.Overlaid {
		values = slices.Concat(generic.Map(d.rows(), func(bars []Value) []Value { return bars[1:] })...)
	}
	for _, v := range values {
		if v.known() && (v.Number < r.Low-slack || v.Number > r.High+slack) {
			return fmt.Errorf("chart %q has a value of %s, which a range of %s to %s would hide; widen the range",
				c.Title, v.spoken(), scale.label(r.Low), scale.label(r.High))
		}
	}
	return nil
}

// reach gives the range that the values' axis must hold.
func (a Axes) reach(rows ...[]Value) (low, high float64) {
	if a.YRange != nil {
		return a.YRange.Low, a.YRange.High
	}
	low, high = extent(rows...)
	if a.Holds != nil {
		low, high = min(low, a.Holds.Low), max(high, a.Holds.High)
	}
	if a.Target != nil {
		low, high = min(low, a.Target.Value), max(high, a.Target.Value)
	}
	return low, high
}

// valueAxis gives the author's range, or else a round one that holds zero and every value.
func (a Axes) valueAxis(scale Scale, steps int, rows ...[]Value) axis {
	low, high := scale.widened(a.reach(rows...))
	if a.YRange != nil {
		return axis{scale, low, high, scale.axis(low, high, max(steps, 4)).step}
	}
	return scale.axis(min(low, 0), max(high, 0), steps)
}

func (s *sheet) targetPen() canvas.Pen {
	return canvas.Pen{Color: s.ink, Width: 0.7, Dash: []float64{2.5, 1.5}}
}

// nameTarget explains the target's line above the plot, where nothing can run into it.
func (s *sheet) nameTarget(scale Scale) {
	if s.Target != nil {
		s.legend([]string{cmp.Or(s.Target.Name, "Target") + ": " + scale.label(s.Target.Value)}, 20, func(_ int, in box) {
			s.Line(s.targetPen(), xy(in.Left, in.Centre().Y), xy(in.Right, in.Centre().Y))
		})
	}
}
