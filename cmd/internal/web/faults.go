package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// A fault is a message, the key in the state of the field that it belongs beside, if any, and what would mend it.
type fault struct {
	Field   string   `json:"field"`
	Message string   `json:"message"`
	Fixes   []action `json:"fixes,omitempty"`
	spot
}

// A spot is where a fault is in the editor's files.
type spot struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// faults are an error in the page's words.
type faults []fault

func (all faults) Error() string {
	return strings.Join(generic.Map(all, func(f fault) string { return f.Message }), "\n")
}

// TooMuch ends the message of a request that is more than the page allows.
const TooMuch = "; try fewer values or trials, or download the scenario and play it with “portent run”"

// faults words an error.
func (r *request) faults(err error) faults {
	return generic.FlatMap(rules.Errors(err), func(e *rules.Error) []fault {
		if worded, ok := errors.AsType[faults](e); ok {
			return worded
		}
		return []fault{newFault(r, e)}
	})
}

// newFault takes a field from the place of an error, since a draft's places are the keys of the state.
func newFault(r *request, e *rules.Error) fault {
	for inner, ok := e, true; ok; inner, ok = errors.AsType[*rules.Error](inner.Unwrap()) {
		if inner.Place.Field != "" && inner != e {
			return newFault(r, inner) // it knows its place better than what passed it on
		}
	}
	var params []rules.Param
	for variant := range r.mechanics {
		params = append(params, r.params(variant)...)
	}
	if r.dials != nil {
		params = slices.Concat(boundParams, params)
	}
	f := fault{Field: e.Place.Field, Message: e.Message.Words(func(s rules.Setting) string {
		if m := catalog.Find(s.Param); m != nil && strings.Contains(s.Param, ".") {
			return voice.Mechanic(m)
		}
		return voice.Namer(params)(s)
	})}
	if e.Place.Line > 0 {
		f.Message = fmt.Sprintf("line %d: %s", e.Place.Line, f.Message)
	}
	if f.Message = english.Capital(f.Message); e.Place.File != "" {
		f.Message = e.Place.File + ": " + f.Message
	}
	if f.Field == "" && e.Param != "" {
		f.Field = cmp.Or(r.valuesKey(e.Param), prefix(r.edited)+e.Param)
	}
	if r.Has(keySource) && e.Place.File != "" && e.Place.Line > 0 {
		f.Field, f.spot = keySource, spot{e.Place.File, e.Place.Line, e.Place.Column}
	}
	f.Fixes = showField(r.setup, f.Field)
	switch e.Remedy {
	case rules.Simulate:
		f.Field, f.Fixes = keyEngine, []action{{Text: "Simulate it", Edit: edit{keyEngine: nil}}}
	case rules.Sweep:
		sweep := edit{keyView: {designView}, keySweep: append(without(r.Values[keySweep], e.Param), e.Param), keyOver + e.Param: {r.Get(f.Field)}, f.Field: nil}
		f.Fixes = []action{{Text: "Try each of them", Edit: sweep}}
	case rules.GiveFont:
		f.Message += "; the command line can draw it in a font of yours"
	default:
	}
	if !strings.HasSuffix(f.Message, ".") && !strings.HasSuffix(f.Message, "?") && !strings.Contains(f.Message, "\n") { // or it quotes a line
		f.Message += "."
	}
	return f
}

// showField gives a button that brings up the variant or the step that has a field, unless the form shows it already.
func showField(s setup, key string) []action {
	for variant := range s.mechanics {
		if strings.HasPrefix(key, prefix(variant)) && (variant != s.edited || s.step > 0) {
			return []action{{Text: "Show me", Edit: edit{keyEdit: {strconv.Itoa(variant)}, keyAt: nil}}}
		}
	}
	for _, n := range numbers(len(s.steps)) {
		if strings.HasPrefix(key, stepPrefix(n)) && n != s.step {
			return []action{{Text: "Show me", Edit: edit{keyAt: {strconv.Itoa(n)}, keyEdit: nil}}}
		}
	}
	return nil
}
