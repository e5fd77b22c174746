package sim

import (
	"testing"

	"portent/rules"
	"portent/rules/core/ask"
)

// A toy is a rule whose state is two numbers, and whose one measure is x.
type toy func(s *[2]int, t *rules.Table) rules.Status

func (toy) Start() [2]int                                 { return [2]int{} }
func (r toy) Step(s *[2]int, t *rules.Table) rules.Status { return r(s, t) }

func (r toy) job(t testing.TB, engine Engine, trials int64, asks ...string) Job {
	t.Helper()
	return r.jobWith(t, []rules.Measure{{Name: "x"}}, engine, trials, asks...)
}

func end(t *rules.Table, x int) rules.Status {
	t.Set("x", x)
	return t.End()
}

func (r toy) jobWith(t testing.TB, measures []rules.Measure, engine Engine, trials int64, asks ...string) Job {
	t.Helper()
	job := Job{Process: rules.NewProcess[[2]int](r), Engine: engine, Trials: trials, Seed: 1, Headlines: len(asks)}
	job.Process.Measures = measures
	for _, text := range asks {
		a, err := ask.Parse(text, job.Process.Measures)
		if err != nil {
			t.Fatal(err)
		}
		job.Asks = append(job.Asks, a)
	}
	return job
}

func play(t testing.TB, job Job) *Result {
	t.Helper()
	result, err := new(Runner).Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var (
	d6   = &rules.Roll{Name: "d6", Dist: rules.Die(6)}
	coin = &rules.Roll{Name: "coin", Dist: rules.Coin(0.5)}
)

func once(d *rules.Dist) toy {
	roll := &rules.Roll{Dist: d}
	return func(_ *[2]int, t *rules.Table) rules.Status { return end(t, t.Roll(roll)) }
}

// untilSix counts the rolls up to the first 6, a step for each.
var untilSix toy = func(s *[2]int, t *rules.Table) rules.Status {
	if s[0]++; t.Roll(d6) == 6 {
		return end(t, s[0])
	}
	return rules.Next
}

// untilHeads does the like with a coin, all in one step.
var untilHeads toy = func(_ *[2]int, t *rules.Table) rules.Status {
	n := 1
	for t.Roll(coin) == 0 {
		n++
	}
	return end(t, n)
}

// ruin walks up or down until it is at 7 or -3, so its graph has loops. It ends at 7 three times in ten.
var ruin toy = func(s *[2]int, t *rules.Table) rules.Status {
	if s[0] += 2*t.Roll(coin) - 1; s[0] == 7 || s[0] == -3 {
		return end(t, s[0])
	}
	return rules.Next
}

// hoarder sums 20d6, and remembers every die so that no states merge.
var hoarder toy = func(s *[2]int, t *rules.Table) rules.Status {
	die := t.Roll(d6)
	if *s = [2]int{6*s[0] + die, s[1] + 1000 + die}; s[1] > 20*1000 {
		return end(t, s[1]%1000)
	}
	return rules.Next
}
