package sequence_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"portent/rules"
	"portent/sim/analysis"
	"portent/sim/simtest"
)

func script(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

var files = fstest.MapFS{
	"leak.star": script(`
params = {"hp": 3}
carries = ["hp"]
def step(s, p):
    return done(hp = p.hp - roll("1d2"))`),
	"dare.star": script(`
params = {"limit": 2}
success = ["hit"]
dangers = {"Scorched": "heat >= limit"}
prices = {"Scorched": 100}
def step(s, p):
    if choose("Dare?", ["no", "yes"]) == "no":
        return done(outcome = "hit" if chance(0.5) else "miss", heat = 0)
    return done(outcome = "hit", heat = roll("1d2"))`),
	"grow.star": script(`
params = {"sides": 2}
carries = ["sides"]
success = ["face 1"]
dangers = {"Not second": "outcome != 'face 2'", "Full": "sides >= 4"}
def step(s, p):
    return done(outcome = "face %d" % roll("1d%d" % p.sides), sides = p.sides + 1)`),
	"quarter.star": script(`
gain = "wins"
cost = "castings"
def step(s, p):
    return done(success = chance(0.25), wins = 3, castings = 5)`),
	"streak.star": script(`
params = {"wins": 10}
carries = ["wins"]
success = ["hit"]
worst = ["slip/fall"]
prices = {"wins": -1, "slip/fall": 4}
def step(s, p):
    if chance(0.5):
        return done(outcome = "hit", wins = p.wins + 2)
    return done(outcome = "slip/fall", wins = p.wins)`),
	"swing.star": script(`
success = ["hit"]
gain = "damage"
def step(s, p):
    if chance(0.5):
        return done(outcome = "hit", damage = roll("1d2"))
    return done(outcome = "miss", damage = 0)`),
	"ratio.star": script(`
dangers = {"Steep": "1 / x > 0"}
def step(s, p):
    return done(x = roll("1d2") - 1)`),
}

func wantValue(t *testing.T, yaml string, want float64) {
	t.Helper()
	c := answer(t, analysis.Advise, yaml).Advice.Points[0]
	if e, _ := c.Advised.Answer(c.Value); math.Abs(e.Value-want) > 1e-9 {
		t.Errorf("%s: %s is worth %v, want %v", yaml, c.Value, e.Value, want)
	}
}

func TestADangerMayNameAParameter(t *testing.T) {
	wantValue(t, "sequence: [dare.star]", 5)
	wantValue(t, "sequence: [{mechanic: dare.star, limit: 3}]", 10)
	wantValue(t, "params: {limit: 3}\nsequence: [dare.star, {mechanic: dare.star, limit: 1}]", 5)
}

func TestADangerIsPaidForAtEachCastingUnlessItIsHeld(t *testing.T) {
	wantValue(t, "sequence: [{mechanic: streak.star, times: 3}]", 1.25+13-4*1.5)
	aim := answer(t, analysis.Advise, "sequence: [{mechanic: divineblood.activate, times: 2}]").Advice.Points[0].Value
	if !strings.Contains(aim, "(times_severe >= 1)") {
		t.Errorf("the aim is %s", aim)
	}
}

func TestADangerMayNameALabelThatACastingLacks(t *testing.T) {
	run := simtest.Solve(t, mechanic(t, "{mechanic: grow.star, times: 3}"), "sides=1")
	run.Want("times_not_second", 1+1./2+2./3)
	run.Want("times_full", 1)
}

func TestADangerThatHasNoValueIsAnError(t *testing.T) {
	_, err := tryAnswer(t, analysis.Risk, "sequence: [ratio.star]")
	if err == nil || !strings.Contains(err.Error(), "divides by zero") {
		t.Errorf("got %v", err)
	}
}

func TestADangerThatTheSettingsRuleOutIsNotTold(t *testing.T) {
	for dominion, want := range map[string]bool{"false": false, "true": true} {
		for _, command := range []analysis.Command{analysis.Risk, analysis.Advise} {
			a := answer(t, command, "params: {pool: 3, dominion: "+dominion+"}\nsequence: [{mechanic: scion.roll, times: 2}]\nask: times_mortal")
			told := slices.ContainsFunc(analysis.Dangers(a.Mechanic(0), a.Results[0]), func(d analysis.Danger) bool { return d.Name == "mortal" })
			if told != want {
				t.Errorf("with dominion=%s, %v tells of a Mortal Failure: %v", dominion, command, told)
			}
		}
	}
}

func TestALabelThatOnlyALaterCastingGivesKeepsItsName(t *testing.T) {
	m := mechanic(t, `{name: a, mechanic: grow.star, times: 3}, {name: b, mechanic: grow.star, if: "a.outcome == 'face 4'"}`)
	for _, run := range []simtest.Run{simtest.Solve(t, m, ""), simtest.Simulate(t, m, "", 5000)} {
		run.Want("a.outcome == 'face 1'", 0.25)
		run.Want("a.outcome == 'face 4'", 0.25)
		run.Want("b.outcome == 'face 5'", 0.05)
		run.Want("b.outcome == not_played", 0.75)
	}
}

func TestAStepsOwnMeasuresDoNotReplaceTheSequences(t *testing.T) {
	m := mechanic(t, "{name: a, mechanic: quarter.star, times: 2}")
	run := simtest.Solve(t, m, "")
	run.Want("success", 0.0625)
	run.Want("outcome == success", 0.0625)
	run.Want("wins", 0.5)
	run.Want("a.success", 0.5)
	run.Want("castings == 2 and own_castings == 10 and own_wins == 6 and a.wins == 6", 1)
	wantValue(t, "sequence: [{mechanic: quarter.star, times: 2}]", 0.625-10)

	run = simtest.Solve(t, mechanic(t, "{mechanic: streak.star, times: 2}"), "")
	run.Want("wins", 1)
	run.Want("own_wins", 12)
	wantValue(t, "sequence: [{mechanic: streak.star, times: 2}]", 2.5+12-4)
}

func TestStepsThatCannotSucceedAreNotSaidTo(t *testing.T) {
	if m := mechanic(t, "leak.star"); rules.CanSucceed(m.Measures) || m.Measures[0].Labels[0].String() != "played to the end" {
		t.Errorf("its outcomes are %v", m.Measures[0].Labels)
	}
}

func TestAnIfMayNameAParameter(t *testing.T) {
	simtest.Solve(t, mechanic(t, "{mechanic: dare.star, times: 9, if: castings < limit}"), "limit=4").Want("castings", 4)
}

func TestAPricedLevelThatIsNotCarriedIsAddedUp(t *testing.T) {
	const settings = "pool=3 rolls=2"
	one := simtest.Solve(t, mechanic(t, "{name: a, mechanic: scion.scene}"), settings)
	simtest.Solve(t, mechanic(t, "{mechanic: scion.scene, times: 2}"), settings).Want("worst", 2*one.Ask("a.worst"))
}
