package server

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"portent/rules/core/generic"
)

func TestEditor(t *testing.T) {
	t.Parallel()
	handler := servedWithEngine(t)
	server := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("source") {
			t.Error("the server was sent a program")
		}
		handler.ServeHTTP(w, r)
	})
	files := onlineSite(t)
	runPath(t, "server", server, desk, writingPath)
	runPath(t, "files", wholeSite(t), phone, writingPath)
	runPath(t, "changing a rule", files, phone, houseRulePath)
	runPath(t, "a first script", files, desk, firstScriptPath)
	runPath(t, "tables", files, desk, tablesPath)
	runPath(t, "a stranger's links", files, desk, strangerPath)
	runPath(t, "a build with no engine", served(t), phone, func(p *tab) {
		p.open("")
		p.shows("#programs", "(not shown)")
		p.follow(link("a.anydice", "output d6"))
		p.until(`editor.innerText.includes("has no editor")`)
	})
}

// link gives the end of an address that shares one file. Links are kept, so this form of them must always open.
func link(name, text string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	generic.MustDo(json.NewEncoder(w).Encode([]map[string]string{{"name": name, "text": text}}))
	generic.MustDo(w.Close())
	return "?editor#p1=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// follow opens a link in a page that is loaded anew.
func (p *tab) follow(link string) {
	p.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.site+"/"+link))
}

// played waits for the editor's program to be read and answered.
func (p *tab) played() {
	p.Helper()
	p.until(`document.querySelector(".cm-content")?.checkVisibility()`)
	p.settled()
}

func (p *tab) start(starter string) {
	p.Helper()
	p.click(`[data-starter="` + starter + `"]`)
	p.played()
}

// append types at the end of the editor's text.
func (p *tab) append(keys string) {
	p.Helper()
	p.value(`((text) => (text.focus(), getSelection().selectAllChildren(text), getSelection().collapseToEnd()))(document.querySelector(".cm-content"))`)
	p.do(chromedp.KeyEvent(keys))
}

func houseRulePath(p *tab) {
	p.open("m=mage.cast&p.difficulty=6&p.arete=2")
	p.tap("Change a rule")
	p.played()
	p.has("p.arete", "2")
	p.shows("#book", "The book", "65.0%\t65.0%")
	p.usable()
	p.rewrite("extends = 'mage.cast'\ndef arete_roll(dice, difficulty, p): return 9 if chance(0.25) else 0")
	p.until(`book.innerText.includes("65.0%\t25.0%")`)
}

func firstScriptPath(p *tab) {
	p.open("")
	p.click("#pasted")
	p.paste("output [highest 1 of 2d20]\n")
	p.tap("Show the odds")
	p.played()
	p.shows("#answers", "13.8")
	p.click(".brand")
	p.start("my-rule.star")
	p.write(field("p.skill"), "2")
	p.shows("#chief", "72")
	p.rewrite("params = {'edge': 1}\ndef step(state, p): return done(total = p.edge + ")
	p.append("ro")
	p.until(`code.querySelector("[role=option]")?.innerText.startsWith("roll")`)
	p.value(`new Promise((done) => setTimeout(done, 100))`) // a list that has just opened takes no key
	p.append("\t")
	p.insert("'1d4'))")
	p.until(`chief.innerText.includes("3.5")`)
	p.shows("#leftover", "skill")

	p.back() // to before the setting was changed, which was before any typing
	p.shows("#code", "roll('1d4')")
	p.shows("#chief", "3.5")
	p.click(".brand")
	p.holds(`drafts.children.length === 1 && Date.now() - Date.parse(drafts.querySelector("time").dateTime) < 600_000`)

	// Every example plays.
	p.value(`Promise.all([import("./functions.js"), import("./program.js")]).then(([{ functionsOf }, { open }]) => {
		const above = ["table", "param"], examples = (wanted) => functionsOf("a.star").filter(([name]) => above.includes(name) === wanted).map((f) => f[1]);
		const [table, param] = examples(true), lines = examples(false);
		const text = "T = " + table + "\nsuccess = ['hit']\nparams = {'n': " + param + "}\ndef step(state, p):\n " + lines.with(-1, "return " + lines.at(-1)).join("\n ");
		return open([{ name: "a.star", text }, { name: "spells.csv", text: "Spell,Cost\nLight,1" }]);
	})`)
	p.played()
	p.noFault()
	p.shows("#functions", "counts", "table")
}

