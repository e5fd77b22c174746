package interp

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"portent/rules/core/limits"
)

const (
	deepest   = 100 // values inside values
	tableWork = 16  // to make a dict or a set, which takes 500 bytes even when empty
)

var (
	errNesting = fmt.Errorf("a value holds itself, or is nested more than %d deep, which is the limit", deepest)
	errHugeInt = fmt.Errorf("a number grew past %d binary digits, which is the limit", limits.NumberBits)
)

// Weigh charges for looking through the whole of some values, as comparing, hashing, copying or printing them does.
// It tells what that cost.
func (t *Thread) Weigh(values ...Value) int {
	before := t.work
	for _, v := range values {
		if v.ref == nil {
			t.work++
		} else {
			t.weighAt(v.ref, 0)
		}
	}
	return t.work - before
}

func (t *Thread) weighAt(v starlark.Value, depth int) {
	switch v := v.(type) {
	case starlark.Int:
		if _, small := v.Int64(); small {
			t.Charge(1)
		} else if t.Charge(limits.NumberBits / 16); v.BigInt().BitLen() > limits.NumberBits {
			t.fail(errHugeInt)
		}
	case starlark.String:
		t.Charge(1 + len(v)/2)
	case starlark.Bytes:
		t.Charge(1 + len(v))
	default:
		if t.Charge(1); depth > deepest {
			t.fail(errNesting)
		}
		if t.weighParts(v, depth+1); t.keeping {
			t.keep(v, depth+1)
		}
	}
}

func (t *Thread) weighParts(v starlark.Value, depth int) {
	if items, ok := (Value{ref: v}).series(); ok {
		for i := range items.len() {
			if item := items.at(i); ValueOf(item).ref == nil {
				t.Charge(1)
			} else {
				t.weighAt(item, depth)
			}
		}
		return
	}
	switch v := v.(type) {
	case *Struct:
		t.readAll(v)
		t.Charge(len(v.names.key)/2 - len(v.fields))
		for _, field := range v.fields {
			t.weighAt(field.Starlark(), depth)
		}
	case *starlark.Dict:
		t.chargeTable(v.Len())
		for key, value := range v.Entries() {
			t.weighAt(key, depth)
			t.weighAt(value, depth)
		}
	case starlark.Iterable:
		if set, ok := v.(*starlark.Set); ok {
			t.chargeTable(set.Len())
		}
		for item := range starlark.Elements(v) {
			t.weighAt(item, depth)
		}
	}
}

// keep notes a value that a global holds, and weighs what freezing will find in a function.
func (t *Thread) keep(v starlark.Value, depth int) {
	switch v := v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set, *Struct:
		t.program.keep(v)
	case *starlark.Builtin:
		t.weighAt(v.Receiver(), depth)
	case *Function:
		t.program.keep(v)
		t.weighAt(v.held(), depth-1)
	}
}

func (t *Thread) readAll(s *Struct) {
	if s == t.Params {
		t.Reads = math.MaxUint64
	}
	for i := 0; s.firstCell > 0 && i < len(s.fields); i++ {
		t.CellsRead.add(s.firstCell + i)
	}
}

// chargeTable charges for making or searching a dict or a set of n items. If their hashes collide, that is quadratic.
func (t *Thread) chargeTable(n int) {
	t.Charge(tableWork)
	t.chargeEach(n, 3+n/200)
}
