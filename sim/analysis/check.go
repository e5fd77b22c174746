package analysis

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// firstCheck is the trials that a check starts with, unless the scenario says how many. It doubles them until it can tell.
const firstCheck = 20_000

// Checks are the verdicts on a scenario's expect lines. The study has no result at a point that no line picks.
type Checks struct{ Lines []Line }

// A Line is one expectation, tested at each of its points.
type Line struct {
	scenarios.Expectation
	Tests []*Test
}

// Verdict is the worst at any of the line's points.
func (l Line) Verdict() (worst Verdict) {
	for _, t := range l.Tests {
		worst = max(worst, t.Verdict)
	}
	return worst
}

// linesOf gives a scenario's expect lines, with no verdict yet.
func linesOf(s *scenarios.Scenario) []Line {
	lines := make([]Line, len(s.Expect))
	for n, e := range s.Expect {
		lines[n] = Line{e, generic.Map(indices(e.Points), func(at int) *Test { return newTest(s, n, at) })}
	}
	return lines
}

func allTests(lines []Line) []*Test {
	return generic.FlatMap(lines, func(l Line) []*Test { return l.Tests })
}

// countTests counts the scenarios' expect lines, once for each of their points.
func countTests(all []*scenarios.Scenario) (n int) {
	for _, s := range all {
		n += generic.Sum(s.Expect, func(e scenarios.Expectation) int { return len(e.Points) })
	}
	return n
}

// pickChecks keeps the scenarios that have expect lines. A line that picks no point tests nothing, which is an error
// unless the sweep was narrowed.
func (w *Work) pickChecks() (err error) {
	if w.MaxTrials.Given() {
		w.maxTrials, err = w.MaxTrials.Trials()
	}
	faults := []error{err}
	for _, s := range w.Scenarios {
		for _, e := range s.Expect {
			switch {
			case len(e.Points) > 0 || w.Narrowed:
			case e.Trend != nil:
				faults = append(faults, e.Place.Errorf("this line would test nothing: it needs two or more values of %v in the sweep",
					rules.Named(e.Trend.Param.Name)))
			default:
				faults = append(faults, e.Place.Errorf("no point of the sweep has %s, so this line would test nothing", english.Quote(e.Where)))
			}
		}
	}
	if err = errors.Join(faults...); err == nil && countTests(w.Scenarios) == 0 {
		return rules.Errorf("there is nothing to check; give a scenario a line such as: expect: [{ask: success, at_least: 60%%}]")
	}
	w.Unchecked = slices.DeleteFunc(slices.Clone(w.Scenarios), func(s *scenarios.Scenario) bool { return len(s.Expect) > 0 })
	w.Scenarios = slices.DeleteFunc(w.Scenarios, func(s *scenarios.Scenario) bool { return len(s.Expect) == 0 })
	return err
}

// check tests a scenario's expect lines.
func (r *runner) check(ctx context.Context) (*Answer, error) {
	s, c := r.scenario, &Checks{linesOf(r.scenario)}
	t := r.newTester(cmp.Or(s.Trials, firstCheck), 2)
	st, err := r.study(ctx, nil, func(ctx context.Context, i int, j job) (*sim.Result, error) {
		if t.lines[i] == nil {
			r.cores.Advance(1)
			return nil, nil
		}
		return t.play(ctx, j, i, 0)
	})
	for number := 1; err == nil; number++ {
		var points []int
		for _, test := range allTests(c.Lines) {
			t.judge(test)
			points = append(points, t.needs(test, number)...)
		}
		if points = slices.Compact(slices.Sorted(slices.Values(points))); len(points) == 0 {
			break
		}
		err = r.cores.Each(ctx, len(points), func(ctx context.Context, i int) error {
			j, err := r.job(ctx, s.Point(points[i]), nil, nil)
			if err == nil {
				st.Results[points[i]], err = t.play(ctx, j, points[i], number)
			}
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	st.Figures = generic.Unique(generic.Map(s.Expect, func(e scenarios.Expectation) rules.Figure { return rules.Figure{Title: e.Ask, Ask: e.Ask} }))
	return &Answer{Study: st, Checks: c, Verdict: slices.Max(generic.Map(c.Lines, Line.Verdict))}, nil
}
