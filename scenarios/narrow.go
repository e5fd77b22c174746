package scenarios

import (
	"maps"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// pinned is a parameter that has a value of its own at each point.
type pinned struct {
	name   string
	values []rules.Value
}

// Axis finds a swept parameter by its name, however it is typed, or returns -1.
func (s *Scenario) Axis(name string) int {
	return spelling.Find(generic.Map(s.Axes, func(a Axis) string { return a.Name }), name)
}

// Varies reports whether a parameter's value differs from point to point.
func (s *Scenario) Varies(name string) bool {
	if s.Axis(name) >= 0 || s.pinned != nil && s.pinned.name == name {
		return true
	}
	return name != ByCharacter && s.Varies(ByCharacter) &&
		slices.ContainsFunc(s.characters, func(c Character) bool { return findSetting(c.Settings, name) >= 0 })
}

// Pin gives the scenario without one axis. At each of the points that are left, pick is given the points that it stands
// for, in the axis's order, and returns the index of the one to keep.
func (s *Scenario) Pin(axis int, pick func(points []int) int) *Scenario {
	narrow := *s
	narrow.Axes, narrow.Variants = slices.Delete(slices.Clone(s.Axes), axis, axis+1), nil
	narrow.Tables, narrow.Text, narrow.Prose = nil, nil, nil
	narrow.Expect, narrow.Charts, narrow.pinned = nil, nil, &pinned{name: s.Axes[axis].Name}
	for _, v := range s.Variants {
		own := *v
		own.swept, own.first = slices.Delete(slices.Clone(v.swept), axis, axis+1), nil
		narrow.Variants = append(narrow.Variants, &own)
	}
	for i := range s.Size() {
		if p := s.Point(i); p.At[axis] == 0 {
			var value rules.Value
			if kept := pick(s.Line(i, axis)); p.Variant.swept[axis] != nil {
				value = p.Variant.swept[axis][kept]
			}
			narrow.pinned.values = append(narrow.pinned.values, value)
		}
	}
	return &narrow
}

// Fix gives the scenario without an axis, whose parameter keeps one of its values throughout.
func (s *Scenario) Fix(axis, at int) *Scenario {
	narrow := s.Pin(axis, func([]int) int { return at })
	narrow.pinned = nil
	for i, v := range narrow.Variants {
		if values := s.Variants[i].swept[axis]; values != nil {
			v.Given = maps.Clone(v.Given)
			v.Given[s.Axes[axis].Name] = values[at]
		}
	}
	return narrow
}

// Line lists the points that differ from point i in one axis alone, itself included, in that axis's order.
func (s *Scenario) Line(i, axis int) []int {
	at, line := s.Point(i).At, make([]int, len(s.Axes[axis].Values))
	for at[axis] = range line {
		line[at[axis]] = s.Index(i/s.Grid(), at)
	}
	return line
}

// Only gives the scenario of one point.
func (s *Scenario) Only(i int) *Scenario {
	p := s.Point(i)
	one, v := *s, *p.Variant
	v.Name, v.Given, v.swept, v.first = "", maps.Clone(v.Given), nil, nil
	for name, value := range p.Values() {
		if s.Varies(name) {
			v.Given[name] = value
		}
	}
	one.Axes, one.Variants, one.Expect, one.Charts, one.pinned = nil, []*Variant{&v}, nil, nil, nil
	one.Tables, one.Text, one.Prose = nil, nil, nil
	one.PlainPlayer, v.OwnPlayer = p.Player(), Player{}
	return &one
}
