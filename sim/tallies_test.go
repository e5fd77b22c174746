package sim

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"portent/rules"
	"portent/rules/core/generic"
)

// A counter is a toy that also has the tallies a and b.
type counter toy

func (r counter) job(t testing.TB, engine Engine, trials int64, asks ...string) Job {
	t.Helper()
	return toy(r).jobWith(t, []rules.Measure{{Name: "x"}, {Name: "a", Tally: true}, {Name: "b", Tally: true}}, engine, trials, asks...)
}

// sixes rolls until it has three sixes. The tally a counts its rolls, b sums the other dice, and x is a coin.
var sixes counter = func(s *[2]int, t *rules.Table) rules.Status {
	t.Add("a", 1)
	if die := t.Roll(d6); die < 6 {
		t.Add("b", die)
	} else if s[0]++; s[0] == 3 {
		return end(t, t.Roll(coin))
	}
	return rules.Next
}

func TestTalliesOnEveryEngine(t *testing.T) {
	want := map[string]float64{
		"a": 18, "b": 45, "a == 3": 1.0 / 216, "x * 10 + b / 3 - 2 * a": -16, "b given a == 4": 3, "a == 4 and b == 2": 3.0 / 1296, "a * x": 9,
	}
	for engine, trials := range map[Engine]int64{Exact: 0, Simulate: 300_000, Direct: 30_000} {
		for text, value := range want {
			e := play(t, sixes.job(t, engine, trials, text)).Answers[0]
			if low, high := e.Bounds(luck); !(low-1e-9 <= value && value <= high+1e-9) {
				t.Errorf("engine %d: %s is %v, want %v", engine, text, e.Value, value)
			}
		}
	}
}

func TestCountsOfTalliesIgnoreTheWorkers(t *testing.T) {
	job := sixes.job(t, Simulate, 400_000, "a * b")
	one := generic.Must((&Runner{Workers: 1}).Run(t.Context(), job))
	if many := generic.Must((&Runner{Workers: 5}).Run(t.Context(), job)); !reflect.DeepEqual(one.Answers, many.Answers) {
		t.Errorf("one worker gave %v, and five gave %v", one.Answers, many.Answers)
	}
}

// Three times, it takes 3 or a d6.
var takeOrRoll counter = func(s *[2]int, t *rules.Table) rules.Status {
	if t.Choose(choice, 0) == 0 {
		t.Add("a", 3)
	} else {
		t.Add("a", t.Roll(d6))
		t.Add("b", 1)
	}
	if s[0]++; s[0] == 3 {
		return end(t, 0)
	}
	return rules.Next
}

func TestBestPlayWithTallies(t *testing.T) {
	var reach func(need, left int) float64
	reach = func(need, left int) (rolled float64) {
		if left == 0 {
			return float64(rules.Count(need <= 0))
		}
		for die := 1; die <= 6; die++ {
			rolled += reach(need-die, left-1) / 6
		}
		return max(rolled, reach(need-3, left-1))
	}
	for aim, want := range map[string]float64{"a": 10.5, "a - b": 9, "a - b / 4": 9.75, "a >= 11": reach(11, 3)} {
		a, err := advise(t, takeOrRoll.job(t, Exact, 0, aim))
		if err != nil || math.Abs(a.value-want) > 1e-12 || math.Abs(a.result.Answers[0].Value-want) > 1e-12 {
			t.Errorf("aiming at %s gives %v, want %v (%v)", aim, a.value, want, err)
		}
	}
}

// In an unfair game it is best to bet boldly (Dubins and Savage): from a quarter of the goal, two wins in a row.
func TestBestPlayInALongLoop(t *testing.T) {
	const goal = 400
	bet := &rules.Roll{Dist: rules.Coin(0.49)}
	plan := bestPlan(t, func(s *[2]int, t *rules.Table) rules.Status {
		coins, stake := goal/4+s[0], 1
		if coins == 0 || coins == goal {
			return end(t, coins/goal)
		}
		if t.Choose(choice, 0) == 1 {
			stake = min(coins, goal-coins)
		}
		s[0] += stake * (2*t.Roll(bet) - 1)
		return rules.Next
	})
	if math.Abs(plan.value-0.49*0.49) > 1e-9 {
		t.Errorf("best play wins %v of the time", plan.value)
	}
}

func TestEndlessGainHasNoBestPlay(t *testing.T) {
	var farm counter = func(_ *[2]int, t *rules.Table) rules.Status {
		if t.Choose(choice, 0) == 0 {
			return end(t, 0)
		}
		t.Add("a", 1)
		return rules.Next
	}
	if _, err := advise(t, farm.job(t, Exact, 0, "a")); !errors.Is(err, ErrEndless) {
		t.Errorf("got %v", err)
	}
}
