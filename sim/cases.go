package sim

import (
	"context"

	"portent/rules"
	"portent/rules/core/explore"
)

// next is the choice that follows a node with no chance between, and the edges that lead there. It reports whether
// there is one.
func (p *Plan) next(n explore.Node) (choice explore.Node, path []explore.Edge, found bool) {
	g := p.graph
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
	for n, _, found := p.next(explore.Start); found && len(events) < MostNow; n, _, found = p.next(p.graph.Taken(n, p.taken)[0].To) {
		events = append(events, p.caseAt(n).Event)
	}
	return events
}

// Result answers the job's asks exactly. It fails with ErrTooLarge if that leaves the aim unknown.
func (p *Plan) Result(ctx context.Context) (*Result, error) {
	result, err := p.solve(ctx, p.taken)
	if err != nil {
		return nil, err
	}
	if e, _ := result.Answer(p.aim.Text); !e.Known() {
		return nil, ErrTooLarge
	}
	result.SetPlay(BestPlay)
	return result, nil
}

// After answers them for taking an option of the choice that is due, and following the plan after it.
func (p *Plan) After(ctx context.Context, option int) (*Result, error) {
	due, path, _ := p.next(explore.Start)
	return p.solve(ctx, p.taken, append(path, p.graph.Edges(due)[option])...)
}

// A Case is one choice that can come up under a plan.
type Case struct {
	rules.Event               // what the plan takes
	Facts       []rules.Fact  // as the machine tells them
	Before      []rules.Event // what its step has brought, unless the facts tell all

	node explore.Node
}

func (p *Plan) caseAt(n explore.Node) (c Case) {
	c.Event, c.Facts, c.Before = p.graph.Situation(n)
	c.Value, c.node = int(p.taken[n]), n
	return c
}

// Cases yields the choices that the plan can meet, whichever option is taken now.
// It leaves out those so far along an endless process that what was not explored could matter to them.
func (p *Plan) Cases(yield func(Case) bool) {
	g := p.graph
	due, _, _ := p.next(explore.Start)
	ways := func(n explore.Node) []explore.Edge {
		if n == due {
			return g.Edges(n)
		}
		return g.Taken(n, p.taken)
	}
	for n := range g.Reachable(explore.Start, ways) {
		if g.Kind(n) == explore.Choice && p.outsideAt(n) <= maxRelative && !yield(p.caseAt(n)) {
			return
		}
	}
}
