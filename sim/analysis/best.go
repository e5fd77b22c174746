package analysis

import (
	"context"
	"fmt"
	"sync"

	"portent/rules/core/ask"
	"portent/rules/core/budget"
	"portent/scenarios"
	"portent/sim"
)

// A purpose is an aim, as an ask of one job.
type purpose struct {
	Aim
	value *ask.Ask
}

// aimOf is what a job's player aims at, or else what is usual for its mechanic.
func aimOf(j job) (Aim, error) {
	if goal := j.point.Player().Goal; goal.Given() {
		return readGoal(goal)
	}
	return usualAim(j), nil
}

// purposeOf binds a job's aim. Unless the user has set a worth, a success with no price against it is just a success.
func purposeOf(j job) (*purpose, error) {
	aim, err := aimOf(j)
	if err != nil {
		return nil, err
	}
	value, prices, err := aim.bind(j)
	if err == nil && aim.Ask == "" && len(prices) == 0 && !j.point.Player().Goal.Given() {
		aim.Ask = worksFigure(j.point.Variant.Mechanic).Ask
		value, _, err = aim.bind(j)
	}
	return &purpose{aim, value}, err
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

// worth is that of each of the decisions' endings and tallies, with more the better.
func (p *purpose) worth(d *sim.Decisions) ([]float64, error) {
	worth, err := d.Worth(p.value)
	if p.Minimize {
		for i := range worth {
			worth[i] = -worth[i]
		}
	}
	return worth, err
}

// withBestPlan gives use a job's best plan. It reports false, and no error, if that is more work than the engine allows.
func (r *runner) withBestPlan(ctx context.Context, j job, engine sim.Engine, use func(*sim.Decisions, *sim.Plan) error) (bool, error) {
	j.Engine = engine
	return r.cores.Decide(ctx, j.Job, j.best.value, func(d *sim.Decisions) error {
		worth, err := j.best.worth(d)
		if err != nil {
			return err
		}
		plan, err := d.Best(ctx, worth)
		if err != nil {
			return err
		}
		return use(d, plan)
	})
}

// runBest plays a job for a good player: by the best plan if that can be found, and else by what can be learned.
func (r *runner) runBest(ctx context.Context, j job) (result *sim.Result, err error) {
	solving := j.Engine == sim.Exact || j.Engine == sim.Auto
	if solving {
		solved, err := r.withBestPlan(ctx, j, j.Engine, func(_ *sim.Decisions, plan *sim.Plan) (err error) {
			if result, err = plan.Solve(ctx, sim.Follow); err != nil {
				return err
			}
			if e, _ := result.Answer(j.best.value.Text); !e.Known() {
				return sim.ErrTooLarge
			}
			result.SetPlay(sim.BestPlay)
			return nil
		})
		if solved || err != nil {
			return result, err
		}
	}
	good, err := r.goodPlay(ctx, j, !solving)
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
		engine := sim.Auto
		if r.Command == Verify { // which has solved it so
			engine = sim.Exact
		}
		_, err = r.withBestPlan(ctx, j, engine, func(_ *sim.Decisions, plan *sim.Plan) (err error) {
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
	const scoringShare = 4 // divides the work, for the trials that tell whether it beats the habit
	scoring := j.Job
	scoring.Work = j.Work.Share(scoringShare)
	if j.Engine, j.Trials = sim.Simulate, r.scenario.Trials; j.Trials <= sim.DefaultTrials {
		if j.Trials, err = scoring.Affordable(ctx, sim.DefaultTrials); err != nil {
			return goodPlay{}, err
		}
	}
	learned, err := r.cores.Learn(ctx, j.Job, j.best.value, j.best.Minimize)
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
