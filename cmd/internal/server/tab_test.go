package server

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"portent/rules/core/generic"
)

// This file has what a test can do with a tab, and hold of it.

func (p *tab) open(state string) {
	p.Helper()
	p.do(chromedp.Navigate(p.site + "/?" + state))
	p.settled()
}

func (p *tab) click(selector string) {
	p.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
	p.do(chromedp.MouseClickXY(p.middleOf(selector)))
	p.settled()
}

// middleOf scrolls an element into view, and gives the place of its middle on the screen.
func (p *tab) middleOf(selector string) (x, y float64) {
	p.Helper()
	at := p.value(fmt.Sprintf(`((e) => {
		e.scrollIntoViewIfNeeded();
		const [box] = e.getClientRects();
		return [box.x + box.width / 2, box.y + box.height / 2].join(" ");
	})(document.querySelector(%q))`, selector))
	if _, err := fmt.Sscan(at, &x, &y); err != nil {
		p.Fatal(err)
	}
	return x, y
}

// upload chooses a file for an input, as the browser's own dialog would.
func (p *tab) upload(selector, file string) {
	p.Helper()
	found, err := chromedp.Call(p.ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf("document.querySelector(%q)", selector)})
	if err == nil {
		_, err = chromedp.Call(p.ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{ObjectID: found.Result.ObjectID, Files: []string{file}})
	}
	if err != nil {
		p.Fatal(err)
	}
}

// named gives a selector for the visible button, link or summary whose text begins so.
func (p *tab) named(text string) string {
	p.Helper()
	p.until(fmt.Sprintf(`[...document.querySelectorAll("button, a, summary")].filter((e) => {
		delete e.dataset.named;
		return e.checkVisibility() && e.textContent.startsWith(%q);
	})[0]?.toggleAttribute("data-named")`, text))
	return "[data-named]"
}

func (p *tab) tap(text string) {
	p.Helper()
	p.click(p.named(text))
}

// paste puts text on the browser's clipboard, and presses the keys that paste it.
func (p *tab) paste(text string) {
	p.Helper()
	p.value(fmt.Sprintf(`addEventListener("copy", (e) => (e.clipboardData.setData("text/plain", %q), e.preventDefault()), {once: true})`, text))
	for _, command := range []string{"copy", "paste"} {
		if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{command}}); err != nil {
			p.Fatal(err)
		}
	}
	p.settled()
}

// drop drops a file on an element.
func (p *tab) drop(selector, name string, data []byte) {
	p.Helper()
	p.value(fmt.Sprintf(`((dataTransfer) => {
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
		document.querySelector(%q).dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
	})(new DataTransfer())`, base64.StdEncoding.EncodeToString(data), name, selector))
}

// fault holds that a message stands beside a field, and that all of it is on the screen.
func (p *tab) fault(key, text string) {
	p.Helper()
	line := `[data-field="` + key + `"] .fault`
	if key == "" {
		line = "#notice .fault"
	}
	p.shows(line, text)
	p.holds(fmt.Sprintf(`((r) => r.top >= 0 && r.left >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)(document.querySelector(%q).getBoundingClientRect())`, line))
}

func (p *tab) noFault() {
	p.Helper()
	p.holds(`!document.querySelector(".fault, [aria-invalid=true]") || document.querySelector(".fault")?.innerText`)
}

// has holds that a key of the page's address has a value.
func (p *tab) has(key, value string) {
	p.Helper()
	p.holds(fmt.Sprintf(`(new URLSearchParams(location.hash.slice(1)).get(%q) ?? "") === %q`, key, value))
}

func field(key string) string { return `[id="field-` + key + `"]` }

// press types over what a field holds, and does not wait.
func (p *tab) press(selector, keys string) {
	p.Helper()
	p.value(fmt.Sprintf("((field) => (field.focus(), field.select()))(document.querySelector(%q))", selector))
	p.do(chromedp.KeyEvent(keys))
}

func (p *tab) write(selector, keys string) {
	p.Helper()
	p.press(selector, keys)
	p.settled()
}

func (p *tab) pick(selector, option string) {
	p.Helper()
	p.value(fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change", {bubbles: true}))`, selector, option))
	p.settled()
}

func (p *tab) back() {
	p.Helper()
	p.value(`new Promise((done) => (addEventListener("popstate", done, {once: true}), history.back()))`)
	p.settled()
}

// shows holds that an element can be seen, and has some texts.
func (p *tab) shows(selector string, texts ...string) {
	p.Helper()
	got := p.value(fmt.Sprintf(`((e) => e?.checkVisibility() ? e.innerText + (e.value ?? "") : "(not shown)")(document.querySelector(%q))`, selector))
	for _, text := range texts {
		if !strings.Contains(got, text) {
			p.Fatalf("at %s, %s lacks %q:\n%s\n%s", p.value("location.hash"), selector, text, got, p.value("notice.innerText"))
		}
	}
}

func (p *tab) holds(condition string) {
	p.Helper()
	if got := p.value(condition); got != "true" {
		p.Fatalf("at %s, %s is %s", p.value("location.hash"), condition, got)
	}
}

// download clicks a button, and gives the file that the browser then saves under a name.
func (p *tab) download(selector, name string) []byte {
	p.Helper()
	dir := p.TempDir()
	ctx, stop := context.WithCancel(p.ctx)
	defer stop()
	if _, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir, EventsEnabled: new(true),
	}); err != nil {
		p.Fatal(err)
	}
	progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	p.click(selector)
	for event, err := range progress {
		if err != nil {
			p.Fatal(err)
		}
		if event.State != browser.DownloadProgressStateInProgress {
			break
		}
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		p.Fatal(err, generic.Must(os.ReadDir(dir)))
	}
	return data
}

// usable holds that nothing overflows the screen, and that every control and picture has a name.
func (p *tab) usable() {
	p.Helper()
	p.holds("document.documentElement.scrollWidth <= innerWidth")
	if nameless := p.value(`[...document.querySelectorAll("input, select, textarea, button, a, figure img")]
		.filter((e) => !(e.labels?.length || e.ariaLabel || e.alt || e.matches("a, button") && e.textContent) && e.checkVisibility())
		.map((e) => e.outerHTML)`); nameless != "" {
		p.Errorf("these have no name: %s", nameless)
	}
}
