package benchmarks

import (
	"os"
	"testing"
	"time"

	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// designs has 54, each at three levels.
const designs = `
mechanic: day.star
sweep: {pool: 2..4, sides: [8, 10, 12], keep: 2..4, target: 6..11}
expect:
  - {ask: mean(hits) / mean(hits + mishaps), where: pool == 2, at_least: 85%, at_most: 90%}
  - {ask: mishaps >= 2, at_most: 10%}
  - {ask: hits, rises_with: pool}`

func answer(b *testing.B, q analysis.Question) *analysis.Answer {
	b.Helper()
	d, err := scenarios.Parse("designs.yaml", designs, scenarios.In(os.DirFS("testdata/scripts")))
	must(b, err)
	q.Drafts = []*scenarios.Draft{d}
	work, err := q.Prepare(b.Context())
	must(b, err)
	a, err := work.Answer(b.Context(), &sim.Runner{}, work.Scenarios[0])
	must(b, err)
	return a
}

// BenchmarkSearch times a search from its text, and against testing every goal at every point of every design.
func BenchmarkSearch(b *testing.B) {
	var searching, checking time.Duration
	for b.Loop() {
		began := time.Now()
		found := answer(b, analysis.Question{Command: analysis.Search, Dials: []scenarios.Text{{Text: "sides"}, {Text: "keep"}, {Text: "target"}}})
		between := time.Now()
		answer(b, analysis.Question{Command: analysis.Check})
		searching, checking = searching+between.Sub(began), checking+time.Since(between)
		b.ReportMetric(float64(found.Designs.Count(analysis.Holds)), "hold")
	}
	b.ReportMetric(searching.Seconds()/float64(b.N), "s/search")
	b.ReportMetric(searching.Seconds()/checking.Seconds(), "search/check")
}
