package rules

import (
	"encoding/json"
	"slices"
	"strconv"

	"portent/rules/core/generic"
)

// A Value is a parameter's setting. The zero Value is unset.
type Value struct {
	set     bool
	kind    Kind // Int, Bool, Number, Text or Rows
	number  float64
	implied *int // only while unset
	text    string
	rows    []Values
	table   *tableText
}

// A tableText is a table that its mechanic reads for itself.
type tableText struct {
	origin Place
	text   string
}

// IntValue is a value for an Int parameter.
func IntValue(n int) Value { return Value{set: true, kind: Int, number: float64(n)} }

// BoolValue is a value for a Bool parameter.
func BoolValue(b bool) Value { return Value{set: true, kind: Bool, number: float64(Count(b))} }

// NumberValue is a value for a Chance or Number parameter.
func NumberValue(x float64) Value { return Value{set: true, kind: Number, number: x} }

// TextValue is a value for an Enum or Text parameter.
func TextValue(s string) Value { return Value{set: true, kind: Text, text: s} }

// RowsValue is a value for a Rows parameter. Each row holds the defaults of the columns that were not given.
func RowsValue(rows []Values) Value { return Value{set: true, kind: Rows, rows: rows} }

// TableValue is a value for a Rows parameter that has no Columns. It is shown by its name. Its text begins on the line
// after origin's.
func TableValue(name string, origin Place, text string) Value {
	return Value{set: true, kind: Text, text: name, table: &tableText{origin, text}}
}

// Table gives what TableValue took.
func (v Value) Table() (origin Place, text string) { return v.table.origin, v.table.text }

// Whole is String, but gives the text of a table in place of its name.
func (v Value) Whole() string {
	if v.table != nil {
		return v.table.text
	}
	return v.String()
}

// IsSet reports whether there is a value.
func (v Value) IsSet() bool { return v.set }

// Equal reports whether two values are the same setting.
func (v Value) Equal(other Value) bool { return v.Whole() == other.Whole() }

// Float gives a numeric value, with a bool as 0 or 1.
func (v Value) Float() float64 { return v.number }

// String gives the value as a user would type it; a table is given as JSON, and unset as "".
func (v Value) String() string {
	switch {
	case !v.set || v.kind == Text:
		return v.text
	case v.kind == Bool:
		return strconv.FormatBool(v.number != 0)
	case v.kind == Rows:
		return string(generic.Must(json.Marshal(v.rows)))
	default:
		return strconv.FormatFloat(v.number, 'f', -1, 64)
	}
}

// MarshalJSON writes the value in its own JSON type, and unset as null.
func (v Value) MarshalJSON() ([]byte, error) {
	switch {
	case !v.set:
		return []byte("null"), nil
	case v.kind == Text:
		return json.Marshal(v.text)
	default:
		return []byte(v.String()), nil
	}
}

// Values are settings by parameter name. Each getter gives the zero of its type for an unset parameter.
type Values map[string]Value

// Has reports whether name is set.
func (v Values) Has(name string) bool { return v[name].set }

// Int gets an Int parameter.
func (v Values) Int(name string) int { return int(v[name].number) }

// IntOr gets an Int parameter, or fallback if it is unset.
func (v Values) IntOr(name string, fallback int) int {
	if !v.Has(name) {
		return fallback
	}
	return v.Int(name)
}

// Imply is IntOr for a mechanic's Build, where the fallback is worked out from other settings. The parameter stays unset,
// and Process.Implied tells what it came to.
func (v Values) Imply(name string, fallback int) int {
	if !v.Has(name) {
		v[name] = Value{implied: &fallback}
	}
	return v.IntOr(name, fallback)
}

// Bool gets a Bool parameter.
func (v Values) Bool(name string) bool { return v[name].number != 0 }

// Float gets a Chance or Number parameter.
func (v Values) Float(name string) float64 { return v[name].number }

// Text gets an Enum or Text parameter.
func (v Values) Text(name string) string { return v[name].text }

// Option gets an Enum parameter as its index among options.
func (v Values) Option(name string, options []Option) int {
	return slices.IndexFunc(options, func(o Option) bool { return o.Name == v[name].text })
}

// Rows gets a Rows parameter.
func (v Values) Rows(name string) []Values { return v[name].rows }
