package web

import (
	"context"
	"errors"
	"fmt"
	"net/url"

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

// A request is an address, what was read from it, and the means to play it.
type request struct {
	address
	setup
	ctx       context.Context // which ends with the request
	library   *library
	starts    map[string]start // by address, which the requests that come of this one share
	suggested url.Values       // what fillIn has added
	caughtUp  edit             // has been made, and the browser's address lacks it
	leftover  []string         // see withoutLeftovers
	progress  func(Progress)
	split     *analysis.Split
}

// An edit is a change to the state. It gives keys their values, and takes away those that it gives none.
type edit map[string][]string

// An action is a button that makes an edit.
type action struct {
	Text    string `json:"text"`
	Edit    edit   `json:"edit"`
	Pressed *bool  `json:"pressed,omitempty"` // only for one that stays down
}

func (p *Page) read(ctx context.Context, query string) (*request, error) {
	state, err := url.ParseQuery(query)
	if err != nil {
		return nil, fmt.Errorf("the page's address is damaged (%w); copy the link again", err)
	}
	variants, fields := len(state[keyVariant]), 0
	if variants > limits.PageVariants {
		return nil, fmt.Errorf("there are %d changes, and the page takes %d", variants, limits.PageVariants)
	}
	for _, values := range state {
		fields += len(values)
	}
	if fields > maxFields {
		return nil, fmt.Errorf("the address has %d fields, and the page takes %d", fields, maxFields)
	}
	r := &request{address: address{state}, ctx: ctx, library: p.library, suggested: url.Values{}, starts: map[string]start{}}
	r.setup = setupOf(r.address, p.library)
	if r.caughtUp = catchUp(r); r.caughtUp != nil {
		r = r.with(r.caughtUp)
	}
	for i := 0; i <= variants && r.Has(keyMechanic); i++ {
		m, err := readMechanic(r, i)
		if err != nil {
			return nil, err
		}
		r.mechanics = append(r.mechanics, m)
	}
	if r.Has(keySource) && r.steps == nil {
		return withoutLeftovers(r), nil
	}
	return r, nil
}

func readMechanic(r *request, variant int) (*rules.Mechanic, error) {
	switch {
	case variant > 0 && r.draft.Variants[variant-1].Mechanic.Given():
		return r.library.mechanic(r.draft.Variants[variant-1].Mechanic.Text)
	case variant > 0 && r.versionOf(variant) == r.versionOf(0):
		return r.mechanics[0], nil
	case r.Get(keyMechanic) != sequence.Name:
		return pinnedMechanic(r, variant, r.draft.Mechanic.Text)
	}
	return readSequence(r, variant)
}

var errNoMechanic = errors.New("pick a mechanic or a scenario first")

// with gives the request after an edit that leaves its mechanics and variants alone.
func (r *request) with(e edit) *request {
	next := *r
	next.address = r.address.with(e)
	next.setup = setupOf(next.address, r.library)
	next.mechanics, next.steps = r.mechanics, r.steps
	return &next
}

// scenario gives the checked draft.
func (r *request) scenario() (*scenarios.Scenario, error) {
	d, err := r.playedDraft()
	if err != nil {
		return nil, err
	}
	return d.Resolve(r.ctx)
}

// A start is the one point that the form shows, before anything has been rolled.
type start struct {
	point   scenarios.Point
	process *rules.Process // if there is a fault, it has only its mechanic's measures
	err     error
}

// begin builds that point once, since the form asks much of it.
func (r *request) begin() start {
	alone := edit{keyView: nil, keyAfter: nil, keyAsk: nil, keyScenario: nil, keyFigure: nil}
	key := r.address.with(alone).Encode()
	if at, known := r.starts[key]; known {
		return at
	}
	s, err := r.with(alone).scenario()
	at := start{err: err}
	if err == nil {
		at.point = s.Point(0)
		at.process, at.err = at.point.Process(r.ctx)
	}
	if at.err != nil && r.mechanics != nil {
		at.process = &rules.Process{Measures: r.mechanics[r.edited].Measures}
	}
	r.starts[key] = at
	return at
}
