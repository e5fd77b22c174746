package server

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/unicode"
)

// This file has the paths in which what is shown depends on several actions together.

func faultPath(p *tab) {
	p.open("m=mage.ritual")
	p.tap("Every choice")
	p.write(field("p.arete"), "11")
	p.fault("p.arete", "“Arete” is \"11\"")
	p.holds(`document.activeElement.ariaInvalid === "true" && !answers.innerText.includes("%")`)
	p.write(field("p.arete"), kb.Backspace)
	p.fault("p.arete", "is empty")
	p.tap("Download as a scenario")
	p.fault("save", "is empty")
	p.tap("Put it back")
	p.noFault()
	p.shows("#advice-tables", "%")

	p.open("m=mage.cast&p.difficulty=x")
	p.fault("p.difficulty", `"x"`) // though it is folded away
	p.open("m=mage.cast&view=design&variant=&v1.arete=0")
	p.fault("", "“Arete”")
	p.tap("Show me")
	p.fault("v1.arete", "“Arete”")
	p.open("m=mage.cast&view=design&tab=trace&where=paradox")
	p.fault("where", "not a condition")
	p.open("m=mage.cast&after=keep,99")
	p.fault("after", `"99"`)
	p.tap("Take back")
	p.has("after", "keep")
	p.open("m=nothing")
	p.fault("", `no mechanic "nothing"`)
	p.tap("Portent")
	p.noFault()
}

func logPath(p *tab) {
	p.open("m=ritecard.cast&p.dice=3")
	p.tap("2 dice")
	p.shows(`[data-field="p.dice"] .locked`, "2 dice")
	p.tap("Start over to change it")
	p.click(`[aria-label="Raise Focus Dice"]`)
	p.shows("#bars", "Death")

	p.write("#typed", "6 6 7 1"+kb.Enter)
	p.fault("typed", "7 is not on these dice")
	p.shows("#typed", "6 6 7 1")
	p.has("after", "")
	p.write("#typed", "6651")
	p.noFault()
	p.do(chromedp.KeyEvent(kb.Enter))
	p.until(`position.querySelectorAll(".log li").length > 1`)

	p.open("m=scion.roll&after=flood")
	p.tap("More settings")
	p.write(field("p.legend"), "0")
	p.fault("p.legend", "does not go with the log")
	p.holds(`!work.innerText.includes("%")`)
	p.tap("Keep the log")
	p.noFault()
}

func doubleTapPath(p *tab) {
	p.open("m=mage.ritual")
	// The timers stand still, so that the second tap is as quick as a finger's on any machine.
	p.value(`((wait) => (window.setTimeout = (then, time) => time < 200 && wait(then, time)))(setTimeout)`)
	p.value(`position.querySelector("button").scrollIntoView({block: "center"})`)
	at, err := chromedp.Run(p.ctx, chromedp.Evaluate[[2]float64](`((r) => [r.x + 9, r.y + 9])(position.querySelector("button").getBoundingClientRect())`))
	if err != nil {
		p.Fatal(err)
	}
	var logs []string
	for range 2 {
		p.do(chromedp.MouseClickXY(at[0], at[1]))
		p.until(`progress.hidden`)
		logs = append(logs, p.value("location.hash"))
	}
	if logs[0] != logs[1] || !strings.Contains(logs[0], "after=") {
		p.Errorf("the two taps gave %q", logs)
	}
}

func cancelPath(p *tab) {
	p.do(chromedp.Navigate(p.site + "/?view=design&m=mage.ritual&sweep=successes&over.successes=1..40&engine=direct&trials=4e6"))
	p.until(`bar.checkVisibility({visibilityProperty: true}) && bar.value > 0`)
	p.tap("Cancel")
	p.fault("", "You stopped it")
	if file := string(p.download("#save", "mage-ritual.yaml")); !strings.Contains(file, "trials: 4000000") {
		p.Errorf("its scenario is\n%s", file)
	}
	p.tap("Exact or simulated")
	p.write(field("trials"), "9")
	p.noFault()
	p.shows("#report", "9 trials")
}

