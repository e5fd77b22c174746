package notation

import (
	"slices"

	"portent/rules/core/dice"
)

// rises reports whether a part of a roll is sure to come to no less when one of its dice explodes once more. The
// results left unlisted are then never below those listed.
func rises(n node) bool {
	switch n := n.(type) {
	case constant:
		return true
	case *pool:
		return n.rises()
	case *group:
		return len(n.pools) == 0 && len(n.score) == 0 && !slices.ContainsFunc(n.members, func(m member) bool { return !rises(m.node) })
	case *arithmetic:
		b, fixed := n.b.(constant)
		switch n.op {
		case dice.Plus, dice.Lower, dice.Higher:
			return rises(n.a) && rises(n.b)
		case dice.Minus:
			return rises(n.a) && fixed
		case dice.Times:
			return rises(n.a) && fixed && b >= 0
		default:
		}
	}
	return false
}

func (p *pool) rises() bool {
	endless := slices.IndexFunc(p.modifiers, func(m dice.Modifier) bool {
		return !m.Rerolls() && !m.Keeps() && m.Action != dice.ExplodeOnce
	})
	if endless < 0 {
		return true
	}
	compounds := p.modifiers[endless].Compounds()
	for _, m := range p.modifiers[endless+1:] {
		if m.Action != dice.KeepHighest && m.Action != dice.DropLowest && (!compounds || !m.Keeps()) {
			return false
		}
	}
	if len(p.score) > 0 {
		return len(p.score) == 1 && p.score[0].kind == success && endless == len(p.modifiers)-1 && p.modifiers[endless].Action == dice.Explode
	}
	return !p.die.some(func(face int) bool { return face < 1 })
}
