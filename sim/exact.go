package sim

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

// What a process with no last state may leave unresolved: in all, and against the chance of a "given" or a mean's size.
const (
	maxUnresolved = 1e-12
	maxRelative   = 1e-9
)

// refine answers a job from chains that leave out less and less, until the answers settle.
func refine(ctx context.Context, job Job, chainTo func(least float64) (*explore.Chain, error)) (*Result, error) {
	var best *Result // the latest with little enough unresolved
	tooLarge, job := ErrTooLarge, job.withParts(false)
	for least := 1e-16; least > 1e-300; least *= least * 1e12 {
		chain, err := chainTo(least)
		var s *solution
		if err == nil && chain.Rest.Chance <= maxUnresolved {
			s, err = solve(ctx, job, chain, least)
		}
		if ctx.Err() != nil || err != nil && (best == nil || errors.Is(err, ErrEndless)) {
			return nil, cmp.Or(err, ctx.Err())
		}
		if err != nil { // as when a score that doubles for ever has grown too large
			break
		}
		if s != nil && s.Unresolved <= maxUnresolved {
			best = s.result()
			if best.Work = chain.Spent(); !s.unexplored || s.settled(best) {
				break
			}
		}
		if tooLarge = chain.TooLarge(); chain.Pushes <= 0 || chain.Rest.Unexplored && chain.Exhausted() {
			break
		}
	}
	if best == nil {
		return nil, tooLarge
	}
	return best, nil
}

// A solution is the exact distribution of each of a job's measures, then of each of its asks.
type solution struct {
	Basis
	job        Job
	samples    []Sample
	midway     []int     // the tallies that need a pass of their own
	unexplored bool      // following rarer resolutions would resolve more
	ending     []float64 // the measures of any one
}

// A pass is the columns of a summary that need the same tallies.
type pass struct{ tallies, columns []int }

// passes groups the job's columns. The first pass follows no tally.
func (s *solution) passes() []pass {
	all, width := []pass{{}}, len(s.job.Process.Measures)
	for column := range s.samples {
		reads := []int{column}
		if column >= width {
			reads = s.job.Asks[column-width].Reads
		} else if s.job.AskedTallies && s.isMidway(column) && !s.isRead(column) {
			continue
		}
		var tallies []int
		if !s.isSum(column) && slices.ContainsFunc(reads, s.isMidway) {
			tallies = talliesIn(s.job, reads)
		}
		i := slices.IndexFunc(all, func(p pass) bool { return slices.Equal(p.tallies, tallies) })
		if i < 0 {
			i, all = len(all), append(all, pass{tallies: tallies})
		}
		all[i].columns = append(all[i].columns, column)
	}
	return all
}

func talliesIn(job Job, measures []int) []int {
	return generic.Filter(measures, func(m int) bool { return job.Process.Measures[m].Tally })
}

func (s *solution) isMidway(measure int) bool { return slices.Contains(s.midway, measure) }

func (s *solution) isRead(measure int) bool {
	return slices.ContainsFunc(s.job.Asks, func(a *ask.Ask) bool { return slices.Contains(a.Reads, measure) })
}

// isSum reports whether a column is a mean that adds up several tallies. It needs only the mean of each.
func (s *solution) isSum(column int) bool {
	if column -= len(s.job.Process.Measures); column < 0 {
		return false
	}
	a := s.job.Asks[column]
	return a.Kind == ask.Mean && !a.Conditional() && len(talliesIn(s.job, a.Reads)) > 1 && talliesIn(s.job, a.Bent) == nil &&
		slices.ContainsFunc(a.Reads, s.isMidway)
}

// weight is what one more of a measure adds to an ask that does not bend it. The ask must have a value at the ending.
func weight(a *ask.Ask, ending []float64, measure int) float64 {
	const many = 1 << 40 // so that the ask's other terms take none of the digits
	row := slices.Clone(ending)
	row[measure] += many
	before, _, beforeErr := a.Eval(ending)
	after, _, afterErr := a.Eval(row)
	generic.MustDo(errors.Join(beforeErr, afterErr))
	return (after - before) / many
}

