package interp

import (
	"cmp"
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules"
	"portent/rules/core/limits"
)

// ownBuiltins are what every program has besides the library's.
var ownBuiltins = []*Builtin{{Name: "struct", Call: makeStruct}, {Name: "sum", Call: sum}, {Name: "pow", Call: pow}}

func makeStruct(t *Thread, args Args) Value {
	if len(args.Positional()) > 0 {
		t.Failf("struct: unexpected positional arguments")
	}
	return Value{ref: t.NewStruct(cmp.Or(args.Names, noNames), args.Values)}
}

// sum is Python's, which Starlark lacks. True counts 1.
func sum(t *Thread, args Args) Value {
	t.Unpack("sum", args, "numbers", new(starlark.Iterable))
	items, total := t.iterate(args.Values[0]), Value{}
	for i := range items.len() {
		item := ValueOf(items.at(i))
		switch v := item.ref.(type) {
		case nil, starlark.Int, starlark.Float:
		case starlark.Bool:
			item = Value{n: rules.Count(bool(v))}
		default:
			t.Failf("sum adds numbers, but was given %.60s", v)
		}
		total = t.calculate(syntax.PLUS, total, item, t.at)
	}
	return total
}

// pow stands in for Python's **. It only multiplies, so that every machine gets the same bits.
func pow(t *Thread, args Args) Value {
	var (
		base starlark.Value
		n    int
	)
	t.Unpack("pow", args, "x", &base, "n", &n)
	x, ok := starlark.AsFloat(base)
	if !ok || n < 0 {
		t.Failf("pow needs a number, and a whole power of 0 or more, but was given %.60s and %d", base, n)
	}
	t.chargeEach(n, 1)
	if whole, ok := base.(starlark.Int); ok {
		if float64(n)*math.Log2(math.Abs(x)) > limits.NumberBits {
			t.fail(errHugeInt)
		}
		return ValueOf(starlark.MakeBigInt(new(big.Int).Exp(whole.BigInt(), big.NewInt(int64(n)), nil)))
	}
	power := 1.0
	for range n {
		power *= x
	}
	return Value{ref: starlark.Float(power)}
}
