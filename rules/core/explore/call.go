package explore

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"sync"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
)

// Negligible is about the grain of a 64-bit draw. No simulation could meet a chance below it.
const Negligible = 1e-18

const (
	callBytes = 64 << 20         // for solving one call
	loneWork  = budget.Exact / 4 // for one that no listing makes
	setupWork = 200              // what even the smallest costs
)

// A Call is all that can come of something that depends only on its arguments and its dice, as one roll: a script's
// function, a mechanic that another plays, a house rule's part, or a casting in a sequence. It never changes once kept.
type Call[T any] struct {
	Roll    rules.Roll // of an index in Results; its rest is Negligible at most
	Results []T
	Chooses bool // it holds only for a player who follows the habits
	Bytes   int  // about the memory that it holds, once kept
	cost    *cost
}

// Work is what solving it took, with the calls within it.
func (c *Call[T]) Work() budget.Work { return c.cost.total }

// Throw gives one result of a call that has been kept. A graph that is listing the step pays for it once.
func (c *Call[T]) Throw(t *rules.Table) T {
	if paths := Listing(t); paths != nil && paths.Fresh() {
		c.Pay(paths)
	}
	return c.Results[t.Roll(&c.Roll)]
}

// Solve plays a process by its habits, exactly. Result is given the measures of each ending, in rising order, and may
// keep them. Paths are those of the step that makes the call, if that is being listed. Too much work gives up that step,
// since its own dice would be no less; with no paths, it is ErrTooLarge.
//
// What comes of a call does not depend on the budget, only whether anything does. So it can be kept for other jobs.
func Solve[T any](ctx context.Context, paths *Paths, process *rules.Process, result func(measures []int) T) (*Call[T], error) {
	work := loneWork
	if paths != nil {
		work = paths.calls().limit
	}
	limits := Within(work)
	limits.Bytes = callBytes
	g := New(ctx, process, Options{Budget: limits})
	defer g.Release()
	g.search.whole = true
	endings, dist, err := g.solveWhole(ctx)
	total := setupWork + work - g.workLeft() + budget.Work((limits.Pushes-g.Pushes)/pushesPerWork)
	if err == nil && total > work {
		err = ErrTooLarge
	}
	if paths != nil && errors.Is(err, ErrTooLarge) {
		paths.calls().overdrawn.Store(true)
		paths.GiveUp()
	}
	if err != nil {
		return nil, err
	}
	call := &Call[T]{Roll: rules.Roll{Dist: dist}, Results: generic.Map(endings, result), Chooses: g.lister.table.Chose}
	call.cost = &cost{own: total - g.account.paidWork, total: total, uses: g.account.direct}
	call.Bytes = 300 + 8*len(call.cost.uses) + len(endings)*(64+8*len(process.Measures))
	return call, nil
}

// spareTuples lends tables to solveWhole. A script solves many small calls, each in less time than it takes to make one.
var spareTuples = sync.Pool{New: func() any { return NewTuples(0) }}

// solveWhole gives the measures of every ending, tallies included, and the distribution of their indexes.
func (g *Graph) solveWhole(ctx context.Context) ([][]int, *rules.Dist, error) {
	const least = 1e-30
	width := len(g.Process.Measures)
	chain, err := g.Settle(ctx, least)
	if err != nil {
		return nil, nil, err
	}
	if chain.Rest.Chance > Negligible || g.Exhausted() {
		return nil, nil, g.TooLarge()
	}
	seen := spareTuples.Get().(*Tuples)
	defer spareTuples.Put(seen)
	seen.values = make([]int, 0, g.ends.count*width) // the last call has the old ones
	seen.Reset(width)
	faces := make([]rules.Face, 0, g.ends.count)
	rest, err := chain.Endings(ctx, g.Tallies, least, func(measures []int, chance float64) error {
		i := seen.Number(measures)
		if i == len(faces) {
			faces = append(faces, rules.Face{Value: i})
		}
		if faces[i].P += chance; 16*len(faces)*(width+4) > g.Bytes {
			return ErrTooLarge
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	if rest.Chance > Negligible {
		return nil, nil, ErrTooLarge
	}
	slices.SortFunc(faces, func(a, b rules.Face) int { return slices.Compare(seen.At(a.Value), seen.At(b.Value)) })
	endings := make([][]int, len(faces))
	for i := range faces {
		endings[i], faces[i].Value = seen.At(faces[i].Value), i
	}
	return endings, rules.NewDist(faces, rest.Bound()), nil
}

// Calls keeps solved calls by key, across states and points. It is safe for concurrent use, and the zero Calls is empty.
type Calls[T any] struct {
	kept Cache[*Call[T]]
	once sync.Once
	seed maphash.Seed
}

// Find gives the call that is kept under a key, or nil.
func (c *Calls[T]) Find(key []byte) *Call[T] {
	call, _ := c.kept.Find(key)
	return call
}

// Keep keeps a new call under a key that tells it from all others. Its results hold so many bytes besides the measures.
func (c *Calls[T]) Keep(key []byte, call *Call[T], bytes int) {
	c.once.Do(func() { c.seed = maphash.MakeSeed() })
	call.cost.id, call.Bytes = maphash.Bytes(c.seed, key), call.Bytes+bytes
	c.kept.Keep(key, call, call.Bytes)
}
