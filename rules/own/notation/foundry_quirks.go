package notation

import (
	"fmt"
	"strconv"

	"portent/rules/core/dice"
)

// This file refuses text on which Foundry's code does not do what its documentation says.

// checkRunTogether refuses a number after two modifiers' letters. Foundry takes the letters apart, and loses the number.
func (p *parser) checkRunTogether(bare, next modifier, d *die) {
	_, keeps := keepActions[next.name]
	if bare.hasN || !next.hasN || keeps && next.n == 1 {
		return
	}
	lost := next.compare + strconv.Itoa(next.n)
	spelling := fmt.Sprintf("put %s last", bare.name)
	if _, bareKeeps := keepActions[bare.name]; bareKeeps {
		spelling = fmt.Sprintf("write %s1%s%s", bare.name, next.name, lost)
	} else if action, throws := foundryActions[bare.name]; throws {
		face := d.high
		if action <= dice.RerollAlways {
			face = d.low
		}
		spelling = fmt.Sprintf("write %s%d%s%s", bare.name, face, next.name, lost)
	}
	p.refuse("%s%s%s reads as %[1]s and then %[2]s%[3]s, but Foundry loses the %[3]s and plays it as %[1]s%[2]s; for the first, %[4]s", bare.name, next.name, lost, spelling)
}

// checkFate refuses what Foundry's Fate dice lack or get wrong.
func (p *parser) checkFate(m modifier) {
	_, keeps := keepActions[m.name]
	switch {
	case keeps:
	case m.name != "r" && m.name != "rr":
		p.refuse("%s reads as it does on other dice, but Foundry ignores it on Fate dice; write d{-1,0,1} in place of dF to have it apply, or leave it out", m.name)
	case !m.hasN:
		p.refuse("%s reads as a reroll of the lowest face, but on Fate dice Foundry rerolls the +1; write %[1]s<0 for the -1, or %[1]s=1 for the +1", m.name)
	case m.n < 0:
		p.refuse("%s%s%d reads as a reroll, but Foundry ends a modifier at a minus and takes %d from the total; write %[1]s<0 to reroll the -1", m.name, m.compare, m.n, -m.n)
	}
}

func (p *parser) checkDrops(modifiers []dice.Modifier, n int) {
	if err := dropsAll(modifiers, n); err != nil && p.dialect == Foundry {
		p.refuse("%w", err)
	}
}

// dropsAll is the refusal of modifiers that can drop every one of n dice, where Foundry drops none; or nil.
func dropsAll(modifiers []dice.Modifier, n int) error {
	for _, m := range modifiers {
		switch {
		case !m.Keeps():
		case m.Action == dice.KeepHighest || m.Action == dice.KeepLowest:
			n = min(n, m.N)
		case n > 0 && m.N >= n:
			return fmt.Errorf("%s of %d reads as leaving none, but Foundry then drops none; drop fewer, or write 0 for none left, or leave out the drop for all", tellModifier(m), n)
		default:
			n -= m.N
		}
	}
	return nil
}
