package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// A Comparison is how a new version of a design differs from an old one. For a scenario's variants both studies are the
// scenario's, each pair is a plain point and a variant's, and only the goals and the figures are compared.
type Comparison struct {
	Old, New *Study
	Pairs    []Pair
	// OnlyOld and OnlyNew are the points that the other version does not play.
	OnlyOld, OnlyNew []int

	Goals []GoalChange
	Shifts
	Advice AdviceChanges
	Edits
}

// A Pair is the same point in two versions.
type Pair struct{ Old, New int }

// Verdict fails if a goal broke, and is unsure if one may have.
func (c *Comparison) Verdict() Verdict {
	worst := Holds
	for _, g := range c.Goals {
		if g.Fate == Broke {
			return Fails
		}
		if g.Fate == MayHaveBroken {
			worst = Unsure
		}
	}
	return worst
}

// pickVersions leaves the new version as the one scenario to answer for.
func (w *Work) pickVersions() (err error) {
	if len(w.Scenarios) != 2 {
		return rules.Errorf("a comparison takes two scenarios, the old and the new, but %d are named; name one file for each", len(w.Scenarios))
	}
	if w.MaxTrials.Given() {
		if w.maxTrials, err = w.MaxTrials.Trials(); err != nil {
			return err
		}
	}
	w.old, w.Scenarios = w.Scenarios[0], w.Scenarios[1:]
	w.pairs, err = pairPoints(w.old, w.Scenarios[0])
	return err
}

func (r *runner) compare(ctx context.Context) (*Answer, error) {
	if r.Quick && r.old.Trials == 0 {
		r.old.Trials = r.scenario.Trials
	}
	goals, written := r.scenario.Expect, r.Drafts[1].Expect
	if len(goals) == 0 {
		goals, written = r.old.Expect, r.Drafts[0].Expect
	}
	figures := watchedIn(r.scenario, r.old)
	before, after := r.version(r.old.Expecting(written), figures), r.version(r.scenario.Expecting(written), figures)
	c := &Comparison{Pairs: r.pairs}
	var was, now []Line
	var err error
	if c.Old, was, err = before.playVersion(ctx); err != nil {
		return nil, err
	}
	if c.New, now, err = after.playVersion(ctx); err != nil {
		return nil, err
	}
	c.OnlyOld = unpaired(c.Old, generic.Map(c.Pairs, func(p Pair) int { return p.Old }))
	c.OnlyNew = unpaired(c.New, generic.Map(c.Pairs, func(p Pair) int { return p.New }))
	c.Goals, c.Shifts, c.Edits = c.goalChanges(goals, r.old.Expect, was, now), c.shifts(figures), c.edits()
	c.Advice, err = c.compareAdvice(ctx, before, after)
	return &Answer{Study: c.New, Comparison: c, Verdict: c.Verdict()}, err
}

// version gives a runner for one side of a comparison.
func (r *runner) version(s *scenarios.Scenario, figures []Watched) *runner {
	w := &Work{Question: r.Question, Scenarios: []*scenarios.Scenario{s}, usual: r.usual, maxTrials: r.maxTrials, watched: figures}
	return &runner{Work: w, cores: r.cores, scenario: s}
}

// playVersion plays every point, and tests the goals. It plays again only if those results leave one in doubt.
func (r *runner) playVersion(ctx context.Context) (*Study, []Line, error) {
	st, err := r.study(ctx, r.scenario.Figures(), func(ctx context.Context, _ int, j job) (*sim.Result, error) {
		j.Asks = r.addAsks(j, r.watchedFigures())
		return r.run(ctx, j)
	})
	if err != nil {
		return nil, nil, err
	}
	lines := r.judgeStudy(st)
	if !slices.ContainsFunc(lines, func(l Line) bool { return l.Verdict() == Unsure }) {
		return st, lines, nil
	}
	checked, err := r.check(ctx)
	if err != nil {
		return nil, nil, err
	}
	return st, checked.Checks.Lines, nil
}

