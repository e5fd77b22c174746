package sim

import (
	"context"
	"slices"
	"strconv"

	"portent/rules"
)

// A Policy decides every choice from what the player knows.
type Policy struct {
	// Tallies are the measures whose totals so far it needs among the facts.
	Tallies []int
	// New gives a Decider for one goroutine.
	New func() Decider
}

// A Decider gives the index of the option to take. It must depend only on the case, and not keep its slices.
type Decider func(Case) int

// decidingWork is what it costs a policy to gather the facts and decide, shared among a step's rolls.
const decidingWork = 30

// Playing gives a process whose habit is the policy, with the same measures. A nil policy is the process's own habit.
func (p *Policy) Playing(process *rules.Process) *rules.Process {
	if p == nil {
		return process
	}
	inner := foldWith(process, p.Tallies, 0)
	played := *inner
	played.New = func() rules.Machine { return &player{Machine: inner.New(), decide: p.New()} }
	played.Slowness = int(process.RollWork()) + decidingWork
	played.Habit, played.Standing = rules.Message{}, nil
	played.Idle = slices.DeleteFunc(slices.Clone(process.Idle), func(i rules.Idle) bool { return i.UnderHabit })
	if process.Counting != nil {
		played.Counting = func(results []int) (*rules.Process, error) {
			counting, err := process.Counting(results)
			if err != nil {
				return nil, err
			}
			return p.Playing(counting), nil
		}
	}
	return &played
}

// A player is a machine that stands between another and its table, and puts its own decisions in place of the habit.
type player struct {
	rules.Machine
	decide  Decider
	step    rules.Witness
	chooser rules.Chooser // the table's own, or nil
}

func (p *player) LoadFrom(other rules.Machine, id int) {
	p.Machine.LoadFrom(other.(*player).Machine, id)
}

func (p *player) Step(t *rules.Table) rules.Status {
	p.step.Roller, p.step.Events, p.chooser = t.Roller, p.step.Events[:0], t.Chooser
	t.Roller, t.Chooser = &p.step, p
	defer func() { t.Roller, t.Chooser = p.step.Roller, p.chooser }()
	return p.Machine.Step(t)
}

func (p *player) Choose(choice *rules.Choice, habit int) int {
	c := Case{Event: rules.Event{Choice: choice, Habit: habit}, Facts: p.Facts()}
	if !choice.FactsTellAll {
		c.Before = p.step.Events
	}
	if c.Value = p.decide(c); p.chooser != nil {
		c.Value = p.chooser.Choose(choice, c.Value)
	}
	p.step.Events = append(p.step.Events, c.Event)
	return c.Value
}

// Policy gives the plan as a policy, which takes the habit wherever the plan does not lead. It gives nil if the mechanic's
// facts do not tell apart two cases that the plan decides differently.
func (p *Plan) Policy(ctx context.Context) (*Policy, error) {
	taken := map[string]int{}
	var key []byte
	for c := range p.Cases {
		key = c.appendKey(key[:0])
		if option, seen := taken[string(key)]; seen && option != c.Value || ctx.Err() != nil {
			return nil, ctx.Err()
		}
		taken[string(key)] = c.Value
	}
	return &Policy{Tallies: p.folded, New: func() Decider {
		var key []byte
		return func(c Case) int {
			key = c.appendKey(key[:0])
			if option, ok := taken[string(key)]; ok {
				return option
			}
			return c.Habit
		}
	}}, nil
}

// appendKey writes all that a player can tell of a case.
func (c Case) appendKey(key []byte) []byte {
	key = append(key, c.Choice.Name...)
	for _, option := range c.Choice.Options {
		key = append(append(key, 0), option.Name...)
	}
	key = strconv.AppendInt(append(key, 1), int64(c.Habit), 36)
	for _, f := range c.Known() {
		key = append(append(strconv.AppendInt(append(key, 2), int64(f.Value), 36), 0), f.Text...)
	}
	return key
}
