package sim

import (
	"portent/rules"
	"portent/rules/core/explore"
)

// hops are the tabled steps of a graph, ready for single trials: an alias table for each, end to end.
type hops struct {
	columns rules.Alias
	byNode  []hop
}

// A hop is an edge, with all that is needed to take the next: one read of memory makes a step. It holds the edge's gain,
// and the first column and the number of columns of its node; or 0 and the node itself, if that is not tabled.
type hop int

const (
	hopBits = 21 // more than enough for a graph of simulationBytes
	hopMask = 1<<hopBits - 1
)

func (h hop) first() int   { return int(h & hopMask) }
func (h hop) columns() int { return int(h >> hopBits & hopMask) }
func (h hop) gain() int32  { return int32(h >> (2 * hopBits)) }

func newHops(g *explore.Graph, tabled []bool) *hops {
	h, total := &hops{byNode: make([]hop, g.Len())}, 0
	for n := range h.byNode {
		if h.byNode[n] = hop(n); tabled[n] {
			columns := len(g.Edges(explore.Node(n)))
			h.byNode[n], total = hop(columns<<hopBits|total), total+columns
		}
	}
	h.columns = make(rules.Alias, 0, total)
	var values []int
	var shares []float64
	for n := range h.byNode {
		if !tabled[n] {
			continue
		}
		values, shares = values[:0], shares[:0]
		for _, e := range g.Edges(explore.Node(n)) {
			if e.To == explore.Unlisted {
				e.P = 0
			}
			values, shares = append(values, int(e.Gain)<<(2*hopBits)|int(h.byNode[e.To])), append(shares, e.P)
		}
		h.columns = append(h.columns, rules.NewAlias(values, shares)...)
	}
	return h
}

func (h *hops) next(from hop, random uint64) hop {
	return hop(h.columns[from.first():][:from.columns()].Pick(random))
}
