// Package divineblood plays the Control powers of Divine Blood, a game of the Fate family built on Strands of Fate.
//
// It follows one casting at a time, from the caster's side. The GM's compels and the power's own maneuvers are not
// played, and consequences use Fate Core's scale, since the rules for them lie outside the chapter on powers.
package divineblood

import "portent/rules"

// Game is Divine Blood.
var Game = &rules.Game{
	Name:      "divineblood",
	Title:     "Divine Blood",
	Credit:    "Divine Blood is a game of the Fate family, built on Strands of Fate, and belongs to its makers.",
	Published: true,
	Summary: "A Control lets a psychic, a God or a magus build any effect from a list of prices. The difficulty is soon past any roll, " +
		"so the question is how to pay for it: in stress, in a risky contest, or in time and preparation.",
	Mechanics: []*rules.Mechanic{activate, attack, defend, block, maneuver, mold, focus, ritual, highMagic, highMagicAttack, delve, hold},
	Notes: []rules.Note{
		{Source: rules.Outside, Text: "A roll is four Fate dice plus a rank. It succeeds if it meets the difficulty, and has spin if it is 3 or more over."},
		{Source: rules.Outside, Text: "In each round of a contest the higher total takes a victory, or two with spin, and a tie gives none. Three victories win."},
		{Source: rules.FromText, Text: "A spell's difficulty is its application's base plus the modifiers bought. " +
			"An activation that falls short deals the shortfall as stress, but the power works unless the total is under the floor."},
		{Source: rules.Ruling, Text: "The floor is 3 under the application's base, not under the whole difficulty: the Shield of Chi example works only so. " +
			"Giving a difficulty does not move the base."},
		{Source: rules.Ruling, Text: "Durations step from a round to a scene, an hour and a day. Ignoring armor costs +2, as it does in a sample recipe."},
		{Source: rules.Ruling, Text: "To emulate a power that has no roll, twice its AP cost is taken as its difficulty, and emulation's +2 is added as usual."},
		{Source: rules.Ruling, Text: "Where a printed example disagrees with the rules, the rules win. Chi-Slash is 10 with channeled range, not 9. All Access is 8, not 7. " +
			"Sheltered Child is 5 and a Fate Point, not 7. A delved Armor Rating of 3 is 4, not 3. The delve for a day of cheer is opposed at 4, not 7. " +
			"Chelsea's conjuration is 3 over, not 4."},
		{Source: rules.FromText, Text: "Once the dice are seen, an invoke adds +2, rerolls your dice or makes the other side reroll. " +
			"A persistent Aspect can be invoked on every roll for nothing."},
		{Source: rules.Ruling, Text: "An opposed roll is one result: your dice less theirs, which can be typed as +1 vs -2. " +
			"While you hold an invoke it is two results, your dice and then theirs, since either may be rerolled."},
		{Source: rules.Ruling, Text: "Invokes are used cheapest first: persistent Aspects, then free invokes, then Fate Points."},
		{Source: rules.Ruling, Text: "By habit you add the fewest +2s that make a roll succeed, or failing that tie a contest round. " +
			"If none will, you reroll dice that are 2 or more against you when that could still help, and otherwise save your invokes. " +
			"Where each point short is stress or harm, you add all that you can, but reroll dice 3 or more against you unless adding is the sure way to avoid a fizzle."},
		{Source: rules.Outside, Text: "Stress past your track must be covered by consequences, one of each: minor 2, major 4, severe 6 and extreme 8. " +
			"Past those you are defeated. This is Fate Core's scale, and is unconfirmed for this game."},
		{Source: rules.Ruling, Text: "All the stress of one casting is set against one track, with every consequence still free."},
		{Source: rules.Ruling, Text: "Advice sets these prices against a success: 1 for each point of stress or harm, 2 for a Fate Point, 2 for a backlash " +
			"spilled on others, 5 for a severe consequence or worse, 10 more for an extreme one or worse, and 100 more for defeat."},
		{Source: rules.LeftOut, Text: "Compels, and maneuvers by the power itself, since the GM chooses when they come. A lasting one is a negative bonus."},
		{Source: rules.LeftOut, Text: "What a GM adds for an intricate maneuver, poor conditions or a weak sympathy, since the text has no scale for them. Give the difficulty instead."},
		{Source: rules.LeftOut, Text: "How an emulated power's AP cost is built up, and which powers can be emulated, since their list lies outside the chapter. Give the final cost."},
		{Source: rules.LeftOut, Text: "Which track takes the stress, and how far a ranged power reaches, since neither changes a roll."},
		{Source: rules.LeftOut, Text: "What advantages cost, how many rotes you know, and which applications or ways of casting you have bought: they decide what you may try, not how it goes."},
		{Source: rules.LeftOut, Text: "Recognizing a channeler's style, with Dark Style and Blank Style, since that is an onlooker's roll."},
		{Source: rules.LeftOut, Text: "The Price of White and Black Magic, which is paid in the story."},
	},
}
