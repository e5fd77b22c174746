package explore

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"portent/rules/core/budget"
)

// A slow process's steps are listed by helpers: small graphs, one for each core, whose nodes are then copied.
const (
	mostHelpers  = 16
	helperBytes  = 1 << 19 // past this a helper starts afresh
	largestBatch = 256
	narrowRolls  = 2048 // a step that replays more is cut into parts
	mostParts    = 64
)

// A listing is what came of listing one step, or a part of one.
type listing struct {
	edges  []Edge
	spent  budget.Work
	err    error
	helper *Graph // whose nodes the edges lead to
	parts  int    // how many it can be cut into
}

func (g *Graph) narrowWork() budget.Work { return narrowRolls * g.lister.paths.Cost }

// listAll lists each task's state. They are all likely, or all spare.
func (g *Graph) listAll(ctx context.Context, batch []task) []listing {
	g.account.open(g.workLeft())
	likely, narrow := batch[0].earned > 0, g.narrowWork()
	all := g.share(len(batch), func(h *Graph, i int) listing {
		h.lister.paths.parts, h.lister.paths.wary = 0, batch[i].allowed > narrow
		return h.listFor(g, batch[i].node, min(batch[i].allowed, narrow), func(budget.Work) bool { return ctx.Err() == nil })
	})
	if !g.payForCalls(likely) {
		return slices.Repeat([]listing{{err: errWide}}, len(batch))
	}
	for i := range all {
		if all[i].err == nil {
			all[i].edges = g.adopt(batch[i].node, all[i])
		}
	}
	listed := budget.Work(0)
	for i, t := range batch {
		listed += all[i].spent
		if left := g.workLeft() - listed; errors.Is(all[i].err, errWide) && t.allowed > narrow && left > 0 {
			all[i] = g.listInParts(ctx, t, min(t.allowed, left), all[i].parts)
			listed += all[i].spent
		}
	}
	return all
}

// listInParts lists one wide step, with the results of its first roll shared out.
func (g *Graph) listInParts(ctx context.Context, t task, allowed budget.Work, parts int) listing {
	g.account.open(allowed)
	// Whether the parts fit does not depend on their order, as each counts only its own work and edges.
	var work, bytes atomic.Int64
	edgeBytes := 120 + 2*max(g.Process.StateSize, 8*g.ends.width)
	all := g.share(parts, func(h *Graph, part int) listing {
		l, counted, kept := &h.lister, 0, h.edges
		going := func(more budget.Work) bool {
			grown := max(0, h.edges-kept+l.merged-counted)
			counted += grown
			return work.Add(int64(more)) <= int64(allowed) && g.going(ctx, int(bytes.Add(int64(grown*edgeBytes))))
		}
		if work.Load() > int64(allowed) {
			return listing{err: errWide}
		}
		l.paths.part, l.paths.parts, l.paths.wary = part, parts, false
		found := h.listFor(g, t.node, allowed, going)
		if errors.Is(found.err, errWide) {
			work.Add(int64(allowed) + 1)
		}
		work.Add(int64(l.told - l.paths.left))
		return found
	})
	whole := listing{spent: budget.Work(work.Load())}
	if whole.spent > allowed || g.account.overdrawn.Load() {
		g.account.cancel()
		return listing{spent: allowed, err: errWide}
	}
	g.payForCalls(t.earned > 0)
	for _, part := range all {
		whole.err = cmp.Or(whole.err, part.err)
	}
	if whole.err == nil {
		whole.edges = g.adopt(t.node, all...)
	}
	return whole
}

// share does each of so many jobs on some core's helper.
func (g *Graph) share(jobs int, do func(helper *Graph, job int) listing) []listing {
	s, all := &g.search, make([]listing, jobs)
	var next atomic.Int64
	work := func(core int) {
		if h := s.helpers[core]; h == nil || h.Size() > helperBytes {
			s.helpers[core] = New(g.lister.table.Context, g.Process, Options{Choices: g.Choices})
			s.helpers[core].lister.paths.account = g.account
		}
		for job := next.Add(1) - 1; job < int64(jobs); job = next.Add(1) - 1 {
			all[job] = do(s.helpers[core], int(job))
		}
	}
	g.Parallel(min(jobs, mostHelpers), work)
	return all
}

// listFor lists a state of another graph.
func (g *Graph) listFor(other *Graph, n Node, work budget.Work, going func(budget.Work) bool) listing {
	if other.account.overdrawn.Load() {
		return listing{err: errWide}
	}
	other.Load(g.machine, n)
	edges, spent, err := g.lister.list(g.machine.Save(), work, going)
	found := listing{edges: g.keep(edges), spent: spent, err: err, helper: g, parts: 1}
	if forks := g.lister.paths.forks; len(forks) > 0 && forks[0].habit < 0 {
		found.parts = min(mostParts, len(forks[0].faces))
	}
	return found
}

// adopt copies what helpers found for a state, and returns its edges.
func (g *Graph) adopt(state Node, parts ...listing) []Edge {
	l := &g.lister
	l.found, l.saved = l.found[:0], 0
	for _, part := range parts {
		g.copyEdges(part.helper, part.edges, g.nodes[state].index)
	}
	if len(parts) > 1 {
		l.merge(0)
	}
	return g.keep(l.found)
}

// copyEdges links a helper's edges, and copies the nodes that they lead to.
func (g *Graph) copyEdges(h *Graph, edges []Edge, state int32) {
	l := &g.lister
	h.copies = append(h.copies, make([]Node, len(h.nodes)-len(h.copies))...)
	for _, e := range edges {
		if e.Gain != 0 {
			e.Gain = int32(g.gains.Number(h.Gain(e.Gain)))
		}
		if e.To != Unlisted && h.copies[e.To] == Unlisted {
			h.copies[e.To] = g.copyNode(h, e.To, state)
		}
		l.link(Edge{h.copies[e.To], e.Gain, e.P})
	}
}

func (g *Graph) copyNode(h *Graph, n Node, state int32) Node {
	switch h.Kind(n) {
	case State:
		h.Load(g.machine, n)
		return g.state(g.machine.Save())
	case Ending:
		return g.ending(h.Measures(n))
	default:
	}
	l, inner := &g.lister, h.nodes[n]
	first := len(l.found)
	g.copyEdges(h, inner.edges, state)
	if inner.kind == Choice {
		c := h.choices[inner.index]
		inner.index = int32(len(g.choices))
		g.choices = append(g.choices, choice{state, c.habit, int32(len(g.picks)), int32(len(g.picks)) + c.last - c.first})
		g.picks = append(g.picks, h.picks[c.first:c.last]...)
	}
	inner.edges, l.found = g.keep(l.found[first:]), l.found[:first]
	return g.add(inner)
}
