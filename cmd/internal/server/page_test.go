package server

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"portent/reports"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

type pagePath struct {
	name  string
	size  screen
	drive func(*tab)
}

// sharedPaths depend only on the replies, so they run on the server, and the engine is held to what that replied.
var sharedPaths = []pagePath{
	{"a GM runs a ritual", phone, gmPath},
	{"a GM builds a spell", phone, spellPath},
	{"a designer sweeps, compares, tunes and audits", desk, designerPath},
	{"a designer searches", desk, searchPath},
	{"dice notation", phone, dicePath},
	{"the back button", desk, backPath},
	{"faults stand beside their fields", phone, faultPath},
	{"text stays text", phone, textPath},
	{"settings and the log", phone, logPath},
	{"a double tap", phone, doubleTapPath},
	{"pasted and dropped tables", phone, tablePath},
	{"characters", phone, characterPath},
	{"a sequence", phone, stepsPath},
	{"the keyboard alone", desk, keyboardPath},
	{"random taps", phone, randomPath},
}

// transportPaths use what each site does its own way: the library, downloads, progress and stopping.
var transportPaths = []pagePath{
	{"an author downloads", desk, authorPath},
	{"long work", phone, cancelPath},
	{"a search is stopped", phone, stoppedSearchPath},
}

func TestPage(t *testing.T) {
	t.Parallel()
	server := &recorder{Handler: served(t), replies: map[string]string{}}
	t.Run("shared", func(t *testing.T) {
		for _, c := range sharedPaths {
			runPath(t, c.name, server, c.size, c.drive)
		}
	})
	t.Run("the engine replies as the server did", func(t *testing.T) {
		t.Parallel()
		server.replay(newTab(t, onlineSite(t), desk))
	})
	for name, site := range map[string]func(*testing.T) http.Handler{"server": served, "files": onlineSite} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, c := range transportPaths {
				runPath(t, c.name, site(t), c.size, c.drive)
			}
		})
	}
}

func gmPath(p *tab) {
	p.open("")
	p.usable()
	p.holds(`library.children[4].getBoundingClientRect().bottom < innerHeight`) // the five games
	p.tap("Mage")
	p.click(`a[href="#m=mage.ritual"]`)
	p.click(`[aria-label="Raise Arete"]`)
	p.pick(field("p.casting"), "vulgar")
	p.shows("#glance", "63.3%", "Botch")
	p.shows("#risk", "Paradox")
	p.shows(field("p.quintessence"), "(not shown)")
	p.shows("#helps", "Played as advised")
	p.shows(".choice.advised", "Roll on")
	p.usable()

	// One tap enters a roll, and the usual choices before it. The answer is still in view.
	p.click(`.results [value="net 2"]`)
	p.has("after", "roll,keep,net 2")
	p.holds(`scrollY > 0 && glance.getBoundingClientRect().top >= 0`)
	p.click("#restart")

	// The GM spends Willpower, which is neither the habit nor the advice.
	p.click(`.choice[value="roll"]`)
	p.shows(".choice.advised", "Keep")
	p.click(`.choice[value="spend"]`)
	p.click(`.results [value="net 2"]`)
	p.shows("#position", "Spend Willpower? Spend a Willpower point", "Willpower left 4")
	p.has("after", "roll,spend,net 2")
	p.holds(`!chief.innerText.includes("63.3%")`)
	p.click("#follow")
	p.shows("#roll", "Arete roll")
	p.write("#typed", "99"+kb.Enter)
	p.fault("typed", `"99"`)
	p.write("#typed", "3"+kb.Enter)
	p.click(`.choice[value="stop"]`)
	p.shows("#position", "It is over")
	p.shows("#chief", "It failed")
	p.click("#restart")
	p.click("#helps .choice")
	p.shows("#chief", "86.6%")
}

func spellPath(p *tab) {
	p.open("m=divineblood.focus")
	p.tap("Build the spell")
	p.click(`[aria-label="Raise Weapon Rating"]`)
	p.pick(field("p.ranged"), "true")
	p.shows("#spell summary", "Difficulty 6 (attack 3, weapon +1, ranged +2)")
	p.usable()
	p.pick(field("p.application"), "defense")
	p.noFault()
	p.shows(field("p.weapon"), "(not shown)")
	p.click(`[aria-label="Raise Difficulty"]`)
	p.has("p.difficulty", "3")
	p.write("#own-total", "5")
	p.write("#other-total", "2"+kb.Enter)
	p.shows(".log", "over by 3")

	p.open("m=divineblood.attack&p.difficulty=6")
	p.click(".totals :last-child") // Ability 3, and 4 on the dice
	p.shows(".log", "over by 1")
}

