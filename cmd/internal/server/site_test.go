package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"portent/cmd/internal/site"
	"portent/cmd/internal/web"
	"portent/rules/core/generic"
)

var buildSite = sync.OnceValues(func() (site.Site, error) { return site.Build(context.Background()) })

func builtSite(t *testing.T) site.Site {
	t.Helper()
	if testing.Short() {
		t.Skip("the engine takes long to build")
	}
	s, err := buildSite()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// This needs no browser, so on any machine it holds that the page compiles to WebAssembly.
func TestTheSiteIsSmall(t *testing.T) {
	t.Parallel()
	var packed bytes.Buffer
	for _, data := range builtSite(t) {
		w := gzip.NewWriter(&packed)
		_ = generic.Must(w.Write(data))
		generic.MustDo(w.Close())
	}
	t.Logf("the site is %.2f MB gzipped", float64(packed.Len())/1e6)
	if packed.Len() > 7_000_000 {
		t.Error("that is more than 7 MB")
	}
}

func TestSite(t *testing.T) {
	t.Parallel()
	built := builtSite(t)
	files := onlineSite(t)

	t.Run("the form comes before the engine", func(t *testing.T) {
		t.Parallel()
		rest := make(chan struct{})
		p := newTab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/"+web.EngineFile {
				files.ServeHTTP(w, r)
				return
			}
			engine := built[web.EngineFile]
			w.Write(engine[:len(engine)/2]) //nolint:errcheck // the page would show a failure
			select {
			case <-rest:
				w.Write(engine[len(engine)/2:]) //nolint:errcheck // likewise
			case <-r.Context().Done():
			}
		}), phone)
		p.do(chromedp.Navigate(p.site + "/?m=mage.cast&p.difficulty=6&p.arete=1"))
		p.until(`document.getElementById("field-p.arete")?.value === "1" && bar.value > 0.4 && progress.innerText.includes("Loading")`)
		p.press(field("p.arete"), "2")
		close(rest)
		p.settled()
		p.shows("#chief", "65.0%")
	})

	t.Run("a sweep is shared, and gives the server's figures", func(t *testing.T) {
		t.Parallel()
		const sweep = "m=mage.ritual&view=design&sweep=arete&over.arete=2..7&engine=direct&trials=300000&seed=5&all=1"
		p := newTab(t, served(t), desk)
		p.open(sweep)
		want := p.value("report.innerText")
		p = newTab(t, files, desk)
		p.open("")
		p.value(`((post) => Worker.prototype.postMessage = function (task) {
			if (task.split?.points) window.parts = (window.parts ?? 0) + 1;
			post.call(this, task);
		})(Worker.prototype.postMessage)`)
		p.value(fmt.Sprintf(`import("./state.js").then(({ go }) => go(%q))`, sweep))
		p.settled()
		p.shows("#report", "300,000", want)
		p.holds("parts === Math.min(4, navigator.hardwareConcurrency)")
	})

	t.Run("offline, and a new release", func(t *testing.T) {
		t.Parallel()
		var host atomic.Pointer[site.Site]
		host.Store(&built)
		p := newTab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			http.FileServerFS(host.Load().FS()).ServeHTTP(w, r)
		}), phone)
		p.open("")
		p.until("navigator.serviceWorker.controller")
		old := p.value("caches.keys()")

		// A release that is only half on the host is not taken.
		next := maps.Clone(built)
		next["index.html"] = bytes.Replace(next["index.html"], []byte("What are the odds?"), []byte("New odds"), 1)
		next["icon.svg"] = append(bytes.Clone(next["icon.svg"]), '\n')
		next.Seal()
		half := maps.Clone(next)
		half["icon.svg"] = built["icon.svg"]
		host.Store(&half)
		p.holds(`navigator.serviceWorker.ready.then((kept) => kept.update()).then(({ installing }) =>
			new Promise((done) => (installing.onstatechange = () => done(installing.state === "redundant"))))`)
		p.holds(fmt.Sprintf("caches.keys().then((names) => names.join() === %q)", old))

		host.Store(&next)
		if _, err := chromedp.RunResponse(p.ctx, chromedp.Evaluate[chromedp.Void]("void navigator.serviceWorker.ready.then((kept) => kept.update())")); err != nil {
			t.Fatal(err)
		}
		p.settled()
		p.shows("#welcome", "New odds")
		if names := p.value("caches.keys()"); names == old || strings.Contains(names, ",") {
			t.Errorf("the caches were %s, and are %s", old, names)
		}

		p.server.Close()
		p.open("m=mage.cast&p.difficulty=6&p.arete=2")
		p.shows("#chief", "65.0%")
		p.click(".brand")
		p.start("my-dice.anydice")
		p.shows("#report", "12.24")
		p.do(chromedp.Navigate(p.value("help.href")))
		p.shows("main", "Scripts", "House rules")
		p.do(chromedp.Navigate(p.site + "/help/games/mage.html"))
		p.shows("main h1", "Mage")
		p.usable()
	})
}
