package explore

import "slices"

// An Order has each node before all that it leads to, but for those of a loop, which stand together.
type Order struct {
	Nodes []Node

	graph  *Graph
	taken  []int32
	moves  []int32 // by gain: if not 0, the order ignores edges with that gain
	ranks  []int32 // by node: its index in Nodes
	loopOf []*loop // by rank; nil if there is no loop
}

// Loops reports whether any node can lead back to itself.
func (o *Order) Loops() bool { return o.loopOf != nil }

func (o *Order) loopAt(rank int) *loop {
	if o.loopOf == nil {
		return nil
	}
	return o.loopOf[rank]
}

// Sort orders the nodes, by the edges that Taken gives.
func (g *Graph) Sort(taken []int32) *Order { return g.sort(taken, nil) }

func (g *Graph) sort(taken, moves []int32) *Order {
	o := &Order{graph: g, taken: taken, moves: moves, Nodes: make([]Node, 0, len(g.nodes)), ranks: make([]int32, len(g.nodes))}
	if g.backward || g.Choices {
		o.findLoops()
		return o
	}
	for n := range g.nodes {
		if g.nodes[n].kind != Ending {
			o.ranks[n], o.Nodes = int32(len(o.Nodes)), append(o.Nodes, Node(n))
		}
	}
	for _, n := range append([]Node{Unlisted}, g.endings...) {
		o.ranks[n], o.Nodes = int32(len(o.Nodes)), append(o.Nodes, n)
	}
	return o
}

func (o *Order) follows(e Edge) bool { return o.moves == nil || o.moves[e.Gain] == 0 }

// findLoops is Tarjan's search for strongly connected components. It fills Nodes from the end.
func (o *Order) findLoops() {
	type visit struct {
		node, low Node // low is the least depth in waiting that it is known to lead to
		edges     []Edge
		toItself  bool
	}
	const unseen, placed = 0, 1<<31 - 1
	g := o.graph
	g.Pushes -= 4*g.edges + 16*len(g.nodes)
	depths := make([]Node, len(g.nodes)) // by node: its index in waiting plus 1
	var path []visit
	var waiting []Node
	enter := func(n Node) {
		waiting = append(waiting, n)
		depths[n] = Node(len(waiting))
		path = append(path, visit{node: n, low: depths[n], edges: g.Taken(n, o.taken)})
	}
	o.Nodes = o.Nodes[:len(g.nodes)]
	free := len(o.Nodes)
	for root := range g.nodes {
		if depths[root] == unseen {
			enter(Node(root))
		}
		for len(path) > 0 {
			v := &path[len(path)-1]
			for ; len(v.edges) > 0; v.edges = v.edges[1:] {
				if e := v.edges[0]; o.follows(e) {
					if depths[e.To] == unseen {
						break
					}
					v.low, v.toItself = min(v.low, depths[e.To]), v.toItself || e.To == v.node
				}
			}
			if len(v.edges) > 0 {
				enter(v.edges[0].To)
				continue
			}
			if path = path[:len(path)-1]; v.low < depths[v.node] {
				depths[v.node] = v.low // which its parent reads next
				continue
			}
			members := waiting[v.low-1:]
			waiting, free = waiting[:v.low-1], free-len(members)
			slices.Sort(members)
			for i, n := range members {
				o.Nodes[free+i], o.ranks[n], depths[n] = n, int32(free+i), placed
			}
			if len(members) > 1 || v.toItself {
				o.addLoop(free, len(members))
			}
		}
	}
}

func (o *Order) addLoop(first, size int) {
	if o.loopOf == nil {
		o.loopOf = make([]*loop, len(o.Nodes))
	}
	l := &loop{order: o, first: first, nodes: o.Nodes[first:][:size]}
	for i := range size {
		o.loopOf[first+i] = l
	}
}
