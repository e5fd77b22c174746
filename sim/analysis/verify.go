package analysis

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// A Verification holds simulated results to exact ones. Its study's results are the simulated ones, and it has none
// at a point that is too large to solve.
type Verification struct{ Points []Agreement }

// An Agreement is of all that two results of one point have in common.
type Agreement struct {
	Compared int
	Misses   []Miss
}

// A Miss is a figure on which the engines differ by more than luck explains.
type Miss struct {
	Figure           string
	Exact, Simulated sim.Estimate
}

// verify solves each point, and simulates it. All of a question's points share one small chance of a false alarm.
// The verdict is Unsure only if no point could be solved.
func (r *runner) verify(ctx context.Context) (*Answer, error) {
	v, points := &Verification{make([]Agreement, r.scenario.Size())}, generic.Sum(r.Scenarios, (*scenarios.Scenario).Size)
	st, err := r.study(ctx, r.scenario.Figures(), func(ctx context.Context, i int, j job) (*sim.Result, error) {
		j.Engine, j.Key = sim.Exact, Key(j.point, nil)
		exact, err := r.run(ctx, j)
		if errors.Is(err, sim.ErrTooLarge) {
			r.cores.Advance(1)
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		if j.Engine = sim.Direct; r.Tabled {
			j.Engine = sim.Simulate
		} else if j.Trials == 0 && j.Process.Slowness > 1 {
			if j.Trials, err = j.Affordable(ctx, sim.DefaultTrials); err != nil {
				return nil, err
			}
		}
		simulated, err := r.run(ctx, j)
		if err == nil && simulated.Play != exact.Play { // the plan could not be told from the mechanic's facts
			return nil, nil
		}
		if err == nil {
			v.Points[i] = HoldToExact(exact, simulated, falseAlarm/float64(points))
		}
		return simulated, err
	})
	a := &Answer{Study: st, Verification: v}
	if slices.ContainsFunc(v.Points, func(c Agreement) bool { return c.Misses != nil }) {
		a.Verdict = Fails
	} else if !slices.ContainsFunc(v.Points, func(c Agreement) bool { return c.Compared > 0 }) {
		a.Verdict = Unsure
	}
	return a, err
}

// HoldToExact holds every value of every measure, and every answer, of a simulated result to an exact one of the same job.
// Correct engines give a miss with chance at most about alpha.
func HoldToExact(exact, simulated *sim.Result, alpha float64) Agreement {
	var pairs []Miss
	for m, d := range exact.Measures {
		other := simulated.Measures[m]
		add := func(bin sim.Bin) {
			value := int(bin.Value)
			name := strconv.Itoa(value)
			if d.Labels != nil {
				name = d.Labels[value].Name
			}
			pairs = append(pairs, Miss{d.Name + " == " + name, d.Chance(value), other.Chance(value)})
		}
		for _, bin := range d.Bins {
			add(bin)
		}
		for _, bin := range other.Bins {
			if !d.Chance(int(bin.Value)).Found() {
				add(bin)
			}
		}
	}
	for i, text := range exact.Asks {
		pairs = append(pairs, Miss{text, exact.Answers[i], simulated.Answers[i]})
	}
	each := alpha / float64(len(pairs))
	return Agreement{Compared: len(pairs), Misses: generic.Filter(pairs, func(p Miss) bool { return p.implausible(each, exact.Unresolved) })}
}

func (m Miss) implausible(alpha, unresolved float64) bool {
	want, got := m.Exact, m.Simulated
	n := float64(got.Trials)
	switch {
	case !want.Known() || !got.Known():
		return want.Status == sim.Undefined && got.Known() && unresolved == 0
	case want.Kind == ask.Chance: // Chernoff's bound, which holds however few the hits
		divergence := func(a, b float64) float64 {
			if a <= 0 {
				return 0
			}
			return a * math.Log(a/max(b, unresolved))
		}
		return n*(divergence(got.Value, want.Value)+divergence(1-got.Value, 1-want.Value)) > math.Log(2/alpha)
	case got.Status == sim.Unreliable || got.Status == sim.Unvaried:
		return false // its interval need not hold; the chances of its values are compared anyway
	}
	got.SD = max(got.SD, want.SD)
	low, high := got.Bounds(alpha / 100) // a skewed mean's tails are heavier than the normal's
	return want.Value < low-1e-9 || want.Value > high+1e-9
}
