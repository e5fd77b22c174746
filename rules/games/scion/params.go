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
		rules.IntParam("pool", "Pool", 8, 1, maxPool, "All the dice rolled, Divinity Dice included.", rules.Main, rules.Skill),
		rules.IntParam("divinity", "Divinity Dice", 1, 0, maxPool,
			"How many of the dice are Divinity Dice. At or above the pool, all are; with any Legend, 0 counts as 1.", rules.Main, rules.Skill),
		rules.IntParam("legend", "Legend", 1, 0, 20, "Points in the Legend pool. At 0 no Divinity Dice are rolled; all higher values play alike."),
		rules.IntParam("difficulty", "Difficulty", 2, 1, 30, "The successes needed.", rules.Main, rules.Outside.Mark),
		rules.IntParam("enhancement", "Enhancement", 0, 0, 30,
			"Successes added if any die succeeds. Unchecked Abandon gives 4, once.",
			rules.Main, rules.LeverTaking("a Relic, a Knack or another source of Enhancement"), rules.Outside.Mark),
		rules.IntParam("complication", "Complication", 0, 0, 30, "The surplus successes that buy off a side effect.", rules.Outside.Mark),
		rules.IntParam("target", "Target number", 7, 2, 10, "What an ordinary die must show. Divinity Dice always need 7.", rules.Outside.Mark),
	}
	circumstanceParams = []rules.Param{
		rules.BoolParam("dominion", "Dominion Purview", "The Scion has one, and so suffers Mortal Failures instead of calamitous ones."),
		rules.EnumParam("realm", "Realm", []rules.Option{
			{Name: "none", Text: "the mortal world"},
			{Name: "axis_mundi", Text: "an Axis Mundi"},
			{Name: "otherworld", Text: "an Overworld or Underworld"},
		}, "Where the roll is made. A realm softens a Calamity."),
		rules.BoolParam("connected", "Tied to the realm", "A Sanctum or Realm Fatebinding takes one more level off. It counts only in a realm."),
		rules.IntParam("calamity_modifier", "Calamity modifier", 0, -10, 10, "Levels from Relics or Fatebindings, counted only if a Divinity Die shows a 1."),
		rules.BoolParam("abandon", "Unchecked Abandon", "The stunt's lasting price: one more level on every Calamity. Enter its one-time +4 as Enhancement."),
		rules.BoolParam("full_pool_calamity", "Full pool is calamitous",
			"Any success on a pool of only Divinity Dice triggers a Calamity.", rules.On, rules.Ruling.Mark),
		rules.BoolParam("divinity_explodes", "Divinity 10s roll again", "A 10 on a Divinity Die gives two successes and rolls again.", rules.Ruling.Mark),
		rules.IntParam("otherworld_relief", "Otherworld relief", 1, 0, maxLevel,
			"The levels that an Overworld or Underworld takes off a Calamity.", rules.Ruling.Mark),
	}
)
