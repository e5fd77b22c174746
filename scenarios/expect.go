package scenarios

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
)

// An ExpectDraft is an expect line as it was written.
type ExpectDraft struct {
	Place                                             Place
	Ask, Where, AtLeast, AtMost, RisesWith, FallsWith Text
}

// An Expectation is a balance test at some of the points: an ask's answer must lie within bounds, or follow a trend.
type Expectation struct {
	Place           Place
	Ask             string
	Kind            ask.Kind
	Where           string  // "" picks every point
	AtLeast, AtMost float64 // infinite if not given
	Percent         bool    // it is a ratio, and a bound was written as a percentage
	Points          []int   // those that Where picks; none only if the command line has changed the parameters
	Trend           *Trend  // in place of bounds
}

// A Trend holds if each step up in a swept parameter strictly raises an answer, or strictly lowers it.
type Trend struct {
	Param rules.Param
	Falls bool
	From  []int // for each of the expectation's points, the one that is a step below it
}

// Names gives the parameter's name as the one to rise with or the one to fall with. A nil Trend has neither.
func (t *Trend) Names() (risesWith, fallsWith string) {
	switch {
	case t == nil:
		return "", ""
	case t.Falls:
		return "", t.Param.Name
	}
	return t.Param.Name, ""
}

func expectKeys(d *ExpectDraft) []key {
	return []key{
		{"ask", asText(&d.Ask), aText("The figure to test.")},
		{"where", asText(&d.Where), aText("A condition on the parameters that picks the points.")},
		{"at_least", asText(&d.AtLeast), anAmount("The least that it may be.")},
		{"at_most", asText(&d.AtMost), anAmount("The most that it may be.")},
		{"rises_with", asText(&d.RisesWith), aText("A swept parameter, each step up in which must raise it.")},
		{"falls_with", asText(&d.FallsWith), aText("A swept parameter, each step up in which must lower it.")},
	}
}

func (w *walker) expectation(n *yaml.Node) ExpectDraft {
	d := ExpectDraft{Place: w.place(n)}
	w.readKeys(n, "an expect line", expectKeys(&d))
	return d
}

func expectNode(e Expectation) *yaml.Node {
	d := ExpectDraft{Ask: Text{Text: e.Ask}, Where: Text{Text: e.Where}}
	d.AtLeast.Text, d.AtMost.Text = e.boundText(e.AtLeast), e.boundText(e.AtMost)
	d.RisesWith.Text, d.FallsWith.Text = e.Trend.Names()
	return writeKeys(expectKeys(&d))
}

func (e Expectation) boundText(x float64) string {
	switch {
	case math.IsInf(x, 0):
		return ""
	case e.Percent:
		return strconv.FormatFloat(100*x, 'g', 15, 64) + "%"
	}
	return numberText(x)
}

// resolveExpectations gives an expectation for each line's bounds, and one for each of its trends.
func (s *Scenario) resolveExpectations(drafts []ExpectDraft, faults *problems) {
	for _, d := range drafts {
		e, err := s.resolveExpectation(d)
		if faults.add(err) {
			continue
		}
		if d.AtLeast.Given() || d.AtMost.Given() {
			s.Expect = append(s.Expect, e)
		}
		for i, name := range []Text{d.RisesWith, d.FallsWith} {
			if !name.Given() {
				continue
			}
			if trend, err := s.along(e, name, i == 1); !faults.add(err) {
				s.Expect = append(s.Expect, trend)
			}
		}
	}
}

func (s *Scenario) resolveExpectation(d ExpectDraft) (Expectation, error) {
	e := Expectation{Place: d.Place, Ask: d.Ask.Text, Kind: ask.Mean, Where: d.Where.Text}
	if !d.Ask.Given() || !slices.ContainsFunc([]Text{d.AtLeast, d.AtMost, d.RisesWith, d.FallsWith}, Text.Given) {
		return e, d.Place.Errorf("an expect line needs an ask, and at_least, at_most, rises_with or falls_with, as in {ask: success, at_least: 60%%}")
	}
	var err error
	if e.Points, err = s.pick(d.Where); err != nil {
		return e, err
	}
	for v := range s.Variants {
		if slices.ContainsFunc(e.Points, func(i int) bool { return i/s.Grid() == v }) {
			a, err := s.bind(d.Ask, v)
			if err != nil {
				return e, err
			}
			e.Kind = a.Kind
		}
	}
	e.AtLeast, e.AtMost = math.Inf(-1), math.Inf(1)
	e.Percent = e.Kind != ask.Chance && strings.ContainsAny(e.Ask, "/÷") && strings.Contains(d.AtLeast.Text+d.AtMost.Text, "%")
	if d.AtLeast.Given() {
		e.AtLeast, err = d.AtLeast.Bound("at_least", e.Kind)
	}
	if d.AtMost.Given() && err == nil {
		e.AtMost, err = d.AtMost.Bound("at_most", e.Kind)
	}
	if err != nil {
		return e, err
	}
	if e.AtLeast > e.AtMost {
		return e, d.AtLeast.Place.Errorf("%v is %s, which is more than %v, %s", rules.Named("at_least"), d.AtLeast.Text, rules.Named("at_most"), d.AtMost.Text)
	}
	return e, nil
}

