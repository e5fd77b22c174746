package sim

import (
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

// menus are the options of every choice of some decisions.
type menus struct {
	all    generic.Distinct[Option, Option]
	byNode [][]int // for each option of a Choice, its index in all
}

// Options lists every option that any play can be offered, in the order met.
func (d *decisions) Options(ctx context.Context) ([]Option, error) {
	if d.menus.byNode != nil {
		return d.menus.all.List, nil
	}
	m := menus{byNode: make([][]int, d.graph.Len())}
	byChoice := map[*rules.Choice][]int{}
	for _, n := range d.order.Nodes {
		if d.graph.Kind(n) != explore.Choice {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		due, _, _ := d.graph.Situation(n)
		if byChoice[due.Choice] == nil {
			for _, o := range due.Choice.Options {
				option := Option{due.Choice.Name, o}
				byChoice[due.Choice] = append(byChoice[due.Choice], m.all.Add(option, option))
			}
		}
		m.byNode[n] = byChoice[due.Choice]
	}
	d.menus = m
	return m.all.List, nil
}

// Without finds the best plan, for the same worth, that takes no banned option where it has another. Banned is by
// the index in Options, which must have been called. It returns ErrEndless if such play cannot end.
func (p *Plan) Without(ctx context.Context, banned []bool) (*Plan, error) {
	d, other := p.decisions, *p
	other.values, other.taken = slices.Clone(p.values), slices.Clone(p.taken)
	isLeft := func(option int) bool { return !banned[option] }
	other.banned = func(n explore.Node, option int) bool {
		menu := d.menus.byNode[n]
		return banned[menu[option]] && slices.ContainsFunc(menu, isLeft)
	}
	for n, menu := range d.menus.byNode {
		if menu != nil && other.banned(explore.Node(n), int(other.taken[n])) {
			other.taken[n] = int32(slices.IndexFunc(menu, isLeft))
		}
	}
	if d.graph.Pushes = d.pushes; d.order.Loops() {
		other.makeEnd(func(n explore.Node, option int) bool { return !other.banned(n, option) })
	}
	if err := other.findOutside(ctx, (*Plan).improveAll); err != nil {
		return nil, err
	}
	return &other, other.improveAll(ctx)
}

// Tallies gives the mean of each measure that is a tally, under the plan. The others are 0.
func (p *Plan) Tallies(ctx context.Context) ([]float64, error) {
	g := p.graph
	g.Pushes = p.pushes
	chain, err := g.Chain(ctx, p.taken)
	if err != nil {
		return nil, err
	}
	gained := make([]float64, g.Gains()) // how often each gain is
	for _, n := range p.order.Nodes {
		for _, e := range g.Taken(n, p.taken) {
			gained[e.Gain] += float64(chain.Visits(n) * e.P)
		}
	}
	means := make([]float64, len(g.Process.Measures))
	for gain, times := range gained {
		for i, amount := range g.Gain(int32(gain)) {
			means[g.Tallies[i]] += float64(times * float64(amount))
		}
	}
	return means, nil
}
