package sim

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"portent/rules/core/explore"
)

// A tree is one explored step, ready for many trials to draw from at once: two-way forks, with the likeliest edges
// nearest the root (Huffman's), which comes last. A step with one edge has one fork, which leads there both ways.
type tree []fork

type fork struct {
	chance uint64   // of the rarer way, in 2^-64ths, so that a rare edge is as likely as it should be
	ways   [2]int32 // the rarer way, then the other: an edge's index, or the complement of a fork's
}

func newTree(edges []explore.Edge) tree {
	type way struct {
		to int32
		p  float64
	}
	left := make([]way, 0, 2*len(edges))
	for i, e := range edges {
		if e.To != explore.Unlisted {
			left = append(left, way{int32(i), e.P})
		}
	}
	if len(left) == 1 {
		return tree{{ways: [2]int32{left[0].to, left[0].to}}}
	}
	slices.SortFunc(left, func(a, b way) int { return cmp.Or(cmp.Compare(a.p, b.p), cmp.Compare(a.to, b.to)) })
	made := left[len(left):] // forks are made in rising order of chance too
	rarest := func() (w way) {
		if len(made) == 0 || len(left) > 0 && left[0].p <= made[0].p {
			w, left = left[0], left[1:]
		} else {
			w, made = made[0], made[1:]
		}
		return w
	}
	t := make(tree, len(left)-1)
	for i := range t {
		a, b := rarest(), rarest()
		if t[i].ways = [2]int32{a.to, b.to}; a.p > 0 {
			t[i].chance = uint64(math.Ldexp(a.p/(a.p+b.p), 64))
		}
		made = append(made, way{^int32(i), a.p + b.p})
	}
	return t
}

// below draws a number from 0 to 1 for each of n trials, and counts those below a chance given in 2^-64ths.
//
// A number is drawn a bit at a time, and only until one differs from the chance's own, which takes two on average. So
// a random word serves 64 trials at once, and a count of its ones tells how many of them are settled.
func (g generator) below(chance uint64, n uint32) (generator, uint32) {
	var r uint64
	count := uint32(0)
	for ; n > 4 && chance != 0; chance <<= 1 {
		ones := 0
		if n >= 64 {
			g, r = g.next()
			ones = countOnes(r, n/64)
		}
		g, r = g.next()
		ones += bits.OnesCount64(r & (1<<(n%64) - 1))
		// Those that match the chance's bit go on. The rest are below it if that bit is 1, and else above.
		count += (n - uint32(ones)) & uint32(int64(chance)>>63)
		n = uint32(ones)
	}
	for ; n > 0 && chance != 0; n-- {
		g, r = g.next()
		_, less := bits.Sub64(r, chance, 0)
		count += uint32(less)
	}
	return g, count
}
