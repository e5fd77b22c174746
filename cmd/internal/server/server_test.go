package server

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"portent/cmd/internal/web"
)

var shipped = sync.OnceValues(func() (*web.Page, error) { return web.New(context.Background(), nil) })

// newServer makes a server whose budget of time no slow machine can use up.
func newServer(t *testing.T) *Server {
	t.Helper()
	page, err := shipped()
	if err != nil {
		t.Fatal(err)
	}
	b := usualCapacity
	b.time = time.Hour
	s := New(page)
	s.queue = newQueue(b)
	return s
}

var loopback = &Listener{at: netip.MustParseAddrPort("127.0.0.1:7878"), names: []string{"localhost"}}

func get(s *Server, path string, change ...func(*http.Request)) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, "http://localhost:7878"+path, nil), httptest.NewRecorder()
	for _, f := range change {
		f(r)
	}
	s.handler(loopback).ServeHTTP(w, r)
	return w
}

type reply struct {
	Answer struct {
		Chief *struct{}
		Data  []byte
	}
	Faults []struct{ Message string }
}

func lastLine(text string) string { return text[strings.LastIndex(text, "\n")+1:] }

// fetch gives the reply to a request, which follows any lines of progress.
func fetch(t *testing.T, s *Server, path string) (r reply) {
	t.Helper()
	body := get(s, "/api/"+path).Body.String()
	if err := json.Unmarshal([]byte(lastLine(body)), &r); err != nil {
		t.Fatalf("%s: %v: %.300s", path, err, body)
	}
	return r
}

func TestOnlyItsOwnNamesAreAnswered(t *testing.T) {
	network := &Listener{at: netip.MustParseAddrPort("0.0.0.0:7878"), names: []string{"localhost", "", "desk.local"}}
	for host, want := range map[string][2]bool{
		"localhost:7878": {true, true}, "LOCALHOST": {true, true}, "127.0.0.1:7878": {true, true}, "[::1]:7878": {true, true},
		"192.0.2.7:7878": {false, true}, "desk.local:7878": {false, true},
		"": {}, "example.test:7878": {}, "localhost.example.test": {}, "127.0.0.1.example.test:7878": {},
	} {
		if got := [2]bool{loopback.knows(host), network.knows(host)}; got != want {
			t.Errorf("%q is known on loopback and on a network: %v, want %v", host, got, want)
		}
	}
	s := newServer(t)
	if w := get(s, "/", func(r *http.Request) { r.Host = "example.test" }); w.Code != http.StatusMisdirectedRequest {
		t.Errorf("a strange host got status %d", w.Code)
	}
	if w := get(s, "/api/library", func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") }); w.Code != http.StatusForbidden {
		t.Errorf("another site's request got status %d", w.Code)
	}
	if w := get(s, "/"); w.Code != http.StatusOK || !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
		t.Errorf("the page came with status %d and %v", w.Code, w.Header())
	}
}

func TestAPortAloneIsOnLoopback(t *testing.T) {
	listener, err := Listen("0")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(listener.Address(), "http://127.0.0.1:") || !listener.at.Addr().IsLoopback() || listener.Others() != nil {
		t.Errorf("it listens at %v, and says %s and %v", listener.at, listener.Address(), listener.Others())
	}
	if err := listener.Close(); err != nil {
		t.Error(err)
	}
}
