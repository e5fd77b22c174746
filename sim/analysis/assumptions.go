package analysis

import (
	"reflect"
	"slices"

	"portent/rules"
	"portent/scenarios"
)

// An Assumption is something that moves an answer, and that no rule text gives.
type Assumption struct {
	Text  rules.Message
	Habit bool // it tells how choices are made
	Aim   bool // it tells what a good player aims at
	Empty bool // it names an output that has no results
	Point int  // the first at which it holds
	// Varies means that it is otherwise at some other point of that variant.
	Varies bool
	// Variants are those that have it.
	Variants []*scenarios.Variant
}

// An Idle setting was given, and has no effect.
type Idle struct {
	Variant *scenarios.Variant
	Param   rules.Param
	Needs   rules.Message
}

// caveats are what one point's process says of its own answer.
type caveats struct {
	assumptions []Assumption
	idle        []rules.Idle // only settings that were given
	unused      []string     // main parameters that are idle at their defaults
}

func caveatsOf(j job, advised bool) *caveats {
	g, p := &caveats{}, j.Process
	if j.best != nil {
		g.assumptions, advised = append(g.assumptions, Assumption{Text: rules.Messagef("Each choice aims at %s.", j.best.words()), Aim: true}), true
	} else if p.Habit.IsSet() {
		g.assumptions = append(g.assumptions, Assumption{Text: p.Habit, Habit: true})
	}
	if j.best == nil && len(j.point.Player().Bans) > 0 {
		g.assumptions = append(g.assumptions, Assumption{Text: rules.Messagef("Where the habit's option is banned, you take the first that is left.")})
	}
	for _, text := range j.point.Variant.Empty {
		g.assumptions = append(g.assumptions, Assumption{Text: text, Empty: true})
	}
	for _, text := range p.Assumptions {
		g.assumptions = append(g.assumptions, Assumption{Text: text})
	}
	for _, one := range p.Idle {
		if advised && one.UnderHabit {
			continue
		}
		if j.point.Variant.Given.Has(one.Param) || j.point.Scenario.Varies(one.Param) {
			g.idle = append(g.idle, one)
		} else if slices.ContainsFunc(j.point.Variant.Params, func(p rules.Param) bool { return p.Main && p.Name == one.Param }) {
			g.unused = append(g.unused, one.Param)
		}
	}
	return g
}

// assumptions gives each once. Of those that change along a sweep, it gives the first, but no habit: that is
// what is being swept.
func assumptions(s *scenarios.Scenario, byPoint []*caveats) []Assumption {
	var all []Assumption
	same := func(a Assumption) func(Assumption) bool {
		return func(b Assumption) bool { return reflect.DeepEqual(a.Text, b.Text) }
	}
	for first := 0; first < len(byPoint); first += s.Grid() {
		points := byPoint[first : first+s.Grid()]
		most := slices.MaxFunc(indices(points), func(a, b int) int { return len(points[a].assumptions) - len(points[b].assumptions) })
		for _, a := range points[most].assumptions {
			a.Point = first + most
			a.Varies = slices.ContainsFunc(points, func(g *caveats) bool { return !slices.ContainsFunc(g.assumptions, same(a)) })
			if a.Habit && a.Varies {
				continue
			}
			told := findOrAdd(&all, a, func(b Assumption) bool { return same(a)(b) && a.Varies == b.Varies })
			told.Variants = append(told.Variants, s.VariantOf(first))
		}
	}
	return all
}

// unused lists the main parameters that were left at their defaults, and are idle at every point.
func unused(byPoint []*caveats) []string {
	return slices.DeleteFunc(slices.Clone(byPoint[0].unused), func(name string) bool {
		return slices.ContainsFunc(byPoint, func(g *caveats) bool { return !slices.Contains(g.unused, name) })
	})
}

// idle lists the settings that are idle at every point that has their value: for one of the plain parameters, in all
// the variants that keep it.
func idle(s *scenarios.Scenario, byPoint []*caveats) []Idle {
	var all []Idle
	for v, variant := range s.Variants {
		for _, one := range byPoint[v*s.Grid()].idle {
			p, err := rules.FindParam("", variant.Params, one.Param)
			value := variant.Given[one.Param].String()
			inherited := v > 0 && value == s.Variants[0].Given[one.Param].String()
			if err != nil || inherited || !s.Varies(p.Name) && value == p.Default.String() {
				continue
			}
			matters := false
			for i, g := range byPoint {
				other := s.VariantOf(i)
				keeps := other == variant || v == 0 && other.Given[p.Name].String() == value && slices.Contains(rules.ParamNames(other.Params), p.Name)
				matters = matters || keeps && !slices.ContainsFunc(g.idle, func(i rules.Idle) bool { return i.Param == p.Name })
			}
			if !matters {
				all = append(all, Idle{variant, p, one.Needs})
			}
		}
	}
	return all
}
