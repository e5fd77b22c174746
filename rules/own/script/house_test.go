package script

import (
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/generic"
	"portent/rules/core/replay"
	"portent/rules/games/mage"
	"portent/sim"
	"portent/sim/simtest"
)

func extending(t *testing.T, mechanic, source string) *rules.Mechanic {
	t.Helper()
	return load(t, `extends = "`+mechanic+"\"\n"+source)
}

func TestHouseRulesAgainstClosedForms(t *testing.T) {
	const (
		nets200   = "def arete_roll(dice, difficulty, p): return 200 if chance(0.5) else 99"
		exploding = `def arete_roll(dice, difficulty, p): return roll("%dd10x10cs>=%d" % (dice, difficulty))`
		manyDice  = `def arete_roll(dice, difficulty, p): return len([x for x in faces("%dd100" % dice) if x > 50])`
	)
	for _, c := range []struct {
		mechanic, source, settings, ask string
		want                            float64
	}{
		{"mage.cast", `def paradox(outcome, p): return roll("1d4") + p.toll` + "\nparams = {'toll': 1}", "toll=2", "paradox", 4.5},
		{"mage.cast", "def paradox(outcome, p): return 30", "paradox_pool=2", "backlash == discharged", 2.3283064365386963e-10 - 1.8446744073709552e-13},
		{"mage.cast", `def arete_roll(dice, difficulty, p): return "botch"`, "spend_willpower=1", "net", 1},
		{"mage.cast", exploding, "arete=1 difficulty=6", "net", 0.5 / 0.9},
		{"mage.cast", `def arete_roll(dice, difficulty, p): return play("mage.cast", arete = 1, difficulty = 6).net`, "", "success", 0.5},
		{"mage.ritual", nets200, "arete=1 willpower=1 successes=100", "success", 1},
		{"mage.ritual", nets200, "arete=1 willpower=1 successes=100", "rolls", 1.5},
		{"mage.ritual", exploding, "arete=1 willpower=1 successes=4", "ending == gave_up", 0},
		{"mage.ritual", "def arete_roll(dice, difficulty, p): return 1", "arete=3 successes=9", "ending == gave_up and rolls == 0", 1},
		{"mage.attack", "def arete_roll(dice, difficulty, p): return 1\ndef damage(successes, p): return 3", "", "outcome == grazed and damage == 3", 1},
		{"mage.strike", "def other_roll(purpose, dice, difficulty, p): return 2 * dice", "", "damage", 2 * (3 + 9)},
		{"ritecard.cast", "def focus_roll(dice, fatigue_on, p): return struct(sum = 40, fatigue = 0, match = True)", "", "feedback == unlisted", 1},
		{"scion.roll", `def calamity(hit, ones, full, won, p): return ones`, "divinity=3", "calamity", 0.3},
		{"scion.roll", `def calamity(hit, ones, full, won, p): return "mortal"`, "", "fallout == mortal and not success", 1},
		// A reroll of 1d20-10 that falls 8 or more short can still rescue the roll, though one of 4dF never could.
		{"divineblood.hold", `def fate_dice(side, p): return 10 if chance(0.1) else -10` + "\ndef hold_difficulty(casts, p): return 10 if casts == 1 else 99",
			"ability=0 free_invokes=1", "casts >= 2", 0.1 + 0.9*0.1},
		{"twentybelow.gifts", "def full_ki(p): return 100", "check=no", "uses", 50},
		{"twentybelow.kotodama", "def holding_cap(stamina, p): return 100\ndef price(p): return 100\ndef core_roll(edge, p): return p.klotho",
			"scenes=1 rolls=2 nature=0 flaw=0 award=0 milestone=0", "days", 33},
	} {
		t.Run(c.mechanic, func(t *testing.T) {
			simtest.Solve(t, extending(t, c.mechanic, c.source), c.settings).Want(c.ask, c.want)
		})
	}
	simtest.Simulate(t, extending(t, "mage.cast", manyDice), "arete=10 spend_willpower=1", 2000).Want("net", 6)
}

