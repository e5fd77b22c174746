package sim

import (
	"context"
	"fmt"
	"math"

	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/limits"
)

const (
	pilotTrials = 20_000
	// pilotMatches is how many trials must meet a "given" before its rate is trusted.
	pilotMatches = 400
	// pilotError is the chance that the pilot's bounds mislead, leaving an interval a little too wide.
	pilotError = 0.001
)

// trialsFor fixes the trials for a job's precision from a separate pilot run. Stopping when the real run's own interval
// looked narrow enough would bias it. The precision is of chances; if none is asked, of means, relative to the larger
// of the mean and the standard deviation.
func (r *Runner) trialsFor(ctx context.Context, job Job) (int64, error) {
	pilot := job
	pilot.Key += "\x00pilot"
	pilot.Asks = preciseAsks(job.Asks[:job.Headlines])
	if len(pilot.Asks) == 0 {
		return 0, fmt.Errorf("a precision needs a chance or a mean to hold to it; ask for one, or give a number of trials")
	}
	for pilot.Trials = pilotTrials; ; pilot.Trials *= 16 {
		result, err := r.simulate(ctx, pilot, 0)
		if err != nil {
			return 0, err
		}
		needed, trusted := float64(pilotTrials), true
		for i, e := range result.Answers {
			if e.Trials < pilotMatches && pilot.Trials < 5*DefaultTrials {
				trusted = false
			} else if e.Trials > 0 { // a condition that never comes up has no interval to narrow
				rate, _ := proportionBounds(float64(e.Trials), float64(pilot.Trials), pilotError)
				needed = max(needed, matchesFor(e, job.Precision)/rate)
			}
			if needed > limits.Trials {
				return 0, fmt.Errorf("that precision for %s needs more than the limit of %d trials; ask for less, or solve it exactly",
					english.Quote(pilot.Asks[i].Text), limits.Trials)
			}
		}
		if trusted {
			return int64(math.Ceil(needed/1000)) * 1000, nil
		}
	}
}

func preciseAsks(asks []*ask.Ask) []*ask.Ask {
	byKind := map[ask.Kind][]*ask.Ask{}
	for _, a := range asks {
		byKind[a.Kind] = append(byKind[a.Kind], a)
	}
	if chances := byKind[ask.Chance]; chances != nil {
		return chances
	}
	return byKind[ask.Mean]
}

// matchesFor is how many counted trials bring an estimate's half-width down to precision.
func matchesFor(e Estimate, precision float64) float64 {
	z := normalBound(DefaultError)
	perVariance := z * z / (precision * precision)
	if e.Kind == ask.Mean {
		spread := 1.0
		if e.Status != Unreliable {
			spread = min(1, e.SD/math.Abs(e.Value))
		}
		return 1.1 * spread * spread * perVariance
	}
	low, high := e.Bounds(pilotError)
	widest := max(low, min(high, 0.5))
	return float64(widest*(1-widest)*perVariance) + 3/precision // the last term covers small counts' wider intervals
}
