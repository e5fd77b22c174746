package server

import (
	"testing"
	"testing/fstest"

	"portent/cmd/internal/web"
	"portent/rules/core/generic"
	"portent/scenarios"
)

func TestFiguresFollowTheLatestEdit(t *testing.T) {
	t.Parallel()
	p := newTab(t, onlineSite(t), desk)
	p.follow(link("pool.anydice", "DICE: 3\noutput DICEd6"))
	p.played()
	retype := func(text string) {
		p.value(`((text) => (text.focus(), getSelection().selectAllChildren(text)))(document.querySelector(".cm-content"))`)
		p.paste(text)
	}
	p.click(`[aria-label^="Raise D"]`)
	p.shows("#chief", "14.00")
	retype("DICE: 10\noutput DICEd6")
	p.until(`chief.innerText.includes("35.0")`)
	p.settled()
	p.shows(field("p.DICE"), "10")
	p.click(`[aria-label^="Raise D"]`)
	p.shows("#chief", "38.5")

	p.tap("Design")
	p.tap("Compare a change")
	retype("DICE: 10\noutput DICEd8")
	p.until(`report.innerText.includes("49.5")`)
	p.shows("#report", "38.5", "files edited")

	// An edit of a scenario's setting goes to the last variant too.
	p.follow(link("own.yaml", "mechanic: mage.cast\nparams: {arete: 1, difficulty: 6}\nask: [success]"))
	p.played()
	p.tap("Design")
	p.tap("Compare a change")
	retype("mechanic: mage.cast\nparams: {arete: 1, difficulty: 9}\nask: [success]")
	p.until(`report.innerText.includes("20.0%")`)
	p.shows("#report", "50.0%")

	// A tuned table comes in a zip with its scenario, which opens again.
	p.open("view=design&tab=tune&m=mage.cast&sweep=arete&over.arete=2,3&vary=difficulty&try=6..8")
	archive := p.download("#save", "mage-cast.zip")
	p.open("")
	p.drop("#home", "mage-cast.zip", archive)
	p.played()
	p.shows("#report", "Success, by Arete and Difficulty", "56.0%")
}

// A walk of this length is too much for the risk to solve briefly, but not for the results.
const walk = `success = ["far"]
def start(p):
    return (0, 0)
def step(state, p):
    turn, total = state
    if turn == 15:
        return done(outcome = "far" if total > 160 else "near")
    return (turn + 1, total + roll("d20"))`

func TestTheRiskIsSolvedIfTheResultsAre(t *testing.T) {
	t.Parallel()
	drafts := generic.Must(scenarios.In(fstest.MapFS{"walk.star": {Data: []byte(walk)}}).Find("walk.star"))
	s := newServer(t)
	s.Swap(generic.Must(web.New(t.Context(), drafts)))
	p := newTab(t, briefly(s.handler(loopback)), desk)
	p.open("")
	p.click(`a[href*="s=walk"]`)
	p.holds(`performance.getEntriesByType("resource").some(({ name }) => name.includes("q=risk") && name.includes("engine=exact"))`)
	p.shows("#odds", "Solved exactly", "44.7%")
}
