package divineblood

import (
	"math"
	"testing"

	"portent/sim/simtest"
)

func TestAScoreIsLikePlayingThere(t *testing.T) {
	const spell = "difficulty=14 wound=3 wound_round=5 "
	given, played := simtest.Solve(t, focus, spell+"victories=2 its_victories=1 rounds_played=3"), simtest.After(t, focus, spell, "over by 3,tie,short by 1")
	for _, ask := range []string{"success", "stress", "rounds"} {
		given.Want(ask, played.Ask(ask))
	}
	given, played = simtest.Solve(t, delve, "hurried=true victories=1 free_rounds=1"), simtest.After(t, delve, "hurried=true", "+3,+1")
	for _, ask := range []string{"success", "stress"} {
		given.Want(ask, played.Ask(ask))
	}
	simtest.Solve(t, hold, "casts_made=3").Want("casts >= 4", atLeast(2))
	simtest.Refused(t, focus, "victories=1 its_victories=1 rounds_played=1", "takes at least 2")
}

func TestTotalsAreReadAsTheirDice(t *testing.T) {
	same := func(totals, dice simtest.Run) {
		t.Helper()
		for _, ask := range []string{"success", "stress"} {
			totals.Want(ask, dice.Ask(ask))
		}
	}
	for totals, dice := range map[string]string{"total 4": "+1", "4": "+4", "6": "+3", "Total -1": "-4"} {
		same(simtest.After(t, activate, "difficulty=9", totals), simtest.After(t, activate, "difficulty=9", dice))
	}
	// One number that cannot be dice makes totals of them all. In round 2 the backlash is at +5.
	same(simtest.After(t, focus, "difficulty=16", "1 vs 4,3 vs 4,2 vs 8"), simtest.After(t, focus, "difficulty=16", "-2,0,-3"))
	same(simtest.After(t, focus, "difficulty=16 fate=1", "5,4,keep"), simtest.After(t, focus, "difficulty=16 fate=1", "+2,+0,keep"))
	same(simtest.After(t, ritual, "difficulty=15 circle=3", "4,10"), simtest.After(t, ritual, "difficulty=15 circle=3", "+2,+1"))
	same(simtest.After(t, highMagic, "difficulty=12 patron=own", "4,5,9"), simtest.After(t, highMagic, "difficulty=12 patron=own", "+1,+2,+1"))
}

// At +3 against +2, with a Weapon Rating of 1 against armor of 2.
func TestABlastHasOneAttackRoll(t *testing.T) {
	const settings = "worked=true weapon=1 target_armor=2 "
	run := simtest.Solve(t, attack, settings+"targets=3")
	hitsOne := func(own int) float64 { return 1 - atLeast(own+2) }
	run.Want("targets_hit == 3", meanOfTwo(func(own, _ int) float64 { return math.Pow(hitsOne(own), 3) }))
	run.Want("success", meanOfTwo(func(own, _ int) float64 { return 1 - math.Pow(1-hitsOne(own), 3) }))
	run.Want("damage", 3*meanOfTwo(func(own, other int) float64 { return float64(max(0, own-other)) }))
	run.Want("targets_hurt", 3*meanOfTwo(func(own, other int) float64 { return one(own > other) }))
	simtest.Solve(t, attack, settings+"targets=1 fate=1").Want("damage", simtest.Solve(t, attack, settings+"fate=1").Ask("damage"))
	simtest.Refused(t, attack, "targets=2", "zones")
}

func TestAHighMagicAttackIsTheSpellAndThenItsUse(t *testing.T) {
	const spell = "weapon=4 floor=total "
	both, alone := simtest.Solve(t, highMagicAttack, spell+"spin_boost=false"), simtest.Solve(t, highMagic, spell)
	perCast := meanOfTwo(func(own, other int) float64 { return one(1+own-other >= 0) * float64(1+own-other+4) })
	both.Want("damage", alone.Ask("success")*perCast)
	for _, ask := range []string{"stress", "rounds", "outcome == lost", "outcome == fizzled"} {
		both.Want(ask, alone.Ask(ask))
	}
	for known, boosts := range map[string]float64{"+4": 1, "+2": 0, "-1,+3": 1, "-1,+2": 0} {
		simtest.After(t, highMagicAttack, "connected=true patron=own invoke=never", known).Want("free_left", boosts)
	}
}
