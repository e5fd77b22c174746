package interp

import (
	"errors"

	"go.starlark.net/starlark"
)

// A Value is a Starlark value, with a whole number of 32 bits held in place. The zero Value is 0.
type Value struct {
	n   int
	ref starlark.Value // nil for such a number
}

// None is Starlark's.
var None = Value{ref: starlark.None}

// Int makes a whole number.
func Int(n int) Value {
	if n == int(int32(n)) {
		return Value{n: n}
	}
	return Value{ref: starlark.MakeInt(n)}
}

// Bool makes True or False.
func Bool(b bool) Value { return Value{ref: starlark.Bool(b)} }

// ValueOf takes one of the library's values.
func ValueOf(v starlark.Value) Value {
	if whole, ok := v.(starlark.Int); ok {
		if n, ok := whole.Int64(); ok && n == int64(int32(n)) {
			return Value{n: int(n)}
		}
	}
	return Value{ref: v}
}

// Small gives a whole number of 32 bits, if that is what v is.
func (v Value) Small() (int, bool) { return v.n, v.ref == nil }

// Starlark gives the value as the library has it.
func (v Value) Starlark() starlark.Value {
	if v.ref != nil {
		return v.ref
	}
	return whole(v.n)
}

func (v Value) truth() bool {
	if v.ref == nil {
		return v.n != 0
	}
	return bool(v.ref.Truth())
}

// Opaque is embedded in a value for the methods that it has no use for. With only those, a script can only pass it on.
type Opaque struct{}

// Freeze implements starlark.Value.
func (Opaque) Freeze() {}

// Truth implements starlark.Value.
func (Opaque) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (Opaque) Hash() (uint32, error) { return 0, errors.New("unhashable") }

// unbound is in a variable that has not been assigned.
var unbound = Value{ref: nothing{}}

type nothing struct{ starlark.NoneType }

func (v Value) isBound() bool {
	_, missing := v.ref.(nothing)
	return !missing
}

// A cell holds a variable that an inner function shares.
type cell struct {
	starlark.NoneType
	value Value
}

func (v Value) isList() bool {
	_, ok := v.ref.(*starlark.List)
	return ok
}

// A scratch hands out memory that is taken back when the next step begins. Whatever must last is kept as a key.
type scratch[T any] struct {
	chunk []T
	used  int
}

func (s *scratch[T]) take(n int) []T {
	const largestChunk = 4096
	if s.used+n > len(s.chunk) {
		s.chunk, s.used = make([]T, max(n, min(largestChunk, 2*s.used+16))), 0
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

// NewList makes a list. The caller fills in its items.
func (t *Thread) NewList(n int) (Value, []starlark.Value) { return t.newSequence(n, true) }

// TupleOf makes a tuple of whole numbers.
func (t *Thread) TupleOf(numbers []int) starlark.Value {
	items := t.items.take(len(numbers))
	for i, n := range numbers {
		items[i] = whole(n)
	}
	return starlark.Tuple(items)
}

// newSequence charges for makeSequence.
func (t *Thread) newSequence(n int, isList bool) (Value, []starlark.Value) {
	t.Charge(n)
	return t.makeSequence(n, isList)
}

// makeSequence makes a list or a tuple. The caller fills in its items.
func (t *Thread) makeSequence(n int, isList bool) (Value, []starlark.Value) {
	items := t.items.take(n)
	if !isList {
		return Value{ref: starlark.Tuple(items)}, items
	}
	list := &t.lists.take(1)[0]
	*list = *starlark.NewList(items)
	return Value{ref: list}, items
}

// copyOf makes a list or a tuple of so many items, from the first that is given.
func (t *Thread) copyOf(items series, first, n int, isList bool) Value {
	made, room := t.newSequence(n, isList)
	items.fill(room, first)
	return made
}

const mostTexts = 1000

// Text makes a string.
func (t *Thread) Text(text string) Value { return t.text([]byte(text)) }

// text makes a string, or finds the one that it made before.
func (t *Thread) text(bytes []byte) Value {
	text, known := t.texts[string(bytes)]
	if !known {
		if text = starlark.String(bytes); len(t.texts) < mostTexts && len(bytes) < 100 {
			t.texts[string(bytes)] = text
		}
	}
	return Value{ref: text}
}
