package explore

import (
	"cmp"
	"context"
	"slices"
)

// A loop is a set of nodes that all lead to one another. The chance that passes through them, and their values, are
// each the solution of one linear system.
//
// The system is factored by sparse Gaussian elimination in the form of Grassmann, Taksar and Heyman, which never
// subtracts: a rare way out keeps its digits. Where the factors would fill in too much, a loop mixes quickly, and is
// swept until nothing is left in it.
type loop struct {
	order *Order
	first int    // the rank of its first node
	nodes []Node // in the order found; the rows below are by index in this

	rows   []row // nil until prepared
	sweeps int   // 0 if the rows are factored
	cost   int   // of one solution, in pushes
	x, y   []float64
}

// A row is one node's chances of going on to the others, or their factors. Nodes are eliminated from last to first.
type row struct {
	earlier, later []entry
	leaving        float64 // the chance of not coming straight back
	exit           float64 // the part of it that leaves the loop
}

type entry struct {
	to int
	p  float64
}

const (
	mostFill = 2_000_000 // entries in a loop's factors
	faded    = 1e-30     // what sweeping may leave in a loop
)

// place is the index in the loop of the node that an edge leads to, or -1 if the edge leaves it.
func (l *loop) place(e Edge) int {
	if i := int(l.order.ranks[e.To]) - l.first; i >= 0 && i < len(l.nodes) && l.order.follows(e) {
		return i
	}
	return -1
}

// prepare reads the rows, and tries both ways to solve them with more and more work.
func (l *loop) prepare(ctx context.Context) error {
	g, rows, way := l.order.graph, make([]row, len(l.nodes)), 0.0
	for i, n := range l.nodes {
		r := &rows[i]
		for _, e := range g.Taken(n, l.order.taken) {
			switch to := l.place(e); {
			case to == i:
				continue
			case to > i:
				r.later = append(r.later, entry{to, e.P})
			case to >= 0:
				r.earlier = append(r.earlier, entry{to, e.P})
			default:
				if r.exit += e.P; e.To != Unlisted {
					way += e.P
				}
			}
			r.leaving += e.P
		}
	}
	if way == 0 {
		return errTrapped
	}
	l.x, l.y, l.cost = make([]float64, len(rows)), slices.Repeat([]float64{1}, len(rows)), size(rows)
	g.Pushes -= 16 * l.cost
	if g.Grow != nil {
		g.Grow(g.Size() + 32*l.cost)
	}
	left, nothing, fills := l.y, l.x, true // left is each node's chance of being in the loop after the sweeps so far
	for work := 16 * l.cost; g.Pushes > 0 && ctx.Err() == nil; work *= 2 {
		if fills {
			factors, spent, fill := eliminate(rows, min(work, g.Pushes))
			if g.Pushes -= spent; factors != nil {
				l.rows, l.sweeps, l.cost = factors, 0, size(factors)
				return l.checkPivots()
			}
			fills = fill < mostFill
		}
		for range min(work, g.Pushes)/l.cost + 1 {
			sweep(rows, nothing, left)
			if l.sweeps, g.Pushes = l.sweeps+1, g.Pushes-l.cost; slices.Max(left) < faded {
				l.rows, l.cost = rows, l.cost*l.sweeps
				return nil
			}
		}
	}
	return cmp.Or(ctx.Err(), ErrTooLarge)
}

// checkPivots finds a way out so rare that a float64 cannot hold the time that it takes.
func (l *loop) checkPivots() error {
	if slices.ContainsFunc(l.rows, func(r row) bool { return !(r.leaving > 1e-280) }) {
		return errTrapped
	}
	return nil
}

func size(rows []row) (entries int) {
	for _, r := range rows {
		entries += 2 + len(r.earlier) + len(r.later)
	}
	return entries
}

// begin pays for one solution.
func (l *loop) begin(ctx context.Context) error {
	if l.rows == nil {
		if err := l.prepare(ctx); err != nil {
			return err
		}
	}
	l.order.graph.Pushes -= l.cost
	clear(l.x)
	return nil
}

// values sets the values of the loop's nodes, given those of all that it leads to, and the worth of each gain.
func (l *loop) values(ctx context.Context, values, gains []float64) error {
	if err := l.begin(ctx); err != nil {
		return err
	}
	for _, n := range l.nodes {
		values[n] = 0
	}
	sums := l.y // by node: what it gains on one visit
	for i, n := range l.nodes {
		sums[i] = Worth(l.order.graph.Taken(n, l.order.taken), values, gains)
	}
	for range l.sweeps {
		sweep(l.rows, sums, l.x)
	}
	if l.sweeps == 0 {
		for i, r := range slices.Backward(l.rows) {
			sums[i] += dot(r.later, sums)
		}
		for i, r := range l.rows {
			l.x[i] = (sums[i] + dot(r.earlier, l.x)) / r.leaving
		}
	}
	for i, n := range l.nodes {
		values[n] = l.x[i]
	}
	return nil
}

// circulate turns the chance that enters each of the loop's nodes into all that passes through it.
func (l *loop) circulate(ctx context.Context, chances []float64, rest *Rest) error {
	if !slices.ContainsFunc(l.nodes, func(n Node) bool { return reached(chances[n]) }) {
		return nil
	}
	if err := l.begin(ctx); err != nil {
		return err
	}
	waiting, passed := l.y, l.x
	for i, n := range l.nodes {
		waiting[i] = chances[n]
	}
	for range l.sweeps {
		for i := range l.rows {
			r := &l.rows[i]
			chance := waiting[i] / r.leaving
			waiting[i], passed[i] = 0, passed[i]+chance
			scatter(r.earlier, chance, waiting)
			scatter(r.later, chance, waiting)
		}
	}
	if l.sweeps == 0 {
		for i, r := range slices.Backward(l.rows) {
			waiting[i], passed[i] = 0, passed[i]+waiting[i]/r.leaving
			scatter(r.earlier, passed[i], waiting)
		}
		for i, r := range l.rows {
			scatter(r.later, passed[i], passed)
		}
	}
	for i, n := range l.nodes {
		chances[n], rest.Chance = passed[i], rest.Chance+waiting[i]
	}
	return nil
}
