package interp

import (
	"math/big"
	"slices"
	"unique"

	"go.starlark.net/syntax"
)

// uses is a set of a function's variables, and of single fields of them. Its methods change no set.
type uses struct{ bits big.Int }

// A fieldUse is a variable that is read only for one of its fields, as in s.hp.
type fieldUse struct {
	slot int
	name unique.Handle[string]
}

// Slots take the even members of a set, and fields the odd.
func slotSet(first, n int) (set uses) {
	for slot := first; slot < first+n; slot++ {
		set = set.with(only(2 * slot))
	}
	return set
}

func (c *code) fieldSet(field fieldUse) uses {
	if !slices.Contains(c.fields, field) {
		c.fields = append(c.fields, field)
	}
	return only(2*slices.Index(c.fields, field) + 1)
}

func only(member int) (set uses) {
	set.bits.SetBit(&set.bits, member, 1)
	return set
}

func (u uses) has(member int) bool { return u.bits.Bit(member) == 1 }

func (u uses) with(other uses) (both uses) {
	both.bits.Or(&u.bits, &other.bits)
	return both
}

func (u uses) without(other uses) (rest uses) {
	rest.bits.AndNot(&u.bits, &other.bits)
	return rest
}

// andFields adds to a set the fields of its slots.
func (c *code) andFields(set uses) uses {
	for i, field := range c.fields {
		if set.has(2 * field.slot) {
			set = set.with(only(2*i + 1))
		}
	}
	return set
}

// findLive works out which variables matter at each node, since calls that agree on those go on alike; and whether a
// choice is still to come.
func (c *code) findLive() {
	var shared uses
	for _, slot := range c.cells {
		shared = shared.with(slotSet(slot, 1))
	}
	for _, n := range c.nodes {
		c.rolls, n.reads, n.writes = c.rolls || n.rolls, n.reads.with(shared), c.andFields(n.writes)
		n.handed = c.andFields(n.handed)
		for _, slot := range n.loops {
			n.reads = n.reads.with(slotSet(slot, loopSlots))
		}
	}
	for changed := true; changed; {
		changed = false
		for _, n := range c.nodes { // they were made last first
			live, mayChoose := n.reads, n.chooses
			if n.yes != nil {
				live, mayChoose = live.with(n.yes.live.without(n.writes)), mayChoose || n.yes.mayChoose
			}
			if n.no != nil {
				live, mayChoose = live.with(n.no.live), mayChoose || n.no.mayChoose
			}
			if n.handsTo != nil {
				live = live.with(n.handsTo.live.without(n.handsTo.live.without(n.handed)))
			}
			changed = changed || live.bits.Cmp(&n.live.bits) != 0 || mayChoose != n.mayChoose
			n.live, n.mayChoose = live, mayChoose
		}
	}
}

// A liveSlot is a variable that may yet be read.
type liveSlot struct {
	slot   int
	fields []unique.Handle[string] // nil unless only these are
}

func (v liveSlot) reads(field unique.Handle[string]) bool {
	return v.fields == nil || slices.Contains(v.fields, field)
}

// liveAt lists those of a node, in rising order.
func (c *code) liveAt(n *node) []liveSlot {
	n.listing.Do(func() {
		fields := map[int][]unique.Handle[string]{}
		for i, field := range c.fields {
			if n.live.has(2*i + 1) {
				fields[field.slot] = append(fields[field.slot], field.name)
			}
		}
		for slot := range c.slots {
			if n.live.has(2 * slot) {
				n.listed = append(n.listed, liveSlot{slot: slot})
			} else if fields[slot] != nil {
				n.listed = append(n.listed, liveSlot{slot, fields[slot]})
			}
		}
	})
	return n.listed
}

// namesThatReach lists some of the builtins, and the functions that name one of those or each other.
// It misses a function that is found in a table, so only speed may depend on it.
func namesThatReach(file *syntax.File, builtins []*Builtin, wanted func(*Builtin) bool) map[string]bool {
	users := map[string][]string{}
	for _, stmt := range file.Stmts {
		if def, ok := stmt.(*syntax.DefStmt); ok {
			syntax.Walk(def, func(n syntax.Node) bool {
				if name, ok := n.(*syntax.Ident); ok {
					users[name.Name] = append(users[name.Name], def.Name.Name)
				}
				return true
			})
		}
	}
	found := map[string]bool{}
	var mark func(name string)
	mark = func(name string) {
		if !found[name] {
			found[name] = true
			for _, user := range users[name] {
				mark(user)
			}
		}
	}
	for _, b := range builtins {
		if wanted(b) {
			mark(b.Name)
		}
	}
	return found
}
