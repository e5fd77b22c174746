package scion

import "portent/rules"

const (
	maxPool  = 60
	maxLevel = 6

	// What advice pays to avoid each, where a level of Calamity is 1.
	mortalPrice       = 3
	complicationPrice = 1

	oneFlood = "the session's one flood"
)

// poolParams describe the dice and the task, and circumstanceParams what changes a Calamity. Both mechanics take them.
var (
	poolParams = []rules.Param{
		{Name: "pool", Title: "Pool", Help: "All the dice rolled, Divinity Dice included.",
			Min: 1, Max: maxPool, Default: rules.IntValue(8), Main: true, Skill: true},
		{Name: "divinity", Title: "Divinity Dice", Help: "How many of the dice are Divinity Dice. At or above the pool, all are; with any Legend, 0 counts as 1.",
			Max: maxPool, Default: rules.IntValue(1), Main: true, Skill: true},
		{Name: "legend", Title: "Legend", Help: "Points in the Legend pool. At 0 no Divinity Dice are rolled; all higher values play alike.",
			Max: 20, Default: rules.IntValue(1)},
		{Name: "difficulty", Title: "Difficulty", Help: "The successes needed.",
			Min: 1, Max: 30, Default: rules.IntValue(2), Source: rules.Outside, Main: true},
		{Name: "enhancement", Title: "Enhancement", Help: "Successes added if any die succeeds. Unchecked Abandon gives 4, once.",
			Max: 30, Default: rules.IntValue(0), Source: rules.Outside, Main: true,
			Lever: true, Takes: "a Relic, a Knack or another source of Enhancement"},
		{Name: "complication", Title: "Complication", Help: "The surplus successes that buy off a side effect.",
			Max: 30, Default: rules.IntValue(0), Source: rules.Outside},
		{Name: "target", Title: "Target number", Help: "What an ordinary die must show. Divinity Dice always need 7.",
			Min: 2, Max: 10, Default: rules.IntValue(7), Source: rules.Outside},
	}
	circumstanceParams = []rules.Param{
		{Name: "dominion", Title: "Dominion Purview", Help: "The Scion has one, and so suffers Mortal Failures instead of calamitous ones.",
			Kind: rules.Bool, Default: rules.BoolValue(false)},
		{Name: "realm", Title: "Realm", Help: "Where the roll is made. A realm softens a Calamity.",
			Kind: rules.Enum, Default: rules.TextValue("none"), Options: []rules.Option{
				{Name: "none", Text: "the mortal world"},
				{Name: "axis_mundi", Text: "an Axis Mundi"},
				{Name: "otherworld", Text: "an Overworld or Underworld"},
			}},
		{Name: "connected", Title: "Tied to the realm", Help: "A Sanctum or Realm Fatebinding takes one more level off. It counts only in a realm.",
			Kind: rules.Bool, Default: rules.BoolValue(false)},
		{Name: "calamity_modifier", Title: "Calamity modifier", Help: "Levels from Relics or Fatebindings, counted only if a Divinity Die shows a 1.",
			Min: -10, Max: 10, Default: rules.IntValue(0)},
		{Name: "abandon", Title: "Unchecked Abandon", Help: "The stunt's lasting price: one more level on every Calamity. Enter its one-time +4 as Enhancement.",
			Kind: rules.Bool, Default: rules.BoolValue(false)},
		{Name: "full_pool_calamity", Title: "Full pool is calamitous", Help: "Any success on a pool of only Divinity Dice triggers a Calamity.",
			Kind: rules.Bool, Default: rules.BoolValue(true), Source: rules.Ruling},
		{Name: "divinity_explodes", Title: "Divinity 10s roll again", Help: "A 10 on a Divinity Die gives two successes and rolls again.",
			Kind: rules.Bool, Default: rules.BoolValue(false), Source: rules.Ruling},
		{Name: "otherworld_relief", Title: "Otherworld relief", Help: "The levels that an Overworld or Underworld takes off a Calamity.",
			Max: maxLevel, Default: rules.IntValue(1), Source: rules.Ruling},
	}
)
