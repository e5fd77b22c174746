package explore

import (
	"cmp"
	"iter"
	"slices"
)

// An Order has each node before all that it leads to, but for those of a loop, which stand together.
type Order struct {
	Nodes []Node

	graph   *Graph
	taken   []int32
	moves   []int32 // by gain: if not 0, the order ignores edges with that gain
	ranks   []int32 // by node: its index in Nodes
	loopOf  []*loop // by rank; nil if there is no loop
	largest int
}

// Loops reports whether any node can lead back to itself.
func (o *Order) Loops() bool { return o.loopOf != nil }

// LargestLoop is the number of nodes in it, or 0.
func (o *Order) LargestLoop() int { return o.largest }

// Backward yields the nodes from last to first: those of a loop together, and any other alone.
func (o *Order) Backward(yield func(nodes []Node, isLoop bool) bool) {
	for rank := len(o.Nodes) - 1; rank >= 0; rank-- {
		l, nodes := o.loopAt(rank), o.Nodes[rank:rank+1]
		if l != nil {
			nodes, rank = l.nodes, l.first
		}
		if !yield(nodes, l != nil) {
			return
		}
	}
}

func (o *Order) loopAt(rank int) *loop {
	if o.loopOf == nil {
		return nil
	}
	return o.loopOf[rank]
}

// Sort orders the nodes, by the edges that Taken gives.
func (g *Graph) Sort(taken []int32) *Order { return g.sort(nil, taken, nil) }

// Reachable yields a node and all that can follow it, the nearest first. It asks for a node's ways on after yielding it.
func (g *Graph) Reachable(from Node, ways func(Node) []Edge) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		seen := make([]bool, len(g.nodes))
		seen[from] = true
		for queue := []Node{from}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			for _, e := range ways(queue[0]) {
				if !seen[e.To] {
					seen[e.To], queue = true, append(queue, e.To)
				}
			}
		}
	}
}

// sort orders some nodes, which must include all that they lead to; nil is every node.
func (g *Graph) sort(some []Node, taken, moves []int32) *Order {
	o := &Order{graph: g, taken: taken, moves: moves, ranks: make([]int32, len(g.nodes))}
	if g.backward || g.Choices {
		o.findLoops(some)
		return o
	}
	o.Nodes = make([]Node, 0, len(g.nodes))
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
func (o *Order) findLoops(some []Node) {
	type visit struct {
		node, low Node // low is the least depth in waiting that it is known to lead to
		edges     []Edge
		toItself  bool
	}
	const unseen, placed = 0, 1<<31 - 1
	g := o.graph
	count := cmp.Or(len(some), len(g.nodes))
	g.Pushes -= 16 * count
	depths := make([]Node, len(g.nodes)) // by node: its index in waiting plus 1
	var path []visit
	var waiting []Node
	enter := func(n Node) {
		waiting = append(waiting, n)
		depths[n] = Node(len(waiting))
		edges := g.Taken(n, o.taken)
		path, g.Pushes = append(path, visit{node: n, low: depths[n], edges: edges}), g.Pushes-4*len(edges)
	}
	o.Nodes = make([]Node, count)
	free := len(o.Nodes)
	for i := range count {
		root := Node(i)
		if some != nil {
			root = some[i]
		}
		if depths[root] == unseen {
			enter(root)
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
	o.largest = max(o.largest, size)
	l := &loop{order: o, first: first, nodes: o.Nodes[first:][:size]}
	for i := range size {
		o.loopOf[first+i] = l
	}
}
