package interp

import (
	"slices"

	"go.starlark.net/starlark"
)

// A series is the items of a tuple or a list. It has four words, which is the most that Go keeps in registers.
type series struct {
	items []starlark.Value
	list  *starlark.List
}

// An iterable is what a loop goes through: a series, or else a range that is too long to list.
type iterable struct {
	series
	long *longRange
}

type longRange struct{ starlark.Indexable }

// series gives the items of a list or a tuple.
func (v Value) series() (series, bool) {
	switch ref := v.ref.(type) {
	case *starlark.List:
		return series{list: ref}, true
	case starlark.Tuple:
		return series{items: ref}, true
	}
	return series{}, false
}

// AppendItems adds those of a list or a tuple to others, and reports whether v is one.
func (v Value) AppendItems(others []starlark.Value) ([]starlark.Value, bool) {
	items, ok := v.series()
	for i := range items.len() {
		others = append(others, items.at(i))
	}
	return others, ok
}

func (s series) len() int {
	if s.list != nil {
		return s.list.Len()
	}
	return len(s.items)
}

func (s series) at(i int) starlark.Value {
	if s.list != nil {
		return s.list.Index(i)
	}
	return s.items[i]
}

// fill copies items, from the first that is given, until there is no more room.
func (s series) fill(room []starlark.Value, first int) {
	for i := range room {
		room[i] = s.at(first + i)
	}
}

func (s *iterable) len() int {
	if s.long != nil {
		return s.long.Len()
	}
	return s.series.len()
}

func (s *iterable) at(i int) starlark.Value {
	if s.long != nil {
		return s.long.Index(i)
	}
	return s.series.at(i)
}

func (t *Thread) iterate(v Value) iterable {
	if items, ok := v.series(); ok {
		return iterable{series: items}
	}
	other, ok := v.ref.(starlark.Iterable)
	if !ok {
		t.Failf("%s value is not iterable", v.Starlark().Type())
	}
	if long, ok := other.(starlark.Indexable); ok && long.Len() > 64 {
		return iterable{long: &longRange{long}}
	}
	items := slices.AppendSeq(make(starlark.Tuple, 0, max(0, starlark.Len(other))), starlark.Elements(other))
	t.Charge(len(items))
	return iterable{series: series{items: items}}
}

// counting holds the numbers from 0, for a short range and for platforms on which making one takes memory.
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
