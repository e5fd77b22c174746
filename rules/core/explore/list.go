package explore

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"portent/rules"
	"portent/rules/core/budget"
)

// A lister replays one state's step along each of its paths, and finds the edges.
type lister struct {
	*Graph
	paths Paths
	table *rules.Table
	from  int   // the state's number in the machine
	gain  []int // of the path just replayed

	found  []Edge // those of the state, then those of each option that the path is within
	open   []int  // for each choice that the path is within, where its options begin in found
	merged int    // the length of found when it was last merged
	saved  int    // how many of found are known to lead to nodes
	slots  []int32

	recentRolls []Node // by a hash of their edges

	going func(budget.Work) bool // asked from time to time whether to go on, and told of the work since it last was
	told  budget.Work            // what was left of the budget then
	err   error
}

// errWide ends a listing that has outgrown its budget.
var errWide = errors.New("the step has too many paths")

const (
	fewestToMerge = 1024
	pauseWork     = 20_000 // between two pauses
	listingWork   = 4      // what a roll or a choice costs on each replay, besides the process's own work
)

// unsaved stands for the node of a state that the machine has yet to number.
const unsaved Node = -1

func (l *lister) begin(ctx context.Context, g *Graph) {
	l.Graph, l.gain, l.table = g, make([]int, len(g.Tallies)), g.Process.NewTable(ctx, &l.paths, nil)
	l.paths.Cost, l.paths.account = listingWork+g.Process.RollWork(), g.account
	l.paths.Unlisted = func(chance float64) { l.link(Edge{To: Unlisted, P: chance}) }
	if g.Choices {
		l.table.Chooser, l.paths.leaving = l, l.closeOption
	}
}

// list returns the edges of a saved state, and the work that they took. They last until the next call.
func (l *lister) list(state int, work budget.Work, going func(budget.Work) bool) (edges []Edge, spent budget.Work, err error) {
	l.from, l.going, l.told, l.saved, l.err = state, going, work, 0, nil
	l.found, l.open, l.merged, l.table.Err = l.found[:0], l.open[:0], 0, nil
	listed := l.paths.Each(work, l.replay)
	spent = work - max(0, l.paths.left)
	if l.err != nil || !listed {
		l.machine.SaveAll()
	}
	switch {
	case l.err != nil:
		return nil, spent, l.err
	case !listed:
		return nil, spent, errWide
	}
	l.merge(0)
	return l.found, spent, nil
}

// replay plays the current path, and then those that differ from it only in its last roll.
func (l *lister) replay() bool {
	p, t := &l.paths, l.table
	t.Clear()
	for {
		if l.told-p.left > pauseWork && !l.pause() {
			return false
		}
		e := Edge{To: unsaved, P: 1}
		if status := l.machine.Follow(l.from, t); status == rules.Done || t.Added() || t.Overrun > 0 {
			if e.To, e.Gain = l.takeResult(status); l.err != nil {
				return false
			}
		}
		if p.next == 0 {
			l.link(e)
			return true
		}
		last, work := &p.forks[p.next-1], p.costOf(p.next)
		e.P = float64(last.before * last.faces[last.taken].P)
		if last.taken+1 == len(last.faces) || last.habit >= 0 || p.left < work {
			l.link(e)
			l.err = t.Err
			return l.err == nil
		}
		// This is the usual case of p.advance.
		last.taken++
		p.left, p.next = p.left-work, 0
		l.link(e)
	}
}

// takeResult takes from the table what a step left there: its ending if it is done, its gain, and its extra work.
func (l *lister) takeResult(status rules.Status) (to Node, gain int32) {
	t := l.table
	if t.Added() {
		gain = l.takeGain()
	}
	l.paths.left, t.Overrun = l.paths.left-t.Overrun, 0
	if status == rules.Next {
		return unsaved, gain
	}
	if l.err = t.Err; l.err != nil {
		return Unlisted, gain
	}
	return l.ending(t.Result), gain
}

// pause does what need not be done on every replay, and reports whether to go on.
func (l *lister) pause() bool {
	if first := l.innermost(); len(l.found) > max(fewestToMerge, 2*l.merged) {
		l.merge(first)
		l.merged = len(l.found)
	}
	work := l.told - l.paths.left
	l.told = l.paths.left
	return l.going(work)
}

// takeGain numbers what the step added to the tallies, and takes it out of the result.
func (l *lister) takeGain() int32 {
	for i, measure := range l.Tallies {
		l.gain[i] = l.table.Result[measure]
	}
	l.table.Clear()
	return int32(l.gains.Number(l.gain))
}

func (l *lister) link(e Edge) { l.found = append(l.found, e) }

// save gives their nodes to the edges that lead to unsaved states.
func (l *lister) save() {
	ids, edges := l.machine.SaveAll(), l.found[l.saved:]
	g := l.Graph
	for _, id := range ids {
		if int(id) >= len(g.states) || g.states[id] == Unlisted {
			g.addState(int(id))
		}
	}
	nodes, next := g.states, 0
	for i := range edges {
		if edges[i].To == unsaved {
			edges[i].To = nodes[ids[next]]
			next++
		}
	}
}

// merge joins those of found[first:] that lead to the same node with the same gain. It keeps their order.
func (l *lister) merge(first int) {
	l.save()
	l.saved = first
	edges := l.found[first:]
	if len(edges) < 2 {
		return
	}
	size := 4 << bits.Len(uint(len(edges)))
	l.slots = slices.Grow(l.slots[:0], size)[:size]
	clear(l.slots)
	l.found = l.found[:first+join(edges, l.slots)]
}

// join moves the distinct edges to the front, with the chances of their twins, and gives their number. The slots are for
// open addressing: a power of two of zeros, each to hold an edge's index plus 1.
func join(edges []Edge, slots []int32) (distinct int) {
	last := uint64(len(slots) - 1)
	for _, e := range edges {
		for i := (uint64(e.Gain)<<20 + uint64(e.To)) * 0x9E3779B97F4A7C15 >> 32; ; i++ {
			slot := &slots[i&last]
			if *slot == 0 {
				edges[distinct] = e
				distinct++
				*slot = int32(distinct)
				break
			}
			if twin := &edges[*slot-1]; twin.To == e.To && twin.Gain == e.Gain {
				twin.P += e.P
				break
			}
		}
	}
	return distinct
}
