package script

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/games/ritecard"
	"portent/sim"
	"portent/sim/simtest"
)

func recipe(t *testing.T, name string) *rules.Mechanic {
	t.Helper()
	source, err := os.ReadFile("../../../scenarios/library/cookbook/" + name + ".star")
	if err != nil {
		t.Fatal(err)
	}
	return load(t, string(source))
}

func TestCookbookAgainstClosedForms(t *testing.T) {
	noSix := math.Pow(5.0/6, 6)
	for _, c := range []struct {
		recipe, settings, ask string
		want                  float64
	}{
		{"pbta-move", "stat=1", `outcome == "strong hit"`, 10.0 / 36},
		{"pbta-move", "stat=0", "success", 21.0 / 36},
		{"pbta-move", "stat=-2 edge=advantage", `outcome == "strong hit"`, 16.0 / 216},
		{"blades-action", "dice=0", "outcome == bad", 0.75},
		{"blades-action", "dice=3", "outcome == critical", 16.0 / 216},
		{"blades-action", "dice=3 push=yes", "outcome == bad", 1.0 / 16},
		// Given no 6, a die that can harm shows 1 and stays with the chance 1/5, or is rerolled.
		{"year-zero-push", "push=no", "success", 1 - noSix},
		{"year-zero-push", "", "success", 1 - noSix*math.Pow(0.2+0.8*5/6, 4)*25/36},
		{"year-zero-push", "", "trauma", noSix * 3 * (0.2 + 0.8/6)},
		{"savage-wild-die", "die=d8", "success", 1 - 3.0/8*3/6},
		{"savage-wild-die", "die=d4 target=6", "success", 1 - 13.0/16*5/6},
		{"savage-wild-die", "die=d6 target=6", "success", 11.0 / 36},
		{"savage-wild-die", "die=d8", "outcome == raise", 1 - 7.0/8*31/36},
		{"savage-wild-die", "die=d12 modifier=4", `outcome == "critical failure"`, 1.0 / 72},
		{"shadowrun-glitch", "pool=3", "glitch == 1", 16.0 / 216},
		{"shadowrun-glitch", "pool=3", `outcome == "critical glitch"`, 10.0 / 216},
		{"shadowrun-glitch", "pool=4", "success", 1 - 16.0/81 - 32.0/81},
		// The second card comes from a full deck after the miss or the double, and else from 19.
		{"modifier-deck", "rounds=2", "misses", 1.0/20 + 0.1/20 + 0.9/19},
		{"modifier-deck", "rounds=1 attack=1 removed=2", "damage", (6 + 5*2 + 3 + 2) / 18.0},
		{"opposed-pools", "attack=1 defense=1", "success", 15.0 / 36},
		{"opposed-pools", "attack=3 defense=2", "hits == 2", 2890.0 / 7776},
		{"cancelling-dice", "skill=0 gear=1 trouble=1", "success", (2 + 3*5.0/6) / 8},
		{"matching-sets", "pool=4", "success", 1 - 0.9*0.8*0.7},
		{"matching-sets", "pool=11", "success", 1},
		{"ability-array", "", "bonus == 24", math.Pow(21.0/1296, 6)},
		{"rite-steady-hand", "dice=4", "outcome == death", 1.0 / 1296 / 6},
		// Only 3 and 3 spoils two dice, and the new die must be a 3 again.
		{"rite-steady-hand", "dice=2", "success", 1 - 1.0/216},
	} {
		t.Run(c.recipe, func(t *testing.T) { simtest.Solve(t, recipe(t, c.recipe), c.settings).Want(c.ask, c.want) })
	}
}

func TestLanternMagic(t *testing.T) {
	files := map[string]string{}
	for as, name := range map[string]string{"main.star": "lantern.star", "spells.csv": "spells.csv", "foes.csv": "foes.csv", "mishaps.md": "mishaps.md"} {
		text, err := os.ReadFile("../../../scenarios/library/cookbook/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[as] = string(text)
	}
	// Each haunt must fall to the first Glimmer, so one of its two dice must beat a guard of 2, 3 and then 4.
	const settings = "skill=0 nerve=1 oil=0 wick=6 foes.gutter_wisp.shade=1 foes.cold_lodger.shade=1 foes.drowned_bellman.shade=1"
	simtest.Solve(t, loadWithCells(t, files, settings), settings).Want("success", (1-4.0/36)*(1-9.0/36)*(1-16.0/36))
	// From a separate recursion over the states, with each pool as a multinomial.
	simtest.Solve(t, loadWithCells(t, files, ""), "").Want("success", 0.4272934254172863)
}

func TestWithoutTheHouseRuleItIsRiteCards(t *testing.T) {
	house := recipe(t, "rite-steady-hand")
	cast := ritecard.Game.Mechanics[slices.IndexFunc(ritecard.Game.Mechanics, func(m *rules.Mechanic) bool { return m.Name == "ritecard.cast" })]
	for dice := 1; dice <= 4; dice++ {
		settings := fmt.Sprint("dice=", dice)
		for _, ask := range []string{"success", "outcome == backfire", "outcome == failed", "outcome == death", "fatigue"} {
			simtest.Solve(t, house, settings+" steady_hand=no").Want(ask, simtest.Solve(t, cast, settings).Ask(ask))
		}
	}
}

// Trials deal card by card, where the exact engine counts hands.
func TestDealingAgreesWithCounting(t *testing.T) {
	m := load(t, `
def step(s, p):
    hand = draw([3, 1, 1, 2, 5, 5, 5, "joker"], 3)
    return done(low = hand[0], pair = hand[0] == hand[1], joker = hand[2] == "joker")`)
	for _, text := range []string{"low", "pair", "joker * low"} {
		want := simtest.Solve(t, m, "").Ask(text)
		parsed, err := ask.Parse(text, m.Measures)
		if err != nil {
			t.Fatal(err)
		}
		job := sim.Job{Process: processOf(t, m, ""), Engine: sim.Direct, Trials: 20_000, Seed: 1, Asks: []*ask.Ask{parsed}}
		result, err := new(sim.Runner).Run(t.Context(), job)
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Answers[0]; math.Abs(got.Value-want) > 2*(got.High-got.Low) {
			t.Errorf("%s is %v, want %v", text, got.Value, want)
		}
	}
}
