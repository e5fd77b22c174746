package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

func (w *Work) checkDials() error {
	if len(w.Dials) == 0 {
		return rules.Errorf("say which settings to vary, and the values to try")
	}
	if !slices.ContainsFunc(w.Scenarios, func(s *scenarios.Scenario) bool { return len(s.Expect) > 0 }) {
		return rules.Errorf("say what to aim at: a target for one setting, such as 65%%, or a scenario's goals, such as: expect: [{ask: success, at_least: 60%%}]")
	}
	if err := w.pickChecks(); err != nil {
		return err
	}
	for _, s := range w.Scenarios {
		for _, dial := range w.Dials {
			axis, err := tunedAxis(s, dial)
			if err != nil {
				return err
			}
			for _, e := range s.Expect {
				if e.Trend != nil && e.Trend.Param.Name == s.Axes[axis].Name {
					return e.Place.Errorf("this line compares values of %v, but each design would have only one; sweep it, and vary other settings",
						rules.Named(e.Trend.Param.Name))
				}
			}
		}
	}
	return nil
}

type searcher struct {
	*runner
	*Designs
}

// search drops each design at its first failed goal. Only the misses that may be nearest are then tested in full.
func (r *runner) search(ctx context.Context) (*Answer, error) {
	s := searcher{r, r.listDesigns()}
	err := r.cores.Each(ctx, len(s.All), func(ctx context.Context, i int) error { return s.try(ctx, s.All[i], true) })
	if err != nil {
		return nil, err
	}
	s.Listed = generic.Sorted(slices.Values(s.All), safer)
	failing := s.Count(Fails)
	misses, err := s.nearest(ctx, s.Listed[len(s.All)-failing:])
	if s.Listed = append(s.Listed[:len(s.All)-failing], misses...); err == nil && failing == len(s.All) {
		s.Conflict, err = s.conflict(ctx)
	}
	if err != nil {
		return nil, err
	}
	s.Played = slices.DeleteFunc(s.Played, func(r *sim.Result) bool { return r == nil })
	first := &runner{Work: r.Work, cores: r.cores, scenario: r.scenario}
	for i, dial := range s.Dials {
		first.scenario = first.scenario.Fix(first.scenario.Axis(dial.Name), s.Listed[0].At[i])
	}
	st, err := first.play(ctx)
	return &Answer{Study: st, Designs: s.Designs}, err
}

func safer(a, b *Design) int {
	digits := func(d *Design) float64 { return math.Round(d.Room / rounding / 100) } // so that equals keep their order
	return cmp.Or(cmp.Compare(a.Verdict, b.Verdict), cmp.Compare(digits(b), digits(a)))
}

func (r *runner) listDesigns() *Designs {
	s := r.scenario
	d := &Designs{Searched: s, All: []*Design{{}}, Played: make([]*sim.Result, s.Size())}
	axes := generic.Map(r.Dials, func(dial scenarios.Text) int { return s.Axis(dial.Text) })
	for _, axis := range axes {
		var longer []*Design
		for _, design := range d.All {
			for i := range s.Axes[axis].Values {
				longer = append(longer, &Design{At: append(slices.Clip(design.At), i)})
			}
		}
		d.Dials, d.All = append(d.Dials, s.Axes[axis]), longer
	}
	for line, e := range s.Expect {
		for i, point := range e.Points {
			at := s.Point(point).At
			design := d.At(generic.Map(axes, func(axis int) int { return at[axis] }))
			design.tests = append(design.tests, [2]int32{int32(line), int32(i)})
		}
	}
	return d
}

func (s searcher) testsOf(d *Design) []*Test {
	return generic.Map(d.tests, func(t [2]int32) *Test { return newTest(s.scenario, int(t[0]), int(t[1])) })
}

// try puts a design to its tests, and drops it at the first failure if told to. It keeps no result.
func (s searcher) try(ctx context.Context, d *Design, drop bool) error {
	tests := s.testsOf(d)
	t := s.newTester(tests)
	failed, err := t.judge(ctx, tests, drop)
	if err != nil {
		return err
	}
	unplayed := s.scenario.Size() / len(s.All)
	for i, p := range t.points {
		if p.result != nil {
			s.Played[i], unplayed = &sim.Result{Basis: p.result.Basis}, unplayed-1
		}
	}
	if drop {
		s.cores.Advance(float64(unplayed))
	}
	if failed != nil {
		d.Verdict, d.Room, d.Failed = Fails, failed.Room, []int{failed.Line}
		return nil
	}
	d.Room, d.Failed, d.Goals = math.Inf(1), nil, make([]*Test, len(s.scenario.Expect))
	for _, test := range tests {
		d.Verdict, d.Room = max(d.Verdict, test.Verdict), min(d.Room, test.Room)
		d.Goals[test.Line] = Tightest([]*Test{cmp.Or(d.Goals[test.Line], test), test})
		if test.Verdict == Fails && !slices.Contains(d.Failed, test.Line) {
			d.Failed = append(d.Failed, test.Line)
		}
	}
	const perGoal = 256
	return s.keepBytes(perGoal * len(d.Goals))
}

// nearest gives the dropped designs whose worst miss is least. They come sorted by the miss that is known, which
// further tests can only make worse, so most need none.
func (s searcher) nearest(ctx context.Context, dropped []*Design) ([]*Design, error) {
	var best []*Design
	for batch := range slices.Chunk(dropped, NearestMisses) {
		if best != nil && safer(batch[0], best[len(best)-1]) >= 0 {
			break
		}
		if err := s.cores.Each(ctx, len(batch), func(ctx context.Context, i int) error { return s.try(ctx, batch[i], false) }); err != nil {
			return nil, err
		}
		best = generic.Sorted(slices.Values(append(best, batch...)), safer)
		best = best[:min(len(best), NearestMisses)]
	}
	return best, nil
}

// conflict leaves out each expect line in turn, for good if every design still fails.
func (s searcher) conflict(ctx context.Context) ([]int, error) {
	errMet := errors.New("a design meets them")
	lines := indices(s.scenario.Expect)
	for line := range slices.Backward(s.scenario.Expect) {
		rest := slices.Delete(slices.Clone(lines), line, line+1)
		among := func(line int) bool { return slices.Contains(rest, line) }
		err := s.cores.Each(ctx, len(s.All), func(ctx context.Context, i int) error {
			if slices.ContainsFunc(s.All[i].Failed, among) {
				return nil
			}
			tests := s.testsOf(s.All[i])
			t := s.newTester(tests)
			failed, err := t.judge(ctx, slices.DeleteFunc(tests, func(t *Test) bool { return !among(t.Line) }), true)
			if err == nil && failed == nil {
				return errMet
			}
			return err
		})
		if err == nil {
			lines = rest
		} else if !errors.Is(err, errMet) {
			return nil, err
		}
	}
	return lines, nil
}
