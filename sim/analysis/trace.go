package analysis

import (
	"context"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	"portent/sim"
)

// An Example is one resolution. Its study is of that point alone, and has no result.
type Example struct {
	*sim.Trace
	Point, Of int  // its point, counted from 1, and how many there were
	Sought    bool // the point was picked from several, for being able to give a match
	Process   *rules.Process
	Play      sim.Play
	Where     string
	Chance    *sim.Estimate // of a match, if that could be solved
}

// trace plays one resolution: the first of the seed's that meets the condition, if there is one.
func (r *runner) trace(ctx context.Context) (*Answer, error) {
	point, err := r.tracedPoint(ctx)
	if err != nil {
		return nil, err
	}
	return r.traceAt(ctx, point, 1)
}

// tracedPoint is the question's own; or else the first at which a match is soon found, or where it is likeliest.
func (r *runner) tracedPoint(ctx context.Context) (int, error) {
	size := r.scenario.Size()
	switch {
	case r.Point < 0 || r.Point > size:
		return 0, rules.Errorf("there is no point %d; the scenario has %d", r.Point, size)
	case r.Point > 0:
		return r.Point - 1, nil
	case size == 1 || !r.Where.Given():
		return 0, nil
	}
	best, most := 0, -1.0
	for i := range size {
		a, err := r.traceAt(ctx, i, size)
		if err != nil || a.Verdict == Holds {
			return i, err
		}
		chance := 0.0
		if a.Example.Chance != nil {
			chance = a.Example.Chance.Value
		}
		if a.Verdict == Unsure && chance > most {
			best, most = i, chance
		}
	}
	return best, nil
}

// traceAt looks for a match at a point, with its share of the work if it is one among several.
func (r *runner) traceAt(ctx context.Context, point int, among int) (*Answer, error) {
	example, one := &Example{Point: point + 1, Of: r.scenario.Size(), Where: r.Where.Text, Trace: &sim.Trace{}}, r.scenario.Only(point)
	example.Sought = r.Point == 0 && r.Where.Given() && example.Of > 1
	a := &Answer{Study: &Study{Scenario: one, Results: make([]*sim.Result, 1)}, Example: example}
	j, err := r.job(ctx, one.Point(0), nil, nil)
	if err != nil {
		return nil, err
	}
	example.Process, j.Key, j.Trials = j.Process, Key(j.point, nil), 1
	if j.best != nil {
		good, err := r.goodPlay(ctx, j, true)
		if err != nil {
			return nil, j.point.Blame(err)
		}
		j.Process, example.Play = good.policy.Playing(j.Process), good.play
	}
	var condition *ask.Ask
	if where := r.Where; where.Given() {
		if condition, err = j.parse(where.Text); err == nil && condition.Kind != ask.Chance {
			err = rules.Errorf("%s is not a condition; compare it with something, as in \"%s > 0\"", english.Quote(where.Text), where.Text)
		}
		if err != nil {
			return nil, where.Place.Wrap(err)
		}
		j.Work = r.work().Share(among)
		exact, err := r.cores.Solve(ctx, sim.Job{Process: j.Process, Asks: []*ask.Ask{condition}, Engine: sim.Auto, Work: j.Work})
		if exact != nil {
			if example.Chance = &exact.Answers[0]; example.Chance.Status == sim.Impossible {
				a.Verdict = Fails
				return a, nil
			}
		} else if err != nil {
			return nil, j.point.Blame(err)
		}
		if j.Trials, err = j.Affordable(ctx, limits.Trials); err != nil {
			return nil, j.point.Blame(err)
		}
	}
	if example.Trace, err = sim.Find(ctx, j.Job, condition); err != nil {
		return nil, j.point.Blame(err)
	}
	if example.Result == nil {
		a.Verdict = Unsure
	}
	return a, nil
}