func tablesPath(p *tab) {
	p.follow(link("toss.star", `success = ["heads"]
COINS = table("odds.csv")
def step(state, p):
    return done(outcome = "heads" if chance(COINS["Bent"].heads) else "tails")`))
	p.until(`editor.innerText.toLowerCase().includes("cannot read odds.csv")`)
	p.drop("#code", "odds.csv", []byte("Coin,Heads\nFair,50%\nBent,25%\n"))
	p.until(`chief.innerText.includes("25.0%")`)

	p.rename("coins.csv")
	p.tap("toss.star")
	p.shows("#code", `table("coins.csv")`)
	p.shows("#chief", "25.0%")

	p.click("#more summary")
	p.pick(field("cell"), "coins.bent.heads")
	p.write(field("p.coins.bent.heads"), "37%")
	p.until(`chief.innerText.includes("37.0%")`)
	p.tap("coins.csv")
	p.rename("Old coins.csv")
	p.has("p.old_coins.bent.heads", "37%")
	p.shows("#chief", "37.0%")

	p.value(`Object.assign(document.querySelector("#starters select"), {value: "lantern.star"}).dispatchEvent(new Event("change"))`)
	p.until(`document.getElementById("file-tabs").innerText.includes("mishaps.md")`)

	p.open("m=table&p.file=1-3+Crows%0A4+Rain")
	p.tap("Edit as a file")
	p.played()
	p.shows(field("p.file"), "(not shown)")
	p.append("\n5 Hail")
	p.until(`answers.innerText.includes("Hail") && answers.innerText.includes("60")`)
}

func writingPath(p *tab) {
	p.open("")
	p.start("my-dice.anydice")
	p.shows("#report", "12.24")
	p.shows(".tok-keyword", "output")
	p.usable()
	p.append("output 7d")
	p.settled()
	p.shows(`[data-field="source"] .fault`, "my-dice.anydice: Line 4")
	p.holds(`document.querySelector(".cm-lint-marker-error") !== null`)
	p.append("4")
	p.do(chromedp.Reload()) // before the address has caught up
	p.played()
	p.noFault()
	p.shows("#report", "17.50")
	if text := p.download("#file-download", "my-dice.anydice"); !bytes.HasSuffix(text, []byte("\noutput 7d4")) {
		p.Errorf("the file is %q", text)
	}
	p.click("#share")
	shared := p.value("location.hash")

	// Someone's file of the same name is opened and changed, and both are kept.
	p.follow(link("my-dice.anydice", "output 2d10"))
	p.played()
	p.append("0")
	p.settled()
	p.shows("#chief", "101.0")
	p.click(".brand")
	p.holds(`location.hash === "" && drafts.children.length === 2`)
	p.click("#drafts li:last-child .draft")
	p.played()
	p.shows("#report", "17.50")

	// A dropped scenario plays the program that it names.
	p.drop("#code", "big.yaml", []byte("mechanic: my-dice.anydice\r\nask: [total >= 28]\r\n"))
	p.until(`location.hash.includes("s=big")`)
	p.settled()
	p.shows("#file-tabs", "my-dice.anydice", "big.yaml")

	p.value("localStorage.clear()")
	p.follow(shared)
	p.played()
	p.shows("#report", "17.50")
}

func strangerPath(p *tab) {
	const markup = `<img src=x>`
	p.follow(link(markup+".star", fmt.Sprintf("%q\ntitle = %[1]q\ndef step(state, p):\n    return done(outcome = %[1]q if chance(0.5) else 'b')", markup)))
	p.played()
	p.shows("#title", markup)
	p.shows("#answers", markup)
	p.holds(`!document.querySelector("img[src=x]")`)

	for _, c := range [][2]string{
		{"def step(state, p):\n    while True:\n        pass", "too much work"},
		{"def deep(n):\n    return [deep(n + 1) for _ in [1]]\ndef step(state, p):\n    return deep(0)", "calls deep"},
	} {
		p.drop("#code", "runaway.star", []byte(c[0]))
		p.until(fmt.Sprintf(`editor.innerText.includes(%q)`, c[1]))
	}
	p.pick("#starters select", "mage_cast_house_rule.star")
	p.until(`document.getElementById("field-p.arete") && chief.innerText.includes("%")`)

	whole := link("a.anydice", "output d6")
	for _, bad := range []string{whole[:len(whole)-6], link("a.anydice", strings.Repeat(" ", 2_000_000))} {
		p.follow(bad)
		p.until(`editor.innerText.includes("damaged, cut short or too large")`)
	}
}
