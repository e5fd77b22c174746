package server

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// shown lists all that the page says and holds, but for what is the viewer's own: what is unfolded, and scrolled to.
const shown = `(function list(node) {
	if (node.nodeType === Node.TEXT_NODE) return node.data.trim() || [];
	const away = document.body.dataset.view === "gm" ? ".for-design" : ".for-gm";
	if (node.matches("#status, dialog, [hidden]:not(#asks, #engine), " + away)) return [];
	const value = node.matches(".field :is(input, select, textarea)") ? node.value : node.alt;
	return [value ?? [], node.ariaPressed ?? [], node.ariaInvalid === "true" ? "invalid" : [], ...[...node.childNodes].map(list)].flat();
})(document.body).join("\n")`

// act does one thing, which two numbers from 0 to 1 pick, and says what.
const act = `((first, second) => {
	const pick = (list, by) => list[Math.floor(by * list.length)];
	const control = pick([...document.querySelectorAll("#views button, #work :is(button, .field input, .field select, .field textarea)")]
		.filter((e) => e.checkVisibility() && !e.matches("#save, #appendix, #export, #import, #keep button, .get-chart, .get-table, #explain")), first);
	if (control.matches("button")) {
		control.click();
	} else {
		control.value = control.options ? pick(control.options, second).value : pick(["", "1", "2", "3", "1..3", "50%%", "x"], second);
		control.dispatchEvent(new Event(control.options ? "change" : "input", {bubbles: true}));
	}
	return (control.id || control.ariaLabel || control.textContent) + " " + control.value;
})(%v, %v)`

// randomPath taps at random, and holds the page to a fresh load of its address.
func randomPath(p *tab) {
	const rounds, taps = 4, 5
	for seed, start := range []string{"m=ritecard.cast", "m=mage.cast&view=design", "m=scion.roll"} {
		random := rand.New(rand.NewPCG(uint64(seed), 19))
		p.open(start)
		for range rounds {
			var done []string
			for range taps {
				if done != nil && p.value("navigation.canGoBack && navigation.entries()[navigation.currentEntry.index - 1].sameDocument") == "true" && random.IntN(8) == 0 {
					p.back()
					done = append(done, "back")
				}
				done = append(done, p.value(fmt.Sprintf(act, random.Float64(), random.Float64())))
				p.settled()
			}
			address, got := p.value("location.hash.slice(1)"), strings.Split(p.value(shown), "\n")
			p.open(address)
			want := strings.Split(p.value(shown), "\n")
			for i := range max(len(got), len(want)) {
				if i >= min(len(got), len(want)) || got[i] != want[i] {
					p.Fatalf("after %q, %s shows\n%q\nand afresh\n%q", done, address, got[i-1:min(len(got), i+5)], want[i-1:min(len(want), i+5)])
				}
			}
		}
	}
}