// along makes a trend of an expectation's points. Numbers step up by size, and words in the order of their sweep.
func (s *Scenario) along(e Expectation, name Text, falls bool) (Expectation, error) {
	p, err := rules.FindParam(s.Mechanic().Name, s.Variants[0].Params, name.Text)
	if err != nil {
		return e, name.Place.Wrap(err)
	}
	picked, axis := e.Points, s.Axis(p.Name)
	e.Percent = false
	e.AtLeast, e.AtMost, e.Points, e.Trend = math.Inf(-1), math.Inf(1), nil, &Trend{Param: p, Falls: falls}
	if axis < 0 {
		return e, nil
	}
	size := func(point int) float64 { return s.Axes[axis].Values[s.Point(point).At[axis]].Float() }
	for i := range s.Size() {
		if point := s.Point(i); point.At[axis] > 0 || point.Variant.swept[axis] == nil {
			continue
		}
		line := slices.DeleteFunc(s.Line(i, axis), func(point int) bool {
			_, found := slices.BinarySearch(picked, point)
			return !found
		})
		generic.SortStable(line, func(a, b int) int { return cmp.Compare(size(a), size(b)) })
		if len(line) > 1 {
			e.Points, e.Trend.From = append(e.Points, line[1:]...), append(e.Trend.From, line[:len(line)-1]...)
		}
	}
	return e, nil
}

// Bound reads a value to compare a kind of answer with.
func (t Text) Bound(name string, of ask.Kind) (float64, error) {
	p := rules.Param{Name: name, Kind: rules.Number}
	if of == ask.Chance {
		p.Kind = rules.Chance
	}
	value, err := p.Parse(t.Text)
	if err != nil {
		return 0, t.Place.Wrap(err)
	}
	return value.Float(), nil
}

// pick lists the points at which a condition on the parameters, and on "variant", holds.
func (s *Scenario) pick(where Text) ([]int, error) {
	var picked []int
	if !where.Given() {
		for i := range s.Size() {
			picked = append(picked, i)
		}
		return picked, nil
	}
	names := s.whereNames()
	condition, err := ask.ParseWhere(where.Text, names)
	if err != nil {
		return nil, where.Place.Wrap(err)
	}
	row := make([]float64, len(names))
	for i := range s.Size() {
		values := s.Point(i).Values()
		for n, name := range names {
			row[n] = whereValue(name, values[name.Name])
		}
		row[len(row)-1] = float64(i / s.Grid())
		// A condition on a parameter that is not set at a point has no value there, and does not pick it.
		if holds, _, err := condition.Eval(row); err == nil && holds == 1 {
			picked = append(picked, i)
		}
	}
	return picked, nil
}

// whereNames describes the parameters of all variants as measures, and last of all the variant itself.
func (s *Scenario) whereNames() []rules.Measure {
	var names []rules.Measure
	variant := rules.Measure{Name: "variant"}
	for _, v := range s.Variants {
		variant.Labels = append(variant.Labels, rules.Label{Name: v.Label()})
		for _, p := range v.Params {
			i := slices.IndexFunc(names, func(m rules.Measure) bool { return m.Name == p.Name })
			if i < 0 {
				i, names = len(names), append(names, rules.Measure{Name: p.Name, Guessed: p.Kind == rules.Text})
			}
			for _, value := range s.namedValues(v, p) {
				if label := (rules.Label{Name: value.String()}); !slices.Contains(names[i].Labels, label) {
					names[i].Labels = append(names[i].Labels, label)
				}
			}
		}
	}
	return append(names, variant)
}

// namedValues lists the values that a parameter can have, if they are words.
func (s *Scenario) namedValues(v *Variant, p rules.Param) []rules.Value {
	if p.Kind == rules.Enum {
		return Options(p)
	}
	if p.Kind != rules.Text {
		return nil
	}
	values := []rules.Value{p.Default, v.Given[p.Name]}
	if a := s.Axis(p.Name); a >= 0 {
		values = append(values, s.Axes[a].Values...)
	}
	return generic.Filter(values, rules.Value.IsSet)
}

func whereValue(name rules.Measure, value rules.Value) float64 {
	switch {
	case !value.IsSet():
		return math.NaN()
	case name.Labels != nil:
		return float64(slices.Index(name.Labels, rules.Label{Name: value.String()}))
	default:
		return value.Float()
	}
}
