package explore

import "context"

// Likeliest is the highest chance that any unexplored state seems to have.
func (g *Graph) Likeliest() (most float64) {
	for n := range g.nodes {
		if g.nodes[n].kind == State && g.Edges(Node(n)) == nil {
			most = max(most, g.chance(Node(n)))
		}
	}
	return most
}

// Widen counts every state that has been listed as likely, so that the next Explore can take on more. It is for a graph
// whose chances are far from what they seem, as in a long loop. It reports whether any state was not.
func (g *Graph) Widen() (changed bool) {
	for n := range g.nodes {
		changed, g.nodes[n].spare = changed || g.nodes[n].spare, false
	}
	g.search.likely, g.search.spare = g.search.likely+g.search.spare, 0
	return changed
}

// Settle explores the habit's play until no state is left that has at least some chance, or the budget is spent.
// It gives the chain through what was explored.
func (g *Graph) Settle(ctx context.Context, least float64) (*Chain, error) {
	var c *Chain
	for widened := false; ; {
		progress, err := g.Explore(ctx, least)
		if err != nil || c != nil && !progress && !widened && !g.Closed() {
			return c, err
		}
		if g.Exhausted() && g.WorkPerChance == 0 && g.Likeliest() > 1e-6 {
			return nil, g.TooLarge()
		}
		if c, err = g.Chain(ctx, nil); err != nil || g.Closed() || g.Exhausted() {
			return c, err
		}
		g.search.chances = append(g.search.chances[:0], c.chances...)
		widened = g.backward && g.WorkPerChance == 0 && c.Rest.Chance > 0.001 && g.Widen()
	}
}

// Advance explores the habit's play by the chances that are known so far, and then works those out anew.
func (g *Graph) Advance(ctx context.Context, least float64) (*Chain, error) {
	if _, err := g.Explore(ctx, least); err != nil {
		return nil, err
	}
	c, err := g.Chain(ctx, nil)
	if err == nil {
		g.search.chances = append(g.search.chances[:0], c.chances...)
	}
	return c, err
}

// Follow has the next Explore go by how often some plays come to each state, and not by the likeliest way there.
func (g *Graph) Follow(plays []*Chain) {
	g.search.chances = make([]float64, len(g.nodes))
	for _, c := range plays {
		for n := range c.chances {
			g.search.chances[n] = max(g.search.chances[n], c.Visits(Node(n)))
		}
	}
}

// ListedVisits is how often play comes to the states that have been explored, on average.
func (c *Chain) ListedVisits() (sum float64) {
	for n := range c.chances {
		if c.Edges(Node(n)) != nil {
			sum += c.Visits(Node(n))
		}
	}
	return sum
}
