package analysis

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/replay"
	"portent/sim"
)

// Advice is how to play each point of a study, whose results are those of the advised play.
type Advice struct{ Points []*PointAdvice }

// A PointAdvice is the advice at one point.
type PointAdvice struct {
	Aim    Aim
	Value  string  // the aim as an ask, which every result answers
	Prices []Price // those in it
	// Best reports that the graph was solved. If not, the play was learned, or is the habit if that did no better.
	Best    bool
	Decides bool          // the mechanic offers a choice somewhere; if not Best, in some trial
	Now     []rules.Event // what to decide before the next roll
	Last    bool          // no choice can come up after those
	Options []*sim.Result // for each option of the first of Now
	Advised *sim.Result
	Habit   *sim.Result
	Effects []Effect // of following the advice in place of the habit
	Flips   []Flip   // nil if they were not sought, and empty if there is none
	// Only a scenario of one point has the cards of best play, and a rule where the advice gains on the habit.
	Cards      []Card
	Rule       *Rule
	Beforehand *Beforehand // likewise; nil if there is nothing to weigh
}

// ValueOf gives the value of a play.
func (a *PointAdvice) ValueOf(play *sim.Result) sim.Estimate {
	e, _ := play.Answer(a.Value)
	return e
}

func (r *runner) advise(ctx context.Context) (*Answer, error) {
	advice := &Advice{make([]*PointAdvice, r.scenario.Size())}
	st, err := r.study(ctx, r.scenario.Figures(), func(ctx context.Context, i int, j job) (_ *sim.Result, err error) {
		if advice.Points[i], err = r.advisePoint(ctx, j); err != nil {
			return nil, err
		}
		return advice.Points[i].Advised, nil
	})
	if err == nil && r.scenario.Size() == 1 {
		advice.Points[0].Beforehand, err = r.weighBeforehand(ctx, advice.Points[0])
	}
	return &Answer{Study: st, Advice: advice}, err
}

func (r *runner) advisePoint(ctx context.Context, j job) (*PointAdvice, error) {
	p, err := statedPurpose(j)
	if err != nil {
		return nil, err
	}
	a := &adviser{&PointAdvice{Aim: p.Aim, Value: p.value.Text, Prices: p.priced}, r, j.aiming(p)}
	if err := a.advise(ctx); err != nil {
		return nil, err
	}
	if a.Rule != nil {
		if err := a.weighRule(ctx); err != nil {
			return nil, err
		}
	}
	if a.Habit != nil {
		a.Effects = effects(j.point.Variant.Mechanic, a.Habit, a.Advised, sim.DefaultError)
	}
	return a.PointAdvice, r.keep(append(slices.Clip(a.Options), a.Habit)...)
}

// An adviser works out one point's advice.
type adviser struct {
	*PointAdvice
	r   *runner
	job job
}

// advise finds best play or, if the engine is to simulate or that is too much work, learns good play.
func (a *adviser) advise(ctx context.Context) error {
	solved, err := a.r.withBestPlan(ctx, a.job, func(plan *sim.Plan) error { return a.solve(ctx, plan) })
	switch {
	case solved || ctx.Err() != nil:
		return cmp.Or(err, ctx.Err())
	case err == nil:
		return a.learn(ctx)
	case errors.Is(err, sim.ErrTooLarge):
		return rules.Simulate.For(a.job.point.Blame(rules.Errorf("best play is %w, but a simulation can learn good play", err)))
	}
	return a.job.point.Blame(err)
}

