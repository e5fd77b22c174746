package sim

import (
	"math"

	"portent/rules/core/ask"
)

// DefaultError is the chance that an estimate's own interval misses the truth: they are 95% intervals.
const DefaultError = 0.05

// Status qualifies an estimate.
type Status int

// The statuses. Only the exact engine gives the last three, and it never gives those that speak of trials.
const (
	Plain         Status = iota
	Impossible           // a chance that no path reaches
	Certain              // a chance that no path avoids
	NeverSeen            // a chance that came up in no trial
	AlwaysSeen           // likewise, in all of them
	Unvaried             // a mean of trials that all gave the same value; a rare one might differ
	Unreliable           // it rests on a handful of trials, so its interval may not hold
	Undefined            // no value: nothing met the "given" condition
	Unsettled            // no value: what is unresolved could still change it
	TooRare              // a chance that is impossible, or rarer than what is unresolved
	AllButCertain        // the opposite of such a chance
)

// An Estimate is a figure and its 95% interval. If it is exact, Low and High equal Value.
type Estimate struct {
	Kind             ask.Kind
	Value, Low, High float64 // NaN unless Known
	Status           Status
	Exact            bool
	Learned          bool    // it is of LearnedPlay
	Trials           int64   // the trials that count toward it
	SD               float64 // of one resolution's value; 0 for a percentile, and an upper bound for an exact sum of tallies

	share   float64 // of a simulated percentile, whose bounds need its sample
	sample  *Sample
	figures *figures // of a simulated combination
}

// Known reports whether the estimate has a value.
func (e Estimate) Known() bool { return e.Status != Undefined && e.Status != Unsettled }

// Found reports whether a chance came up in some trial, or was reached by the exact engine.
func (e Estimate) Found() bool {
	return e.Status != Impossible && e.Status != NeverSeen && e.Status != TooRare
}

// Bounds gives an interval that misses the truth with chance alpha. Use it to allow for many looks or comparisons.
func (e Estimate) Bounds(alpha float64) (low, high float64) {
	n := float64(e.Trials)
	switch {
	case e.Exact || !e.Known() || e.Status == Impossible || e.Status == Certain:
		return e.Value, e.Value
	case e.Kind == ask.Chance:
		return proportionBounds(math.Round(e.Value*n), n, alpha)
	case e.Kind == ask.Mean:
		if n < 2 {
			return e.Value, e.Value
		}
		half := studentBound(n-1, alpha) * e.SD / math.Sqrt(n-1)
		if e.figures != nil {
			return e.figures.widen(e.Value-half, e.Value+half, alpha)
		}
		return e.Value - half, e.Value + half
	default: // the order statistics whose ranks bound the share
		rank, ranks := e.share*n, float64(normalBound(alpha)*math.Sqrt(n*e.share*(1-e.share)))
		return e.sample.valueAt(math.Floor(rank - ranks)), e.sample.valueAt(math.Ceil(rank+ranks) + 1)
	}
}

// Difference estimates a less b, which must be independent and of one kind, with an interval that misses with chance
// alpha. It combines the two intervals as Newcombe does, which holds near 0 and 1 too.
func Difference(a, b Estimate, alpha float64) Estimate {
	d := Estimate{Kind: a.Kind, Value: a.Value - b.Value, Exact: a.Exact && b.Exact, Learned: a.Learned || b.Learned}
	// Trials that all gave one value may have missed what is rare, so they are allowed the other's spread.
	if a.Status == Unvaried || b.Status == Unvaried {
		a.SD, b.SD = max(a.SD, b.SD), max(a.SD, b.SD)
	}
	aLow, aHigh := a.Bounds(alpha)
	bLow, bHigh := b.Bounds(alpha)
	d.Low = d.Value - math.Hypot(a.Value-aLow, bHigh-b.Value)
	d.High = d.Value + math.Hypot(aHigh-a.Value, b.Value-bLow)
	for _, status := range []Status{Unreliable, Undefined, Unsettled} {
		if a.Status == status || b.Status == status {
			d.Status = status
		}
	}
	return d
}
