package analysis

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

// Beforehand is the advice on what is decided before any dice are rolled. All its values are those of best play.
type Beforehand struct {
	// Picks are the settings to change. With none, no change of one setting that was tried does better.
	Picks []Step
	// Unweighed are the parameters whose values were too much work to try in full.
	Unweighed []rules.Param
	Result    *sim.Result // with the picks
	Effects   []Effect    // of making them
	// Abstain is nil unless the casting can be left uncast, and the aim gives that a value.
	Abstain *Abstention
}

// Changes reports whether the advice is other than to cast it as it is. b may be nil.
func (b *Beforehand) Changes() bool {
	return b != nil && (b.Picks != nil || b.Abstain != nil && b.Abstain.Better)
}

// An Abstention weighs not casting at all against the casting with its picks.
type Abstention struct {
	Value  float64 // of not casting
	Better bool
	// Worth is what a success must be worth for that same play to pay. It is infinite if it never works.
	Worth float64
}

const (
	pickPasses = 3    // through all the parameters, at most
	leastGain  = 1e-9 // more than rounding
)

// weighBeforehand gives nil where there is nothing to weigh: once dice are rolled, or without best play to compare.
func (r *runner) weighBeforehand(ctx context.Context, advice *PointAdvice) (*Beforehand, error) {
	if !advice.Best || len(r.scenario.After) > 0 {
		return nil, nil
	}
	j, err := r.job(ctx, r.scenario.Point(0), nil, r.scenario.Figures())
	if err != nil {
		return nil, err
	}
	b := &Beforehand{Result: advice.Advised}
	if err := r.findPicks(ctx, j, advice, b); err != nil {
		return nil, err
	}
	m := j.point.Variant.Mechanic
	b.Effects = effects(m, advice.Advised, b.Result, sim.DefaultError)
	if _, works, ok := Works(m, b.Result); ok && advice.Aim.Ask == "" && !j.Process.Committed {
		kept := heldValue(j.Process, advice.Prices)
		loss := kept - advice.merit(b.Result)
		b.Abstain = &Abstention{Value: kept, Better: loss > leastGain, Worth: math.Inf(1)}
		if works.Value > 0 {
			b.Abstain.Worth = advice.Aim.Worth + loss/works.Value
		}
	}
	return b, r.keep(b.Result)
}

// merit is the value of a play, signed so that more is better.
func (a *PointAdvice) merit(result *sim.Result) float64 {
	if a.Aim.Minimize {
		return -a.ValueOf(result).Value
	}
	return a.ValueOf(result).Value
}

// heldValue is the value of doing nothing: no success, and the price of the dangers that the player has already.
func heldValue(p *rules.Process, prices []Price) (value float64) {
	for _, price := range prices {
		if price.Measure == nil && slices.Contains(p.Held, price.Danger.Name) {
			value -= price.Each
		}
	}
	return value
}

// findPicks gives each parameter its best value in turn, until none changes. It stops at the first casting that is too
// large for its share of the work, and keeps what it has found.
func (r *runner) findPicks(ctx context.Context, own job, advice *PointAdvice, b *Beforehand) error {
	params := slices.DeleteFunc(slices.Clone(own.point.Variant.Params), func(p rules.Param) bool { return !slices.Contains(own.Process.Picks, p.Name) })
	given := own.point.Values()
	tries := min(pickPasses, len(params)) * generic.Sum(params, func(p rules.Param) int { return p.Max - p.Min })
	best, whole := maps.Clone(given), true
	for turn, settled := 0, 0; whole && settled < len(params) && turn < pickPasses*len(params); turn++ {
		p := params[turn%len(params)]
		results, err := r.tryValues(ctx, own, advice.Aim, best, p, tries)
		if whole = !errors.Is(err, sim.ErrTooLarge); whole && err != nil {
			return err
		}
		settled++
		for i, result := range results {
			if result != nil && advice.merit(result) > advice.merit(b.Result)+leastGain {
				b.Result, best[p.Name], settled = result, rules.IntValue(p.Min+i), 1
			}
		}
	}
	for _, p := range params {
		if best.Int(p.Name) != given.Int(p.Name) {
			b.Picks = append(b.Picks, Step{Param: p, Value: best[p.Name], By: best.Int(p.Name) - given.Int(p.Name)})
		}
	}
	if !whole {
		b.Unweighed = params
	}
	return nil
}

// tryValues gives best play for each value of a parameter, from its least. A result is nil for the value that it has,
// and for one that the mechanic does not allow. If any is too large, all are.
func (r *runner) tryValues(ctx context.Context, own job, aim Aim, from rules.Values, p rules.Param, tries int) ([]*sim.Result, error) {
	results := make([]*sim.Result, p.Max-p.Min+1)
	err := r.cores.Each(ctx, len(results), func(ctx context.Context, i int) error {
		if p.Min+i == from.Int(p.Name) {
			return nil
		}
		values := maps.Clone(from)
		values[p.Name] = rules.IntValue(p.Min + i)
		j, err := r.job(ctx, own.point, values, r.scenario.Figures())
		if errors.As(err, new(*rules.Error)) {
			return nil
		} else if err != nil {
			return err
		}
		j.Work, j.Engine = r.nearbyWork(tries), sim.Auto
		purpose, err := aim.bind(j)
		if err != nil {
			return err
		}
		solved, err := r.withBestPlan(ctx, j.aiming(purpose), func(plan *sim.Plan) (err error) {
			results[i], err = plan.Result(ctx)
			return err
		})
		if err == nil && !solved {
			return sim.ErrTooLarge
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}
