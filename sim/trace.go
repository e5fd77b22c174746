package sim

import (
	"context"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/limits"
)

// A Trace is one resolution, told in full.
type Trace struct {
	Steps  []TraceStep
	Result []int // its measures; nil if no resolution matched
	Tried  int64 // the resolutions played to find it, itself included
}

// A TraceStep is what was known as a step began, and what came of it.
type TraceStep struct {
	Facts  []rules.Fact
	Events []rules.Event
}

// A recorder plays resolutions one at a time by the habit, and counts their rolls or keeps their events.
type recorder struct {
	dice
	machine rules.Driver
	table   rules.Table
	work    int64  // steps and rolls
	trace   *Trace // nil keeps nothing
}

func newRecorder(ctx context.Context, job Job, purpose string) *recorder {
	streams := newStreams(job.Seed, job.Key+"\x00"+purpose)
	r := &recorder{dice: dice{streams.block(0)}, machine: rules.Drive(job.Process.New())}
	r.table = *job.Process.NewTable(ctx, r, r)
	return r
}

func (r *recorder) Roll(roll *rules.Roll) int {
	r.work++
	return r.keep(rules.Event{Roll: roll, Value: r.dice.Roll(roll)})
}

func (r *recorder) Choose(c *rules.Choice, habit int) int {
	return r.keep(rules.Event{Choice: c, Value: habit, Habit: habit})
}

func (r *recorder) keep(e rules.Event) int {
	if r.trace != nil {
		last := &r.trace.Steps[len(r.trace.Steps)-1]
		last.Events = append(last.Events, e)
	}
	return e.Value
}

// play plays one resolution, of at most so many steps.
func (r *recorder) play(ctx context.Context, most int) error {
	_, err := playTrial(ctx, r.machine, &r.table, most, func() {
		if r.work++; r.trace != nil {
			r.trace.Steps = append(r.trace.Steps, TraceStep{Facts: r.machine.Facts()})
		}
	})
	return err
}

// playTrial plays a resolution from its start, for at most so many steps.
func playTrial(ctx context.Context, m rules.Machine, t *rules.Table, most int, beforeStep func()) (steps int, err error) {
	m.Load(0)
	t.Clear()
	for ; steps < most; steps++ {
		if beforeStep(); steps%64 == 0 && ctx.Err() != nil {
			return steps, ctx.Err()
		}
		if m.Step(t) == rules.Done {
			return steps, t.Err
		}
	}
	return steps, errTooLong
}

// Find plays resolutions until one meets a condition, or job.Trials have not. A nil condition takes the first.
func Find(ctx context.Context, job Job, where *ask.Ask) (*Trace, error) {
	r, row := newRecorder(ctx, job, "trace"), make([]float64, len(job.Process.Measures))
	for tried := int64(1); tried <= job.Trials; tried++ {
		start := r.dice
		if err := r.play(ctx, limits.Steps); err != nil {
			return nil, err
		}
		if where != nil {
			for i, v := range r.table.Result {
				row[i] = float64(v)
			}
			if holds, _, err := where.Eval(row); err != nil {
				return nil, err
			} else if holds == 0 {
				continue
			}
		}
		r.dice, r.trace = start, &Trace{Tried: tried}
		err := r.play(ctx, limits.Steps)
		r.trace.Result = r.table.Result
		return r.trace, err
	}
	return &Trace{Tried: job.Trials}, nil
}
