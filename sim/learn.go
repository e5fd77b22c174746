package sim

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/budget"
)

// Scoring is the job with the share of its Work that goes into scoring each play, once it has been learned.
func (job Job) Scoring() Job {
	job.Work = job.Work.Share(4)
	return job
}

// Learned is play that was found by trial, with no claim to be the best.
type Learned struct {
	// Policy is nil if nothing did better than the habit by more than luck. Result is then Habit.
	Policy *Policy
	// These answer the job's asks and the aim, on trials that nothing was learned from.
	Result, Habit *Result
	Decides       bool // some trial met a choice

	learner *learner
	runner  *Runner
	scoring Job
	isLarge bool // there is no hope of solving such play within the work
}

// Learn finds play that makes much of an aim. It takes about the job's Work, and
// more if the job asks for more than the default trials.
func (r *Runner) Learn(ctx context.Context, job Job, aim Aim) (*Learned, error) {
	if r.busy.CompareAndSwap(0, 1) {
		defer r.busy.Add(-1)
	}
	if !slices.ContainsFunc(job.Asks, func(a *ask.Ask) bool { return a.Text == aim.Text }) {
		job.Asks = append(slices.Clip(job.Asks), aim.Ask)
	}
	job.Work = cmp.Or(job.Work, budget.Usual)
	l := newLearner(job, aim)
	if err := l.learn(ctx, r); err != nil {
		return nil, err
	}
	learned := &Learned{Decides: len(l.layout) > 0, learner: l, runner: r}
	if learned.Decides {
		job = job.Scoring()
	}
	const replaysInCase = 40 // about the fewest rolls that it takes to list what follows one
	learned.scoring, learned.isLarge = job, budget.Work(l.different*replaysInCase)*job.Process.RollWork() > job.Work
	var err error
	if learned.Habit, err = r.Run(ctx, job); err != nil {
		return nil, err
	}
	if learned.Result = learned.Habit; !learned.Decides {
		return learned, nil
	}
	policy := l.policy()
	result, err := learned.Score(ctx, policy.Playing(job.Process), "learned", 1)
	if errors.Is(err, ErrEndless) {
		return learned, nil
	}
	if err != nil {
		return nil, err
	}
	learned.isLarge = result.Engine != Exact
	own, _ := result.Answer(aim.Text)
	habit, _ := learned.Habit.Answer(aim.Text)
	if aim.Minimize {
		own, habit = habit, own
	}
	if gain := Difference(own, habit, DefaultError); gain.Known() && gain.Low > 1e-9 {
		learned.Policy, learned.Result = policy, result
	}
	return learned, nil
}

// Score answers the job's asks for some other play of it, as one of so many that share the work for that. A name picks
// trials of its own. It reports no progress.
func (l *Learned) Score(ctx context.Context, play *rules.Process, name string, among int) (_ *Result, err error) {
	job := l.scoring
	job.Process, job.Key, job.Work = play, job.Key+"\x00"+name, job.Work.Share(among)
	if job.Engine == Auto && l.isLarge {
		if job.Engine = Simulate; job.Trials == 0 {
			if job.Trials, err = job.Affordable(ctx, DefaultTrials); err != nil {
				return nil, err
			}
		}
	}
	return l.runner.run(ctx, job, 0)
}
