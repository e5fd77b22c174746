package figures

import (
	"cmp"
	"slices"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// A dimension may be several of a scenario's at once. Its stops are rising, if it is numeric.
type (
	dimension = reports.Dimension
	stop      = reports.Stop
)

// nowhere is the dimension of a role that nothing fills.
var nowhere = dimension{Stops: []stop{{}}}

// dimensions lists those of a scenario, each cut to the values that a chart's "at" and x_range keep.
func dimensions(s *scenarios.Scenario, spec scenarios.Chart) []dimension {
	return generic.Map(reports.Dimensions(s, spec.At, spec.Names, reports.PlainName(s)), func(d dimension) dimension {
		generic.SortStable(d.Stops, func(a, b stop) int {
			return cmp.Or(rules.Count(d.Numeric())*cmp.Compare(a.Value.Float(), b.Value.Float()), a.Offset-b.Offset)
		})
		if spec.Kind.Value == rules.Curve && spec.X.Text == d.Name {
			d.Stops = slices.DeleteFunc(d.Stops, func(s stop) bool { return !spec.XRange.Holds(s.Value.Float()) })
		}
		return d
	})
}

// product has a stop for each combination of the stops of some dimensions.
func product(dimensions []dimension) dimension {
	if len(dimensions) == 1 {
		return dimensions[0]
	}
	return dimension{Stops: reports.Product(dimensions)}
}

// evenly keeps the first stop, the last, and as many at equal steps between as make at most so many.
func evenly(d dimension, most int) dimension {
	n := len(d.Stops)
	if n <= most {
		return d
	}
	all, step := d.Stops, (n+most-3)/(most-1)
	if !d.Numeric() { // steps mean nothing among names
		d.Stops = all[:most]
		return d
	}
	d.Stops = nil
	for i := 0; i < n-1; i += step {
		d.Stops = append(d.Stops, all[i])
	}
	d.Stops = append(d.Stops, all[n-1])
	return d
}

// typical keeps one stop: the default or the plain parameters, unless that ends a range of numbers; or else the middle
// number or the first name.
func typical(d dimension) dimension {
	i := slices.IndexFunc(d.Stops, func(s stop) bool {
		return d.Axis == nil && s.Offset == 0 || d.Axis != nil && s.Value.String() == d.Axis.Default.String()
	})
	if i < 0 || d.Numeric() && (i == 0 || i == len(d.Stops)-1) {
		i = rules.Count(d.Numeric()) * (len(d.Stops) - 1) / 2
	}
	d.Stops = d.Stops[i : i+1]
	return d
}

// alone gives stops as they are named over a chart of their own, where the plain parameters go without saying.
func alone(d dimension) dimension {
	d.Stops = slices.Clone(d.Stops)
	if d.Name == scenarios.ByVariant && d.Stops[0].Name == scenarios.Plain {
		d.Stops[0].Name = ""
	}
	return d
}
