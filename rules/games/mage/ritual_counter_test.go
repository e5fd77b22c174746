package mage

import (
	"testing"

	"portent/sim/simtest"
)

// One die nets a success 4 times in 10 at difficulty 7, and 3 times at 8. Two dice at 7 net 2 with chance 0.16.
func TestCountermagickAgainstARitual(t *testing.T) {
	const ready = "successes=5 rolled=2 casting=vulgar failure_paradox=0 "
	run := simtest.Solve(t, Ritual, ready+"banked=5 countermagick=1 interception=1")
	run.Want("success", 0.6*0.7)
	run.Want("ending == countered and outcome == failure", 1-0.6*0.7)
	run.Want("paradox", 1)
	run.Want("foe_quintessence", 0.6)
	simtest.Solve(t, Ritual, ready+"banked=6 innate_countermagick=2").Want("success", 1-0.16)

	// The last roll, of one die at 6, gains one to spare half the time, and botches one time in ten.
	const lastRoll = "arete=1 willpower=2 difficulty=6 willpower_points=0 banked=5 countermagick=1 spare_successes=3"
	simtest.Solve(t, Ritual, ready+lastRoll).Want("success", 0.5+0.4*0.6)
	simtest.After(t, Ritual, ready+lastRoll, "stop").Want("success", 0.6)
}
