package sim

import (
	"cmp"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
)

// handful is the fewest trials that a mean, or its spread, may rest on and still be called reliable.
const handful = 30

// A Sample is the values that something took, from which estimates are made.
type Sample struct {
	Bins  []Bin // by rising value; only values that came up, or that the exact engine reached
	total float64

	exact      bool
	unresolved float64
	tail       rules.Tail // what values are possible besides the bins
	solved     *Sample    // of a simulation that missed some value of a graph that is known: the same, worked out exactly
}

func newSample(bins []Bin) Sample {
	s := Sample{Bins: bins}
	for _, b := range bins {
		s.total += b.Weight
	}
	return s
}

// Complete reports whether no value is possible but those of the bins.
func (s Sample) Complete() bool { return s.tail == rules.NothingNew }

func (s Sample) find(value int) (int, bool) {
	return slices.BinarySearchFunc(s.Bins, float64(value), func(b Bin, v float64) int { return cmp.Compare(b.Value, v) })
}

// answer summarizes the values that an ask took.
func (s Sample) answer(a *ask.Ask) Estimate {
	switch {
	case len(s.Bins) == 0:
		return s.without(a.Kind, Undefined)
	case s.exact && (s.total < 1e-290 || s.unresolved > maxRelative*s.total):
		return s.without(a.Kind, Unsettled)
	case a.Kind == ask.Percentile:
		return s.Percentile(a.Share)
	case a.Kind == ask.Chance && s.Bins[0].Value >= 0 && s.Bins[len(s.Bins)-1].Value <= 1:
		return s.Chance(1)
	default: // or a script's measure that seemed to be yes or no, and has come out as another number
		return s.Mean()
	}
}

func (s Sample) start(kind ask.Kind) Estimate {
	e := Estimate{Kind: kind, Exact: s.exact}
	if !e.Exact {
		e.Trials = int64(s.total)
	}
	return e
}

func (s Sample) without(kind ask.Kind, why Status) Estimate {
	e := s.start(kind)
	e.Status, e.Value, e.Low, e.High = why, math.NaN(), math.NaN(), math.NaN()
	return e
}

// Chance estimates the chance of one value.
func (s Sample) Chance(value int) Estimate { return s.Between(value, value) }

// unbounded is past any measure's value.
const unbounded = 1 << 53

// AtLeast estimates the chance of a value or more.
func (s Sample) AtLeast(value int) Estimate { return s.Between(value, unbounded) }

// Between estimates the chance of a value from low to high, both included.
func (s Sample) Between(low, high int) Estimate {
	from, _ := s.find(low)
	to, found := s.find(high)
	if found {
		to++
	}
	e := s.chanceOf(s.Bins[from:max(from, to)])
	switch {
	case e.Status == TooRare && s.tail == rules.NeverLower && to == 0:
		e.Status = Impossible
	case e.Status == AllButCertain && s.tail == rules.NeverLower && high >= unbounded:
		e.Status = Certain
	case e.Status != Plain && s.solved != nil:
		e.learn(s.solved.Between(low, high))
	}
	return e
}

// Where estimates the chance of the values that match.
func (s Sample) Where(match func(value int) bool) Estimate {
	e := s.chanceOf(slices.DeleteFunc(slices.Clone(s.Bins), func(b Bin) bool { return !match(int(b.Value)) }))
	if e.Status != Plain && s.solved != nil {
		e.learn(s.solved.Where(match))
	}
	return e
}

// learn takes from the exact chance only that it is impossible or certain.
func (e *Estimate) learn(exact Estimate) {
	if exact.Status == Impossible || exact.Status == Certain {
		e.Status, e.Low, e.High = exact.Status, e.Value, e.Value
	}
}

func (s Sample) chanceOf(bins []Bin) Estimate {
	e, weight := s.start(ask.Chance), 0.0
	for _, b := range bins {
		weight += b.Weight
	}
	e.Value = weight / s.total
	none, all := NeverSeen, AlwaysSeen
	if s.tail == rules.NothingNew {
		none, all = Impossible, Certain
	} else if s.exact {
		none, all = TooRare, AllButCertain
	}
	switch len(bins) {
	case 0:
		e.Status = none
	case len(s.Bins):
		e.Status = all
	}
	e.SD = math.Sqrt(e.Value * (1 - e.Value))
	e.Low, e.High = e.Bounds(DefaultError)
	return e
}

// Mean estimates the mean.
func (s Sample) Mean() Estimate {
	e := s.start(ask.Mean)
	first, last := s.Bins[0].Value, s.Bins[len(s.Bins)-1].Value
	for _, b := range s.Bins {
		e.Value += float64(b.Value * b.Weight)
	}
	e.Value = min(last, max(first, e.Value/s.total)) // rounding must not carry it past every value
	var squares, fourths float64
	for _, b := range s.Bins {
		square := float64((b.Value - e.Value) * (b.Value - e.Value))
		squares += float64(square * b.Weight)
		fourths += float64(float64(square*square) * b.Weight)
	}
	e.SD = math.Sqrt(squares / s.total)
	switch {
	case e.Exact:
		// What is unresolved could be worth as much as the largest value so far, and must not matter even then.
		if s.unresolved/s.total*max(-first, last) > maxRelative*max(1, math.Abs(e.Value)) {
			return s.without(ask.Mean, Unsettled)
		}
	case first == last && s.Complete(): // it can be nothing else
	case s.total < handful:
		e.Status = Unreliable
	case first == last:
		e.Status = Unvaried
	case squares*squares < handful*fourths: // the effective number of trials behind the spread
		e.Status = Unreliable
	}
	e.Low, e.High = e.Bounds(DefaultError)
	return e
}

// Percentile estimates the least value that a share of resolutions, between 0 and 1, stay at or under.
func (s Sample) Percentile(share float64) Estimate {
	e := s.start(ask.Percentile)
	if !e.Exact {
		e.share, e.sample = share, &s
	}
	if e.Exact && s.unresolved/s.total > (1-share)/1000 {
		return s.without(ask.Percentile, Unsettled)
	}
	// The slack keeps a share that is met exactly, as the median of a d6 is, from being missed by rounding.
	e.Value = s.valueAt(share * s.total * (1 - 1e-14))
	if !e.Exact && s.total*min(share, 1-share) < handful/3 {
		e.Status = Unreliable
	}
	e.Low, e.High = e.Bounds(DefaultError)
	return e
}

// valueAt is the least value with at least a weight at or under it, or else the greatest.
func (s Sample) valueAt(weight float64) float64 {
	sum := 0.0
	for _, b := range s.Bins {
		if sum += b.Weight; sum >= weight {
			return b.Value
		}
	}
	return s.Bins[len(s.Bins)-1].Value
}
