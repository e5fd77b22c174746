package rules

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"portent/rules/core/generic"
)

// states numbers distinct states in the order that they are first seen. Unlike a map beside a list, it keeps each once.
type states[S comparable] struct {
	list  []S
	slots []slot   // open addressing; the length is a power of two
	spare []slot   // those before it last grew, to grow into again
	masks []uint64 // by word: the bytes that matter, if S is only whole numbers and bools; else nil
	shift uint8    // leaves the top bits of a hash, as many as number the slots
	seed  maphash.Seed

	next    []padded[S] // the first so many are waiting to be numbered
	waiting int
	numbers []int32
}

const (
	largestSpare = 1 << 16
	hashFactor   = 0x9E3779B97F4A7C15 // odd, so no two words have the same product
)

type slot struct {
	hash   uint64 // of a state that is one word, it tells that state from all others
	number int32  // a state's plus 1, or 0 for none
}

// A padded state can be read as whole words, whatever its size.
type padded[S comparable] struct {
	_     [0]uint64
	state S
	_     uint64
}

// spareStates lends the memory of tables that are done with, by the type of their states.
var spareStates = generic.Memo(func(reflect.Type) *sync.Pool { return new(sync.Pool) })

func newStates[S comparable]() *states[S] {
	t, ok := spareStates(reflect.TypeFor[S]()).Get().(*states[S])
	if !ok {
		t = &states[S]{masks: masksOf(reflect.TypeFor[S]()), seed: maphash.MakeSeed()}
	}
	t.resize(max(512, 1<<bits.Len(uint(3*len(t.list))))) // a sweep's next point is much like its last
	t.list, t.waiting = t.list[:0], 0
	return t
}

func (t *states[S]) release() { spareStates(reflect.TypeFor[S]()).Put(t) }

// resize makes so many empty slots: a power of two.
func (t *states[S]) resize(slots int) {
	t.slots, t.shift = append(t.slots[:0], make([]slot, slots)...), uint8(64-bits.TrailingZeros(uint(slots)))
}

var masksOf = generic.Memo(func(t reflect.Type) (masks []uint64) {
	bytes := make([]byte, (t.Size()+7)&^7)
	if !mark(bytes, t) {
		return nil
	}
	for word := range slices.Chunk(bytes, 8) {
		masks = append(masks, binary.NativeEndian.Uint64(word))
	}
	return masks
})

// mark sets the bytes that a type's values use, and reports whether equal values are alike in all of them.
func mark(bytes []byte, t reflect.Type) bool {
	plain := true
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for field := range t.Fields() {
			plain = plain && field.Name != "_" && mark(bytes[field.Offset:], field.Type)
		}
	case kind == reflect.Array:
		for i := range t.Len() {
			plain = plain && mark(bytes[i*int(t.Elem().Size()):], t.Elem())
		}
	case kind >= reflect.Bool && kind <= reflect.Uint64:
		for i := range t.Size() {
			bytes[i] = 0xff
		}
	default:
		return false
	}
	return plain
}

// copyOf copies a saved state to the place of the next one to wait.
func (t *states[S]) copyOf(id int) *S {
	if t.waiting == len(t.next) {
		t.next = append(t.next, padded[S]{})
	}
	next := &t.next[t.waiting].state
	*next = t.list[id]
	return next
}

func (t *states[S]) number(s S) int {
	t.next = append(t.next[:t.waiting], padded[S]{state: s})
	t.waiting++
	return int(t.numberFrom(t.waiting - 1)[0])
}

// numberFrom numbers the states that wait, but for the first so many.
func (t *states[S]) numberFrom(first int) []int32 {
	waiting := t.next[first:t.waiting]
	if more := len(waiting); len(t.list)+more > cap(t.list) {
		t.list = slices.Grow(t.list, max(more, len(t.list))) // doubling, where append would copy five times over
	}
	for 2*(len(t.list)+len(waiting)) > len(t.slots) {
		t.grow()
	}
	t.numbers, t.waiting = slices.Grow(t.numbers[:0], len(waiting))[:len(waiting)], first
	if len(t.masks) == 1 {
		t.numberWords(waiting)
	} else {
		t.numberWide(waiting)
	}
	return t.numbers
}

// word reads a state's bytes, eight at a time.
func (s *padded[S]) word(i int) uint64 { return *(*uint64)(unsafe.Add(unsafe.Pointer(s), 8*i)) }

// numberWords is for states of one word, which their hashes tell apart.
func (t *states[S]) numberWords(waiting []padded[S]) {
	slots, numbers, mask, shift := t.slots, t.numbers[:len(waiting)], t.masks[0], t.shift&63
	for i := range waiting {
		hash := waiting[i].word(0) & mask * hashFactor
		at := hash >> shift
		for slots[at].hash != hash && slots[at].number != 0 {
			at = (at + 1) & uint64(len(slots)-1)
		}
		if slots[at].number == 0 {
			slots[at] = slot{hash, t.keep(&waiting[i])}
		}
		numbers[i] = slots[at].number - 1
	}
}

func (t *states[S]) numberWide(waiting []padded[S]) {
	last := uint64(len(t.slots) - 1)
	for i := range waiting {
		s := &waiting[i]
		var hash uint64
		for w, mask := range t.masks {
			hash = (bits.RotateLeft64(hash, 32) ^ s.word(w)&mask) * hashFactor
		}
		if t.masks == nil {
			hash = maphash.Comparable(t.seed, s.state)
		}
		for at := hash >> (t.shift & 63); ; at++ {
			found := &t.slots[at&last]
			if found.number == 0 {
				*found = slot{hash, t.keep(s)}
			} else if found.hash != hash || s.state != t.list[found.number-1] {
				continue
			}
			t.numbers[i] = found.number - 1
			break
		}
	}
}

// keep adds a state to the list, which must have room, and gives its number plus 1.
func (t *states[S]) keep(s *padded[S]) int32 {
	t.list = t.list[:len(t.list)+1]
	t.list[len(t.list)-1] = s.state
	return int32(len(t.list))
}

func (t *states[S]) grow() {
	old := t.slots
	if t.slots, t.spare = t.spare, nil; len(old) <= largestSpare {
		t.spare = old
	}
	t.resize(2 * len(old))
	last := uint64(len(t.slots) - 1)
	for _, s := range old {
		if s.number != 0 {
			at := s.hash >> (t.shift & 63)
			for t.slots[at&last].number != 0 {
				at++
			}
			t.slots[at&last] = s
		}
	}
}
