package script

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/own/sequence"
)

// SplitName parts a name such as "dice.star:attack" into a script's file and the mechanic that it picks from a house rule
// for a whole game. Any other name is all file.
func SplitName(name string) (file, picked string) {
	if i := strings.LastIndex(name, ":"); i >= 0 && strings.EqualFold(filepath.Ext(name[:i]), ".star") {
		return name[:i], strings.TrimSpace(name[i+1:])
	}
	return name, ""
}

// A GameRule is a house rule for a whole game. It is the error of loading one without picking a mechanic.
type GameRule struct {
	File, Title, Summary string
	Game                 *rules.Game
	Replaced             []*rules.Part
}

// NameOf gives the name that plays one of the game's mechanics under the rule.
func (g *GameRule) NameOf(m *rules.Mechanic) string { return g.File + ":" + shortName(m) }

// ReplacedIn names the parts of one of the game's mechanics that the rule replaces.
func (g *GameRule) ReplacedIn(m *rules.Mechanic) []string {
	return partNames(slices.DeleteFunc(slices.Clone(m.Parts), func(p *rules.Part) bool { return !slices.Contains(g.Replaced, p) }))
}

func (g *GameRule) Error() string {
	return fmt.Sprintf("this house rule changes all of %s, so name what to play after it, as in %s; it has %s",
		g.Game.Title, g.NameOf(g.Game.Mechanics[0]), english.Join(generic.Map(g.Game.Mechanics, shortName), "and"))
}

// shortName is a mechanic's name within its game.
func shortName(m *rules.Mechanic) string { return m.Name[strings.Index(m.Name, ".")+1:] }

// extendableGame finds a game that a house rule can extend, or gives nil.
func extendableGame(name string) *rules.Game {
	i := spelling.Find(generic.Map(catalog.Games, func(g *rules.Game) string { return g.Name }), name)
	if i < 0 || partsOf(catalog.Games[i].Mechanics) == nil {
		return nil
	}
	return catalog.Games[i]
}

// pick finds the mechanic that the script's name picks, with or without its game's name.
func (h *houseRule) pick() error {
	names := generic.Map(h.extended, shortName)
	i := max(spelling.Find(names, h.picked), slices.Index(h.extended, catalog.Find(h.picked)))
	switch {
	case h.picked == "" && h.wholeGame != nil:
		return &GameRule{File: h.name, Title: h.title, Summary: h.outline.summary, Game: h.wholeGame, Replaced: h.replaced}
	case h.picked == "":
		i = 0
	case i < 0:
		return fmt.Errorf("this house rule extends %s, which has no %s%s", h.extends, english.Quote(h.picked), spelling.Suggest(names, h.picked))
	}
	h.book = h.extended[i]
	h.replaced = slices.DeleteFunc(h.replaced, func(p *rules.Part) bool { return !slices.Contains(h.book.Parts, p) })
	return nil
}

// partsOf lists the parts of some mechanics, each once.
func partsOf(mechanics []*rules.Mechanic) []*rules.Part {
	return generic.Unique(generic.FlatMap(mechanics, func(m *rules.Mechanic) []*rules.Part { return m.Parts }))
}

// paramsOf lists the parameters of some mechanics, with those that they have only in a sequence, each name once.
func paramsOf(mechanics ...*rules.Mechanic) []rules.Param {
	all := generic.FlatMap(mechanics, func(m *rules.Mechanic) []rules.Param { return sequence.Step{Mechanic: m}.Params() })
	return generic.UniqueBy(all, func(p rules.Param) string { return p.Name })
}

// isForAnother reports whether an ask suits some of the mechanics that the script extends, but not the one picked.
func (h *houseRule) isForAnother(text string, own []rules.Param) bool {
	suits := func(m *rules.Mechanic) bool {
		params := slices.Concat(own, m.Params)
		_, err := ask.ParseAt(text, m.Measures, params, rules.WithDefaults(params, nil))
		return err == nil
	}
	return !suits(h.book) && slices.ContainsFunc(h.extended, suits)
}
