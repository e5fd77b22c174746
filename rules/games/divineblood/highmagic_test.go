package divineblood

import (
	"testing"

	"portent/sim/simtest"
)

// A God at +3 conjures on dice of +1, carries 3 on +4, and then incants.
func TestFailedConjurations(t *testing.T) {
	simtest.Solve(t, highMagic, "connected=true failed_conjuration=lose").Want("outcome == lost", 1-atLeast(1))
	run := simtest.Solve(t, highMagic, "connected=true failed_conjuration=major_cost")
	run.Want("outcome == lost", 0)
	run.Want("stress", shortfall(2)+(1-atLeast(4))*shortfall(0))
}

// At +3 against a patron's 0, dice of 0 or more carry 3 or more.
func carried(dice int) int { return (3 + dice) * int(one(dice >= 0)) }

func TestIncantationAsDelay(t *testing.T) {
	const settings = "patron=own attempts=1 bonus=2 ability=1 difficulty=12 failed_incantation=delay "
	rounds := meanOfTwo(func(conjuration, incantation int) float64 {
		total := 3 + carried(conjuration) + incantation
		return 1 + one(conjuration >= -3)*(1+one(total >= 0)*float64(max(0, 12-total)))
	})
	simtest.Solve(t, highMagic, settings+"connected=true").Want("rounds", rounds)
	simtest.Solve(t, highMagic, settings+"avatar=true").Want("stress - rounds in [-1, 0] given success", 1)
}

func TestMagicAdvantages(t *testing.T) {
	const settings = "connected=true patron=own attempts=1 difficulty=12 "
	each := func(f func(stress int) float64, bonus int) float64 {
		return meanOfTwo(func(conjuration, incantation int) float64 {
			if conjuration < -3 {
				return 0
			}
			return f(int(one(conjuration == -3)) + max(0, 12-3-bonus-carried(conjuration)-incantation))
		})
	}
	simtest.Solve(t, highMagic, settings+"black_magic=3").Want("stress", each(func(stress int) float64 { return float64(stress) }, 3))
	simtest.Solve(t, highMagic, settings+"ashvattha_citizen=true").Want("stress", each(func(stress int) float64 { return float64(max(0, stress-1)) }, 0))
	simtest.Solve(t, highMagic, settings+"ashvattha_native=true").Want("consequence > minor", each(func(stress int) float64 { return one(stress > 4+3) }, 0))
	simtest.Solve(t, highMagic, "white_magic=2 failed_connection=lose").Want("rounds == 1 and outcome == lost and stress == 0", 1-atLeast(-1))
}

func TestConnectingThroughAPatron(t *testing.T) {
	run := simtest.Solve(t, highMagic, "avatar=true attempts=1")
	run.Want("fate_points", 1)
	run.Want("outcome == lost and rounds == 1 and stress == 0", 1-atLeast(1))
}

func TestTheBoostIsSpentBeforeAFatePoint(t *testing.T) {
	at := position(t, highMagic, "fate=1", "+4,keep,-1")
	if at.Due == nil || at.Due.Choice == nil || at.Due.Word() != "keep" || at.Due.Habit != keep {
		t.Errorf("got %+v, want the habit of keeping a conjuration that the boost can tie", at.Due)
	}
}

func TestAConjurationsMarginIsToldWithoutTheBoost(t *testing.T) {
	facts := position(t, highMagic, "fate=1", "+4,keep,-1").Facts
	if last := facts[len(facts)-1]; last.Name != "margin" || last.Value != -2 {
		t.Errorf("got %+v, want a margin of -2", last)
	}
}
