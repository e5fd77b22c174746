package analysis

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func adviceOn(t *testing.T, maximize, source string) *PointAdvice {
	t.Helper()
	return answer(t, Question{Command: Advise}, "mechanic: x\nengine: exact\nmaximize: "+maximize, source).Advice.Points[0]
}

// Rolling again costs 1, so a d8 is kept on 5 or more: v = (26 + 4(v - 1)) / 8.
func TestAChoiceInsideAWhile(t *testing.T) {
	const loop = `
    while True:
        die = roll("1d8")
        if choose("Keep it?", ["keep", "again"]) == "keep":
            return %s
        tally(paid = 1)`
	for _, source := range []string{
		"def step(s, p):" + fmt.Sprintf(loop, "done(got = die)"),
		"def best():" + fmt.Sprintf(loop, "die") + "\ndef step(s, p):\n    got = best()\n    return done(got = got)",
	} {
		advice := adviceOn(t, "got - paid", source)
		if value, _ := advice.Advised.Answer(advice.Value); math.Abs(value.Value-5.5) > 1e-9 || advice.Cards[0].Ranged != "die" {
			t.Errorf("best play is worth %v, by the card %+v, for\n%s", value.Value, advice.Cards[0], source)
		}
	}
}

func TestAdviceUsesTheScriptsOwnNames(t *testing.T) {
	const body = `
def start(p):
    return (7, %d)
def step(state, p):
    foe, turns = state
    foe -= roll("1d4") if choose("Which?", ["jab", "swing"]) == "jab" else roll("2d6") * int(chance(0.3))
    return done(won = foe <= 0) if foe <= 0 or turns == 1 else (foe, turns - 1)`
	for _, turns := range []int{2, 4} { // the second has too many states to be told by its dice
		card := adviceOn(t, "won", fmt.Sprintf(body, turns)).Cards[0]
		if names := append(slices.Clip(card.Facts), card.Ranged); !slices.Equal(names, []string{"foe", "turns"}) {
			t.Errorf("with %d turns the card goes by %q", turns, names)
		}
	}
}
