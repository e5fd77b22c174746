package reports

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// A Dimension is one way in which a scenario's points differ: a swept parameter, or the variants.
type Dimension struct {
	Name  string          // as a chart or a table refers to it
	Title string          // "" for the variants
	Axis  *scenarios.Axis // nil for the variants
	Stops []Stop
	// Unplayed tells of a value that was to be kept and is not played, as when an override has taken it away.
	Unplayed error
}

// Numeric reports whether the stops are numbers.
func (d Dimension) Numeric() bool { return d.Axis != nil && d.Axis.Numeric() }

// Labels lists those of the stops.
func (d Dimension) Labels() []string {
	return generic.Map(d.Stops, func(s Stop) string { return s.Label })
}

// Size counts the combinations of some dimensions' stops.
func Size(dimensions ...Dimension) int {
	n := 1
	for _, d := range dimensions {
		n *= len(d.Stops)
	}
	return n
}

// A Stop is one value of a dimension. A point's index is the sum of its stops' offsets.
type Stop struct {
	Offset int
	Label  string // under the dimension's title, as in "3"
	Name   string // standing alone, as in "Arete 3"
	Value  rules.Value
	// In a Product, Last is the name of the last dimension's stop, and Group that of all the others.
	Group, Last string

	labels []string // in a Product, those of its parts
	keys   []string // by which an author refers to it, or to its parts
	line   int      // the index of a table's line, if its lines are the dimension
}

// Product gives a stop for each way to take one from every dimension, the last changing fastest.
func Product(dimensions []Dimension) []Stop {
	all := []Stop{{}}
	for _, d := range dimensions {
		var longer []Stop
		for _, a := range all {
			for _, b := range d.Stops {
				name := Joined(", ", a.Name, b.Name)
				longer = append(longer, Stop{
					Offset: a.Offset + b.Offset, Label: name, Name: name, Group: a.Name, Last: b.Name,
					labels: append(slices.Clip(a.labels), b.Label), keys: slices.Concat(a.keys, b.keys), line: a.line + b.line,
				})
			}
		}
		all = longer
	}
	return all
}

// Dimensions lists the axes that have several values, and then the variants if there are any, each cut to the values
// that at names.
func Dimensions(s *scenarios.Scenario, at scenarios.At, names scenarios.Names, plain string) []Dimension {
	var all []Dimension
	stride := s.Grid()
	for a, axis := range s.Axes {
		stride /= len(axis.Values)
		axis.Title = names.Of(ParamTitle(axis.Param), axis.Name, axis.Title)
		d := Dimension{Name: axis.Name, Title: axis.Title, Axis: &s.Axes[a]}
		for i, v := range axis.Values {
			stop := Stop{Offset: i * stride, Label: ValueText(axis.Param, v), Name: Setting(axis.Param, v), Value: v, keys: axis.Keys(v)}
			if own := names.Of("", axis.Keys(v)...); own != "" || axis.Kind == rules.Text && axis.Main { // a roll names itself
				stop.Label = cmp.Or(own, stop.Label)
				stop.Name = stop.Label
			}
			d.Stops = append(d.Stops, stop)
		}
		all = append(all, d)
	}
	variants := Dimension{Name: scenarios.ByVariant}
	for i, v := range s.Variants {
		name := names.Of(cmp.Or(v.Name, plain), v.Label())
		variants.Stops = append(variants.Stops, Stop{Offset: i * s.Grid(), Label: name, Name: name, keys: []string{v.Label()}})
	}
	all = slices.DeleteFunc(append(all, variants), func(d Dimension) bool { return len(d.Stops) < 2 })
	for i, d := range all {
		kept, err := s.Kept(at, d.Name)
		if all[i].Unplayed = err; kept != nil {
			all[i].Stops = generic.Map(kept, func(k int) Stop { return d.Stops[k] })
		}
	}
	return all
}

// PlainName names the plain parameters for a reader who has only a chart or a table: by their mechanic, or their roll,
// if each variant has another.
func PlainName(s *scenarios.Scenario) string {
	plain, others := s.Variants[0], s.Variants[1:]
	if !slices.ContainsFunc(others, func(v *scenarios.Variant) bool { return v.Mechanic == plain.Mechanic }) {
		return cmp.Or(plain.Mechanic.Title, plain.Mechanic.Name)
	}
	for _, p := range plain.Params {
		text := plain.Given[p.Name].String()
		if p.Kind == rules.Text && p.Main && text != "" &&
			!slices.ContainsFunc(others, func(v *scenarios.Variant) bool { return v.Given[p.Name].String() == text }) {
			return text
		}
	}
	return plain.Title()
}

// By ends a title with those of the dimensions that it runs across.
func By(dimensions ...Dimension) string {
	titles := generic.Map(dimensions, func(d Dimension) string { return d.Title })
	if titles = slices.DeleteFunc(titles, func(t string) bool { return t == "" }); len(titles) == 0 {
		return ""
	}
	return ", by " + english.Join(titles, "and")
}

// Joined joins the texts that are not empty.
func Joined(between string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(t string) bool { return t == "" }), between)
}
