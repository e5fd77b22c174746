// Package catalog lists every built-in game and mechanic.
package catalog

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/games/divineblood"
	"portent/rules/games/mage"
	"portent/rules/games/ritecard"
	"portent/rules/games/scion"
	"portent/rules/games/twentybelow"
	"portent/rules/own/notation"
	"portent/rules/own/randomtable"
)

// Games are in the order that the manual and the tour take them. A new game is one line here.
var Games = takingCarried(
	ritecard.Game,
	mage.Game,
	divineblood.Game,
	scion.Game,
	twentybelow.Game,
	notation.Game,
	randomtable.Game,
)

// takingCarried lets one casting of any game set what a sequence would carry into it.
func takingCarried(games ...*rules.Game) []*rules.Game {
	for _, game := range games {
		for _, m := range game.Mechanics {
			m.TakeCarried()
		}
	}
	return games
}

// Mechanics lists the mechanics of all games.
func Mechanics() []*rules.Mechanic {
	return generic.FlatMap(Games, func(g *rules.Game) []*rules.Mechanic { return g.Mechanics })
}

// Names lists the names of all mechanics.
func Names() []string {
	return generic.Map(Mechanics(), func(m *rules.Mechanic) string { return m.Name })
}

// Find returns the mechanic with a name, however it is typed, or nil.
func Find(name string) *rules.Mechanic {
	if i := spelling.Find(Names(), name); i >= 0 {
		return Mechanics()[i]
	}
	return nil
}

// GamesOf lists the games that m belongs to or is made of.
func GamesOf(m *rules.Mechanic) []*rules.Game {
	own := generic.Filter(Games, func(g *rules.Game) bool { return slices.Contains(g.Mechanics, m) })
	return generic.Unique(append(own, generic.FlatMap(m.Plays, GamesOf)...))
}

// GameOf returns the game that m belongs to, or nil for a user's script.
func GameOf(m *rules.Mechanic) *rules.Game {
	game, _ := generic.Find(Games, func(g *rules.Game) bool { return slices.Contains(g.Mechanics, m) })
	return game
}
