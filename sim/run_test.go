package sim

import (
	"testing"

	"portent/rules"
	"portent/rules/core/budget"
)

func TestSlowStepsThatCannotBeSolvedGetFewerTrials(t *testing.T) {
	var manyDice toy = func(_ *[2]int, t *rules.Table) rules.Status {
		sum := 0
		for range 19 {
			sum += t.Roll(d6)
		}
		return end(t, sum)
	}
	for given, want := range map[int64]int64{0: int64(budget.Usual) / 2 / 20 / 1000, 20_000: 20_000} {
		job := manyDice.job(t, Auto, given)
		job.Process.Slowness = 1000
		if got := play(t, job).Trials; got != want {
			t.Errorf("with %d trials given, %d were played, want %d", given, got, want)
		}
	}
}

func TestAskedTalliesChangeNoAnswer(t *testing.T) {
	var untilSix toy = func(_ *[2]int, t *rules.Table) rules.Status {
		face := t.Roll(d6)
		t.Add("rolls", 1)
		if t.Add("pips", face); face == 6 {
			return t.End()
		}
		return rules.Next
	}
	job := untilSix.jobWith(t, []rules.Measure{{Name: "rolls", Tally: true}, {Name: "pips", Tally: true}}, Exact, 0, "rolls")
	job.AskedTallies = true
	result := play(t, job)
	if mean := result.Answers[0].Value; mean < 6-1e-9 || mean > 6+1e-9 || len(result.Measure("pips").Bins) > 0 {
		t.Errorf("got %v rolls and %d totals of pips, want 6 and none", mean, len(result.Measure("pips").Bins))
	}
}
