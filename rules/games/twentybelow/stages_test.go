package twentybelow

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"portent/rules/core/budget"
	"portent/rules/core/explore"
	"portent/sim/simtest"
)

func fightGraph(t *testing.T, settings string) *explore.Graph {
	t.Helper()
	process, err := Fight.Process(t.Context(), simtest.Values(t, Fight, settings))
	if err != nil {
		t.Fatal(err)
	}
	g := explore.New(t.Context(), process, explore.Options{Budget: explore.Within(budget.Exact)})
	t.Cleanup(g.Release)
	return g
}

// chancesWith gives the chance of each ending with each total of one tally.
func chancesWith(t *testing.T, chain *explore.Chain, tally int) map[string]float64 {
	t.Helper()
	chances := map[string]float64{}
	if _, err := chain.Endings(t.Context(), []int{tally}, 0, func(measures []int, chance float64) error {
		chances[fmt.Sprint(measures)] += chance
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return chances
}

func TestStagesAgreeWithTheWholeGraph(t *testing.T) {
	for _, settings := range []string{
		"round_limit=1 fights=3 foe_levels=2",
		"round_limit=2 fights=2 foe_levels=3 foe_attacks=3 rest=night stamina=1",
		"round_limit=3 fights=2 foe_levels=3 foe_attacks=1 hasten=true exhausted=2 kind=social preserve=last element=1",
	} {
		whole, err := fightGraph(t, settings).Settle(t.Context(), 1e-300)
		staged, stagesErr := fightGraph(t, settings).ByStages(t.Context())
		if err = errors.Join(err, stagesErr); err != nil {
			t.Fatal(err)
		}
		for _, tally := range whole.Tallies {
			want, got := chancesWith(t, whole, tally), chancesWith(t, staged, tally)
			if len(got) != len(want) {
				t.Errorf("%s: %d endings with tally %d, want %d", settings, len(got), tally, len(want))
			}
			for ending, chance := range want {
				if math.Abs(got[ending]-chance) > 1e-12*chance {
					t.Errorf("%s: %s has a chance of %v, want %v", settings, ending, got[ending], chance)
				}
			}
		}
		if _, err := staged.Endings(t.Context(), whole.Tallies, 0, nil); !errors.Is(err, explore.ErrTooLarge) {
			t.Errorf("several tallies at once give %v, want a refusal", err)
		}
	}
}

func TestTooManyStagesAreRefused(t *testing.T) {
	if _, err := fightGraph(t, "fights=10 round_limit=100 foe_levels=100").ByStages(t.Context()); !errors.Is(err, explore.ErrTooLarge) {
		t.Errorf("got %v, want a refusal", err)
	}
}
