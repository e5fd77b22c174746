package interp

import (
	"sync"
	"unique"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules/core/generic"
)

// operations are those that the library has only in its evaluator. It does the unusual cases, and words the errors.
var operations = sync.OnceValue(func() starlark.StringDict {
	return generic.Must(starlark.ExecFileOptions(Dialect, new(starlark.Thread), "", `
def index(x, i): return x[i]
def set_index(x, i, v): x[i] = v
def slice(x, start, end, step): return x[start:end:step]
def extend(x, y): x += y; return x
def unite(x, y): x |= y; return x
`, nil))
})

// operate has the library do one of its operations. The caller charges for it.
func (t *Thread) operate(name string, args ...Value) Value {
	return t.inLibrary(args[0].ref, func() (starlark.Value, error) {
		return starlark.Call(&t.library, operations()[name], tupleOf(args), nil)
	})
}

// inLibrary runs the library's code, which will refuse to change its subject if a loop is going through that.
func (t *Thread) inLibrary(subject starlark.Value, run func() (starlark.Value, error)) Value {
	if t.isLooped(subject) {
		defer starlark.Iterate(subject).Done()
	}
	result, err := run()
	t.Check(err)
	return ValueOf(result)
}

// place gives the index of one of so many items. It counts from the end if it is negative.
func place(i Value, items int) (int, bool) {
	if i.n < 0 {
		i.n += items
	}
	return i.n, i.ref == nil && 0 <= i.n && i.n < items
}

// index is x[i].
func (t *Thread) index(x, i Value, at Position) Value {
	items, _ := x.series()
	if i, ok := place(i, items.len()); ok {
		return ValueOf(items.at(i))
	}
	t.at = at
	t.Weigh(i)
	if dict, ok := x.ref.(*starlark.Dict); ok {
		if v, found, err := dict.Get(i.Starlark()); err == nil && found { // else the library words the fault
			return ValueOf(v)
		}
	}
	if name, ok := i.ref.(starlark.String); ok {
		if table := t.tableOf(x); table != nil {
			row, err := table.Row(string(name))
			t.Check(err)
			return ValueOf(items.at(row))
		}
	}
	return t.operate("index", x, i)
}

// setIndex is x[i] = v.
func (t *Thread) setIndex(x, i, v Value, at Position) {
	t.at = at
	t.Weigh(i)
	if !t.isLooped(x.ref) {
		switch x := x.ref.(type) {
		case *starlark.List:
			if i, ok := place(i, x.Len()); ok {
				t.Check(x.SetIndex(i, v.Starlark()))
				return
			}
		case *starlark.Dict:
			t.Check(x.SetKey(i.Starlark(), v.Starlark()))
			return
		}
	}
	t.operate("set_index", x, i, v)
}

// slice is x[from:to:step].
func (t *Thread) slice(x, from, to, step Value, at Position) Value {
	t.at = at
	if items, ok := x.series(); ok && step.ref == starlark.None {
		start, startOK := sliceEnd(from, 0, items.len())
		if end, endOK := sliceEnd(to, items.len(), items.len()); startOK && endOK {
			return t.copyOf(items, start, max(0, end-start), x.isList())
		}
	}
	part := t.operate("slice", x, from, to, step)
	t.Charge(tableWork)
	t.chargeEach(starlark.Len(part.ref), 1)
	return part
}

// sliceEnd reads one end of a slice of so many items.
func sliceEnd(v Value, usual, items int) (int, bool) {
	if v.ref == starlark.None {
		return usual, true
	}
	i, _ := place(v, items)
	return max(0, min(i, items)), v.ref == nil
}

// field compiles x.name.
func (c *compiler) field(e *syntax.DotExpr) expr {
	before := c.node.reads
	owner, name := c.operand(e.X), unique.Make(e.Name.Name)
	if slot, isLocal := localSlot(e.X); isLocal {
		c.node.reads = before.with(c.code.fieldSet(fieldUse{slot, name}))
	}
	c.node.rolls = c.node.rolls || e.Name.Name == rollMethod
	bucket := bucketOf(e.Name.Name)
	return func(t *Thread) Value {
		x := owner.peek(t)
		s, ok := x.ref.(*Struct)
		if !ok {
			x = owner.expr(t)
			s, ok = x.ref.(*Struct)
		}
		if ok {
			if i := int(s.names.likeliest[bucket%nameBuckets]); i < len(s.fields) && s.names.handles[i] == name {
				return t.read(s, i)
			}
		}
		return t.field(x, e.Name.Name, PositionOf(e.Dot))
	}
}

func (t *Thread) read(s *Struct, field int) Value {
	if s == t.Params {
		t.Reads |= 1 << (uint(field) % 64)
	} else if s.firstCell > 0 {
		t.CellsRead.add(s.firstCell + field)
	}
	return s.fields[field]
}

// field is x.name.
func (t *Thread) field(x Value, name string, at Position) Value {
	if s, ok := x.ref.(*Struct); ok {
		if i, found := s.index(name); found {
			return t.read(s, i)
		}
	}
	if name == rollMethod {
		if table := t.tableOf(x); table != nil {
			return Value{ref: table.Roll}
		}
	}
	t.at = at
	if owner, ok := x.ref.(starlark.HasAttrs); ok {
		if method, err := owner.Attr(name); err == nil && method != nil { // else the library words the fault
			return Value{ref: method}
		}
	}
	v, err := starlark.EvalOptions(Dialect, &t.library, "", "x."+name, starlark.StringDict{"x": x.Starlark()})
	t.Check(err)
	return ValueOf(v)
}
