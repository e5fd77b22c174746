package interp

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Args are a call's arguments, the named ones last. They last only as long as the call.
type Args struct {
	Values []Value
	Names  *Names // nil if none is named
}

// Positional gives the arguments that are not named.
func (a Args) Positional() []Value {
	if a.Names == nil {
		return a.Values
	}
	return a.Values[:len(a.Values)-len(a.Names.List)]
}

// Named gives each of the others.
func (a Args) Named(yield func(string, Value) bool) {
	for i, v := range a.Values[len(a.Positional()):] {
		if !yield(a.Names.List[i], v) {
			return
		}
	}
}

// forLibrary gives the arguments as the library takes them.
func (a Args) forLibrary() (positional starlark.Tuple, named []starlark.Tuple) {
	for name, v := range a.Named {
		named = append(named, starlark.Tuple{starlark.String(name), v.Starlark()})
	}
	return tupleOf(a.Positional()), named
}

// Unpack weighs a builtin's arguments, and reads them as starlark.UnpackArgs does.
func (t *Thread) Unpack(name string, args Args, pairs ...any) {
	t.Weigh(args.Values...)
	positional, named := args.forLibrary()
	t.Check(starlark.UnpackArgs(name, positional, named, pairs...))
}

// A Builtin is a function written in Go. It charges the thread for its own work.
type Builtin struct {
	Opaque
	Name    string
	Rolls   bool // checkpoints go before it
	Lists   bool // what it rolls is a list
	Chooses bool // the same
	Rounds  bool // the host may solve a for over it round by round
	Call    func(*Thread, Args) Value
}

func (b *Builtin) String() string { return fmt.Sprintf("<built-in function %s>", b.Name) }

// Type implements starlark.Value.
func (*Builtin) Type() string { return "builtin_function_or_method" }

// Hash implements starlark.Value.
func (b *Builtin) Hash() (uint32, error) { return starlark.String(b.Name).Hash() }

func (t *Thread) call(callee Value, args Args) Value {
	switch f := callee.ref.(type) {
	case *Function:
		return t.callFunction(f, args)
	case *Builtin:
		return f.Call(t, args)
	case *starlark.Builtin:
		return t.callLibrary(f, args)
	}
	t.Failf("invalid call of non-function (%s)", callee.Starlark().Type())
	return None
}

func allPositional(args []syntax.Expr) bool {
	return !slices.ContainsFunc(args, func(arg syntax.Expr) bool {
		op, _, _ := Argument(arg)
		return op != syntax.ILLEGAL
	})
}

// Argument parts name = value, *value and **value. The operator of any other is ILLEGAL.
func Argument(arg syntax.Expr) (op syntax.Token, name string, value syntax.Expr) {
	if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
		return syntax.EQ, named.X.(*syntax.Ident).Name, named.Y
	}
	if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
		return spread.Op, "", spread.X
	}
	return syntax.ILLEGAL, "", arg
}

func (c *compiler) call(e *syntax.CallExpr) expr {
	if quick := c.quickCall(e); quick != nil {
		return quick
	}
	if method, ok := e.Fn.(*syntax.DotExpr); ok && method.Name.Name == rollMethod {
		c.node.rolls = true
	}
	return c.callOf(e, c.expr(e.Fn))
}

// callOf compiles a call's arguments, and gives them to a callee.
func (c *compiler) callOf(e *syntax.CallExpr, callee expr) expr {
	at := PositionOf(e.Lparen)
	var (
		values  []expr
		list    []string
		names   *Names
		spreads = map[syntax.Token]expr{}
	)
	for _, arg := range e.Args { // the resolver has put them in order
		switch op, name, value := Argument(arg); op {
		case syntax.STAR, syntax.STARSTAR:
			spreads[op] = c.expr(value)
		case syntax.EQ:
			list, values = append(list, name), append(values, c.expr(value))
		default:
			values = append(values, c.expr(value))
		}
	}
	if list != nil {
		names = c.program.internNames(list)
	}
	awaited := e == c.awaited
	return func(t *Thread) Value {
		f, top := callee(t), t.top
		args := Args{t.reserve(len(values)), names}
		for i, value := range values {
			args.Values[i] = value(t)
		}
		if len(spreads) > 0 {
			args = t.spread(args, spreads[syntax.STAR], spreads[syntax.STARSTAR], at)
		}
		if t.at = at; awaited {
			_, isFunction := f.ref.(*Function)
			t.awaited = isFunction && t.pausable
		}
		result := t.call(f, args)
		t.top = top
		return result
	}
}

// spread adds the items of *list and **dict to a call's arguments. Either may be nil.
func (t *Thread) spread(args Args, list, dict expr, at Position) Args {
	more, moreNamed := Value{ref: starlark.Tuple{}}, Value{ref: new(starlark.Dict)}
	if list != nil {
		more = list(t)
	}
	if dict != nil {
		moreNamed = dict(t)
	}
	t.at = at
	t.Weigh(more)
	mapping, ok := moreNamed.ref.(*starlark.Dict)
	if !ok {
		t.Failf("argument after ** must be a mapping, not %s", moreNamed.Starlark().Type())
	} else if dict != nil {
		t.Weigh(moreNamed)
	}
	var names []string
	var named []Value
	for name, v := range args.Named {
		names, named = append(names, name), append(named, v)
	}
	written := len(names)
	for key, v := range mapping.Entries() {
		name, ok := key.(starlark.String)
		if !ok {
			t.Failf("keywords must be strings, not %s", key.Type())
		} else if slices.Contains(names[:written], string(name)) {
			t.Failf("got multiple values for parameter %s", name)
		}
		names, named = append(names, string(name)), append(named, ValueOf(v))
	}
	if _, ok := more.ref.(starlark.Iterable); !ok {
		t.Failf("argument after * must be iterable, not %s", more.Starlark().Type())
	}
	all := Args{Values: slices.Clone(args.Positional())}
	for items, i := t.iterate(more), 0; i < items.len(); i++ {
		all.Values = append(all.Values, ValueOf(items.at(i)))
	}
	if all.Values = append(all.Values, named...); names != nil {
		all.Names = NewNames(names)
	}
	return all
}