func TestFaultsInAHouseRule(t *testing.T) {
	const cast, focus = "extends = 'mage.cast'\n", "extends = 'ritecard.cast'\ndef focus_roll(dice, fatigue_on, p): return "
	for _, c := range [][3]string{
		{"extends = 'mage.cst'", ":1:", `did you mean "mage.cast"?`},
		{"extends = 'dice'", ":1:", "one of the games' mechanics"},
		{"extends = 3", ":1:", `extends = "mage.cast"`},
		{cast + "def step(state, p): return done(x = 1)", ":2:", "take out either step or extends"},
		{cast + "def arete_rol(dice, difficulty, p): return 1", ":2:", `did you mean "arete_roll"?`},
		{cast + "def damage(successes, p): return 1", ":2:", "use arete_roll, paradox"},
		{cast + "def arete_roll(dice, p): return 1", ":2:", "def arete_roll(dice, difficulty, p):"},
		{cast + "def arete_roll(difficulty, dice, p): return 1", ":2:", "difficulty in the wrong place"},
		{cast + "params = {'sphere': 3}", ":2:", "already has the parameter sphere"},
		{cast + "success = ['botch']", ":2:", "cannot declare success"},
		{cast + "dangers = {'Big': 'paradx > 3'}", ":2:", "paradox"},
		{cast + "def paradox(outcome, p):\n    tally(x = 1)", ":1:", "cannot tally x"},
		{cast + "def arete_roll(dice, difficulty, p): return roll('1d4') - 2", ":2:", `arete_roll(3, 5, p) gave -1, but must give a whole number from 0 to 200, or "botch"`},
		{cast + "def arete_roll(dice, difficulty, p): return 'Botch'", ":2:", `did you mean "botch"?`},
		{cast + "def paradox(outcome, p): return 1.5", ":2:", "// divides"},
		{cast + "def paradox(outcome, p): pass", ":2:", "every branch ends in return"},
		{cast + "def paradox(outcome, p):\n    return p.spere", ":3:", "spere"},
		{cast + "def base_difficulty(p): return roll('1d6')", ":2:", "cannot roll"},
		{focus + "3", ":2:", "a struct of sum"},
		{focus + "struct(sum = 3, fatigue = 0)", ":2:", "without match"},
		{focus + "struct(sum = 3, fatige = 0, match = True)", ":2:", `did you mean "fatigue"?`},
		{"extends = 'divineblood.focus'\ndef victories(margin, p): return 4", ":2:", "from 0 to 3"},
	} {
		for _, engine := range []sim.Engine{sim.Exact, sim.Direct} {
			m, err := Load(t.Context(), nil, "rule.star", []byte(c[0]))
			var p *rules.Process
			if err == nil {
				p, err = m.Process(t.Context(), nil)
			}
			if err == nil {
				_, err = new(sim.Runner).Run(t.Context(), sim.Job{Process: p, Engine: engine, Trials: 100, Seed: 1})
			}
			if err == nil || !strings.Contains(err.Error(), "rule.star"+c[1]) || !strings.Contains(err.Error(), c[2]) {
				t.Errorf("%s\ngave %v, want %s and %s", c[0], err, c[1], c[2])
			}
		}
	}
}

func TestWhatAHouseRuleTells(t *testing.T) {
	m := extending(t, "mage.cast", "dangers = {'Dear': 'paradox > 3'}\ndef paradox(outcome, p): return 1\ndef arete_roll(dice, difficulty, p): return roll('1d2')")
	p := processOf(t, m, "")
	at, err := replay.Through(t.Context(), p, []string{"net 2"})
	if err != nil || at.Due != nil || len(at.Events) != 2 {
		t.Errorf("the Willpower choice and one roll must be all: %v %v", at, err)
	}
	if _, err := replay.Through(t.Context(), p, []string{"7 8 9"}); err == nil {
		t.Error("faces were read by the book's rule")
	}
	if idle := generic.Map(p.Idle, func(i rules.Idle) string { return i.Param }); !slices.Equal(idle, []string{"specialty", "failure_paradox"}) {
		t.Errorf("the idle settings are %v", idle)
	}
	if !slices.Equal(catalog.GamesOf(m), []*rules.Game{mage.Game}) || len(m.Dangers) != 1 || len(mage.Cast.Dangers) != 0 {
		t.Errorf("its games are %v, and its dangers %v", catalog.GamesOf(m), m.Dangers)
	}
	for _, assumption := range processOf(t, extending(t, "scion.scene", "def growth_roll(p): return True"), "").Assumptions {
		if strings.Contains(assumption.String(), "50%") {
			t.Errorf("it still assumes: %s", assumption)
		}
	}
}

func TestAChoiceInAPartCanBeMade(t *testing.T) {
	m := recipe(t, "rite-steady-hand")
	simtest.After(t, m, "dice=2", "3 3,keep").Want("success", 0)
	simtest.After(t, m, "dice=2", "3 3,reroll").Want("success", 5.0/6)
}
