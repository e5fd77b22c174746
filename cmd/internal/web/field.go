package web

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// A field is one labelled control, tied to one key of the state.
type field struct {
	Key     string   `json:"key"`
	Nth     *int     `json:"nth,omitempty"` // which of the key's values, if it has several
	Title   string   `json:"title"`
	Help    string   `json:"help,omitempty"`
	Kind    string   `json:"kind"` // int, menu, number, text, lines or table
	Min     int      `json:"min"`
	Max     int      `json:"max"`
	Options []option `json:"options,omitempty"`
	Columns []term   `json:"columns,omitempty"`
	Wide    bool     `json:"wide,omitempty"` // its words would not fit half of a phone's width

	Fallback string `json:"fallback,omitempty"` // what holds while the state lacks the key
	Needed   bool   `json:"needed,omitempty"`   // without the key, a suggestion would take its place
	Unset    string `json:"unset,omitempty"`    // what an empty box means
	Start    string `json:"start,omitempty"`    // the number that an empty box comes to

	Locked string   `json:"locked,omitempty"` // stands in place of the control
	Told   string   `json:"told,omitempty"`   // what it has been changed to
	Note   string   `json:"note,omitempty"`   // why its value is not what is played
	Offers []action `json:"offers,omitempty"`
	Remove edit     `json:"remove,omitempty"`
	Also   edit     `json:"also,omitempty"` // is made with each change
}

// An option is one of a menu's. Picking it also makes its edit.
type option struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Edit edit   `json:"edit,omitempty"`
}

var kindNames = map[rules.Kind]string{
	rules.Int: "int", rules.Bool: "menu", rules.Chance: "number", rules.Number: "number", rules.Enum: "menu", rules.Text: "text", rules.Rows: "table",
}

// newField gives the field of a parameter, whose value is under a key or else is a fallback.
func newField(a address, p rules.Param, key, fallback string) field {
	f := field{Key: key, Title: reports.ParamTitle(p), Help: p.Help, Kind: kindNames[p.Kind], Min: p.Min, Max: p.Max, Fallback: fallback, Unset: p.Unset}
	if f.Kind == "menu" {
		if !p.Default.IsSet() {
			f.Options = []option{{Text: english.Capital(cmp.Or(p.Unset, "not set"))}}
		}
		for i, value := range scenarios.Options(p) {
			text := reports.ValueText(p, value)
			if p.Kind == rules.Enum {
				text = cmp.Or(p.Options[i].Text, text)
			}
			f.Options = append(f.Options, option{Name: value.String(), Text: english.Capital(text)})
		}
	}
	if p.Kind == rules.Rows {
		f.Help += " Paste it here, or drop its file."
	}
	if p.Columns != nil {
		f.Help += " Its first row names its columns:"
		f.Columns = generic.Map(p.Columns, func(c rules.Param) term { return term{c.Name, c.Help + " " + english.Capital(c.Accepts()) + "."} })
	}
	if a.Has(key) && a.Get(key) != fallback {
		f.Told = told(p, a.Get(key))
	}
	const halfWidth, besideSteppers = 15, 8 // letters
	f.Wide = p.Kind == rules.Text || p.Kind == rules.Rows || len(p.Unset) > halfWidth || p.Kind == rules.Int && len(p.Unset) > besideSteppers ||
		slices.ContainsFunc(f.Options, func(o option) bool { return len(o.Text) > halfWidth })
	return f
}

// told words a parameter with what has been typed for it.
func told(p rules.Param, text string) string {
	value, err := p.Parse(text)
	switch {
	case text == "" && p.Unset != "":
		return reports.ParamTitle(p) + ": " + p.Unset
	case p.Kind == rules.Rows:
		return reports.ParamTitle(p) + " changed"
	case err != nil:
		return reports.ParamTitle(p) + ": " + text
	}
	for _, o := range p.Options {
		if o.Name == value.String() && o.Text != "" {
			return reports.ParamTitle(p) + ": " + o.Text
		}
	}
	return reports.Setting(p, value)
}

