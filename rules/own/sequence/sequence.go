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
	m := s.Mechanic
	own := generic.Filter(m.ParamsFor(m.Complete(s.Values)), func(p rules.Param) bool { return !p.Carried })
	carried := generic.Map(s.carries(), func(c rules.Carry) rules.Param { return c.Param })
	return generic.UniqueBy(slices.Concat(own, carried, m.Between.Params), func(p rules.Param) string { return p.Name })
}

func (s Step) carries() []rules.Carry { return s.Mechanic.Between.Carries }

// hasDuds reports whether a casting can succeed, and yet not work.
func (s Step) hasDuds() bool { return s.Mechanic.Works.Ask != "" && s.Mechanic.Works.Ask != success }

// carry finds how the step's own mechanic changes something that is carried.
func (s Step) carry(name string) (rules.Carry, bool) {
	return generic.Find(s.carries(), func(c rules.Carry) bool { return c.Param.Name == name })
}

// process builds one casting, with a measure for each thing that its rule leaves.
func (s Step) process(ctx context.Context, values rules.Values) (*rules.Process, error) {
	built, err := s.Mechanic.Process(ctx, values)
	if err != nil {
		return nil, err
	}
	p := *built
	for _, c := range s.carries() {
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
	m.Plays = generic.Unique(generic.Map(steps, func(s Step) *rules.Mechanic { return s.Mechanic }))
	for _, s := range steps {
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
	sentences := generic.Map(generic.FlatMap(steps, Step.carries), func(c rules.Carry) string { return c.Rule })
	return generic.Filter(generic.Unique(sentences), func(text string) bool { return text != "" })
}

// carriesOf lists all that any step carries, each once.
func carriesOf(steps []Step) []rules.Carry {
	return generic.UniqueBy(generic.FlatMap(steps, Step.carries), func(c rules.Carry) string { return c.Param.Name })
}
