package interp

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules/core/limits"
)

// code is a compiled def or lambda.
type code struct {
	*resolve.Function
	first      *node
	nodes      []*node
	params     []string // without *args and **kwargs, which take the slots after them
	positional int      // how many of those need not be named
	slots      int      // for its variables and loops
	cells      []int    // the slots that inner functions share
	fields     []fieldUse
	rolls      bool
}

// A Function is one that a script defines.
type Function struct {
	Opaque
	code     *code
	defaults []Value // by parameter; unbound where there is none
	free     []*cell
	number   int // its place in Program.kept plus 1, or 0
}

func (c *compiler) function(f *resolve.Function) *code {
	made := &code{Function: f, slots: len(f.Locals)}
	c.program.routines++
	inner := &compiler{routine: c.program.routines, program: c.program, predeclared: c.predeclared, rolling: c.rolling, choosing: c.choosing, code: made}
	for _, param := range f.Params {
		if _, starred := param.(*syntax.UnaryExpr); !starred {
			made.params = append(made.params, f.Locals[len(made.params)].First.Name)
		}
	}
	made.positional = len(made.params) - f.NumKwonlyParams
	for slot, local := range f.Locals {
		if local.Scope == resolve.Cell {
			made.cells = append(made.cells, slot)
		}
	}
	end := inner.newNode(f.Pos, nil)
	end.run = func(t *Thread) bool { t.result = None; return true }
	made.first = inner.block(f.Body, end)
	made.findLive()
	c.program.LoopsToChoice = c.program.LoopsToChoice || slices.ContainsFunc(made.nodes, (*node).loopsToChoice)
	return made
}

// closure compiles the making of a function, with its defaults and the variables that it shares.
func (c *compiler) closure(f *resolve.Function) expr {
	var defaults []expr
	for _, param := range f.Params {
		switch param := param.(type) {
		case *syntax.BinaryExpr:
			defaults = append(defaults, c.expr(param.Y))
		case *syntax.Ident:
			defaults = append(defaults, constant(unbound))
		}
	}
	c.node.work += 2 + len(defaults) + len(f.FreeVars)
	compiled := c.function(f)
	return func(t *Thread) Value {
		made := &Function{code: compiled, defaults: make([]Value, len(defaults)), free: make([]*cell, len(f.FreeVars))}
		for i, value := range defaults {
			made.defaults[i] = value(t)
		}
		for i, shared := range f.FreeVars {
			if shared.Scope == resolve.Free {
				made.free[i] = t.function.free[shared.Index]
			} else {
				made.free[i] = t.locals[shared.Index].ref.(*cell)
			}
		}
		return Value{ref: made}
	}
}

func (t *Thread) callFunction(f *Function, args Args) Value {
	top, pausable := t.top, t.awaited
	t.awaited = false
	result := t.begin(frame{f, t.enter(f, args), f.code.first, pausable}, f.code.rolls)
	t.top = top
	return result
}

// enter gives a call its variables, on the stack.
func (t *Thread) enter(f *Function, args Args) []Value {
	c := f.code
	t.Charge(max(c.slots/8, c.slots-200)) // a large function pays for all its room
	locals := t.reserve(c.slots)
	for i := range locals {
		locals[i] = unbound
	}
	if args.Names == nil && len(args.Values) == c.positional && len(c.Params) == c.positional {
		for i, v := range args.Values { //nolint:staticcheck // copy is slower for so few
			locals[i] = v
		}
	} else {
		t.bind(f, args, locals)
	}
	for _, slot := range c.cells {
		locals[slot] = Value{ref: &cell{value: locals[slot]}}
	}
	return locals
}

// begin runs a call from its start, unless it rolls and the host has its result.
func (t *Thread) begin(call frame, rolls bool) Value {
	if rolls && len(t.frames) > 0 {
		if result, known := t.offer(call); known {
			return result
		}
	}
	return t.run(call)
}

