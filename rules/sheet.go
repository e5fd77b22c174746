package rules

import (
	"fmt"
	"slices"

	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A sheet finds a table's measures by name, and knows which have been set.
type sheet struct {
	// lines are all but the tallies, in the order that they were last set, which nearly always repeats.
	lines   []line
	due     *line     // the first that has not been set since End or Clear; or noLine, while any setting is late
	late    []setting // the first that came out of that order, and all since
	first   *line
	tallies []line
	leaves  bool // some measures are set by Leave
	added   bool // to a tally, since Clear
}

// A line is one measure of a sheet.
type line struct {
	name  string
	index int
	place int   // in lines
	next  *line // the last leads to one with no measure's name
}

// A setting is a call of Set that waits to be entered.
type setting struct {
	name  string
	value int
	due   *line
}

const noName = "\x00"

var noLine = line{name: noName}

func newSheet(measures []Measure) sheet {
	s := sheet{lines: make([]line, 0, len(measures)+1)}
	for i, m := range measures {
		if s.leaves = s.leaves || m.Left; m.Tally {
			s.tallies = append(s.tallies, line{name: m.Name, index: i})
		} else {
			s.lines = append(s.lines, line{name: m.Name, index: i, place: len(s.lines)})
		}
	}
	all := s.lines
	all = append(all, line{name: noName, index: -1, place: len(s.lines)})
	for i := range s.lines {
		all[i].next = &all[i+1]
	}
	s.first, s.due = &all[0], &all[0]
	return s
}

// Set gives a measure its value: a number, or a label's index. Set every measure but the tallies, in the step that
// calls End.
func (t *Table) Set(name string, value int) {
	// This makes no call, so it is inlined, and the name is then compared as a constant.
	if due := t.sheet.due; due.name == name {
		t.Result[due.index], t.sheet.due = value, due.next
	} else {
		t.sheet.late, t.sheet.due = append(t.sheet.late, setting{name, value, due}), &noLine
	}
}

// enterLate sets the measures that came out of order.
func (t *Table) enterLate() {
	s := &t.sheet
	s.due = s.late[0].due
	for _, late := range s.late {
		if i := t.find(s.lines, late.name); i >= 0 {
			t.write(&s.lines[i], late.value)
		}
	}
	s.late = s.late[:0]
}

// SetAt is Set for the measure with an index, which must not be a tally.
func (t *Table) SetAt(measure, value int) {
	s := &t.sheet
	if len(s.late) > 0 {
		t.enterLate()
	}
	l := s.due
	if l.index != measure {
		l = &s.lines[slices.IndexFunc(s.lines, func(l line) bool { return l.index == measure })]
	}
	t.write(l, value)
}

// write sets a line, and moves its measure among those that are set.
func (t *Table) write(l *line, value int) {
	t.Result[l.index] = value
	due := t.sheet.due
	if l.place > due.place {
		l.name, l.index, due.name, due.index = due.name, due.index, l.name, l.index
	}
	if l.place >= due.place {
		t.sheet.due = due.next
	}
}

// Add adds to a tally, in any step.
func (t *Table) Add(name string, amount int) {
	for i := range t.sheet.tallies {
		if l := &t.sheet.tallies[i]; l.name == name {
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
	if len(s.late) > 0 {
		t.enterLate()
	}
	if s.due.next != nil && t.Err == nil {
		first := slices.MinFunc(s.lines[s.due.place:], func(a, b line) int { return a.index - b.index })
		t.Fail(fmt.Errorf("the mechanic ended without setting %q", first.name))
	}
	s.due = s.first
	return Done
}

// Clear readies the table for another resolution: no measure is set, and every tally is 0.
func (t *Table) Clear() {
	s := &t.sheet
	s.due, s.late, s.added = s.first, s.late[:0], false
	for i := range s.tallies {
		t.Result[s.tallies[i].index] = 0
	}
}
