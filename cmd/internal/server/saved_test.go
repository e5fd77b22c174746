package server

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestNoWorkIsLost(t *testing.T) {
	t.Parallel()
	handler := servedWithEngine(t)
	host := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" && len(r.URL.RawQuery) > 8000 {
			http.Error(w, "as an ordinary host would", http.StatusRequestURITooLong)
			return
		}
		handler.ServeHTTP(w, r)
	})
	for _, c := range []struct {
		name  string
		drive func(*tab)
	}{
		{"drafts", draftsPath}, {"undo", undoPath}, {"sweeps and questions", sweepsPath}, {"characters", takenNamePath},
		{"links", linksPath}, {"what 0.2.0 stored, and a copy of it", storedPath},
	} {
		runPath(t, c.name, host, desk, c.drive)
	}
}

// edit opens the editor on one file, a.anydice.
func (p *tab) edit(text string) {
	p.Helper()
	p.follow(link("a.anydice", text))
	p.played()
}

// rewrite types over all of the editor's text.
func (p *tab) rewrite(text string) {
	p.Helper()
	p.value(`document.querySelector(".cm-content").focus()`)
	p.control("a")
	p.insert(text)
}

// insert types a text as one edit. The editor undoes separate keys together only if they come quickly.
func (p *tab) insert(text string) {
	p.Helper()
	if _, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		p.Fatal(err)
	}
	p.settled()
}

