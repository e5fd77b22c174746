package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// This file has the controls for sweeps and variants.

const maxSweeps = 3

func (s setup) plainParam(name string) rules.Param {
	p, err := rules.FindParam("", s.params(0), name)
	if err != nil {
		return rules.Param{Name: name} // the draft reports it
	}
	return p
}

// valuesField gives the field of the values that a parameter is varied over.
func valuesField(r *request, name, title string) field {
	p, key := r.plainParam(name), r.valuesKey(name)
	f := field{Key: key, Title: title, Kind: "text", Fallback: r.suggested.Get(key), Needed: true, Help: "A range such as 2..6 or 2..20..2, or a list."}
	if takesLines(p) {
		f.Kind, f.Help = "lines", "One to a line."
	} else if p.Kind == rules.Enum || p.Kind == rules.Bool {
		f.Help = "A list, with commas."
	}
	var waiting []string
	for _, variant := range r.draft.Variants {
		if text, found := fixedText(variant.Settings, name); found {
			waiting = append(waiting, reports.Quoted(told(p, text)))
		}
	}
	if waiting != nil {
		f.Note = "These values hold before and after each change. A change's own " + english.Join(waiting, "or") + " is kept for afterwards."
	}
	return f
}

func sweepFields(r *request) []field {
	return generic.Map(r.swept, func(name string) field {
		f := valuesField(r, name, reports.ParamTitle(r.plainParam(name)))
		f.Remove = edit{keySweep: without(r.swept, name), f.Key: nil}
		return f
	})
}

// variableParams lists the parameters that can be varied as the others stand, those that matter most first.
func variableParams(r *request) []rules.Param {
	err := r.begin().err
	params := slices.DeleteFunc(slices.Clone(r.params(0)), func(p rules.Param) bool {
		if p.Kind == rules.Rows || p.Default.IsSet() || r.given(0, p.Name) != "" || r.valuesKey(p.Name) != "" {
			return p.Kind == rules.Rows
		}
		return err == nil && !slices.ContainsFunc(candidateValues(r, p, sweepValues), func(v rules.Value) bool {
			return r.with(edit{prefix(0) + p.Name: {v.String()}}).begin().err == nil
		})
	})
	generic.SortStable(params, func(a, b rules.Param) int { return rules.Count(b.Main) - rules.Count(a.Main) })
	return params
}

func sweepOptions(r *request) []option {
	var options []option
	for _, p := range variableParams(r) {
		if swept := r.swept; !slices.Contains(swept, p.Name) && len(swept) < maxSweeps {
			options = append(options, option{p.Name, reports.ParamTitle(p), edit{keySweep: append(slices.Clip(swept), p.Name)}})
		}
	}
	return options
}

func writtenNames(d *scenarios.Draft) []string {
	return generic.Map(d.Variants, func(v scenarios.VariantDraft) string { return v.Name.Text })
}

// variantNames gives each variant a name of its own. One that has none is named by what it changes.
func variantNames(s setup) []string {
	names, taken := writtenNames(s.draft), map[string]bool{}
	for i, name := range names {
		var changes []string
		if s.versionOf(i+1) != s.versionOf(0) && s.mechanics[i+1] != s.mechanics[0] && !s.draft.Variants[i].Mechanic.Given() {
			changes = []string{"files edited"}
		}
		for _, p := range s.params(i + 1) {
			if text, found := fixedText(s.own(i+1), p.Name); found && s.valuesKey(p.Name) == "" {
				changes = append(changes, told(p, text))
			}
		}
		base := cmp.Or(strings.TrimSpace(name), strings.Join(changes, ", "), "no change yet")
		names[i] = base
		for n := 2; taken[spelling.Fold(names[i])]; n++ {
			names[i] = fmt.Sprintf("%s (%d)", base, n)
		}
		taken[spelling.Fold(names[i])] = true
	}
	return names
}

func variantTabs(s setup) []action {
	if s.draft.Variants == nil {
		return nil
	}
	tabs := []action{{english.Capital(plainTitle), edit{keyEdit: nil}, new(s.edited == 0)}}
	if s.versionOf(0) != s.version {
		tabs[0].Text += ", with the earlier files"
	}
	for i, name := range variantNames(s) {
		tabs = append(tabs, action{english.Capital(name), edit{keyEdit: {strconv.Itoa(i + 1)}}, new(s.edited == i+1)})
	}
	return tabs
}

func variantFields(r *request) []field {
	if r.edited == 0 {
		return nil
	}
	remove := reorder(r.address, keyVariant, prefix, slices.Delete(numbers(len(r.draft.Variants)), r.edited-1, r.edited))
	remove[keyEdit], remove[keyPinned] = nil, pinsWithout(r.setup, r.edited)
	if before, err := libraryOf(r, r.edited-1); err == nil && r.edited == len(r.draft.Variants) && before != r.library {
		remove[keyWritten] = []string{digests(before.written)} // so that the variant before it catches up with the text
	}
	help := "What you change below is compared with how it was before."
	if len(r.pins) > 0 {
		help += " An edit of a file goes to the last change."
	}
	if r.steps != nil {
		help += " The steps stay the same. Give a step a name, and its settings are here too, under “More settings”."
	}
	return []field{{
		Key: keyVariant, Nth: new(r.edited - 1), Title: "Name of this change", Kind: "text", Unset: "optional", Remove: remove, Help: help,
	}}
}

// numbers counts from 1 to n.
func numbers(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i + 1
	}
	return all
}

// reorder numbers anew the things that a key lists, such as variants, with the keys that begin with each one's prefix.
// order has the numbers that they have now, and lacks any that go.
func reorder(a address, list string, prefix func(int) string, order []int) edit {
	e := edit{list: generic.Map(order, func(n int) string { return a.Values[list][n-1] })}
	for _, n := range numbers(len(a.Values[list])) {
		for key, values := range a.Values {
			name, own := strings.CutPrefix(key, prefix(n))
			if _, taken := e[key]; own && !taken {
				e[key] = nil
			}
			if place := slices.Index(order, n); own && place >= 0 {
				e[prefix(place+1)+name] = values
			}
		}
	}
	return e
}
