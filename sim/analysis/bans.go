package analysis

import (
	"context"
	"errors"
	"math"
	"slices"

	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/sim"
)

// withPicks gives a job whose last measures count the picks of some options.
func withPicks(j job, options []sim.Option) (job, error) {
	j.Process = sim.WithOptions(j.Process, nil, generic.Map(options, sim.Option.Full))
	value, err := j.parse(j.best.value.Text)
	j.best, j.Asks = &purpose{j.best.Aim, value, j.best.priced}, []*ask.Ask{value}
	return j, err
}

// solveOptions solves one graph again for each ban. It gives nil if that is too much work. Known are the options that
// are expected; if the graph has others, it starts again with them all.
func (r *runner) solveOptions(ctx context.Context, j job, known []sim.Option) (*PointOptions, error) {
	counting, err := withPicks(j, known)
	if err != nil {
		return nil, err
	}
	var tested *PointOptions
	var missed []sim.Option
	solved, err := r.withBestPlan(ctx, counting, func(plan *sim.Plan) error {
		all, err := plan.Options(ctx)
		missed = slices.DeleteFunc(slices.Clone(all), func(o sim.Option) bool { return slices.Contains(known, o) })
		if len(all) > limits.TestedOptions {
			return sim.ErrTooLarge
		}
		if err == nil && len(missed) == 0 {
			tested, err = banEach(ctx, counting, plan, all, known)
		}
		return err
	})
	switch {
	case !solved:
		return nil, err
	case len(missed) > 0:
		return r.solveOptions(ctx, j, slices.Concat(known, missed))
	}
	return tested, nil
}

// banEach tests all of a plan's options, whose picks the job counts in the order of counted.
func banEach(ctx context.Context, j job, plan *sim.Plan, all, counted []sim.Option) (*PointOptions, error) {
	result, err := plan.Result(ctx)
	if err != nil {
		return nil, err
	}
	tallies, err := plan.Tallies(ctx)
	if err != nil {
		return nil, err
	}
	p := &PointOptions{Play: sim.BestPlay, Aim: j.best.words(), Minimize: j.best.Minimize, Value: result.Answers[0]}
	lossOf := func(banned func(sim.Option) bool) (float64, error) {
		other, err := plan.Without(ctx, generic.Map(all, banned))
		if errors.Is(err, sim.ErrEndless) {
			return math.Inf(1), nil
		}
		if err != nil {
			return 0, err
		}
		loss := plan.Value() - other.Value()
		if loss <= 10*rounding*max(math.Abs(plan.Value()), p.Value.SD) {
			loss = 0
		}
		return loss, nil
	}
	for _, option := range all {
		loss, err := lossOf(func(o sim.Option) bool { return o == option })
		if err != nil {
			return nil, err
		}
		rivals, err := lossOf(func(o sim.Option) bool { return o != option && o.Choice == option.Choice })
		if err != nil {
			return nil, err
		}
		without := p.Value.Value - loss
		if p.Minimize {
			without = p.Value.Value + loss
		}
		picks := tallies[len(j.Process.Measures)-len(counted)+slices.Index(counted, option)]
		p.Uses = append(p.Uses, Use{option, exactly(ask.Mean, picks), exactly(p.Value.Kind, without), exactly(p.Value.Kind, loss), loss, rivals == 0})
	}
	return p, nil
}

func exactly(kind ask.Kind, x float64) sim.Estimate {
	if math.IsInf(x, 0) {
		return sim.Estimate{Kind: kind, Value: math.NaN(), Low: math.NaN(), High: math.NaN(), Exact: true, Status: sim.Undefined}
	}
	return sim.Estimate{Kind: kind, Value: x, Low: x, High: x, Exact: true}
}

// learnOptions learns once. Under a ban the same player takes what it likes next best, so a loss may be overstated.
func (r *runner) learnOptions(ctx context.Context, j job, options []sim.Option) (*PointOptions, error) {
	good, err := r.goodPlay(ctx, j, false)
	if err != nil {
		return nil, err
	}
	play := func(j job, name string) (_ *sim.Result, err error) {
		j.Process, j.Engine, j.Key = good.policy.Playing(j.Process), sim.Simulate, j.Key+"\x00"+name
		if j.Work = (2 * j.Work).Share(len(options) + 1); j.Trials == 0 {
			if j.Trials, err = j.Affordable(ctx, sim.DefaultTrials); err != nil {
				return nil, err
			}
		}
		result, err := r.cores.Run(ctx, j.Job)
		if err == nil {
			result.SetPlay(sim.LearnedPlay)
		}
		return result, err
	}
	counting, err := withPicks(j, options)
	if err != nil {
		return nil, err
	}
	whole, err := play(counting, "options")
	if err != nil {
		return nil, err
	}
	p := &PointOptions{Play: sim.LearnedPlay, Aim: j.best.words(), Minimize: j.best.Minimize, Value: whole.Answers[0]}
	alpha := sim.DefaultError / float64(len(options))
	for i, option := range options {
		u := Use{Option: option, Picks: whole.Measures[len(j.Process.Measures)+i].Mean(), Without: exactly(p.Value.Kind, math.Inf(1))}
		u.Picks.Learned, u.Loss, u.mostLoss = true, u.Without, math.Inf(1)
		banned := j
		banned.Process = sim.WithOptions(j.Process, []string{option.Full()}, nil)
		switch result, err := play(banned, option.Full()); {
		case err == nil:
			u.Without = result.Answers[0]
			u.weigh(p, alpha)
		case !errors.Is(err, sim.ErrEndless):
			return nil, err
		}
		p.Uses = append(p.Uses, u)
	}
	return p, nil
}

// weigh works out a simulated loss, and a bound on it that fails with chance alpha. No more of a chance can be lost
// than the share of resolutions in which the option is taken.
func (u *Use) weigh(p *PointOptions, alpha float64) {
	better, worse := p.Value, u.Without
	if p.Minimize {
		better, worse = worse, better
	}
	if u.Loss = sim.Difference(better, worse, sim.DefaultError); u.Loss.Status != sim.Unreliable {
		u.mostLoss = sim.Difference(better, worse, alpha).High
	}
	if p.Value.Kind == ask.Chance {
		_, most := u.Picks.Bounds(alpha)
		u.mostLoss = min(u.mostLoss, most+math.Log(1/alpha)/float64(u.Picks.Trials)) // which allows for picks too rare to be seen
	}
}
