package web

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"portent/rules/core/generic"
)

// An editor is a page with a program in its editor.
type editor struct {
	*testing.T
	worker Worker
	state  string
}

func newEditor(t *testing.T, sources ...string) *editor {
	e := &editor{T: t}
	state, faults := opened(t, &e.worker, sources...)
	if faults != nil {
		t.Fatal(faults)
	}
	e.state = state + "&view=design"
	return e
}

func (e *editor) view(view string, answer any) {
	e.Helper()
	reply := work(e.T, &e.worker, Task{View: view, Query: "q=results&" + e.state})
	if err := json.Unmarshal(reply.Answer, answer); err != nil {
		e.Fatal(e.state, reply.Faults, err)
	}
}

func (e *editor) form() (f form) {
	e.Helper()
	e.view("form", &f)
	return f
}

func (e *editor) set(change edit) { e.state = after(e.T, e.state, change) }

// write changes the files, and lets the address catch up, which must change no figure.
func (e *editor) write(sources ...string) {
	e.Helper()
	e.set(edit{keySource: sources})
	before := e.figures()
	e.set(e.form().CatchUp)
	if now := e.figures(); now != before || e.form().CatchUp != nil {
		e.Errorf("the figures were %s until the address caught up, and then %s", before, now)
	}
}

func (e *editor) figures() string {
	e.Helper()
	var r report
	e.view("report", &r)
	return fmt.Sprint(r.Tables[0].Rows)
}

// shows holds that the first table has some texts, in order.
func (e *editor) shows(texts ...string) {
	e.Helper()
	rest := e.figures()
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			e.Fatalf("%s lacks %q in order", e.figures(), texts)
		}
	}
}

func pool(dice, plus int) string {
	return fmt.Sprintf("a.anydice\nDICE: %d\nPLUS: %d\noutput DICEd6 + PLUS", dice, plus)
}

func TestTheLatestEditWins(t *testing.T) {
	e := newEditor(t, pool(3, 0))
	e.set(edit{"p.DICE": {"4"}, "p.PLUS": {"100"}})
	e.write(pool(3, 0) + "\n")
	e.shows("114.0")
	e.write(pool(10, 0))
	e.shows("135.0")
	e.write(pool(3, 0))
	e.shows("110.5")
	e.set(edit{"p.DICE": {"2"}})
	e.shows("107.0")
}

func flip(odds string) string {
	return "flip.star\nsuccess = ['yes']\ndef step(state, p):\n    return done(outcome = 'yes' if chance(" + odds + ") else 'no')"
}

func TestAPinKeepsTheFiles(t *testing.T) {
	e := newEditor(t, flip("0.2"))
	e.set(e.form().Pin[0].Edit)
	e.write(flip("0.46"))
	e.shows("20.0%", "files edited", "46.0%")
	if faults := work(t, &e.worker, Task{View: "scenario", Query: e.state}).Faults; len(faults) != 1 {
		t.Error("a scenario was written with one version for both")
	}
	e.set(e.form().Pin[0].Edit)
	e.write(flip("0.7"))
	e.shows("20.0%", "46.0%", "70.0%")
	e.set(edit{keyEdit: {"1"}})
	e.set(e.form().Fields["variant"][0].Remove)
	e.shows("20.0%", "70.0%")
	e.set(edit{keyEdit: {"1"}})
	e.set(e.form().Fields["variant"][0].Remove)
	e.shows("70.0%")
}

func TestAPinKeepsTheFilesOfASequence(t *testing.T) {
	const twice = "twice.yaml\nsequence: [{mechanic: flip.star, times: 2}]"
	e := newEditor(t, twice, flip("0.2"))
	e.set(e.form().Pin[0].Edit)
	e.write(twice, flip("0.5"))
	e.shows("4.0%", "25.0%")
}

func TestAnEditAfterAPinLeavesThePinnedSettings(t *testing.T) {
	e := newEditor(t, pool(3, 0))
	e.set(edit{"p.DICE": {"4"}})
	e.set(e.form().Pin[0].Edit)
	e.set(edit{"v1.PLUS": {"100"}})
	e.write(pool(10, 1))
	e.shows("14.0", "36.0")
	e.set(e.form().Fields["variant"][0].Remove)
	e.shows("36.0")
}

func TestAServerComparesNoPinWithFilesThatItHasLost(t *testing.T) {
	serve := func(odds string) *Page {
		name, text, _ := strings.Cut(flip(odds), "\n")
		p, _ := serving(t, map[string]string{name: text, "own.yaml": "mechanic: " + name})
		return p
	}
	p := serve("0.2")
	state := p.library.scenario("own").state.Encode() + "&view=design&q=results"
	state = after(t, state, fetch[form](t, p, "form?"+state).Pin[0].Edit)
	says(t, p, state, "20.0%")
	p = serve("0.46")
	says(t, p, after(t, state, fetch[[]fault](t, p, "report?"+state)[0].Fixes[0].Edit), "46.0%")

	sent := generic.Must(json.Marshal([]string{flip("0.9")}))
	fetch[[]fault](t, p, "report?"+keyPinned+"="+url.QueryEscape(string(sent))+"&"+state) // it runs no request's program
}

func TestAPinKeepsEveryOutput(t *testing.T) {
	e := newEditor(t, "a.anydice\noutput d6\noutput d8")
	e.set(e.form().Pin[0].Edit)
	e.write("a.anydice\noutput d6\noutput d20")
	e.shows("3.50", "4.50", "3.50", "10.50")
}

func TestAPinKeepsAHouseRule(t *testing.T) {
	rule := func(odds string) string {
		return "own.star\nextends = 'mage.cast'\ndef arete_roll(dice, difficulty, p):\n    return 5 if chance(" + odds + ") else 0"
	}
	e := newEditor(t, rule("0.2"))
	e.set(e.form().Pin[0].Edit)
	e.write(rule("0.46"))
	e.shows("20.0%", "46.0%")
}
