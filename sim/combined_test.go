package sim_test

import (
	"math"
	"testing"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/own/script"
	"portent/sim"
)

// In pair, b is a with another die added, so the two vary together. The one tally rides on the edges.
const pair = `
def step(s, p):
    a = roll("1d6")
    tally(b = a + roll("1d4"))
    return done(a = a, rare = int(chance(0.003)))`

func answerTo(t *testing.T, source, text string) func(sim.Engine, uint64) sim.Estimate {
	m, err := script.Load(t.Context(), nil, "test.star", []byte(source))
	var process *rules.Process
	var a *ask.Ask
	if err == nil {
		process, err = m.Process(t.Context(), nil)
	}
	if err == nil {
		a, err = ask.Parse(text, process.Measures)
	}
	if err != nil {
		t.Fatal(err)
	}
	return func(engine sim.Engine, seed uint64) sim.Estimate {
		r, err := new(sim.Runner).Run(t.Context(), sim.Job{Process: process, Asks: []*ask.Ask{a}, Engine: engine, Seed: seed, Trials: 2000})
		if err != nil || len(r.Answers) != 1 {
			t.Fatal(text, r, err)
		}
		return r.Answers[0]
	}
}

func TestCombinedFiguresAreExactAndTheirIntervalsCover(t *testing.T) {
	const seeds = 600 // so that 95% is from 92% to 98%, but once in a thousand times
	for text, want := range map[string]float64{
		"mean(a) / mean(b)":                   3.5 / 6,
		"sd(b)":                               math.Sqrt(50.0 / 12),
		"sd(a) / mean(a) given a > 2":         math.Sqrt(1.25) / 4.5,
		"mean(b given a == 6) - mean(a + b)":  8.5 - 9.5,
		"sd(b) - sd(a)":                       math.Sqrt(50.0/12) - math.Sqrt(35.0/12),
		"mean(a given a > 1) / median(b - 0)": 4.0 / 6,
	} {
		answer := answerTo(t, pair, text)
		if e := answer(sim.Exact, 0); math.Abs(e.Value-want) > 1e-12 || e.Low != e.High {
			t.Errorf("%s is %v, want %v", text, e.Value, want)
		}
		covered := 0
		for seed := range uint64(seeds) {
			e := answer([]sim.Engine{sim.Simulate, sim.Direct}[seed%2], seed)
			covered += rules.Count(e.Status == sim.Plain && e.Low <= want && want <= e.High)
		}
		if share := float64(covered) / seeds; share < 0.92 || share > 0.98 {
			t.Errorf("the interval of %s covers in %.1f%% of runs", text, 100*share)
		}
	}
}

func TestCombinedFiguresOwnUpToWhatTheyCannotTell(t *testing.T) {
	// The score doubles three times in ten, so it has a mean and no standard deviation.
	const wild = `
def start(p):
    return 1
def step(s, p):
    return s * 2 if chance(0.3) else done(score = s)`
	for _, c := range []struct {
		source, text string
		engine       sim.Engine
		want         sim.Status
	}{
		{pair, "mean(a) / mean(a > 6)", sim.Exact, sim.Undefined},
		{pair, "sd(a given a > 6)", sim.Simulate, sim.Undefined},
		{pair, "mean(a) / (mean(b) - 6.001)", sim.Simulate, sim.Unreliable},
		{pair, "mean(a) / (mean(rare) + 1)", sim.Simulate, sim.Unreliable},
		{wild, "sd(score)", sim.Exact, sim.Unsettled},
	} {
		if e := answerTo(t, c.source, c.text)(c.engine, 1); e.Status != c.want {
			t.Errorf("%s is %v, with status %d", c.text, e.Value, e.Status)
		}
	}
}