func designerPath(p *tab) {
	p.open("m=mage.cast")
	p.click("#view-design")
	for name, values := range map[string]string{"arete": "1..5", "difficulty": "6, 9"} {
		p.pick("#add-sweep", name)
		p.click("#sweep-form button")
		p.write(field("over."+name), values)
	}
	p.shows(".spans", "20.0% to ")
	p.shows("#report", "65.0%")
	p.holds(`Promise.all([...report.querySelectorAll("img")].map((img) => img.decode())).then((all) => all.length > 1)`)

	p.click("#pin button")
	p.write(field("v1.successes"), "2")
	p.shows("#report", "“Successes needed 2” changes Success")
	p.tap("What changed")
	p.shows("#report", "Successes needed", "Old", "New")
	p.tap("Results")
	p.click("#pin button")
	p.write(field("v2.successes"), "3")
	p.write(field("variant"), "three")
	p.usable()
	p.click("#variants :nth-child(2)")
	p.click("#variant-tools button")
	p.shows("#report", "“three” changes Success")
	p.shows(field("p.successes"), "1")
	p.holds(`location.hash.includes("v1.successes=3") && !location.hash.includes("v2.")`)

	p.tap("Audit")
	p.shows("#report", "More Arete does harm")
	p.tap("Example")
	p.pick(field("where"), "outcome == botch")
	p.shows("#report", "botch", "In the end")

	p.open("m=mage.cast&view=design")
	p.tap("Tune")
	p.pick(field("vary"), "difficulty")
	p.write(field("target"), "55%")
	p.shows("#report", "Nearest to 55%: Difficulty 8")
	p.holds(`report.querySelector("img").alt.includes("Difficulty")`)
	if file := string(p.download("#save", "mage-cast.yaml")); !strings.Contains(file, "difficulty: 8") {
		p.Errorf("its scenario is\n%s", file)
	}

	p.pick("#question-question", "about paradox")
	p.pick("#question-how", "paradox >= 1")
	p.write("#question-number", kb.Backspace)
	p.fault("figure", "needs a number")
	p.write("#question-number", "2")
	p.shows("#report", "Paradox 2 or more")
	p.tap("Results")
	p.shows(".spans", "Paradox 2 or more")
	p.usable()
}

func authorPath(p *tab) {
	p.open("")
	p.value(`document.querySelector('a[href*="s=storm"]').closest("details").open = true`)
	p.click(`a[href*="s=storm"]`)
	p.shows("#title", "Calling the storm")

	p.click(".get-chart")
	p.pick(`[name="theme"]`, "print")
	p.write(`[name="width"]`, "wide")
	p.fault("download", "no size")
	p.holds(`!preview.querySelector("img")`)
	p.write(`[name="width"]`, "84mm")
	p.write(`[name="heading"]`, "Weather working")
	p.noFault()
	p.until(`["84mm", "Weather working"].every((text) => atob(preview.querySelector("img").src.split(",")[1]).includes(text))`)
	if pdf := p.download("#download-go", "storm-success-curve.pdf"); !bytes.HasPrefix(pdf, []byte("%PDF")) {
		p.Errorf("the chart begins %.20q", pdf)
	}
	p.click("#download-close")

	p.click(".get-table")
	p.pick(`[name="table"]`, "latex")
	if latex := p.download("#download-go", "storm-headlines.tex"); !bytes.Contains(latex, []byte(`\toprule`)) {
		p.Errorf("the table is %s", latex)
	}
	p.click("#download-close")

	p.click("#appendix")
	p.pick(`[name="appendix"]`, "markdown")
	if brew := p.download("#download-go", "storm-appendix.md"); !bytes.Contains(brew, []byte("About these figures")) {
		p.Errorf("the appendix begins %.200s", brew)
	}
	p.click("#download-close")

	p.click("#engine summary")
	p.pick(field("engine"), "simulate")
	p.write(field("trials"), "3000")
	p.write(field("p.willpower"), "7")
	p.holds(`!about.innerText.includes("Arete 5")`) // the scenario's comment no longer holds
	d, err := scenarios.Parse("storm.yaml", string(p.download("#save", "storm.yaml")), nil)
	if err != nil {
		p.Fatal(err)
	}
	s, err := d.Resolve(context.Background())
	if err != nil {
		p.Fatal(err)
	}
	played, err := analysis.Play(p.Context(), &sim.Runner{}, s)
	if err != nil {
		p.Fatal(err)
	}
	again, err := reports.Of(played.Study, reports.Options{RareAsOdds: true})
	if err != nil {
		p.Fatal(err)
	}
	for _, row := range again.Tables[0].Printed().Rows {
		p.shows("#report table", strings.Join(row, "\t"))
	}
}

