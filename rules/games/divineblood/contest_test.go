package divineblood

import (
	"testing"

	"portent/sim/simtest"
)

func TestDistraction(t *testing.T) {
	keeps, r := atLeast(1), plainRound(0)
	run := simtest.Solve(t, focus, "difficulty=12 distraction=3")
	run.Want("rounds == 1", 1-keeps)
	run.Want("success and rounds == 2", keeps*keeps*(r[4]*r[4]+2*r[4]*r[3]))
	run.Want("stress given rounds == 1", meanOfTwo(func(own, other int) float64 { return float64(max(0, 3+other-2-own)) }))
}

func TestWound(t *testing.T) {
	run := simtest.Solve(t, focus, "difficulty=12 wound=4")
	run.Want("success", atLeast(2)*0.5) // no contest ends before its second round
	run.Want("rounds == 1", 0)
	simtest.Solve(t, focus, "difficulty=12 wound=4 wound_round=1").Want("rounds == 1", 1-atLeast(2))
}

func TestSharingABacklash(t *testing.T) {
	// The focus breaks at once, and +5 attacks +2.
	run := simtest.Solve(t, focus, "difficulty=20 distraction=20 share_backlash=true")
	run.Want("fate_points", aheadBy(-1))
	run.Want("stress", meanOfTwo(func(own, other int) float64 { return float64((max(0, 3+other-own) + 1) / 2) }))
	run.Want("spill == 3 + 2", aheadBy(1)-aheadBy(3))

	got := replayed(t, focus, "difficulty=20 distraction=20 fate=1", "0,keep,0,+2,keep,share")
	if got["stress"] != 3 || got["fate_points"] != 1 {
		t.Errorf("got %v, want 5 stress halved by the Fate Point in hand", got)
	}
}

func TestContestSwitches(t *testing.T) {
	simtest.Solve(t, focus, "fate_per_round=true").Want("fate_points == rounds", 1)
	simtest.Solve(t, focus, "difficulty=16 source=realm rote_in_contests=true").Want("success", winsAt(1))
	simtest.Solve(t, focus, "difficulty=16 source=conceptual rote=false rote_in_contests=true").Want("success", winsAt(-3))
}

func TestWorkingACircle(t *testing.T) {
	// With its invokes never spent, the circle only forfeits rounds, until ten are in hand.
	made := atLeast(1)
	r := plainRound(0)
	for i := range r {
		r[i] *= made
	}
	r[1] += 1 - made
	run := simtest.Solve(t, focus, "difficulty=12 work_circle=always circle_ability=2 invoke=never")
	run.Want("success and rounds == 2", r[4]*r[4]+2*r[4]*r[3])
	run.Want("outcome == backlash and rounds == 2", r[0]*r[0]+2*r[0]*r[1])
	run.Want("free_left given success and rounds == 2", 2*(1+atLeast(4)/made))
	simtest.Solve(t, focus, "difficulty=12 work_circle=never").Want("success", 0.5)
}

func TestHurriedDelving(t *testing.T) {
	run := simtest.Solve(t, delve, "difficulty=12 connected=true hurried=true")
	run.Want("success", wins(0, 0, plainRound(-2), plainRound(0)))
	run.Want("minutes == 10 * rolls", 1)
}

func TestDelvingCapacity(t *testing.T) {
	for advantage, capacity := range map[string]float64{"none": 8, "adept": 10, "master": 12} {
		simtest.Solve(t, delve, "ability=2 already_held=4 delving_advantage="+advantage).Want("room", capacity-4-3)
	}
}

func TestDelvingThroughAPatron(t *testing.T) {
	run := simtest.Solve(t, delve, "difficulty=8 avatar=true avatar_rounds=2")
	run.Want("success", winsAt(1))
	run.Want("stress == rolls - 2 and fate_points == 1", 1)
}
