package benchmarks

import (
	"os"
	"strings"
	"testing"

	asks "portent/rules/core/ask"
	"portent/scenarios"
	"portent/sim"
)

// BenchmarkLearning times learning and scoring on two cores, and reports how much of the gap from the habit to best play
// it closes.
func BenchmarkLearning(b *testing.B) {
	for name, line := range map[string]string{
		"vigil":      "testdata/scripts/vigil.star",
		"long-vigil": "testdata/scripts/vigil.star shades=7 ward=26 power=14",
		"fight":      "testdata/scripts/fight.star",
		"contest":    "divineblood.focus ability=3 difficulty=12 fate=2",
	} {
		b.Run(name, func(b *testing.B) {
			job, cores := successJob(b, strings.Fields(line)), &sim.Runner{Workers: 2}
			best := bestValue(b, cores, job)
			for b.Loop() {
				learned, err := cores.Learn(b.Context(), job, sim.Aim{Ask: job.Asks[0]})
				must(b, err)
				habit, own := learned.Habit.Answers[0].Value, learned.Result.Answers[0].Value
				b.ReportMetric(100*habit, "%habit")
				b.ReportMetric(100*best, "%best")
				b.ReportMetric(100*(own-habit)/(best-habit), "%of-gap")
			}
		})
	}
}

func successJob(b *testing.B, words []string) sim.Job {
	settings, err := scenarios.ParseSettings(words[1:], nil)
	must(b, err)
	s, err := (&scenarios.Draft{Mechanic: scenarios.Text{Text: words[0]}, Settings: settings, Folder: scenarios.In(os.DirFS("."))}).Resolve(b.Context())
	must(b, err)
	process, err := s.Point(0).Process(b.Context())
	must(b, err)
	aim, err := s.Point(0).Ask("success", process.Measures)
	must(b, err)
	return sim.Job{Process: process, Asks: []*asks.Ask{aim}, Engine: sim.Auto}
}

func bestValue(b *testing.B, cores *sim.Runner, job sim.Job) (best float64) {
	job.Engine = sim.Exact
	_, err := cores.Decide(b.Context(), job, sim.Aim{Ask: job.Asks[0]}, func(plan *sim.Plan) error {
		best = plan.Value()
		return nil
	})
	must(b, err)
	return best
}
