package analysis

import (
	"math"
	"slices"
	"strings"
	"testing"

	"portent/scenarios"
	"portent/sim"
)

// duel has two casts. A bolt wins half the time and takes all the mana; a spark wins a quarter, and a fizzle an eighth.
// Best play wins 1 - (1/2)(3/4) = 5/8, and the habit 1 - (7/8)(7/8) = 15/64.
const duel = `
success = ["won"]
def start(p):
    return (2, 1)
def step(state, p):
    casts, mana = state
    spell = choose("Which spell?", ["fizzle", "spark", "Big Bolt"] if mana else ["spark"] if casts == 1 else [])
    if chance({"fizzle": 0.125, "spark": 0.25, "Big Bolt": 0.5}[spell]):
        return done(outcome = "won")
    return done(outcome = "lost") if casts == 1 else (1, 0 if spell == "Big Bolt" else 1)
`

func answerDuel(t *testing.T, q Question, keys string) *Answer {
	t.Helper()
	return answerFiles(t, q, map[string]string{"test.yaml": "mechanic: duel.star\n" + keys, "duel.star": duel})
}

func TestVariantsSayWhoPlays(t *testing.T) {
	a := answerDuel(t, Question{Command: Run}, `
ask: [success, picks.big_bolt + picks.spark + picks.fizzle]
variants:
  best: {play: best}
  no bolt: {play: best, ban: big bolt}
  worst: {play: best, minimize: success, ban: [fizzle]}
  next habit: {ban: fizzle}
  bolt first: {ban: [fizzle, spark]}
`)
	for i, want := range []struct {
		play    sim.Play
		success float64
	}{{sim.HabitPlay, 15. / 64}, {sim.BestPlay, 5. / 8}, {sim.BestPlay, 7. / 16}, {sim.BestPlay, 7. / 16}, {sim.HabitPlay, 7. / 16}, {sim.HabitPlay, 5. / 8}} {
		if r := a.Results[i]; r.Play != want.play || math.Abs(r.Answers[0].Value-want.success) > 1e-12 {
			t.Errorf("variant %d has %v play and %v, want %v", i, r.Play, r.Answers[0].Value, want)
		}
	}
	if casts := a.Results[5].Answers[1].Value; casts != 1.5 {
		t.Errorf("the picks add up to %v casts, want 1.5 with those that had no rival", casts)
	}
}

func TestBestPlayIsSimulatedAsSolved(t *testing.T) {
	a := answerDuel(t, Question{Command: Verify}, "play: best\ntrials: 20000\nask: [success, picks.spark]")
	if a.Verdict != Holds || a.Results[0].Play != sim.BestPlay {
		t.Errorf("verify %v with %v play", a.Verdict, a.Results[0].Play)
	}
}

func TestAuditBansEachOption(t *testing.T) {
	o := answerDuel(t, Question{Command: Audit}, "maximize: success").Findings.Options
	for i, without := range []float64{5. / 8, 5. / 8, 7. / 16} {
		if u := o.Points[0].Uses[i]; math.Abs(u.Without.Value-without) > 1e-12 {
			t.Errorf("without %s the aim is %v, want %v", u.Name, u.Without.Value, without)
		}
	}
	var found []string
	for _, f := range o.Findings {
		found = append(found, f.Kind+" "+f.Name)
	}
	if want := []string{"never_best fizzle", "never_best spark", "always_best Big Bolt"}; !slices.Equal(found, want) {
		t.Errorf("found %q, want %q", found, want)
	}
}

func TestUnknownOptionListsTheRealOnes(t *testing.T) {
	err := unknownOption(scenarios.Text{Text: "bolt"}, []string{"spark", "Big Bolt"})
	if !strings.Contains(err.Error(), `"spark" and "Big Bolt"`) {
		t.Error(err)
	}
}
