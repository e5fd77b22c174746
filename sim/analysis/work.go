package analysis

import (
	"context"

	"portent/rules/core/budget"
	"portent/sim"
)

// A question has one amount of work for each scenario. Those that look past the scenario's own points keep half for that.

// What divides the usual work for a GM, and for someone at a page.
const (
	riskShare  = 2
	quickShare = 4
)

// work is all that a scenario's answer may take by default.
func (w *Work) work() budget.Work {
	switch {
	case w.Quick:
		return w.usual / quickShare
	case w.Command == Risk:
		return w.usual / riskShare
	}
	return w.usual
}

// ownWork is for the scenario's own points.
func (r *runner) ownWork() budget.Work {
	if r.command.nearby && (r.Command != Risk || r.scenario.Size() == 1) {
		return r.work() / 2
	}
	return r.work().Share(r.share)
}

// nearbyWork is for each of so many points near those.
func (r *runner) nearbyWork(points int) budget.Work { return (r.work() / 2).Share(points) }

// fixTrials gives the scenario the trials that each point's share buys, so that a front end can ask for the same again.
func (r *runner) fixTrials(ctx context.Context) error {
	s := r.scenario
	j, err := r.job(ctx, s.Point(s.Size()-1), nil, nil)
	if err != nil {
		return err
	}
	j.Work = r.work().Share(s.Size()) // whatever the command, so that all of a page's answers agree
	s.Trials, err = j.Affordable(ctx, sim.DefaultTrials)
	return err
}
