package server

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

// patience is how long a test waits for something that should come at once, on however slow a machine.
const patience = 2 * time.Minute

// A tab is the page, open in the browser. Whatever a test does with it, it may ask nothing of another server, break no
// rule of its policy, and throw no exception.
type tab struct {
	*testing.T
	ctx    context.Context
	site   string // the page's folder
	server *httptest.Server

	mu     sync.Mutex
	faults []string
}

// A screen is a viewport's width and height.
type screen [2]int64

var phone, desk = screen{390, 720}, screen{1300, 850}

// tabs counts those that have been opened.
var tabs atomic.Int32

// newTab serves the page from a folder, which holds it to relative addresses.
func newTab(t *testing.T, handler http.Handler, size screen) *tab {
	ctx := borrowBrowser(t)
	folder := fmt.Sprint("/games-", tabs.Add(1)) // so that it meets nothing that the browser cached for another
	server := httptest.NewServer(http.StripPrefix(folder, handler))
	p := &tab{T: t, site: server.URL + folder, server: server}
	t.Cleanup(func() { p.server.Close() })
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(p.hear))
	t.Cleanup(closeTab)
	ctx, stop := context.WithTimeout(ctx, 2*patience)
	t.Cleanup(stop)
	t.Cleanup(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, fault := range p.faults {
			t.Error(fault)
		}
	})
	p.ctx = ctx
	p.do(chromedp.EmulateViewport(size[0], size[1]))
	for _, unread := range []cdp.Command[cdp.Empty, cdp.Empty]{css.Disable, dom.Disable, network.Disable} { // each reports much at every load
		if _, err := chromedp.Call(ctx, unread, cdp.Empty{}); err != nil {
			t.Fatal(err)
		}
	}
	// An earlier tab of this browser may have had the same port.
	if _, err := chromedp.Call(ctx, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: server.URL, StorageTypes: "all"}); err != nil {
		t.Fatal(err)
	}
	return p
}

// runPath drives a tab of its own, in a subtest that runs beside others.
func runPath(t *testing.T, name string, handler http.Handler, size screen, drive func(*tab)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		drive(newTab(t, handler, size))
	})
}

func (p *tab) hear(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		p.faults = append(p.faults, fmt.Sprint("the page threw ", e.ExceptionDetails.Exception.Description))
	case *log.EventEntryAdded:
		unanswered := strings.Contains(e.Entry.Text, "net::ERR_") && strings.HasPrefix(e.Entry.URL, p.site) // some tests stop their server
		if e.Entry.Level == log.EntryLevelError && !unanswered {
			p.faults = append(p.faults, "the browser says: "+e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// value gives an expression's value as text.
func (p *tab) value(expression string) string {
	p.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatalf("%s: %v", expression, err)
	}
	return text
}

// until waits for a condition to hold. The library's Poll would need eval, which the page's policy forbids.
func (p *tab) until(condition string) {
	p.Helper()
	if p.value(fmt.Sprintf(`new Promise((done) => {
		const end = Date.now() + %d, look = () => (%s) ? done(true) : Date.now() > end ? done(false) : setTimeout(look, 10);
		look();
	})`, patience.Milliseconds(), condition)) != "true" {
		p.Fatalf("never came true: %s\nat %s\n%s", condition, p.value("location.hash"), p.value("document.body.innerText"))
	}
}

// settled waits until no answer is on its way, and a tap would count.
func (p *tab) settled() {
	p.Helper()
	p.until(`document.body?.dataset.view && progress.hidden && ![...document.querySelectorAll("[aria-busy=true], .tapped")].some((e) => e.checkVisibility())`)
}
