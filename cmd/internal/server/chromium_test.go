package server

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"portent/cmd/internal/site"
	"portent/cmd/internal/web"
)

// A chromium is a running browser. It has one test's tab at a time, since its tabs share the focus, the clipboard and
// the folder for downloads.
type chromium struct {
	ctx  context.Context
	stop func()
}

// idle has the browsers that wait for another test.
var idle = make(chan chromium, 8)

func TestMain(m *testing.M) {
	m.Run()
	close(idle)
	for c := range idle {
		c.stop()
	}
}

// borrowBrowser gives a test a browser to itself, or skips it.
func borrowBrowser(t *testing.T) context.Context {
	t.Helper()
	var c chromium
	select {
	case c = <-idle:
	default:
		c = startBrowser(t)
	}
	t.Cleanup(func() {
		select {
		case idle <- c:
		default:
			c.stop()
		}
	})
	return c.ctx
}

func startBrowser(t *testing.T) chromium {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	path, err := exec.LookPath("chromium-headless-shell") // it has no windows or toolbars to draw
	if err != nil {
		path, err = exec.LookPath("chromium")
	}
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), // so a request to another host is an error in the log
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true))
	if !*speed {
		options = append(options, thrifty...)
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	c := chromium{ctx, func() { closeBrowser(); stop() }}
	if err := chromedp.Do(ctx); err != nil {
		c.stop()
		t.Fatal(err)
	}
	if !*speed {
		if err := keepEngine(ctx, builtSite(t)); err != nil {
			c.stop()
			t.Fatal(err)
		}
	}
	return c
}

// keepEngine has a browser's first tab hold the engine's module. A tab of the same process that loads the same bytes then
// shares its machine code, which would otherwise be compiled again at each load.
func keepEngine(ctx context.Context, built site.Site) error {
	server := httptest.NewServer(http.FileServerFS(built.FS()))
	defer server.Close()
	return chromedp.Do(ctx, chromedp.Navigate(server.URL+"/manifest.json"), chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`fetch(%q)
		.then(({ body }) => new Response(body.pipeThrough(new DecompressionStream("deflate")), { headers: { "Content-Type": "application/wasm" } }))
		.then(WebAssembly.compileStreaming).then((module) => void (window.engine = module))`, web.EngineFile), chromedp.EvalAwaitPromise))
}

// thrifty spares Chromium work that pays off only in a long visit, or that no page can see.
var thrifty = []chromedp.ExecAllocatorOption{
	chromedp.Flag("js-flags", "--wasm-tiering-budget=1000000000,--no-wasm-inlining"),
	chromedp.Flag("process-per-site", true), // for keepEngine
	chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"+
		"PreloadTopChromeWebUI,SpareRendererForSitePerProcess,RenderDocument"),
	chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
	chromedp.Flag("in-process-gpu", true),
	chromedp.Flag("disable-smooth-scrolling", true),
}
