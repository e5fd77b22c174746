package sim

import (
	"context"
	"errors"
	"math"
	"slices"

	"portent/rules/core/explore"
)

// A process with no last state is explored only in part. This file bounds what the rest could do to a plan.

// hopeful gives a copy for which all that was not explored is worth the ceiling or, if there is none, is all that has
// any worth. If the best play for that stays within the graph, nothing outside can better it.
func (p *Plan) hopeful() *Plan {
	const prize = 1e9 // so that the rarest chance that matters is not taken for a tie
	other := *p
	if other.taken, other.outside = slices.Clone(p.taken), nil; math.IsInf(p.ceiling, 1) {
		other.values, other.gains = p.withOutside(make([]float64, len(p.values)), prize), make([]float64, len(p.gains))
	} else {
		other.values = p.withOutside(p.values, p.ceiling)
	}
	return &other
}

// withOutside copies some values, with one for all that was not explored.
func (d *decisions) withOutside(values []float64, outside float64) []float64 {
	values = slices.Clone(values)
	for _, n := range d.order.Nodes {
		if n == explore.Unlisted || d.graph.Kind(n) == explore.State && d.graph.Edges(n) == nil {
			values[n] = outside
		}
	}
	return values
}

// findOutside sets outside, from the hopeful plan as find makes it.
func (p *Plan) findOutside(ctx context.Context, find func(*Plan, context.Context) error) error {
	g := p.graph
	if g.Closed() {
		return nil
	}
	hopeful := p.hopeful()
	if err := find(hopeful, ctx); err != nil {
		return err
	}
	p.outside, p.latest = p.withOutside(make([]float64, g.Len()), 1), nil
	if err := g.Sort(hopeful.taken).Values(ctx, p.outside, make([]float64, g.Gains())); err != nil {
		return err
	}
	if g.Pushes = p.pushes; p.outside[explore.Start] > maxUnresolved {
		return ErrTooLarge
	}
	return nil
}

func (p *Plan) outsideAt(n explore.Node) float64 {
	if p.outside == nil {
		return 0
	}
	return p.outside[n]
}

// testingPlays follows the habit, and the hopeful plan for a worth after each option that is due. It also gives the most
// chance that any of them leaves unresolved.
func (d *decisions) testingPlays(ctx context.Context, worth Worth) (plays []*explore.Chain, left float64, err error) {
	hopeful := d.newPlan(worth).hopeful()
	if err := hopeful.find(ctx); err != nil {
		return nil, 0, err
	}
	d.latest = nil
	follow := func(taken []int32, lead ...explore.Edge) {
		chain, failure := d.graph.Chain(ctx, taken, lead...)
		if failure == nil {
			plays, left = append(plays, chain), max(left, chain.Rest.Chance)
		} else if !errors.Is(failure, ErrEndless) { // which is told if that play is asked for
			err = failure
		}
	}
	follow(d.habits)
	if due, path, found := hopeful.next(explore.Start); found {
		for _, option := range d.graph.Edges(due) {
			follow(hopeful.taken, append(slices.Clip(path), option)...)
		}
	} else {
		follow(hopeful.taken)
	}
	return plays, left, err
}
