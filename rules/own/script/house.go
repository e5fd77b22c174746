package script

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/own/script/interp"
)

// A houseRule is a script that extends a mechanic, or a whole game.
type houseRule struct {
	*script
	extends   string      // the name of the mechanic or game
	wholeGame *rules.Game // or nil
	extended  []*rules.Mechanic
	book      *rules.Mechanic // the one of those that is played
	replaced  []*rules.Part   // in the book's order
}

// isHouseRule reports whether the script declares extends. One with a step may keep other data under that name.
func (s *script) isHouseRule() bool {
	_, isText := s.globals["extends"].(starlark.String)
	return isText || s.globals.Has("extends") && !s.globals.Has("step")
}

// extend gives the mechanic that the script extends, with its parts replaced.
func (s *script) extend() (*rules.Mechanic, error) {
	h := &houseRule{script: s}
	for _, read := range []func() error{h.findBook, h.checkDeclarations, h.findParts, h.pick} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	m := *h.book
	m.Name, m.Title, m.Summary, m.Plays = filepath.Base(s.name), s.title, cmp.Or(s.outline.summary, m.Summary), []*rules.Mechanic{h.book}
	m.Params, m.Measures, m.Build = slices.Concat(s.params, m.Params), h.reworded(m.Measures), h.build
	if h.wholeGame != nil {
		m.Name, m.Title = m.Name+":"+shortName(h.book), s.title+": "+h.book.Title
	}
	if len(h.replaced) > 0 {
		m.Notes = slices.Concat([]rules.Note{{Source: rules.Ruling, Text: h.changes() + " The other rules here are as the book has them."}}, m.Notes)
	}
	m.Between.Carries = generic.Map(m.Between.Carries, func(c rules.Carry) rules.Carry {
		if first := c.First; first != nil {
			c.First = func(setup rules.Setup) rules.Value {
				setup.House = h.house(setup.Values)
				return first(setup)
			}
		}
		return c
	})
	s.headlines = slices.DeleteFunc(s.headlines, func(f rules.Figure) bool { return h.isForAnother(f.Ask, s.params) })
	s.dangers = slices.DeleteFunc(s.dangers, func(d rules.Danger) bool { return h.isForAnother(d.Ask, s.params) })
	s.params = slices.Concat(s.params, paramsOf(append([]*rules.Mechanic{h.book}, h.extended...)...)) // p holds them all
	return &m, h.addFigures(&m)
}

func (h *houseRule) findBook() error {
	r := &reader{script: h.script}
	name := r.text(r.get("extends", `"mage.cast"`))
	if r.err != nil {
		return r.err
	}
	var err error
	if h.extends, h.extended, err = Extendable(name); err != nil {
		return h.at("extends", "%w", err)
	}
	h.wholeGame = extendableGame(name)
	return nil
}

// Extendable finds a mechanic or a game that a house rule can extend, and gives its true name and its mechanics.
func Extendable(name string) (string, []*rules.Mechanic, error) {
	if game := extendableGame(name); game != nil {
		return game.Name, game.Mechanics, nil
	}
	all := slices.DeleteFunc(catalog.Mechanics(), func(m *rules.Mechanic) bool { return m.Parts == nil })
	if m := catalog.Find(name); slices.Contains(all, m) {
		return m.Name, []*rules.Mechanic{m}, nil
	}
	names := generic.Map(all, func(m *rules.Mechanic) string { return m.Name })
	names = append(names, slices.Compact(generic.Map(all, func(m *rules.Mechanic) string { return catalog.GameOf(m).Name }))...)
	return "", nil, fmt.Errorf("a house rule extends a game or one of the games' mechanics, and %s is not one%s", english.Quote(name), spelling.Suggest(names, name))
}