// paramField gives the field of a parameter in the variant that the form shows.
func paramField(r *request, p rules.Param) field {
	fallback, plain := typed(p, p.Default), r.given(0, p.Name)
	if r.edited > 0 {
		fallback = cmp.Or(plain, fallback)
	}
	f := newField(r.address, p, prefix(r.edited)+p.Name, fallback)
	f.showImplied(p, shownProcess(r).Implied[p.Name])
	for _, c := range r.mechanics[r.edited].Between.Carries {
		if p.Carried && c.Param.Name == p.Name {
			f.Start = cmp.Or(f.Start, c.Param.Default.String())
		}
	}
	if r.given(r.edited, p.Name) != "" && p.CanBeUnset() && p.Unset != "" && (p.Kind == rules.Rows || p.Kind == rules.Int || r.edited > 0) {
		f.Offers = []action{{Text: english.Capital(p.Unset), Edit: edit{f.Key: nil}}}
		if fallback != "" {
			f.Offers[0].Edit[f.Key] = []string{""}
		}
	}
	if p.Name == scenarios.ByCharacter && r.Has(keyParty) {
		f.Remove = withoutParty(r.address)
	}
	if key := r.valuesKey(p.Name); key != "" {
		if f.Locked, f.Told, f.Offers = "varied", "", nil; strings.HasPrefix(key, keyOver) {
			f.Locked = "a range"
		}
	} else if r.edited == 0 || !r.Has(f.Key) {
		f.Locked = characterValue(r.setup, p)
	}
	return f
}

// unsetNumbers are the meanings of an empty box that name a number.
var unsetNumbers = map[string]string{"none": "0", "one": "1", "1": "1"}

// showImplied makes an empty box show the value that is played, and + and − start from it.
func (f *field) showImplied(p rules.Param, value rules.Value) {
	if f.Start = cmp.Or(value.String(), unsetNumbers[p.Unset]); value.IsSet() && p.Unset != f.Start {
		f.Unset = reports.ValueText(p, value) + " (" + p.Unset + ")"
	}
}

func without(list []string, item string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(other string) bool { return other == item })
}

// takesLines reports whether a parameter's values may have commas, so that a sweep gives each a line.
func takesLines(p rules.Param) bool { return p.Kind == rules.Text || p.Name == scenarios.ByCharacter }

// sweepText gives an axis's values as their field holds them.
func sweepText(axis scenarios.Axis) string {
	values := axis.Typed()
	if axis.Kind == rules.Chance {
		values = generic.Map(axis.Values, func(v rules.Value) string { return typed(axis.Param, v) })
	} else if !takesLines(axis.Param) && (axis.Kind == rules.Enum || axis.Kind == rules.Bool) {
		values = generic.Map(axis.Values, func(v rules.Value) string { return reports.ValueText(axis.Param, v) })
	}
	if takesLines(axis.Param) {
		return strings.Join(values, "\n")
	}
	return strings.Join(values, ", ")
}

// standIn is the value that the GM's view, which sweeps nothing, starts with in place of a sweep.
func standIn(axis scenarios.Axis) rules.Value {
	i := slices.IndexFunc(axis.Values, func(v rules.Value) bool { return v.String() == axis.Default.String() })
	if i < 0 {
		i = (len(axis.Values) - 1) / 2
	}
	return axis.Values[i]
}

// typed gives a value as its field holds it: a chance as a percentage, and a table as CSV.
func typed(p rules.Param, v rules.Value) string {
	if p.Columns != nil && v.IsSet() {
		return tableText(p, rules.Values{p.Name: v}.Rows(p.Name))
	}
	if p.Kind == rules.Chance && v.IsSet() {
		if back, err := p.Parse(reports.ValueText(p, v)); err == nil && back.Float() == v.Float() {
			return reports.ValueText(p, v)
		}
	}
	return v.Whole()
}

// tableText leaves out the columns in which every row has the default.
func tableText(p rules.Param, rows []rules.Values) string {
	columns := slices.DeleteFunc(slices.Clone(p.Columns), func(c rules.Param) bool {
		return c.Name != p.Columns[0].Name && !slices.ContainsFunc(rows, func(row rules.Values) bool { return row[c.Name].String() != c.Default.String() })
	})
	records := [][]string{rules.ParamNames(columns)}
	for _, row := range rows {
		records = append(records, generic.Map(columns, func(c rules.Param) string { return typed(c, row[c.Name]) }))
	}
	var text strings.Builder
	generic.MustDo(csv.NewWriter(&text).WriteAll(records))
	return text.String()
}
