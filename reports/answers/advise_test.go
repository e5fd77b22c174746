package answers_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/prose"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// A race is won by walking far enough. The habit is to rest, which never wins.
var race = scenarios.In(fstest.MapFS{"race.star": {Data: []byte(`
params = {"turns": 2, "die": 2, "lane": 1}
labels = {"outcome": ["won", "lost"]}
success = ["won"]
def start(p): return (0, 0)
def step(s, p):
    turn, far = s
    if turn == p.turns:
        return done(outcome = "won" if 2 * far > p.turns * (p.die + 1) else "lost")
    if choose("Go?", ["rest", "walk"]) == "walk":
        far += roll("1d%d" % p.die)
    return (turn + 1, far)`)}})

func advised(t *testing.T, line string) *analysis.Answer {
	work := must[*analysis.Work](t)(question(t, line, race).Prepare(t.Context()))
	return must[*analysis.Answer](t)(work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0]))
}

func TestWhatIsNotBestPlayIsMarked(t *testing.T) {
	a, rough := advised(t, "advise race.star lane=1,2 worth:1"), advised(t, "advise race.star lane=1,2 worth:1 engine:simulate trials:100")
	says := func(o reports.Options, wants ...string) {
		t.Helper()
		r := must[*reports.Report](t)(answers.Report(a, o))
		for _, want := range wants {
			if text := fmt.Sprint(r.Texts(prose.Finding), r.Tables[0].Printed().Rows); !strings.Contains(text, want) || strings.Contains(text, "—") {
				t.Errorf("want %q, and nothing impossible, in %s", want, text)
			}
		}
	}
	a.Results[1], a.Advice.Points[1] = a.Advice.Points[1].Habit, rough.Advice.Points[1]
	says(reports.Options{}, "What is marked † is learned play", "[1 walk 0.25 +0.25 25.0%]", "[2 † walk", "† not this way")
	says(reports.Options{Full: true}, " true]", " false]")
	a.Results[0], a.Advice.Points[0] = a.Advice.Points[0].Habit, rough.Advice.Points[0]
	says(reports.Options{}, "This is learned play", " not this way]")
}