// control presses a key with Ctrl.
func (p *tab) control(key string) {
	p.Helper()
	p.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

func (p *tab) rename(name string) {
	p.Helper()
	p.write("#file-name", name+kb.Enter)
}

// hasDrafts holds that the first page lists drafts with some first lines, and no others.
func (p *tab) hasDrafts(lines ...string) {
	p.Helper()
	if got, want := p.value(`[...drafts.querySelectorAll("small")].map((line) => line.textContent)`), strings.Join(lines, ","); got != want {
		p.Fatalf("the drafts are %q, want %q", got, want)
	}
}

func draftsPath(p *tab) {
	p.edit("output 2d")
	p.append("6")
	p.edit("output 2")
	p.append("d6+3")
	p.click(".brand")
	p.hasDrafts("output 2d6+3", "output 2d6")

	// A link with a draft's very text is not that draft. One that is reloaded still is.
	p.edit("output 2d6")
	p.append("+1")
	p.until(`!sessionStorage["portent.unwritten"]`)
	p.do(chromedp.Reload())
	p.played()
	p.append("0")
	p.click(".brand")
	p.hasDrafts("output 2d6+10", "output 2d6+3", "output 2d6")

	p.click("#drafts li:nth-child(2) .quiet")
	p.click("#drafts li:nth-child(2) .quiet")
	p.hasDrafts("output 2d6+10")
	p.tap("Undo")
	p.tap("Undo")
	p.hasDrafts("output 2d6+10", "output 2d6+3", "output 2d6")
}

func undoPath(p *tab) {
	p.edit("output d6")
	p.append("")
	p.insert("+100")
	p.click("#file-add")
	p.append("")
	p.insert("x = 1")
	p.tap("a.anydice")
	p.rename("b.anydice")
	p.tap("file-2.star")
	p.append("")
	p.control("z")
	p.holds(`!code.innerText.includes("x = 1")`)
	p.settled() // or the bar of progress could cover the button
	p.click("#file-remove")
	p.shows("#file-tabs", "(not shown)")
	p.shows("#chief", "103.5")
	p.append("")
	p.control("z")
	p.until(`/\b3\.5/.test(chief.innerText)`)
	p.shows(".tok-keyword", "output")
}

func sweepsPath(p *tab) {
	p.edit("N: 2\noutput Nd6")
	p.value(`import("./state.js").then(({ set }) => set({ view: "design", sweep: "N", "over.N": "1..4", ask: "total >= 7" }))`)
	kept := func() {
		p.Helper()
		p.played()
		p.noFault()
		p.has("over.N", "1..4")
		p.shows("#report", "90.7%") // 3d6 reaches 7
	}
	kept()
	p.rename("b.anydice")
	kept()
	p.append("\noutput Nd8")
	kept()
	p.click(".brand")
	p.click(".draft")
	kept()

	// What the text changes is the text's, and the rest stays the user's.
	p.rename("b.yaml")
	p.rewrite("mechanic: mage.cast\nparams: {arete: 2, sphere: 1}\nask: [success]")
	p.value(`import("./state.js").then(({ set }) => set({ "p.arete": "5", "p.difficulty": "7", ask: "success\nparadox >= 1" }))`)
	p.rewrite("mechanic: mage.cast\nparams: {arete: 3}\nask: [paradox]")
	p.noFault()
	for key, value := range map[string]string{"p.arete": "3", "p.sphere": "", "p.difficulty": "7", "ask": "paradox\nparadox >= 1"} {
		p.has(key, value)
	}
}

func takenNamePath(p *tab) {
	stored := func(want string) {
		p.Helper()
		p.holds(fmt.Sprintf(`localStorage["portent.characters"] === %q || localStorage["portent.characters"]`, want))
	}
	p.open("")
	p.value(`localStorage["portent.characters"] = "Ann: {arete: 4}\n"`)
	p.open("m=scion.roll&p.legend=3")
	p.tap("Save as a character")
	p.value(`document.querySelectorAll("#keep-settings input").forEach((box) => (box.checked = box.value === "legend"))`)
	p.write("#keep-name", " "+kb.Enter)
	p.shows("#character-files .fault", "Give the character a name")
	p.write("#keep-name", "Ann"+kb.Enter)
	p.shows("#character-changes", "another game")
	p.usable()
	stored("Ann: {arete: 4}\n")
	p.tap("Replace Ann")
	stored("Ann: {legend: 3}\n")
	p.click("#character-changes button")
	stored("Ann: {arete: 4}\n")

	p.click(".brand")
	p.tap("Ann")
	p.tap("Forget Ann")
	stored("")
	p.tap("Undo")
	stored("Ann: {arete: 4}\n")
}

func linksPath(p *tab) {
	p.open("")
	p.paste("d2\tOmen\tNote\n1\tCrows\t" + strings.Repeat("caw, ", 2000) + "\n2\tRain & 100% #hail\twet\n")
	address := p.value("location.hash")
	p.holds(`location.search === "" && location.hash.length > 8000`)
	p.follow(address)
	p.settled()
	p.shows("#answers", "Rain & 100% #hail", "50.0%")

	// The clipboard takes a write only while the click is being handled, as WebKit's does.
	p.edit("output d6")
	p.value(`(navigator.clipboard.writeText = navigator.clipboard.write = async ([item]) => {
		if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
		window.copied = await (await item.getType("text/plain")).text();
	}, 0)`)
	p.append("+10")
	p.click("#share")
	p.until(`shared.innerText.includes("is copied")`)
	p.follow(strings.TrimPrefix(p.value("copied"), p.site+"/"))
	p.played()
	p.shows("#chief", "13.5")
}

// The texts here are as release 0.2.0 wrote them, and must always open.
func storedPath(p *tab) {
	p.open(url.Values{"m": {"mage.cast"}, "party": {"Ann: {arete: 2}\n"}, "p.character": {"Ann"}, "p.difficulty": {"6"}}.Encode())
	p.shows("#chief", "65.0%")
	p.holds(`location.search === ""`)
	p.follow(strings.Replace(link("a.anydice", "N: 2\noutput Nd6"), "?editor", "?editor=dd172226&m=a%2Fa.anydice&p.output=1&s=a&p.N=5&ask=total", 1))
	p.played()
	p.shows("#answers", "17.5")
	p.holds("!navigation.entries()[navigation.currentEntry.index - 1]?.sameDocument") // so that Back leaves

	p.open("")
	p.value(`Object.assign(localStorage, {
		"portent.characters": "Ann: {arete: 2}\nZoë: {legend: 3}\n",
		"portent.programs": '[[{"name":"a.anydice","text":"output d4"}],[{"name":"b.anydice","text":"output d8"},{"name":"c.yaml","text":"mechanic: b.anydice"}]]',
	}, void (navigator.storage.persist = () => (window.persisted = true)))`)
	p.value(`dispatchEvent(new StorageEvent("storage"))`)
	p.holds("window.persisted")
	p.click("#drafts li:last-child .draft")
	p.played()
	p.shows("#file-tabs", "b.anydice", "c.yaml")
	p.append("+1")
	p.settled()
	p.click("#view-design")
	p.click(".brand")
	p.hasDrafts("output d8+1", "output d4")

	file := p.download("#backup-download", "portent-saved.json")
	p.value(`(localStorage.clear(), localStorage["portent.characters"] = "Ann: {arete: 5}\n")`)
	p.open("")
	p.drop("#backup", "cut.json", file[:len(file)/2])
	p.until(`backup.innerText.includes("damaged or cut short")`)
	for _, says := range []string{"Added 2 programs. Imported Zoë and Ann 2.", "no new programs. Its characters are all here"} {
		p.drop("#welcome", "portent-saved.json", bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")))
		p.until(fmt.Sprintf(`backup.innerText.includes(%q)`, says))
	}
	p.holds(`localStorage["portent.characters"] === "Ann: {arete: 5}\nZoë: {legend: 3}\nAnn 2: {arete: 2}\n"`)
	p.hasDrafts("output d8+1", "output d4")
	p.click(".draft")
	p.played()
	p.shows("#report", "5.50")
	p.has("view", "design")
}
