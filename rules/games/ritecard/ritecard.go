// Package ritecard plays the Rite Cards of Ikezu-Ishi, Jason Kenney's hack of Cairn: one cast, or a day of them,
// on the book's feedback table or a designer's own.
//
// A character is reduced to free inventory slots and maximum HP. What a rite does, and harm that changes no later
// roll, are named but not played out.
package ritecard

import "portent/rules"

// Game is the Rite Cards.
var Game = &rules.Game{
	Name:      "ritecard",
	Title:     "Rite Cards",
	Credit:    "Rite Cards come from Ikezu-Ishi, by Jason Kenney, a hack of Yochai Gal's Cairn.",
	Published: true,
	Summary: "A caster invests up to four Focus Dice in a rite. More dice make it stronger, but high faces bring Fatigue, " +
		"and matching faces bring feedback that worsens with the sum.",
	Mechanics: []*rules.Mechanic{Cast, Day},
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "Each Focus Die that shows 4 or more gives one Fatigue, and still counts toward the rite."},
		{Source: rules.FromText, Text: "If any dice match, the sum of the dice picks a row of the feedback table."},
		{Source: rules.Outside, Text: "Some rites cost Fatigue of their own, whatever the dice show."},
		{Source: rules.Ruling, Text: "The sum is that of all the dice, and it is looked up once, even for a triple or two pairs."},
		{Source: rules.Ruling, Text: "A backfire gives no effect. A rite that fails still spends its charge and gives its Fatigue."},
		{Source: rules.Ruling, Text: "In a table of your own, a sum that two rows cover goes to the first, and a match whose sum no row covers does no harm. " +
			"Every report names such overlaps and gaps."},
		{Source: rules.Ruling, Text: "Advice counts a Fatigue as costing 1, feedback that hampers for a time 2, lasting harm 20 and death 100. " +
			"Each die that takes effect is worth 1; without that, one die would always be best."},
		{Source: rules.LeftOut, Text: "Which hand or limb is lost, the d4 off each ability on row 22, and the toll of being deprived. " +
			"Portent keeps no character sheet, and none of them changes a later cast's dice."},
		{Source: rules.LeftOut, Text: "Crafting, range, and how a chain reaction or a reversal plays out. No dice decide them."},
	},
}
