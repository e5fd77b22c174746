package notation

import (
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A node is a part of a roll, as it is written, that comes to a whole number.
type node interface {
	tree() *dice.Node
}

type constant int

type arithmetic struct {
	op   dice.Operator
	a, b node
}

func part(r dice.Recipe, parts ...*dice.Node) *dice.Node {
	return dice.NewNode("part of the roll", r, parts...)
}

func combine(op dice.Operator, a, b *dice.Node) *dice.Node {
	return part(dice.Operation{Op: op, A: a, B: b}, a, b)
}

func (c constant) tree() *dice.Node { return part(dice.Numbered{Low: int(c), High: int(c)}) }

func (n *arithmetic) tree() *dice.Node { return combine(n.op, n.a.tree(), n.b.tree()) }

// repeat adds up one or more copies by halves. If the whole is too wide to list, it is then a few rolls of many dice each.
func repeat(each *dice.Node, n int) *dice.Node {
	if n == 1 {
		return each
	}
	half := repeat(each, n/2)
	sum := part(dice.Copies{N: 2, Each: half}, half)
	if n%2 == 1 {
		sum = combine(dice.Plus, sum, each)
	}
	return sum
}

// throw is one throw of the pool's die.
func (p *pool) throw() *rules.Dist {
	if p.every == nil {
		return p.die.dist()
	}
	return dice.Reroll(p.die.dist(), *p.every)
}

func (p *pool) modified() *dice.Modified { return dice.NewModified(p.die.name, p.throw(), p.modifiers) }

func (p *pool) has(kind func(dice.Modifier) bool) bool { return slices.ContainsFunc(p.modifiers, kind) }

// hand gives n like dice that are scored so.
func (s score) hand(n int, die dice.Die) *dice.Hand {
	h := &dice.Hand{Sets: []dice.Set{{Count: n, Die: die}}}
	if s != nil {
		h.Score = s.of
	}
	return h
}

func (p *pool) tree() *dice.Node {
	switch {
	case p.count == 0:
		return constant(0).tree()
	case p.has(dice.Modifier.Keeps):
		return part(p.score.hand(p.count, p.modified()))
	}
	return repeat(part(p.score.hand(1, p.modified())), p.count)
}

func (v *varying) tree() *dice.Node {
	roll, die := v.count.tree(), v.pool.modified()
	count := dice.NewNode("number of dice", checkedCount{v, roll}, roll)
	if v.pool.has(dice.Modifier.Keeps) {
		return part(dice.Varying{Count: count, Of: func(n int) *dice.Hand { return v.pool.score.hand(n, die) }}, count)
	}
	each := part(v.pool.score.hand(1, die))
	return part(dice.Repeated{Count: count, Each: each}, count, each)
}

// A checkedCount is the roll for a number of dice, which is refused if it can be one that the pool cannot have.
type checkedCount struct {
	*varying
	roll *dice.Node
}

func (c checkedCount) List(w *dice.Worker) (*rules.Dist, dice.Cut) {
	counts := dice.Trim(w.List(c.roll).Dist, rules.MaxRest/1e8)
	low, high := counts.Ends()
	for _, n := range []int{low, high} {
		if n < 0 || n > limits.Dice {
			dice.Fail(badCount(n))
		}
	}
	for _, f := range counts.Faces() {
		if err := dropsAll(c.pool.modifiers, f.Value); err != nil && c.dialect == Foundry {
			dice.Fail(rules.Errorf("%w; on Roll20, %v, it leaves none", err, Roll20.setting()))
		}
	}
	return counts, dice.Cut{}
}

func (g *group) tree() *dice.Node {
	members := generic.Map(g.members, member.tree)
	if g.keeps == nil {
		return g.scored(members)
	}
	hand := &dice.Hand{Keeps: g.keeps, Score: g.score.of}
	for i, member := range members {
		hand.Sets = append(hand.Sets, dice.Set{Count: g.members[i].times, Die: member})
	}
	for _, p := range g.pools {
		hand.Sets = append(hand.Sets, dice.Set{Count: p.count, Die: p.modified()})
	}
	return part(hand, members...)
}

// scored gives the tree of a group that keeps everything.
func (g *group) scored(members []*dice.Node) *dice.Node {
	sum := constant(0).tree()
	for i, member := range members {
		if times := g.members[i].times; times > 0 {
			sum = combine(dice.Plus, sum, repeat(part(g.score.hand(1, member), member), times))
		}
	}
	for _, p := range g.pools {
		counted := *p
		counted.score = g.score
		sum = combine(dice.Plus, sum, counted.tree())
	}
	return sum
}
