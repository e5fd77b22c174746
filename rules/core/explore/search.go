package explore

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"portent/rules/core/budget"
)

// States that are too unlikely to matter are listed too, while that is cheap beside the rest, since only a closed graph
// shows what is impossible.
const (
	spareWork     = 100_000 // in any case
	spareRatio    = 2       // and so much for each unit of work on likely states
	sparingRatio  = 0.125   // the same under Options.WorkPerChance
	thriftyShare  = 4       // divides the budget while likely states may be left
	fewLeftShare  = 32      // divides the states, for those unlisted in a graph that is nearly closed
	faultlessOnly = 1e-16   // a fault in a state less likely than this only leaves it unexplored
)

// A search is how far exploring has come.
type search struct {
	chances []float64            // by node: about the chance of reaching it, or with Choices of the likeliest way there
	tried   map[Node]budget.Work // the work that a state has proved too wide for
	likely  budget.Work          // on states that were worth it
	spare   budget.Work          // on others
	thrifty bool                 // spare states are listed only while most of the budget is left
	noSpare bool                 // one has made a call that is too large
	whole   bool                 // the budget may end the search, but not steer it
	fault   error                // the first that was passed over
	helpers [mostHelpers]*Graph  // by core
}

// A task is one state to list.
type task struct {
	node    Node
	earned  budget.Work // what its chance is worth; 0 for a spare state
	allowed budget.Work
}

// Spent is the work that exploring has taken.
func (g *Graph) Spent() budget.Work { return g.search.likely + g.search.spare }

func (g *Graph) workLeft() budget.Work { return g.Work - g.Spent() }

// Exhausted reports whether the budget allows no more exploring.
func (g *Graph) Exhausted() bool { return g.workLeft() <= 0 || g.Size() >= g.Bytes || g.Pushes <= 0 }

// TooLarge is the error for a graph that has left too much unexplored.
func (g *Graph) TooLarge() error { return cmp.Or(g.search.fault, ErrTooLarge) }

// Explore lists the states that seem to have at least some chance, as far as the budget goes, and reports whether there
// were any. Chance that comes round a loop is not seen: Settle mends that.
func (g *Graph) Explore(ctx context.Context, least float64) (progress bool, err error) {
	// Most of the budget is kept for the likely states, until there are no more.
	for _, thrifty := range []bool{true, false} {
		g.search.thrifty = thrifty && !g.search.whole
		for changed := true; changed; {
			var likely bool
			if likely, changed, err = g.pass(ctx, least); err != nil {
				return false, err
			}
			progress, changed = progress || likely, changed && !g.Closed()
		}
		if g.Closed() || !g.mayClose() {
			break
		}
	}
	return progress, ctx.Err()
}

// mayClose reports whether the rest of the budget is best spent on spare states. A graph with choices may need it for
// those that a plan turns out to visit, unless few are left.
func (g *Graph) mayClose() bool {
	if g.Choices {
		return g.unlisted*fewLeftShare < len(g.states)
	}
	return g.WorkPerChance == 0 && 2*g.Size() <= g.Bytes
}

// pass goes through the nodes once. It reports whether it took on any likely state, and any at all.
func (g *Graph) pass(ctx context.Context, least float64) (likely, changed bool, err error) {
	if g.shared() {
		return g.passInBatches(ctx, least)
	}
	going := func(budget.Work) bool { return g.going(ctx, 16*len(g.lister.found)) }
	for n, tasks := Start, 0; int(n) < len(g.nodes); n++ {
		likely = g.promote(n, least) || likely
		t := g.offer(n, least)
		if t.allowed <= 0 {
			continue
		}
		if tasks++; tasks%64 == 0 {
			if g.going(ctx, 0); ctx.Err() != nil {
				return false, false, ctx.Err()
			}
		}
		var l listing
		g.account.open(g.workLeft())
		l.edges, l.spent, l.err = g.lister.list(int(g.nodes[n].index), t.allowed, going)
		if l.edges = g.keep(l.edges); !g.payForCalls(t.earned > 0) {
			l = listing{err: errWide}
		}
		if err := g.record(t, &l); err != nil {
			return false, false, err
		}
		likely, changed = likely || l.err == nil && t.earned > 0, changed || l.err == nil
	}
	return likely, changed || likely, nil
}

// passInBatches is pass for slow steps, which are listed on all cores. The batches do not depend on the cores.
func (g *Graph) passInBatches(ctx context.Context, least float64) (likely, changed bool, err error) {
	var worthwhile, spare []task
	for n := Start; int(n) < len(g.nodes); {
		if g.going(ctx, 0); ctx.Err() != nil {
			return false, false, ctx.Err()
		}
		worthwhile, spare = worthwhile[:0], spare[:0]
		for work := budget.Work(0); int(n) < len(g.nodes) && g.roomInBatch(len(worthwhile)+len(spare), work); n++ {
			likely = g.promote(n, least) || likely
			t := g.offer(n, least)
			if work += min(t.allowed, g.narrowWork()); t.allowed > 0 && t.earned > 0 {
				worthwhile = append(worthwhile, t)
			} else if t.allowed > 0 {
				spare = append(spare, t)
			}
		}
		for _, batch := range [...][]task{worthwhile, spare} {
			if len(batch) == 0 {
				continue
			}
			listings := g.listAll(ctx, batch)
			for i := range listings {
				l := &listings[i]
				if err := g.record(batch[i], l); err != nil {
					return false, false, err
				}
				likely, changed = likely || l.err == nil && batch[i].earned > 0, changed || l.err == nil
			}
		}
	}
	return likely, changed || likely, nil
}

