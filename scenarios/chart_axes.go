package scenarios

import (
	"cmp"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/spelling"
)

// Axes are what an author sets of a chart's axes.
type Axes struct {
	XTitle, YTitle string
	XRange, YRange *Range
	Scale          string // charts with the same name here share a scale
	Target         *float64
	TargetName     string
}

// A Range runs from Low up to High.
type Range struct{ Low, High float64 }

// Holds reports whether a number is in the range. Every number is in a nil one.
func (r *Range) Holds(x float64) bool { return r == nil || r.Low <= x && x <= r.High }

// Numeric reports whether the axis's values are numbers.
func (a Axis) Numeric() bool {
	return a.Kind == rules.Int || a.Kind == rules.Chance || a.Kind == rules.Number
}

// resolveAxes reads the axes of a chart whose values are of some kind.
func (s *Scenario) resolveAxes(c *Chart, d ChartDraft, values ask.Kind, faults *problems) {
	c.Axes = Axes{XTitle: d.XTitle.Text, YTitle: d.YTitle.Text, Scale: spelling.Fold(d.Scale.Text), TargetName: d.TargetName.Text}
	var err error
	c.YRange, err = readRange("y_range", d.YRange, values)
	if !faults.add(err) && !c.YRange.Holds(0) && (c.Kind != rules.Curve || s.xAxis(*c) == nil) {
		faults.add(d.YRange[0].Place.Errorf("bars start at 0, so the y_range of this chart must hold it"))
	}
	if d.Target.Given() {
		target, err := d.Target.Bound("target", values)
		if c.Target = &target; !faults.add(err) && !c.YRange.Holds(target) {
			faults.add(d.Target.Place.Errorf("the target %s is outside the y_range", d.Target))
		}
	} else if d.TargetName.Given() {
		faults.add(d.TargetName.Place.Errorf("target_name names a line that is not there; add one, as in target: 65%%"))
	}
	c.XRange, err = readRange("x_range", d.XRange, ask.Mean)
	if faults.add(err) || c.XRange == nil || c.Kind != rules.Curve || s.overridden {
		return
	}
	if x := s.xAxis(*c); x == nil || !slices.ContainsFunc(x.Values, func(v rules.Value) bool { return c.XRange.Holds(v.Float()) }) {
		faults.add(d.XRange[0].Place.Errorf("x_range must hold some of the numbers that are swept along the chart's x"))
	} else {
		c.X = x.Name
	}
}

// xAxis gives the swept numbers along a curve: those that it names, or else the most. It is nil for a chart of bars.
func (s *Scenario) xAxis(c Chart) *Axis {
	var x *Axis
	for i, a := range s.Axes {
		if a.Numeric() && len(a.Values) > 1 && a.Name == cmp.Or(c.X, a.Name) && a.Name != c.Series && (x == nil || len(a.Values) > len(x.Values)) {
			x = &s.Axes[i]
		}
	}
	return x
}

// readRange reads two ends, written as a list or as a sweep is. It gives nil for none.
func readRange(key string, ends []Text, of ask.Kind) (*Range, error) {
	if ends == nil {
		return nil, nil
	}
	place := ends[0].Place
	if m := rangeText().FindStringSubmatch(spelling.Plain(ends[0].Text)); len(ends) == 1 && m != nil && m[3] == "" {
		ends = []Text{{m[1], place}, {m[2], place}}
	}
	if len(ends) == 2 {
		low, lowErr := ends[0].Bound(key, of)
		high, highErr := ends[1].Bound(key, of)
		if err := cmp.Or(lowErr, highErr); err != nil {
			return nil, err
		}
		if size := max(-low, high); high-low > 1e-9*max(size, 1e-3) && size <= 1e15 {
			return &Range{low, high}, nil
		}
	}
	return nil, place.Errorf("%s needs a low end and then a higher one, as in 0..20 or [0%%, 50%%]", key)
}
