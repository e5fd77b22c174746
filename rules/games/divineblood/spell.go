package divineblood

import (
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

// floorGap is how far under its base an activation can fall and still work.
const floorGap = 3

// A spell is one use of a Control, priced.
type spell struct {
	application      application
	base, difficulty int
	floor            int      // a total under it fizzles
	extended         bool     // it costs a Fate Point if it works
	sum              []string // the parts of the difficulty, in words
	remarks          []string // sentences that follow the sum
}

// pay adds to the difficulty.
func (s *spell) pay(what string, cost int) {
	if cost != 0 {
		s.difficulty += cost
		s.sum = append(s.sum, fmt.Sprintf("%s %+d", strings.ReplaceAll(what, "_", " "), cost))
	}
}

// reading shows how the difficulty comes about.
func (s *spell) reading() string {
	text := fmt.Sprint("Difficulty ", s.difficulty)
	if len(s.sum) > 1 {
		text += " (" + strings.Join(s.sum, ", ") + ")"
	}
	return strings.Join(append([]string{text + "."}, s.remarks...), " ")
}

// remark adds a sentence to the reading.
func (s *spell) remark(format string, args ...any) {
	s.remarks = append(s.remarks, fmt.Sprintf(format, args...))
}

func buildSpell(v rules.Setup) (spell, error) {
	a := applications[slices.IndexFunc(applications, func(a application) bool { return a.Name == v.Text("application") })]
	if err := a.check(v); err != nil {
		return spell{}, err
	}
	stretch, err := readStretch(v)
	if err != nil {
		return spell{}, err
	}
	base, ownPrice := house.Int(v, basePart).Fixed(a.baseFor(v)), house.Int(v, pricePart)
	s := spell{application: a, base: base, difficulty: base, extended: v.Bool("extended"), sum: []string{fmt.Sprint(a.Name, " ", base)}}
	for _, p := range a.prices {
		if n := a.amount(v, p.modifier); n > 0 && p.each > 0 {
			s.pay(p.modifier, ownPrice.Fixed(p.entry+n*p.each, slices.Index(priced, p.modifier), n))
		}
	}
	if channeled(v) && v.Bool("ranged") {
		s.pay("channeled range", 1)
	}
	if v.Bool("inappropriate") || channeled(v) && a.molds() {
		s.pay("inappropriate material", 2)
	}
	s.pay("stretch", stretch)
	if s.difficulty = v.Imply("difficulty", s.difficulty); v.Has("difficulty") {
		s.sum = []string{fmt.Sprint("given ", s.difficulty)}
	}
	if channeled(v) && !v.Bool("rote") && !v.Bool("indiscriminate") {
		s.pay("no technique", 2)
	}
	s.pay("active enhancements", v.Int("enhancements"))
	s.pay("hidden style", v.Int("hidden_style"))
	if s.floor = base - floorGap; v.Text("floor") == "total" {
		s.floor = s.difficulty - floorGap
	}
	return s, nil
}

// explain tells of what is bought by half, and lists the settings of the spell that do nothing. Played are those that
// count beside their price.
func (s *spell) explain(p *rules.Process, v rules.Setup, played []string) {
	a := s.application
	if v.Has("difficulty") {
		bought := generic.Map(a.prices, price.name)
		for _, name := range append(bought, "application", "inappropriate", "stretch", "connection", "hybrid_vigor", "connection_specialty") {
			p.IdleIf(name != "extended" && !slices.Contains(played, name),
				rules.Messagef("the difficulty to be worked out from the spell: leave %v out", rules.Named("difficulty")), name)
		}
	} else {
		if v.Int("extra_range") > 0 && !v.Bool("ranged") {
			p.Assume("Only the extra range is paid for; add %v to pay for the range itself.", rules.Set("ranged", "true"))
		}
		if v.Int("spared") > 0 && v.Int("zones") == 0 {
			p.Assume("People are spared, but no area is paid for; add %v for one.", rules.Set("zones", "1"))
		}
	}
	p.IdleIf(!a.takes("duration"), rules.Messagef("an %v that can be made to last", rules.Named("application")), "duration")
	p.IdleIf(v.Int("armor") < 2 && !slices.Contains(played, "armor"), rules.Messagef("a rating above 2, since less costs the same"), "armor")
	p.IdleIf(!v.Bool("no_roll"), rules.Messagef("%v, since it otherwise only limits what you can emulate", rules.Set("no_roll", "true")), "emulated_cost")
	p.IdleIf(channeled(v) && a.molds(), rules.Messagef("another %v than Channeling, whose creations always pay for it", rules.Named("source")), "inappropriate")
}

func (a application) setting() rules.Setting {
	return rules.Set("application", a.Name)
}

func (a application) molds() bool { return a.Name == "mold" || a.Name == "minion" }

func (a application) baseFor(v rules.Setup) int {
	switch {
	case a.Name == "mold":
		return v.Int("complexity")
	case a.Name != "emulate":
		return a.base
	case v.Bool("no_roll"):
		return a.base + 2*v.Int("emulated_cost")
	default:
		return a.base + v.Int("emulated")
	}
}

// amount is how many points or steps of a modifier are bought.
func (a application) amount(v rules.Setup, modifier string) int {
	switch {
	case modifier == "armor":
		return v.Int("armor") - 2
	case modifier == "recurs":
		return v.Option("recurs", recurrences)
	case modifier == "duration" && v.Has("duration"):
		return v.Option("duration", durations) - a.usual
	default:
		return v.Int(modifier)
	}
}

// check refuses modifiers that the application cannot take, or that do not go together.
func (a application) check(v rules.Setup) error {
	for _, m := range modifiers {
		if changed(v, m) && !a.takes(m.Name) && (m.Name != "duration" || v.Option("duration", durations) != a.usual) {
			return rules.Invalid(m.Name, "%v cannot take %v; it takes %v", a.setting(), rules.Named(m.Name),
				rules.JoinSettings(generic.Map(a.prices, func(p price) rules.Setting { return rules.Named(p.modifier) }), "and"))
		}
	}
	switch steps := a.amount(v, "duration"); {
	case steps < 0 || a.usual+steps > a.longest:
		return rules.Invalid("duration", "%v cannot take %v; use %s", a.setting(), rules.Set("duration", v.Text("duration")),
			english.Join(rules.OptionNames(durations[a.usual:a.longest+1]), "or"))
	case steps > 0 && a.molds() && channeled(v):
		return rules.Invalid("duration", "a channeled %s lasts only while it is kept up, so it cannot take a %v; %v plays its upkeep",
			a.Name, rules.Named("duration"), rules.Named("divineblood.mold"))
	case v.Int("emulated_cost") > v.Int("ability"):
		return rules.Refuse("emulated_cost", "is %d, but a power to emulate can cost no more than your %v, %d",
			v.Int("emulated_cost"), rules.Named("ability"), v.Int("ability"))
	case v.Bool("no_roll") && v.Int("emulated_cost") == 0:
		return rules.Refuse("no_roll", "needs %v, the AP cost from which the difficulty then comes", rules.Named("emulated_cost"))
	case v.Bool("no_roll") && v.Int("emulated") != usualEmulated:
		return rules.Refuse("emulated", "is the difficulty of a power's roll, but %v says that it has none; give one or the other", rules.Named("no_roll"))
	}
	return nil
}
