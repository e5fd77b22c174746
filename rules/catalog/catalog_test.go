package catalog_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/ask"
	"portent/rules/core/budget"
	"portent/rules/core/replay"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func answer(t *testing.T, q analysis.Question, d *scenarios.Draft) *analysis.Answer {
	t.Helper()
	q.Drafts = []*scenarios.Draft{d}
	work, err := q.Prepare(t.Context())
	must(t, err)
	a, err := work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0])
	must(t, err)
	return a
}

// eachMechanic tests every registered mechanic at its defaults, with all its declared figures as asks.
func eachMechanic(t *testing.T, test func(*testing.T, *rules.Mechanic, sim.Job)) {
	for _, m := range catalog.Mechanics() {
		t.Run(m.Name, func(t *testing.T) {
			t.Parallel()
			process, err := m.Process(t.Context(), nil)
			must(t, err)
			job, figures := sim.Job{Process: process, Seed: 1, Key: m.Name}, slices.Clone(m.Headlines)
			for _, list := range m.Lists {
				figures = append(figures, list.Rows...)
			}
			for _, f := range figures {
				a, err := ask.Parse(f.Ask, process.Measures)
				must(t, err)
				job.Asks = append(job.Asks, a)
			}
			test(t, m, job)
		})
	}
}

func TestDeclarationsAreWhole(t *testing.T) {
	eachMechanic(t, func(t *testing.T, m *rules.Mechanic, job sim.Job) {
		if m.Title == "" || m.Summary == "" || len(m.Headlines) == 0 || len(m.Charts) == 0 || !strings.Contains(catalog.GameOf(m).Notice(), "unofficial") {
			t.Error("it lacks a title, a summary, headlines, charts or a credit")
		}
		for i, p := range m.Params {
			if p.Title == "" || p.Help == "" || spelling.Find(rules.ParamNames(m.Params), p.Name) != i {
				t.Errorf("%s lacks a title or help, or is declared twice", p.Name)
			}
			if _, err := p.Parse(p.Default.String()); err != nil && p.Default.IsSet() && p.Kind != rules.Rows {
				t.Error(err)
			}
		}
		for _, measure := range job.Process.Measures {
			if measure.Title == "" || measure.Help == "" {
				t.Errorf("%s lacks a title or help", measure.Name)
			}
		}
	})
}

func TestEnginesAgree(t *testing.T) {
	eachMechanic(t, func(t *testing.T, _ *rules.Mechanic, job sim.Job) {
		play := func(engine sim.Engine, trials int64) *sim.Result {
			job.Engine, job.Trials, job.Work = engine, trials, budget.Usual/16
			r, err := new(sim.Runner).Run(t.Context(), job)
			must(t, err)
			return r
		}
		const luck = 1e-6
		best, direct := play(sim.Auto, 20_000), play(sim.Direct, 19_000)
		if best.Engine != sim.Exact {
			for i, text := range best.Asks {
				if d := sim.Difference(best.Answers[i], direct.Answers[i], luck); d.Status == sim.Plain && (d.Low > 0 || d.High < 0) {
					t.Errorf("the simulations differ on %s by %v", text, d.Value)
				}
			}
			return
		}
		total := best.Unresolved
		for _, b := range best.Measures[0].Bins {
			total += b.Weight
		}
		if math.Abs(total-1) > 1e-11 {
			t.Errorf("the chances sum to %v", total)
		}
		for _, r := range []*sim.Result{direct, play(sim.Simulate, 500_000)} {
			for _, miss := range analysis.HoldToExact(best, r, luck).Misses {
				t.Errorf("engine %d: %s is %v, but exactly %v", r.Engine, miss.Figure, miss.Simulated.Value, miss.Exact.Value)
			}
		}
	})
}

func TestWhatIsToldCanBeReplayed(t *testing.T) {
	eachMechanic(t, func(t *testing.T, _ *rules.Mechanic, job sim.Job) {
		for job.Seed = range uint64(20) {
			job.Trials = 1
			trace, err := sim.Find(t.Context(), job, nil)
			must(t, err)
			var words []string
			for _, step := range trace.Steps {
				for _, e := range step.Events {
					if !e.Foregone() {
						words = append(words, e.Word())
					}
				}
			}
			at, err := replay.Through(t.Context(), job.Process, strings.FieldsFunc(strings.Join(words, ","), func(r rune) bool { return r == ',' }))
			must(t, err)
			if at.Due != nil || !slices.Equal(at.Result, trace.Result) {
				t.Fatalf("%q ended as %v, and replays as %v", words, trace.Result, at.Result)
			}
		}
	})
}

func TestEachMechanicShipsAScenarioThatKeepsItsWord(t *testing.T) {
	shipped := map[*rules.Mechanic]bool{}
	for _, one := range scenarios.Library() {
		d, err := one.Read()
		must(t, err)
		s, err := d.Resolve(t.Context())
		must(t, err)
		if d.Title == "" || d.About == "" {
			t.Errorf("%s lacks a title or a comment", one.Name)
		}
		for _, v := range s.Variants {
			shipped[v.Mechanic] = true
		}
		if testing.Short() || len(s.Expect) == 0 {
			continue
		}
		d.Trials = scenarios.Text{Text: "2000"} // the first look
		if verdict := answer(t, analysis.Question{Command: analysis.Check}, d).Verdict; verdict != analysis.Holds {
			t.Errorf("%s: %v", one.Name, verdict)
		}
	}
	for _, m := range catalog.Mechanics() {
		if !shipped[m] {
			t.Errorf("%s has no scenario", m.Name)
		}
	}
}
