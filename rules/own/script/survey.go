package script

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/script/interp"
)

// The search for labels, in units of work. It is longer for a script that has been seen to make them up.
const (
	briefSearch = 600_000
	longSearch  = 15_000_000
	searchBytes = 24 << 20
)

// A survey holds what has been seen of a game's endings.
type survey struct {
	first  *interp.Ending
	labels map[string][]string // by measure, in the order seen
	seen   map[[2]string]bool
	others []string // the measures that have been other than True or False
}

func (v *survey) see(end *interp.Ending) {
	if v.first == nil {
		v.first = &interp.Ending{At: end.At, Names: end.Names, Values: slices.Clone(end.Values)}
	}
	for i, measure := range end.Names.List {
		if _, isBool := end.Values[i].Starlark().(starlark.Bool); !isBool && !slices.Contains(v.others, measure) {
			v.others = append(v.others, measure)
		}
		label, isLabel := starlark.AsString(end.Values[i].Starlark())
		key := [2]string{measure, label}
		if isLabel && !v.seen[key] && len(v.labels[measure]) < limits.Labels && slices.Contains(v.first.Names.List, measure) {
			v.seen[key], v.labels[measure] = true, append(v.labels[measure], label)
		}
	}
}

// onlyBools reports whether a measure has been True or False in every ending that was seen.
func (v *survey) onlyBools(measure string) bool {
	return v.example(measure) != nil && !slices.Contains(v.others, measure)
}

// example is a measure's value in the first ending, or nil.
func (v *survey) example(measure string) starlark.Value {
	if i := slices.Index(v.first.Names.List, measure); i >= 0 {
		return v.first.Values[i].Starlark()
	}
	return nil
}

// settings gives each parameter's value as text, in the order of p's fields.
func (s *script) settings(values rules.Values) []string {
	return generic.Map(slices.Sorted(slices.Values(rules.ParamNames(s.params))), func(name string) string { return values[name].String() })
}

// newGame fixes the parameters. That is all that solving a function needs.
func (s *script) newGame(values rules.Values) *game {
	g := &game{script: s, dice: newPointDice(), read: new(readings), settings: s.settings(values), numbers: rules.Values{}, slowness: 1}
	for _, p := range s.params {
		if p.Kind == rules.Int {
			g.numbers[spelling.Fold(p.Name)] = values[p.Name]
		}
	}
	fields := generic.Map(s.params, func(p rules.Param) interp.Value { return interp.ValueOf(toStarlark(p, values)) })
	g.p = s.program.NewThread(nil).NewStruct(interp.NewNames(rules.ParamNames(s.params)), fields)
	return g
}

// prepare makes a game, and surveys it.
func (s *script) prepare(ctx context.Context, values rules.Values) (*game, error) {
	g := s.newGame(values)
	g.survey = survey{labels: map[string][]string{}, seen: map[[2]string]bool{}}
	if err := g.findFirst(ctx); err != nil {
		return nil, err
	}
	if err := g.pilot(ctx); err != nil {
		return nil, err
	}
	work := 0
	for measure, labels := range g.survey.labels {
		if s.worksOut(measure) {
			held := slices.Concat(g.heldTexts(), s.outline.written[measure])
			madeUp := slices.ContainsFunc(labels, func(label string) bool { return !slices.Contains(held, label) })
			work = max(work, briefSearch, longSearch*rules.Count(madeUp))
		}
	}
	if work > 0 {
		g.search(ctx, budget.Work(work))
		g.dice = newPointDice() // far-off rolls must not count against the real ones
	}
	return g, g.settleMeasures()
}

// worksOut reports whether a measure can have labels that are neither declared nor written in a call of done.
func (s *script) worksOut(measure string) bool {
	return s.declared[measure] == nil && (s.outline.opaque || s.outline.open[measure])
}

// findFirst works out the first state. If start rolls or ends at once, calling it is left to the first step.
func (g *game) findFirst(ctx context.Context) error {
	m := g.newMachine()
	if g.start == nil {
		g.first, _ = m.thread.AppendValue(nil, interp.None)
		return nil
	}
	end, err := m.advance(ctx, nil)
	if errors.Is(err, errNoTable) || end != nil {
		return nil
	}
	g.first = m.now.key
	return err
}

// search looks for labels that the script works out as it runs, such as "tier %d" % n. It takes every roll and choice
// every way, however unlikely, as far as its budget goes; then it plays at random.
// What it misses is an error if it ever comes up, and so is any fault that it meets.
func (g *game) search(ctx context.Context, left budget.Work) {
	m, whole := g.newMachine(), true
	paths := &explore.Paths{Cost: budget.Work(g.slowness), Unlisted: func(float64) { whole = false }}
	t := g.surveyTable(ctx, paths, paths)
	step := func() (goesOn bool) {
		end, err := m.advance(ctx, t)
		if end != nil {
			g.survey.see(end)
		}
		return end == nil && err == nil
	}
	for state := 0; state < len(m.states) && left > 0; state++ {
		whole = paths.Each(left, func() bool {
			if m.Load(state); step() && len(m.keys) < searchBytes {
				m.Save()
			}
			paths.Spend(workOf(m.thread.Work()))
			return true
		}) && whole
		left = paths.Left()
	}
	t = g.surveyTable(ctx, &seeded{PCG: rand.NewPCG(2, 2)}, nil)
	for work := 0; (!whole || left <= 0) && workOf(work) < briefSearch; work += m.thread.Work() {
		if work == 0 || !step() {
			m.Load(0)
		}
	}
}
