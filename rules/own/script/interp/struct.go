package interp

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unique"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules/core/generic"
)

// Names are those of a call's named arguments, or of a struct's fields. They are worked out once for each call in the source.
type Names struct {
	List      []string
	key       string // all of them, as a key holds them
	number    int    // stands for them in a key: their place in Program.fieldNames plus 1, or 0
	handles   []unique.Handle[string]
	likeliest [nameBuckets]uint8 // by bucket: the index of the last name in it
	sorted    *Names
	places    []int // by name: its index in sorted
}

const nameBuckets = 64

func bucketOf(name string) uint8 { return uint8(crc32.ChecksumIEEE([]byte(name)) % nameBuckets) }

var noNames = NewNames(nil)

// NewNames keeps a list of names.
func NewNames(list []string) *Names {
	var key []byte
	for _, name := range list {
		key = appendText(key, name)
	}
	n := &Names{List: list, key: string(key), places: make([]int, len(list))}
	if n.sorted = n; !slices.IsSorted(list) {
		n.sorted = NewNames(slices.Sorted(slices.Values(list)))
	}
	for i, name := range list {
		n.places[i], _ = slices.BinarySearch(n.sorted.List, name)
		n.handles, n.likeliest[bucketOf(name)] = append(n.handles, unique.Make(name)), uint8(i)
	}
	return n
}

// A Struct is a value with named fields, which never change. It behaves as the library's starlarkstruct does.
type Struct struct {
	Opaque
	names     *Names // in rising order
	fields    []Value
	number    int // its place in Program.kept plus 1, or 0
	firstCell int // if it is a row of a table, the number of its first field among all cells, from 1
	// Row is its name, if it is a row of a table that has those.
	Row string
}

// NewStruct makes a struct from distinct names, and a value for each.
func (t *Thread) NewStruct(names *Names, values []Value) *Struct {
	s := t.emptyStruct(names.sorted)
	for i, v := range values {
		s.fields[names.places[i]] = v
	}
	return s
}

func (t *Thread) emptyStruct(sorted *Names) *Struct {
	s := &t.structs.take(1)[0]
	*s = Struct{names: sorted, fields: t.values.take(len(sorted.List))}
	return s
}

func (s *Struct) index(name string) (int, bool) { return slices.BinarySearch(s.names.List, name) }

// plus is s + other: a copy of s with the other's fields in place of its own.
func (t *Thread) plus(s, other *Struct) *Struct {
	sum := t.emptyStruct(s.names)
	copy(sum.fields, s.fields)
	for i, name := range other.names.List {
		at, found := s.index(name)
		if !found {
			names := NewNames(slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.names.List, other.names.List)))))
			return t.plus(t.plus(t.emptyStruct(names), s), other)
		}
		sum.fields[at] = other.fields[i]
	}
	return sum
}

// Fields gives each name and value, in rising order of name.
func (s *Struct) Fields(yield func(string, starlark.Value) bool) {
	for i, name := range s.names.List {
		if !yield(name, s.fields[i].Starlark()) {
			return
		}
	}
}

func (s *Struct) String() string {
	var fields []string
	for name, v := range s.Fields {
		fields = append(fields, name+" = "+v.String())
	}
	return "struct(" + strings.Join(fields, ", ") + ")"
}

// Type implements starlark.Value.
func (*Struct) Type() string { return "struct" }

// Hash implements starlark.Value.
func (s *Struct) Hash() (uint32, error) { return tupleOf(s.fields).Hash() }

// Freeze implements starlark.Value.
func (s *Struct) Freeze() { tupleOf(s.fields).Freeze() }

// AttrNames implements starlark.HasAttrs.
func (s *Struct) AttrNames() []string { return slices.Clone(s.names.List) }

// Attr implements starlark.HasAttrs.
func (s *Struct) Attr(name string) (starlark.Value, error) {
	if i, found := s.index(name); found {
		return s.fields[i].Starlark(), nil
	}
	return nil, starlark.NoSuchAttrError(fmt.Sprintf("struct has no .%s attribute", name))
}

// CompareSameType implements starlark.Comparable.
func (s *Struct) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	other := y.(*Struct)
	switch {
	case op != syntax.EQL && op != syntax.NEQ:
		return false, fmt.Errorf("struct %s struct not implemented", op)
	case s.names.key != other.names.key:
		return op == syntax.NEQ, nil
	}
	return tupleOf(s.fields).CompareSameType(op, tupleOf(other.fields), depth)
}

func tupleOf(values []Value) starlark.Tuple { return generic.Map(values, Value.Starlark) }

// An Ending is what a script's done(...) gives: its named arguments, as they were written.
type Ending struct {
	Opaque
	At     Position
	Names  *Names
	Values []Value
}

// NewEnding makes an ending of the arguments, all named, of the builtin that is being called.
func (t *Thread) NewEnding(args Args) Value {
	end := t.emptyEnding(cmp.Or(args.Names, noNames))
	end.At = t.at
	copy(end.Values, args.Values)
	return Value{ref: end}
}

func (t *Thread) emptyEnding(names *Names) *Ending {
	end := &t.endings.take(1)[0]
	end.Names, end.Values = names, t.values.take(len(names.List))
	return end
}

func (*Ending) String() string { return "done(...)" }

// Type implements starlark.Value.
func (*Ending) Type() string { return "done(...)" }