func tablePath(p *tab) {
	p.open("")
	p.click("#pasted")
	p.paste("d6\tSurge\r\n1-2\tSparks\r\n4-6\tSmoke\r\n")
	p.tap("Show the odds")
	p.shows("#answers", "Sparks", "33.3%", "covers a roll of 3")
	p.usable()
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("d4\tOmen\n1\tCrêpes\n2-4\tCrows\n")
	if err != nil {
		p.Fatal(err)
	}
	p.drop(field("p.file"), "omens.txt", []byte(saved))
	p.until(`answers.innerText.includes("Crêpes")`)
	p.drop(field("p.file"), "omens.xlsx", []byte("PK\x00\xff"))
	p.until(`document.querySelector(".fault")`)
	p.fault("p.file", "omens.xlsx")

	p.open("m=ritecard.cast&view=design")
	p.tap("More settings")
	p.click(field("p.table"))
	p.paste("sum\tlabel\n1+\tmine\n")
	p.click("#pin button")
	p.tap("The book's table")
	p.shows("#report", "the book's table” changes")
}

func characterPath(p *tab) {
	p.open("m=mage.cast&p.arete=5&p.sphere=2")
	p.tap("Save as a character")
	p.write("#keep-name", "Adept"+kb.Enter)
	p.shows(`#who [aria-pressed="true"]`, "Adept")
	p.write(field("p.arete"), "1")
	p.write("#keep-name", "Novice"+kb.Enter)
	p.click("#who button")
	p.has("p.arete", "5")
	p.usable()
	file := p.download("#export", "characters.yaml")

	p.open("")
	p.tap("Adept")
	p.tap("Forget Adept")
	p.holds(`!document.getElementById("party-list").innerText.includes("Adept")`)
	name := filepath.Join(p.TempDir(), "party.yaml")
	if err := os.WriteFile(name, file, 0o600); err != nil {
		p.Fatal(err)
	}
	p.upload("#import + input", name)
	p.tap("Adept")
	p.click(`#party [open] a[href*="mage.cast"]`)
	p.shows(field("p.arete"), "5")
	p.click("#view-design")
	p.tap("All of them")
	p.shows("#report", "Adept", "Novice")
}

func stepsPath(p *tab) {
	p.open("m=mage.cast&p.arete=2&p.difficulty=6")
	p.tap("Cast something after this")
	p.shows("#chief", "42.3%") // 65% twice
	p.write(field("s2.times"), "2")
	p.shows("#chief", "27.5%")
	p.pick(field("s2.if"), "step1.success == 0")
	p.shows("#steps", "If step 1 failed")
	p.pick(field("s2.if"), "wins > 0") // one's own
	p.write(field("s2.if"), "winz == 0")
	p.fault("s2.if", "wins")
	p.write(field("s2.if"), "wins == 0")
	p.tap("Add a step")
	p.pick(field("step"), "mage.ritual")
	p.write(field("s3.successes"), "2")
	p.tap("Move it earlier")
	p.has("s2.successes", "2")
	p.has("s3.if", "wins == 0")
	p.noFault()
	p.usable()
	p.click(`[aria-label="Remove Step 2"]`)
	if file := string(p.download("#save", "sequence.yaml")); !strings.Contains(file, "{mechanic: mage.cast, times: 2, if: wins == 0}") {
		p.Errorf("its scenario is\n%s", file)
	}
}

// reach presses Tab until an element has the focus.
func (p *tab) reach(selector string) {
	p.Helper()
	for range 200 {
		if p.value(fmt.Sprintf("document.activeElement.matches(%q)", selector)) == "true" {
			return
		}
		p.do(chromedp.KeyEvent(kb.Tab))
	}
	p.Fatalf("Tab never reaches %s", selector)
}

func keyboardPath(p *tab) {
	use := func(selector, keys string) {
		p.Helper()
		p.reach(selector)
		p.do(chromedp.KeyEvent(keys))
		p.settled()
		p.holds(`document.activeElement !== document.body && document.activeElement.checkVisibility()`)
	}
	p.open("")
	use(`a[href="#m=mage.ritual"]`, kb.Enter)
	use(field("p.arete"), kb.ArrowUp)
	use(`.choice[value="roll"]`, kb.Enter)
	use(`.choice[value="keep"]`, kb.Enter)
	use("#typed", "2"+kb.Enter)
	p.has("after", "roll,keep,net 2")
	use("#restart", kb.Enter)
	use("#gm-results summary", kb.Enter)
	use(".get-chart", kb.Enter)
	use("#download-go", kb.Escape)
	use("#view-design", kb.Enter)
	use("#sweep-form button", kb.Enter)
	use("#sweeps button", kb.Enter)
	p.has("p.arete", "4")
	p.has("sweep", "")
}
