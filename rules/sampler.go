package rules

import (
	"math"
	"math/bits"

	"portent/rules/core/generic"
)

// A sampler draws from a distribution in constant time. Each value owns as many of its slots as fit whole in its chance.
// A draw that lands on none goes on among the fractions left over, so no chance is rounded to a slot's.
type sampler struct {
	slots    [1 << slotBits]int32
	leftover Alias
}

const (
	slotBits = 9
	unowned  = math.MinInt32
)

// An Alias draws a value in constant time, from equally likely columns of two values each (Walker's method).
type Alias []aliasColumn

type aliasColumn struct {
	cut    uint64 // values[1] is taken with chance cut/2^64
	values [2]int
}

// QuickPick is the usual case of Pick, small enough to be inlined. If it reports false, call Pick with the same bits.
func (d *Dist) QuickPick(random uint64) (value int, ok bool) {
	if s := d.sampler.Load(); s != nil {
		value = int(s.slots[random>>(64-slotBits)])
		return value, value != unowned
	}
	return 0, false
}

// Pick turns 64 uniformly random bits into a result.
func (d *Dist) Pick(random uint64) int {
	s := d.sampler.Load()
	if s == nil {
		s = newSampler(d.faces)
		d.sampler.Store(s)
	}
	if value := s.slots[random>>(64-slotBits)]; value != unowned {
		return int(value)
	}
	return s.leftover.Pick(random << slotBits)
}

// Pick turns 64 uniformly random bits into a value.
func (a Alias) Pick(random uint64) int {
	i, fraction := bits.Mul64(random, uint64(len(a)))
	column := &a[i]
	_, below := bits.Sub64(fraction, column.cut, 0) // no branch: it would be mispredicted
	return column.values[below&1]
}

func newSampler(faces []Face) *sampler {
	s := &sampler{}
	// Where many draws would land on no slot, a mispredicted branch costs more than the slots save.
	owned := 0.0
	for _, f := range faces {
		owned += math.Floor(f.P * float64(len(s.slots)))
	}
	narrow := faces[0].Value > unowned && faces[len(faces)-1].Value <= math.MaxInt32 && owned > 0.85*float64(len(s.slots))
	shares, used := make([]float64, len(faces)), 0
	for i, f := range faces {
		for shares[i] = float64(f.P * float64(len(s.slots))); narrow && shares[i] >= 1; shares[i]-- {
			s.slots[used] = int32(f.Value)
			used++
		}
	}
	if used < len(s.slots) {
		s.leftover = NewAlias(generic.Map(faces, func(f Face) int { return f.Value }), shares)
	}
	for ; used < len(s.slots); used++ {
		s.slots[used] = unowned
	}
	return s
}

// NewAlias draws values in proportion to shares, which it overwrites. Each rare value has its own column, so its chance
// keeps its relative precision.
func NewAlias(values []int, shares []float64) Alias {
	total := 0.0
	for _, share := range shares {
		total += share
	}
	columns := make(Alias, len(values))
	var short, tall []int
	for i, v := range values {
		columns[i].values = [2]int{v, v}
		if shares[i] = float64(shares[i] / total * float64(len(values))); shares[i] < 1 {
			short = append(short, i)
		} else {
			tall = append(tall, i)
		}
	}
	for len(short) > 0 && len(tall) > 0 {
		s, t := short[0], tall[0]
		short = short[1:]
		columns[s].cut = uint64(math.Ldexp(shares[s], 64))
		columns[s].values[0] = values[t]
		if shares[t] -= 1 - shares[s]; shares[t] < 1 {
			short, tall = append(short, t), tall[1:]
		}
	}
	return columns
}