func (a *adviser) solve(ctx context.Context, plan *sim.Plan) (err error) {
	if a.Advised, err = plan.Result(ctx); err != nil {
		return err
	}
	c := *a.PointAdvice
	c.Best, c.Now = true, plan.Now()
	if c.Habit, err = plan.Habit(ctx); err != nil {
		return err
	}
	if c.Now != nil {
		c.Options = make([]*sim.Result, len(c.Now[0].Choice.Options))
		for i := range c.Options {
			if c.Options[i], err = plan.After(ctx, i); err != nil {
				return err
			}
		}
		if c.Flips, err = a.flips(ctx, plan, c.Now[0].Value); err != nil {
			return err
		}
	}
	cases := 0
	for range plan.Cases {
		if cases++; cases > len(c.Now) {
			break
		}
	}
	if c.Decides = cases > 0; a.r.scenario.Size() == 1 {
		c.Cards, c.Last = cards(plan.Cases), cases == len(c.Now)
		if c.Rule, err = a.findRule(ctx, plan, c.Habit); err != nil {
			return err
		}
	}
	*a.PointAdvice = c
	return nil
}

// playOptions plays each option of the choice that is due, with the habit after it.
func (r *runner) playOptions(ctx context.Context, j job, due rules.Event) ([]*sim.Result, error) {
	start, err := j.point.Start(ctx, j.point.Values())
	if err != nil {
		return nil, err
	}
	results := make([]*sim.Result, len(due.Choice.Options))
	for i, option := range due.Choice.Options {
		next, err := replay.Through(ctx, start, append(slices.Clip(j.point.Scenario.After), option.Name))
		if err != nil {
			return nil, err
		}
		own := j
		if i != due.Habit { // which is the job itself, and must have its very trials
			own.Work = j.Work.Share(len(results))
			own.Process, own.Key = next.Rest, j.Key+"\x00"+option.Name
			if own.Process, err = r.counting(own); err != nil {
				return nil, err
			}
		}
		if results[i], err = r.run(ctx, own); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// learn advises learned play, which is the habit unless it does better by more than luck.
func (a *adviser) learn(ctx context.Context) error {
	learned, err := a.r.cores.Learn(ctx, a.job.Job, a.job.best.forEngine())
	if err == nil {
		a.Decides, a.Advised, a.Habit = learned.Decides, learned.Result, learned.Habit
		err = a.tellLearned(ctx, learned)
	}
	return a.r.explain(ctx, a.job, err)
}

func (a *adviser) tellLearned(ctx context.Context, learned *sim.Learned) (err error) {
	process := learned.Policy.Playing(a.job.Process)
	if a.Now, err = decidedNow(ctx, process); err != nil {
		return err
	}
	if a.Now != nil {
		if a.Options, err = a.scoreOptions(ctx, learned, process); err != nil {
			return err
		}
	}
	if learned.Policy != nil {
		for _, result := range append(slices.Clip(a.Options), a.Advised) {
			result.SetPlay(sim.LearnedPlay)
		}
	}
	if a.r.scenario.Size() == 1 {
		a.Rule, err = a.findRule(ctx, learned, a.Habit)
	}
	return err
}

// decidedNow lists what a process's habit decides before any more dice are rolled.
func decidedNow(ctx context.Context, process *rules.Process) (now []rules.Event, err error) {
	for len(now) < sim.MostNow {
		at, err := replay.Through(ctx, process, generic.Map(now, rules.Event.Word))
		if err != nil || at.Due == nil || at.Due.Choice == nil {
			return now, err
		}
		now = append(now, *at.Due)
	}
	return now, nil
}

// scoreOptions plays each option of the choice that is due, with a process's habit after it.
func (a *adviser) scoreOptions(ctx context.Context, learned *sim.Learned, process *rules.Process) ([]*sim.Result, error) {
	options := a.Now[0].Choice.Options
	results := slices.Repeat([]*sim.Result{a.Advised}, len(options))
	for i, option := range options {
		if i == a.Now[0].Value {
			continue
		}
		next, err := replay.Through(ctx, process, []string{option.Name})
		if err != nil {
			return nil, err
		}
		if results[i], err = learned.Score(ctx, next.Rest, option.Name, len(options)-1); err != nil {
			return nil, err
		}
	}
	return results, nil
}
