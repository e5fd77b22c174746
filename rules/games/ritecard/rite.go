package ritecard

import (
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
)

// Limits of the parameters.
const (
	maxSlots = 10
	maxDice  = maxSlots
	maxSides = 20
	bookDice = 4 // the most that the book allows
)

// params puts a mechanic's own parameters among those that every rite has.
func params(own ...rules.Param) []rules.Param {
	invested := rules.IntParam("dice", "Focus Dice", 2, 1, maxDice, "The dice invested in a cast: 1 to 4, unless a house rule allows more.", rules.Main)
	return slices.Concat([]rules.Param{invested}, own, []rules.Param{
		rules.IntParam("extra_fatigue", "The rite's own Fatigue", 0, 0, maxSlots,
			"Fatigue that each cast of this rite costs, whatever the dice show.", rules.Outside.Mark),
		tableParam,
		rules.IntParam("sides", "Die size", 6, 2, maxSides, "The sides of a Focus Die."),
		rules.IntParam("max_dice", "Most dice", bookDice, 1, maxDice, "The most Focus Dice that a cast may take."),
		rules.IntParam("fatigue_on", "Fatigue on", 4, 2, maxSides, "The lowest face that gives Fatigue. It is one lower for a strained caster."),
	})
}

var strainedParam = rules.BoolParam("strained", "Strained", "Row 14-15 is already in force, so a 3 gives Fatigue too.")

// diceChoices are by the most dice that can be invested. An option's index is one less than its dice.
var diceChoices = func() (choices [maxDice + 1]rules.Choice) {
	var options []rules.Option
	for dice := 1; dice <= maxDice; dice++ {
		options = append(options, rules.Option{Name: diceName(dice)})
		choices[dice] = rules.Choice{Name: "How many dice?", Param: "dice", Options: slices.Clip(options)}
	}
	return choices
}()

func diceName(n int) string { return english.Count(n, "die", "dice") }

// A rite is one card in one caster's hands.
type rite struct {
	feedbackTable
	fresh, strained      [maxDice + 1]*dice.Roll[throw] // by the dice invested
	dice, maxDice, sides int
	extraFatigue         int
	own                  houseRule
}

// newRite reads the shared parameters. See focusDice for matchesOnly.
func newRite(v rules.Setup, matchesOnly bool) (rite, error) {
	r := rite{dice: v.Int("dice"), maxDice: v.Int("max_dice"), sides: v.Int("sides"), extraFatigue: v.Int("extra_fatigue"), own: readHouseRule(v)}
	sides, fatigueOn := r.sides, v.Int("fatigue_on")
	if r.dice > r.maxDice {
		return r, rules.Refuse("dice", "is %d, but a cast takes at most %d; use fewer, or raise %v for a house rule", r.dice, r.maxDice, rules.Named("max_dice"))
	}
	if fatigueOn > sides {
		return r, rules.Refuse("fatigue_on", "is %d, which a die of %d sides never shows; set it to %d or less", fatigueOn, sides, sides)
	}
	rows, err := readRows(v)
	if err != nil {
		return r, err
	}
	if v.Has("table") && r.own.feedback != nil {
		return r, rules.Refuse("table", "is given, but the house rule replaces the table with %s; take out one or the other", feedbackPart.Name)
	}
	if r.own.focus == nil {
		r.feedbackTable = newFeedbackTable(rows, r.maxDice, sides)
	} else {
		r.feedbackTable = feedbackTableFor(rows, mostSum, r.ownMatchingSums(fatigueOn))
	}
	for n := 1; n <= r.maxDice; n++ {
		r.fresh[n] = focusDice{n, sides, fatigueOn, matchesOnly}.roll(r.own.focus)
		r.strained[n] = focusDice{n, sides, fatigueOn - 1, matchesOnly}.roll(r.own.focus)
	}
	return r, nil
}

// describe tells what is amiss with the table, and whether the limit on dice does anything.
func (r *rite) describe(p *rules.Process) *rules.Process {
	if r.own.feedback == nil { // which has no gaps
		p.Flaws = r.flaws
	}
	p.IdleUnderHabitIf(r.dice <= bookDice || r.dice < r.maxDice, rules.Messagef("that many %v, since it is only their limit", rules.Named("dice")), "max_dice")
	return p
}

// canBring reports whether so many dice, or fewer, can land on a row that carries a rider.
func (r *rite) canBring(rider, most int) bool {
	return most >= 2 && slices.ContainsFunc(r.results[:most*r.sides+1], func(row result) bool { return row.rider == rider })
}

// roll decides how many dice to invest, of the most that can be, and rolls them.
func (r *rite) roll(most int, strained bool, t *rules.Table) (invested int, thrown throw) {
	invested = 1
	if most > 1 {
		invested += t.Choose(&diceChoices[most], min(r.dice, most)-1)
	}
	if strained {
		return invested, r.strained[invested].Throw(t)
	}
	return invested, r.fresh[invested].Throw(t)
}

// fatigue is all that one cast gives.
func (r *rite) fatigue(thrown throw, feedback result) int {
	return thrown.fatigue + feedback.fatigue + r.extraFatigue
}
