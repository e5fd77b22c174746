package sim

import (
	"cmp"
	"context"
	"math"

	"portent/rules/core/budget"
	"portent/rules/core/limits"
)

// solvingWork is what may go into solving a job. Under Auto it is no more than simulating would take, unless that could
// not find the best play, or is very little.
func (job Job) solvingWork(ctx context.Context, choices bool) budget.Work {
	half := cmp.Or(job.Work, budget.Usual) / 2
	switch {
	case job.Engine == Exact && choices:
		return budget.MachineOf(ctx).Scaled(budget.BestPlay)
	case job.Engine == Exact:
		return budget.MachineOf(ctx).Scaled(budget.Exact)
	case choices:
		return half
	}
	work := min(budget.Exact*3/4, half) // the trials are still to come
	simulating := float64(max(job.Trials, DefaultTrials)) * roughTrialWork(ctx, job)
	return min(work, max(budget.Exact/20, budget.Work(min(simulating, float64(work)))))
}

const fewestAfforded = 100 // trials

// Affordable is a round number of trials, up to most, that a job's Work buys.
func (job Job) Affordable(ctx context.Context, most int64) (int64, error) {
	trials := max(fewestAfforded, float64(cmp.Or(job.Work, budget.Usual)/2)/trialWork(ctx, job, 64, limits.Steps))
	round := math.Pow10(int(math.Log10(trials)))
	return min(most, int64(math.Floor(trials/round)*round)), ctx.Err()
}

// trialWork is the mean work of a few trials, cut short after about so many steps and rolls in all. It ignores their faults.
func trialWork(ctx context.Context, job Job, trials, most int) float64 {
	r, played := newRecorder(ctx, job, "length"), 0
	defer r.machine.Release()
	for going := true; going && played < trials && r.work < int64(most); played++ {
		going = r.play(ctx, most) == nil
	}
	return float64(r.work) * float64(job.Process.RollWork()) / float64(played)
}

// roughTrialWork costs little beside any job.
func roughTrialWork(ctx context.Context, job Job) float64 { return trialWork(ctx, job, 8, 1000) }

// WorkOfTrials is about what stepping the rules for all of a job's Trials would take, but no less than any job gets.
func (job Job) WorkOfTrials(ctx context.Context) budget.Work {
	return budget.Work(min(float64(job.Trials)*roughTrialWork(ctx, job), math.MaxInt32)).Share(1)
}
