package anydice

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A run is the top level of a program, run once with some parameters.
type run struct {
	*file
	key     string
	outputs []shown
	tried   sync.Map     // an *attempt for each *die
	faces   atomic.Int64 // in all the listings that those keep
}

// An attempt lists one die of the top level alone, with its parts given and a whole budget. So the outcome is the same
// whichever output needs it first, and they all share it.
type attempt struct {
	sync.Mutex
	done    bool
	listing *dice.Listing // nil if it is too large
	steps   int
	err     error
}

// attempt gives that of a die, made now if need be. One that is cancelled is made again by the next to ask.
func (r *run) attempt(ctx context.Context, d *die, plan dice.Plan) (*attempt, error) {
	entry, _ := r.tried.LoadOrStore(d, new(attempt))
	a := entry.(*attempt)
	a.Lock()
	defer a.Unlock()
	if a.done {
		return a, a.err
	}
	m := newMachine(r.program, dice.NewBudget(maxWork).Until(ctx), plan)
	l, at, err := m.TryList(d)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	a.done, a.listing, a.steps, a.err = true, l, maxSteps-m.Steps, m.placed(r.name, at, err)
	if l != nil && r.faces.Add(int64(len(l.Faces()))) > limits.DieResults {
		a.err = d.At.In(r.name).Errorf("the program's dice have more than %d results between them, which is the limit; "+
			"use fewer or smaller dice, or pick one with %v", limits.DieResults, rules.Named("output"))
	}
	return a, a.err
}

// plan lists as much of one output as its budget allows.
func (r *run) plan(ctx context.Context, output *die) (dice.Plan, error) {
	plan, steps, faces := dice.Plan{}, 0, 0
	return plan, plan.Add(output, func(d *die) (*dice.Listing, error) {
		if len(d.Parts) > 0 && (steps > maxSteps || faces > dice.Room) {
			return nil, nil
		}
		a, err := r.attempt(ctx, d, plan)
		if err != nil {
			return nil, err
		}
		if steps += a.steps; a.listing != nil {
			faces += len(a.listing.Faces())
		}
		return a.listing, nil
	})
}

// process plays one output: as one roll if it can be listed, else part by part.
func (r *run) process(ctx context.Context, o shown, name string) (*rules.Process, error) {
	plan, err := r.plan(ctx, o.die)
	if err != nil {
		return nil, err
	}
	l := plan[o.die]
	if l == nil {
		return (&sampled{file: r.file, shown: o, plan: plan}).process(ctx)
	}
	if l.Dist == nil {
		return nil, o.noResults(r.name, l.Cut)
	}
	roll := &rules.Roll{Name: name, Dist: l.Dist}
	process := rules.NewProcess(rules.Once(func(t *rules.Table) rules.Status {
		t.Set(total, t.Roll(roll))
		return t.End()
	}))
	process.Reading, process.Assumptions = o.source, o.tellCut(l.Cut, "")
	return process, nil
}

func (o shown) noResults(file string, c dice.Cut) error {
	cause := "see that its function gives a result"
	if c.Call > 0 {
		cause = "every roll runs into the maximum function depth, so raise that"
	}
	return o.at.In(file).Errorf("this output is the empty die, which has no results to show; %s, or pick another with %v", cause, rules.Named("output"))
}

// tellCut says what the depth limits cut off.
func (o shown) tellCut(c dice.Cut, source string) []rules.Message {
	var all []rules.Message
	if c.Explode > 0 {
		all = append(all, rules.Messagef("As on AnyDice, the explode depth stops a die that would explode again in %s of rolls%s.", percent(c.Explode), source))
	}
	if c.Call > 0 {
		all = append(all, rules.Messagef("As on AnyDice, the maximum function depth of %d cuts short %s of rolls%s.", o.settings.functionDepth, percent(c.Call), source))
	}
	return all
}

func percent(p float64) string {
	switch {
	case p < 1e-12:
		return "less than 0.0000000001%"
	case p > 0.999 && p < 1:
		return "over 99.9%"
	}
	rounded := generic.Significant(100*p, 3)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + "%"
}

// sampled is the rule of an output that is too large to list.
type sampled struct {
	*file
	shown
	plan     dice.Plan
	machines sync.Pool
}

func (s *sampled) step(t *rules.Table) rules.Status {
	t.Overrun = budget.Exact // listing has failed, and trying each throw in turn is far slower
	m, _ := s.machines.Get().(*machine)
	m = s.ready(m)
	result, err := s.trial(m, t)
	if err != nil {
		return t.Fail(err)
	}
	s.machines.Put(m) // one that has failed may have been left within a call
	t.Set(total, result)
	return t.End()
}

// ready gives a machine for a trial: m, unless it is nil or holds much.
func (s *sampled) ready(m *machine) *machine {
	if m == nil || m.Held > dice.Room/16 {
		m = newMachine(s.program, dice.Budget{}, s.plan)
	}
	return m
}

func (s *sampled) trial(m *machine, t *rules.Table) (result int, err error) {
	var ok bool
	m.stack = m.stack[:0]
	m.Begin(t, limits.Operations*opWork)
	at, err := dice.Catch(func() { result, ok = m.Throw(s.die) })
	switch {
	case errors.Is(err, dice.ErrTooLarge):
		return 0, m.At.In(s.name).Errorf("this is too large to work out exactly, and one roll of it passes the limit of %d operations, "+
			"or needs all the results of a die that has too many; use fewer dice or shorter loops", limits.Operations)
	case err == nil && !ok:
		return 0, s.noResults(s.name, m.Cut)
	}
	return result, m.placed(s.name, at, err)
}

// A pilot answers the rolls of the few trials that are played, always alike, to learn what an output costs and cuts off.
type pilot struct {
	*rand.PCG
	rolls int
}

func newPilot(ctx context.Context) *rules.Table {
	return &rules.Table{Context: ctx, Roller: &pilot{PCG: rand.NewPCG(1, 1)}}
}

func (p *pilot) Roll(r *rules.Roll) int {
	p.rolls++
	return r.Dist.Pick(p.Uint64())
}

func (s *sampled) process(ctx context.Context) (*rules.Process, error) {
	const mostTrials, mostWork = 10_000, 100_000_000
	const workPerRoll = 10 * opWork // about the time of a built-in one
	table := newPilot(ctx)
	var m *machine
	var sum dice.Cut
	trials, work := 0, 0
	for ; trials < mostTrials && work < mostWork; trials++ {
		m = s.ready(m)
		if _, err := s.trial(m, table); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		work += limits.Operations*opWork - m.Steps
		sum = dice.Cut{Explode: sum.Explode + m.Cut.Explode, Call: sum.Call + m.Cut.Call}
	}
	process := rules.NewProcess(rules.Once(s.step))
	process.Reading, process.Slowness = s.source, 4+work/(trials+table.Roller.(*pilot).rolls)/workPerRoll
	process.Assumptions = s.tellCut(dice.Cut{}.Plus(sum, 1/float64(trials)), ", going by a sample of "+strconv.Itoa(trials))
	if sum.Call == 0 && s.nested {
		process.Assume("The maximum function depth of %d cut short none of a sample of %d rolls.", s.settings.functionDepth, trials)
	}
	return process, nil
}
