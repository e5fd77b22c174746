package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

func searchOf(dials ...string) Question {
	return Question{Command: Search, Dials: generic.Map(dials, func(dial string) scenarios.Text { return scenarios.Text{Text: dial} })}
}

const hitting = `
params = {"need": 50, "level": 1, "high_bonus": 0}
def step(s, p):
    if p.need == 13:
        fail("unlucky")
    return done(hit = roll("1d100") + p.level + (p.high_bonus if p.level > 1 else 0) > p.need)`

// At level 1 the chance is 101 less the need, in percent. It lies on a bound at a need of 41, and of 61.
func TestARaceGivesNoWrongVerdict(t *testing.T) {
	for seed := range 5 {
		yaml := fmt.Sprintf(`
mechanic: x
sweep: {need: 31..71..2}
expect: [{ask: hit, at_least: 40%%, at_most: 60%%}]
engine: simulate
seed: %d`, seed)
		q := searchOf("need")
		q.MaxTrials.Text = "200000"
		found := answer(t, q, yaml, hitting).Designs
		for i, d := range found.All {
			want := Fails
			if need := 31 + 2*i; need == 41 || need == 61 {
				want = Unsure
			} else if 41 < need && need < 61 {
				want = Holds
			}
			if d.Verdict != want {
				t.Errorf("seed %d: design %d %v, want %v", seed, i, d.Verdict, want)
			}
		}
		trials := generic.Map(found.Played, func(r *sim.Result) int64 { return r.Trials })
		if trials[0] > 2000 || slices.Max(trials) != 200_000 {
			t.Errorf("seed %d: the trials were %v", seed, trials)
		}
	}
}

func TestARefusedDesignIsSkipped(t *testing.T) {
	found := answer(t, searchOf("need"), "mechanic: x\nsweep: {need: [13, 20, 90]}\nexpect: [{ask: hit, at_least: 50%}]", hitting).Designs
	if got := generic.Map(found.All, func(d *Design) Verdict { return d.Verdict }); !slices.Equal(got, []Verdict{Refused, Holds, Fails}) || len(found.Listed) != 2 {
		t.Errorf("the verdicts are %v, and %d are listed", got, len(found.Listed))
	}
}

// Level 1 reads neither high_bonus nor the cost of a spell of tier 2.
func TestAPointThatADialDoesNotTouchIsPlayedOnce(t *testing.T) {
	files := map[string]string{
		"test.yaml":  "mechanic: rule.star\nsweep: {level: 1..2, high_bonus: 0..2, spells.bolt.cost: 1..3, spells.spark.cost: 0..1}\nexpect: [{ask: left, at_least: -9}]",
		"spells.csv": "Spell,Tier,Cost\nSpark,1,0\nBolt,2,2\n",
		"rule.star": `
SPELLS = table("spells.csv")
params = {"level": 1, "high_bonus": 0}
def left(p):
    return sum([roll("1d4") for i in range(5)]) - sum([s.cost for s in SPELLS if s.tier <= p.level])
def step(s, p):
    return done(left = left(p) + (p.high_bonus if p.level > 1 else 0))`,
	}
	a := answerFiles(t, searchOf("high_bonus", "spells.bolt.cost", "spells.spark.cost"), files)
	for _, d := range a.Designs.All {
		bonus, bolt, spark := d.At[0], d.At[1]+1, d.At[2]
		if got, want := d.Goals[0].Answer.Value, 12.5-float64(spark+max(0, bolt-bonus)); math.Abs(got-want) > 1e-9 {
			t.Errorf("design %v has %v left, want %v", d.At, got, want)
		}
	}
	work := workOn(t, searchOf("high_bonus", "spells.bolt.cost", "spells.spark.cost"), files)
	c := (&runner{Work: work, cores: new(sim.Runner), scenario: work.Scenarios[0]}).newRace()
	generic.MustDo(c.find(t.Context()))
	distinct := map[*look]bool{}
	for _, seen := range c.latest {
		distinct[seen] = true
	}
	if len(distinct) != 2+18 {
		t.Errorf("%d of 36 points were played, want 2 at level 1 and 18 at level 2", len(distinct))
	}
}

// The habit never rolls again, and so reaches 70% to 80% at no need.
func TestASearchTestsGoalsOnBestPlay(t *testing.T) {
	files := map[string]string{
		"test.yaml": "mechanic: rule.star\nplay: best\nmaximize: hit\nsweep: {need: 2..6}\nexpect: [{ask: hit, at_least: 70%, at_most: 80%}]",
		"rule.star": `
params = {"need": 4}
def step(s, p):
    hit = roll("1d6") >= p.need
    if not hit and choose("Again?", ["hold", "again"]) == "again":
        hit = roll("1d6") >= p.need
    return done(hit = hit)`,
	}
	d := answerFiles(t, searchOf("need"), files).Designs
	if got := d.Listed[0].Goals[0].Answer.Value; d.Count(Holds) != 1 || math.Abs(got-0.75) > 1e-12 {
		t.Errorf("%d designs hold, the safest with %v; want only a need of 4, with 75%%", d.Count(Holds), got)
	}
}

func TestAStoppedSearchTellsWhatItKnows(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	q := searchOf("need")
	q.SoFar = func(s Standing) {
		if s.Count(Holds) > 0 {
			stop()
		}
	}
	work := workOn(t, q, map[string]string{"test.yaml": "mechanic: rule.star\nsweep: {need: 20..80}\nexpect: [{ask: hit, at_least: 50%}]", "rule.star": hitting})
	a, err := work.Answer(ctx, new(sim.Runner), work.Scenarios[0])
	if err != nil || !a.Designs.Stopped || a.Designs.Listed[0].Verdict != Holds || a.Designs.Count(Unsure) == 0 {
		t.Errorf("got %+v, %v", a, err)
	}
}
