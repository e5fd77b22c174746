package analysis

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"portent/rules/core/generic"
	"portent/rules/own/script"
	"portent/scenarios"
	"portent/sim"
)

// answer asks a question of a scenario. If source is given, that script is its mechanic.
func answer(t *testing.T, q Question, yaml, source string) *Answer {
	t.Helper()
	d, err := scenarios.Parse("test.yaml", yaml, nil)
	if err == nil && source != "" {
		d.Loaded, err = script.Load(t.Context(), nil, "test.star", []byte(source))
	}
	if err != nil {
		t.Fatal(err)
	}
	q.Drafts = []*scenarios.Draft{d}
	work := must[*Work](t)(q.Prepare(t.Context()))
	return must[*Answer](t)(work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0]))
}

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func findings(t *testing.T, yaml, kind string) []Finding {
	t.Helper()
	audit := answer(t, Question{Command: Audit}, yaml, "")
	return slices.DeleteFunc(audit.Findings.All, func(f Finding) bool { return f.Kind != kind })
}

func TestAuditFindsDeadRows(t *testing.T) {
	const twoDice = "mechanic: ritecard.cast\nparams: {dice: 2}\n"
	rows := func(found []Finding) int {
		return len(slices.DeleteFunc(found, func(f Finding) bool { return f.Measure.Name != "feedback" }))
	}
	if n := rows(findings(t, twoDice, Unreachable)); n != 13 {
		t.Errorf("%d rows are unreachable", n)
	}
	const simulated = twoDice + "engine: direct\ntrials: 5000"
	if claimed, unseen := findings(t, simulated, Unreachable), rows(findings(t, simulated, Unseen)); len(claimed) > 0 || unseen != 13 {
		t.Errorf("a simulation calls %d unreachable and %d rows unseen", len(claimed), unseen)
	}
	death := func(f Finding) bool { return f.Labels[0].Name == "24" && math.Abs(f.Chance.Value*1296-1) < 1e-9 }
	if !slices.ContainsFunc(findings(t, "mechanic: ritecard.cast\nparams: {dice: 4}", Rare), death) {
		t.Error("four sixes are not rare")
	}
}

func TestAuditFindsStepsByItself(t *testing.T) {
	for _, c := range []struct {
		yaml, kind, param string
		from, to          float64
	}{
		{"mechanic: mage.cast\nparams: {difficulty: 9}", Inversion, "arete", 1, 4},
		{"mechanic: scion.roll\nparams: {pool: 8}", Cliff, "divinity", 7, 8},
	} {
		if !slices.ContainsFunc(findings(t, c.yaml, c.kind), func(f Finding) bool {
			return f.Param.Name == c.param && f.From.Float() == c.from && f.To.Float() == c.to
		}) {
			t.Errorf("no %s in %s", c.kind, c.param)
		}
	}
}

func TestNoiseIsNeitherAnInversionNorAChange(t *testing.T) {
	const flat = `
params = {"skill": param(1, min = 1, max = 30), "idle": 0}
skills = ["skill"]
success = ["hit"]
def step(s, p):
    return done(outcome = "hit" if chance(0.5) else "miss")`
	audit := answer(t, Question{Command: Audit}, "mechanic: x\nsweep: {skill: 1..30}\nvariants: {same: {idle: 1}}\nengine: simulate\ntrials: 1000", flat)
	if len(audit.Findings.All) > 0 {
		t.Errorf("found %+v", audit.Findings.All[0])
	}
	for i := 30; i < 60; i++ {
		if c, ok := audit.Change(i, "success"); !ok || !c.Noise {
			t.Errorf("point %d changed by %v", i, c.Value)
		}
	}
}

func TestTuneTriesACurveThatTurnsBack(t *testing.T) {
	tune := func(target string) Tuned {
		q := Question{Command: Tune, Target: Target{Param: scenarios.Text{Text: "n"}, Value: scenarios.Text{Text: target}}}
		return answer(t, q, "mechanic: dice\nparams: {roll: 2d6-@n}\nsweep: {n: 3..12}\nask: total == 0", "").Tuning.Points[0]
	}
	if low := tune("3%"); low.Nearest != 12-3 || !low.Near {
		t.Errorf("3%% is nearest at index %d", low.Nearest)
	}
	if high := tune("50%"); high.Nearest != 7-3 || high.Near {
		t.Errorf("50%% is nearest at index %d, and near: %v", high.Nearest, high.Near)
	}
}

