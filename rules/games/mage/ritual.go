package mage

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

// Ritual is an Effect built up over several rolls.
var Ritual = &rules.Mechanic{
	Name:  "mage.ritual",
	Title: "An extended ritual",
	Summary: "Arete is rolled again and again to bank successes, while failures raise the difficulty and each roll adds to the Paradox of a botch. " +
		"It can start from any point of a ritual under way.",
	Params: slices.Concat(params(
		rules.IntParam("successes", "Successes needed", 10, 1, 100, "What the Effect calls for, before helpers and thresholds.", rules.Main),
		rules.IntParam("willpower", "Willpower", 5, 1, 10,
			"Permanent Willpower. With Arete it limits the rolls, and it is rolled against a disturbance.", rules.Main, rules.Skill),
		willpowerPointsParam,
		rules.IntParam("helpers", "Helpers", 0, 0, 5,
			"Each lowers the successes needed by one, to no less than 1.", rules.LeverTaking("another helper"), rules.Outside.Mark),
		rules.ChanceParam("interference", "Interference", 0, "The chance of a disturbance before each roll."),
		rules.EnumParam("give_up", "Give up", giveUpHabits,
			"When the mage stops. Unless that is never, the mage also stops once even perfect rolls would fall short.", rules.Usually("hopeless"), rules.Lever),
		rules.IntParam("rolled", "Rolls made", 0, 0, 20, "For a ritual under way: the rolls made so far."),
		rules.IntParam("banked", "Successes banked", 0, 0, 150, "For a ritual under way: the successes in hand."),
		rules.IntParam("failed", "Rolls failed", 0, 0, 20, "For a ritual under way: the rolls that netted 0. Each is +1 difficulty."),
		rules.BoolParam("botched", "Rescue used", "For a ritual under way: it has survived a botch or a disturbance, at +1 difficulty."),
		rules.BoolParam("failure_keeps_paradox", "Failure keeps Paradox",
			"The point for each roll after the first is earned on a plain failure too, not only on a botch.", rules.Ruling.Mark),
	), counterParams),
	Measures: ritualMeasures,
	Notes: []rules.Note{
		fromText("A ritual allows as many rolls as Willpower plus Arete. Each roll that nets 0 adds 1 to the difficulty of the rest."),
		fromText("One botch can be rescued, for a turn, a Willpower point, a banked success and +1 difficulty. A second ends the ritual."),
		fromText("A disturbance calls for a Willpower roll at difficulty 8. Failing it botches the ritual, and passing it counts as a rescued botch."),
		fromText("A botched ritual earns one more point of Paradox for each roll after the first. A completed one does not."),
		outside("Each helper lowers the successes needed by one."),
		ruling("A botch with no success banked, or no Willpower point left, cannot be rescued. A mage who can rescue one always does."),
		ruling("Botches and disturbances share the one rescue. Weathering a disturbance costs a success and a point only if there are any, and the roll then goes ahead."),
		ruling("A ritual given up before its first roll earns no Paradox. Quintessence is spent once, with the first roll, and eases every roll."),
		fromText("Each success of countermagick comes off the ritual's. An Effect that is left with fewer than it needs fizzles."),
		ruling("Countermagick is rolled once, when the finished Effect is loosed: innate dice first, then the target's, then an ally's. " +
			"The mage cannot roll on after it. A countered ritual is a failure that earns the Paradox of a success."),
		ruling("A mage who stops or runs out of rolls with the successes needed, but fewer to spare than planned, looses the Effect as it is."),
		leftOut("Reflecting a ritual, since what it would do to its caster is the Storyteller's call."),
		leftOut("Hours and Stamina. The text leaves the length of a roll to the Storyteller."),
		leftOut("Duration. A ritual's is bought in advance, as part of the successes needed."),
	},
	Headlines: []rules.Figure{{Title: "Success", Ask: "success"}, botchFigure, paradoxFigure, backlashFigure, {Title: "Mean rolls", Ask: "rolls"}},
	Charts: []rules.Chart{
		{Kind: rules.Curve, Figure: "success"},
		{Kind: rules.Stack, Figure: "ending"},
		{Kind: rules.Distribution, Figure: "paradox"},
	},
	Cost:    "paradox",
	Between: between,
	Parts:   parts(extraParadoxPart),
	Build:   buildRitual,
}

