// Package scenarios reads and checks scenario files, expands them to points, and holds the shipped library.
//
// A file, a command line or a web form gives a [Draft], which is still text. Resolving it gives a [Scenario].
package scenarios

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/replay"
	"portent/rules/own/randomtable"
	"portent/rules/own/sequence"
)

// Plain names the parameters that no variant has changed.
const Plain = "plain"

// Unset is a value for a parameter that has no default. It takes away the one that it would inherit.
const Unset = "unset"

// A Scenario is a checked question: a mechanic, the points at which to play it, and what to ask.
type Scenario struct {
	Name  string // the file's name without its ending, or the mechanic's
	Title string
	About string // as in a Draft
	Prose []Paragraph
	Place Place
	Files Files // all that were read for it: its own, and its scripts and tables

	Steps    []sequence.Step // if its mechanic is a sequence
	Works    string          // when that has worked, if its file says
	Axes     []Axis
	Variants []*Variant // the plain parameters first
	// PlainPlayer plays every variant, as that changes it.
	PlainPlayer Player
	After       []string
	Asks        []Text
	AskTitles   map[string]string
	Expect      []Expectation
	Layout

	Engine     Engine
	Trials     int64 // 0 is the default
	FileTrials bool  // Trials is the file's, and was not given with the question
	Precision  float64
	Seed       uint64

	characters []Character
	overridden bool // it plays something else than its file does
	afterPlace Place
	pinned     *pinned
}

// Mechanic is that of the plain parameters.
func (s *Scenario) Mechanic() *rules.Mechanic { return s.Variants[0].Mechanic }

// An Axis is a swept parameter.
type Axis struct {
	rules.Param
	Values []rules.Value
}

// A Variant is the plain parameters, or a named change to them.
type Variant struct {
	Name       string // "" for the plain parameters
	Written    int    // the number of the draft's variant that it came of, from 1; 0 is the plain parameters
	Mechanic   *rules.Mechanic
	Params     []rules.Param           // the mechanic's, and any that its values bring about
	Given      rules.Values            // the fixed values that were given, inherited ones included
	OwnPlayer  Player                  // what it changes of the plain one
	Empty      []rules.Message         // tells of the outputs beside it that have no results, and so no variants
	swept      [][]rules.Value         // by axis; nil where its mechanic lacks the parameter
	characters map[string]rules.Values // by name, what it takes from each
	places     map[string]Place
	plainTitle string
	first      *rules.Process // that of its first point, kept since building one can be slow
	measures   []rules.Measure
}

// Label is the variant's name as a scenario gives it.
func (v *Variant) Label() string { return cmp.Or(v.Name, Plain) }

// Title is its name as reports give it.
func (v *Variant) Title() string { return cmp.Or(v.Name, v.plainTitle, Plain) }

// Measures are those of the first of the variant's points that can be played.
func (v *Variant) Measures() []rules.Measure { return v.measures }

// measure finds one of those, or gives nil.
func (v *Variant) measure(name string) *rules.Measure {
	if i := rules.FindMeasure(v.measures, name); i >= 0 {
		return &v.measures[i]
	}
	return nil
}

// A Point is one variant at one value of each axis.
type Point struct {
	Scenario *Scenario
	Variant  *Variant
	At       []int // an index for each axis
}

// Grid is the number of points of each variant.
func (s *Scenario) Grid() int {
	n := 1
	for _, axis := range s.Axes {
		n *= len(axis.Values)
	}
	return n
}

// Size is the number of points.
func (s *Scenario) Size() int { return s.Grid() * len(s.Variants) }

// VariantOf gives the variant of point i.
func (s *Scenario) VariantOf(i int) *Variant { return s.Variants[i/s.Grid()] }

// Point gives point i. Points run through each variant in turn, and within it the last axis changes fastest.
func (s *Scenario) Point(i int) Point {
	p := Point{Scenario: s, At: make([]int, len(s.Axes))}
	for a, axis := range slices.Backward(s.Axes) {
		p.At[a], i = i%len(axis.Values), i/len(axis.Values)
	}
	p.Variant = s.Variants[i]
	return p
}

