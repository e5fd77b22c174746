package analysis

import (
	"fmt"
	"math"
	"testing"
)

func beforehand(t *testing.T, yaml string) (*PointAdvice, *Beforehand) {
	t.Helper()
	advice := answer(t, Question{Command: Advise}, yaml, "").Advice.Points[0]
	return advice, advice.Beforehand
}

func TestAdvicePicksTheBestCircleAndMaterials(t *testing.T) {
	const ritual = "mechanic: divineblood.ritual\nparams: {difficulty: 16, craft: 5, resources: 4}\n"
	advice, b := beforehand(t, ritual)
	grid := answer(t, Question{Command: Run}, fmt.Sprintf("%ssweep: {circle: 0..9, materials: 0..8}\nask: [%q]", ritual, advice.Value), "")
	best := math.Inf(-1)
	for _, result := range grid.Results {
		best = max(best, advice.merit(result))
	}
	if got := advice.merit(b.Result); len(b.Picks) != 2 || b.Unweighed != nil || math.Abs(got-best) > 1e-9 {
		t.Errorf("the picks %v are worth %v, and the best of the grid %v", b.Picks, got, best)
	}
}

// At +3 against 5, the dice fall 168/81 short on average, and fizzle only on -4.
func TestAdviceWeighsNotCasting(t *testing.T) {
	const activate = "mechanic: divineblood.activate\nparams: "
	for settings, held := range map[string]float64{"{difficulty: 5}": 0, "{difficulty: 5, severe_sacrificed: true}": -5} {
		_, b := beforehand(t, activate+settings)
		if a := b.Abstain; a.Better || a.Value != held || math.Abs(a.Worth-168.0/80) > 1e-9 {
			t.Errorf("%s: %+v", settings, *a)
		}
	}
	if _, b := beforehand(t, activate+"{difficulty: 20}"); !b.Abstain.Better {
		t.Error("17 stress is advised for a success worth 10")
	}
	for _, committed := range []string{"mechanic: divineblood.defend", "mechanic: mage.ritual\nparams: {rolled: 6, banked: 8}"} {
		if _, b := beforehand(t, committed); b.Abstain != nil {
			t.Errorf("%s cannot be left uncast", committed)
		}
	}
}
