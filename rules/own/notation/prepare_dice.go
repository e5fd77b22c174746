package notation

import (
	"errors"
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

var (
	errVarying = errors.New("the roll for its number of dice is too large; use fewer or smaller dice")
	errRerolls = errors.New("it rerolls too many large dice; use smaller ones")
)

// throw is one throw of the pool's die.
func (p *pool) throw() *rules.Dist {
	if p.every == nil {
		return p.die.dist()
	}
	return dice.Reroll(p.die.dist(), *p.every)
}

func (p *pool) has(kind func(dice.Modifier) bool) bool { return slices.ContainsFunc(p.modifiers, kind) }

// set gives n of a pool's dice, to be listed.
func (l *planner) set(p *pool, n int) dice.Set {
	l.Spend(8*p.die.sides(), p.die.sides())
	return dice.Set{Count: n, Die: p.throw(), Modifiers: p.modifiers}
}

// total lists n of a pool's dice.
func (l *planner) total(p *pool, n int) *rules.Dist {
	if p.score == nil {
		return l.Total(l.set(p, n), nil)
	}
	return l.Total(l.set(p, n), p.score.of)
}

func (l *planner) thrower(p *pool) *dice.Thrower {
	l.kept += p.die.sides()
	for _, m := range p.modifiers {
		if m.Action != dice.RerollAlways {
			continue
		}
		if l.kept += p.die.sides(); l.kept > maxFaces {
			l.fail(errRerolls)
			return &dice.Thrower{}
		}
	}
	return dice.NewThrower(p.die.name, p.throw(), p.modifiers)
}

func (p *pool) prepare(l *planner) part {
	if p.count == 0 {
		l.Work -= p.die.sides() // reading it looked through the faces
		return part{dist: rules.Constant(0)}
	}
	together, times := 1, p.count // how many dice must be listed as one, and how many such there are
	if p.has(dice.Modifier.Keeps) {
		together, times = p.count, 1
	}
	if d := l.List(func() *rules.Dist { return l.total(p, together) }); d != nil {
		return l.repeat(part{dist: d}, times)
	}
	th := l.thrower(p)
	return part{throws: th.Throws * float64(p.count), play: func(t *rules.Table) (int, error) {
		return p.score.total(th.Throw(t, p.count)), nil
	}}
}

func (v *varying) prepare(l *planner) part {
	count := v.count.prepare(l)
	if count.dist == nil {
		l.fail(errVarying)
		return count
	}
	counts := dice.Trim(count.dist, rules.MaxRest/1e8)
	faces := counts.Faces()
	for _, n := range []int{faces[0].Value, faces[len(faces)-1].Value} {
		if n < 0 || n > limits.Dice {
			l.fail(badCount(n))
			return count
		}
	}
	for _, f := range faces {
		if err := dropsAll(v.pool.modifiers, f.Value); err != nil && v.dialect == Foundry {
			l.fail(rules.Errorf("%w; on Roll20, %v, it leaves none", err, rules.Set("dialect", "roll20")))
		}
	}
	if d := l.List(func() *rules.Dist { return v.list(l, counts) }); d != nil {
		return part{dist: d}
	}
	count, th, mean := l.ready(count, "number of dice"), l.thrower(v.pool), 0.0
	for _, f := range faces {
		mean += float64(float64(f.Value) * f.P)
	}
	return part{throws: 1 + float64(mean*th.Throws), play: func(t *rules.Table) (int, error) {
		n, err := count.play(t)
		return v.pool.score.total(th.Throw(t, n)), err
	}}
}

func (v *varying) list(l *planner, count *rules.Dist) *rules.Dist {
	if !v.pool.has(dice.Modifier.Keeps) {
		return l.Repeated(count, l.total(v.pool, 1))
	}
	return l.Mix(generic.Map(count.Faces(), func(f rules.Face) dice.Share {
		return dice.Share{Dist: l.total(v.pool, f.Value), P: f.P}
	}), count.Rest())
}

func (g *group) prepare(l *planner) part {
	members := make([]part, len(g.members))
	for i, member := range g.members {
		members[i] = member.prepare(l)
	}
	if g.keeps == nil {
		return g.scored(l, members)
	}
	if d := l.List(func() *rules.Dist { return g.list(l, members) }); d != nil {
		return part{dist: d}
	}
	return g.thrown(l, members)
}

// scored prepares a group that keeps everything.
func (g *group) scored(l *planner, members []part) part {
	sum := part{dist: rules.Constant(0)}
	for _, member := range members {
		var d *rules.Dist
		if member.dist != nil {
			d = l.List(func() *rules.Dist { return l.Map(member.dist, g.score.of) })
		}
		if d == nil {
			return g.thrown(l, members)
		}
		sum = l.combine(plus, sum, part{dist: d})
	}
	for _, p := range g.pools {
		counted := *p
		counted.score = g.score
		sum = l.combine(plus, sum, counted.prepare(l))
	}
	return sum
}

func (g *group) list(l *planner, members []part) *rules.Dist {
	var sets []dice.Set
	for _, member := range members {
		if member.dist == nil {
			dice.GiveUp()
		}
		if i := slices.IndexFunc(sets, func(s dice.Set) bool { return slices.Equal(s.Die.Faces(), member.dist.Faces()) }); i >= 0 {
			sets[i].Count++
		} else {
			sets = append(sets, dice.Set{Count: 1, Die: member.dist})
		}
	}
	for _, p := range g.pools {
		sets = append(sets, l.set(p, p.count))
	}
	return l.Keep(sets, g.keeps, g.score.of)
}

// thrown prepares a group that cannot be listed.
func (g *group) thrown(l *planner, members []part) part {
	throws := 0.0
	for i := range members {
		members[i] = l.ready(members[i], partName)
		throws += members[i].throws
	}
	throwers := make([]*dice.Thrower, len(g.pools))
	for i, p := range g.pools {
		throwers[i] = l.thrower(p)
		throws += float64(throwers[i].Throws * float64(p.count))
	}
	return part{throws: throws, play: func(t *rules.Table) (int, error) {
		all := make([]int, len(members))
		for i, member := range members {
			var err error
			if all[i], err = member.play(t); err != nil {
				return 0, err
			}
		}
		for i, th := range throwers {
			all = append(all, th.Throw(t, g.pools[i].count)...)
		}
		return plus.apply(g.score.total(dice.Kept(all, g.keeps)), 0)
	}}
}
