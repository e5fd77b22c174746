package sim

import (
	"context"
	"slices"

	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

// AllCases lists every choice that any play can meet, or reports false if there are more than most.
func (p *Plan) AllCases(most int) ([]Case, bool) {
	nodes := slices.DeleteFunc(slices.Clone(p.d.order.Nodes), func(n explore.Node) bool { return p.d.graph.Kind(n) != explore.Choice })
	if len(nodes) > most {
		return nil, false
	}
	return generic.Map(nodes, p.caseAt), true
}

// Instead gives the plan that takes an option at each of cases, and the habit elsewhere. Its endings have the same worth.
// It returns ErrEndless if such play may never end.
func (p *Plan) Instead(ctx context.Context, cases []Case, options []int) (*Plan, error) {
	d, other := p.d, *p
	other.values, other.taken = slices.Clone(p.values), slices.Clone(d.habits)
	for i, c := range cases {
		other.taken[c.node] = int32(options[i])
	}
	if d.graph.Pushes = d.pushes; d.order.Loops() {
		return &other, d.graph.Sort(other.taken).Values(ctx, other.values, other.gains)
	}
	for _, n := range slices.Backward(d.order.Nodes) {
		if edges := d.graph.Taken(n, other.taken); edges != nil {
			other.values[n] = explore.Worth(edges, other.values, other.gains)
		}
	}
	return &other, ctx.Err()
}

// Worth is the mean worth of taking an option at a case, and following the plan after it. Where a plan from Instead has
// loops and does not itself lead, it is that of the plan that it came from.
func (p *Plan) Worth(c Case, option int) float64 { return p.worthOf(p.d.graph.Edges(c.node)[option]) }

// Visits gives how often each of cases comes up under the plan, on average.
func (p *Plan) Visits(ctx context.Context, cases []Case) ([]float64, error) {
	p.d.graph.Pushes = p.d.pushes
	chain, err := p.d.graph.Chain(ctx, p.taken)
	if err != nil {
		return nil, err
	}
	return generic.Map(cases, func(c Case) float64 { return chain.Visits(c.node) }), nil
}

// Size is about the bytes of the plan's graph, all of which Instead and Visits go through.
func (p *Plan) Size() int { return p.d.graph.Size() }
