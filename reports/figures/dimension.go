package figures

import (
	"cmp"
	"slices"

	"portent/reports"
	"portent/reports/chart"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// A dimension is one way in which points differ: a swept parameter, the variants, or several of those at once.
type dimension struct {
	name    string // as a chart's x, y or series
	scale   chart.Scale
	numeric bool
	stops   []stop // rising, if numeric
}

// A stop is one value of a dimension. A point's index is the sum of its stops' offsets.
type stop struct {
	offset int
	label  string // under the dimension's title, as in "3"
	name   string // standing alone, as in "Arete 3"
	group  string // in a product, the start of its name: all but the last dimension's
	last   string // in a product, the rest of its name
	number float64
	usual  bool // it is the parameter's default, or the plain parameters
}

// nowhere is the dimension of a role that nothing fills.
var nowhere = dimension{stops: []stop{{}}}

func (d dimension) labels() []string {
	return generic.Map(d.stops, func(s stop) string { return s.label })
}

// dimensions lists those of a scenario, each cut to the values that a chart's "at" and x_range keep.
func dimensions(s *scenarios.Scenario, spec scenarios.Chart) []dimension {
	all := reports.Dimensions(s, spec.At, spec.Names, reports.PlainName(s))
	return generic.Map(all, func(from reports.Dimension) dimension {
		d := dimension{name: from.Name, scale: chart.Scale{Title: from.Title}}
		if a := from.Axis; a != nil {
			d.numeric, d.scale.Percent, d.scale.Whole = a.Numeric(), a.Kind == rules.Chance, a.Kind == rules.Int
		}
		d.stops = generic.Map(from.Stops, func(at reports.Stop) stop {
			usual := from.Axis == nil && at.Offset == 0 || from.Axis != nil && at.Value.String() == from.Axis.Default.String()
			return stop{offset: at.Offset, label: at.Label, name: at.Name, number: at.Value.Float(), usual: usual}
		})
		slices.SortFunc(d.stops, func(a, b stop) int {
			return cmp.Or(rules.Count(d.numeric)*cmp.Compare(a.number, b.number), a.offset-b.offset)
		})
		if spec.Kind == rules.Curve && spec.X == d.name {
			d.stops = slices.DeleteFunc(d.stops, func(s stop) bool { return !spec.XRange.Holds(s.number) })
		}
		return d
	})
}

// product has a stop for each combination of the stops of some dimensions.
func product(dimensions []dimension) dimension {
	if len(dimensions) == 1 {
		return dimensions[0]
	}
	all := nowhere
	for _, d := range dimensions {
		var stops []stop
		for _, a := range all.stops {
			for _, b := range d.stops {
				name := reports.Joined(", ", a.name, b.name)
				stops = append(stops, stop{offset: a.offset + b.offset, label: name, name: name, group: a.name, last: b.name})
			}
		}
		all.stops = stops
	}
	return all
}

// evenly keeps the first stop, the last, and as many at equal steps between as make at most so many.
func (d dimension) evenly(most int) dimension {
	n := len(d.stops)
	if n <= most {
		return d
	}
	all, step := d.stops, (n+most-3)/(most-1)
	if !d.numeric { // steps mean nothing among names
		d.stops = all[:most]
		return d
	}
	d.stops = nil
	for i := 0; i < n-1; i += step {
		d.stops = append(d.stops, all[i])
	}
	d.stops = append(d.stops, all[n-1])
	return d
}

// typical keeps one stop: the usual one unless it ends a range of numbers, or else the middle number or the first name.
func (d dimension) typical() dimension {
	i := slices.IndexFunc(d.stops, func(s stop) bool { return s.usual })
	if i < 0 || d.numeric && (i == 0 || i == len(d.stops)-1) {
		i = rules.Count(d.numeric) * (len(d.stops) - 1) / 2
	}
	d.stops = d.stops[i : i+1]
	return d
}

// alone gives stops as they are named over a chart of their own, where the plain parameters go without saying.
func (d dimension) alone() dimension {
	d.stops = slices.Clone(d.stops)
	if d.name == scenarios.ByVariant && d.stops[0].name == scenarios.Plain {
		d.stops[0].name = ""
	}
	return d
}
