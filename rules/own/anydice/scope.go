package anydice

import (
	"math/big"
	"slices"
)

// A scope gathers, as a function is parsed, which variables it uses. Scope is dynamic, so a function's result depends
// on each variable that it or its callees may read before it is set. Sets of slots are bits. The top level has a scope
// too, of which only the assignments are used.
type scope struct {
	function     *function
	pattern      int
	set          *big.Int // sure to be set at the place being parsed; never changed in place
	free, writes big.Int
	calls        []callSite
	assigned     []int // the slot of each assignment and loop
}

type callSite struct {
	pattern int
	set     *big.Int
}

func newScope(f *function) *scope { return &scope{function: f, set: new(big.Int)} }

func (s *scope) read(slot int) {
	if s.set.Bit(slot) == 0 {
		s.free.SetBit(&s.free, slot, 1)
	}
}

func (s *scope) write(slot int) {
	s.set = new(big.Int).SetBit(s.set, slot, 1)
	s.writes.SetBit(&s.writes, slot, 1)
	s.assigned = append(s.assigned, slot)
}

// resolveScopes adds to each function what its callees read, and tells it its variables.
func resolveScopes(scopes []*scope, patterns int) {
	free := make([]big.Int, patterns) // over all the definitions of a pattern
	var more big.Int
	for grew := true; grew; {
		grew = false
		for _, s := range scopes {
			for _, c := range s.calls {
				s.free.Or(&s.free, more.AndNot(&free[c.pattern], c.set))
			}
			if more.AndNot(&s.free, &free[s.pattern]).Sign() != 0 {
				free[s.pattern].Or(&free[s.pattern], &more)
				grew = true
			}
		}
	}
	for _, s := range scopes {
		f := s.function
		f.free, f.writes, f.carried = slots(&s.free), slots(&s.writes), slots(more.And(&s.free, &s.writes))
		f.touched = slices.Concat(f.free, f.writes)
		f.size += len(f.touched)
	}
}

func slots(set *big.Int) []int {
	var all []int
	for slot := range set.BitLen() {
		if set.Bit(slot) == 1 {
			all = append(all, slot)
		}
	}
	return all
}
