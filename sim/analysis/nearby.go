package analysis

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// One step moves a chance by ChanceStep, but not past 0 or 1. It moves another fraction by NumberStep of itself or, if
// it is 0, of 1.
const (
	ChanceStep = 0.05
	NumberStep = 0.1
)

// A Step is one parameter at another value than its own.
type Step struct {
	Param rules.Param
	Value rules.Value
	By    int // the steps from its own value, negative for down
}

// oneStep lists the values that are one step from a parameter's own. Every other option is.
func oneStep(p rules.Param, now rules.Value) []Step {
	if !now.IsSet() || p.Name == scenarios.ByCharacter {
		return nil
	}
	var steps []Step
	add := func(value rules.Value, by int) {
		if !value.Equal(now) {
			steps = append(steps, Step{p, value, by})
		}
	}
	if p.Kind == rules.Bool || p.Kind == rules.Enum {
		options := scenarios.Options(p)
		for i, option := range options {
			add(option, i-slices.IndexFunc(options, now.Equal))
		}
	}
	for _, by := range []int{1, -1} {
		switch x := now.Float(); p.Kind {
		case rules.Int:
			add(rules.IntValue(min(p.Max, max(p.Min, int(x)+by))), by)
		case rules.Chance:
			add(decimal(min(1, max(0, x+float64(ChanceStep*float64(by))))), by)
		case rules.Number:
			add(decimal(x+float64(NumberStep*cmp.Or(math.Abs(x), 1)*float64(by))), by)
		default:
		}
	}
	return steps
}

// decimal takes from a sum the stray digits that floats add.
func decimal(x float64) rules.Value {
	return rules.NumberValue(generic.Significant(x, 12))
}

// A move is a step from one of a study's points.
type move struct {
	point int
	from  rules.Value
	Step
}

// movesOf lists every step of the parameters that are wanted. One that is unset has steps only if it is among implied.
func movesOf(point scenarios.Point, implied rules.Values, wanted func(rules.Param) bool) []move {
	var moves []move
	params, values := point.InForce()
	maps.Copy(values, implied)
	for _, p := range params {
		if wanted(p) {
			moves = append(moves, generic.Map(oneStep(p, values[p.Name]), func(s Step) move { return move{point.Index(), values[p.Name], s} })...)
		}
	}
	return moves
}

// playMoves tells seen, from any goroutine, the result of each move that the mechanic allows.
func (r *runner) playMoves(ctx context.Context, own []*sim.Result, moves []move, seen func(i int, result *sim.Result)) error {
	return r.cores.Each(ctx, len(moves), func(ctx context.Context, i int) error {
		m := moves[i]
		result, err := r.nearby(ctx, r.scenario.Point(m.point), own[m.point], m.Step, r.nearbyWork(len(moves)))
		if result != nil {
			seen(i, result)
		}
		return err
	})
}

// nearby plays a point with one parameter changed, within some work unless the change is what was asked about and the
// question says how to play it. It simulates at once if the point itself had to be. The result is nil if the mechanic
// does not allow the change.
func (r *runner) nearby(ctx context.Context, point scenarios.Point, own *sim.Result, step Step, work budget.Work) (*sim.Result, error) {
	values := maps.Clone(point.Values())
	if step.Value.IsSet() {
		values[step.Param.Name] = step.Value
	}
	j, err := r.job(ctx, point, values, r.scenario.Figures())
	if errors.As(err, new(*rules.Error)) {
		r.cores.Advance(1)
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	j.AskedTallies = r.Command != Risk // which compares the means of costs
	asked := r.Command == Sensitivity
	if j.Work = work; own.Engine != sim.Exact {
		j.Engine = own.Engine
	} else if !asked {
		j.Engine = sim.Auto
	}
	if given := j.Precision > 0 || j.Trials > 0 && !r.scenario.FileTrials; j.Engine != sim.Exact && (!asked || !given) {
		j.Precision = 0
		if j.Trials, err = j.Affordable(ctx, cmp.Or(j.Trials, sim.DefaultTrials)); err != nil {
			return nil, err
		}
	}
	result, err := r.run(ctx, j)
	if fault, ok := errors.AsType[*rules.Error](err); ok && fault.Param != "" { // a sequence finds some only in play
		return nil, nil
	}
	return result, err
}
