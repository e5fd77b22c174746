// Package simtest plays mechanics for the tests of their packages.
package simtest

import (
	"math"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/replay"
	"portent/sim"
)

// luck is the chance that a correct simulation fails one comparison.
const luck = 1e-7

// Values reads settings such as "arete=4 casting=vulgar".
func Values(t testing.TB, m *rules.Mechanic, settings string) rules.Values {
	t.Helper()
	values, err := parse(m, settings)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func parse(m *rules.Mechanic, settings string) (rules.Values, error) {
	values := rules.Values{}
	for setting := range strings.FieldsSeq(settings) {
		name, text, _ := strings.Cut(setting, "=")
		p, err := rules.FindParam(m.Name, m.ParamsFor(m.Complete(values)), name)
		if err != nil {
			return nil, err
		}
		if values[p.Name], err = p.Parse(text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func build(t testing.TB, m *rules.Mechanic, values rules.Values) *rules.Process {
	t.Helper()
	process, err := m.Process(t.Context(), values)
	if err != nil {
		t.Fatalf("%s %v: %v", m.Name, values, err)
	}
	return process
}

// Refused holds that settings are an error that mentions a word.
func Refused(t testing.TB, m *rules.Mechanic, settings, word string) {
	t.Helper()
	values, err := parse(m, settings)
	if err == nil {
		_, err = m.Process(t.Context(), values)
	}
	if err == nil || !strings.Contains(err.Error(), word) {
		t.Errorf("%s %s: got error %v, want one that mentions %q", m.Name, settings, err, word)
	}
}

// A Run answers asks about one process. Each ask plays it again.
type Run struct {
	t   testing.TB
	job sim.Job
}

// Solve answers exactly.
func Solve(t testing.TB, m *rules.Mechanic, settings string) Run {
	t.Helper()
	return SolveValues(t, m, Values(t, m, settings))
}

// SolveValues is Solve for values that settings cannot write.
func SolveValues(t testing.TB, m *rules.Mechanic, values rules.Values) Run {
	t.Helper()
	return Run{t, sim.Job{Process: build(t, m, values), Engine: sim.Exact}}
}

// After is Solve from where known results, such as "net 2,botch", leave the resolution.
func After(t testing.TB, m *rules.Mechanic, settings, known string) Run {
	t.Helper()
	at, err := replay.Through(t.Context(), build(t, m, Values(t, m, settings)), strings.Split(known, ","))
	if err != nil {
		t.Fatal(err)
	}
	return Run{t, sim.Job{Process: at.Rest, Engine: sim.Exact}}
}

// Simulate answers from seeded trials.
func Simulate(t testing.TB, m *rules.Mechanic, settings string, trials int) Run {
	t.Helper()
	return SimulateValues(t, m, Values(t, m, settings), trials)
}

// SimulateValues is Simulate for values that settings cannot write.
func SimulateValues(t testing.TB, m *rules.Mechanic, values rules.Values, trials int) Run {
	t.Helper()
	return Run{t, sim.Job{Process: build(t, m, values), Trials: int64(trials), Seed: 1}}
}

// Estimate answers an ask in full.
func (r Run) Estimate(text string) sim.Estimate {
	r.t.Helper()
	a, err := ask.Parse(text, r.job.Process.Measures)
	if err != nil {
		r.t.Fatal(err)
	}
	r.job.Asks = []*ask.Ask{a}
	result, err := new(sim.Runner).Run(r.t.Context(), r.job)
	if err != nil {
		r.t.Fatal(err)
	}
	return result.Answers[0]
}

// Ask answers an ask.
func (r Run) Ask(text string) float64 {
	r.t.Helper()
	return r.Estimate(text).Value
}

// Want holds an ask to a value: within 1e-9 if exact, else within what luck explains.
func (r Run) Want(text string, want float64) {
	r.t.Helper()
	e := r.Estimate(text)
	low, high := e.Bounds(luck)
	if slack := 1e-9 * math.Max(1, math.Abs(want)); !(low-slack <= want && want <= high+slack) {
		r.t.Errorf("%s = %.12g, want %.12g", text, e.Value, want)
	}
}
