package analysis

import (
	"math"
	"slices"

	"portent/rules"
	"portent/sim"
)

// BadCase is the share of castings that cost no more than the bad case: all but 1 in 20.
const BadCase = 0.95

// A Span is some values of a measure that follow one another, and their chance.
type Span struct {
	Low, High float64
	OrMore    bool // it takes in all above Low
	Chance    sim.Estimate
}

// An Amount is what a cost or a yield comes to, in at most two cases.
type Amount struct {
	*sim.Distribution
	// Usual is one value if that comes over half the time, and else the middle half. With TwoHumps it is the lower hump.
	Usual Span
	// More is the upper hump, or else the bad case. It is nil if nothing higher comes 1 time in 100.
	More     *Span
	TwoHumps bool
	// IfWorks means that Usual is of the times when it works, as an attack's damage is. More is then nil.
	IfWorks bool
}

// CostOf gives the cases of a mechanic's cost, or nil if it has none.
func CostOf(m *rules.Mechanic, r *sim.Result) *Amount {
	d := r.Measure(m.Cost)
	if d == nil {
		return nil
	}
	if low, high, found := valley(d.Bins); found {
		return &Amount{Distribution: d, Usual: spanOf(d, quantile(d.Bins, 0.01), low), More: new(spanFrom(d, high)), TwoHumps: true}
	}
	a := &Amount{Distribution: d, Usual: usualSpan(d, d.Bins)}
	for _, share := range []float64{BadCase, 0.99} {
		if bad := quantile(d.Bins, share); a.More == nil && bad > a.Usual.High {
			a.More = new(spanFrom(d, bad))
		}
	}
	return a
}

// YieldOf gives what a mechanic's yield usually comes to, or nil if it has none.
func YieldOf(m *rules.Mechanic, r *sim.Result) *Amount {
	d := r.Measure(m.Yield)
	if d == nil {
		return nil
	}
	_, works, succeeds := Works(m, r)
	gained := slices.DeleteFunc(slices.Clone(d.Bins), func(b sim.Bin) bool { return b.Value <= 0 })
	if succeeds && len(gained) > 0 && math.Abs(d.AtLeast(1).Value-works.Value) < 1e-9 {
		return &Amount{Distribution: d, Usual: usualSpan(d, gained), IfWorks: true}
	}
	return &Amount{Distribution: d, Usual: usualSpan(d, d.Bins)}
}

func spanOf(d *sim.Distribution, low, high float64) Span {
	return Span{Low: low, High: high, Chance: d.Between(int(low), int(high))}
}

func spanFrom(d *sim.Distribution, low float64) Span {
	top := d.Bins[len(d.Bins)-1].Value
	return Span{low, top, d.AtLeast(int(low)+1).Status != sim.Impossible, d.AtLeast(int(low))}
}

func usualSpan(d *sim.Distribution, bins []sim.Bin) Span {
	if 2*Heaviest(bins) > WeightOf(bins) {
		middle := quantile(bins, 0.5)
		return spanOf(d, middle, middle)
	}
	return spanOf(d, quantile(bins, 0.25), quantile(bins, 0.75))
}

// valley finds the widest run of values that parts two humps, each with a tenth of the weight or more. A valley holds
// under a twentieth of the weight, and is under a third as high as either hump. Low and high are the values beside it.
func valley(bins []sim.Bin) (low, high float64, found bool) {
	const parts = 20
	step := 1.0
	if len(bins) > 3 { // a cost that comes in twos has no valleys between them
		step = math.Inf(1)
		for i := range bins[1:] {
			step = min(step, bins[i+1].Value-bins[i].Value)
		}
	}
	for part := 2; part <= parts-2; part++ {
		from, to := quantile(bins, (float64(part)-0.5)/parts), quantile(bins, (float64(part)+0.5)/parts)
		inside := (to-from)/step - 1
		if inside < 1 || to-from <= high-low {
			continue
		}
		i := 1 + slices.IndexFunc(bins, func(b sim.Bin) bool { return b.Value == from })
		j := slices.IndexFunc(bins, func(b sim.Bin) bool { return b.Value == to })
		if 3*WeightOf(bins[i:j])/inside < min(Heaviest(bins[:i]), Heaviest(bins[j:])) && 10*min(WeightOf(bins[:i]), WeightOf(bins[j:])) >= WeightOf(bins) {
			low, high, found = from, to, true
		}
	}
	return low, high, found
}

// quantile gives the least value that a share of the weight is at or under.
func quantile(bins []sim.Bin, share float64) float64 {
	left := share * WeightOf(bins) * (1 - 1e-12)
	for _, b := range bins {
		if left -= b.Weight; left <= 0 {
			return b.Value
		}
	}
	return bins[len(bins)-1].Value
}

// WeightOf adds up the weights of some bins.
func WeightOf(bins []sim.Bin) (sum float64) {
	for _, b := range bins {
		sum += b.Weight
	}
	return sum
}

// Heaviest gives the greatest weight among some bins.
func Heaviest(bins []sim.Bin) (weight float64) {
	for _, b := range bins {
		weight = max(weight, b.Weight)
	}
	return weight
}
