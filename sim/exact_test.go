package sim

import (
	"errors"
	"math"
	"testing"

	"portent/rules"
	"portent/rules/core/budget"
	library "portent/rules/core/dice"
)

func TestExactAgainstClosedForms(t *testing.T) {
	for _, c := range []struct {
		toy
		ask  string
		want float64
	}{
		{untilSix, "x", 6},
		{untilSix, "x > 10", math.Pow(5.0/6, 10)},
		{untilSix, "x given x > 400", 406}, // a condition far rarer than what is usually left unresolved
		{untilSix, "p95(x)", 17},
		{untilHeads, "x * x", 6},
		{ruin, "x == 7", 0.3},
		{once(rules.Die(6)), "median(x)", 3},
	} {
		r := play(t, c.job(t, Exact, 0, c.ask))
		if e := r.Answers[0]; !(math.Abs(e.Value-c.want) <= 1e-9*c.want) || e.Low != e.High || r.Unresolved > maxUnresolved {
			t.Errorf("%s is %v with %g unresolved, want %v", c.ask, e.Value, r.Unresolved, c.want)
		}
	}
}

func TestImpossibleComesFromReachability(t *testing.T) {
	for _, c := range []struct {
		toy
		engine Engine
		ask    string
		want   Status
	}{
		{ruin, Exact, "x == 0", Impossible},
		{ruin, Exact, "x != 0", Certain},
		{ruin, Exact, "x given x == 0", Undefined},
		{ruin, Simulate, "x == 0", Impossible},
		{ruin, Simulate, "x != 0", Certain},
		{once(rules.Coin(1e-9)), Simulate, "x == 1", NeverSeen},
		{ruin, Direct, "x != 0", AlwaysSeen},
		{untilSix, Exact, "x == 99999", TooRare},
		{untilSix, Exact, "x < 99999", AllButCertain},
		{untilSix, Simulate, "x == 0", NeverSeen},
		{once(library.Total(400, rules.Die(10))), Exact, "x == 4000", Plain},
		{once(rules.Constant(2)), Simulate, "x", Plain},
		{once(rules.Coin(1e-9)), Simulate, "x", Unvaried},
		{once(rules.Coin(0.0005)), Simulate, "x", Unreliable},
	} {
		if got := play(t, c.job(t, c.engine, 10_000, c.ask)).Answers[0].Status; got != c.want {
			t.Errorf("%s on engine %d has status %d, want %d", c.ask, c.engine, got, c.want)
		}
	}
}

func TestAnEndlessMeanIsRefused(t *testing.T) {
	var petersburg toy = func(s *[2]int, t *rules.Table) rules.Status {
		if s[0]++; s[0] > 60 {
			return t.Fail(errors.New("too large"))
		} else if t.Roll(coin) == 1 {
			return end(t, 1<<s[0])
		}
		return rules.Next
	}
	if r := play(t, petersburg.job(t, Exact, 0, "x", "x == 2")); r.Answers[0].Status != Unsettled || math.Abs(r.Answers[1].Value-0.5) > 1e-12 {
		t.Errorf("the answers are %+v", r.Answers)
	}
}

func TestWhatIsTooLargeIsSimulated(t *testing.T) {
	job := hoarder.job(t, Exact, 20_000, "x")
	job.Work = budget.Usual / 16
	if _, err := new(Runner).Run(t.Context(), job); !errors.Is(err, ErrTooLarge) {
		t.Errorf("solving gave %v", err)
	}
	job.Engine = Auto
	if r := play(t, job); r.Engine != Simulate || !covers(r.Answers[0], 70, luck) {
		t.Errorf("engine %d gave %v", r.Engine, r.Answers[0].Value)
	}
}

func TestWhatNeverEndsIsAnError(t *testing.T) {
	var stuck toy = func(s *[2]int, t *rules.Table) rules.Status {
		s[0] = t.Roll(coin)
		return rules.Next
	}
	for _, engine := range []Engine{Simulate, Direct, Exact} {
		if _, err := new(Runner).Run(t.Context(), stuck.job(t, engine, 100)); !errors.Is(err, ErrEndless) {
			t.Errorf("engine %d gave %v", engine, err)
		}
	}
}
