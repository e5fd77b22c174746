package server

import (
	"flag"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"portent/rules/core/generic"
)

var speed = flag.Bool("speed", false, "print the manual's times for the site")

// TestSiteSpeed is a benchmark that needs a tab, and so a testing.T. It holds only that each answer comes.
func TestSiteSpeed(t *testing.T) {
	if !*speed {
		t.Skip("-speed asks for it")
	}
	files := wholeSite(t)
	times := map[string][]float64{}
	for range 5 {
		t.Run("visit", func(t *testing.T) {
			p := newTab(t, files, desk)
			await := func(name, condition string) {
				p.until(condition + " && (window.took = performance.now() - (window.began ?? 0))")
				ms := generic.Must(strconv.ParseFloat(p.value("took"), 64))
				times[name] = append(times[name], ms)
			}
			const answered = `risk.innerText && risk.ariaBusy === "false"`
			p.do(chromedp.Navigate(p.site + "/?m=mage.ritual"))
			await("the form, at a first visit", `document.getElementById("field-p.arete")`)
			await("the first risk", answered)
			p.until("navigator.serviceWorker.controller")
			for range 5 {
				p.settled()
				p.value(`(window.began = performance.now(), document.querySelector('[aria-label="Raise Arete"]').click())`)
				await("the risk after a click", answered)
			}
		})
	}
	for name, all := range times {
		slices.Sort(all)
		t.Logf("%s: %.0f ms", name, all[len(all)/2])
	}
}