// Index is the inverse of Point.
func (s *Scenario) Index(variant int, at []int) int {
	for a, axis := range s.Axes {
		variant = variant*len(axis.Values) + at[a]
	}
	return variant
}

// Index is the point's number in its scenario.
func (p Point) Index() int {
	return p.Scenario.Index(slices.Index(p.Scenario.Variants, p.Variant), p.At)
}

// Values gives every parameter that is set at the point, defaults included.
func (p Point) Values() rules.Values {
	v := p.Variant
	values := rules.WithDefaults(v.Mechanic.Params, v.Given)
	for a, axis := range p.Scenario.Axes {
		if v.swept[a] != nil {
			values[axis.Name] = v.swept[a][p.At[a]]
		}
	}
	if pin := p.Scenario.pinned; pin != nil {
		if value := pin.values[p.Index()]; value.IsSet() {
			values[pin.name] = value
		}
	}
	maps.Copy(values, v.characters[values.Text(ByCharacter)])
	if v.Mechanic.Extra == nil {
		return values
	}
	names := append(rules.ParamNames(v.Mechanic.ParamsFor(values)), ByCharacter)
	maps.DeleteFunc(values, func(name string, _ rules.Value) bool { return !slices.Contains(names, name) })
	return v.Mechanic.Complete(values)
}

// String tells the point from its neighbours, as in "arete=3, cap at ten". It is "" if it has none.
func (p Point) String() string {
	var parts []string
	for a, axis := range p.Scenario.Axes {
		parts = append(parts, axis.Name+"="+axis.Values[p.At[a]].String())
	}
	if p.Variant.Name != "" {
		parts = append(parts, p.Variant.Name)
	}
	return strings.Join(parts, ", ")
}

// Process builds the point's mechanic, and replays what is known.
func (p Point) Process(ctx context.Context) (*rules.Process, error) {
	if p.Variant.first != nil && !slices.ContainsFunc(p.At, func(i int) bool { return i > 0 }) {
		return p.Variant.first, nil
	}
	return p.ProcessWith(ctx, p.Values())
}

// ProcessWith is Process for other values than the point's own.
func (p Point) ProcessWith(ctx context.Context, values rules.Values) (*rules.Process, error) {
	process, err := p.Start(ctx, values)
	if err != nil || len(p.Scenario.After) == 0 {
		return process, err
	}
	at, err := replay.Through(ctx, process, p.Scenario.After)
	if err != nil {
		return nil, p.BlameAt(p.Scenario.afterPlace, err)
	}
	return at.Rest, nil
}

// Start is ProcessWith without the replay.
func (p Point) Start(ctx context.Context, values rules.Values) (*rules.Process, error) {
	process, err := p.Variant.Mechanic.Process(ctx, values)
	if err != nil {
		return nil, p.Blame(err)
	}
	return process, nil
}

// Ask binds an ask to the measures of the point's process, and to its parameters.
func (p Point) Ask(text string, measures []rules.Measure) (*ask.Ask, error) {
	return ask.ParseAt(text, measures, p.Variant.Params, p.Values())
}

// Blame says where an error at the point comes from: the parameter at fault, or else the scenario.
func (p Point) Blame(err error) error {
	place := p.Scenario.Place
	if fault, ok := errors.AsType[*rules.Error](err); ok {
		if fault.Place != (Place{}) && p.Variant.Mechanic == randomtable.Mechanic {
			return err // a fault in the table's text is the same at every point
		}
		if given, ok := p.Variant.places[fault.Param]; ok {
			place = given
		}
	}
	return p.BlameAt(place, err)
}

// BlameAt gives an error at the point a place.
func (p Point) BlameAt(place Place, err error) error {
	var at []any
	for a, axis := range p.Scenario.Axes {
		at = append(at, rules.Set(axis.Name, axis.Values[p.At[a]].String()))
	}
	if p.Variant.Name != "" {
		at = append(at, p.Variant.Name)
	}
	if at == nil {
		return place.Wrap(err)
	}
	return place.Errorf("at %v"+strings.Repeat(", %v", len(at)-1)+": %w", append(at, err)...)
}
