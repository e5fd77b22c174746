package explore

// repeats is what a graph knows of the states of a rules.Repeater.
type repeats struct {
	later   []int32 // by node: the machine's number for the same state a turn later, or -1 for an ending
	earlier []Node  // by the machine's number: the same state a turn earlier, if their steps are alike; or Unlisted
	alike   []bool  // of the nodes that findLater is taking
}

// repeat gives a state the edges that it had a turn earlier, each to a state one turn later, or else nil.
func (g *Graph) repeat(n Node) []Edge {
	r := &g.repeats
	if !g.machine.Repeats() || !g.lister.table.Untold {
		return nil
	}
	if int(n) >= len(r.later) {
		g.findLater()
	}
	id := int(g.nodes[n].index)
	if id >= len(r.earlier) || g.nodes[r.earlier[id]].edges == nil {
		return nil
	}
	edges := g.keep(g.nodes[r.earlier[id]].edges)
	for i := range edges {
		to := &edges[i].To
		if int(*to) >= len(r.later) {
			g.findLater()
		}
		if later := r.later[*to]; later >= 0 {
			*to = g.state(int(later))
		}
	}
	return edges
}

// findLater numbers the later form of every state that has been added since it last did.
func (g *Graph) findLater() {
	r := &g.repeats
	added := g.nodes[len(r.later):]
	r.alike = r.alike[:0]
	for i := range added {
		r.alike = append(r.alike, added[i].kind == State && g.machine.Later(int(added[i].index)))
	}
	numbers := g.machine.SaveAll()
	for i, alike := range r.alike {
		later := int32(-1)
		if added[i].kind == State {
			later, numbers = numbers[0], numbers[1:]
		}
		if alike {
			for int(later) >= len(r.earlier) {
				r.earlier = append(r.earlier, Unlisted)
			}
			r.earlier[later] = Node(len(r.later))
		}
		r.later = append(r.later, later)
	}
}
