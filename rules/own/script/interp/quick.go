package interp

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules"
)

// A shortcut does the usual case of one of the library's functions or methods, or reports false. A method's receiver
// comes first among the arguments.
type shortcut func(t *Thread, args []Value) (Value, bool)

var (
	quickFunctions = map[string]shortcut{
		"len": quickLen, "int": quickInt, "abs": quickAbs, "sorted": quickSorted, "sum": quickSum,
		"min": quickExtreme(-1), "max": quickExtreme(1), "list": quickCopy(true), "tuple": quickCopy(false),
	}
	quickMethods = map[string]shortcut{"append": quickAppend, "get": quickGet}
)

// quickCall compiles a call that has a shortcut, or gives nil.
func (c *compiler) quickCall(e *syntax.CallExpr) expr {
	function := c.builtinNamed(e.Fn)
	method, _ := e.Fn.(*syntax.DotExpr)
	quick, given := quickFunctions[BuiltinName(e.Fn)], e.Args
	if method != nil {
		quick, given = quickMethods[method.Name.Name], slices.Concat([]syntax.Expr{method.X}, e.Args)
	}
	if quick == nil || len(e.Args) == 0 || !allPositional(e.Args) {
		return nil
	}
	if list, ok := e.Args[0].(*syntax.Comprehension); ok && function == starlark.Universe["len"] && len(e.Args) == 1 && !list.Curly && !c.rollsForEach(list) {
		defer c.nest()()
		return c.length(list)
	}
	values, at := c.arguments(e, given), PositionOf(e.Lparen)
	return func(t *Thread) Value {
		args := t.reserve(len(values))
		for i, value := range values {
			args[i] = value(t)
		}
		t.at = at
		result, done := quick(t, args)
		if !done && function != nil {
			result = t.call(Value{ref: function}, Args{Values: args})
		} else if !done {
			callee := t.field(args[0], method.Name.Name, PositionOf(method.Dot))
			t.at = at
			result = t.call(callee, Args{Values: args[1:]})
		}
		t.top -= len(values)
		return result
	}
}

func quickLen(_ *Thread, args []Value) (Value, bool) {
	items, ok := args[0].series()
	return Value{n: items.len()}, ok && len(args) == 1
}

func quickInt(_ *Thread, args []Value) (Value, bool) {
	b, ok := args[0].ref.(starlark.Bool)
	return Value{n: rules.Count(bool(b))}, ok && len(args) == 1
}

func quickAbs(_ *Thread, args []Value) (Value, bool) {
	return Int(max(args[0].n, -args[0].n)), args[0].ref == nil && len(args) == 1
}

// quickExtreme is max for the sign 1, and min for -1.
func quickExtreme(sign int) shortcut {
	return func(t *Thread, args []Value) (Value, bool) {
		best := math.MinInt
		if len(args) > 1 {
			for _, v := range args {
				if v.ref != nil {
					return None, false
				}
				best = max(best, sign*v.n)
			}
			return Value{n: sign * best}, true
		}
		items, _ := args[0].series()
		for i := range items.len() {
			v := ValueOf(items.at(i))
			if v.ref != nil {
				return None, false
			}
			best = max(best, sign*v.n)
		}
		t.Charge(items.len())
		return Value{n: sign * best}, items.len() > 0
	}
}

func quickSum(t *Thread, args []Value) (Value, bool) {
	items, ok := args[0].series()
	total := 0
	for i := range items.len() {
		v := ValueOf(items.at(i))
		if b, isBool := v.ref.(starlark.Bool); isBool {
			v.n = rules.Count(bool(b))
		} else if v.ref != nil {
			return None, false
		}
		total += v.n
	}
	t.Charge(items.len())
	return Int(total), ok && len(args) == 1
}

func quickSorted(t *Thread, args []Value) (Value, bool) {
	items, ok := args[0].series()
	if !ok || len(args) > 1 {
		return None, false
	}
	numbers := make([]int, 0, 32)
	for i := range items.len() {
		v := ValueOf(items.at(i))
		if v.ref != nil {
			return None, false
		}
		numbers = append(numbers, v.n)
	}
	t.Charge(4 * len(numbers))
	slices.Sort(numbers)
	return t.ListOf(numbers), true
}

// ListOf makes a list of whole numbers.
func (t *Thread) ListOf(numbers []int) Value {
	list, items := t.NewList(len(numbers))
	for i, n := range numbers {
		items[i] = whole(n)
	}
	return list
}

func quickCopy(toList bool) shortcut {
	return func(t *Thread, args []Value) (Value, bool) {
		items, ok := args[0].series()
		if !ok || len(args) > 1 {
			return None, false
		}
		return t.copyOf(items, 0, items.len(), toList), true
	}
}

func quickAppend(t *Thread, args []Value) (Value, bool) {
	list, ok := args[0].ref.(*starlark.List)
	return None, ok && len(args) == 2 && !t.isLooped(list) && list.Append(args[1].Starlark()) == nil
}

func quickGet(t *Thread, args []Value) (Value, bool) {
	dict, ok := args[0].ref.(*starlark.Dict)
	if !ok || len(args) > 3 {
		return None, false
	}
	t.Weigh(args[1])
	switch v, found, err := dict.Get(args[1].Starlark()); {
	case found:
		return ValueOf(v), true
	case len(args) == 3:
		return args[2], err == nil
	default:
		return None, err == nil
	}
}
