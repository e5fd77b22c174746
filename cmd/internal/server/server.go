// Package server serves the web page over HTTP, within a budget of time and memory.
package server

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"sync/atomic"
	"time"

	"portent/cmd/internal/help"
	"portent/cmd/internal/web"
	"portent/rules/core/limits"
)

// builtIn has the engine's files, if they were built in.
var builtIn fs.FS = embed.FS{}

// A Server answers the page's requests.
type Server struct {
	page   atomic.Pointer[web.Page]
	queue  *queue
	engine fs.FS // for the editor, whose programs only the browser runs
}

// New makes a server of a page.
func New(page *web.Page) *Server {
	s := &Server{queue: newQueue(usualCapacity), engine: builtIn}
	s.Swap(page)
	return s
}

// Swap answers later requests from another page.
func (s *Server) Swap(page *web.Page) { s.page.Store(page) }

// Serve answers at a listener until the context ends.
func (s *Server) Serve(ctx context.Context, listener *Listener) error {
	server := &http.Server{
		Handler: s.handler(listener), BaseContext: func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: limits.AddressBytes, ReadTimeout: 10 * time.Second, WriteTimeout: usualCapacity.time + time.Minute, IdleTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })() //nolint:errcheck // nothing is lost if a connection will not close
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) handler(listener *Listener) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(web.Files()))
	mux.Handle("GET /engine/", http.FileServerFS(s.engine))
	mux.HandleFunc("GET /"+help.Folder+"/", func(w http.ResponseWriter, r *http.Request) { http.FileServerFS(help.Files()).ServeHTTP(w, r) })
	mux.HandleFunc("GET /setup.js", s.setup)
	mux.HandleFunc("GET /api/{view}", s.api)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": web.Policy + "; frame-ancestors 'none'", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer",
			"Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		if !listener.knows(r.Host) {
			http.Error(w, "Portent does not answer to this name. Open the address that it printed when it started.", http.StatusMisdirectedRequest)
			return
		}
		// Windows may hold a wrong type for scripts, which a browser would then refuse.
		if path.Ext(r.URL.Path) == ".js" {
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		mux.ServeHTTP(w, r)
	})
}

func (s *Server) setup(w http.ResponseWriter, _ *http.Request) {
	size := 0
	if engine, err := fs.Stat(s.engine, web.EngineFile); err == nil {
		size = int(engine.Size())
	}
	w.Write(web.Setup(true, size)) //nolint:errcheck // it fails only if the page has moved on
}

// api answers a request within its budget. It writes a line for each telling of progress, and then the reply.
func (s *Server) api(w http.ResponseWriter, r *http.Request) {
	if site := r.Header.Get("Sec-Fetch-Site"); site == "cross-site" || site == "same-site" {
		http.Error(w, "Portent answers only its own page.", http.StatusForbidden)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	// A write fails only if the page has moved on, and that ends the work too.
	progress := func(p web.Progress) {
		fmt.Fprintf(w, "%s\n", p.JSON())
		http.NewResponseController(w).Flush() //nolint:errcheck // the page has moved on
	}
	var answer json.RawMessage
	err := s.queue.do(r.Context(), func(ctx context.Context) (err error) {
		answer, err = s.page.Load().Answer(ctx, r.PathValue("view"), r.URL.RawQuery, progress)
		return err
	})
	if !errors.Is(context.Cause(r.Context()), context.Canceled) { // or else the server is stopping, and the page must ask again
		w.Write(web.Reply(answer, err)) //nolint:errcheck // the page has moved on
	}
}
