package dice

import (
	"slices"

	"portent/rules"
)

// A mixture is the dice on the table before any are kept, as kinds of like, independent dice. Explosions make the number
// of each kind vary: the dice that exploded are one kind, and those that did not are another.
type mixture struct {
	kinds   []*rules.Dist // nil for a kind that never comes up
	numbers []numbers
	rest    float64
}

// numbers says how many dice there are of each kind, and how likely that is.
type numbers struct {
	of []int
	p  float64
}

func oneKind(d *rules.Dist, n int) mixture {
	return mixture{kinds: []*rules.Dist{d}, numbers: []numbers{{[]int{n}, 1}}, rest: float64(n) * d.Rest()}
}

func (b *Budget) mixture(sets []listedSet) mixture {
	all := mixture{numbers: []numbers{{p: 1}}}
	for _, s := range sets {
		all = b.together(all, counter{b, s.die}.mixture(s.count, s.modifiers))
	}
	return all
}

// mixture gives what modifiers make of n dice. It gives up on a keep, or a second explosion.
func (c counter) mixture(n int, modifiers []Modifier) mixture {
	all := oneKind(c.fresh, n)
	for _, s := range modifiers {
		switch {
		case s.Rerolls():
			for i, kind := range all.kinds {
				if kind != nil {
					all.kinds[i] = c.rerolled(kind, s)
				}
			}
		case s.Compounds():
			all = oneKind(c.compounded(all.kinds[0], s), n)
		case s.Keeps() || len(all.kinds) > 1:
			GiveUp()
		default:
			all = c.exploded(all.kinds[0], n, s)
		}
	}
	return all
}

func (c counter) exploded(first *rules.Dist, n int, s Modifier) mixture {
	met, unmet := c.split(first, s.On)
	if met.dist == nil {
		return oneKind(first, n)
	}
	again, last := c.extraDice(s)
	// The number of extra dice that explode again, after one explosion and after each of several.
	run := c.plus(c.extra(s, func(*rules.Dist) *rules.Dist { return rules.Constant(1) }), rules.Constant(-1))
	runs := rules.Constant(0)

	all := mixture{kinds: []*rules.Dist{unmet.dist, met.dist, again.dist, last.dist}}
	alike := first == c.fresh && s.Action == Explode // then extra dice are of the first two kinds
	if alike {
		all.kinds = all.kinds[:2]
	}
	for explosions, p := range c.binomial(n, met.p, unmet.p) {
		if explosions > 0 {
			runs = c.plus(runs, run)
		}
		if explosions < n && unmet.dist == nil {
			continue
		}
		c.Spend(len(runs.Faces())*sparseWork, 4*len(runs.Faces()))
		all.rest += float64(p * runs.Rest())
		for _, more := range runs.Faces() {
			of := []int{n - explosions, explosions, more.Value, explosions}
			if alike {
				of = []int{n, explosions + more.Value}
			}
			all.numbers = append(all.numbers, numbers{of, float64(p * more.P)})
		}
	}
	return all
}

// together gives two independent mixtures as one.
func (b *Budget) together(one, other mixture) mixture {
	all := mixture{kinds: slices.Concat(one.kinds, other.kinds), rest: one.rest + other.rest}
	pairs := len(one.numbers) * len(other.numbers)
	b.Spend(pairs*sparseWork, pairs*(2+len(all.kinds)))
	for _, x := range one.numbers {
		for _, y := range other.numbers {
			if p := float64(x.p * y.p); p < negligible && all.rest > 0 {
				all.rest += p
			} else {
				all.numbers = append(all.numbers, numbers{slices.Concat(x.of, y.of), p})
			}
		}
	}
	return all
}