func (h *houseRule) checkDeclarations() error {
	if h.globals.Has("step") {
		return h.at("step", "a script that extends %s has no step of its own; take out either step or extends, or call play(%[1]q) in the step", h.extends)
	}
	for _, name := range []string{"labels", "success", "worst", "cost", "gain", "carries"} {
		if !h.globals.Has(name) {
			continue
		}
		fault := h.at(name, "a house rule keeps the measures of %s, so it cannot declare %s", h.extends, name)
		if err := h.misdeclared(name, fault); err != nil {
			return err
		}
	}
	if h.outline.tallies != nil {
		return h.at("extends", "a house rule keeps the measures of %s, so it cannot tally %s", h.extends, h.outline.tallies[0])
	}
	for _, p := range h.params {
		if spelling.Find(rules.ParamNames(paramsOf(h.extended...)), p.Name) >= 0 {
			return h.at("params", "%s already has the parameter %s; take it out of params and read p.%[2]s, or give yours another name", h.extends, p.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(h.prices)) {
		if h.globals.Has("prices") && !h.isDanger(name) {
			return h.at("prices", "a house rule can price only its own dangers, and %s is not one", english.Quote(name))
		}
	}
	return nil
}

func (h *houseRule) findParts() error {
	for _, part := range partsOf(h.extended) {
		f, err := h.function(part.Name, part.Arguments()...)
		if err != nil {
			return err
		}
		for i, name := range h.outline.arguments[part.Name] {
			if at := slices.Index(part.Arguments(), name); at >= 0 && at != i {
				return h.at(part.Name, "%s has %s in the wrong place; it must begin def %s:", part.Name, name, part.Signature())
			}
		}
		if f != nil {
			h.replaced = append(h.replaced, part)
		}
	}
	names := partNames(partsOf(h.extended))
	for _, name := range slices.Sorted(maps.Keys(h.globals)) {
		if _, isFunction := h.globals[name].(*interp.Function); isFunction && h.outline.uses[name] <= 1 && !slices.Contains(names, name) {
			return h.at(name, "nothing calls %s, and %s has no part of that name%s", name, h.extends, spelling.Suggest(names, name))
		}
	}
	return nil
}

func partNames(parts []*rules.Part) []string {
	return generic.Map(parts, func(p *rules.Part) string { return p.Name })
}

func (h *houseRule) changes() string {
	return fmt.Sprintf("A house rule replaces the book's %s.", strings.ReplaceAll(english.Join(partNames(h.replaced), "and"), "_", " "))
}

// house fixes the parameters.
func (h *houseRule) house(values rules.Values) *rules.House {
	g, house := h.newGame(values), &rules.House{Parts: map[*rules.Part]rules.Replacement{}}
	solver := new(sharedSolver)
	for _, part := range h.replaced {
		house.Parts[part] = &replacement{game: g, part: part, function: h.globals[part.Name].(*interp.Function), solver: solver}
	}
	return house
}

func (h *houseRule) build(setup rules.Setup) (*rules.Process, error) {
	setup.House = h.house(setup.Values)
	p, err := h.book.Build(setup)
	if fault := setup.House.Fault.Load(); fault != nil {
		return nil, *fault
	} else if err != nil || len(h.replaced) == 0 {
		return p, err
	}
	if p.Measures != nil {
		p.Measures = h.reworded(p.Measures)
	}
	h.restate(p)
	newMachine := p.New
	p.New = func() rules.Machine { return stopping{rules.Drive(newMachine())} }
	return p, nil
}

// restate takes back what a process says that holds only for the book's parts.
func (h *houseRule) restate(p *rules.Process) {
	settings := generic.FlatMap(h.replaced, func(part *rules.Part) []string { return part.Settings })
	p.Assumptions = slices.DeleteFunc(p.Assumptions, func(m rules.Message) (quotes bool) {
		m.Words(func(s rules.Setting) string {
			quotes = quotes || slices.Contains(settings, s.Param)
			return ""
		})
		return quotes
	})
	p.Assume("%s", h.changes())
	p.Idle, p.Tails = nil, nil // a part can read any parameter, and give what the book's dice never do
	for _, name := range settings {
		p.IdleIf(!h.outline.mayRead(name), rules.Messagef("a house rule that reads it, as p.%s", name), name)
	}
}

// reworded takes from labels the texts that quote a replaced part.
func (h *houseRule) reworded(measures []rules.Measure) []rules.Measure {
	return generic.Map(measures, func(m rules.Measure) rules.Measure {
		if slices.ContainsFunc(h.replaced, func(p *rules.Part) bool { return p.Rewords == m.Name }) {
			m.Labels = generic.Map(m.Labels, func(l rules.Label) rules.Label {
				l.Text = ""
				return l
			})
		}
		return m
	})
}
