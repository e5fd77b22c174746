package server

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"portent/rules/core/generic"
)

// A recorder is a server that keeps its replies to the page, and works each out only once.
type recorder struct {
	http.Handler
	mu      sync.Mutex
	replies map[string]string // by view and query
}

// A copyingWriter keeps a copy of a response's body.
type copyingWriter struct {
	http.ResponseWriter
	body strings.Builder
}

func (w *copyingWriter) Write(data []byte) (int, error) {
	w.body.Write(data)
	return w.ResponseWriter.Write(data)
}

func (w *copyingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (rec *recorder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	view, isAPI := strings.CutPrefix(r.URL.Path, "/api/")
	if !isAPI {
		rec.Handler.ServeHTTP(w, r)
		return
	}
	request := view + "?" + r.URL.RawQuery
	rec.mu.Lock()
	reply, known := rec.replies[request]
	rec.mu.Unlock()
	if known {
		w.Write([]byte(reply)) //nolint:errcheck // it fails only if the page has moved on
		return
	}
	copied := &copyingWriter{ResponseWriter: w}
	rec.Handler.ServeHTTP(copied, r)
	if r.Context().Err() == nil {
		rec.mu.Lock()
		defer rec.mu.Unlock()
		rec.replies[request] = lastLine(copied.body.String())
	}
}

// replay asks each request again through a tab's own transport, and holds it to the same reply.
func (rec *recorder) replay(p *tab) {
	rec.mu.Lock()
	defer rec.mu.Unlock()
	if len(rec.replies) == 0 {
		p.Skip("no path has run")
	}
	p.open("")
	requests := toReplay(slices.Sorted(maps.Keys(rec.replies)))
	for _, request := range requests {
		view, query, _ := strings.Cut(request, "?")
		difference := p.value(fmt.Sprintf(`import("./transport.js").then(async ({ ask }) => {
			const reply = await ask(%q, %q, { signal: new AbortController().signal, progress() {}, early() {} });
			const got = JSON.stringify(reply), want = JSON.stringify(%s);
			if (got === want) return "";
			const from = Math.max(0, got.split("").findIndex((c, i) => c !== want[i]) - 100);
			return got.slice(from, from + 300) + "\nbut the server gave\n" + want.slice(from, from + 300);
		})`, view, query, rec.replies[request]))
		if difference != "" {
			p.Errorf("%s gives\n%s", request, difference)
		}
	}
	p.Logf("%d replies were compared", len(requests))
}

// toReplay orders requests by mechanic, so that the engine seldom reads its library again. Advice takes it as long as all
// else together, so of that it keeps two for each mechanic: one from the start, and one from the middle of play.
func toReplay(requests []string) []string {
	state := func(request string) url.Values {
		_, query, _ := strings.Cut(request, "?")
		return generic.Must(url.ParseQuery(query))
	}
	slices.SortStableFunc(requests, func(a, b string) int { return cmp.Compare(state(a).Get("m"), state(b).Get("m")) })
	advised := map[string]bool{}
	return slices.DeleteFunc(requests, func(request string) bool {
		s := state(request)
		if s.Get("q") != "advice" {
			return false
		}
		kind := fmt.Sprint(s.Get("m"), s.Has("after"))
		again := advised[kind]
		advised[kind] = true
		return again
	})
}
