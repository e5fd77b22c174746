package explore

import (
	"errors"
	"fmt"
	"testing"

	"portent/rules"
	"portent/rules/core/budget"
)

// race moves by a die until it passes a goal.
func race(goal int) toy {
	return func(s *int, t *rules.Table) rules.Status {
		t.Add("a", 10*t.Roll(coin))
		if *s += t.Roll(d6); *s >= goal {
			return end(t, 0)
		}
		return rules.Next
	}
}

func graphOf(t *testing.T, process *rules.Process, limits Budget) *Graph {
	t.Helper()
	g := New(t.Context(), process, Options{Budget: limits})
	t.Cleanup(g.Release)
	return g
}

func endingsOf(t *testing.T, chain *Chain, tallies []int) map[string]float64 {
	t.Helper()
	chances := map[string]float64{}
	if _, err := chain.Endings(t.Context(), tallies, 0, func(measures []int, chance float64) error {
		chances[fmt.Sprint(measures)] += chance
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return chances
}

func TestAGraphTooLargeToKeepIsSolvedWithoutEdges(t *testing.T) {
	d60 := &rules.Roll{Dist: rules.Die(60)}
	exploding := &rules.Roll{Dist: rules.NewDist(rules.Coin(0.5).Faces(), 1e-31)}
	// Rounds of 61 states with 120 edges each. One result skips a round.
	process := toy(func(s *int, t *rules.Table) rules.Status {
		round, move := *s/100, t.Roll(d60)
		t.Add("a", t.Roll(exploding)-move%3) // it can fall, and below 0
		t.Add("b", 2)                        // it is never odd
		if round += 1 + rules.Count(move == 1); round > 5 {
			return end(t, move%4)
		}
		*s = 100*round + (*s+move)%61
		return rules.Next
	}).process()
	small := Budget{Work: budget.Exact, Bytes: 200_000, Pushes: 1 << 30}
	if _, err := graphOf(t, process, small).Settle(t.Context(), 1e-16); !errors.Is(err, ErrTooLarge) {
		t.Fatalf("the small budget gives %v, want a refusal", err)
	}
	whole, wholeErr := graphOf(t, process, Within(budget.Exact)).Settle(t.Context(), 1e-300)
	large, err := graphOf(t, process, small).WithoutEdges(t.Context())
	if err = errors.Join(err, wholeErr); err != nil {
		t.Fatal(err)
	}
	for _, tallies := range [][]int{nil, {1}, {2}} {
		got, want := endingsOf(t, large, tallies), endingsOf(t, whole, tallies)
		if len(got) != len(want) {
			t.Errorf("%d endings with the tallies %v, want %d", len(got), tallies, len(want))
		}
		for ending, chance := range want {
			near(t, ending, got[ending], chance)
		}
	}
	near(t, "the unlisted chance", large.Rest.Chance, whole.Rest.Chance)
	if _, err := large.Endings(t.Context(), []int{1, 2}, 0, nil); !errors.Is(err, ErrTooLarge) {
		t.Errorf("two tallies at once give %v, want a refusal", err)
	}
}

func TestWithoutEdgesRefuses(t *testing.T) {
	var scattered toy = func(_ *int, t *rules.Table) rules.Status {
		t.Add("a", t.Roll(coin)<<40)
		return end(t, 0)
	}
	for name, c := range map[string]struct {
		rule   toy
		limits Budget
	}{
		"a loop":           {ruin(0.5, 3, 3, nil), Within(budget.Exact)},
		"too much work":    {race(1000), Within(10_000)},
		"too many states":  {race(1 << 40), Budget{Work: budget.Exact, Bytes: 100_000}},
		"too many totals":  {race(1000), Budget{Work: budget.Exact, Bytes: 100_000}},
		"totals far apart": {scattered, Within(budget.Exact)},
	} {
		if _, err := graphOf(t, c.rule.process(), c.limits).WithoutEdges(t.Context()); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s gives %v, want a refusal", name, err)
		}
	}
}
