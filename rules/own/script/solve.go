package script

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/own/script/interp"
)

const (
	mostPauses = 100_000 // places within one call
	mostNested = 20      // calls being solved, one within another
)

// A call is one of a script's functions, being solved as a process of its own. Its states are its pauses.
// It implements rules.Machine.
type call struct {
	store
	worker   *worker
	within   []int // the routines being solved, down to this one
	results  store
	examples [][]byte // by result, if the call gives those
}

// Enter implements interp.Host. While an engine lists the step, it puts one roll in place of the call.
func (p *worker) Enter() (interp.Value, bool) {
	if p.sampled != nil {
		p.sample()
	}
	if p.lister() == nil {
		return interp.None, false
	}
	switch routine := p.thread.Routine(); {
	case slices.Contains(p.plan.inPlace, routine) || p.tellsDice():
	case p.table.Chooser != nil && p.thread.CallMayChoose():
	case p.solving != nil && (len(p.solving.within) == mostNested || slices.Contains(p.solving.within, routine)):
	default:
		if s := p.solveCall(); s.Call != nil && (!s.Chooses || p.table.Chooser == nil) {
			return p.thread.ValueFrom(p.throwSolved(s)), true
		}
	}
	return interp.None, false
}

// throwSolved gives the key of one result of a call.
func (p *worker) throwSolved(s solution) []byte {
	p.rolls, p.rolledLast = p.rolls+1, true
	p.thread.Reads, p.table.Chose = p.thread.Reads|s.reads, p.table.Chose || s.Chooses
	result := s.Throw(p.table)
	p.thread.CellsRead.AddAll(result.cells)
	for i, amount := range result.tallies {
		p.addTally(i, amount)
	}
	return result.value
}

// solveCall gives the solution of the call at a checkpoint. It gives none if there is a fault somewhere in that, or a
// value that no key can hold: then the real dice must be rolled.
func (p *worker) solveCall() solution {
	within := p.within()
	p.key = p.appendWithin(p.key[:0], within)
	from := len(p.key)
	key, ok := p.thread.AppendCall(p.key)
	if p.key = key; !ok {
		return solution{}
	}
	return p.solved.fetch(key, func() (solution, int) {
		s, err := p.solution(key, func() (solution, error) {
			return p.solver().solve(p.table.Context, p.lister(), key[from:], append(slices.Clip(within), p.thread.Routine()))
		})
		if err != nil {
			p.thread.Check(p.table.Context.Err())
			return solution{}, 0
		}
		return s, s.Bytes
	})
}

// solveFunction has a solver work out all that a function can return for some arguments, by the habits and outside any step.
// A thread's ValueFrom reads its results.
func (p *worker) solveFunction(ctx context.Context, f *interp.Function, args ...interp.Value) (solution, error) {
	p.begin(ctx, nil, 0)
	key, err := p.thread.CallKey(f, args...)
	if err != nil {
		return solution{}, err
	}
	outside := appendRoutines(nil, []int{math.MaxInt32}) // no routine has that number
	return p.solution(append(appendRoutines(outside, p.plan.inPlace), key...), func() (solution, error) { return p.solve(ctx, nil, key, nil) })
}

// within gives the routines that are being solved.
func (p *worker) within() []int {
	if p.solving == nil {
		return nil
	}
	return p.solving.within
}

// appendWithin begins the key of a call with what decides which calls inside it are solved.
func (p *worker) appendWithin(key []byte, within []int) []byte {
	return appendRoutines(appendRoutines(key, within), p.plan.inPlace)
}

// solver gives the worker that solves calls for this one.
func (p *worker) solver() *worker {
	if p.inner == nil {
		p.inner = p.newSolver()
	}
	return p.inner
}

func appendRoutines(key []byte, routines []int) []byte {
	for _, routine := range routines {
		key = binary.AppendUvarint(key, uint64(routine))
	}
	return append(key, 0) // they count from 1
}

func (g *game) newSolver() *worker {
	p := g.newWorker()
	p.solving = &call{worker: p}
	return p
}

// solve works out all that can come of a call, from its key.
func (p *worker) solve(ctx context.Context, paths *explore.Paths, key []byte, within []int) (solution, error) {
	c := p.solving
	c.empty()
	c.results.empty()
	c.now.key, c.within, c.examples, p.thread.Reads = append(append(c.now.key[:0], pausedKey), key...), within, nil, 0
	c.Save()
	cells := new(interp.Cells)
	p.thread.CellsRead = *cells
	// It is explored on one core, so one machine will do.
	process := &rules.Process{New: func() rules.Machine { return c }, Measures: p.callMeasures(), StateSize: len(key) + 40}
	solved, err := explore.Solve(ctx, paths, process, func(measures []int) returned {
		if c.examples != nil {
			return returned{c.examples[measures[0]], measures[1:], cells}
		}
		return returned{c.results.keyOf(measures[0]), measures[1:], cells}
	})
	*cells = p.thread.CellsRead
	return solution{solved, p.thread.Reads}, err
}

// callMeasures are the number of a call's result, and then the script's tallies.
func (s *script) callMeasures() []rules.Measure {
	return append([]rules.Measure{{}}, generic.Map(s.outline.tallies, func(name string) rules.Measure { return rules.Measure{Name: name, Tally: true} })...)
}

func (c *call) LoadFrom(other rules.Machine, id int) { c.loadFrom(&other.(*call).store, id) }
func (*call) Facts() []rules.Fact                    { return nil }

func (c *call) Step(t *rules.Table) rules.Status {
	p := c.worker
	p.begin(t.Context, t, 0)
	p.thread.RestartClock()
	result, err := p.resume(c.now.key)
	t.Overrun += overhead + workOf(p.thread.Work())
	if err != nil {
		return t.Fail(err)
	} else if p.thread.Paused() {
		c.now.key = append(c.now.key[:0], p.pause...)
		return rules.Next
	}
	number, ok := c.number(result)
	if !ok {
		return t.Fail(interp.ErrNoKey)
	}
	t.SetAt(0, number)
	return t.End()
}

// number numbers a result. Examples with the same answers share a number, and the first stands for them all.
func (c *call) number(result interp.Value) (number int, ok bool) {
	t := c.worker.thread
	example, isExample := result.Starlark().(*interp.Example)
	if isExample {
		result = example.Answers
	}
	if c.results.now.key, ok = t.AppendValue(c.results.now.key[:0], result); !ok {
		return 0, false
	}
	if number = c.results.Save(); isExample && number == len(c.examples) {
		var dice []byte
		dice, ok = t.AppendValue(nil, example.Dice)
		c.examples = append(c.examples, dice)
	}
	return number, ok
}
