package analysis

import (
	"math"
	"slices"
	"testing"
)

// In a fight, one choice comes up after different rolls and choices, and with different first options.
func TestEachChoiceHasOneCardWhoseColumnsDiffer(t *testing.T) {
	a := answer(t, Question{Command: Advise}, "mechanic: twentybelow.fight\nparams: {foe_levels: 3, round_limit: 2}", "")
	var choices []string
	for _, card := range a.Advice.Points[0].Cards {
		names := slices.Sorted(slices.Values(card.Facts))
		if card.Unclear || slices.Contains(choices, card.Choice) || len(slices.Compact(names)) < len(card.Facts) {
			t.Errorf("after %q comes %q by %q; unclear: %v", choices, card.Choice, card.Facts, card.Unclear)
		}
		choices = append(choices, card.Choice)
	}
	if len(choices) < 4 {
		t.Errorf("the cards are %q", choices)
	}
}

func TestAnAimThatTestsATally(t *testing.T) {
	const pushing = `
success = ["hit"]
dangers = {"Collapse": "strain >= 2"}
prices = {"Collapse": 50}
def step(s, p):
    if chance(0.25):
        return done(outcome = "hit")
    if s == 4 or choose("Again?", ["stop", "again"]) == "stop":
        return done(outcome = "miss")
    tally(turns = 3, strain = 1)
    return (s or 0) + 1`
	advice := answer(t, Question{Command: Advise}, "mechanic: x", pushing).Advice.Points[0]
	value, _ := advice.Advised.Answer(advice.Value)
	if turns := advice.Advised.Measure("turns").Mean(); math.Abs(value.Value-4.375) > 1e-9 || math.Abs(turns.Value-2.25) > 1e-9 {
		t.Errorf("one push is worth %v, and takes %v turns", value.Value, turns.Value)
	}
}

func TestACardTellsWhatWasPlayedBeforeTheChoice(t *testing.T) {
	for played, want := range map[string]string{
		`play("small.star").high`: "1d4",
		`play("mage.ritual", arete = 4, successes = 8).outcome != "botch"`: "good",
	} {
		advice := answerFiles(t, Question{Command: Advise}, map[string]string{
			"test.yaml":  "mechanic: rule.star\nmaximize: score",
			"small.star": "def step(s, p):\n    return done(high = roll(\"1d4\") <= 2)",
			"rule.star":  "def step(s, p):\n    good = " + played + "\n    return done(score = 1 if choose(\"Swap?\", [False, True]) else 2 * int(good))",
		}).Advice.Points[0]
		card := advice.Cards[0]
		runs := card.Rows[0].Runs
		first := runs[slices.IndexFunc(runs, func(run CardRun) bool { return run.Option.Name == "True" })].Values[0]
		if card.Ranged != want || first.Value != 3 && first.Text != "no" {
			t.Errorf("after %s the card is %+v", played, card)
		}
	}
}
