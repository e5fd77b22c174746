// Package web is the page's side of Portent: it turns the page's state into a Question, and the Answer into what the
// page shows. It knows no game and no transport, and builds for js/wasm.
//
// It keeps nothing between requests: each carries the page's whole state as a query, which is also the page's address.
// That is read into a setup: a scenarios.Draft, as a file gives, and the page's focus on it.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

//go:embed page
var page embed.FS

// Files gives the page's own files.
func Files() fs.FS {
	return generic.Must(fs.Sub(page, "page"))
}

// Policy lets the page load its own files and nothing else. Charts are pictures in data: addresses, which cannot run a
// script. CodeMirror writes its own styles.
const Policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
	"connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

// EngineFile is where the page seeks the engine. It is compressed beforehand, since some hosts would not do that, and
// some refuse a file of its full size. Others would unpack a .gz.
const EngineFile = "engine/engine.wasm.zlib"

// Setup gives the page's setup.js: whether a server answers it, and the size of the engine, which is 0 if there is none.
func Setup(served bool, engineBytes int) []byte {
	return fmt.Appendf(nil, "export const served = %t;\nexport const engineBytes = %d;\n", served, engineBytes)
}

// A Page answers the page's requests.
type Page struct {
	library *library
	split   *analysis.Split // only in a Worker
}

// New makes a page of the shipped scenarios, and of the user's own.
func New(ctx context.Context, own []*scenarios.Draft) (*Page, error) {
	lib, err := newLibrary(ctx, scenarios.Library(), own)
	return &Page{library: lib}, err
}

// A file is a download.
type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

type view func(*request) (json.RawMessage, error)

var views = map[string]view{
	"library": inJSON(libraryView), "pasted": inJSON(pastedView), "text": inJSON(textView),
	"form": inJSON(formView), "position": inJSON(positionView), "report": inJSON(reportView),
	"table": inJSON(tableFile), "chart": inJSON(chartFile), "scenario": inJSON(scenarioFile), "appendix": inJSON(appendixFile),
	"archive": inJSON(archiveView), "characters": inJSON(charactersView), "save": inJSON(saveView),
	"program": inJSON(programView), "starters": inJSON(startersView), "book": inJSON(bookView),
}

// Answer gives one view of the state in a query. It tells progress, which may be nil, how long work
// stands: from any goroutine, but from one at a time.
func (p *Page) Answer(ctx context.Context, view, query string, progress func(Progress)) (json.RawMessage, error) {
	if views[view] == nil {
		return nil, rules.Errorf("the page has no view %s", english.Quote(view))
	}
	r, err := p.read(ctx, query)
	if err != nil {
		return nil, err
	}
	r.progress, r.split = progress, p.split
	answer, err := views[view](r)
	if err != nil && !errors.Is(err, analysis.ErrSplit) {
		return nil, r.faults(err)
	}
	return answer, err
}

// Reply gives what came of Answer as the page takes it: one line of JSON.
func Reply(answer json.RawMessage, err error) []byte {
	if err == nil {
		return slices.Concat([]byte(`{"answer":`), answer, []byte("}"))
	}
	return generic.Must(json.Marshal(map[string]faults{"faults": new(request).faults(err)}))
}

func inJSON[T any](show func(*request) (T, error)) view {
	return func(r *request) (json.RawMessage, error) {
		v, err := show(r)
		if err != nil {
			return nil, err
		}
		return json.Marshal(v)
	}
}
