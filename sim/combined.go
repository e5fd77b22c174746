package sim

import (
	"math"
	"slices"

	"portent/rules/core/ask"
	"portent/rules/core/generic"
)

// A combination is an ask that does arithmetic on figures. The engines answer those as further asks of the job. A
// simulation also tallies some powers of their values, and the sum of each two, which tell how the figures vary together.
type combination struct {
	ask    int // an index in the job's asks
	first  int // that of its first part; the other parts follow it, then the powers, then their sums
	powers []power
}

type power struct{ part, exponent int }

// withParts gives the job with what its combinations need after its own asks.
func (job Job) withParts(simulated bool) Job {
	job.Asks = slices.Clip(job.Asks)
	for i, a := range job.Asks {
		if a.Parts == nil {
			continue
		}
		c := combination{ask: i, first: len(job.Asks)}
		for k, part := range a.Parts {
			for exponent, needed := range []bool{part.Conditional(), true, part.Spread} {
				if needed && simulated && part.Kind == ask.Mean {
					c.powers = append(c.powers, power{k, exponent})
				}
			}
		}
		powers := generic.Map(c.powers, func(p power) *ask.Ask { return a.Parts[p.part].Power(p.exponent) })
		job.Asks, job.combinations = slices.Concat(job.Asks, a.Parts, powers), append(job.combinations, c)
		for k, p := range powers {
			job.Asks = append(job.Asks, generic.Map(powers[:k], p.Plus)...)
		}
	}
	return job
}

// combine answers a job's combinations, and drops the asks that withParts added.
func (r *Result) combine(job Job, samples []Sample) *Result {
	for _, c := range job.combinations {
		r.Answers[c.ask] = c.estimate(job.Asks[c.ask], r.Answers[c.first:], samples[len(r.Measures)+c.first:], r.Trials)
	}
	if job.combinations != nil {
		own := job.combinations[0].first
		r.Asks, r.Answers = slices.Clone(r.Asks[:own]), slices.Clone(r.Answers[:own])
	}
	return r
}

// figures are the parts of a combination, as they came out. A spread's value is its standard deviation.
type figures struct {
	*ask.Ask
	parts []Estimate
}

// with is the combination's value if one part had another.
func (f *figures) with(part int, value float64) float64 {
	values := generic.Map(f.parts, func(e Estimate) float64 { return e.Value })
	values[part] = value
	return f.Combine(values)
}

// estimate takes the answers and samples from the combination's first part on.
func (c combination) estimate(a *ask.Ask, answers []Estimate, samples []Sample, trials int64) Estimate {
	f := &figures{a, slices.Clone(answers[:len(a.Parts)])}
	for i, part := range f.parts {
		if a.Parts[i].Spread && part.Known() {
			part = samples[i].spread(part)
		}
		if f.parts[i] = part; !part.Known() {
			return samples[i].without(ask.Mean, part.Status)
		}
	}
	e := Estimate{Kind: ask.Mean, Value: f.with(0, f.parts[0].Value), Exact: f.parts[0].Exact, Trials: trials}
	if math.IsNaN(e.Value) || math.IsInf(e.Value, 0) {
		return samples[0].without(ask.Mean, Undefined)
	}
	if !e.Exact {
		e.SD, e.figures = c.spread(f, answers, trials), f
		e.Status = f.status(answers[:len(a.Parts)+len(c.powers)], e.SD)
	}
	e.Low, e.High = e.Bounds(DefaultError)
	return e
}

// Deviation estimates the standard deviation.
func (s Sample) Deviation() Estimate {
	mean := s.Mean()
	if !mean.Known() {
		return mean
	}
	return s.spread(mean)
}

// spread turns a sample's mean into its standard deviation. The interval is rough, and no Bounds can be had from it.
func (s Sample) spread(mean Estimate) Estimate {
	far := max(mean.Value-s.Bins[0].Value, s.Bins[len(s.Bins)-1].Value-mean.Value)
	if s.unresolved/s.total*far*far > maxRelative*max(1, mean.SD*mean.SD) {
		return s.without(ask.Mean, Unsettled)
	}
	half := (mean.High - mean.Low) / 2
	mean.Value, mean.Low, mean.High = mean.SD, mean.SD-half, mean.SD+half
	return mean
}

// spread is the standard deviation of what one trial adds to a combination, by the delta method: near its estimate, the
// combination is a weighted sum of the powers' means.
func (c combination) spread(f *figures, answers []Estimate, trials int64) float64 {
	weights := generic.Map(c.powers, func(p power) float64 {
		part, mean, sd := f.parts[p.part], answers[p.part].Value, answers[p.part].SD
		if sd == 0 && f.Parts[p.part].Spread {
			return 0
		}
		nudge := 1e-6 * max(math.Abs(part.Value), sd, 1e-9)
		slope := (f.with(p.part, part.Value+nudge) - f.with(p.part, part.Value-nudge)) / (2 * nudge)
		weight := [...]float64{-mean, 1, 0}[p.exponent]
		if f.Parts[p.part].Spread {
			weight = [...]float64{float64(mean*mean) - float64(sd*sd), -2 * mean, 1}[p.exponent] / (2 * sd)
		}
		return slope * weight * float64(trials) / float64(part.Trials)
	})
	square := func(e Estimate) float64 { return float64(e.SD * e.SD) }
	powers, sums := answers[len(f.parts):], answers[len(f.parts)+len(weights):]
	variance := 0.0
	for i, w := range weights {
		variance += float64(w * w * square(powers[i]))
		for k := range i {
			variance += float64(w * weights[k] * (square(sums[0]) - square(powers[i]) - square(powers[k])))
			sums = sums[1:]
		}
	}
	if !(variance > 0) {
		return 0
	}
	return math.Sqrt(variance)
}

// status tells whether a simulated combination's interval can be trusted. It cannot if that of a part or power cannot,
// or if the arithmetic is far from straight within a part's interval, as it is for a divisor that may be near 0.
func (f *figures) status(tallied []Estimate, sd float64) Status {
	for i, part := range f.parts {
		half := (part.High - part.Low) / 2
		low, middle, high := f.with(i, part.Value-half), f.with(i, part.Value), f.with(i, part.Value+half)
		if bent := math.Abs(low + high - 2*middle); part.Kind == ask.Mean && !(bent <= math.Abs(high-low)/4+1e-12*math.Abs(middle)) {
			return Unreliable
		}
	}
	has := func(status Status) bool {
		return slices.ContainsFunc(tallied, func(e Estimate) bool { return e.Status == status })
	}
	switch {
	case has(Unreliable):
		return Unreliable
	case has(Unvaried) && sd == 0:
		return Unvaried
	}
	return Plain
}

// widen adds to an interval of the means alone all that each percentile's own interval allows.
func (f *figures) widen(low, high, alpha float64) (float64, float64) {
	for i, part := range f.parts {
		if part.Kind == ask.Percentile {
			from, to := part.Bounds(alpha / float64(len(f.parts)))
			middle, a, b := f.with(i, part.Value), f.with(i, from), f.with(i, to)
			low, high = low+min(a, b, middle)-middle, high+max(a, b, middle)-middle
		}
	}
	return low, high
}
