package sim

import (
	"context"

	"portent/rules"
	"portent/rules/core/explore"
)

// next is the choice that follows a node with no chance between, and the edges that lead there. It reports whether
// there is one.
func (p *Plan) next(n explore.Node) (choice explore.Node, path []explore.Edge, found bool) {
	g := p.d.graph
	for g.Kind(n) != explore.Choice {
		edges := g.Edges(n)
		if len(edges) != 1 || len(path) == g.Len() {
			return n, nil, false
		}
		n, path = edges[0].To, append(path, edges[0])
	}
	return n, path, true
}

// MostNow is the most decisions that are told ahead of a roll.
const MostNow = 20

// Now lists what the plan decides before any more dice are rolled. The first is the choice that is due.
func (p *Plan) Now() []rules.Event {
	var events []rules.Event
	for n, _, found := p.next(explore.Start); found && len(events) < MostNow; n, _, found = p.next(p.d.graph.Taken(n, p.taken)[0].To) {
		events = append(events, p.caseAt(n).Event)
	}
	return events
}

// Follow is the option, given to Solve, that takes the plan's own.
const Follow = -1

// Solve answers the job's asks exactly, for taking an option of the choice that is due and following the plan after it.
func (p *Plan) Solve(ctx context.Context, option int) (*Result, error) {
	if option == Follow {
		return p.d.solve(ctx, p.taken)
	}
	due, path, _ := p.next(explore.Start)
	return p.d.solve(ctx, p.taken, append(path, p.d.graph.Edges(due)[option])...)
}

// A Case is one choice that can come up under a plan.
type Case struct {
	rules.Event               // what the plan takes
	Facts       []rules.Fact  // as the machine tells them
	Before      []rules.Event // what its step has brought, unless the facts tell all

	node explore.Node
}

func (p *Plan) caseAt(n explore.Node) (c Case) {
	c.Event, c.Facts, c.Before = p.d.graph.Situation(n)
	c.Value, c.node = int(p.taken[n]), n
	return c
}

// Cases yields the choices that the plan can meet, whichever option is taken now.
// It leaves out those so far along an endless process that what was not explored could matter to them.
func (p *Plan) Cases(yield func(Case) bool) {
	g := p.d.graph
	reached := make([]bool, g.Len())
	reached[explore.Start] = true
	due, _, _ := p.next(explore.Start)
	for queue := []explore.Node{explore.Start}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		edges := g.Taken(n, p.taken)
		if n == due {
			edges = g.Edges(n)
		}
		for _, e := range edges {
			if !reached[e.To] {
				reached[e.To], queue = true, append(queue, e.To)
			}
		}
		if g.Kind(n) == explore.Choice && p.d.outside[n] <= maxRelative && !yield(p.caseAt(n)) {
			return
		}
	}
}
