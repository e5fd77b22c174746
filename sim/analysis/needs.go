package analysis

import (
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// findNeeds tries, for the labels that no point can give, one changed setting at a time from the last point.
func (a *audit) findNeeds(ctx context.Context, r *runner) error {
	const mostTried = 80
	unexplained := func(f Finding) bool { return f.Kind == Unreachable && f.Needs == nil }
	point := a.Scenario.Point(a.Scenario.Grid() - 1)
	steps := furtherSteps(point)
	for _, step := range steps[:min(len(steps), mostTried)] {
		if !slices.ContainsFunc(a.All, unexplained) {
			break
		}
		result, err := r.nearby(ctx, point, a.Results[point.Index()], step, r.nearbyWork(mostTried))
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for i, f := range a.All { // a change that cannot be played explains nothing
			if err == nil && result != nil && unexplained(f) && gives(result, f.Measure.Name, f.Labels[0].Name) {
				a.All[i].Needs = &step
			}
		}
	}
	return nil
}

// furtherSteps lists each change of one step from a point, a few longer ones in the numbers that matter most, and a
// long one in each other number. Rulings come last, since they change the rules and not the casting. None takes away
// all of something, which can make any result possible, and is no advice.
func furtherSteps(point scenarios.Point) []Step {
	steps := generic.Map(eitherWay(point), func(m move) Step { return m.Step })
	const near, far = 4, 20
	for _, by := range []int{2, 3, near, far} {
		for _, s := range steps {
			p, n := s.Param, int(s.Value.Float())+s.By*(by-1)
			if p.Kind == rules.Int && p.Main == (by <= near) && max(s.By, -s.By) == 1 && p.Min <= n && n <= p.Max {
				steps = append(steps, Step{p, rules.IntValue(n), s.By * by})
			}
		}
	}
	values := point.Values()
	steps = slices.DeleteFunc(steps, func(s Step) bool {
		return s.Param.Kind == rules.Int && s.Value.Float() <= 0 && values.Float(s.Param.Name) > 0
	})
	rank := func(s Step) int { return 2*rules.Count(s.Param.Source == rules.Ruling) + rules.Count(!s.Param.Main) }
	generic.SortStable(steps, func(a, b Step) int { return rank(a) - rank(b) })
	return steps
}

func gives(r *sim.Result, measure, label string) bool {
	d := r.Measure(measure)
	if d == nil {
		return false
	}
	i := slices.IndexFunc(d.Labels, func(l rules.Label) bool { return l.Name == label })
	return i >= 0 && d.Chance(i).Value > 0
}
