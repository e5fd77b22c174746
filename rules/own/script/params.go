package script

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/script/interp"
)

const (
	mainParams  = 5
	widestParam = 1_000_000_000
)

// A described parameter is what param returns.
type described struct {
	interp.Opaque
	rules.Param
}

func (*described) String() string { return "param(...)" }
func (*described) Type() string   { return "param(...)" }

// paramOf gives the parameter whose kind a default suggests.
func paramOf(value starlark.Value) (rules.Param, error) {
	switch v := value.(type) {
	case *described:
		return v.Param, nil
	case starlark.Bool:
		return rules.Param{Kind: rules.Bool, Default: rules.BoolValue(bool(v))}, nil
	case starlark.String:
		return rules.Param{Kind: rules.Text, Default: rules.TextValue(string(v))}, nil
	case starlark.Float:
		if !math.IsNaN(float64(v)) && !math.IsInf(float64(v), 0) {
			return rules.Param{Kind: rules.Number, Default: rules.NumberValue(float64(v))}, nil
		}
	case starlark.Int:
		if n, ok := v.Int64(); ok && -widestParam <= n && n <= widestParam {
			return rules.Param{Kind: rules.Int, Min: -widestParam, Max: widestParam, Default: rules.IntValue(int(n))}, nil
		}
	}
	return rules.Param{}, fmt.Errorf(`the default is %s, but must be a number up to %d, True, False or a string; for one of several, write param("a", options = ["a", "b"])`,
		shown(value), widestParam)
}

func param(t *interp.Thread, args interp.Args) interp.Value {
	var (
		value       starlark.Value
		low, high   = -widestParam, widestParam
		options     *starlark.List
		title, help string
	)
	t.Unpack("param", args, "default", &value, "min?", &low, "max?", &high, "options?", &options, "title?", &title, "help?", &help)
	usual, err := paramOf(value)
	t.Check(err)
	d := &described{Param: usual}
	d.Title, d.Help = printable(title, longestLabel), printable(help, 10*longestLabel)
	switch ranged := low != -widestParam || high != widestParam; {
	case d.Kind == rules.Int:
		d.Min, d.Max = max(low, -widestParam), min(high, widestParam)
	case d.Kind == rules.Number && low == 0 && high == 1:
		d.Kind = rules.Chance
	case ranged:
		t.Failf("min and max are for whole numbers, or for a chance, as in param(0.25, min = 0, max = 1)")
	}
	if options != nil {
		for option := range options.Elements() {
			name, ok := starlark.AsString(option)
			if !ok || !isLabel(name) || d.Kind != rules.Text || options.Len() > limits.Labels {
				t.Failf(`options are short strings, as in param("calm", options = ["calm", "angry"])`)
			}
			d.Options = append(d.Options, rules.Option{Name: name})
		}
		d.Kind = rules.Enum
	}
	d.Name = "the default"
	d.Default, err = d.Parse(d.Default.String())
	t.Check(err)
	return interp.ValueOf(d)
}

// param reads one entry of params.
func (r *reader) param(name string, value starlark.Value) {
	p, err := paramOf(value)
	switch {
	case err != nil:
		r.fail("for %s, %w", name, err)
	case !isIdentifier(name):
		r.fail("%s cannot name a parameter; use letters, digits and _, so that a step can write p.name", english.Quote(name))
	case slices.ContainsFunc(r.params, func(p rules.Param) bool { return spelling.Fold(p.Name) == spelling.Fold(name) }):
		r.fail("two parameters are called %s, but for letter case", name)
	}
	if p.Name, p.Main = name, len(r.params) < mainParams; p.Title == "" {
		p.Title = english.Capital(words(name))
	}
	r.params = append(r.params, p)
}

func toStarlark(p rules.Param, values rules.Values) starlark.Value {
	if !values.Has(p.Name) {
		return starlark.None
	}
	switch p.Kind {
	case rules.Rows:
		return starlark.Tuple(generic.Map(values.Rows(p.Name), func(row rules.Values) starlark.Value { return rowToStarlark(p.Columns, row) }))
	case rules.Int:
		return starlark.MakeInt(values.Int(p.Name))
	case rules.Bool:
		return starlark.Bool(values.Bool(p.Name))
	case rules.Chance, rules.Number:
		return starlark.Float(values.Float(p.Name))
	}
	return starlark.String(values.Text(p.Name))
}

// rowToStarlark gives a row of a table as a dict, as play takes it.
func rowToStarlark(columns []rules.Param, row rules.Values) *starlark.Dict {
	dict := starlark.NewDict(len(columns))
	for _, column := range columns {
		generic.MustDo(dict.SetKey(starlark.String(column.Name), toStarlark(column, row)))
	}
	dict.Freeze()
	return dict
}
