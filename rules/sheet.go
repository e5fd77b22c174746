package rules

import (
	"fmt"
	"slices"

	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A sheet finds a table's measures by name, and knows which have been set.
type sheet struct {
	lines   []line // all but the tallies, in the order that they were last set, which nearly always repeats
	set     int    // the first so many have been set since End or Clear
	tallies []line
	leaves  bool // some measures are set by Leave
	added   bool // to a tally, since Clear
}

// A line is one measure of a sheet.
type line struct {
	name  string
	index int
}

func newSheet(measures []Measure) sheet {
	s := sheet{lines: make([]line, 0, len(measures))}
	for i, m := range measures {
		if s.leaves = s.leaves || m.Left; m.Tally {
			s.tallies = append(s.tallies, line{m.Name, i})
		} else {
			s.lines = append(s.lines, line{m.Name, i})
		}
	}
	return s
}

// Set gives a measure its value: a number, or a label's index. Set every measure but the tallies, in the step that
// calls End.
func (t *Table) Set(name string, value int) {
	if s := &t.sheet; s.set < len(s.lines) && s.lines[s.set].name == name {
		t.Result[s.lines[s.set].index] = value
		s.set++
	} else if i := t.find(s.lines, name); i >= 0 {
		t.write(i, value)
	}
}

// SetAt is Set for the measure with an index, which must not be a tally.
func (t *Table) SetAt(measure, value int) {
	i, lines := t.sheet.set, t.sheet.lines
	if i == len(lines) || lines[i].index != measure {
		i = slices.IndexFunc(lines, func(l line) bool { return l.index == measure })
	}
	t.write(i, value)
}

// write sets a line, and moves it among those that are set.
func (t *Table) write(i, value int) {
	s := &t.sheet
	if t.Result[s.lines[i].index] = value; i > s.set {
		s.lines[i], s.lines[s.set] = s.lines[s.set], s.lines[i]
	}
	s.set += Count(i >= s.set)
}

// Add adds to a tally, in any step.
func (t *Table) Add(name string, amount int) {
	for _, l := range t.sheet.tallies {
		if l.name == name {
			t.AddAt(l.index, amount)
			return
		}
	}
	t.find(t.sheet.tallies, name)
}

// AddAt is Add for the measure with an index, which must be a tally.
func (t *Table) AddAt(measure, amount int) {
	t.Result[measure] += amount
	t.sheet.added = true
}

// Added reports whether any tally may have been added to since Clear.
func (t *Table) Added() bool { return t.sheet.added }

// find returns a measure's place among lines, or fails the resolution and returns -1.
func (t *Table) find(lines []line, name string) int {
	named := func(l line) bool { return l.name == name }
	i := slices.IndexFunc(lines, named)
	switch s := &t.sheet; {
	case i >= 0:
	case slices.ContainsFunc(s.tallies, named):
		t.Fail(fmt.Errorf("the mechanic sets %q, which is a tally and can only be added to", name))
	case slices.ContainsFunc(s.lines, named):
		t.Fail(fmt.Errorf("the mechanic adds to %q, which is not a tally", name))
	default:
		names := generic.Map(slices.Concat(s.lines, s.tallies), func(l line) string { return l.name })
		t.Fail(fmt.Errorf("the mechanic has no measure %q%s", name, spelling.Suggest(names, name)))
	}
	return i
}

// End finishes the resolution. It fails if a measure was not set.
func (t *Table) End() Status {
	s := &t.sheet
	if s.set < len(s.lines) && t.Err == nil {
		first := slices.MinFunc(s.lines[s.set:], func(a, b line) int { return a.index - b.index })
		t.Fail(fmt.Errorf("the mechanic ended without setting %q", first.name))
	}
	s.set = 0
	return Done
}

// Clear readies the table for another resolution: no measure is set, and every tally is 0.
func (t *Table) Clear() {
	t.sheet.set, t.sheet.added = 0, false
	for _, l := range t.sheet.tallies {
		t.Result[l.index] = 0
	}
}
