package sim

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"portent/rules/core/ask"
	"portent/rules/core/budget"
)

// scoringShare divides a job's Work, for each play that is scored.
const scoringShare = 4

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
}

// Learn finds play that makes an aim, which has no condition, great or else small. It takes about the job's Work, and
// more if the job asks for more than the default trials.
func (r *Runner) Learn(ctx context.Context, job Job, aim *ask.Ask, minimize bool) (*Learned, error) {
	if r.busy.CompareAndSwap(0, 1) {
		defer r.busy.Add(-1)
	}
	if !slices.ContainsFunc(job.Asks, func(a *ask.Ask) bool { return a.Text == aim.Text }) {
		job.Asks = append(slices.Clip(job.Asks), aim)
	}
	job.Work = cmp.Or(job.Work, budget.Usual)
	l := newLearner(job, aim, minimize)
	if err := l.learn(ctx, r); err != nil {
		return nil, err
	}
	learned := &Learned{Decides: len(l.layout) > 0, learner: l, runner: r}
	if learned.Decides {
		job.Work = job.Work.Share(scoringShare)
	}
	learned.scoring = job
	var err error
	if learned.Habit, err = r.Run(ctx, job); err != nil {
		return nil, err
	}
	if learned.Result = learned.Habit; !learned.Decides {
		return learned, nil
	}
	policy := l.policy()
	result, err := r.Play(ctx, job, policy, "learned")
	if errors.Is(err, ErrEndless) {
		return learned, nil
	}
	if err != nil {
		return nil, err
	}
	own, _ := result.Answer(aim.Text)
	habit, _ := learned.Habit.Answer(aim.Text)
	if minimize {
		own, habit = habit, own
	}
	if gain := Difference(own, habit, DefaultError); gain.Known() && gain.Low > 1e-9 {
		learned.Policy, learned.Result = policy, result
	}
	return learned, nil
}

// Play runs a job under a policy, on trials of its own that a name picks. It reports no progress.
func (r *Runner) Play(ctx context.Context, job Job, policy *Policy, name string) (*Result, error) {
	job.Process, job.Key = policy.Playing(job.Process), job.Key+"\x00"+name
	return r.run(ctx, job, 0)
}
