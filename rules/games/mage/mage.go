// Package mage plays spellcasting in Mage: the Ascension, 20th anniversary edition: single casts, extended rituals,
// attacks, and blows aided by magick, each with its Paradox and backlash.
//
// It follows one casting by one mage. The Storyteller's judgements (which Spheres, how many successes, whether the
// Effect is vulgar) are parameters, and a backlash is given by its severity, not played out.
package mage

import "portent/rules"

// Game is Mage: the Ascension.
var Game = &rules.Game{
	Name:      "mage",
	Title:     "Mage: the Ascension",
	Credit:    "Mage: the Ascension, 20th anniversary edition, is published by Onyx Path under licence from White Wolf.",
	Published: true,
	Summary: "A mage rolls a ten-sided die for each dot of Arete and counts successes. " +
		"Blatant or botched magick earns Paradox, and enough Paradox at once brings a backlash.",
	Mechanics: []*rules.Mechanic{Cast, Ritual, Attack, Strike},
	Notes: []rules.Note{
		outside("A die at or above the difficulty is a hit, and each 1 cancels a hit, down to a net of 0. " +
			"A roll botches only if it has a 1 and no hit at all. With a specialty, a 10 is two hits."),
		outside("A Willpower point adds one success to the net, and that roll cannot botch."),
		outside("The base difficulty is the highest Sphere plus 3 if the Effect is coincidental, 4 if vulgar, and 5 if vulgar and witnessed. " +
			"Each point of Quintessence lowers it by 1."),
		fromText("Modifiers together move the difficulty by 3 at most, and never below 3. A target at the fringe of the senses is +1. " +
			"An act of violence used as a focus is -1 for each success, up to three."),
		fromText("Anti-magick is rolled at difficulty 8. Each success is +1 difficulty, and costs its user a point of Quintessence."),
		outside("A success earns no Paradox if coincidental, else 1. A botch earns the Sphere's rating if coincidental, " +
			"one more if vulgar, and twice that if witnessed."),
		fromText("More than 5 Paradox from one casting calls for a backlash roll."),
		outside("A backlash rolls the whole Paradox pool at difficulty 6. A botch clears the pool harmlessly. " +
			"Up to 10 successes bring bashing damage, up to 20 lethal, and more than that aggravated."),
		outside("An Effect lasts a turn on one success, a scene on two, a day on three, a story on four, and six months on five or more."),
		ruling("Only the caster's Arete roll uses a specialty or Willpower. On any other roll but the backlash, a botch is a plain 0."),
		ruling("Anti-magick and a ritual's penalties come on top of the limit of 3 on modifiers; the fringe of the senses is within it. " +
			"The focus and anti-magick are rolled once, before the mage decides anything."),
		ruling("Dice are rolled at no more than the highest difficulty. Each point beyond it is a threshold: one more success is needed."),
		ruling("Advice counts a point of Paradox, of Willpower and of the caster's Quintessence as costing 1 each. A botch, a backlash and reflected damage have no price of their own, unless you set one."),
		leftOut("Which Spheres an Effect needs, its range, and what a partial success achieves. " +
			"They are the Storyteller's call, and come in as the Sphere, the modifier and the successes needed."),
		leftOut("What a backlash does beyond its severity, such as Flaws, spirits and Quiet. The Storyteller picks those."),
	},
}

func fromText(text string) rules.Note { return rules.Note{Source: rules.FromText, Text: text} }
func outside(text string) rules.Note  { return rules.Note{Source: rules.Outside, Text: text} }
func ruling(text string) rules.Note   { return rules.Note{Source: rules.Ruling, Text: text} }
func leftOut(text string) rules.Note  { return rules.Note{Source: rules.LeftOut, Text: text} }