// offer asks the host for the result of a call.
func (t *Thread) offer(call frame) (Value, bool) {
	t.push(call)
	t.at = call.next.at
	result, known := t.Host.Enter()
	t.pop()
	return result, known
}

// run runs a call from its next node to its end.
func (t *Thread) run(call frame) Value {
	if len(t.callers) > limits.Nesting {
		t.fail(errCalls)
	}
	loops := len(t.looped)
	t.push(call)
	for n := call.next; n != nil; {
		t.at, t.next = n.at, n
		if (n.rolls || n.chooses) && call.pausable && t.Host.Checkpoint() {
			t.paused = true
			break
		}
		if t.Charge(n.work); n.run(t) {
			n = n.yes
		} else {
			n = n.no
		}
	}
	t.pop()
	t.looped = t.looped[:loops]
	return t.result
}

// bind gives each parameter its argument or default.
func (t *Thread) bind(f *Function, args Args, locals []Value) {
	c, given := f.code, args.Positional()
	switch {
	case len(c.Params) == 0:
		t.Failf("function %s accepts no arguments (%d given)", c.Name, len(args.Values))
	case len(given) > c.positional && !c.HasVarargs:
		atMost := map[bool]string{true: "at most "}[slices.ContainsFunc(f.defaults[:c.positional], Value.isBound)]
		t.Failf("function %s accepts %s%d positional argument%s (%d given)", c.Name, atMost, c.positional, plural(c.positional), len(given))
	}
	taken, slot := copy(locals[:c.positional], given), len(c.params)
	if c.HasVarargs {
		locals[slot] = Value{ref: tupleOf(given[taken:])}
		slot++
	}
	var others *starlark.Dict
	if c.HasKwargs {
		others = t.newDict(t.at)
		locals[slot] = Value{ref: others}
	}
	for name, v := range args.Named {
		t.Charge(len(c.params) / 8)
		switch i := slices.Index(c.params, name); {
		case i >= 0 && locals[i].isBound():
			t.Failf("function %s got multiple values for parameter %q", c.Name, name)
		case i >= 0:
			locals[i] = v
		case others == nil:
			t.Failf("function %s got an unexpected keyword argument %q", c.Name, name)
		default:
			t.Check(others.SetKey(starlark.String(name), v.Starlark()))
		}
	}
	var missing []string
	for i, name := range c.params {
		if !locals[i].isBound() {
			if locals[i] = f.defaults[i]; !locals[i].isBound() {
				missing = append(missing, name)
			}
		}
	}
	if missing != nil {
		t.Failf("function %s missing %d argument%s (%s)", c.Name, len(missing), plural(len(missing)), strings.Join(missing, ", "))
	}
}

func plural(n int) string { return map[bool]string{true: "s"}[n != 1] }

// Accepts reports whether the function can be called with so many arguments.
func (f *Function) Accepts(n int) bool {
	required := slices.IndexFunc(f.defaults[min(n, len(f.defaults)):], func(v Value) bool { return !v.isBound() })
	return (n <= f.code.positional || f.code.HasVarargs) && required < 0
}

// At is where the function is defined.
func (f *Function) At() Position { return PositionOf(f.code.Pos) }

// held gives its defaults, and the variables that it shares.
func (f *Function) held() starlark.Tuple {
	held := tupleOf(f.defaults)
	for _, shared := range f.free {
		held = append(held, shared.value.Starlark())
	}
	return held
}

// Name is that of its def, or "lambda".
func (f *Function) Name() string { return f.code.Name }

func (f *Function) String() string { return fmt.Sprintf("<function %s>", f.Name()) }

// Type implements starlark.Value.
func (*Function) Type() string { return "function" }

// Hash implements starlark.Value.
func (f *Function) Hash() (uint32, error) { return starlark.String(f.Name()).Hash() }

// Freeze implements starlark.Value.
func (f *Function) Freeze() { f.held().Freeze() }
