package ritecard

import (
	"fmt"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/house"
	"portent/rules/core/tablerow"
)

// mostSum is the highest that a house rule's dice may add up to.
const mostSum = 1000

// A houseRule holds the parts that are replaced.
type houseRule struct {
	focus                  *house.Own[throw]
	feedback               *house.Own[result]
	minutes, recovery, wil *house.Own[int]
}

func readHouseRule(v rules.Setup) houseRule {
	return houseRule{
		focus:    house.Find(v, focusPart, func(f []int) throw { return throw{sum: f[0], fatigue: f[1], match: f[2] == 1} }),
		feedback: house.Find(v, feedbackPart, func(f []int) result { return result{outcome: f[0], fatigue: f[1], rider: f[2]} }),
		minutes:  house.Int(v, minutesPart), recovery: house.Int(v, recoveryPart), wil: house.Int(v, wilPart),
	}
}

// ownMatchingSums gives those of some sums that a house rule's dice, thrown by habit, can have when they match.
func (r *rite) ownMatchingSums(fatigueOn int) func(tablerow.Range) []tablerow.Range {
	var possible [mostSum + 1]bool
	for n := 1; n <= r.maxDice; n++ {
		for _, lowest := range []int{fatigueOn, fatigueOn - 1} {
			throws, _ := r.own.focus.Results(n, lowest)
			if throws == nil {
				return func(sums tablerow.Range) []tablerow.Range { return []tablerow.Range{sums} }
			}
			for t := range throws.All() {
				possible[t.sum] = possible[t.sum] || t.match
			}
		}
	}
	return among(possible[:])
}

var focusPart = &rules.Part{
	Name: "focus_roll", Help: "The Focus Dice of one cast, given the lowest face that tires the caster now. A match calls for feedback.",
	Takes: []rules.Field{{Name: "dice"}, {Name: "fatigue_on"}},
	Gives: []rules.Field{{Name: "sum", Max: mostSum}, {Name: "fatigue", Max: 100}, {Name: "match", Kind: rules.Bool}},
	Book: `
shown = faces("%dd%d" % (dice, p.sides))
tiring = [die for die in shown if die >= fatigue_on]
return struct(sum = sum(shown), fatigue = len(tiring), match = len(set(shown)) < dice)`,
}

var feedbackPart = &rules.Part{
	Name: "feedback", Help: "What comes of matching dice with a sum. The measure feedback still counts them by the book's rows.",
	Takes: []rules.Field{{Name: "total"}},
	Gives: []rules.Field{
		{Name: "outcome", Kind: rules.Enum, Words: rules.OptionNames(outcomeOptions)}, {Name: "fatigue", Max: 100}, {Name: "carries", Kind: rules.Enum, Words: rules.OptionNames(riders)},
	},
	Rewords: "feedback",
	Book: `
rows = [
` + strings.Join(generic.Map(bookTable, row.script), "") + `]
for low, high, outcome, fatigue, carries in rows:
    if low <= total and total <= high:
        return struct(outcome = outcome, fatigue = fatigue, carries = carries)
return struct(outcome = "effect", fatigue = 0, carries = "nothing")`,
}

// script writes a row as feedbackPart has it.
func (r row) script() string {
	return fmt.Sprintf("    (%d, %d, %q, %d, %q),  # %s\n", r.from, r.to, outcomes[r.outcome].Name, r.fatigue, riders[r.rider].Name, r.text)
}

var minutesPart = &rules.Part{
	Name: "minutes", Help: "How long an ongoing effect lasts, from the sum of the dice.",
	Takes: []rules.Field{{Name: "total"}}, Gives: []rules.Field{{Max: 1_000_000}},
	Book: `return 10 * total`,
}

var recoveryPart = &rules.Part{
	Name: "recovery_roll", Help: "What becomes the maximum HP of a caster who was deprived, if it is higher.",
	Gives: []rules.Field{{Max: 1000}},
	Book:  `return roll("1d6")`,
}

var wilPart = &rules.Part{
	Name: "wil_damage", Help: "The WIL damage of one cast or more, once rites cost WIL.",
	Takes: []rules.Field{{Name: "casts"}}, Gives: []rules.Field{{Max: 1000}},
	Book: `return roll("%dd4" % casts)`,
}
