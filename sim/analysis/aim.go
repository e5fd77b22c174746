package analysis

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// DefaultWorth is what a success is worth when a user has not said.
const DefaultWorth = 10

// An Aim is what advice aims at: an ask or, if there is none, a success's Worth less the price of what comes with it.
type Aim struct {
	Ask      string
	Minimize bool
	Assumed  bool // the ask is the mechanic's yield or cost, since it has no success and the user named nothing
	Worth    float64

	guessed bool // the ask is only its first measure, since it has no yield or cost either
	place   rules.Place
	prices  map[string]price // in place of the declared ones
}

type price struct {
	each  float64
	place rules.Place
}

// A Price is what advice counts against one unit of a measure, or against a danger.
type Price struct {
	Measure *rules.Measure // nil for a danger
	Danger  rules.Danger
	Each    float64
}

func readGoal(g scenarios.Goal) (Aim, error) {
	aim := Aim{Ask: g.Maximize.Text, place: g.Maximize.Place, Worth: DefaultWorth, prices: map[string]price{}}
	if g.Minimize.Given() {
		aim.Ask, aim.place, aim.Minimize = g.Minimize.Text, g.Minimize.Place, true
	}
	if rules.Count(g.Weighs())+rules.Count(g.Maximize.Given())+rules.Count(g.Minimize.Given()) > 1 {
		return aim, aim.place.Errorf("a player has one aim; give a worth with any prices, or an ask to maximize, or one to minimize")
	}
	if g.Worth.Given() {
		var ok bool
		if aim.Worth, ok = spelling.ParseNumber(g.Worth.Text); !ok || aim.Worth < 0 || aim.Worth > limits.Worth {
			return aim, g.Worth.Place.Errorf("the worth is %s, but must be a number from 0 to %.0f", english.Quote(g.Worth.Text), limits.Worth)
		}
	}
	for _, t := range g.Prices {
		name, text, _ := strings.Cut(t.Text, "=")
		each, ok := spelling.ParseNumber(text)
		if _, twice := aim.prices[spelling.Fold(name)]; twice {
			return aim, t.Place.Errorf("a price is given twice for %s; give it once", name)
		}
		if aim.prices[spelling.Fold(name)] = (price{each, t.Place}); !ok || math.Abs(each) > limits.Worth {
			return aim, t.Place.Errorf("the price is %s, but must be a measure or a danger, and a number up to %.0f, as in cost=2", english.Quote(t.Text), limits.Worth)
		}
	}
	return aim, nil
}

// usualAim is the worth of a success or, if there is none, what the mechanic yields or costs.
func usualAim(j job) Aim {
	switch m := j.point.Variant.Mechanic; {
	case CanWork(m, j.Process.Measures):
		return Aim{Worth: DefaultWorth}
	case m.Yield != "":
		return Aim{Ask: m.Yield, Assumed: true}
	case m.Cost != "":
		return Aim{Ask: m.Cost, Minimize: true, Assumed: true}
	}
	return Aim{Ask: j.Process.Measures[0].Name, Assumed: true, guessed: true}
}

var errNoAim = errors.New("this mechanic has no success, gain or cost to aim at; say what to maximize or minimize")

// bind gives the aim as an ask of a job.
func (a Aim) bind(j job) (*purpose, error) {
	if a.Ask != "" {
		aim, err := j.parse(a.Ask)
		if err == nil && (aim.Kind == ask.Percentile || aim.Conditional() || aim.Parts != nil) {
			err = rules.Errorf(`advice can aim at a chance or a mean, but not at %s, which has a percentile, a "given", or arithmetic on figures`, english.Quote(a.Ask))
		}
		if err != nil && a.Assumed {
			err = errNoAim
		}
		if err != nil {
			return nil, j.point.BlameAt(a.place, err)
		}
		return &purpose{Aim: a, value: aim}, nil
	}
	if !CanWork(j.point.Variant.Mechanic, j.Process.Measures) {
		return nil, j.point.Blame(rules.Errorf("this mechanic has no success to set a worth on; say what to maximize or minimize"))
	}
	prices, err := a.pricesOf(j)
	if err != nil {
		return nil, err
	}
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	text := grouped(worksFigure(j.point.Variant.Mechanic).Ask) + " * " + number(a.Worth)
	for _, p := range prices {
		sign, term := " - ", grouped(p.Danger.Ask)
		if p.Each < 0 {
			sign = " + "
		}
		if p.Measure != nil {
			term = p.Measure.Name
		}
		if text += sign + term; math.Abs(p.Each) != 1 {
			text += " * " + number(math.Abs(p.Each))
		}
	}
	aim, err := j.parse(text)
	return &purpose{a, aim, prices}, err
}

// grouped makes a condition fit to be multiplied.
func grouped(condition string) string {
	if condition == "success" {
		return condition
	}
	return "(" + condition + ")"
}

// pricesOf lists the numeric measures and the dangers that have a price.
func (a Aim) pricesOf(j job) ([]Price, error) {
	var prices []Price
	var names []string
	for i, m := range j.Process.Measures {
		if m.Labels == nil {
			prices, names = append(prices, Price{Measure: &j.Process.Measures[i], Each: m.Price}), append(names, m.Name)
		}
	}
	for _, d := range j.point.Variant.Mechanic.DangersIn(j.Process) {
		price := Price{Danger: d, Each: d.Price}
		count := slices.IndexFunc(j.Process.Measures, func(m rules.Measure) bool { return m.Counts != nil && *m.Counts == d })
		if count >= 0 && !d.Held { // a sequence pays at each casting, or a second botch would be free
			price = Price{Measure: &j.Process.Measures[count], Each: d.Price}
		}
		prices, names = append(prices, price), append(names, d.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(a.prices)) {
		i := spelling.Find(names, name)
		if i < 0 {
			return nil, a.prices[name].place.Errorf("there is no numeric measure or danger %s to set a price on%s", english.Quote(name), spelling.Suggest(names, name))
		}
		prices[i].Each = a.prices[name].each
	}
	return slices.DeleteFunc(prices, func(p Price) bool { return p.Each == 0 }), nil
}
