package dice

import (
	"slices"

	"portent/rules"
)

// total lists what the dice that a set leaves on the table add up to. score gives what each adds; nil is its face.
func (b *Budget) total(s listedSet, score func(face int) int) *rules.Dist {
	c := counter{b, s.die}
	first := slices.IndexFunc(s.modifiers, Modifier.Keeps)
	if first < 0 {
		return b.times(c.worth(s.die, s.modifiers, score), s.count)
	}
	after := first
	for after < len(s.modifiers) && s.modifiers[after].Keeps() {
		after++
	}
	return b.keep(c.mixture(s.count, s.modifiers[:first]), s.modifiers[first:after], nil, func(face int) *rules.Dist {
		return c.worth(rules.Constant(face), s.modifiers[after:], score)
	})
}

// A counter lists what one kind of die comes to.
type counter struct {
	*Budget
	fresh *rules.Dist // one throw
}

// worth gives what a die that shows d adds to the total, with any dice that it brings. None of modifiers may keep.
func (c counter) worth(d *rules.Dist, modifiers []Modifier, score func(int) int) *rules.Dist {
	switch {
	case len(modifiers) == 0 && score == nil:
		return d
	case len(modifiers) == 0:
		return c.Map(d, score)
	case modifiers[0].Keeps():
		GiveUp()
	case modifiers[0].Rerolls():
		return c.worth(c.rerolled(d, modifiers[0]), modifiers[1:], score)
	case modifiers[0].Compounds():
		return c.worth(c.compounded(d, modifiers[0]), modifiers[1:], score)
	}
	then := func(d *rules.Dist) *rules.Dist { return c.worth(d, modifiers[1:], score) }
	met, unmet := c.split(d, modifiers[0].On)
	if met.dist == nil {
		return then(d)
	}
	shares := []Share{{Dist: c.plus(then(met.dist), c.extra(modifiers[0], then)), P: met.p}}
	if unmet.dist != nil {
		shares = append(shares, Share{Dist: then(unmet.dist), P: unmet.p})
	}
	return c.Mix(shares, 0)
}

func (c counter) compounded(d *rules.Dist, s Modifier) *rules.Dist {
	if s.Action == Compound {
		return c.worth(d, []Modifier{{Action: Explode, On: s.On}}, nil)
	}
	return c.worth(d, []Modifier{{Action: Penetrate, On: s.On}}, nil)
}

func (c counter) rerolled(d *rules.Dist, s Modifier) *rules.Dist {
	met, unmet := c.split(d, s.On)
	if met.dist == nil {
		return d
	}
	shares := []Share{{Dist: c.fresh, P: met.p}}
	if s.Action == RerollAlways {
		_, lands := c.split(c.fresh, s.On)
		shares[0].Dist = lands.dist
	}
	if unmet.dist != nil {
		shares = append(shares, Share{Dist: unmet.dist, P: unmet.p})
	}
	return c.Mix(shares, 0)
}

// extraDice gives the faces of the extra dice that explode again, and of those that do not.
func (c counter) extraDice(s Modifier) (again, last side) {
	if s.Action == ExplodeOnce {
		return side{}, side{1, c.fresh}
	}
	again, last = c.split(c.fresh, s.On)
	if s.Action == Penetrate {
		again.dist, last.dist = c.plus(again.dist, rules.Constant(-1)), c.plus(last.dist, rules.Constant(-1))
	}
	return again, last
}

// extra gives what all the dice that follow one explosion add up to; then gives the worth of one.
func (c counter) extra(s Modifier, then func(*rules.Dist) *rules.Dist) *rules.Dist {
	again, last := c.extraDice(s)
	sum := then(last.dist)
	if again.dist == nil {
		return sum
	}
	var shares []Share
	each, left := then(again.dist), 1.0
	for ; left > negligible; left *= again.p {
		shares = append(shares, Share{Dist: sum, P: left * last.p})
		sum = c.plus(sum, each)
	}
	return Trim(c.Mix(shares, left), negligible)
}
