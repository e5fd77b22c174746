package explore

import (
	"container/heap"
	"context"
	"math/bits"
	"slices"
)

// The most that a count holds at once.
const (
	mostArrivals = 2_500_000
	mostTotals   = 1_000_000
)

// A count follows some tallies through a chain. It takes one total of them at a time, lowest first, and moves all the
// chance that has that total through the graph. An edge that adds to them carries its chance over to another total.
type count struct {
	*Chain
	tallies []int // as measures
	least   float64
	faint   float64 // the least chance at a node that is followed; 0 unless some is left unexplored anyway
	yield   func(measures []int, chance float64) error
	rest    Rest

	order   *Order  // by the edges that add nothing
	moves   []int32 // by gain: what it adds to these tallies, as a number in amounts
	amounts *Tuples

	totals   *Tuples
	batches  []*batch // by total; nil where no chance waits
	queue    batchQueue
	unused   []*batch
	arrivals int
	served   int // batches so far

	now     *batch
	targets []*batch // by move, from now; nil if not yet needed
	chances []float64
	active  []uint64 // a bit for each rank whose node holds chance
	row     []int
}

// A batch is the chance that waits at one total.
type batch struct {
	total    []int
	number   int // of the total
	turn     int // if totals can fall, batches are served in the order made
	arrivals []arrival
}

type arrival struct {
	node   Node
	chance float64
}

func newCount(chain *Chain, tallies []int, least float64, yield func([]int, float64) error) *count {
	g := chain.Graph
	c := &count{
		Chain: chain, tallies: tallies, yield: yield, order: chain.order, moves: make([]int32, g.Gains()),
		amounts: NewTuples(len(tallies)), totals: NewTuples(len(tallies)), row: make([]int, len(g.Process.Measures)),
		chances: slices.Repeat([]float64{unreached}, len(g.nodes)), active: make([]uint64, len(chain.order.Nodes)/64+1),
	}
	amount := make([]int, len(tallies))
	for gain := range c.moves {
		for i, measure := range tallies {
			amount[i] = g.Gain(int32(gain))[slices.Index(g.Tallies, measure)]
		}
		c.moves[gain] = int32(c.amounts.Number(amount))
		c.queue.falls = c.queue.falls || slices.Compare(amount, c.amounts.At(0)) < 0
	}
	c.targets = make([]*batch, c.amounts.Len())
	for rank, l := range c.order.loopOf {
		for _, e := range g.Taken(c.order.Nodes[rank], c.taken) {
			if l != nil && c.moves[e.Gain] != 0 && l.place(e) >= 0 {
				c.least = least
			}
		}
	}
	if c.least > 0 {
		c.order = g.sort(slices.Sorted(slices.Values(c.order.Nodes)), c.taken, c.moves)
	}
	if chain.Rest.Unexplored {
		c.faint = least / 1e4
	}
	return c
}

func (c *count) run(ctx context.Context) (Rest, error) {
	total := make([]int, len(c.tallies))
	for _, e := range c.lead {
		for i, amount := range c.amounts.At(int(c.moves[e.Gain])) {
			total[i] += amount
		}
	}
	c.batchAt(total).arrivals = []arrival{{c.lead[len(c.lead)-1].To, 1}}
	for c.arrivals = 1; c.queue.Len() > 0; c.served++ {
		if c.Pushes < 0 || c.arrivals > mostArrivals || c.totals.Len()*len(c.tallies) > mostTotals {
			return c.rest, ErrTooLarge
		}
		if c.Grow != nil {
			c.Grow(c.Size() + 32*c.arrivals + 64*c.totals.Len())
		}
		c.now = heap.Pop(&c.queue).(*batch)
		c.batches[c.now.number] = nil
		if err := c.serve(ctx); err != nil {
			return c.rest, err
		}
		c.arrivals -= len(c.now.arrivals)
		if len(c.unused) < 4 {
			c.unused = append(c.unused, c.now)
		}
	}
	return c.rest, nil
}

