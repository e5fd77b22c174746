package interp

import (
	"strings"

	"go.starlark.net/starlark"
)

// callLibrary calls one of the library's functions or methods, and charges for its work before it is done.
func (t *Thread) callLibrary(b *starlark.Builtin, args Args) Value {
	t.chargeCall(b, args)
	positional, named := args.forLibrary()
	if name := b.Name(); name == "sorted" || name == "min" || name == "max" {
		if name == "sorted" && len(positional) > 1 {
			positional[1] = t.key(positional[1])
		}
		for _, pair := range named {
			if pair[0] == starlark.String("key") {
				pair[1] = t.key(pair[1])
			}
		}
		if len(positional) > 0 { // the key must not change what is being sorted
			t.looped = append(t.looped, mutable(positional[0]))
			defer func(loops int) { t.looped = t.looped[:loops] }(len(t.looped) - 1)
		}
	}
	result := t.inLibrary(b.Receiver(), func() (starlark.Value, error) { return b.CallInternal(&t.library, positional, named) })
	if _, large := result.ref.(starlark.Int); large {
		t.Weigh(result)
	}
	return result
}

// mutable gives a list, dict or set, and nil for anything else.
func mutable(v starlark.Value) starlark.Value {
	switch v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
		return v
	}
	return nil
}

// key lets the library call a key function. It weighs what that returns, since it will be compared.
func (t *Thread) key(f starlark.Value) starlark.Value {
	if kind := f.Type(); kind != "function" && kind != "builtin_function_or_method" {
		return f
	}
	at := t.at
	return starlark.NewBuiltin("key", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		t.at = at
		result := t.call(Value{ref: f}, Args{Values: []Value{ValueOf(args[0])}})
		t.Weigh(result)
		return result.Starlark(), nil
	})
}

func (t *Thread) chargeCall(b *starlark.Builtin, args Args) {
	name, receiver := b.Name(), b.Receiver()
	_, onList := receiver.(*starlark.List)
	switch name {
	case "append", "len", "type", "bool":
		return
	case "pop", "insert", "get", "setdefault", "add", "discard", "extend":
		if onList && name != "extend" { // the rest are moved up
			t.Charge(starlark.Len(receiver) / 16)
		} else {
			t.Weigh(args.Values[:min(1, len(args.Values))]...)
		}
		return
	}
	weight := t.Weigh(args.Values...)
	if args.Names != nil {
		weight += len(args.Names.key) / 2
		t.Charge(len(args.Names.key) / 2)
	}
	if receiver != nil {
		t.weighAt(receiver, 0)
	}
	text, onText := receiver.(starlark.String)
	switch {
	case onText:
		t.chargeText(name, string(text), weight)
	case name == "sorted" || name == "enumerate" || name == "zip":
		t.chargeEach(weight, 4)
	case name == "dir":
		t.Charge(100)
	case name == "int":
		t.chargeEach(weight, weight/1000) // reading digits is quadratic
	case name == "dict" || name == "set" || receiver != nil && !onList:
		t.chargeTable(weight)
	}
}

// chargeText charges for the methods of a string whose work is the product of its size and their arguments'.
func (t *Thread) chargeText(method, text string, weight int) {
	switch method {
	case "format":
		t.chargeEach(strings.Count(text, "{"), weight)
	case "join", "replace", "strip", "lstrip", "rstrip":
		t.chargeEach(len(text), weight)
	}
}
