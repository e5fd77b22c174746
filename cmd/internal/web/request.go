package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/limits"
	"portent/rules/own/sequence"
	"portent/scenarios"
	"portent/sim/analysis"
)

// The most that one request may ask for.
const (
	maxFields  = 1000
	maxWorkers = 4 // each may hold a whole graph
)

// A request is the page's state.
type request struct {
	url.Values
	ctx       context.Context // which ends with the request
	library   *library
	mechanics []*rules.Mechanic   // by variant
	edited    int                 // the variant that the form shows, and the GM's view plays
	steps     []*rules.Mechanic   // of a sequence
	at        int                 // the step that the form shows, or 0
	started   map[string]*started // by state, which the requests that come of this one share
	suggested map[string]string   // by key, what fillIn has added
	caughtUp  edit                // has been made, and the address lacks it
	progress  func(share float64)
	split     *analysis.Split
}

func (p *Page) read(ctx context.Context, query string) (*request, error) {
	state, err := url.ParseQuery(query)
	if err != nil {
		return nil, fmt.Errorf("the page's address is damaged (%w); copy the link again", err)
	}
	r := &request{Values: state, ctx: ctx, library: p.library, suggested: map[string]string{}, started: map[string]*started{}}
	variants, fields := len(state[keyVariant]), 0
	if variants > limits.PageVariants {
		return nil, fmt.Errorf("there are %d variants, and the page takes %d", variants, limits.PageVariants)
	}
	for _, values := range state {
		fields += len(values)
	}
	if fields > maxFields {
		return nil, fmt.Errorf("the address has %d fields, and the page takes %d", fields, maxFields)
	}
	r.caughtUp = r.catchUp()
	r = r.with(r.caughtUp)
	if n, err := strconv.Atoi(r.Get(keyEdit)); err == nil && n > 0 && n <= variants {
		r.edited = n
	}
	for i := 0; i <= variants && r.Has(keyMechanic); i++ {
		m, err := r.readMechanic(i)
		if err != nil {
			return nil, err
		}
		r.mechanics = append(r.mechanics, m)
	}
	return r, nil
}

func (r *request) readMechanic(variant int) (*rules.Mechanic, error) {
	switch {
	case variant > 0 && r.Get(prefix(variant)) != "":
		return r.library.mechanic(r.Get(prefix(variant)))
	case variant > 0 && r.versionOf(variant) == r.versionOf(0):
		return r.mechanics[0], nil
	case r.Get(keyMechanic) != sequence.Name:
		return r.pinnedMechanic(variant, r.Get(keyMechanic))
	case variant > 0:
		return r.variantSequence(variant)
	}
	return r.readSteps()
}

// An edit is a change to the state. It gives keys their values, and takes away those that it gives none.
type edit map[string][]string

// An action is a button that makes an edit.
type action struct {
	Text    string `json:"text"`
	Edit    edit   `json:"edit"`
	Pressed *bool  `json:"pressed,omitempty"` // only for one that stays down
}

// with gives the request after an edit that leaves its mechanics and variants alone.
func (r *request) with(e edit) *request {
	next := *r
	next.Values = maps.Clone(r.Values)
	maps.Copy(next.Values, e)
	maps.DeleteFunc(next.Values, func(_ string, values []string) bool { return len(values) == 0 })
	return &next
}

// single gives the request for the one point that the form shows.
func (r *request) single() *request { return r.with(edit{keyView: nil}) }

// keys lists the keys that begin with a prefix, and go on after it.
func (r *request) keys(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Values)), func(key string) bool { return !strings.HasPrefix(key, prefix) || key == prefix })
}

var errNoMechanic = errors.New("pick a mechanic or a scenario first")

// text gives a field's text, with its key as its place.
func (r *request) text(key string) scenarios.Text {
	return scenarios.Text{Text: strings.TrimSpace(r.Get(key)), Place: scenarios.Place{Field: key}}
}

// lines gives each line of a field that is not empty.
func (r *request) lines(key string) []scenarios.Text {
	var lines []scenarios.Text
	for line := range strings.Lines(r.Get(key)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, scenarios.Text{Text: line, Place: scenarios.Place{Field: key}})
		}
	}
	return lines
}

// designing reports whether sweeps and variants are played, which in the GM's view they are not.
func (r *request) designing() bool { return r.Get(keyView) == designView }

// tab names the question of the designer's view.
func (r *request) tab() string {
	if !r.designing() {
		return ""
	}
	return cmp.Or(r.Get(keyQuestion), r.Get(keyTab))
}

func (r *request) swept() []string {
	if !r.designing() {
		return nil
	}
	return r.Values[keySweep]
}

// given is the text of a parameter in a variant: its own, or else the plain one. It is "" for the default.
func (r *request) given(variant int, name string) string {
	if key := prefix(variant) + name; r.Has(key) {
		return r.Get(key)
	}
	return r.Get(prefix(0) + name)
}

// readable gives a mechanic's defaults, but for each parameter whose given text can be read.
func readable(m *rules.Mechanic, given func(name string) string) rules.Values {
	values := rules.WithDefaults(m.Params, nil)
	for _, p := range m.Params {
		text := given(p.Name)
		if text == "" {
			continue
		}
		if value, err := p.Parse(text); err == nil && value.String() != "" {
			values[p.Name] = value
		} else if p.Kind == rules.Rows && p.Columns == nil {
			values[p.Name] = rules.TableValue("", rules.Place{}, text)
		}
	}
	return values
}

// params lists a variant's parameters, with those that its values bring about.
func (r *request) params(variant int) []rules.Param {
	m := r.mechanics[variant].WithCells(r.cellNames())
	params, values := m.Params, readable(m, func(name string) string { return r.given(variant, name) })
	cases := []rules.Values{values}
	for _, p := range m.Params {
		if p.Kind == rules.Text && slices.Contains(r.swept(), p.Name) && r.Has(keyOver+p.Name) {
			cases = nil
			lines := r.lines(keyOver + p.Name)
			for _, line := range lines[:min(len(lines), limits.PageLines)] {
				cases = append(cases, maps.Clone(values))
				cases[len(cases)-1][p.Name] = rules.TextValue(line.Text)
			}
		}
	}
	for _, values := range cases {
		for _, p := range m.ParamsFor(values)[len(m.Params):] {
			if !slices.ContainsFunc(params, func(known rules.Param) bool { return known.Name == p.Name }) {
				params = append(slices.Clip(params), p)
			}
		}
	}
	if party, err := r.party(); err == nil && party != nil { // the draft reports any fault
		params = slices.Concat([]rules.Param{scenarios.CharacterParam(party)}, params)
	}
	return params
}
