package divineblood

import (
	"testing"

	"portent/rules"
)

// The tests work their figures out from the 81 ways that four Fate dice can fall, and not from the package's tables.
var ways = map[int]float64{-4: 1, -3: 4, -2: 10, -1: 16, 0: 19, 1: 16, 2: 10, 3: 4, 4: 1}

// mean averages f over one roll.
func mean(f func(dice int) float64) float64 {
	sum := 0.0
	for dice := -4; dice <= 4; dice++ {
		sum += ways[dice] * f(dice)
	}
	return sum / 81
}

// meanOfTwo averages f over your roll and another side's.
func meanOfTwo(f func(own, other int) float64) float64 {
	return mean(func(own int) float64 { return mean(func(other int) float64 { return f(own, other) }) })
}

func one(b bool) float64 { return float64(rules.Count(b)) }

// atLeast is the chance that one roll shows n or more.
func atLeast(n int) float64 { return mean(func(dice int) float64 { return one(dice >= n) }) }

// aheadBy is the chance that your dice lead another side's by n or more.
func aheadBy(n int) float64 {
	return meanOfTwo(func(own, other int) float64 { return one(own-other >= n) })
}

// shortfall is the mean amount by which one roll falls short of n.
func shortfall(n int) float64 {
	return mean(func(dice int) float64 { return float64(max(0, n-dice)) })
}

// A round is the chance of each result of a contest round: your victories less the other side's, from -2 to 2.
type round [5]float64

// plainRound is a round in which your rank leads by edge.
func plainRound(edge int) round {
	from := func(margin int) float64 { return aheadBy(margin - edge) }
	return round{1 - from(-2), from(-2) - from(0), from(0) - from(1), from(1) - from(3), from(3)}
}

// wins is the chance of winning from a score, if the next round is first and all others are rest.
func wins(mine, theirs int, first, rest round) float64 {
	if mine >= 3 || theirs >= 3 {
		return one(mine >= 3)
	}
	decided := func(r round) float64 {
		return r[0]*wins(mine, theirs+2, rest, rest) + r[1]*wins(mine, theirs+1, rest, rest) +
			r[3]*wins(mine+1, theirs, rest, rest) + r[4]*wins(mine+2, theirs, rest, rest)
	}
	afterTie := decided(rest) / (1 - rest[2])
	if first == rest {
		return afterTie
	}
	return decided(first) + first[2]*afterTie
}

func winsAt(edge int) float64 { return wins(0, 0, plainRound(edge), plainRound(edge)) }

func TestRollsAreReadAsDiceOrMargins(t *testing.T) {
	for _, typed := range []string{"+2", "2", "dice +2", "Dice 2", "short by 1", "1 1 -1 1", "dice +2: short by 1"} {
		if got := replayed(t, activate, "difficulty=6", typed)["stress"]; got != 1 {
			t.Errorf("%q gave %d stress, want 1", typed, got)
		}
	}
	if got := replayed(t, activate, "difficulty=6", "−2")["stress"]; got != 5 {
		t.Errorf("−2 gave %d stress, want 5", got)
	}
}

func TestOpposedRollsAreReadFromBothSidesDice(t *testing.T) {
	// The attack leads by 1 on blank dice.
	for _, typed := range []string{"+3", "+1 vs -2", "1vs−2", "dice +4 VS +1", "over by 4"} {
		if got := replayed(t, attack, "", "0,"+typed)["damage"]; got != 4 {
			t.Errorf("%q gave %d damage, want 4", typed, got)
		}
	}
	for _, typed := range []string{"5 vs 2", "1 vs", "vs 1"} {
		if got, ok := opposedDice().Roll("", nil).Read(typed); ok {
			t.Errorf("%q was read as %d", typed, got)
		}
	}
	if got, ok := fateDice().Roll("", nil).Read("1 vs 0"); ok {
		t.Errorf("two sides' dice were read as %d where only one side rolls", got)
	}
}

func TestAMarginIsReadWithInvokesInHand(t *testing.T) {
	if got := replayed(t, activate, "difficulty=6 fate=1", "short by 3,add2")["stress"]; got != 1 {
		t.Errorf("got %d stress, want 1", got)
	}
}
