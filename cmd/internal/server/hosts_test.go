package server

import (
	"net/http"
	"path"
	"testing"

	"portent/sim/simtest"
)

// This file has the ways that a test can serve the page. The first is the cheapest, since it loads no engine.

// served is the page as `portent serve` has it, in a build with no engine.
func served(t *testing.T) http.Handler { return cached(newServer(t).handler(loopback)) }

// servedWithEngine has the editor too.
func servedWithEngine(t *testing.T) http.Handler {
	s := newServer(t)
	s.engine = builtSite(t).FS()
	return cached(s.handler(loopback))
}

// wholeSite is the static site, which the browser then keeps for use offline.
func wholeSite(t *testing.T) http.Handler { return http.FileServerFS(builtSite(t).FS()) }

// onlineSite is the static site with a service worker that does nothing, so that it is not downloaded a second time.
func onlineSite(t *testing.T) http.Handler {
	files := builtSite(t).FS()
	files["service-worker.js"].Data = nil
	return cached(http.FileServerFS(files))
}

// briefly gives a server little work for each answer, for a test that holds whatever the trials.
func briefly(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(simtest.Brief(r.Context())))
	})
}

// cached lets the browser keep the page's scripts and styles from one load to the next.
func cached(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if ending := path.Ext(r.URL.Path); ending == ".js" || ending == ".css" {
			w = cachingWriter{w}
		}
		handler.ServeHTTP(w, r)
	})
}

type cachingWriter struct{ http.ResponseWriter }

func (w cachingWriter) WriteHeader(status int) {
	w.Header().Set("Cache-Control", "max-age=600")
	w.ResponseWriter.WriteHeader(status)
}
