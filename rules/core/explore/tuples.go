package explore

import (
	"hash/maphash"
	"unsafe"
)

// Tuples numbers distinct tuples of whole numbers in the order that they are first seen.
type Tuples struct {
	width  int
	count  int
	values []int   // tuple i is values[i*width:][:width]
	slots  []int32 // open addressing: a tuple's number plus 1, or 0 for none; the length is a power of two
	seed   maphash.Seed
	base   uint64 // a power of two, which every value of a packed tuple is below
	recent [1 << recentBits]struct {
		key    uint64 // a packed tuple plus 1, or 0 for none
		number int
	}
}

const (
	fewestSlots = 1024
	recentBits  = 10
)

// NewTuples makes an empty table of tuples of one width.
func NewTuples(width int) *Tuples {
	t := &Tuples{slots: make([]int32, fewestSlots), seed: maphash.MakeSeed()}
	t.Reset(width)
	return t
}

// Len is how many tuples have been seen.
func (t *Tuples) Len() int { return t.count }

// At gives the tuple with a number. The caller must not change it.
func (t *Tuples) At(i int) []int { return t.values[i*t.width:][:t.width] }

// Number gives a tuple's number. Most tuples are a few small values, and are found by their packed form.
func (t *Tuples) Number(tuple []int) int {
	key, all, base := uint64(0), 0, t.base
	for _, v := range tuple {
		key, all = key*base+uint64(v), all|v
	}
	if uint64(all) >= base {
		return t.lookUp(tuple)
	}
	recent := &t.recent[key*0x9E3779B97F4A7C15>>(64-recentBits)]
	if recent.key != key+1 {
		recent.key, recent.number = key+1, t.lookUp(tuple)
	}
	return recent.number
}

func (t *Tuples) lookUp(tuple []int) int {
	slot := t.slot(tuple)
	if *slot != 0 {
		return int(*slot - 1)
	}
	t.values = append(t.values, tuple...)
	t.count++
	*slot = int32(t.count)
	if 4*t.count > len(t.slots) {
		t.slots = make([]int32, 4*len(t.slots))
		for i := range t.count {
			*t.slot(t.At(i)) = int32(i + 1)
		}
	}
	return t.count - 1
}

// slot finds where a tuple is, or would go.
func (t *Tuples) slot(tuple []int) *int32 {
	key := bytesOf(tuple)
	for i := maphash.String(t.seed, key); ; i++ {
		if slot := &t.slots[i&uint64(len(t.slots)-1)]; *slot == 0 || bytesOf(t.At(int(*slot-1))) == key {
			return slot
		}
	}
}

// bytesOf views a tuple as a string, which is hashed and compared many bytes at a time. It must not be kept.
func bytesOf(tuple []int) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(tuple))), len(tuple)*int(unsafe.Sizeof(tuple[0])))
}

// Reset forgets every tuple.
func (t *Tuples) Reset(width int) {
	if len(t.slots) > max(fewestSlots, 64*t.count) {
		t.slots = make([]int32, fewestSlots)
	}
	t.width, t.count, t.values, t.base = width, 0, t.values[:0], 1<<(63/max(1, width))
	clear(t.recent[:])
	clear(t.slots)
}
