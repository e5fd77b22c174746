package script

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"

	"portent/rules"
	"portent/rules/explore"
	"portent/rules/script/interp"
)

const (
	mostPauses = 100_000 // places within one call
	mostNested = 20      // calls being solved, one within another
	longPrefix = 50      // work that is worth a pause, so that it is not replayed for each result of the next roll
	solveWork  = 60      // what it costs to solve even the smallest call, in rolls' worth
)

// A call is one of a script's functions, being solved as a process of its own. Its states are the places before its
// rolls, with the variables that still matter there, so paths merge within it as they do between steps.
// It implements rules.Machine.
type call struct {
	store
	worker   *worker
	within   []int // the routines being solved, down to this one
	results  store
	examples [][]byte // by result, if the call gives those
	started  bool     // this step has passed its first checkpoint
	paused   bool

	chooses bool
	uses    map[*solution]bool
}

// Checkpoint implements interp.Host. It pauses the call that the worker is solving, and puts one roll in place of any other.
func (p *worker) Checkpoint() (interp.Value, bool) {
	if p.lister() == nil {
		if p.sampled != nil && !p.thread.Outermost() {
			p.sample()
		}
		return interp.None, false
	}
	t := p.thread
	switch isStep := t.Outermost(); {
	case isStep && p.solving != nil:
		return interp.None, p.solving.pause()
	case isStep && p.plan.stepsInPlace && !t.InLoop(), !isStep && slices.Contains(p.plan.inPlace, t.Routine()):
	case p.table.Chooser != nil && (!isStep || p.isPart || t.MayChoose()): // advice tells the real dice that come before a choice
	case p.solving != nil && (len(p.solving.within) == mostNested || slices.Contains(p.solving.within, t.Routine())):
	default:
		if s := p.solveCall(isStep); s != nil && (!s.chooses || p.table.Chooser == nil) {
			if isStep && !p.tallied {
				p.rest.solution, p.rest.after = s, p.lister().Passed()
			}
			return p.rollSolved(s), true
		}
	}
	return interp.None, false
}

// rollSolved gives one result of a call.
func (p *worker) rollSolved(s *solution) interp.Value {
	ending := s.endings[p.Roll(&s.roll)]
	for i, amount := range ending[1:] {
		p.addTally(i, amount)
	}
	return p.thread.ValueFrom(s.results[ending[0]])
}

// solveCall gives the solution of the call at a checkpoint, or nil.
func (p *worker) solveCall(isStep bool) *solution {
	var within []int
	p.key = append(p.key[:0], callKey)
	if p.solving != nil {
		within = p.solving.within
	}
	p.key = appendRoutines(appendRoutines(p.key, within), p.plan.inPlace) // they decide which calls inside are solved
	from := len(p.key)
	key, ok := p.thread.AppendCall(p.key)
	if p.key = key; !ok {
		return nil
	}
	return p.solution(p.key, isStep, func(budget explore.Budget) (*solution, error) {
		if p.inner == nil {
			p.inner = p.newSolver()
		}
		return p.inner.solve(p.key[from:], append(slices.Clip(within), p.thread.Routine()), budget)
	})
}

// solveFunction has a solver work out all that a function can return for some arguments, by the habits and outside any step. Like
// any solution, it is kept for the points that agree on what it reads. A thread's ValueFrom reads its results.
func (p *worker) solveFunction(f *interp.Function, budget explore.Budget, args ...interp.Value) (*solution, error) {
	p.begin(nil, 0)
	key, err := p.thread.CallKey(f, args...)
	if err != nil {
		return nil, err
	}
	return p.sharedSolution(append(appendRoutines([]byte{functionKey}, p.plan.inPlace), key...), func() (*solution, error) { return p.solve(key, nil, budget) })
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
func (p *worker) solve(key []byte, within []int, budget explore.Budget) (*solution, error) {
	c := p.solving
	c.empty()
	c.results.empty()
	c.examples = nil
	c.now.key, c.within, c.chooses, c.uses, p.thread.Reads = append(c.now.key[:0], key...), within, false, map[*solution]bool{}, 0
	c.Save()
	// It is explored on one core, so one machine will do.
	process := &rules.Process{New: func() rules.Machine { return c }, Measures: p.callMeasures(), StateSize: len(key) + 40}
	joint, err := explore.Solve(context.Background(), process, budget)
	if err != nil {
		return nil, err
	}
	results := c.examples
	if results == nil {
		results = rules.Map(c.results.states, func(result saved) []byte { return result.key })
	}
	return &solution{
		roll: rules.Roll{Dist: joint.Dist}, endings: joint.Endings, work: joint.Work + solveWork,
		results: results,
		reads:   p.thread.Reads, chooses: c.chooses, uses: slices.Collect(maps.Keys(c.uses)),
	}, nil
}

// callMeasures are the number of a call's result, and then the script's tallies.
func (s *script) callMeasures() []rules.Measure {
	return append([]rules.Measure{{}}, rules.Map(s.outline.tallies, func(name string) rules.Measure { return rules.Measure{Name: name, Tally: true} })...)
}

func (c *call) use(s *solution) { c.uses[s], c.chooses = true, c.chooses || s.chooses }

// pause ends the step at a checkpoint, if that is worth it and can be done.
func (c *call) pause() bool {
	p := c.worker
	if c.started && (p.rolls > 0 || p.thread.Work() > longPrefix+len(c.now.key)) && len(c.states) < mostPauses {
		if p.key, c.paused = p.thread.AppendCall(p.key[:0]); c.paused {
			c.now.key = append(c.now.key[:0], p.key...)
		}
	}
	c.started = true
	return c.paused
}

func (c *call) LoadFrom(other rules.Machine, id int) { c.loadFrom(&other.(*call).store, id) }
func (*call) Facts() []rules.Fact                    { return nil }

func (c *call) Step(t *rules.Table) rules.Status {
	p := c.worker
	p.begin(t, 0)
	p.thread.RestartClock()
	c.started, c.paused = false, false
	result, err := p.thread.Resume(c.now.key)
	t.Overrun += overhead + p.thread.Work()/workPerRoll
	if err != nil {
		return t.Fail(err)
	} else if c.paused {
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
