package divineblood

import (
	"math"
	"testing"

	"portent/sim/simtest"
)

func TestConsequences(t *testing.T) {
	// At +3 against 17 the stress is 14 less the dice. With a track of 2, consequences cover up to 4, 8, 14 and 22.
	run := simtest.Solve(t, activate, "difficulty=17 stress_track=2")
	run.Want("consequence == severe", atLeast(0))
	run.Want("consequence == extreme", 1-atLeast(0))
	run = simtest.Solve(t, activate, "difficulty=7")
	run.Want("consequence == none", atLeast(0))
	run.Want("consequence == minor", atLeast(-2)-atLeast(0))
	run.Want("consequence == major", 1-atLeast(-2))
	simtest.Solve(t, activate, "difficulty=27").Want("consequence == defeated", 1-atLeast(0))
}

func TestSacrifices(t *testing.T) {
	for third, levels := range sacrifices {
		bonus := 0
		for _, level := range levels {
			bonus += map[int]int{major: 3, severe: 6, extreme: 9, defeated: 12}[level]
		}
		if bonus != 3*third {
			t.Errorf("the sacrifice for +%d gives +%d", 3*third, bonus)
		}
	}
	// At +9 against 15, stress past the track's 4 and the minor's 2 finds the major consequence gone.
	run := simtest.Solve(t, ritual, "difficulty=15 sacrifice=3")
	run.Want("consequence == major", atLeast(0))
	run.Want("consequence == severe", 1-atLeast(0))
}

func TestChannelingAdvantages(t *testing.T) {
	simtest.Solve(t, activate, "source=channeling difficulty=8 specialization=3").Want("stress", shortfall(2))
	simtest.Solve(t, activate, "source=channeling difficulty=8 indiscriminate=true").Want("stress", shortfall(3))
	simtest.Solve(t, attack, "source=channeling specialization=3").Want("success", aheadBy(-1))
	simtest.Solve(t, ritual, "source=channeling ritual_channeling=true difficulty=8").Want("stress", shortfall(2))
}

func TestKeepingABlock(t *testing.T) {
	run := simtest.Solve(t, attack, "keeping_block=true")
	run.Want("stress", shortfall(2))
	run.Want("success", atLeast(-1)*aheadBy(1))
}

func TestExtendingCostsAFatePointIfItWorks(t *testing.T) {
	simtest.Solve(t, activate, "application=emulate extended=true").Want("fate_points", atLeast(0))
}

func TestDefense(t *testing.T) {
	// At Ability 1 the power fizzles under -2, and leaves the ordinary +2.
	works := atLeast(-2)
	run := simtest.Solve(t, defend, "ability=1 boost=3")
	run.Want("outcome == avoided", works*aheadBy(0)+(1-works)*aheadBy(2))
	run.Want("fizzles", 1-works)
	run.Want("stress", shortfall(7))
	run.Want("total_stress == harm + stress", 1)
}

func TestProtection(t *testing.T) {
	harm := func(armor int) float64 {
		return meanOfTwo(func(own, other int) float64 {
			margin := 3 + other - (2 + own)
			return one(margin >= 0) * float64(max(0, margin+4-armor))
		})
	}
	const settings = "application=protection armor=3 worn_armor=2 attacker_weapon=4 "
	works := atLeast(-3)
	simtest.Solve(t, defend, settings).Want("harm", works*harm(3)+(1-works)*harm(2))
	simtest.Solve(t, defend, settings+"stacks=true").Want("harm", works*harm(5)+(1-works)*harm(2))
}

func TestManeuver(t *testing.T) {
	run := simtest.Solve(t, maneuver, "boost=2 use_ability=1 target_defense=4")
	run.Want("success", atLeast(-3)*aheadBy(1))
	run.Want("outcome == spin", atLeast(-3)*aheadBy(4))
}

func TestSpinBoost(t *testing.T) {
	simtest.Solve(t, maneuver, "spin_boost=true invoke=never").Want("free_left", atLeast(3))
	if got := replayed(t, attack, "spin_boost=true", "+3,-1,+1,add2"); got["outcome"] != hit || got["damage"] != 1 {
		t.Errorf("got %v, want the boost to turn a miss by 1 into a hit for 1", got)
	}
}

func TestBlock(t *testing.T) {
	// The Potency leads the opponent by 2 plus the dice.
	never := func(margin int) float64 {
		return mean(func(dice int) float64 { return math.Pow(1-atLeast(2+dice+margin), 3) })
	}
	single := simtest.Solve(t, block, "boost=1")
	single.Want("success", never(0))
	single.Want("breaches", 3*aheadBy(2))
	single.Want("outcome == broken", 0)
	single.Want("upkeep", 3)

	zone := simtest.Solve(t, block, "boost=1 zones=1 extended=true")
	zone.Want("outcome == broken", 1-never(3))
	zone.Want("upkeep == 0 and fate_points == 1", 1)
	zone.Want("breaches", mean(func(dice int) float64 {
		past, stands := atLeast(2+dice), 1-atLeast(5+dice)
		return past + (stands*past + 1 - stands) + (stands*stands*past + 1 - stands*stands)
	}))
}

func TestInvokingOnAPotency(t *testing.T) {
	// The activation cannot fail, and the Potency leads by 1 plus the dice. From -2 to +1 they get +2, and under that a reroll.
	holds := func(dice int) float64 { return 1 - atLeast(1+dice) }
	simtest.Solve(t, block, "bonus=10 tries=1 fate=1").Want("success", mean(func(dice int) float64 {
		switch {
		case dice < -2:
			return mean(holds)
		case dice < 2:
			return holds(dice + 2)
		default:
			return holds(dice)
		}
	}))
}

func TestMold(t *testing.T) {
	run := simtest.Solve(t, mold, "complexity=4")
	run.Want("outcome == exceptional", atLeast(4))
	run.Want("outcome == tied", atLeast(1)-atLeast(2))
	run.Want("outcome == fizzled", 1-atLeast(-2))
	// Channeled, complexity 3 is difficulty 5, so the upkeep is against 3.
	simtest.Solve(t, mold, "source=channeling complexity=3 upkeep_rounds=2").Want("success", atLeast(-3)*atLeast(0)*atLeast(0))
}
