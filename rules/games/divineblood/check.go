package divineblood

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/house"
)

const (
	spin      = 3    // the margin of a success with spin
	bestDice  = 4    // the most that 4dF can show
	unlimited = 1000 // a margin that no roll reaches
)

// A goal is what the caster wants of a roll, as margins. It guides invokes.
type goal struct {
	aims           []int // worth an invoke to reach, best first
	enough         int   // more changes nothing
	shortfallHurts bool  // each point short of the first aim hurts
	ownTable       bool  // a house rule reads the margin, so more than enough may matter
}

// matters is the highest margin that can change anything.
func (g *goal) matters() int {
	if g.ownTable {
		return unlimited
	}
	return g.enough
}

var (
	toPass        = goal{aims: []int{0}}
	asHighAsCanBe = goal{aims: []int{0}, enough: unlimited}
)

// A check is one of the caster's rolls. Its result is a margin: the caster's total less the difficulty or the other side's total.
type check struct {
	goal
	baseMargin      int // the margin on blank dice
	rank, theirRank int
	shifts          shiftedBy
	opposed         bool
	whole           *dice.Roll[int] // all the dice at once
	ownDice         *house.Own[int]

	// These are set only if the caster may come to invoke.
	own, other *dice.Roll[int] // each side's dice, if it is opposed
	choices    []rules.Choice  // by the most +2s on offer
}

// against is a roll against a fixed difficulty.
func (a *aspects) against(name string, rank, difficulty int, g goal) *check {
	c := &check{goal: g, baseMargin: rank - difficulty, rank: rank, ownDice: a.own.dice}
	c.whole = marginRoll(fmt.Sprintf("%s roll at %+d against %d", name, rank, difficulty), c.ownDice, yours, c.baseMargin)
	c.whole.ReadTotal = c.readOwnTotal
	return a.offer(name, c)
}

// versus is a roll against another side's.
func (a *aspects) versus(name string, rank, theirRank int, g goal) *check {
	c := &check{goal: g, baseMargin: rank - theirRank, rank: rank, theirRank: theirRank, opposed: true, ownDice: a.own.dice}
	a.offer(name, c)
	c.whole = marginRoll("", c.ownDice, both, c.baseMargin)
	return c.named(fmt.Sprintf("%s roll at %+d against %+d", name, rank, theirRank))
}

// named names a check's rolls.
func (c *check) named(name string) *check {
	if c.whole.Name, c.whole.ReadTotal = name, c.readOwnTotal; !c.opposed {
		return c
	}
	c.whole.Name += " (your dice less theirs)"
	c.whole.ReadTotal, c.whole.Opposed = c.readBothTotals, true
	if c.choices != nil {
		c.own, c.other = diceRoll(name+": your dice", c.ownDice, yours, tellDice), diceRoll(name+": their dice", c.ownDice, theirs, tellDice)
		c.own.ReadTotal, c.other.ReadTotal = c.readOwnTotal, c.readTheirTotal
		c.own.Reads = `just the number, with theirs as the next result, as in "+1,-2"`
	}
	return c
}

// mine is the roll of the caster's dice alone.
func (c *check) mine() *dice.Roll[int] {
	if c.opposed {
		return c.own
	}
	return c.whole
}

// toldAsDice tells only the dice, for a roll whose margin also depends on what came before it.
func (c *check) toldAsDice(name string, shifts shiftedBy) *check {
	c.shifts = shifts
	side := yours
	if c.opposed {
		side = both
	}
	c.whole = diceRoll("", c.ownDice, side, tellDice)
	return c.named(name)
}

// divideUp divides a number that is not negative, rounding up.
func divideUp(n, by int) int { return (n + by - 1) / by }
