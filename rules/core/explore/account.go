package explore

import (
	"maps"
	"sync"
	"sync/atomic"

	"portent/rules/core/budget"
)

// A cost is what solving a call took.
type cost struct {
	id         uint64 // the same however often it is solved
	own, total budget.Work
	uses       []*cost // the calls within it
}

// An account has a graph pay for each call that its steps make: once, and the same whether it was solved for this graph or
// had been kept. The steps of a batch pay together, and if they cannot they all fail. So no refusal depends on a point's
// neighbours, or on which core came first.
type account struct {
	limit    budget.Work     // for one call
	paid     map[uint64]bool // by earlier batches; only read while one is under way
	paidWork budget.Work
	direct   []*cost // those of paid that the steps made themselves

	mu         sync.Mutex
	left, owed budget.Work
	pending    map[uint64]bool
	made       []*cost // those of pending that the steps made themselves
	overdrawn  atomic.Bool
}

// open begins a batch.
func (a *account) open(left budget.Work) { a.left = left }

// charge reports whether the batch can pay for a call.
func (a *account) charge(c *cost) bool {
	if a.paid[c.id] {
		return true
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.pending[c.id] {
		a.made = append(a.made, c)
		a.owe(c)
	}
	if c.total > a.limit || a.owed > a.left {
		a.overdrawn.Store(true)
	}
	return !a.overdrawn.Load()
}

func (a *account) owe(c *cost) {
	if a.paid[c.id] || a.pending[c.id] {
		return
	}
	if a.pending == nil {
		a.pending = map[uint64]bool{}
	}
	a.pending[c.id], a.owed = true, a.owed+c.own
	for _, inner := range c.uses {
		a.owe(inner)
	}
}

// pay ends a batch that was listed, and gives what its calls cost.
func (a *account) pay() budget.Work {
	owed := a.owed
	if owed == 0 {
		return 0
	}
	if a.paid == nil {
		a.paid = map[uint64]bool{}
	}
	maps.Copy(a.paid, a.pending)
	a.paidWork, a.direct = a.paidWork+owed, append(a.direct, a.made...)
	a.cancel()
	return owed
}

// cancel ends a batch that was not.
func (a *account) cancel() {
	a.owed, a.pending, a.made = 0, nil, nil
	a.overdrawn.Store(false)
}