// Looking again and again at a 95% interval would give a false verdict on about half of these.
func TestCheckGivesNoVerdictAtTheThreshold(t *testing.T) {
	check := func(bound string, seed int) Verdict {
		yaml := "mechanic: dice\nparams: {roll: 1d4}\nengine: simulate\ntrials: 100\nexpect: {ask: total == 1, at_least: " + bound + "}\nseed: "
		return answer(t, Question{Command: Check, MaxTrials: scenarios.Text{Text: "1e6"}}, yaml+strconv.Itoa(seed), "").Verdict
	}
	for seed := range 50 {
		if got := [3]Verdict{check("24.5%", seed), check("25%", seed), check("25.5%", seed)}; got != [3]Verdict{Holds, Unsure, Fails} {
			t.Errorf("seed %d: %v", seed, got)
		}
	}
}

func TestVerifyCatchesAWrongRule(t *testing.T) {
	result := func(yaml string) *sim.Result {
		return answer(t, Question{Command: Run}, "mechanic: dice\n"+yaml, "").Results[0]
	}
	exact := result("params: {roll: 1d100}")
	for roll, wrong := range map[string]bool{"1d100": false, "1d101": true, "1d99": true} {
		if c := HoldToExact(exact, result("engine: direct\ntrials: 50000\nparams: {roll: "+roll+"}"), falseAlarm); (c.Misses != nil) != wrong {
			t.Errorf("%s has %d misses", roll, len(c.Misses))
		}
	}
}

// Paying 3 makes a one-in-four success sure, which is best once a success is worth 4.
func TestAdviceFlipsWhereTheSumsSay(t *testing.T) {
	const bribe = `
success = ["in"]
cost = "paid"
def step(s, p):
    pay = choose("Pay?", ["no", "yes"]) == "yes"
    return done(outcome = "in" if pay or chance(0.25) else "out", paid = 3 * int(pay))`
	for _, engine := range []string{"exact", "simulate"} {
		c := answer(t, Question{Command: Advise}, "mechanic: x\nengine: "+engine, bribe).Advice.Points[0]
		if value, _ := c.Advised.Answer(c.Value); c.Now[0].Word() != "yes" || value.Value != 7 || c.Best != (engine == "exact") {
			t.Errorf("%s: %s is worth %v; best play: %v", engine, c.Now[0].Word(), value.Value, c.Best)
		}
		if c.Best && (len(c.Flips) != 1 || math.Abs(c.Flips[0].Worth-4) > 1e-4) {
			t.Errorf("it flips at %v", c.Flips)
		}
	}
}

func TestFreeOptionsHaveNoFlip(t *testing.T) {
	const doors = `
success = ["in"]
def step(s, p):
    odds = 0.75 if choose("Door?", ["front", "back"]) == "back" else 0.25
    return done(outcome = "in" if chance(odds) else "out")`
	if c := answer(t, Question{Command: Advise}, "mechanic: x", doors).Advice.Points[0]; c.Now[0].Word() != "back" || len(c.Flips) != 0 {
		t.Errorf("it advises %s, and flips at %v", c.Now[0].Word(), c.Flips)
	}
}

func TestRiskRanksOneStepChanges(t *testing.T) {
	const check = `
params = {"small": 0, "large": 0, "fixed": 0}
levers = ["small", "large"]
success = ["hit"]
def step(s, p):
    return done(outcome = "hit" if roll("1d20") + p.small - 3 * p.large + 9 * p.fixed > 10 else "miss")`
	helps := answer(t, Question{Command: Risk}, "mechanic: x", check).Risks.Helps
	got := generic.Map(helps, func(h Help) string { return h.Param.Name + "=" + h.Value.String() })
	if strings.Join(got, " ") != "large=-1 small=1" || math.Abs(helps[0].Gain-0.15) > 1e-12 {
		t.Errorf("the helps are %q", got)
	}
}
