package divineblood

import (
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// The facts that a total can depend on.
const (
	preparedFact = "bonus prepared"
	carriedFact  = "carried"
	boostFact    = "boost"
	backlashFact = "backlash rank"
)

// shiftedBy names the facts, if any, that give what is added to the caster's rank, and the other side's rank.
type shiftedBy struct{ added, theirRank string }

// factOr gives a fact's value, or usual if no name is given.
func factOr(usual int, name string, facts []rules.Fact) (int, bool) {
	if name == "" {
		return usual, true
	}
	fact, known := generic.Find(facts, func(f rules.Fact) bool { return f.Name == name })
	return fact.Value, known
}

// diceOfTotal reads a total, and gives the dice that make it at a rank.
func diceOfTotal(text string, rank int) (int, bool) {
	total, ok := spelling.ParseInt(strings.TrimSpace(text))
	return total - rank, ok
}

// readOwnTotal reads the caster's total before any invoke.
func (c *check) readOwnTotal(text string, facts []rules.Fact) (int, bool) {
	added, known := factOr(0, c.shifts.added, facts)
	shown, ok := diceOfTotal(text, c.rank+added)
	return shown, ok && known
}

func (c *check) readTheirTotal(text string, facts []rules.Fact) (int, bool) {
	rank, known := factOr(c.theirRank, c.shifts.theirRank, facts)
	shown, ok := diceOfTotal(text, rank)
	return shown, ok && known
}

// readBothTotals reads "7 vs 5", and gives the caster's dice less the other side's.
func (c *check) readBothTotals(text string, facts []rules.Fact) (int, bool) {
	mine, others, _ := strings.Cut(text, "vs")
	own, ownRead := c.readOwnTotal(mine, facts)
	other, otherRead := c.readTheirTotal(others, facts)
	possible := c.ownDice != nil || max(own, -own, other, -other) <= bestDice
	return own - other, ownRead && otherRead && possible
}
