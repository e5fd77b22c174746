package interp

import (
	"unsafe"

	"go.starlark.net/starlark"
)

// words are the two that make up an interface. Going by them saves most of the cost of small numbers and of tuples.
type words struct{ kind, data unsafe.Pointer }

func wordsOf(v *starlark.Value) *words { return (*words)(unsafe.Pointer(v)) }

// counting holds the numbers from 0, as the library has them.
var counting = func() (numbers [1024]starlark.Value) {
	for n := range numbers {
		numbers[n] = starlark.MakeInt(n)
	}
	return numbers
}()

func whole(n int) starlark.Value {
	if uint(n) < uint(len(counting)) {
		return counting[n]
	}
	return starlark.MakeInt(n)
}

// counted finds a value in counting, or may miss it. On 64-bit Unix the library keeps a small number as an address that
// counts up with it, which gives the place to look.
func counted(v starlark.Value) (int, bool) {
	given := *(*words)(unsafe.Pointer(&v))
	n := (uintptr(given.data) - uintptr(wordsOf(&counting[0]).data)) % uintptr(len(counting))
	return int(n), given == *wordsOf(&counting[n])
}

// tupleAt makes a value of a tuple without copying it to the heap. The tuple must not change while the value is used.
func tupleAt(tuple *starlark.Tuple) starlark.Value {
	v := starlark.Value(starlark.Tuple(nil))
	wordsOf(&v).data = unsafe.Pointer(tuple)
	return v
}

// itemsOf gives the slice that the library's list begins with. TestTheLibrarysLayout holds it to that.
func itemsOf(list *starlark.List) []starlark.Value { return *(*[]starlark.Value)(unsafe.Pointer(list)) }
