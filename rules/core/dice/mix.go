package dice

import (
	"math"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
)

// A Share is one way that something can come out: a distribution, moved up by Shift, with the chance P.
type Share struct {
	Dist  *rules.Dist
	Shift int
	P     float64
}

// Mix adds up one or more shares, and a chance that is left unlisted.
func (b *Budget) Mix(shares []Share, rest float64) *rules.Dist {
	low, high, size := math.MaxInt, math.MinInt, 0
	for _, s := range shares {
		faces := s.Dist.Faces()
		low, high = min(low, faces[0].Value+s.Shift), max(high, faces[len(faces)-1].Value+s.Shift)
		size += len(faces)
		if s.Dist.Rest() > 0 {
			rest += max(float64(s.P*s.Dist.Rest()), math.SmallestNonzeroFloat64)
		}
	}
	if width := high - low + 1; width <= Widest && width <= sparseWork*size {
		b.Spend(size+4*width, min(size, width))
		return rules.NewDist(mixDensely(shares, low, width, size), rest)
	}
	if size > Widest {
		GiveUp()
	}
	b.Spend(size*sparseWork*4, size)
	sums := rules.Builder{Rest: rest}
	for _, s := range shares {
		for _, f := range s.Dist.Faces() {
			sums.Add(f.Value+s.Shift, float64(s.P*f.P))
		}
	}
	return sums.Dist()
}

func mixDensely(shares []Share, low, width, size int) []rules.Face {
	// A chance starts as -0, and adding even 0 clears the sign: so a value too unlikely for a float64 is still listed.
	chances := make([]float64, width)
	for i := range chances {
		chances[i] = math.Copysign(0, -1)
	}
	for _, s := range shares {
		offset := s.Shift - low
		for _, f := range s.Dist.Faces() {
			chances[f.Value+offset] += float64(s.P * f.P)
		}
	}
	faces := make([]rules.Face, 0, min(size, width))
	for i, p := range chances {
		if !math.Signbit(p) {
			faces = append(faces, rules.Face{Value: low + i, P: p})
		}
	}
	return faces
}

// plus is the sum of two independent results.
func (b *Budget) plus(x, y *rules.Dist) *rules.Dist {
	if len(x.Faces()) < len(y.Faces()) {
		x, y = y, x
	}
	if len(x.Faces())*len(y.Faces()) > b.Steps {
		GiveUp()
	}
	shares := generic.Map(y.Faces(), func(f rules.Face) Share { return Share{x, f.Value, f.P} })
	return Trim(b.Mix(shares, y.Rest()), negligible)
}

// Total is the sum of n rolls of a die, for a game whose parameters keep that far below Widest.
func Total(n int, die *rules.Dist) *rules.Dist {
	b := NewBudget(budget.Usual)
	return b.times(die, n)
}

// times is the sum of n independent results.
func (b *Budget) times(d *rules.Dist, n int) *rules.Dist {
	switch n {
	case 0:
		return rules.Constant(0)
	case 1:
		return d
	}
	half := b.times(d, n/2)
	sum := b.plus(half, half)
	if n%2 == 1 {
		sum = b.plus(sum, d)
	}
	return sum
}

// Map is f of a result.
func (b *Budget) Map(d *rules.Dist, f func(int) int) *rules.Dist {
	b.Spend(len(d.Faces())*sparseWork*4, len(d.Faces()))
	return d.Map(f)
}

func negate(n int) int { return -n }

// combine is f of two independent results. It keeps every pair, since f may make a low result of an unlikely one.
func (b *Budget) combine(x, y *rules.Dist, f func(x, y int) int) *rules.Dist {
	b.Spend(len(x.Faces())*len(y.Faces())*sparseWork, 0)
	results := combine(Of(x), Of(y), f, 0)
	b.Spend(len(results.faces)*sparseWork*3, len(results.faces))
	return results.dist().chances
}

// Trim moves the highest results of an endless roll, up to a chance of most, into its rest.
func Trim(d *rules.Dist, most float64) *rules.Dist {
	faces, cut := d.Faces(), 0.0
	for d.Rest() > 0 && len(faces) > 1 && cut+faces[len(faces)-1].P <= most {
		cut += faces[len(faces)-1].P
		faces = faces[:len(faces)-1]
	}
	if len(faces) == len(d.Faces()) {
		return d
	}
	return rules.NewDist(faces, d.Rest()+cut)
}
