package explore

import (
	"cmp"
	"context"
	"slices"

	"portent/rules/core/budget"
)

// What solving without edges may take.
const (
	cellsPerWork = 16 // chances that are added up in the time of one unit of work
	bytesPerNode = 64 // besides a state itself
)

// A flow moves chance through a process whose edges are too many to keep.
type flow struct {
	*Chain
	work  budget.Work // left for listing, in this pass
	cells int         // chances that may yet be added up
	bytes int         // in use besides the nodes
	lists int         // states listed

	waysIn []int32    // by node: the edges that lead to it and have not been followed
	places []int32    // by node: its index in held, or 0 if it holds no chance
	held   [][]spread // each by tally
	unused []int32    // indexes in held
}

// WithoutEdges is Settle for a new graph that would be too large to keep. It lists every state to count the edges that
// lead to each, and then lists each again once all those have been followed (Kahn's order). So only the states in
// between hold chance. The chain can count one tally at a time.
//
// A process with a loop is ErrTooLarge, and so is one with a fault in any state, however unlikely.
func (g *Graph) WithoutEdges(ctx context.Context) (*Chain, error) {
	most := g.Work * 5 / 4 // for each listing of the states, and again for adding up chances
	f := &flow{Chain: &Chain{Graph: g}, work: most, cells: cellsPerWork * int(most), held: [][]spread{nil}}
	solved := f.countWaysIn(ctx)
	f.work = most
	if !solved || !f.push(ctx) {
		return nil, cmp.Or(ctx.Err(), ErrTooLarge)
	}
	if reached(f.chances[Unlisted]) {
		f.Rest.add(g, Unlisted, f.chances[Unlisted])
	}
	f.midway = slices.Repeat([]bool{true}, g.Gains())
	for _, n := range g.endings {
		f.spreads = append(f.spreads, f.spreadsAt(n))
	}
	return f.Chain, nil
}

// fits reports whether the flow may go on.
func (f *flow) fits(ctx context.Context) bool {
	bytes := f.bytes + 16*len(f.lister.found) + len(f.nodes)*(bytesPerNode+f.Process.StateSize) + f.tuplesSize()
	if f.Grow != nil {
		f.Grow(bytes)
	}
	return bytes < f.Bytes && f.cells >= 0 && ctx.Err() == nil
}

// list gives a state's edges, which last until the next call. It reports false if the flow cannot go on.
func (f *flow) list(ctx context.Context, n Node) ([]Edge, bool) {
	allowed := min(f.work, f.Work)
	f.account.open(allowed)
	edges, spent, err := f.lister.list(int(f.nodes[n].index), allowed, func(budget.Work) bool { return f.fits(ctx) })
	if err != nil || f.account.overdrawn.Load() {
		return nil, false
	}
	f.work -= spent + f.account.pay()
	f.lists++
	return edges, f.lists%64 != 0 || f.fits(ctx)
}

// countWaysIn lists every state, depth first so that a loop shows early. It reports whether there is none, and all fits.
func (f *flow) countWaysIn(ctx context.Context) bool {
	const unseen, onPath, done = 0, 1, 2
	marks := make([]uint8, len(f.nodes))
	for stack := []Node{Start}; len(stack) > 0; {
		n := stack[len(stack)-1]
		if marks[n] != unseen {
			marks[n], stack = done, stack[:len(stack)-1]
			continue
		}
		edges, ok := f.list(ctx, n)
		if !ok {
			return false
		}
		marks = append(marks, make([]uint8, len(f.nodes)-len(marks))...)
		f.waysIn = append(f.waysIn, make([]int32, len(f.nodes)-len(f.waysIn))...)
		marks[n] = onPath
		for _, e := range edges {
			f.waysIn[e.To]++
			if marks[e.To] == onPath {
				return false
			}
			if marks[e.To] == unseen && f.Kind(e.To) == State {
				stack = append(stack, e.To)
			}
		}
		f.bytes = 4 * cap(stack)
	}
	return true
}

// push moves all the chance from the start to the endings, and reports whether it could.
func (f *flow) push(ctx context.Context) bool {
	f.bytes, f.places, f.chances = 0, make([]int32, len(f.nodes)), slices.Repeat([]float64{unreached}, len(f.nodes))
	f.chances[Start] = 1
	for i := range f.spreadsAt(Start) {
		f.spreadsAt(Start)[i].chances = []float64{1}
	}
	for ready := []Node{Start}; len(ready) > 0; ready = ready[1:] {
		n := ready[0]
		edges, ok := f.list(ctx, n)
		if !ok {
			return false
		}
		for _, e := range edges {
			// A script may cut its step elsewhere when less work is left, and so lead where nothing was counted.
			if int(e.To) >= len(f.waysIn) || f.waysIn[e.To] == 0 || !f.follow(n, e) {
				return false
			}
			if f.waysIn[e.To]--; f.waysIn[e.To] == 0 && f.Kind(e.To) == State {
				ready = append(ready, e.To)
			}
		}
		f.release(n)
	}
	return !slices.ContainsFunc(f.waysIn, func(left int32) bool { return left > 0 })
}

// follow moves a state's chance along one of its edges, and reports whether that fits.
func (f *flow) follow(n Node, e Edge) bool {
	f.chances[e.To] += float64(f.chances[n] * e.P)
	sources, targets := f.held[f.places[n]], f.spreadsAt(e.To)
	for i, gain := range f.Gain(e.Gain) {
		from, to := &sources[i], &targets[i]
		if !to.covers(from, gain) {
			room := cap(to.chances)
			if !to.cover(from, gain) {
				return false
			}
			f.bytes += 8 * (cap(to.chances) - room)
			if f.cells -= len(to.chances); f.bytes > f.Bytes {
				return false
			}
		}
		to.add(from, e.P, gain)
		f.cells -= len(from.chances)
	}
	return true
}

// spreadsAt gives a node's spreads, by tally.
func (f *flow) spreadsAt(n Node) []spread {
	if f.places[n] == 0 {
		if len(f.unused) == 0 {
			f.unused, f.held = append(f.unused, int32(len(f.held))), append(f.held, make([]spread, len(f.Tallies)))
			f.bytes += 32 * (1 + len(f.Tallies))
		}
		last := len(f.unused) - 1
		f.places[n], f.unused = f.unused[last], f.unused[:last]
	}
	return f.held[f.places[n]]
}

// release empties a node's spreads, for another to use.
func (f *flow) release(n Node) {
	spreads := f.held[f.places[n]]
	for i := range spreads {
		spreads[i].chances = spreads[i].chances[:0]
	}
	f.unused, f.places[n] = append(f.unused, f.places[n]), 0
}
