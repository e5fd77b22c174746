package anydice

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A run is the top level of a program, run once with some parameters.
type run struct {
	*file
	key     string
	outputs []shown
	faces   atomic.Int64 // in all the listings that its dice keep
}

// A planned die is one of the top level that has been tried alone, with its parts given and a whole budget. So the
// outcome is the same whichever output needs it first, and they all share it.
type planned struct {
	listing *listing // nil if it is too large
	work    int
	err     error
}

// A planner lists as much of one output as its budget allows.
type planner struct {
	*run
	listed      map[*die]*listing
	tried       map[*die]bool
	work, faces int // spent
}

func (p *planner) plan(d *die) error {
	if p.tried[d] {
		return nil
	}
	p.tried[d] = true
	ready := true
	for _, part := range d.parts {
		if err := p.plan(part); err != nil {
			return err
		}
		ready = ready && p.listed[part] != nil
	}
	if !ready || len(d.parts) > 0 && (p.work > maxWork || p.faces > maxFaces) {
		return nil
	}
	d.plan.Do(func() { d.plan.planned = p.try(d) })
	if p.work += d.plan.work; d.plan.listing != nil {
		p.listed[d] = d.plan.listing
		p.faces += len(d.plan.listing.faces())
	}
	return d.plan.err
}

func (p *planner) try(d *die) (result planned) {
	m := newMachine(p.program, maxWork, p.listed)
	result.err = catch(p.name, func() { result.listing = m.list(d) })
	switch result.work = maxWork - m.Work; {
	case errors.Is(result.err, errTooLarge):
		result.err = nil
	case result.err == nil && p.run.faces.Add(int64(len(result.listing.faces()))) > limits.DieResults:
		result.err = d.at.in(p.name).Errorf("the program's dice have more than %d results between them, which is the limit; "+
			"use fewer or smaller dice, or pick one with %v", limits.DieResults, rules.Named("output"))
	}
	return result
}

// process plays one output: as one roll if it can be listed, else part by part.
func (r *run) process(o shown, name string) (*rules.Process, error) {
	p := &planner{run: r, listed: map[*die]*listing{}, tried: map[*die]bool{}}
	if err := p.plan(o.die); err != nil {
		return nil, err
	}
	l := p.listed[o.die]
	if l == nil {
		return (&sampled{file: r.file, shown: o, planned: p.listed}).process()
	}
	if l.Dist == nil {
		return nil, o.noResults(r.name, l.cut)
	}
	process := rules.NewProcess(whole{&rules.Roll{Name: name, Dist: l.Dist}})
	process.Reading, process.Assumptions = o.reading(), o.tellCut(l.cut, "")
	return process, nil
}

// reading tells what an output with no name stands for.
func (o shown) reading() string {
	if o.texts != nil {
		return ""
	}
	return o.source
}

func (o shown) noResults(file string, c cut) error {
	cause := "see that its function gives a result"
	if c.call > 0 {
		cause = "every roll runs into the maximum function depth, so raise that"
	}
	return o.at.in(file).Errorf("this output is the empty die, which has no results to show; %s, or pick another with %v", cause, rules.Named("output"))
}

// tellCut says what the depth limits cut off.
func (o shown) tellCut(c cut, source string) []rules.Message {
	var all []rules.Message
	if c.explode > 0 {
		all = append(all, rules.Messagef("As on AnyDice, the explode depth stops a die that would explode again in %s of rolls%s.", percent(c.explode), source))
	}
	if c.call > 0 {
		all = append(all, rules.Messagef("As on AnyDice, the maximum function depth of %d cuts short %s of rolls%s.", o.settings.functionDepth, percent(c.call), source))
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

// whole is the rule of an output that is listed.
type whole struct{ roll *rules.Roll }

func (whole) Start() struct{} { return struct{}{} }

func (w whole) Step(_ *struct{}, t *rules.Table) rules.Status {
	t.Set(total, t.Roll(w.roll))
	return t.End()
}

// sampled is the rule of an output that is too large to list.
type sampled struct {
	*file
	shown
	planned  map[*die]*listing
	machines sync.Pool
}

func (*sampled) Start() struct{} { return struct{}{} }

func (s *sampled) Step(_ *struct{}, t *rules.Table) rules.Status {
	t.Overrun = budget.Exact // listing has failed, and trying each throw in turn is far slower
	m, _ := s.machines.Get().(*machine)
	m = s.ready(m)
	defer s.machines.Put(m)
	result, err := s.trial(m, t)
	if err != nil {
		return t.Fail(err)
	}
	t.Set(total, result)
	return t.End()
}

// ready gives a machine for a trial: m, unless it is nil or holds much.
func (s *sampled) ready(m *machine) *machine {
	if m == nil || m.held > maxFaces/16 {
		m = newMachine(s.program, 0, s.planned)
	}
	m.Work, m.Faces, m.stack, m.nesting, m.cut = limits.Operations*opWork, maxFaces-m.held, m.stack[:0], 0, cut{}
	return m
}

func (s *sampled) trial(m *machine, t *rules.Table) (result int, err error) {
	var ok bool
	m.table = t
	switch err = catch(s.name, func() { result, ok = m.throw(s.die) }); {
	case errors.Is(err, errTooLarge):
		return 0, m.at.in(s.name).Errorf("this is too large to work out exactly, and one roll of it passes the limit of %d operations, "+
			"or needs all the results of a die that has too many; use fewer dice or shorter loops", limits.Operations)
	case err == nil && !ok:
		return 0, s.noResults(s.name, m.cut)
	}
	return result, err
}

// A pilot answers the rolls of the few trials that are played, always alike, to learn what an output costs and cuts off.
type pilot struct {
	*rand.PCG
	rolls int
}

func newPilot() *rules.Table { return &rules.Table{Roller: &pilot{PCG: rand.NewPCG(1, 1)}} }

func (p *pilot) Roll(r *rules.Roll) int {
	p.rolls++
	return r.Dist.Pick(p.Uint64())
}

func (s *sampled) process() (*rules.Process, error) {
	const mostTrials, mostWork = 10_000, 100_000_000
	const workPerRoll = 10 * opWork // about the time of a built-in one
	table := newPilot()
	var m *machine
	var sum cut
	trials, work := 0, 0
	for ; trials < mostTrials && work < mostWork; trials++ {
		m = s.ready(m)
		if _, err := s.trial(m, table); err != nil {
			return nil, err
		}
		work += limits.Operations*opWork - m.Work
		sum = cut{sum.explode + m.cut.explode, sum.call + m.cut.call}
	}
	process := rules.NewProcess[struct{}](s)
	process.Reading, process.Slowness = s.reading(), 4+work/(trials+table.Roller.(*pilot).rolls)/workPerRoll
	process.Assumptions = s.tellCut(cut{}.plus(sum, 1/float64(trials)), ", going by a sample of "+strconv.Itoa(trials))
	if sum.call == 0 && s.nested {
		process.Assumptions = append(process.Assumptions,
			rules.Messagef("The maximum function depth of %d cut short none of a sample of %d rolls.", s.settings.functionDepth, trials))
	}
	return process, nil
}
