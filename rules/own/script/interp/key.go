package interp

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/limits"
)

// A key is a value written as bytes: a tag, then a number, then any text or parts. Equal values have equal keys, and a
// key holds on to nothing else.
const (
	noneTag byte = iota
	boolTag
	intTag
	floatTag
	stringTag
	tupleTag
	structTag
	keptTag // one of Program.kept

	// A state has none of the rest.
	paramsTag
	endingTag
	unboundTag
	cellTag
	listTag
	dictTag
	setTag
	rangeTag // some of counting
	againTag // a list, dict or set that the key already holds
)

// ErrNoKey is the fault of a value that cannot be kept, such as a function made in a step.
var ErrNoKey = errors.New("this takes or gives a value that cannot be kept")

var errStateSize = fmt.Errorf("the state takes more than %d bytes, which is the limit; keep only what matters later, such as counts in place of a history",
	limits.StateBytes)

// A coder writes or reads one key.
type coder struct {
	thread   *Thread
	key      []byte
	most     int // the length that key may reach
	state    bool
	seen     []starlark.Value       // the lists, dicts and sets so far, but for kept ones
	refilled map[int]starlark.Value // by index in seen: those that are read into, and not made
	err      error
	names    map[string]*Names // that have been read, by key
}

func (t *Thread) startCoder(key []byte, state bool) *coder {
	c := &t.coder
	c.thread, c.key, c.most, c.state, c.seen, c.err = t, key, len(key)+limits.StateBytes, state, c.seen[:0], nil
	c.refilled = nil
	return c
}

// AppendState adds a state to a key. The error tells a user why it cannot be one.
func (t *Thread) AppendState(key []byte, v Value) ([]byte, error) {
	c := t.startCoder(key, true)
	c.append(v)
	t.work += (len(c.key) - len(key)) / 4
	return c.key, c.err
}

// AppendItems is AppendState for each item of something that a loop can go through.
func (t *Thread) AppendItems(key []byte, v starlark.Value) ([]byte, error) {
	all := t.iterate(Value{ref: v})
	c := t.startCoder(key, true)
	for i := 0; i < all.len() && c.err == nil; i++ {
		c.most = len(c.key) + limits.StateBytes
		c.append(ValueOf(all.at(i)))
	}
	return c.key, c.err
}

// AppendValue adds any value to a key, and reports whether a key can hold it.
func (t *Thread) AppendValue(key []byte, v Value) ([]byte, bool) {
	c := t.startCoder(key, false)
	c.append(v)
	return c.key, c.err == nil
}

// ValueFrom reads a key.
func (t *Thread) ValueFrom(key []byte) Value { return t.startCoder(key, false).read() }

func appendNumber(key []byte, n int) []byte {
	if -64 <= n && n < 64 {
		return append(key, byte(n<<1^n>>63))
	}
	return binary.AppendVarint(key, int64(n))
}

func appendText(key []byte, text string) []byte { return append(appendNumber(key, len(text)), text...) }

func (c *coder) head(tag byte, n int) { c.key = appendNumber(append(c.key, tag), n) }

func (c *coder) text(tag byte, text string) {
	if c.key = appendText(append(c.key, tag), text[:min(len(text), limits.StateBytes)]); len(c.key) > c.most {
		c.err = errStateSize
	}
}

// goesOn reports whether more may be written.
func (c *coder) goesOn() bool {
	if c.err == nil && len(c.key) > c.most {
		c.err = errStateSize
	}
	return c.err == nil
}

func (c *coder) append(v Value) {
	if !c.goesOn() {
		return
	}
	switch ref := v.ref.(type) {
	case nil:
		c.head(intTag, v.n)
	case starlark.NoneType:
		c.head(noneTag, 0)
	case starlark.Bool:
		c.head(boolTag, rules.Count(bool(ref)))
	case starlark.Int:
		n, ok := ref.Int64()
		if c.head(intTag, int(n)); !ok {
			c.err = fmt.Errorf("the state holds a number past %d, which is the limit", math.MaxInt64)
		}
	case starlark.Float:
		c.head(floatTag, int(math.Float64bits(float64(ref))))
	case starlark.String:
		c.text(stringTag, string(ref))
	case starlark.Tuple:
		c.tuple(ref)
	case *Struct:
		switch {
		case ref == c.thread.Params && !c.state:
			c.head(paramsTag, 0)
		case ref.number > 0 && !c.state:
			c.head(keptTag, ref.number-1)
		default:
			c.thread.readAll(ref)
			c.fields(structTag, ref.names, ref.fields)
		}
	default:
		c.appendOther(ref)
	}
}

func (c *coder) tuple(items starlark.Tuple) {
	if len(items) > 0 && !c.state {
		if first := ValueOf(items[0]).n; uint(first) < uint(len(counting)) && &items[0] == &counting[first] {
			c.head(rangeTag, first)
			c.key = appendNumber(c.key, len(items))
			return
		}
	}
	c.items(tupleTag, series{items: items})
}

// fieldNames writes names by their number, as a negative one, or else in full.
func (c *coder) fieldNames(tag byte, names *Names) {
	if names.number == 0 {
		names = cmp.Or(c.thread.program.namesByKey[names.key], names)
	}
	if names.number > 0 {
		c.head(tag, -names.number)
	} else {
		c.text(tag, names.key)
	}
}

func (c *coder) items(tag byte, items series) {
	c.head(tag, items.len())
	for i := 0; i < items.len() && c.err == nil; i++ {
		c.append(ValueOf(items.at(i)))
	}
}

func (c *coder) fields(tag byte, names *Names, values []Value) {
	c.fieldNames(tag, names)
	for i := 0; i < len(values) && c.err == nil; i++ {
		c.append(values[i])
	}
}

func (c *coder) appendOther(v starlark.Value) {
	if _, isFunction := v.(*Function); isFunction || !c.state && mutable(v) != nil {
		if number, kept := c.thread.program.numbers[v]; kept {
			c.head(keptTag, number)
			return
		}
	}
	if c.state {
		cure := map[string]string{
			"list": "; write tuple(...) around it", "dict": "; use struct(name = value, ...)", "set": "; write tuple(sorted(...)) around it",
		}[v.Type()]
		c.err = fmt.Errorf("the state holds a %s, but can hold only numbers, strings, True, False, None, tuples and structs%s", v.Type(), cure)
		return
	}
	if mutable(v) != nil {
		if i := slices.Index(c.seen, v); i >= 0 {
			c.head(againTag, i)
			return
		}
		c.seen = append(c.seen, v)
	}
	switch v := v.(type) {
	case *Ending:
		c.fields(endingTag, v.Names, v.Values)
		c.key = appendNumber(appendNumber(c.key, int(v.At.Line)), int(v.At.Column))
	case nothing:
		c.head(unboundTag, 0)
	case *cell:
		c.head(cellTag, 0)
		c.append(v.value)
	case *starlark.List:
		c.items(listTag, series{list: v})
	case *starlark.Dict:
		c.head(dictTag, v.Len())
		v.Entries()(func(key, value starlark.Value) bool {
			c.append(ValueOf(key))
			c.append(ValueOf(value))
			return c.err == nil
		})
	case *starlark.Set:
		c.head(setTag, v.Len())
		v.Elements()(func(item starlark.Value) bool {
			c.append(ValueOf(item))
			return c.err == nil
		})
	default:
		c.err = ErrNoKey
	}
}