// compareVariants holds each variant of a study to its plain parameters.
func (r *runner) compareVariants(st *Study) *Comparison {
	s, c := st.Scenario, &Comparison{Old: st, New: st}
	for i := s.Grid(); i < s.Size(); i++ {
		c.Pairs = append(c.Pairs, Pair{i % s.Grid(), i})
	}
	c.Shifts = c.shifts(r.watched)
	for _, line := range r.judgeStudy(st) {
		for _, v := range s.Variants[1:] {
			g := c.goalChange(line.in(s, s.Variants[0]), line.in(s, v))
			if g.Variant = v; g.Fate != Untested {
				c.Goals = append(c.Goals, g)
			}
		}
	}
	return c
}

// pairPoints matches the points that have the same variant, and the same value of each swept setting that both versions have.
func pairPoints(before, after *scenarios.Scenario) ([]Pair, error) {
	shared, onlyOld := sweptIn(before, after)
	more, onlyNew := sweptIn(after, before)
	if onlyOld != nil && onlyNew != nil {
		return nil, rules.Errorf("the old version sweeps %s and the new one %s, and neither has the other's, so their points cannot be matched; "+
			"give the setting one name in both", english.Join(onlyOld, "and"), english.Join(onlyNew, "and"))
	}
	shared = slices.Compact(slices.Sorted(slices.Values(slices.Concat(shared, more))))
	key := func(p scenarios.Point) string {
		parts := generic.Map(shared, func(name string) string { return settingAt(p, name).Whole() })
		if len(before.Variants) > 1 || len(after.Variants) > 1 {
			parts = append(parts, p.Variant.Name)
		}
		return strings.Join(parts, "\x00")
	}
	earlier := map[string][]int{}
	for i := range before.Size() {
		k := key(before.Point(i))
		earlier[k] = append(earlier[k], i)
	}
	var pairs []Pair
	for i := range after.Size() {
		for _, old := range earlier[key(after.Point(i))] {
			pairs = append(pairs, Pair{old, i})
		}
	}
	if pairs == nil {
		return nil, rules.Errorf("the versions have no point in common: the old one starts at %s and the new one at %s; sweep the same values in both, "+
			"and give variants the same names", firstPoint(before, shared), firstPoint(after, shared))
	}
	return pairs, nil
}

func firstPoint(s *scenarios.Scenario, names []string) string {
	p := s.Point(0)
	settings := generic.Map(names, func(name string) string { return name + "=" + cmp.Or(settingAt(p, name).String(), scenarios.Unset) })
	if p.Variant.Name != "" || len(names) == 0 {
		settings = append(settings, english.Quote(p.Variant.Label()))
	}
	return strings.Join(settings, ", ")
}

// sweptIn parts the settings that a scenario sweeps into those that another has too, swept or not, and the rest.
func sweptIn(s, other *scenarios.Scenario) (shared, own []string) {
	for _, axis := range s.Axes {
		names := rules.ParamNames(slices.Concat(other.Variants[0].Params, other.Mechanic().WithCells([]string{axis.Name}).Params))
		if slices.Contains(names, axis.Name) {
			shared = append(shared, axis.Name)
		} else {
			own = append(own, axis.Name)
		}
	}
	return shared, own
}

// settingAt gives the value of a parameter or a cell at a point.
func settingAt(p scenarios.Point, name string) rules.Value {
	if axis := p.Scenario.Axis(name); axis >= 0 {
		return p.Scenario.Axes[axis].Values[p.At[axis]]
	}
	return rules.WithDefaults(p.Variant.Mechanic.WithCells([]string{name}).Params, p.Values())[name]
}

func unpaired(st *Study, paired []int) []int {
	slices.Sort(paired)
	return generic.Filter(indices(st.Results), func(point int) bool {
		_, found := slices.BinarySearch(paired, point)
		return !found
	})
}