func (c *count) batchAt(total []int) *batch {
	i := c.totals.Number(total)
	if i == len(c.batches) {
		c.batches = append(c.batches, nil)
	}
	if c.batches[i] == nil {
		b := new(batch)
		if last := len(c.unused) - 1; last >= 0 {
			b, c.unused = c.unused[last], c.unused[:last]
		}
		*b = batch{c.totals.At(i), i, c.served, b.arrivals[:0]}
		c.batches[i] = b
		heap.Push(&c.queue, b)
	}
	return c.batches[i]
}

// serve moves the current batch's chance on, until all of it has ended or gone to other totals.
func (c *count) serve(ctx context.Context) error {
	sum := 0.0
	for _, a := range c.now.arrivals {
		sum += a.chance
	}
	if sum < c.least {
		c.rest.Chance, c.rest.Unexplored = c.rest.Chance+sum, true
		return nil
	}
	for _, a := range c.now.arrivals {
		c.arrive(a.node, a.chance)
	}
	clear(c.targets)
	c.Pushes -= 64 + (len(c.active)+len(c.targets))/4
	for word := range c.active {
		for c.active[word] != 0 {
			rank := 64*word + bits.TrailingZeros64(c.active[word])
			l, nodes := c.order.loopAt(rank), c.order.Nodes[rank:rank+1]
			if l != nil {
				if err := l.circulate(ctx, c.chances, &c.rest); err != nil {
					return err
				}
				rank, nodes = l.first, l.nodes
			}
			for i, n := range nodes {
				c.active[(rank+i)/64] &^= 1 << ((rank + i) % 64)
				if err := c.leave(n, l); err != nil {
					return err
				}
			}
		}
	}
	return ctx.Err()
}

func (c *count) arrive(n Node, chance float64) {
	rank := uint32(c.order.ranks[n])
	c.chances[n] += chance
	c.active[rank/64] |= 1 << (rank % 64)
}

// leave passes on a node's chance, but not to the rest of its loop if it is in one.
func (c *count) leave(n Node, l *loop) error {
	chance, edges := c.chances[n], c.Taken(n, c.taken)
	if c.chances[n] = unreached; chance < c.faint && edges != nil && l == nil {
		c.rest.Chance, c.rest.Unexplored = c.rest.Chance+chance, true
		return nil
	}
	c.Pushes -= len(edges)
	for _, e := range edges {
		if move := c.moves[e.Gain]; move != 0 {
			b := c.targets[move]
			if b == nil {
				b = c.target(move)
			}
			b.arrivals = append(b.arrivals, arrival{e.To, float64(chance * e.P)})
			c.arrivals++
		} else if l == nil || l.place(e) < 0 {
			c.arrive(e.To, float64(chance*e.P))
		}
	}
	if edges != nil {
		return nil
	}
	if c.rest.add(c.Graph, n, chance); n == Unlisted || c.Kind(n) != Ending {
		return nil
	}
	c.Pushes -= 16
	copy(c.row, c.Measures(n))
	for i, measure := range c.tallies {
		c.row[measure] = c.now.total[i]
	}
	return c.yield(c.row, chance)
}

func (c *count) target(move int32) *batch {
	total := c.row[:len(c.tallies)]
	for i, amount := range c.amounts.At(int(move)) {
		total[i] = c.now.total[i] + amount
	}
	c.Pushes -= 8
	c.targets[move] = c.batchAt(total)
	return c.targets[move]
}

// A batchQueue is a heap with the next batch to serve on top.
type batchQueue struct {
	batches []*batch
	falls   bool // some edge leads to a lower total
}

func (q *batchQueue) Len() int      { return len(q.batches) }
func (q *batchQueue) Swap(i, j int) { q.batches[i], q.batches[j] = q.batches[j], q.batches[i] }
func (q *batchQueue) Push(b any)    { q.batches = append(q.batches, b.(*batch)) }

func (q *batchQueue) Less(i, j int) bool {
	a, b := q.batches[i], q.batches[j]
	if q.falls && a.turn != b.turn {
		return a.turn < b.turn
	}
	return slices.Compare(a.total, b.total) < 0
}

func (q *batchQueue) Pop() any {
	b := q.batches[len(q.batches)-1]
	q.batches = q.batches[:len(q.batches)-1]
	return b
}
