package explore

import (
	"context"
	"math"
	"slices"
)

// unreached is the chance of a node that no path reaches: negative zero, which stays so when it is multiplied by a chance
// or added to itself, but not when anything else is added. So reachability survives where a chance underflows.
var unreached = math.Copysign(0, -1)

func reached(chance float64) bool { return !math.Signbit(chance) }

// A Rest is what has not been followed to an ending.
type Rest struct {
	Chance     float64
	Unexplored bool // some of it is at states that were not explored, or at tallies too rare to follow
	Unlisted   bool // some went down paths that were left out
}

// A Chain is a graph with one option taken at each choice, and the chance that reaches each ending.
type Chain struct {
	*Graph
	Rest    Rest
	lead    []Edge
	taken   []int32
	order   *Order
	chances []float64  // by node: all that passes through it; of an ending, all that comes with no gain
	gained  []Edge     // what comes to endings with a gain, each with its whole chance
	midway  []bool     // by gain: it is on an edge that does not lead to an ending
	spreads [][]spread // by ending and tally, if it is from WithoutEdges
}

// Chain works out chances. Taken gives each Choice's option, by node. Lead is a path from the start to follow first.
func (g *Graph) Chain(ctx context.Context, taken []int32, lead ...Edge) (*Chain, error) {
	lead = append([]Edge{{To: Start}}, lead...)
	c := &Chain{Graph: g, lead: lead, taken: taken, chances: slices.Repeat([]float64{unreached}, len(g.nodes))}
	var met []Node
	if g.Choices { // one play meets few of them
		met = slices.Sorted(g.Reachable(lead[len(lead)-1].To, func(n Node) []Edge { return g.Taken(n, taken) }))
	}
	c.order, c.midway = g.sort(met, taken, nil), make([]bool, g.Gains())
	for _, e := range lead {
		c.midway[e.Gain] = true
	}
	c.chances[lead[len(lead)-1].To] = 1
	for rank := 0; rank < len(c.order.Nodes); rank++ {
		n := c.order.Nodes[rank]
		if l := c.order.loopAt(rank); l != nil {
			if err := l.circulate(ctx, c.chances, &c.Rest); err != nil {
				return nil, err
			}
			for _, n := range l.nodes {
				c.leave(n, l)
			}
			rank += len(l.nodes) - 1
		} else if chance := c.chances[n]; reached(chance) {
			edges, chances := g.Taken(n, taken), c.chances
			for _, e := range edges {
				if e.Gain == 0 {
					chances[e.To] += float64(chance * e.P)
				} else {
					c.pass(chance, e)
				}
			}
			if edges == nil {
				c.Rest.add(g, n, chance)
			}
		}
	}
	g.Pushes -= g.edges + len(g.nodes)
	return c, nil
}

// Visits is how often play comes to a node, on average.
func (c *Chain) Visits(n Node) float64 { return math.Abs(c.chances[n]) }

// leave passes on what leaves a loop from one of its nodes.
func (c *Chain) leave(n Node, l *loop) {
	for _, e := range c.Taken(n, c.taken) {
		if l.place(e) < 0 {
			c.pass(c.chances[n], e)
		} else if reached(c.chances[n]) {
			c.midway[e.Gain] = true
		}
	}
}

func (c *Chain) pass(chance float64, e Edge) {
	switch e.P = float64(chance * e.P); {
	case !reached(chance):
	case e.Gain != 0 && c.Kind(e.To) == Ending:
		c.gained = append(c.gained, e)
	default:
		c.chances[e.To] += e.P
		c.midway[e.Gain] = true
	}
}

// Midway lists the tallies, as measures, that can grow before the last step.
func (c *Chain) Midway() (tallies []int) {
	for i, measure := range c.Tallies {
		for gain, midway := range c.midway {
			if midway && c.Gain(int32(gain))[i] != 0 {
				tallies = append(tallies, measure)
				break
			}
		}
	}
	return tallies
}

// add takes the chance that has come to a node without edges, unless that is a true ending.
func (r *Rest) add(g *Graph, n Node, chance float64) {
	switch {
	case n == Unlisted:
		r.Chance, r.Unlisted = r.Chance+chance, true
	case g.Kind(n) != Ending:
		r.Chance, r.Unexplored = r.Chance+chance, true
	}
}

// Taken gives the edges of a node that are followed when each Choice takes the option given for it. Nil follows all.
func (g *Graph) Taken(n Node, taken []int32) []Edge {
	if taken != nil && g.nodes[n].kind == Choice {
		return g.nodes[n].edges[taken[n]:][:1]
	}
	return g.Edges(n)
}

// Endings gives the measures and the chance of each ending that can be reached, perhaps in several shares. The measures
// last until yield returns. Only the tallies that are named, as measures, are counted; if none is, those that are not
// Midway. If one can grow without end, totals less likely than least are left.
func (c *Chain) Endings(ctx context.Context, tallies []int, least float64, yield func(measures []int, chance float64) error) (Rest, error) {
	if len(tallies) > 0 && c.spreads != nil {
		return c.Rest, c.spreadEndings(tallies, yield)
	}
	if len(tallies) > 0 {
		return newCount(c, tallies, least, yield).run(ctx)
	}
	var shares []Edge
	for _, n := range c.endings {
		if reached(c.chances[n]) {
			shares = append(shares, Edge{To: n, P: c.chances[n]})
		}
	}
	row, midway := make([]int, len(c.Process.Measures)), c.Midway()
	for _, e := range append(shares, c.gained...) {
		copy(row, c.Measures(e.To))
		for i, measure := range c.Tallies {
			if !slices.Contains(midway, measure) {
				row[measure] = c.Gain(e.Gain)[i]
			}
		}
		if err := yield(row, e.P); err != nil {
			return c.Rest, err
		}
	}
	return c.Rest, nil
}

// Values works out the mean worth of going on from each node, by the options that the order was made for.
// It is given those of the nodes without edges, and the worth of each gain.
func (o *Order) Values(ctx context.Context, values, gains []float64) error {
	g := o.graph
	for nodes, isLoop := range o.Backward {
		if isLoop {
			if err := o.loopAt(int(o.ranks[nodes[0]])).values(ctx, values, gains); err != nil {
				return err
			}
		} else if edges := g.Taken(nodes[0], o.taken); edges != nil {
			values[nodes[0]] = Worth(edges, values, gains)
		}
	}
	g.Pushes -= g.edges + len(g.nodes)
	return nil
}

// LoopValues is Values for the nodes of one loop alone, and for other options than the order's own.
func (o *Order) LoopValues(ctx context.Context, nodes []Node, taken []int32, values, gains []float64) error {
	under := *o
	under.taken = taken
	return (&loop{order: &under, first: int(o.ranks[nodes[0]]), nodes: nodes}).values(ctx, values, gains)
}

// Worth is the mean of the edges' gains and of the values that they lead to.
func Worth(edges []Edge, values, gains []float64) (sum float64) {
	for _, e := range edges {
		sum += float64(e.P * (values[e.To] + gains[e.Gain]))
	}
	return sum
}

// Bound is the chance of the rest, but positive if there is any rest at all.
func (r Rest) Bound() float64 {
	if r.Unexplored || r.Unlisted {
		return max(r.Chance, math.SmallestNonzeroFloat64)
	}
	return r.Chance
}
