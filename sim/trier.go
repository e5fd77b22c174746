package sim

import (
	"context"
	"errors"

	"portent/rules"
	"portent/rules/core/budget"
)

// lessons are the decisions of a block of trials.
type lessons struct {
	trials    []triedTrial
	decisions []triedDecision
	tiles     []uint32
	chances   []float64 // with which each option of each decision was tried
	work      budget.Work
	err       error
}

type triedTrial struct {
	end   int // of its decisions
	worth float64
}

type triedDecision struct {
	tiles, tilesEnd, chances int // where they are in the lessons
	places                   []uint32
	taken, habit             int
	earned                   float64 // by the tallies so far
}

// A trier plays trials for a learner, on one goroutine.
type trier struct {
	dice
	*judge
	learner *learner
	machine rules.Driver
	table   *rules.Table
	row     []float64
	work    budget.Work
	lessons *lessons
}

// newTrier gives one that decides in some way or, if that is nil, tries options as the weights suggest.
func newTrier(ctx context.Context, l *learner, decide Decider) *trier {
	t := &trier{judge: l.newJudge(), learner: l, row: make([]float64, len(l.process.Measures))}
	if decide == nil {
		decide = t.try
	}
	t.machine, t.table = rules.Drive(&player{Machine: l.process.New(), decide: decide}), l.process.NewTable(ctx, t, nil)
	return t
}

func (t *trier) Roll(r *rules.Roll) int {
	t.work += t.learner.process.RollWork()
	return t.dice.Roll(r)
}

// play plays one trial.
func (t *trier) play(ctx context.Context) (steps int, err error) {
	return playTrial(ctx, t.machine, t.table, t.learner.mostSteps, func() { t.work += t.learner.process.RollWork() + decidingWork })
}

// playBlock plays trials until they have taken some work.
func (t *trier) playBlock(ctx context.Context, b *lessons, g generator, work budget.Work) {
	*b = lessons{trials: b.trials[:0], decisions: b.decisions[:0], tiles: b.tiles[:0], chances: b.chances[:0]}
	for t.generator, t.lessons, t.work = g, b, 0; b.err == nil && t.work <= work; b.work = t.work {
		worth := t.learner.least
		if _, b.err = t.play(ctx); b.err == nil {
			worth, b.err = t.learner.worthOf(t.table.Result, t.row)
		} else if errors.Is(b.err, errTooLong) {
			b.err = nil
		}
		b.trials = append(b.trials, triedTrial{len(b.decisions), worth})
	}
}

// try takes an option at random, the likelier the nearer it seems to the favourite, and keeps the decision.
func (t *trier) try(c Case) int {
	const (
		underHabit    = 0.1   // how often each other option is tried, beside the habit, while that is the favourite
		rarest        = 0.002 // the same for one that seems hopeless
		weightsInWork = 4     // that are read or changed
	)
	l, b := t.learner, t.lessons
	t.weigh(c)
	t.work += budget.Work(len(t.tiles) * (1 + len(t.places)) / weightsInWork)
	d := triedDecision{tiles: len(b.tiles), tilesEnd: len(b.tiles) + len(t.tiles), chances: len(b.chances), places: t.places, habit: c.Habit}
	favourite, total := l.favourite(t.advantages, c.Habit), 0.0
	for i, advantage := range t.advantages {
		short := (t.advantages[favourite] - advantage) / l.reach
		odds := max(rarest, 1/(1+float64(short*short)))
		if l.progress < habitShare && i != favourite {
			odds = underHabit
		}
		b.chances, total = append(b.chances, odds), total+odds
	}
	left := t.uniform()
	for i := range t.advantages {
		if b.chances[d.chances+i] /= total; left >= 0 {
			d.taken, left = i, left-b.chances[d.chances+i]
		}
	}
	for _, measure := range l.aim.Reads {
		d.earned += float64(l.prices[measure] * float64(t.table.Result[measure]))
	}
	b.tiles, b.decisions = append(b.tiles, t.tiles...), append(b.decisions, d)
	return d.taken
}
