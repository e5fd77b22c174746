package sequence

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A plan is a sequence with its parameters fixed. It is safe for concurrent use.
type plan struct {
	*layout
	steps   []planned
	first   []int // by measure: its value before any casting
	carried []int // the measures that are the carries
	kept    []int // the measures that are part of a state
	tallies int   // the most that a step's own process has

	slowness, stateSize int  // likewise
	surveying           bool // it is played only to find labels, so one that its measures lack is no fault

	mu     sync.Mutex
	starts map[string]*start
	built  context.Context // in which it was built; for a casting that is begun with no table
	calls  explore.Calls[*ending]
}

// A planned step has all its values.
type planned struct {
	Step
	title       string
	values, own rules.Values
	succeeds    bool     // it can
	condition   *ask.Ask // nil if it is always played
}

func build(ctx context.Context, steps []Step, works Condition, params []rules.Param, v rules.Values) (*rules.Process, error) {
	var all []planned
	for i, s := range steps {
		one := planned{Step: s, title: title(steps, i), own: s.own(i, v)}
		var err error
		if one.values, err = s.settings(one.own, v); err != nil {
			return nil, one.blame(err)
		}
		all = append(all, one)
	}
	o := &opening{planned: all, works: works, params: params, values: v}
	o.carries, o.carried = firstCarried(ctx, all, carriesOf(steps))
	for _, s := range all {
		values := s.with(o.carries, o.carried)
		maps.Copy(values, s.own)
		process, err := s.process(ctx, values)
		if err != nil {
			return nil, s.blame(err)
		}
		o.processes, o.measures = append(o.processes, process), append(o.measures, process.Measures)
	}
	o.findLateLabels(ctx)
	p, err := o.plan(ctx)
	if err != nil {
		return nil, err
	}
	process := p.process()
	p.explain(process, o.processes, v)
	if works.Text != "" {
		process.Reading += "; it works if " + works.Text
	}
	return process, nil
}

// An opening is each step as it would be played first.
type opening struct {
	planned   []planned
	works     Condition
	params    []rules.Param // the sequence's
	values    rules.Values
	carries   []rules.Carry
	carried   []int
	processes []*rules.Process  // by step
	measures  [][]rules.Measure // by step
}

// plan lays out the measures, and reads each if. With an error, it gives a plan that lacks those that it could not read.
func (o *opening) plan(ctx context.Context) (*plan, error) {
	p := &plan{built: ctx, steps: slices.Clone(o.planned), starts: map[string]*start{}, slowness: 3}
	p.layout = newLayout(generic.Map(p.steps, func(s planned) Step { return s.Step }), o.measures, o.carries, o.works)
	var faults []error
	for i := range p.steps {
		p.steps[i].succeeds = canSucceed(o.measures[i])
		faults = append(faults, o.bindCondition(p, i))
	}
	if o.works.Text != "" {
		_, err := o.readCondition(o.works, p.measures)
		faults = append(faults, err)
	}
	p.first = make([]int, len(p.measures))
	for i, c := range o.carries {
		p.carried = append(p.carried, p.find(p.ownName(c.Param.Name)))
		p.first[p.carried[i]] = o.carried[i]
	}
	for i, m := range p.measures {
		if !m.Tally {
			p.kept = append(p.kept, i)
		}
	}
	for _, one := range o.processes {
		p.tallies = max(p.tallies, len(talliesOf(one)))
		p.slowness, p.stateSize = max(p.slowness, one.Slowness), max(p.stateSize, one.StateSize)
	}
	return p, cmp.Or(faults...)
}

func (p *plan) process() *rules.Process {
	return &rules.Process{New: p.newMachine, Measures: p.measures, Slowness: p.slowness, StateSize: p.stateSize + 8*(p.width()+2)}
}

func (s planned) blame(err error) error { return s.Place.Errorf("in %s, %w", s.title, err) }

// firstCarried gives each carry's value before any casting: that of the first step which knows one. It leaves out those
// that none does.
func firstCarried(ctx context.Context, steps []planned, all []rules.Carry) (carries []rules.Carry, values []int) {
	for _, c := range all {
		for _, s := range steps {
			value := s.values[c.Param.Name]
			if own, ok := s.carry(c.Param.Name); !value.IsSet() && ok && own.First != nil {
				value = own.First(rules.Setup{Values: s.values, Context: ctx})
			}
			if value.IsSet() {
				carries, values = append(carries, c), append(values, int(value.Float()))
				break
			}
		}
	}
	return carries, values
}

// with gives the step's values, with what is carried for each such parameter that it has.
func (s planned) with(carries []rules.Carry, carried []int) rules.Values {
	values, params := maps.Clone(s.values), s.Params()
	for i, c := range carries {
		switch has := slices.ContainsFunc(params, func(p rules.Param) bool { return p.Name == c.Param.Name && p.Kind == c.Param.Kind }); {
		case has && c.Param.Kind == rules.Bool:
			values[c.Param.Name] = rules.BoolValue(carried[i] != 0)
		case has:
			values[c.Param.Name] = rules.IntValue(carried[i])
		}
	}
	return values
}

// bindCondition reads step i's if. What it names must be part of the state, and so is no tally.
func (o *opening) bindCondition(p *plan, i int) error {
	s := &p.steps[i]
	if s.If == "" {
		return nil
	}
	a, err := o.readCondition(Condition{s.If, s.IfPlace}, p.measures)
	if err != nil {
		return err
	}
	for _, read := range a.Reads {
		name, _, named := strings.Cut(p.measures[read].Name, ".")
		if at := slices.IndexFunc(p.steps, func(s planned) bool { return s.Name == name }); named && (at > i || at == i && s.Times == 1) {
			return s.IfPlace.Errorf("%s is not known before %s; an if can only ask about what came before", p.measures[read].Name, s.title)
		}
		p.measures[read].Tally = false
	}
	s.condition = a
	return nil
}

func talliesOf(process *rules.Process) []int {
	var tallies []int
	for i, m := range process.Measures {
		if m.Tally {
			tallies = append(tallies, i)
		}
	}
	return tallies
}

// start finds or makes the start of a casting from a key that appendKey gave of the step and of what is carried.
func (p *plan) start(ctx context.Context, key []byte, step int, carried []int) (*start, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if known := p.starts[string(key)]; known != nil {
		return known, nil
	}
	s := &p.steps[step]
	if len(p.starts) == limits.CarriedValues {
		return nil, s.Place.Errorf("what is carried takes more than %d different values, which is the limit; shorten the sequence", limits.CarriedValues)
	}
	values := s.with(p.carries, carried)
	process, err := s.process(ctx, values)
	if err != nil {
		settings := generic.Map(p.carries, func(c rules.Carry) string { return fmt.Sprint(c.Param.Title, " ", values[c.Param.Name]) })
		return nil, s.Place.Errorf("in %s, once it starts from %s: %w", s.title, english.Join(settings, "and"), err)
	}
	made, err := newStart(p, key, s, values, process)
	if err != nil {
		return nil, s.blame(err)
	}
	p.starts[string(key)] = made
	return made, nil
}

func appendKey(key []byte, numbers ...int) []byte {
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}
