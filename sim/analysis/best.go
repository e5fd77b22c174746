package analysis

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"portent/rules/core/ask"
	"portent/rules/core/budget"
	"portent/scenarios"
	"portent/sim"
)

// A purpose is an aim, as an ask of one job.
type purpose struct {
	Aim
	value  *ask.Ask
	priced []Price // those in it
}

// statedPurpose is what a job's player aims at, or else what is usual for its mechanic. It may fail with errNoAim.
func statedPurpose(j job) (*purpose, error) {
	goal := j.point.Player().Goal
	if !goal.Given() {
		return usualAim(j).bind(j)
	}
	aim, err := readGoal(goal)
	if err != nil {
		return nil, err
	}
	return aim.bind(j)
}

// purposeOf is statedPurpose, but unless the user has set a worth, a success with no price against it is just a success.
func purposeOf(j job) (*purpose, error) {
	p, err := statedPurpose(j)
	if err != nil || p.Ask != "" || len(p.priced) > 0 || j.point.Player().Goal.Given() {
		return p, err
	}
	p.Ask = worksFigure(j.point.Variant.Mechanic).Ask
	return p.bind(j)
}

// aiming gives a job whose player has a purpose, and whose last ask is its value.
func (j job) aiming(p *purpose) job {
	j.best, j.Asks = p, append(slices.Clip(j.Asks), p.value)
	return j
}

// forEngine has a ceiling if all that can come besides a success has a price against it.
func (p *purpose) forEngine() sim.Aim {
	aim := sim.Aim{Ask: p.value, Minimize: p.Minimize}
	if p.Ask == "" && !slices.ContainsFunc(p.priced, func(price Price) bool { return price.Each < 0 }) {
		aim.Ceiling = &p.Worth
	}
	return aim
}

// words follow "aims at".
func (p *purpose) words() string {
	switch {
	case p.Ask == "":
		return fmt.Sprintf("the best score, with %g points for a success, less the prices of costs and dangers", p.Worth)
	case p.Minimize:
		return "the least “" + p.value.Text + "”"
	}
	return "the most “" + p.value.Text + "”"
}

// withBestPlan gives use a job's best plan. It reports false, and no error, if that is more work than the engine allows.
func (r *runner) withBestPlan(ctx context.Context, j job, use func(*sim.Plan) error) (bool, error) {
	return r.cores.Decide(ctx, j.Job, j.best.forEngine(), use)
}

// runBest plays a job for a good player: by the best plan if that can be found, and else by what can be learned.
func (r *runner) runBest(ctx context.Context, j job) (result *sim.Result, err error) {
	solved, err := r.withBestPlan(ctx, j, func(plan *sim.Plan) (err error) {
		result, err = plan.Result(ctx)
		return err
	})
	if solved || err != nil {
		return result, err
	}
	good, err := r.goodPlay(ctx, j, j.Engine == sim.Simulate || j.Engine == sim.Direct)
	if err != nil {
		return nil, err
	}
	j.Process = good.policy.Playing(j.Process)
	if result, err = r.cores.Run(ctx, j.Job); err == nil {
		result.SetPlay(good.play)
	}
	return result, err
}

// A goodPlay is the best way that was found to play a job.
type goodPlay struct {
	policy *sim.Policy // nil is the habit
	play   sim.Play
}

// goodPlay finds a job's policy: that of the best plan, if it is to be sought and can be found, and else a learned one.
// It does not depend on the job's engine or trials, so a point that is played again is played alike.
func (r *runner) goodPlay(ctx context.Context, j job, seekBest bool) (good goodPlay, err error) {
	key := playKey{j.point.Variant, Key(j.point, j.values), j.Work, seekBest}
	if known, ok := r.plays.find(key); ok {
		return known, nil
	}
	if j.Asks, j.Key, j.Precision = []*ask.Ask{j.best.value}, key.point, 0; seekBest {
		if j.Engine = sim.Auto; r.Command == Verify { // which has solved it so
			j.Engine = sim.Exact
		}
		_, err = r.withBestPlan(ctx, j, func(plan *sim.Plan) (err error) {
			good.play = sim.BestPlay
			good.policy, err = plan.Policy(ctx)
			return err
		})
	}
	if err == nil && good.policy == nil {
		good, err = r.learnPlay(ctx, j)
	}
	if err == nil {
		r.plays.keep(key, good)
	}
	return good, err
}

// learnPlay learns for longer only if the question asks for more than the default trials.
func (r *runner) learnPlay(ctx context.Context, j job) (_ goodPlay, err error) {
	if j.Engine, j.Trials = sim.Simulate, r.scenario.Trials; j.Trials <= sim.DefaultTrials {
		if j.Trials, err = j.Scoring().Affordable(ctx, sim.DefaultTrials); err != nil {
			return goodPlay{}, err
		}
	}
	learned, err := r.cores.Learn(ctx, j.Job, j.best.forEngine())
	if err != nil || !learned.Decides {
		return goodPlay{}, err
	}
	return goodPlay{learned.Policy, sim.LearnedPlay}, nil
}

type playKey struct {
	variant  *scenarios.Variant
	point    string
	work     budget.Work
	seekBest bool
}

// recentPlays keeps a few policies, since a test plays a point again and again. No result depends on which.
type recentPlays struct {
	mu    sync.Mutex
	byKey map[playKey]goodPlay
}

func (p *recentPlays) find(key playKey) (goodPlay, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	good, ok := p.byKey[key]
	return good, ok
}

func (p *recentPlays) keep(key playKey, good goodPlay) {
	const most = 12
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byKey == nil || len(p.byKey) == most {
		p.byKey = map[playKey]goodPlay{}
	}
	p.byKey[key] = good
}
