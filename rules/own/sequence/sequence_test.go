package sequence_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/generic"
	"portent/rules/own/sequence"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
	"portent/sim/simtest"
)

func read(yaml string) (*scenarios.Draft, error) {
	return scenarios.Parse("test.yaml", yaml, scenarios.In(files))
}

func mechanic(t testing.TB, steps string) *rules.Mechanic {
	t.Helper()
	d, err := read("sequence: [" + steps + "]")
	if err != nil {
		t.Fatal(err)
	}
	m, err := d.FindMechanic(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func tryAnswer(t *testing.T, command analysis.Command, yaml string) (*analysis.Answer, error) {
	t.Helper()
	d, err := read(yaml)
	if err != nil {
		return nil, err
	}
	work, err := analysis.Question{Command: command, Drafts: []*scenarios.Draft{d}}.Prepare(t.Context())
	if err != nil {
		return nil, err
	}
	return work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0])
}

func answer(t *testing.T, command analysis.Command, yaml string) *analysis.Answer {
	t.Helper()
	a, err := tryAnswer(t, command, yaml)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

const night = "{mechanic: mage.cast, casting: witnessed, sphere: 3, times: 3}, {name: storm, mechanic: mage.ritual, casting: vulgar, sphere: 3, successes: 8}"

// The figures were worked out apart from Portent.
func TestANightOfMagick(t *testing.T) {
	m := mechanic(t, night)
	for _, run := range []simtest.Run{simtest.Solve(t, m, "arete=4 paradox_pool=3"), simtest.Simulate(t, m, "arete=4 paradox_pool=3", 20_000)} {
		run.Want("success", 0.09528440800483659)
		run.Want("wins", 2.242831872615821)
		run.Want("paradox", 8.03297367514902)
		run.Want("paradox_pool", 8.297804319149877)
		run.Want("storm.outcome == botch", 0.26467335029919814)
		run.Want("storm.backlash_successes+0", 1.1013472172149226)
	}
}

func TestWillpowerRunsOut(t *testing.T) {
	run := simtest.Solve(t, mechanic(t, "{mechanic: mage.cast, times: 4}"), "arete=1 sphere=2 spend_willpower=1 willpower=2")
	run.Want("willpower_spent == 2 and willpower_points == 0", 1)
	run.Want("wins", 2+2*0.6)
	rested := mechanic(t, "{mechanic: mage.cast, times: 2}, {mechanic: mage.cast, willpower_points: 1, times: 2}")
	simtest.Solve(t, rested, "spend_willpower=1 willpower=1").Want("willpower_spent", 2)
}

func TestAnIfTriesUntilItWorks(t *testing.T) {
	run := simtest.Solve(t, mechanic(t, "{name: try, mechanic: mage.cast, times: 3, if: wins == 0}, {name: after, mechanic: dice, roll: 1d@n, n: 4, if: try.success}"), "arete=1")
	run.Want("castings", 1+0.4+0.16+1-0.064)
	run.Want("after.total", 2.5*(1-0.064))
	run.Want("try.outcome == success", 1-0.064)
	run.Want("success", 0.6)
}

// The games' own runs of castings are written apart from sequences.
func TestSequencesAgreeWithTheGamesOwnRuns(t *testing.T) {
	for _, c := range []struct {
		steps, settings, own, ownSettings string
		asks                              [][2]string
	}{
		{"{mechanic: ritecard.cast, times: 4}", "dice=4 free_slots=9", "ritecard.day", "dice=4 free_slots=9 casts=4", [][2]string{
			{"wins", "effects"}, {"fatigue", "fatigue"}, {"wil_damage", "wil_damage"}, {"castings", "casts_made"},
			{"outcome == dead", "outcome == dead"}, {"outcome == locked_out", "outcome == locked_out"}, {"outcome == exhausted", "outcome == exhausted"},
		}},
		{"{mechanic: scion.roll, times: 2}, {mechanic: scion.roll, flood: true, times: 2}", "pool=4 dominion=true", "scion.scene", "pool=4 dominion=true rolls=4 flood_on=3",
			[][2]string{{"wins", "wins"}, {"times_calamitous >= 2", "calamities >= 2"}, {"times_mortal", "mortal_failures"}}},
		{"{mechanic: twentybelow.fight, times: 2}", "round_limit=2 foe_levels=3", "twentybelow.fight", "round_limit=2 foe_levels=3 fights=2 rest=none",
			[][2]string{{"success", "success"}, {"ki_spent", "ki_spent"}, {"wounds", "wounds"}, {"outcome == down", "outcome == down"}}},
	} {
		got, want := simtest.Solve(t, mechanic(t, c.steps), c.settings), simtest.Solve(t, catalog.Find(c.own), c.ownSettings)
		for _, ask := range c.asks {
			got.Want(ask[0], want.Ask(ask[1]))
		}
	}
}

func TestStressBuildsUpUntilDefeat(t *testing.T) {
	// Each casting is 9 to 17 short, and 25 stress is a defeat.
	run := simtest.Solve(t, mechanic(t, "{mechanic: divineblood.activate, times: 4}"), "ability=5 difficulty=18")
	run.Want("outcome == defeated and stress == stress_taken and castings in [2, 3]", 1)
	run.Want("castings == 2", simtest.Solve(t, catalog.Find("dice"), "roll=8dF").Ask("total <= 1"))
}

func TestAWorkedSpellMeetsItsTarget(t *testing.T) {
	run := simtest.Solve(t, mechanic(t, "{name: work, mechanic: divineblood.focus}, {mechanic: divineblood.attack, worked: true, if: work.success}"), "weapon=9 target_armor=10")
	focus, dice := simtest.Solve(t, catalog.Find("divineblood.focus"), "weapon=9"), simtest.Solve(t, catalog.Find("dice"), "roll=8dF+1")
	run.Want("success", focus.Ask("success")*dice.Ask("total >= 0"))
	run.Want("success and duds == 0", focus.Ask("success")*dice.Ask("total >= 2"))
	run.Want("stress", focus.Ask("stress"))
}

func TestAScriptCarriesWhatItDeclares(t *testing.T) {
	simtest.Solve(t, mechanic(t, "{mechanic: leak.star, times: 3}"), "hp=10").Want("hp", 5.5)
}

// One point is better kept for the hard spell, which the habit never sees.
func TestAdvicePlansAcrossCastings(t *testing.T) {
	a := answer(t, analysis.Advise, "params: {arete: 1, willpower: 1}\nsequence: [{mechanic: mage.cast, difficulty: 3}, {mechanic: mage.cast, difficulty: 9}]")
	c := a.Advice.Points[0]
	if e, _ := c.Advised.Answer("success"); c.Now[0].Word() != "keep" || math.Abs(e.Value-0.8) > 1e-12 {
		t.Errorf("it advises %s, for a success of %v", c.Now[0].Word(), e.Value)
	}
}

func TestTheEnginesAgreeAndAReplayGoesOn(t *testing.T) {
	for _, yaml := range []string{
		"sequence: [" + night + "]",
		"after: [botch, net 2, 1, 2, 3]\nsequence: [" + night + "]",
		"params: {fate: 2}\nsequence: [{mechanic: divineblood.high_magic, times: 2}, {name: use, mechanic: divineblood.block}]",
	} {
		if a := answer(t, analysis.Verify, "trials: 5000\n"+yaml); a.Verdict != analysis.Holds {
			t.Errorf("%s: %v %+v", yaml, a.Verdict, a.Verification.Points[0].Misses)
		}
	}
}

func TestBadSequencesSayWhereAndWhy(t *testing.T) {
	for yaml, says := range map[string]string{
		"sequence: [{times: 2}]":                                                   "1:12: this step names no mechanic",
		"sequence: [{mechanic: dice, times: 0}]":                                   `1:36: times is "0"`,
		"sequence: [{mechanic: dice, times: 150}, {mechanic: dice, times: 51}]":    "1:42: the sequence has more than 200 castings",
		"sequence: [" + strings.Repeat("dice, ", 51) + "]":                         "the limit is 50",
		"sequence: [{mechanic: mage.cast, arate: 2}]":                              `1:34: mage.cast has no parameter "arate"`,
		"sequence: [{mechanic: dice, name: a b}]":                                  "cannot stand in an ask",
		"sequence: [{mechanic: dice, name: a}, {mechanic: dice, name: A}]":         "1:39: two steps are named",
		"sequence: [{mechanic: mage.cast, if: wns > 1}]":                           `1:38: in "wns > 1"`,
		"sequence: [{mechanic: mage.cast, if: wins + 1}]":                          "not a plain condition",
		"sequence: [{mechanic: dice, if: b.total > 1}, {mechanic: dice, name: b}]": "can only ask about what came before",
		"params: {successes: 50}\nsequence: [mage.ritual, mage.cast]":              "in step 2, successes is \"50\"",
		"sequence: [mage.cast]\nworks: wns > 1":                                    `2:8: in "wns > 1"`,
		"sequence: [mage.cast]\nworks: wins + 1":                                   `2:8: "wins + 1" is not a plain condition`,
		"mechanic: mage.cast\nworks: success":                                      "2:8: works is for a sequence",
		"mechanic: dice\nsequence: [dice]":                                         "both a mechanic and a sequence",
	} {
		d, err := read(yaml)
		if err == nil {
			_, err = d.Resolve(t.Context())
		}
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", yaml, err, says)
		}
	}
}

// watching notes the context that its step is played in.
type watching struct{ seen *context.Context }

func (watching) Start() struct{} { return struct{}{} }

func (w watching) Step(_ *struct{}, t *rules.Table) rules.Status {
	*w.seen = t.Context
	return t.End()
}

func TestACastingIsPlayedInItsSequencesContext(t *testing.T) {
	var seen context.Context
	casting := &rules.Mechanic{Build: func(rules.Setup) (*rules.Process, error) { return rules.NewProcess(watching{&seen}), nil }}
	m := generic.Must(sequence.New([]sequence.Step{{Mechanic: casting, Times: 1}}, sequence.Condition{}))
	process := generic.Must(m.Process(t.Context(), nil))
	if process.New().Step(process.NewTable(t.Context(), nil, nil)); seen != t.Context() {
		t.Errorf("the casting's context is %v", seen)
	}
}
