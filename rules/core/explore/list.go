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

	going func(budget.Work) bool // asked from time to time whether to go on, and told of the work since it last was
	told  budget.Work            // what was left of the budget then
	err   error
}

// errWide ends a listing that has outgrown its budget.
var errWide = errors.New("the step has too many paths")

const (
	fewestToMerge = 1024
	pauseWork     = 20_000 // between two pauses
)

// unsaved stands for the node of a state that the machine has yet to number.
const unsaved Node = -1

func (l *lister) begin(ctx context.Context, g *Graph) {
	l.Graph, l.gain, l.table = g, make([]int, len(g.Tallies)), g.Process.NewTable(ctx, &l.paths, nil)
	l.paths.Cost, l.paths.account = ReplayWork(g.Process), g.account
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
		e := Edge{To: unsaved}
		status := l.machine.Follow(l.from, t)
		if t.Added() {
			e.Gain = l.takeGain()
		}
		if t.Overrun > 0 {
			p.left, t.Overrun = p.left-t.Overrun, 0
		}
		if status == rules.Done {
			if l.err = t.Err; l.err != nil {
				return false
			}
			e.To = l.ending(t.Result)
		}
		if p.next == 0 {
			l.link(Edge{e.To, e.Gain, 1})
			return true
		}
		last := &p.forks[p.next-1]
		e.P = float64(last.before * last.faces[last.taken].P)
		l.link(e)
		// This is the usual case of p.advance.
		work := p.costOf(p.next)
		if last.taken+1 == len(last.faces) || last.habit >= 0 || p.left < work {
			l.err = t.Err
			return l.err == nil
		}
		last.taken++
		p.left, p.next = p.left-work, 0
	}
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
	states, edges := l.machine.SaveAll(), l.found[l.saved:]
	for i := range edges {
		if edges[i].To == unsaved {
			edges[i].To, states = l.state(int(states[0])), states[1:]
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
	width := bits.Len(uint(len(edges))) + 2
	l.slots = slices.Grow(l.slots[:0], 1<<width)[:1<<width] // open addressing: an index in merged plus 1, or 0 for none
	slots, merged := l.slots, edges[:0]
	clear(slots)
	for _, e := range edges {
		for i := (uint64(e.Gain)<<32 | uint64(e.To)) * 0x9E3779B97F4A7C15 >> (64 - width); ; i++ {
			if slot := &slots[i&uint64(len(slots)-1)]; *slot == 0 {
				merged = append(merged, e)
				*slot = int32(len(merged))
				break
			} else if twin := &merged[*slot-1]; twin.To == e.To && twin.Gain == e.Gain {
				twin.P += e.P
				break
			}
		}
	}
	l.found = l.found[:first+len(merged)]
}
