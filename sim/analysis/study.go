package analysis

import (
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim"
)

// A Study is a scenario, and what came of each of its points.
type Study struct {
	Scenario *scenarios.Scenario
	// Figures are the scenario's asks or its headlines. A point whose mechanic lacks their measures has no answer to them.
	Figures []rules.Figure
	// Results are by point. Each also answers the rows of its mechanic's lists, and the figures of the charts.
	// Only a command that says so leaves any nil.
	Results []*sim.Result
	// Assumptions are what the results rest on besides the rules and the settings.
	Assumptions []Assumption
	// Idle are the settings that were given, and can change nothing at any point.
	Idle []Idle
	// Unused are the main parameters that were not given, and can change nothing either.
	Unused []string

	watched int // how many figures its variants are compared in, if more than Figures
}

// Solved reports whether no point was simulated.
func (st *Study) Solved() bool {
	return !slices.ContainsFunc(st.Results, func(r *sim.Result) bool { return r != nil && r.Engine != sim.Exact })
}

// Learned reports whether any point has learned play.
func (st *Study) Learned() bool {
	return slices.ContainsFunc(st.Results, func(r *sim.Result) bool { return r != nil && r.Play == sim.LearnedPlay })
}

// Mechanic is that of a point.
func (st *Study) Mechanic(point int) *rules.Mechanic { return st.Scenario.VariantOf(point).Mechanic }

func (r *runner) figures(ctx context.Context) (*Answer, error) {
	r.watched = nil
	if s := r.scenario; len(s.Variants) > 1 && s.HasPlain() {
		r.watched = watchedIn(s)
	}
	st, err := r.play(ctx)
	if err != nil || r.watched == nil {
		return &Answer{Study: st}, err
	}
	st.watched = len(r.watched)
	return &Answer{Study: st, Variants: r.compareVariants(st)}, nil
}

// play plays every point.
func (r *runner) play(ctx context.Context) (*Study, error) {
	if r.Split != nil && r.Split.Points != nil {
		return nil, r.playPart(ctx)
	}
	return r.study(ctx, r.scenario.Figures(), func(ctx context.Context, i int, job job) (*sim.Result, error) {
		result, err := r.playPoint(ctx, i, job)
		if err == nil && i == 0 && r.allTooLarge(ctx, result) {
			err = r.tooManyResults()
		}
		return result, err
	})
}

func (r *runner) playPoint(ctx context.Context, point int, job job) (*sim.Result, error) {
	job.Asks = r.addAsks(job, slices.Concat(chartAsks(job.point), r.watchedFigures()))
	if r.Split != nil && r.scenario.Size() > 1 {
		return r.runSplit(ctx, point, job)
	}
	return r.run(ctx, job)
}

// allTooLarge reports whether the first result and a few others across the sweep each take over twice a point's share of
// limits.ResultBytes, so that the sweep can be refused without playing the rest.
func (r *runner) allTooLarge(ctx context.Context, first *sim.Result) bool {
	size := r.scenario.Size()
	large := func(result *sim.Result) bool { return result.Bytes() > 2*limits.ResultBytes/size }
	if !large(first) {
		return false
	}
	for _, i := range []int{size - 1, size / 2, size / 3, size * 4 / 5} {
		job, err := r.job(ctx, r.scenario.Point(i), nil, r.scenario.Figures())
		if err != nil {
			return false
		}
		if result, err := r.run(ctx, job); err != nil || !large(result) {
			return false
		}
	}
	return true
}

// study makes each point's job, with figures as its headlines, and keeps the result that play gives for it.
func (r *runner) study(ctx context.Context, figures []rules.Figure, play func(ctx context.Context, point int, job job) (*sim.Result, error)) (*Study, error) {
	s := r.scenario
	st := &Study{Scenario: s, Figures: figures, Results: make([]*sim.Result, s.Size())}
	caveats := make([]*caveats, s.Size())
	err := r.cores.Each(ctx, s.Size(), func(ctx context.Context, i int) error {
		job, err := r.job(ctx, s.Point(i), nil, figures)
		if err != nil {
			return err
		}
		caveats[i] = caveatsOf(job, r.Command == Advise)
		if st.Results[i], err = play(ctx, i, job); err != nil {
			return err
		}
		if st.Results[i], err = sim.WithStanding(ctx, st.Results[i], job.Process); err != nil {
			return err
		}
		return r.keep(st.Results[i])
	})
	if err != nil {
		return nil, err
	}
	st.Assumptions, st.Idle, st.Unused = assumptions(s, caveats), idle(s, caveats), unused(caveats)
	return st, nil
}

// chartAsks lists what the charts, tables, prose and lists may show of a point.
func chartAsks(point scenarios.Point) []rules.Figure {
	figures := generic.Map(point.Scenario.AsksAt(point.Index()), func(text string) rules.Figure { return rules.Figure{Ask: text} })
	for _, c := range point.Scenario.Mechanic().Charts {
		if c.Kind == rules.Curve || c.Kind == rules.HeatMap {
			figures = append(figures, rules.Figure{Ask: c.Figure})
		}
	}
	return append(figures, generic.FlatMap(point.Variant.Mechanic.Lists, func(list rules.List) []rules.Figure { return list.Rows })...)
}

// keep counts results against limits.ResultBytes.
func (r *runner) keep(results ...*sim.Result) error {
	bytes := 0
	for _, result := range results {
		if result != nil {
			bytes += result.Bytes()
		}
	}
	if r.kept.Add(int64(bytes)) > limits.ResultBytes {
		return r.tooManyResults()
	}
	return nil
}

func (r *runner) tooManyResults() error {
	return r.scenario.Place.Errorf("the results pass the limit of %d MB, which is about %d million chances; sweep fewer values at a time",
		limits.ResultBytes/1_000_000, limits.ResultBytes/sim.BytesPerChance/1_000_000)
}
