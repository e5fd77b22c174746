package replay

import (
	"context"

	"portent/rules"
)

// A resumed machine starts partway through a step of another. Its state 0 is that place, and the other's follow.
type resumed struct {
	inner    rules.Machine
	measures []rules.Measure
	at       int           // the inner state in which that step begins
	known    []rules.Event // what has happened in that step
	tally    []int         // by measure: what was added in the steps before it
	fresh    bool          // the current state is 0
}

// resume plays whole steps from their events, and stops before a step that has begun with known. They have been played
// before, so nothing stops them.
func resume(ctx context.Context, process *rules.Process, steps int, events, known []rules.Event) rules.Machine {
	f := &feed{events: events, spent: func() {}}
	inner, table := process.New(), process.NewTable(context.WithoutCancel(ctx), f, f)
	for range steps {
		inner.Step(table)
	}
	return &resumed{inner: inner, measures: process.Measures, at: inner.Save(), known: known, tally: table.Result, fresh: true}
}

func (m *resumed) Load(id int) {
	if m.fresh = id == 0; m.fresh {
		id = m.at + 1
	}
	m.inner.Load(id - 1)
}

func (m *resumed) Step(t *rules.Table) rules.Status {
	if !m.fresh {
		return m.inner.Step(t)
	}
	m.fresh = false
	for i, measure := range m.measures {
		if measure.Tally {
			t.AddAt(i, m.tally[i])
		}
	}
	if len(m.known) > 0 {
		roller, chooser := t.Roller, t.Chooser
		f := &feed{m.known, func() { t.Roller, t.Chooser = roller, chooser }, rules.Table{Roller: roller, Chooser: chooser}}
		t.Roller, t.Chooser = f, f
		defer f.spent()
	}
	return m.inner.Step(t)
}

func (m *resumed) Save() int {
	if m.fresh {
		return 0
	}
	return m.inner.Save() + 1
}

func (m *resumed) LoadFrom(other rules.Machine, id int) {
	if m.Load(0); id > 0 {
		m.fresh = false
		m.inner.LoadFrom(other.(*resumed).inner, id-1)
	}
}

func (m *resumed) Facts() []rules.Fact { return m.inner.Facts() }

// A feed answers from events, and calls spent after the last.
type feed struct {
	events []rules.Event
	spent  func()
	after  rules.Table // answers from then on, for an inner table that still holds the feed
}

func (f *feed) take() int {
	value := f.events[0].Value
	if f.events = f.events[1:]; len(f.events) == 0 {
		f.spent()
	}
	return value
}

func (f *feed) Roll(r *rules.Roll) int {
	if len(f.events) == 0 {
		return f.after.Roll(r)
	}
	return f.take()
}

func (f *feed) Choose(c *rules.Choice, habit int) int {
	if len(f.events) == 0 {
		return f.after.Choose(c, habit)
	}
	return f.take()
}
