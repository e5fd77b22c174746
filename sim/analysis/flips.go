package analysis

import (
	"context"
	"errors"
	"math"

	"portent/rules/core/limits"
	"portent/sim"
)

// A Flip is a worth of success beyond which another option is best now.
type Flip struct {
	Worth  float64
	Option int
}

// flips finds the nearest worth below the goal's, and above it, at which the best option now is another.
func (a *adviser) flips(ctx context.Context, plan *sim.Plan, now int) ([]Flip, error) {
	const (
		largest   = 24 << 20 // of a graph, since each flip takes some twenty plans
		worthless = 1e-6     // options of equal cost tie when a success is worth nothing, which is no flip
	)
	if a.Aim.Ask != "" || plan.Size() > largest {
		return nil, nil
	}
	var lines [2]sim.Worth // each ending's value when a success is worth 0, and 1
	for w := range lines {
		other := a.Aim
		other.Worth = float64(w)
		p, err := other.bind(a.job)
		if err == nil {
			lines[w], err = plan.Worth(p.forEngine())
		}
		if err != nil {
			return nil, err
		}
	}
	var failure error
	bestAt := func(w float64) int {
		worth := sim.Worth{Ceiling: lines[0].Ceiling + w}
		for i, cost := range lines[0].Each {
			worth.Each = append(worth.Each, cost+float64(w*math.Round(lines[1].Each[i]-cost)))
		}
		other, err := plan.For(ctx, worth)
		if err != nil {
			failure = err
			return now
		}
		return other.Now()[0].Value
	}
	flips := []Flip{}
	for _, end := range []float64{0, limits.Worth} {
		if flip, ok := nearestFlip(a.Aim.Worth, end, now, bestAt); ok && flip.Worth > worthless {
			flips = append(flips, flip)
		}
	}
	if errors.Is(failure, sim.ErrTooLarge) { // the graph was explored for the goal's own worth
		return nil, nil
	}
	return flips, failure
}

// nearestFlip goes from one worth toward another in growing strides until the best option changes, and closes in.
func nearestFlip(from, end float64, now int, bestAt func(worth float64) int) (Flip, bool) {
	same := from
	for stride := max(from, 1) / 8; same != end; stride *= 2 {
		other := end
		if stride < math.Abs(end-same) {
			other = same + math.Copysign(stride, end-same)
		}
		option := bestAt(other)
		if option == now {
			same = other
			continue
		}
		for math.Abs(other-same) > 1e-6*max(same, 0.01) {
			middle := (same + other) / 2
			if there := bestAt(middle); there == now {
				same = middle
			} else {
				other, option = middle, there
			}
		}
		return Flip{other, option}, true
	}
	return Flip{}, false
}
