package script

import (
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/limits"
	"portent/rules/own/script/interp"
)

// maxSavedBytes bounds the states that one machine saves. The engines' own budgets come first, unless rare states are
// far larger than usual ones.
const maxSavedBytes = 100 << 20

const (
	operationsPerWork = 4  // in the time of one unit of the engines' work
	overhead          = 10 // the work of reading and writing a state
	replayOverhead    = 30 // that of keeping one
)

func workOf(operations int) budget.Work { return budget.Work(operations / operationsPerWork) }

// A game is a script with its parameters fixed.
type game struct {
	*script
	p        *interp.Struct
	settings []string     // by field of p
	numbers  rules.Values // for @name
	first    []byte       // the first state

	dice *pointDice
	read *readings

	survey    survey
	measures  []rules.Measure  // the tallies come last
	labels    []map[string]int // by measure; nil for a number
	slowness  int
	stateSize int
	plan      plan
	shrink    rules.Message
}

func (g *game) process() *rules.Process {
	p := &rules.Process{New: func() rules.Machine { return g.newMachine() }, Measures: g.measures, Slowness: g.slowness, StateSize: g.stateSize, Shrink: g.shrink}
	p.Untouched = g.untouched
	if g.outline.uses["choose"] > 0 {
		p.Habit = rules.Messagef("At each choice you take the usual option%v.", rules.Asidef("the one that the script names as the habit, or else its first"))
	}
	return p
}

// A machine implements rules.Machine.
type machine struct {
	store
	*worker
	told reading
}

func (g *game) newMachine() *machine {
	m := &machine{worker: g.newWorker()}
	m.now.key = slices.Clone(g.first)
	m.Save()
	return m
}

func (m *machine) Load(id int) { m.LoadFrom(m, id) }

func (m *machine) LoadFrom(other rules.Machine, id int) {
	m.loadFrom(&other.(*machine).store, id)
	m.choosing = false
	m.thread.RestartClock()
}

func (m *machine) Facts() []rules.Fact {
	switch {
	case m.choosing && (!m.plan.tellsDice || isPause(m.now.key)):
		return m.variableFacts()
	case len(m.now.key) == 0 || isPause(m.now.key):
		return nil
	}
	return stateFacts(m.thread.ValueFrom(m.now.key), m.outline.stateNames)
}

func (m *machine) Step(t *rules.Table) rules.Status {
	end, err := m.advance(t.Context, t)
	t.Overrun += max(0, workOf(m.thread.Work())-budget.Work(2*max(1, m.rolls)*m.slowness))
	if m.lister() != nil {
		t.Overrun += replayOverhead
	}
	if end != nil {
		err = m.setMeasures(t, end)
	}
	switch {
	case err != nil:
		return t.Fail(m.explain(err))
	case end != nil:
		return t.End()
	}
	return rules.Next
}

// call calls step or start, or goes on with one.
func (m *machine) call() (interp.Value, error) {
	switch {
	case len(m.now.key) == 0:
		return m.thread.Call(m.start, interp.ValueOf(m.p))
	case isPause(m.now.key):
		return m.resume(m.now.key)
	}
	return m.thread.Call(m.step, m.thread.ValueFrom(m.now.key), interp.ValueOf(m.p))
}

// advance calls step, or start if that is due. It returns an ending, or else has moved to the next state.
func (m *machine) advance(ctx context.Context, t *rules.Table) (*interp.Ending, error) {
	m.begin(ctx, t, m.now.work)
	f := m.step
	if len(m.now.key) == 0 {
		f = m.start
	}
	defer m.tellReads()
	next, err := m.call()
	if err != nil {
		return nil, err
	}
	if m.thread.Paused() {
		m.now.key = append(m.now.key[:0], m.pause...)
	} else if end, ok := next.Starlark().(*interp.Ending); ok {
		return end, nil
	} else if m.now.key, err = m.thread.AppendState(m.now.key[:0], next); err != nil {
		return nil, failAt(f.At(), "after %s, %w", f.Name(), err)
	}
	switch m.now.work += m.thread.Work(); {
	case m.now.work > limits.Operations:
		return nil, failAt(f.At(), "one resolution took more than %d operations, which is the limit; check that step always comes to done(...)", limits.Operations)
	case len(m.keys) > maxSavedBytes:
		return nil, failAt(f.At(), "its states take more than %d MB, which is the limit; keep only what matters later", maxSavedBytes>>20)
	}
	return nil, nil
}
