package interp

import (
	"encoding/binary"
	"math"

	"go.starlark.net/starlark"
)

func (c *coder) number() int {
	if first := int(c.key[0]); first < 0x80 {
		c.key = c.key[1:]
		return first>>1 ^ -(first & 1)
	}
	n, size := binary.Varint(c.key)
	c.key = c.key[size:]
	return int(n)
}

func (c *coder) take(n int) []byte {
	taken := c.key[:n]
	c.key = c.key[n:]
	return taken
}

// read takes one value from the front of the key.
func (c *coder) read() Value {
	tag, n := c.take(1)[0], c.number()
	switch tag {
	case intTag:
		return Int(n)
	case noneTag:
		return None
	case boolTag:
		return Bool(n == 1)
	case floatTag:
		return Value{ref: starlark.Float(math.Float64frombits(uint64(n)))}
	case stringTag:
		return c.thread.text(c.take(n))
	case keptTag:
		return Value{ref: c.thread.program.kept[n]}
	case paramsTag:
		return Value{ref: c.thread.Params}
	case unboundTag:
		return unbound
	case cellTag:
		return Value{ref: &cell{value: c.read()}}
	case rangeTag:
		return Value{ref: starlark.Tuple(counting[n:][:c.number()])}
	case againTag:
		return Value{ref: c.seen[n]}
	case structTag:
		s := c.thread.emptyStruct(c.readNames(n))
		c.readEach(s.fields)
		return Value{ref: s}
	case endingTag:
		end := c.thread.emptyEnding(c.readNames(n))
		c.readEach(end.Values)
		end.At = Position{int32(c.number()), int32(c.number())}
		return Value{ref: end}
	case dictTag, setTag:
		return c.readTable(n, tag == dictTag)
	}
	made, items := c.thread.makeSequence(n, tag == listTag)
	if tag == listTag {
		if list, ok := c.refilled[len(c.seen)].(*starlark.List); ok {
			*list, made.ref = *starlark.NewList(items), list
		}
		c.seen = append(c.seen, made.ref)
	}
	for i := range items {
		if c.key[0] == intTag {
			c.key = c.key[1:]
			items[i] = whole(c.number())
		} else {
			items[i] = c.read().Starlark()
		}
	}
	return made
}

// readNames reads what fieldNames wrote, after its number.
func (c *coder) readNames(size int) *Names {
	if size < 0 {
		return c.thread.program.fieldNames[-size-1]
	}
	key := c.take(size)
	names := c.names[string(key)]
	if names == nil {
		var list []string
		for r := (coder{key: key}); len(r.key) > 0; {
			list = append(list, string(r.take(r.number())))
		}
		if names = NewNames(list); len(c.names) < mostTexts {
			c.names[names.key] = names
		}
	}
	return names
}

func (c *coder) readEach(values []Value) {
	for i := range values {
		values[i] = c.read()
	}
}

func (c *coder) readTable(n int, isDict bool) Value {
	dict, set := new(starlark.Dict), new(starlark.Set)
	switch old := c.refilled[len(c.seen)].(type) {
	case *starlark.Dict:
		dict = old
		c.thread.Check(dict.Clear())
	case *starlark.Set:
		set = old
		c.thread.Check(set.Clear())
	}
	table := starlark.Value(set)
	if isDict {
		table = dict
	}
	c.seen = append(c.seen, table)
	for range n {
		key := c.read()
		if c.thread.Weigh(key); isDict {
			c.thread.Check(dict.SetKey(key.Starlark(), c.read().Starlark()))
		} else {
			c.thread.Check(set.Insert(key.Starlark()))
		}
	}
	return Value{ref: table}
}
