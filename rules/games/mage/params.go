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
	{Name: "arete", Title: "Arete", Help: "The dice that the mage rolls.",
		Min: 1, Max: 10, Default: rules.IntValue(3), Main: true, Skill: true},
	{Name: "sphere", Title: "Sphere", Help: "The highest Sphere rating in the Effect. It sets the difficulty, and the Paradox of a botch.",
		Min: 1, Max: 5, Default: rules.IntValue(2), Main: true, Source: rules.Outside},
	{Name: "casting", Title: "Casting", Help: "How blatant the Effect is. It sets the difficulty and the Paradox.",
		Kind: rules.Enum, Options: castings, Default: rules.TextValue("coincidental"), Main: true, Source: rules.Outside},
}

var otherParams = []rules.Param{
	{Name: "difficulty", Title: "Difficulty", Help: "The base difficulty, before modifiers.",
		Min: 2, Max: 15, Unset: "the Sphere plus 3, 4 or 5, by casting"},
	{Name: "modifier", Title: "Modifier", Help: "Added to the difficulty. With Quintessence, the focus and the fringe, it counts for 3 at most either way.",
		Min: -10, Max: 10, Default: rules.IntValue(0)},
	{Name: "quintessence", Title: "Quintessence", Help: "Points spent to lower the difficulty, by 1 each.",
		Max: 3, Default: rules.IntValue(0), Lever: true, Source: rules.Outside},
	{Name: "spend_willpower", Title: "Willpower to spend", Help: "Points spent on extra successes, as early as possible. A roll takes only one.",
		Max: 10, Default: rules.IntValue(0), Lever: true, Source: rules.Outside},
	{Name: "specialty", Title: "Specialty", Help: "A 10 on the Arete roll counts as two hits.",
		Kind: rules.Bool, Default: rules.BoolValue(false), Source: rules.Outside},
	{Name: "fringe", Title: "Fringe of the senses", Help: "The target is far off, in cover or in fog: +1 difficulty.",
		Kind: rules.Bool, Default: rules.BoolValue(false)},
	diceParam("focus_dice", "Focus dice", "Dice for an act of violence that aids the magick, at difficulty 6. Up to three successes each lower the difficulty."),
	diceParam("anti_magick", "Anti-magick", "A foe's Prime dice, at difficulty 8. Each success raises the difficulty."),
	paradoxPoolParam,
	{Name: "backlash", Title: "Backlash", Help: "Roll for a backlash when the casting earns more than 5 Paradox.",
		Kind: rules.Bool, Default: rules.BoolValue(true)},
	{Name: "max_difficulty", Title: "Highest difficulty", Help: "Past this, each point of difficulty adds a needed success instead. The wider game stops at 10.",
		Min: 9, Max: topDifficulty, Default: rules.IntValue(9), Source: rules.Ruling},
	{Name: "failure_paradox", Title: "Paradox on a failure", Help: "What vulgar magick earns when it fails without a botch.",
		Max: 1, Default: rules.IntValue(1), Source: rules.Ruling},
}

func diceParam(name, title, help string) rules.Param {
	return rules.Param{Name: name, Title: title, Help: help, Max: maxDice, Default: rules.IntValue(0)}
}

var paradoxPoolParam = rules.Param{Name: "paradox_pool", Title: "Paradox pool", Help: "Paradox that the mage already carries. It adds dice to a backlash.",
	Max: 100, Default: rules.IntValue(0), Source: rules.Outside}
