package mage

import (
	"slices"

	"portent/rules"
)

const (
	maxModifier = 3
	maxDice     = 20 // in any pool but Arete and Paradox
)

// The ways of casting, as castings lists them.
const (
	coincidental = iota
	vulgar
	witnessed
)

var castings = []rules.Option{
	{Name: "coincidental"}, {Name: "vulgar"}, {Name: "witnessed", Text: "vulgar with witnesses"},
}

// params puts a mechanic's own parameters among those that every casting has.
func params(own ...rules.Param) []rules.Param { return slices.Concat(mainParams, own, otherParams) }

var mainParams = []rules.Param{
	rules.IntParam("arete", "Arete", 3, 1, 10, "The dice that the mage rolls.", rules.Main, rules.Skill),
	rules.IntParam("sphere", "Sphere", 2, 1, 5,
		"The highest Sphere rating in the Effect. It sets the difficulty, and the Paradox of a botch.", rules.Main, rules.Outside.Mark),
	rules.EnumParam("casting", "Casting", castings, "How blatant the Effect is. It sets the difficulty and the Paradox.", rules.Main, rules.Outside.Mark),
}

var otherParams = []rules.Param{
	rules.OptionalIntParam("difficulty", "Difficulty", "the Sphere plus 3, 4 or 5, by casting", 2, 15, "The base difficulty, before modifiers."),
	rules.IntParam("modifier", "Modifier", 0, -10, 10,
		"Added to the difficulty. With Quintessence, the focus and the fringe, it counts for 3 at most either way."),
	rules.IntParam("quintessence", "Quintessence", 0, 0, 3, "Points spent to lower the difficulty, by 1 each.", rules.Lever, rules.Outside.Mark),
	rules.IntParam("spend_willpower", "Willpower to spend", 0, 0, 10,
		"Points spent on extra successes, as early as possible. A roll takes only one.", rules.Lever, rules.Outside.Mark),
	rules.BoolParam("specialty", "Specialty", "A 10 on the Arete roll counts as two hits.", rules.Outside.Mark),
	rules.BoolParam("fringe", "Fringe of the senses", "The target is far off, in cover or in fog: +1 difficulty."),
	rules.IntParam("focus_dice", "Focus dice", 0, 0, maxDice,
		"Dice for an act of violence that aids the magick, at difficulty 6. Up to three successes each lower the difficulty."),
	rules.IntParam("anti_magick", "Anti-magick", 0, 0, maxDice, "A foe's Prime dice, at difficulty 8. Each success raises the difficulty."),
	paradoxPoolParam,
	rules.BoolParam("backlash", "Backlash", "Roll for a backlash when the casting earns more than 5 Paradox.", rules.On),
	rules.IntParam("max_difficulty", "Highest difficulty", 9, 9, topDifficulty,
		"Past this, each point of difficulty adds a needed success instead. The wider game stops at 10.", rules.Ruling.Mark),
	rules.IntParam("failure_paradox", "Paradox on a failure", 1, 0, 1, "What vulgar magick earns when it fails without a botch.", rules.Ruling.Mark),
}

var paradoxPoolParam = rules.IntParam("paradox_pool", "Paradox pool", 0, 0, 100,
	"Paradox that the mage already carries. It adds dice to a backlash.", rules.Outside.Mark)
