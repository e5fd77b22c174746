// Package twentybelow models the chapter of 20 Below on Fate Tokens, Ki and Kotodama, with as much of the core roll
// and of combat as it leans on. Whatever the story decides (how often a Flaw bites, what the GM charges) is a parameter.
package twentybelow

import "portent/rules"

// Game is 20 Below.
var Game = &rules.Game{
	Name:      "twentybelow",
	Title:     "20 Below",
	Credit:    "These rules follow the chapter on Fate of the role-playing game 20 Below.",
	Published: true,
	Summary:   "Characters roll 2d10 under a target, burn Ki to stay standing, and spend Fate Tokens, which pass to the GM, to speak facts into the world.",
	Mechanics: []*rules.Mechanic{Roll, Exertion, Gifts, Fight, Kotodama, Tide},
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "A character's Ki is their strongest Element plus 8. They hold at most 3 × Stamina + 1 " +
			"Fate Tokens, and lose any earned past that. A core roll that totals exactly their Klotho earns one."},
		{Source: rules.FromText, Text: "Exhausted adds up: Disadvantage on physical rolls at level 1 and on all rolls at 2, no Fast " +
			"actions at 3, one more Ki for each spend at 4, and unconsciousness at 5."},
		{Source: rules.Outside, Text: "The core roll is 2d10, at or under Element + Difficulty, so a higher Difficulty is easier. " +
			"Advantage keeps the lower two of 3d10, and Disadvantage the higher two. A 2 always succeeds, and a 20 always fails."},
		{Source: rules.Outside, Text: "Elements run from 1 to 10, and Stamina, Klotho and the other sub-stats from 0 to 10. " +
			"A character starts with one Fate Token."},
		{Source: rules.LeftOut, Text: "Movement at Exhausted 3, and Exhausted from cold or heat, which no rest clears on the spot: " +
			"the chapter gives no rules for distance or weather."},
	},
}