var ritualMeasures = generic.Map(measures(
	rules.Measure{Name: rules.Outcome, Title: "outcome", Help: "An interrupted ritual counts as a botch, and one that is given up or runs out of rolls as a failure.", Labels: magickLabels},
	rules.Measure{Name: "ending", Title: "ending", Help: "How the ritual came to an end. Against countermagick, it can also be countered.", Labels: []rules.Label{
		completed:   {Name: "completed"},
		gaveUp:      {Name: "gave_up", Text: "gave up"},
		outOfRolls:  {Name: "out_of_rolls", Text: "out of rolls"},
		ruined:      {Name: "botched"},
		interrupted: {Name: "interrupted"},
	}},
	rules.Measure{Name: "rolls", Title: "rolls", One: "roll", Help: "Arete rolls in all, those already made included."},
	rules.Measure{Name: "turns", Title: "turns", One: "turn", Help: "Turns in all: one a roll, and one for a rescue."},
), untallied)

// The habits of giving up, as giveUpHabits lists them.
const (
	never = iota
	whenHopeless
	atThreshold
	afterRescue
)

var giveUpHabits = []rules.Option{
	never:        {Name: "never"},
	whenHopeless: {Name: "hopeless", Text: "when it is hopeless"},
	atThreshold:  {Name: "threshold", Text: "at the first threshold"},
	afterRescue:  {Name: "botch", Text: "once the rescue is used"},
}

func buildRitual(v rules.Setup) (*rules.Process, error) {
	maxRolls, rolled := v.Int("willpower")+v.Int("arete"), v.Int("rolled")
	if rolled > maxRolls {
		return nil, rules.Refuse("rolled", "is %d, but %v %d and %v %d allow at most %d rolls",
			rolled, rules.Named("willpower"), v.Int("willpower"), rules.Named("arete"), v.Int("arete"), maxRolls)
	}
	r := &ritual{
		caster:       newCaster(v, maxRolls),
		needed:       max(1, v.Int("successes")-v.Int("helpers")),
		maxRolls:     maxRolls,
		giveUp:       v.Option("give_up", giveUpHabits),
		keepsParadox: v.Bool("failure_keeps_paradox"),
		penalty:      difficulty(v.Int("failed") + v.Int("botched")),
		entry: ritualState{
			rolls:   uint8(rolled),
			banked:  uint8(v.Int("banked")),
			points:  uint8(v.Imply("willpower_points", v.Int("willpower"))),
			planned: uint8(v.Int("spend_willpower")),
			rescued: v.Bool("botched"),
		},
	}
	r.counter = r.newCounter(v)
	r.findBestNets(v.Int("arete"), v.Bool("specialty"))
	if chance := v.Float("interference"); chance > 0 {
		r.disturbance = &rules.Roll{Name: "Interference", Dist: rules.Coin(chance), Text: disturbanceText}
		r.composure = r.plainRoll(steadying, v.Int("willpower"), 8)
	}
	return r.describe(rules.NewProcess(r), v), nil
}

// findBestNets works out what a perfect roll gives, at each difficulty that the ritual can reach or any above it.
func (r *ritual) findBestNets(arete int, specialty bool) {
	best := 0
	for d := r.maxDifficulty; r.giveUp != never && d >= r.rolledAt(difficulty(r.difficulties[maxModifier])); d-- {
		net := arete * (1 + rules.Count(specialty))
		if r.own.arete != nil {
			_, net = house.Span(r.own.arete, arete, d)
		}
		best = max(best, net)
		r.bestNet[d] = best
	}
}

func disturbanceText(came int) string { return [...]string{"calm", "disturbed"}[came] }

var willpowerPointsParam = rules.OptionalIntParam("willpower_points", "Willpower points left", "equal to Willpower", 0, 10,
	"Points left for successes and for a rescue.")