func dicePath(p *tab) {
	p.open("")
	p.write("#pasted", "2d6+1"+kb.Enter)
	p.shows("#chief", "8.00")
	p.shows("#now", "(not shown)")
	p.write(field("p.roll"), "@{pool}d6")
	p.holds(`document.activeElement.id === "field-p.roll"`)
	p.shows(`[data-field="p.pool"] .fault`, "needs a value")
	p.write(field("p.pool"), "3"+kb.ArrowUp)
	p.shows("#chief", "14.00")
	p.write(field("p.roll"), "d4"+kb.Enter)
	p.write(field("p.roll"), "d8"+kb.Enter)
	p.back()
	p.shows("#chief", "2.50")

	p.open("")
	p.write("#pasted", "3d6, 2d10, d20 at least lots"+kb.Enter)
	p.fault("pasted", "whole number")
	p.write("#pasted", "3d6, 2d10, d20 at least 11")
	p.noFault()
	p.tap("Show the odds")
	p.shows("#report", "At least 11", "55.0%")
	p.holds(`[...report.querySelectorAll("img")].some((img) => ["3d6", "2d10", "d20"].every((roll) => img.alt.includes(roll)))`)
	p.usable()
}

func backPath(p *tab) {
	p.open("")
	p.click(`a[href="#m=mage.ritual"]`)
	first := p.value("chief.innerText")
	p.write(field("p.successes"), "12")
	second := p.value("chief.innerText")
	p.click("#view-design")
	p.back()
	p.shows("#chief", second)
	p.tap("Charts and tables")
	p.click(".get-chart")
	link := p.value("location.hash.slice(1)")
	p.back() // both keystrokes at once
	p.shows("#chief", first)
	p.holds("!download.open")
	p.shows(field("p.successes"), "10")
	p.back()
	p.shows("#home", "Rite Cards")
	p.open(link)
	p.shows("#chief", second)
	p.shows(field("p.successes"), "12")
	p.do(chromedp.Navigate(p.value("help.href")))
	p.shows("main", "Scripts", "House rules")
}

func searchPath(p *tab) {
	p.open("m=mage.cast&view=design&p.arete=2")
	p.tap("What matters")
	p.shows("#report", "Arete")
	p.holds(`report.querySelector("img") !== null`)
	p.tap("Search")
	p.noFault()
	p.pick(field("dial2"), "")
	p.pick(field("dial1"), "difficulty")
	p.write(field("goal1-least"), "60%")
	p.write(field("goal1-most"), "7%")
	p.fault("goal1-least", "“At least” is 60%, which is more than “At most”")
	p.write(field("goal1-most"), "70%")
	p.pick(field("goal2-ask"), "outcome == botch")
	p.shows(field("goal2-most"), "%")
	p.write(field("goal2-most"), "10%")
	p.usable()
	p.tap("Play Difficulty 6")
	p.shows("#report", "65.0%")
}

// longSearch has designs enough, each played rule by rule, to outlast a test.
const longSearch = "m=mage.ritual&view=design&tab=search&engine=direct&dial1=successes&try1=1..40&dial2=arete&try2=1..10&dial3=willpower&try3=1..5" +
	"&goal1-ask=success&goal1-least=60%25&goal1-most=65%25"

func stoppedSearchPath(p *tab) {
	p.do(chromedp.Navigate(p.site + "/?" + longSearch))
	p.until(`document.getElementById("so-far").textContent.includes("best so far Successes") && bar.checkVisibility({visibilityProperty: true})`)
	p.tap("Cancel")
	p.shows("#report", "The search was stopped with", "undecided", "Search again")
	p.noFault()
	p.usable()
}

func textPath(p *tab) {
	const markup = `<img src=x><b>&amp;`
	p.open(url.Values{
		"m": {"ritecard.cast"}, "view": {"design"}, "variant": {markup}, "v1.dice": {"3"}, "p.table": {"sum,label\n1+," + markup},
	}.Encode())
	p.shows("#variants", markup)
	p.shows("#report", markup)
	p.holds(`!document.querySelector("img[src=x]")`)
	p.usable()
}
