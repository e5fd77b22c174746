package analysis

import (
	"math"
	"slices"
	"testing"

	"portent/scenarios"
	"portent/sim"
)

func TestMovesTakeFewerTrialsUnlessTheQuestionGivesThem(t *testing.T) {
	for given, fewer := range map[string]bool{"": true, "50000": false} {
		d := must[*scenarios.Draft](t)(scenarios.Parse("test.yaml", "mechanic: twentybelow.tide\ntrials: 50000\n", nil))
		if given != "" {
			d.Trials = scenarios.Text{Text: given}
		}
		r := &runner{Work: must[*Work](t)(Question{Command: Sensitivity, Drafts: []*scenarios.Draft{d}}.Prepare(t.Context())), cores: new(sim.Runner)}
		r.scenario = r.Scenarios[0]
		own := &sim.Result{Basis: sim.Basis{Engine: sim.Simulate}}
		moved := must[*sim.Result](t)(r.nearby(t.Context(), r.scenario.Point(0), own, Step{}, r.nearbyWork(100)))
		if moved.Trials < 50000 != fewer {
			t.Errorf("with trials %q, each of 100 moves gets %d", given, moved.Trials)
		}
	}
}

func TestMoveThatALaterCastingRefusesIsLeftOut(t *testing.T) {
	const tiredFight = `
params: {round_limit: 1, foe_attacks: 1, foe_levels: 2, units: 8}
sequence: [{mechanic: twentybelow.exertion}, {mechanic: twentybelow.fight}]
trials: 200`
	swings := answer(t, Question{Command: Sensitivity}, tiredFight, "").Swings.Points[0]
	i := slices.IndexFunc(swings, func(s Swing) bool { return s.Param.Name == "bracket" })
	if i < 0 || swings[i].At(-1) == nil || swings[i].At(1) != nil {
		t.Errorf("the bracket should move to slow, but not to fast, which Exhausted 3 forbids; got %+v", swings)
	}
}

func swingOf(t *testing.T, yaml, param string) *Swing {
	t.Helper()
	swings := answer(t, Question{Command: Sensitivity}, yaml, "").Swings.Points[0]
	if i := slices.IndexFunc(swings, func(s Swing) bool { return s.Param.Name == param }); i >= 0 {
		return &swings[i]
	}
	return nil
}

func TestAStepsOwnSettingsAreMoved(t *testing.T) {
	const yaml = `
sequence: [{name: a, mechanic: dice, roll: 1d@n, n: 4}, {mechanic: dice, roll: 1d@m, m: 6, if: a.total == 1}, {mechanic: mage.cast, arete: 1}]
ask: [castings + wins]`
	// Two castings, one more at 1 in n, and a win unless each die is under 5.
	if s := swingOf(t, yaml, "a.n"); s == nil || math.Abs(s.At(-1).Answer.Value-(2.6+1./3)) > 1e-9 || math.Abs(s.Width.Value-(1./3-1./5)) > 1e-9 {
		t.Errorf("a named step's setting: %+v", s)
	}
	if s := swingOf(t, yaml, "arete (step 3)"); s == nil || s.Now.Float() != 1 || s.Width.Value < 0.1 {
		t.Errorf("an unnamed step's setting: %+v", s)
	}
	if s := swingOf(t, yaml, "arete"); s != nil {
		t.Errorf("a setting that no step takes is said not to matter: %+v", s)
	}
}

func TestEveryOptionOfAListIsTried(t *testing.T) {
	s := swingOf(t, "mechanic: divineblood.focus\nparams: {difficulty: 12}\nask: [success]", "work_circle")
	if s == nil || len(s.Sides) != 3 || s.Still() {
		t.Fatalf("got %+v", s)
	}
	if s.At(1).Answer.Value == s.At(3).Answer.Value || s.Width.Value < math.Abs(s.At(3).Answer.Value-s.At(1).Answer.Value)-1e-9 {
		t.Errorf("the swing leaves out the furthest option: %+v", s)
	}
}
