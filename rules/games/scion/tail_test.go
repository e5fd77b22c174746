package scion

import (
	"testing"

	"portent/sim"
	"portent/sim/simtest"
)

func TestEndlessDiceStillShowWhatIsImpossible(t *testing.T) {
	for _, run := range []simtest.Run{simtest.Solve(t, Roll, ""), simtest.Simulate(t, Roll, "", 1_000_000)} {
		if got := run.Estimate("outcome == mortal_failure").Status; got != sim.Impossible {
			t.Errorf("a Mortal Failure without a Dominion has status %d", got)
		}
	}
	if got := simtest.Solve(t, Roll, "pool=2 difficulty=30 complication=30").Estimate("success and not complicated").Status; got == sim.Impossible {
		t.Error("sixty successes on two dice are called impossible")
	}
}
