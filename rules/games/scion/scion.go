// Package scion models "Divinity Dice +", a variant of the Divinity Dice of Scion, second edition (Onyx Path
// Publishing). Stunts and collateral effects are priced, not played out.
package scion

import "portent/rules"

// Game is the Divinity Dice variant of Scion.
var Game = &rules.Game{
	Name:  "scion",
	Title: "Scion: Divinity Dice",
	Credit: "Scion is a game by Onyx Path Publishing. These rules follow “Divinity Dice +”, a variant of its second " +
		"edition's Divinity Dice.",
	Published: true,
	Summary:   "A demigod swaps dice of a d10 pool for Divinity Dice, which pay for Divine Stunts and can bring a Calamity.",
	Mechanics: []*rules.Mechanic{Roll, Scene},
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "With any Legend, at least one die of the pool is a Divinity Die; with none, no die is. " +
			"A Divinity Die gives one success on 7 to 9 and two on a 10."},
		{Source: rules.FromText, Text: "A Calamity is triggered when no Divinity Die succeeds. Its level is the number of 1s on " +
			"Divinity Dice: 2 more on a full pool, 1 more under Unchecked Abandon, 1 less on a failure, 1 less in a realm, and " +
			"1 less again with a personal tie to that realm. Relics and Fatebindings change it only if a 1 was rolled."},
		{Source: rules.FromText, Text: "With a Dominion Purview, a Mortal Failure takes the place of a calamitous failure."},
		{Source: rules.Outside, Text: "An ordinary d10 succeeds at the target number or more, and a 10 also rolls again, without " +
			"limit. Enhancement is added if any die succeeded. The roll succeeds when the total meets the difficulty, and a " +
			"surplus as large as the complication buys it off."},
		{Source: rules.Ruling, Text: "A Divinity Die does not roll again. With “Divinity 10s roll again” its 10 does, as another " +
			"Divinity Die whose 1 is not counted."},
		{Source: rules.Ruling, Text: "The text also calls any success on a full pool calamitous, which its first rule can never " +
			"give. “Full pool is calamitous” makes that a second trigger. A pool is full whenever all its dice are Divinity Dice."},
		{Source: rules.Ruling, Text: "A Calamity's level is held to 0 to 6, and level 0 is no Calamity."},
		{Source: rules.Ruling, Text: "With a Dominion Purview, any failure in which Divinity Dice were rolled and none succeeded " +
			"is a Mortal Failure at level 0, with or without 1s."},
		{Source: rules.Ruling, Text: "The text takes one level off for an Axis Mundi and also one for an Overworld or " +
			"Underworld. If your table reads the second as two, set “Otherworld relief” to 2."},
		{Source: rules.Ruling, Text: "Advice sets these prices against a success: 1 for each level of a Calamity, 1 for an unpaid " +
			"complication and 3 for a Mortal Failure. In a scene, each Calamity costs 1, and so does each level of the worst."},
		{Source: rules.LeftOut, Text: "What stunts, collateral effects and Mortal Failures then do (Scale, injuries, Legend " +
			"gained, harder social rolls): the table picks the effect and its target. Enter any that bears on a roll as " +
			"enhancement, difficulty or abandon."},
	},
}
