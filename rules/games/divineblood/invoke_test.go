package divineblood

import (
	"fmt"
	"testing"

	"portent/sim/simtest"
)

func TestOneInvokeOnAnActivation(t *testing.T) {
	// At +3 against 4, dice that fall short get +2. That saves -4 from fizzling, and -3 is not rerolled since it might.
	stress := shortfall(-1)
	paid := simtest.Solve(t, activate, "difficulty=4 fate=1")
	paid.Want("stress", stress)
	paid.Want("success", 1)
	paid.Want("fate_points", 1-atLeast(1))
	free := simtest.Solve(t, activate, "difficulty=4 free_invokes=1")
	free.Want("stress", stress)
	free.Want("fate_points", 0)
	free.Want("free_left", atLeast(1))
	simtest.Solve(t, activate, "difficulty=4 fate=1 invoke=never").Want("stress", shortfall(1))
}

func TestBadDiceAreRerolledWhenNothingCanFizzle(t *testing.T) {
	simtest.Solve(t, activate, "ability=4 difficulty=12 fate=1").Want("stress", mean(func(dice int) float64 {
		if dice <= -3 {
			return shortfall(8)
		}
		return float64(6 - dice)
	}))
}

func TestTheHabitNeverRisksAnAvoidableFizzle(t *testing.T) {
	for _, settings := range []string{"fate=1", "fate=2", "persistent_aspects=1 free_invokes=2"} {
		// One invoke's +2 reaches this floor of 5 from Ability 7 on.
		for ability := 7; ability <= 10; ability++ {
			simtest.Solve(t, activate, fmt.Sprintf("application=emulate emulated=6 difficulty=20 ability=%d %s", ability, settings)).Want("success", 1)
		}
	}
}

func TestAnAspectIsPaidForOnceARoll(t *testing.T) {
	simtest.Solve(t, activate, "difficulty=30 fate=5 aspects=3").Want("fate_points == 3", 1)
	simtest.Solve(t, activate, "difficulty=30 fate=5 aspects=1 free_invokes=4").Want("fate_points == 1 and free_left == 0", 1)
}

func TestTheCheapestInvokeGoesFirst(t *testing.T) {
	got := replayed(t, activate, "difficulty=7 fate=1 free_invokes=2 persistent_aspects=1", "0,add4")
	if got["fate_points"] != 0 || got["free_left"] != 1 || got["stress"] != 0 {
		t.Errorf("got %v, want the persistent Aspect and one free invoke spent", got)
	}
}

func TestPersistentAspectsCountOnEveryRoll(t *testing.T) {
	simtest.Solve(t, focus, "difficulty=20 persistent_aspects=1 invoke=never").Want("success", winsAt(0))
	simtest.Solve(t, hold, "persistent_aspects=2 invoke=never").Want("casts >= 4", atLeast(-4)*atLeast(-3)*atLeast(-2))
}

func TestOneInvokeOnAnOpposedRoll(t *testing.T) {
	// The activation cannot fail, so the invoke is there for a roll at -2.
	const settings = "bonus=10 target_defense=5 fate=1 "
	simtest.Solve(t, maneuver, settings).Want("success", meanOfTwo(func(own, other int) float64 {
		switch {
		case own-other >= 0:
			return 1
		case own <= -2 && own <= -other:
			return atLeast(other + 2)
		case other >= 2:
			return atLeast(2 - own)
		default:
			return 0
		}
	}))
	simtest.Solve(t, maneuver, "bonus=10 target_defense=0 fate=1 invoke=for_spin").Want("outcome == spin and fate_points == 1",
		meanOfTwo(func(own, other int) float64 {
			switch margin := 3 + own - other; {
			case margin >= 3 || margin >= -2 && margin < 1:
				return 0
			case margin >= 1:
				return 1
			case own <= -other:
				return atLeast(other)
			default:
				return atLeast(-own)
			}
		}))
}
