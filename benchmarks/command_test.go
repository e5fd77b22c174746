package benchmarks

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// ask answers a question about a scenario, from its text, on every core.
func ask(b *testing.B, q analysis.Question, scenario string, folder fs.FS) *analysis.Answer {
	b.Helper()
	d, err := scenarios.Parse("bench.yaml", scenario, scenarios.In(folder))
	must(b, err)
	q.Drafts = []*scenarios.Draft{d}
	work, err := q.Prepare(b.Context())
	must(b, err)
	a, err := work.Answer(b.Context(), &sim.Runner{}, work.Scenarios[0])
	must(b, err)
	return a
}

// searchSiege tests designs against four goals at three ranks. There are nine for each value of wall.
func searchSiege(b *testing.B, walls string) {
	b.Helper()
	const scenario = `
mechanic: siege.star
sweep: {rank: [1, 3, 5], wall: %s, breath: [10, 14, 18], siege_waves.tower.strength: [30, 40, 50]}
expect:
  - {ask: success, rises_with: rank}
  - {ask: outcome == struck, at_most: 25%%}
  - {ask: success, where: rank == 5, at_least: 70%%}
  - {ask: success, where: rank == 3, at_least: 40%%, at_most: 50%%}`
	dials := []scenarios.Text{{Text: "wall"}, {Text: "breath"}, {Text: "siege_waves.tower.strength"}}
	ask(b, analysis.Question{Command: analysis.Search, Dials: dials}, fmt.Sprintf(scenario, walls), os.DirFS("testdata/scripts"))
}

// BenchmarkSearch times 36 designs of a whole system, and 360 against them.
func BenchmarkSearch(b *testing.B) {
	took := compare(b, "x-time-of-36", func() { searchSiege(b, "26..65") }, func() { searchSiege(b, "[30, 40, 50, 60]") })
	b.ReportMetric(took.Seconds(), "s/36")
}

var everyday = []analysis.Command{analysis.Run, analysis.Risk, analysis.Audit, analysis.Sensitivity}

// BenchmarkTimeToAnswer times each everyday command, with its defaults, on a system that is too large to solve.
func BenchmarkTimeToAnswer(b *testing.B) {
	for _, command := range everyday {
		for _, rank := range []string{"params: {rank: 3}", "sweep: {rank: 1..5}"} {
			b.Run(string(command)+"/"+strings.Split(rank, ":")[0], func(b *testing.B) {
				for b.Loop() {
					ask(b, analysis.Question{Command: command}, "mechanic: siege.star\n"+rank, os.DirFS("testdata/scripts"))
				}
			})
		}
	}
}

// BenchmarkLongScript compares the time of a step of 2,000 rolling lines with that of 200.
func BenchmarkLongScript(b *testing.B) {
	play := func(lines int) func() {
		source := "def step(s, p):\n    marks = 0\n"
		for line := range lines {
			source += fmt.Sprintf("    marks += int(roll(\"1d(%d)\") == 1)\n", 20+line%80)
		}
		folder := fstest.MapFS{"long.star": {Data: []byte(source + "    return done(marks = marks)\n")}}
		return func() { ask(b, analysis.Question{Command: analysis.Run}, "mechanic: long.star", folder) }
	}
	b.ReportMetric(compare(b, "x-time-of-200", play(2000), play(200)).Seconds(), "s/200")
}
