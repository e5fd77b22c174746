package scenarios

import (
	"cmp"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/spelling"
)

// Ends are those of an axis, as they were written and as resolving reads them.
type Ends struct {
	texts  []Text
	*Range // nil if they are not given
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
func (s *Scenario) resolveAxes(c *Chart, values ask.Kind, faults *problems) {
	if !faults.add(c.YRange.read("y_range", values)) && !c.YRange.Holds(0) && (c.Kind.Value != rules.Curve || s.xAxis(*c) == nil) {
		faults.add(c.YRange.texts[0].Place.Errorf("bars start at 0, so the y_range of this chart must hold it"))
	}
	if c.Target.Given() {
		target, err := c.Target.Bound("target", values)
		if !faults.add(err) && !c.YRange.Holds(target) {
			faults.add(c.Target.Place.Errorf("the target %s is outside the y_range", c.Target))
		}
		c.Target.set(target, numberText(target))
	} else if c.TargetName.Given() {
		faults.add(c.TargetName.Place.Errorf("target_name names a line that is not there; add one, as in target: 65%%"))
	}
	if faults.add(c.XRange.read("x_range", ask.Mean)) || c.XRange.Range == nil || c.Kind.Value != rules.Curve || s.overridden {
		return
	}
	if x := s.xAxis(*c); x == nil || !slices.ContainsFunc(x.Values, func(v rules.Value) bool { return c.XRange.Holds(v.Float()) }) {
		faults.add(c.XRange.texts[0].Place.Errorf("x_range must hold some of the numbers that are swept along the chart's x"))
	} else {
		c.X.Text = x.Name
	}
}

// xAxis gives the swept numbers along a curve: those that it names, or else the most. It is nil for a chart of bars.
func (s *Scenario) xAxis(c Chart) *Axis {
	var x *Axis
	for i, a := range s.Axes {
		if a.Numeric() && len(a.Values) > 1 && a.Name == cmp.Or(c.X.Text, a.Name) && a.Name != c.Series.Text && (x == nil || len(a.Values) > len(x.Values)) {
			x = &s.Axes[i]
		}
	}
	return x
}

// read takes two ends, written as a list or as a sweep is, or none.
func (e *Ends) read(key string, of ask.Kind) error {
	ends := e.texts
	if ends == nil {
		return nil
	}
	place := ends[0].Place
	if m := rangeText().FindStringSubmatch(spelling.Plain(ends[0].Text)); len(ends) == 1 && m != nil && m[3] == "" {
		ends = []Text{{m[1], place}, {m[2], place}}
	}
	if len(ends) == 2 {
		low, lowErr := ends[0].Bound(key, of)
		high, highErr := ends[1].Bound(key, of)
		if err := cmp.Or(lowErr, highErr); err != nil {
			return err
		}
		if size := max(-low, high); high-low > 1e-9*max(size, 1e-3) && size <= 1e15 {
			*e = Ends{[]Text{{numberText(low), place}, {numberText(high), place}}, &Range{low, high}}
			return nil
		}
	}
	return place.Errorf("%s needs a low end and then a higher one, as in 0..20 or [0%%, 50%%]", key)
}
