package sim

import (
	"cmp"
	"slices"

	"portent/rules"
	"portent/rules/core/explore"
)

// fold gives a process whose states also hold some tallies, so that a choice can depend on them. It has a further
// measure for each, with its total.
func fold(process *rules.Process, tallies []int) *rules.Process {
	return foldWith(process, tallies, len(tallies))
}

// foldWith is fold, with a measure for only the first so many of the tallies.
func foldWith(process *rules.Process, tallies []int, totals int) *rules.Process {
	if len(tallies) == 0 {
		return process
	}
	wider := *process
	wider.Measures = slices.Concat(process.Measures, make([]rules.Measure, totals))
	wider.StateSize += 8 * (len(tallies) + 1)
	wider.New = func() rules.Machine {
		width := len(tallies) + 1
		m := &folded{inner: process.New(), table: process.InnerTable(), measures: process.Measures, tallies: tallies, totals: totals}
		m.now, m.saved = make([]int, width), explore.NewTuples(width)
		m.Save()
		return m
	}
	return &wider
}

// A folded machine keeps some tallies in its states.
type folded struct {
	inner    rules.Machine
	table    *rules.Table    // the inner's own, so that it never sees the further measures
	measures []rules.Measure // the inner's
	tallies  []int
	totals   int
	now      []int // each tally, then the inner state's number
	saved    *explore.Tuples
}

func (m *folded) Load(id int) { m.LoadFrom(m, id) }

func (m *folded) LoadFrom(other rules.Machine, id int) {
	from := other.(*folded)
	copy(m.now, from.saved.At(id))
	m.inner.LoadFrom(from.inner, m.now[len(m.tallies)])
}

func (m *folded) Step(t *rules.Table) rules.Status {
	own := m.table
	defer own.Clear() // so that Facts adds only what a step under way has
	status := t.StepOn(own, m.inner)
	if own.Err != nil {
		return t.Fail(own.Err)
	}
	for i, measure := range m.tallies {
		m.now[i] += own.Result[measure]
	}
	for i := 0; status == rules.Done && i < m.totals; i++ {
		t.SetAt(len(m.measures)+i, m.now[i])
	}
	return t.TakeFrom(own, m.measures, status)
}

func (m *folded) Save() int {
	m.now[len(m.tallies)] = m.inner.Save()
	return m.saved.Number(m.now)
}

func (m *folded) Facts() []rules.Fact {
	facts := slices.Clip(m.inner.Facts())
	for i, measure := range m.tallies {
		facts = append(facts, rules.Fact{Name: cmp.Or(m.measures[measure].Title, m.measures[measure].Name) + " so far", Value: m.now[i] + m.table.Result[measure]})
	}
	return facts
}
