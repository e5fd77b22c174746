package web

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"portent/rules/core/generic"
	"portent/rules/own/sequence"
	"portent/scenarios"
	"portent/sim/analysis"
)

// A Worker answers inside the user's own browser, one task at a time. Unlike a Page, it plays the programs that come
// with a request, and shares long sweeps with other workers.
type Worker struct {
	shipped *library
	wanted  string  // which of the shipped scenarios that has
	program program // the latest that was read
}

// A Task is a request, as page/engine.js sends it.
type Task struct {
	View  string `json:"view"`
	Query string `json:"query"`
	// Split is nil at first. If the reply is {"split": …}, its points are for further tasks, and so are their results.
	Split *analysis.Split `json:"split"`
}

// Do gives the reply to a task.
func (w *Worker) Do(ctx context.Context, task Task, progress func(Progress)) []byte {
	start := time.Now()
	lib, err := w.library(ctx, task.Query)
	if err != nil {
		return Reply(nil, err)
	}
	page := &Page{library: lib, split: &analysis.Split{Played: map[int][]byte{}}}
	if task.Split == nil {
		page.split.Worthwhile = worthSharing(start)
	} else {
		page.split.Points = task.Split.Points
		maps.Copy(page.split.Played, task.Split.Played)
	}
	answer, err := page.Answer(ctx, task.View, task.Query, progress)
	if errors.Is(err, analysis.ErrSplit) {
		return generic.Must(json.Marshal(map[string]*analysis.Split{"split": page.split}))
	}
	return Reply(answer, err)
}

// library gives all that a query can name. Reading every shipped scenario would take five times as long as the rest of
// a worker's start, so it reads only the one that was opened, unless the state can name the scripts of others.
func (w *Worker) library(ctx context.Context, query string) (*library, error) {
	state, _ := url.ParseQuery(query) //nolint:errcheck // Answer reports any damage
	if state.Has(keySource) {
		return w.program.read(ctx, state[keySource])
	}
	wanted := state.Get(keyScenario)
	if state.Get(keyMechanic) == sequence.Name || strings.Contains(query, ".star") {
		wanted = scenarios.Everything
	}
	if w.shipped != nil && (w.wanted == wanted || w.wanted == scenarios.Everything) {
		return w.shipped, nil
	}
	lib, err := newLibrary(ctx, slices.DeleteFunc(scenarios.Library(), func(s scenarios.Shipped) bool {
		return s.Name != wanted && wanted != scenarios.Everything
	}), nil)
	if err == nil {
		w.shipped, w.wanted = lib, wanted
	}
	return lib, err
}

// worthSharing tells when the rest of a sweep would take much longer than other workers need to get as far as its first point.
func worthSharing(start time.Time) func(done, left int) bool {
	const leastRest = 500 * time.Millisecond
	var first time.Time
	return func(done, left int) bool {
		if done == 0 {
			first = time.Now()
			return false
		}
		spent := time.Since(first)
		rest := spent / time.Duration(done) * time.Duration(left)
		return left > 1 && spent > leastRest/10 && rest > leastRest+4*first.Sub(start)
	}
}
