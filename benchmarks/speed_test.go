package benchmarks

import (
	"cmp"
	"io"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"portent/reports/answers"
	"portent/rules/catalog"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

const (
	rituals   = "mage.ritual willpower=7 give_up=never backlash=false"
	oneRitual = rituals + " arete=4 difficulty=7 successes=15"
	sweep     = rituals + " arete=1..10 difficulty=3..9 successes=5,10,20,30"
)

// A run is a command line's work, from its words to its JSON.
type run struct {
	words   string
	engine  scenarios.Engine
	trials  int
	workers int
}

// play returns the points' summed first answers.
func (r run) play(tb testing.TB) (sum float64) {
	tb.Helper()
	words := strings.Fields(r.words)
	settings, err := scenarios.ParseSettings(words[1:], nil)
	must(tb, err)
	s, err := (&scenarios.Draft{Mechanic: scenarios.Text{Text: words[0]}, Settings: settings, Folder: scenarios.In(os.DirFS("."))}).Resolve(tb.Context())
	must(tb, err)
	s.Trials, s.Asks = int64(r.trials), []scenarios.Text{{Text: s.Figures()[0].Ask}}
	s.Engine = cmp.Or(r.engine, scenarios.Simulate)
	st, err := analysis.Play(tb.Context(), &sim.Runner{Workers: max(1, r.workers)}, s)
	must(tb, err)
	must(tb, answers.WriteJSON(io.Discard, st))
	for _, result := range st.Results {
		sum += result.Answers[0].Value
	}
	return sum
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

var workloads = []struct {
	name string
	run
	baseline func(*Baseline) bool
}{
	{"cast", run{words: "mage.cast arete=5 difficulty=7", trials: 20_000_000}, (*Baseline).Cast},
	{"rite", run{words: "ritecard.cast dice=4", trials: 20_000_000}, (*Baseline).Rite},
	{"ritual", run{words: oneRitual, trials: 4_000_000}, (*Baseline).Ritual},
	{"contest", run{words: "divineblood.focus difficulty=20", trials: 4_000_000}, (*Baseline).Contest},
	{"direct", run{words: oneRitual, engine: scenarios.Direct, trials: 2_000_000}, (*Baseline).Ritual},
}

// A ratio means nothing unless both sides answer the same question.
func TestBaselinesAgreeWithPortent(t *testing.T) {
	const trials = 200_000
	for _, w := range workloads {
		want := run{words: w.words, engine: scenarios.Exact}.play(t)
		if got := NewBaseline().Share(w.baseline, trials); math.Abs(got-want) > 5*math.Sqrt(want*(1-want)/trials) {
			t.Errorf("%s: the baseline gives %v, and Portent %v", w.name, got, want)
		}
	}
	if got, want := SolveSweep(), (run{words: sweep, engine: scenarios.Exact}).play(t); math.Abs(got-want) > 1e-9 {
		t.Errorf("sweep: the baseline gives %v, and Portent %v", got, want)
	}
}

// compare times two things in turn, and reports how many times as fast the second is. It returns the second's time.
func compare(b *testing.B, unit string, first, second func()) time.Duration {
	var times [2]time.Duration
	for b.Loop() {
		for i, do := range []func(){first, second} {
			start := time.Now()
			do()
			times[i] += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[0].Seconds()/times[1].Seconds(), unit)
	return times[1] / time.Duration(b.N)
}

func reportRate(b *testing.B, trials int, took time.Duration) {
	b.ReportMetric(float64(trials)/1e6/took.Seconds(), "Mtrials/s")
}

func BenchmarkAgainstBaseline(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			reportRate(b, w.trials, compare(b, "x-baseline", func() { NewBaseline().Share(w.baseline, w.trials) }, func() { w.play(b) }))
		})
	}
	b.Run("exact", func(b *testing.B) {
		took := compare(b, "x-baseline", func() { SolveSweep() }, func() { run{words: sweep, engine: scenarios.Exact}.play(b) })
		b.ReportMetric(took.Seconds()*1000, "ms")
	})
}

func BenchmarkSecondCore(b *testing.B) {
	for name, one := range map[string]run{
		"one-point":   {words: oneRitual, trials: 40_000_000},
		"sweep":       {words: sweep, trials: 100_000},
		"exact-sweep": {words: sweep, engine: scenarios.Exact},
	} {
		two := one
		two.workers = 2
		b.Run(name, func(b *testing.B) { compare(b, "x-one-core", func() { one.play(b) }, func() { two.play(b) }) })
	}
}

// BenchmarkAgainstDirect shows that exploring pays on a default run of every mechanic.
func BenchmarkAgainstDirect(b *testing.B) {
	for _, m := range catalog.Mechanics() {
		b.Run(m.Name, func(b *testing.B) {
			usual := run{words: m.Name, trials: sim.DefaultTrials}
			direct := usual
			direct.engine = scenarios.Direct
			reportRate(b, usual.trials, compare(b, "x-direct", func() { direct.play(b) }, func() { usual.play(b) }))
		})
	}
}

// BenchmarkScale reports the time of ten times the work as a multiple: 10 is linear.
func BenchmarkScale(b *testing.B) {
	const points = "mage.ritual arete=1..10 difficulty=5..9 successes="
	for name, pair := range map[string][2]run{
		"trials": {{words: oneRitual, trials: 400_000_000}, {words: oneRitual, trials: 40_000_000}},
		"points": {{words: points + "1..20 willpower=1..10", trials: 20_000}, {words: points + "1..20", trials: 20_000}},
	} {
		b.Run(name, func(b *testing.B) { compare(b, "x-time", func() { pair[0].play(b) }, func() { pair[1].play(b) }) })
	}
}

// BenchmarkProfile plays Portent's side alone, for a profiler.
func BenchmarkProfile(b *testing.B) {
	runs := map[string]run{
		"exact": {words: sweep, engine: scenarios.Exact},
		"sweep": {words: sweep, trials: sim.DefaultTrials},
		"tide":  {words: "twentybelow.tide", trials: 200_000},
	}
	for _, w := range workloads {
		runs[w.name] = w.run
	}
	for name, r := range runs {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r.play(b)
			}
		})
	}
}

// BenchmarkLargeQuestions times, on every core, questions whose points are too large or nearly so. It reports all the
// memory that the process has taken so far.
func BenchmarkLargeQuestions(b *testing.B) {
	for _, command := range []analysis.Command{analysis.Advise, analysis.Audit, analysis.Sensitivity} {
		b.Run(string(command), func(b *testing.B) {
			for b.Loop() {
				drafts, err := scenarios.In(os.DirFS(".")).Find("three-fights")
				must(b, err)
				work, err := analysis.Question{Command: command, Drafts: drafts}.Prepare(b.Context())
				must(b, err)
				_, err = work.Answer(b.Context(), &sim.Runner{}, work.Scenarios[0])
				must(b, err)
			}
			reportMemory(b)
		})
	}
}

func reportMemory(b *testing.B) {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "MB")
}
