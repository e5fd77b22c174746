package cli

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

// A leap has a chance to kill and a chance to work, both from a table; the player may take a safe way round instead.
const leapScript = `ODDS = table("odds.csv")
params = {"level": 1}
labels = {"outcome": ["over", "short", "dead"]}
success = ["over"]
worst = ["dead"]
def start(p):
    return 0
def step(s, p):
    if choose("Leap?", ["leap", "walk"]) == "walk":
        return done(outcome = "over" if chance(0.48) else "short")
    n = roll("1d1000")
    if n <= ODDS["Leap"].kills:
        return done(outcome = "dead")
    return done(outcome = "over" if n > 1000 - ODDS["Leap"].works - 10 * p.level else "short")
`

const leapGoals = "expect: [{ask: outcome == dead, at_most: 1%}, {ask: success, at_most: 50%}]\n"

// writeLeap writes one version into a folder.
func writeLeap(t *testing.T, folder, odds, scenario string, edits ...string) {
	t.Helper()
	write(t, folder+"/leap.star", strings.NewReplacer(edits...).Replace(leapScript))
	write(t, folder+"/odds.csv", "Move,Kills,Works\n"+odds+"\n")
	write(t, folder+"/leap.yaml", "mechanic: leap.star\nask: success\n"+scenario)
}

// compared runs a command line, and checks its exit code and that its output has some texts, in order.
func compared(t *testing.T, line string, code int, texts ...string) string {
	t.Helper()
	var out strings.Builder
	if got := Run(t.Context(), strings.Fields(line), &out, &out); got != code {
		t.Errorf("%s exits %d, want %d:\n%s", line, got, code, &out)
	}
	rest := oneLine(out.String())
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("%s lacks %q, or has it out of order:\n%s", line, text, &out)
		}
	}
	return out.String()
}

func TestCompareTellsGoalsThenChangesThenAdviceThenEdits(t *testing.T) {
	t.Chdir(t.TempDir())
	writeLeap(t, "old", "Leap,1,490", "sweep: {level: [1]}\n"+leapGoals)
	writeLeap(t, "new", "Leap,20,460", "sweep: {level: [1]}\n"+leapGoals, "def start", "# begins\ndef start")
	compared(t, "compare old new", 1, "1 goal broke. 1 still holds.", "Broke: outcome == dead at most 1%. It was 0.1%, and is 2.0%",
		"Dead Level 1 0.1% 2.0%", "Success Level 1 50.0% 47.0%", "Leap? leap walk", "odds.leap.kills 1 20", "odds.leap.works 490 460", "leap.star differs")
	compared(t, "compare new old", 0, "No goal broke.", "Now holds: outcome == dead")
	compared(t, "compare old old", 0, "Every goal still holds.", "No figure changes.", "No setting, cell or script differs.")
	compared(t, "compare old/leap.star new/leap.star", 0, "Dead 0.1% 2.0%")

	var data struct {
		Scenarios []struct {
			Broken  []struct{ Ask string }
			Changes []struct {
				Ask           string
				Params        map[string]int
				Before, After float64
			}
		}
	}
	if err := json.Unmarshal([]byte(compared(t, "compare old new --format json", 1)), &data); err != nil {
		t.Fatal(err)
	}
	s := data.Scenarios[0]
	if c := s.Changes[0]; len(s.Broken) != 1 || len(s.Changes) != 2 || c.Ask != s.Broken[0].Ask || c.Params["level"] != 1 ||
		math.Abs(c.Before-0.001)+math.Abs(c.After-0.02) > 1e-12 {
		t.Errorf("the data is %+v", s)
	}
	compared(t, "compare old old --format json", 0, `"broken":[]`, `"changes":[]`)
}

func TestCompareLeavesOutNoise(t *testing.T) {
	t.Chdir(t.TempDir())
	writeLeap(t, "old", "Leap,100,400", "sweep: {level: 1..20}\nseed: 1\n")
	writeLeap(t, "new", "Leap,100,400", "sweep: {level: 1..20}\nseed: 2\n")
	compared(t, "compare old new --simulate --trials 2000", 0, "No figure changes by more than luck could.", "as noise: 40 differences")
}

func TestCompareSaysWhatTheVersionsDoNotShare(t *testing.T) {
	t.Chdir(t.TempDir())
	const odds = "Leap,1,470"
	writeLeap(t, "old", odds, "sweep: {level: [1, 2, 5]}\n"+leapGoals)
	writeLeap(t, "swept", odds, "sweep: {level: [3, 2, 1]}\n"+leapGoals)
	compared(t, "compare old swept", 0, "Not compared: success at most 50%. It did not hold at Level 5, which is no longer tested.",
		"No figure changes.", "only the old version plays it: “Level 5”", "only the new version plays it: “Level 3”")
	compared(t, "compare swept old", 1, "Broke: success at most 50%. It is 52.0% at Level 5, which was not tested before.")

	writeLeap(t, "goals", odds+"\nHop,0,0", "sweep: {level: [1, 2, 5]}\nexpect: [{ask: success, at_least: 90%}]")
	compared(t, "compare old goals", 0, "New goal, fails in both: success at least 90%", "Dropped: outcome == dead", "New in odds.csv: hop.")

	writeLeap(t, "labels", odds, "expect: [{ask: outcome == slain, at_most: 1%}]", "dead", "slain", "over", "across")
	compared(t, "compare old labels", 0, "The old version cannot test it", "only the old version has such a figure: Dead",
		"only the new version has such a figure: Slain (at worst 0.1%", "different outcomes as success")

	writeLeap(t, "renamed", odds, "sweep: {rank: [1, 2, 5]}", "level", "rank")
	compared(t, "compare old renamed", 2, "the old version sweeps level and the new one rank")
	writeLeap(t, "apart", odds, "sweep: {level: [7, 8]}")
	compared(t, "compare old apart", 2, "no point in common")
	compared(t, "compare old", 2, "name the old version and then the new one")
	compared(t, "compare old .", 2, "takes two scenarios")
}

func TestVariantsAreToldAsVersionsAre(t *testing.T) {
	t.Chdir(t.TempDir())
	writeLeap(t, "one", "Leap,1,490", "variants: {deadly: {odds.leap.kills: 20, odds.leap.works: 460}, same: {level: 1}}\n"+leapGoals)
	compared(t, "run one", 0, "Broke in “deadly”: outcome == dead at most 1%. It was 0.1%, and is 2.0%.",
		"“deadly” changes Dead from 0.1% to 2.0%, and Success from 50.0% to 47.0%.", "“same” changes none of the figures.", "Dead deadly 0.1% 2.0%")
}