// promote counts a spare state as likely if it has come to have at least some chance, and reports whether it did.
func (g *Graph) promote(n Node, least float64) bool {
	if !g.nodes[n].spare || g.chance(n) < least {
		return false
	}
	g.nodes[n].spare = false
	g.spread(n, g.chance(n))
	return true
}

// shared reports whether the steps are slow enough to be worth sharing among the cores.
func (g *Graph) shared() bool { return g.Process.Slowness > 1 && g.Parallel != nil }

func (g *Graph) roomInBatch(tasks int, work budget.Work) bool {
	return tasks == 0 || tasks < largestBatch && work < g.workLeft()
}

// payForCalls ends a batch of likely or of spare states, and reports whether the calls within them were in the budget.
func (g *Graph) payForCalls(likely bool) bool {
	s := &g.search
	switch overdrawn := g.account.overdrawn.Load(); {
	case overdrawn && (likely || s.whole):
		s.likely += max(0, g.workLeft())
	case overdrawn:
		s.noSpare = true
	case likely:
		s.likely += g.account.pay()
		return true
	default:
		s.spare += g.account.pay()
		return true
	}
	g.account.cancel()
	return false
}

// going reports whether a listing may go on, when so many bytes are in use besides the graph's.
func (g *Graph) going(ctx context.Context, extra int) bool {
	bytes := g.Size() + extra
	if g.Grow != nil {
		g.Grow(bytes)
	}
	return bytes < g.Bytes && ctx.Err() == nil
}

func (g *Graph) chance(n Node) float64 {
	if int(n) < len(g.search.chances) {
		return g.search.chances[n]
	}
	return 0
}

// offer says how much work may go into a node: none unless it is a state that has not been listed.
func (g *Graph) offer(n Node, least float64) task {
	if at := &g.nodes[n]; at.kind != State || at.edges != nil {
		return task{}
	}
	s, t, left, bytes := &g.search, task{node: n}, g.workLeft(), g.Size()
	if left <= 0 || bytes >= g.Bytes {
		return t
	}
	if chance := g.chance(n); chance >= least && g.WorkPerChance > 0 {
		t.earned = budget.Work(min(chance*g.WorkPerChance, float64(left)))
	} else if chance >= least {
		t.earned = left
	}
	if t.allowed = t.earned; t.earned < left {
		t.allowed = max(t.earned, g.spareWork(bytes))
	}
	if s.tried != nil && t.allowed/4 < s.tried[n] {
		t.allowed = 0
	}
	return t
}

// spareWork is what may go into a state that is too unlikely to matter, when the graph takes so many bytes.
func (g *Graph) spareWork(bytes int) budget.Work {
	s, ratio, share := &g.search, float64(spareRatio), 1
	if g.WorkPerChance > 0 {
		ratio = sparingRatio
	}
	if s.thrifty {
		share = thriftyShare
	}
	least := budget.Work(spareWork)
	if s.whole { // there may be thousands of calls
		least /= 20
	}
	if s.noSpare || bytes >= g.Bytes/share {
		return 0
	}
	deserved := budget.Work(ratio*float64(s.likely)) + least - s.spare
	affordable := g.Work/budget.Work(share) - s.likely - s.spare
	return min(deserved, affordable)
}

// record keeps what came of a task.
func (g *Graph) record(t task, l *listing) error {
	s := &g.search
	if s.whole && errors.Is(l.err, errWide) {
		l.spent = t.allowed
	}
	if l.err == nil && l.spent <= t.earned {
		s.likely += l.spent
	} else {
		s.spare += l.spent
	}
	if l.err != nil {
		if s.tried == nil {
			s.tried = map[Node]budget.Work{}
		}
		if s.tried[t.node] = t.allowed; errors.Is(l.err, errWide) {
			return nil
		}
		if t.earned > 0 && g.chance(t.node) >= faultlessOnly {
			return l.err
		}
		if s.tried[t.node] = math.MaxInt; s.fault == nil {
			s.fault = l.err
		}
		return nil
	}
	g.nodes[t.node].edges, g.nodes[t.node].spare = l.edges, t.earned == 0
	g.unlisted--
	g.backward = g.backward || slices.ContainsFunc(l.edges, func(e Edge) bool { return e.To <= t.node && g.nodes[e.To].kind != Ending })
	if t.earned > 0 {
		g.spread(t.node, g.chance(t.node))
	}
	return nil
}

// spread passes a node's chance on to the states that follow it.
func (g *Graph) spread(n Node, chance float64) {
	chances := g.search.chances
	if more := len(g.nodes) - len(chances); more > 0 {
		chances = append(chances, make([]float64, more+64)...)
		g.search.chances = chances
	}
	if !g.Choices {
		for _, e := range g.nodes[n].edges {
			chances[e.To] += float64(chance * e.P)
		}
		return
	}
	for _, e := range g.nodes[n].edges {
		if kind := g.nodes[e.To].kind; kind == Choice || kind == Rolls {
			g.spread(e.To, chance*e.P)
		} else {
			chances[e.To] = max(chances[e.To], chance*e.P)
		}
	}
}
