// Package sequence makes one mechanic of several castings in a row. What each leaves for the next, and what ends the
// run, is its own mechanic's to declare; so this knows no game.
package sequence

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// Name is that of every sequence's mechanic.
const Name = "sequence"

// A Step is one mechanic, played once or several times.
type Step struct {
	Mechanic *rules.Mechanic
	Values   rules.Values // its own, which come before the sequence's
	Name     string       // optional; it gives the step measures and parameters of its own, such as storm.outcome
	Times    int
	If       string // a condition on what came before, tested before each casting; optional

	Place, IfPlace rules.Place
}

// Params lists what a step can set: its mechanic's parameters, and those for between castings.
func (s Step) Params() []rules.Param {
	params := slices.Clone(s.Mechanic.ParamsFor(s.Mechanic.Complete(s.Values)))
	params = slices.DeleteFunc(params, func(p rules.Param) bool { return p.Carried })
	between := s.Mechanic.Between
	for _, p := range slices.Concat(generic.Map(between.Carries, func(c rules.Carry) rules.Param { return c.Param }), between.Params) {
		if !slices.ContainsFunc(params, func(known rules.Param) bool { return known.Name == p.Name }) {
			params = append(params, p)
		}
	}
	return params
}

// hasDuds reports whether a casting can succeed, and yet not work.
func (s Step) hasDuds() bool { return s.Mechanic.Works.Ask != "" && s.Mechanic.Works.Ask != success }

// carry finds how the step's own mechanic changes something that is carried.
func (s Step) carry(name string) (rules.Carry, bool) {
	for _, c := range s.Mechanic.Between.Carries {
		if c.Param.Name == name {
			return c, true
		}
	}
	return rules.Carry{}, false
}

// process builds one casting, with a measure for each thing that its rule leaves.
func (s Step) process(ctx context.Context, values rules.Values) (*rules.Process, error) {
	built, err := s.Mechanic.Process(ctx, values)
	if err != nil {
		return nil, err
	}
	p := *built
	for _, c := range s.Mechanic.Between.Carries {
		if c.After == nil {
			p.Measures = append(slices.Clip(p.Measures), rules.Measure{Name: c.Param.Name, Title: c.Noun, Help: c.Rule, Level: true, Left: true})
		}
	}
	return &p, nil
}

// title names step i in a message.
func title(steps []Step, i int) string {
	if steps[i].Name != "" {
		return "the step " + english.Quote(steps[i].Name)
	}
	return "step " + strconv.Itoa(i+1)
}

// New declares the mechanic that plays some steps in order. works says when the whole has worked; if it is empty, the steps do.
func New(steps []Step, works Condition) (*rules.Mechanic, error) {
	if err := check(steps); err != nil {
		return nil, err
	}
	l := newLayout(steps, generic.Map(steps, func(s Step) []rules.Measure { return s.Mechanic.Measures }), carriesOf(steps), works)
	m := &rules.Mechanic{
		Name: Name, Title: "A sequence of castings", Summary: "Castings in a row, each starting from what the one before it left.",
		Params: params(steps), Measures: l.measures, Dangers: l.dangers, Works: l.worksFigure(works),
	}
	m.Build = func(v rules.Setup) (*rules.Process, error) { return build(v.Context, steps, works, m.Params, v.Values) }
	for _, s := range steps {
		if !slices.Contains(m.Plays, s.Mechanic) {
			m.Plays = append(m.Plays, s.Mechanic)
		}
		m.Cost, m.Yield = cmp.Or(m.Cost, l.sums[s.Mechanic.Cost]), cmp.Or(m.Yield, l.sums[s.Mechanic.Yield])
	}
	mixed := slices.ContainsFunc(steps, func(s Step) bool { return l.sums[s.Mechanic.Yield] != m.Yield })
	if (m.Cost == "" || mixed) && rules.CanSucceed(l.measures) {
		m.Yield = wins
	}
	m.Notes = generic.Map(rulesOf(steps), func(text string) rules.Note { return rules.Note{Source: rules.Ruling, Text: text} })
	l.present(m, works)
	return m, nil
}

var plainName = regexp.MustCompile(`^\pL[\pL\pN_]*$`)

func check(steps []Step) error {
	castings := 0
	for i, s := range steps {
		castings += s.Times
		switch {
		case i == limits.SequenceSteps:
			return s.Place.Errorf("the sequence has %d steps, and the limit is %d; use times for a step that repeats", len(steps), limits.SequenceSteps)
		case castings > limits.Castings:
			return s.Place.Errorf("the sequence has more than %d castings in all, which is the limit", limits.Castings)
		case s.Name == "":
		case !plainName.MatchString(s.Name):
			return s.Place.Errorf("the name %s cannot stand in an ask; use one word of letters, digits and _, such as big_storm", english.Quote(s.Name))
		case slices.ContainsFunc(steps[:i], func(earlier Step) bool { return spelling.Fold(earlier.Name) == spelling.Fold(s.Name) }):
			return s.Place.Errorf("two steps are named %s; rename one", english.Quote(s.Name))
		}
	}
	return nil
}

// rulesOf tells how the steps change what is carried.
func rulesOf(steps []Step) []string {
	var all generic.Distinct[string, string]
	for _, s := range steps {
		for _, c := range s.Mechanic.Between.Carries {
			if c.Rule != "" {
				all.Add(c.Rule, c.Rule)
			}
		}
	}
	return all.List
}

// carriesOf lists all that any step carries, each once.
func carriesOf(steps []Step) []rules.Carry {
	var all generic.Distinct[string, rules.Carry]
	for _, s := range steps {
		for _, c := range s.Mechanic.Between.Carries {
			all.Add(c.Param.Name, c)
		}
	}
	return all.List
}
