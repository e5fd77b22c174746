package server

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// stop closes the tab's server, and gives the function that starts another at its address.
func (p *tab) stop() (start func()) {
	old := p.server
	old.CloseClientConnections()
	old.Close()
	return func() {
		listener, err := net.Listen("tcp", old.Listener.Addr().String())
		if err != nil {
			p.Fatal(err)
		}
		p.server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: old.Config.Handler, ReadHeaderTimeout: patience}}
		p.server.Start()
	}
}

func TestThePageRecoversFromARestart(t *testing.T) {
	t.Parallel()
	p := newTab(t, briefly(served(t)), phone)
	p.open("m=twentybelow.tide&p.days=40")
	start := p.stop()
	p.write(field("p.days"), "41")
	p.fault("", "does not answer")
	p.holds(`!work.innerText.includes("%")`)
	start()
	p.until(`!document.querySelector(".fault") && glance.innerText.includes("%")`)
	p.settled()
	if file := string(p.download("#save", "twentybelow-tide.yaml")); !strings.Contains(file, "engine:") || !strings.Contains(file, "trials:") {
		t.Errorf("the scenario is\n%s", file)
	}

	start = p.stop()
	p.tap("Portent")
	p.fault("", "does not answer")
	start()
	p.until(`!document.querySelector(".fault") && library.innerText.includes("Rite Cards")`)
}

func TestAStaleRequestIsCancelled(t *testing.T) {
	t.Parallel()
	handler, asked, cancelled := served(t), make(chan bool, 1), make(chan bool, 1)
	p := newTab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if state := r.URL.Query(); state.Get("q") == "risk" && state.Get("p.arete") == "1" {
			asked <- true
			<-r.Context().Done()
			cancelled <- true
		}
		handler.ServeHTTP(w, r)
	}), desk)
	p.open("m=mage.cast&p.difficulty=6")
	p.press(field("p.arete"), "1")
	p.await(asked)
	p.holds(`risk.ariaBusy === "true"`)
	p.write(field("p.arete"), "2")
	p.await(cancelled)
	p.shows("#chief", "65.0%") // 13 pairs of dice in 20
}

func (p *tab) await(signal <-chan bool) {
	p.Helper()
	select {
	case <-signal:
	case <-p.ctx.Done():
		p.Fatal("the server never saw it")
	}
}
