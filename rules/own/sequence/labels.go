package sequence

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/english"
	"portent/rules/core/explore"
)

// surveyWork is the built-in steps' worth of work in each half of the search for late labels.
const surveyWork = 600_000

// findLateLabels adds to each named step's measures the labels that its script works out only from what is carried into
// a later casting. What it misses is an error if it ever comes up, and so is any fault that it meets.
func (o *opening) findLateLabels(ctx context.Context) {
	last := -1
	for i, s := range o.planned {
		carriedInto := slices.ContainsFunc(o.carries, func(c rules.Carry) bool { return s.values.Has(c.Param.Name) })
		if s.Name != "" && carriedInto && slices.ContainsFunc(o.measures[i], func(m rules.Measure) bool { return m.Open }) {
			last = i
		}
	}
	if last < 0 {
		return
	}
	// An if may name a late label. It always holds here, and is read again once they are known.
	p, _ := o.plan(ctx) //nolint:errcheck // that second reading reports it
	p.steps, p.surveying = p.steps[:last+1], true
	survey(ctx, p.process())
	for _, key := range slices.Sorted(maps.Keys(p.starts)) {
		s := p.starts[key]
		i := slices.IndexFunc(p.steps, func(step planned) bool { return step.title == s.step.title })
		o.measures[i] = withLabels(o.measures[i], s.process.Measures)
	}
}

// survey takes every roll and choice of a process every way, as far as its budget goes; then it plays at random.
func survey(ctx context.Context, process *rules.Process) {
	m, whole, states := process.New(), true, 1
	paths := &explore.Paths{Cost: process.RollWork(), Unlisted: func(float64) { whole = false }}
	t := process.NewTable(ctx, paths, paths)
	step := func(t *rules.Table) rules.Status {
		t.Clear()
		t.Err, t.Overrun = nil, 0
		return m.Step(t)
	}
	left := budget.Work(surveyWork)
	for state := 0; state < states && left > 0; state++ {
		whole = paths.Each(left, func() bool {
			if m.Load(state); step(t) == rules.Next {
				states = max(states, m.Save()+1)
			}
			paths.Spend(t.Overrun)
			return true
		}) && whole
		left = paths.Left()
	}
	if whole && left > 0 {
		return
	}
	random := atRandom{rand.New(rand.NewPCG(1, 1))}
	t = process.NewTable(ctx, random, random)
	m.Load(0)
	for work := budget.Work(0); work < surveyWork; work += process.RollWork() + t.Overrun {
		if step(t) == rules.Done {
			m.Load(0)
		}
	}
}

// atRandom rolls fairly, and takes any option.
type atRandom struct{ *rand.Rand }

func (r atRandom) Roll(roll *rules.Roll) int         { return roll.Dist.Pick(r.Uint64()) }
func (r atRandom) Choose(c *rules.Choice, _ int) int { return r.IntN(len(c.Options)) }

// withLabels gives a copy of measures in which each labelled one ends with those labels of its namesake that it lacked.
func withLabels(measures, others []rules.Measure) []rules.Measure {
	measures = slices.Clone(measures)
	for _, other := range others {
		at := slices.IndexFunc(measures, func(m rules.Measure) bool { return m.Name == other.Name && m.Labels != nil })
		if at < 0 {
			continue
		}
		for _, label := range other.Labels {
			if m := &measures[at]; labelIndex(*m, label.Name) < 0 {
				m.Labels = append(slices.Clip(m.Labels), rules.Label{Name: label.Name, Text: label.Text})
			}
		}
	}
	return measures
}

func labelIndex(m rules.Measure, name string) int {
	return slices.IndexFunc(m.Labels, func(l rules.Label) bool { return l.Name == name })
}

// translate gives a value of a casting's own measure as one of the sequence's. Labels go by name, since each start has
// its own list.
func (p *plan) translate(own rules.Measure, value int, into rules.Measure) (int, error) {
	if (own.Labels == nil) != (into.Labels == nil) {
		return 0, rules.Errorf("%s is a number in some castings and a string in others; make it always one or the other", own.Name)
	}
	if own.Labels == nil {
		return value, nil
	}
	label := own.Labels[value].Name
	index := labelIndex(into, label)
	if index < 0 && !p.surveying {
		return 0, rules.Errorf("%s came out as %s, which could not be foreseen; list all its values at the top of the script, as labels = {%q: [...]}",
			own.Name, english.Quote(label), own.Name)
	}
	return index, nil
}
