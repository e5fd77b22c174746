package benchmarks

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"portent/rules"
	"portent/rules/games/mage"
	"portent/rules/own/script"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
	"portent/sim/simtest"
)

const (
	scriptedSettings = "arete=4 difficulty=7 willpower=7 successes=15"
	asScripted       = " give_up=never backlash=false" // what makes the built-in ritual the one that the script plays
)

func scriptedRitual(t testing.TB) *rules.Mechanic {
	t.Helper()
	source, err := os.ReadFile("testdata/scripts/ritual.star")
	if err != nil {
		t.Fatal(err)
	}
	m, err := script.Load(t.Context(), nil, "ritual.star", source)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestScriptedRitualIsTheBuiltIn(t *testing.T) {
	scripted := scriptedRitual(t)
	for _, settings := range []string{scriptedSettings, "arete=2 difficulty=9 willpower=4 successes=3"} {
		for _, ask := range []string{"success", "outcome == botch", "ending == out_of_rolls", "rolls", "paradox"} {
			simtest.Solve(t, scripted, settings).Want(ask, simtest.Solve(t, mage.Ritual, settings+asScripted).Ask(ask))
		}
	}
}

// BenchmarkScriptedRitual plays 100 million rituals each way, and reports the script's rate as a share of the built-in's.
// Each has one core, and the script's time includes loading it.
func BenchmarkScriptedRitual(b *testing.B) {
	const trials = 100_000_000
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := simtest.Solve(b, mage.Ritual, scriptedSettings+asScripted).Ask("success")
	var builtIn, scripted time.Duration
	for b.Loop() {
		began := time.Now()
		simtest.Simulate(b, mage.Ritual, scriptedSettings+asScripted, trials).Want("success", want)
		between := time.Now()
		simtest.Simulate(b, scriptedRitual(b), scriptedSettings, trials).Want("success", want)
		builtIn, scripted = builtIn+between.Sub(began), scripted+time.Since(between)
	}
	b.ReportMetric(builtIn.Seconds()/scripted.Seconds(), "script/built-in")
	b.ReportMetric(float64(b.N)*trials/1e6/scripted.Seconds(), "Mtrials/s")
}

// BenchmarkScriptedRules runs scripts written the natural way, from the file to the JSON, on every core.
func BenchmarkScriptedRules(b *testing.B) {
	for _, w := range []run{
		{words: "runs.star", engine: scenarios.Exact},
		{words: "duel.star", engine: scenarios.Exact},
		{words: "day.star pool=2..5 sides=6,8,10,12 keep=2,3 target=5,8,11", engine: scenarios.Exact},
		{words: "party.star", engine: scenarios.Simulate, trials: 40_000},
		{words: "pool.star mine=4..20 theirs=4..20", engine: scenarios.Exact},
		{words: "poker.star", engine: scenarios.Exact},
		{words: "fight.star", engine: scenarios.Exact},
	} {
		b.Run(strings.Fields(w.words)[0], func(b *testing.B) {
			w.words, w.workers = "testdata/scripts/"+w.words, runtime.GOMAXPROCS(0)
			for b.Loop() {
				w.play(b)
			}
		})
	}
}

// BenchmarkScriptedAdvice finds the best play in a fight of 4,000 states, with three options in each.
func BenchmarkScriptedAdvice(b *testing.B) {
	for b.Loop() {
		fight := &scenarios.Draft{Mechanic: scenarios.Text{Text: "fight.star"}, Folder: scenarios.In(os.DirFS("testdata/scripts"))}
		work, err := analysis.Question{Command: analysis.Advise, Drafts: []*scenarios.Draft{fight}}.Prepare(b.Context())
		must(b, err)
		_, err = work.Answer(b.Context(), &sim.Runner{}, work.Scenarios[0])
		must(b, err)
	}
	reportMemory(b)
}