// solve follows a chain to its endings, once for each set of tallies that is asked about. If a pass fails, it stops and
// leaves the samples of those that remain not exact.
func solve(ctx context.Context, job Job, chain *explore.Chain, least float64) (*solution, error) {
	counts := newSummary(job)
	s := &solution{Basis: Basis{Engine: Exact, Complete: true}, job: job, midway: chain.Midway(), samples: make([]Sample, len(counts.all))}
	for _, p := range s.passes() {
		rest, err := chain.Endings(ctx, p.tallies, least, func(measures []int, chance float64) error {
			return counts.add(measures, chance, p.columns)
		})
		if err != nil {
			return s, err
		}
		s.Unresolved, s.unexplored = max(s.Unresolved, rest.Bound()), s.unexplored || rest.Unexplored
		if s.Complete = s.Complete && !rest.Unexplored && !rest.Unlisted; p.tallies == nil {
			s.ending = slices.Clone(counts.row)
		}
		for _, column := range p.columns {
			sample := &s.samples[column]
			*sample = newSample(counts.histograms[column].bins())
			sample.exact, sample.unresolved, sample.tail = true, rest.Bound(), s.tail(column, rest)
		}
	}
	return s, nil
}

// tail tells what values a column may have besides those found. Those of the measures must be known before the asks'.
func (s *solution) tail(column int, rest explore.Rest) rules.Tail {
	process := s.job.Process
	switch {
	case rest.Unexplored:
		return rules.AnyValue
	case !rest.Unlisted:
		return rules.NothingNew
	case column < len(process.Measures):
		return process.Tails[process.Measures[column].Name]
	}
	a := s.job.Asks[column-len(process.Measures)]
	if !slices.ContainsFunc(a.Reads, func(m int) bool { return s.samples[m].tail != rules.NothingNew }) || s.allSeen(a, s.samples[column]) {
		return rules.NothingNew
	}
	return rules.AnyValue
}

// allSeen reports whether a condition on one measure comes out in no new way along that measure's tail.
func (s *solution) allSeen(a *ask.Ask, seen Sample) bool {
	if a.Kind != ask.Chance || a.Turns == nil || len(a.Reads) != 1 {
		return false
	}
	measure, row := s.samples[a.Reads[0]], slices.Clone(s.ending)
	if measure.tail != rules.NeverLower || len(measure.Bins) == 0 {
		return false
	}
	for _, turn := range a.Turns {
		for _, near := range []float64{turn - 1, turn, turn + 1, -turn - 1, -turn, 1 - turn} {
			row[a.Reads[0]] = max(math.Round(near), measure.Bins[0].Value)
			value, counts, err := a.Eval(row)
			if _, found := seen.find(int(value)); err != nil || counts && !found {
				return false
			}
		}
	}
	return true
}

func (s *solution) result() *Result {
	r := newResult(s.job, s.Basis, s.samples)
	for i, a := range s.job.Asks {
		if !s.isSum(len(r.Measures) + i) {
			continue
		}
		e := &r.Answers[i] // so far, with those tallies 0
		for _, tally := range generic.Filter(a.Reads, s.isMidway) {
			w, mean := weight(a, s.ending, tally), s.samples[tally].Mean()
			if e.Value, e.SD = e.Value+float64(w*mean.Value), e.SD+float64(math.Abs(w)*mean.SD); !mean.Known() {
				e.Status = mean.Status
			}
		}
		e.Low, e.High = e.Value, e.Value
	}
	return r.combine(s.job, s.samples)
}

// settled reports whether going on could change no figure of the solution's result.
func (s *solution) settled(r *Result) bool {
	for i, e := range r.Answers {
		if e.Status == Unsettled || e.Status == Undefined && !s.samples[len(r.Measures)+i].Complete() {
			return false
		}
	}
	return !slices.ContainsFunc(r.Measures, func(d Distribution) bool { return d.Labels == nil && d.exact && d.Mean().Status == Unsettled })
}
