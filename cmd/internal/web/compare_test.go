package web

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// compares presses the button with some title, and holds that the report has some texts.
func (e *editor) compares(title string, texts ...string) {
	e.Helper()
	if tab := e.form().Tabs[1]; tab.Text != title {
		e.Fatalf("the button is %q", tab.Text)
	}
	var r report
	reply := work(e.T, &e.worker, Task{View: "report", Query: "q=compare&" + e.state})
	if err := json.Unmarshal(reply.Answer, &r); err != nil {
		e.Fatal(reply.Faults, err)
	}
	for _, text := range texts {
		if all := fmt.Sprint(r.Paragraphs, r.Tables); !strings.Contains(all, text) {
			e.Errorf("the comparison lacks %q:\n%s", text, all)
		}
	}
}

func TestOneButtonComparesWithTheLastPin(t *testing.T) {
	const goals = "a.yaml\nmechanic: flip.star\nexpect: [{ask: success, at_least: 50%}]"
	e := newEditor(t, goals, flip("0.9"))
	e.set(e.form().Pin[0].Edit)
	e.write(goals, flip("0.6"))
	e.compares("What changed", "Every goal still holds", "90.0% 60.0%", "flip.star differs")
	e.set(e.form().Pin[0].Edit)
	e.write(goals, flip("0.4"))
	e.compares("What changed", "1 goal broke", "60.0% 40.0%")
}

func TestOneButtonComparesAHouseRuleWithTheBook(t *testing.T) {
	e := newEditor(t, "own.star\nextends = 'mage.cast'\nparams = {'odds': 0.2}\ndef arete_roll(dice, difficulty, p):\n    return 5 if chance(p.odds) else 0")
	e.set(edit{"p.odds": {"0.3"}, keySweep: {"arete"}, keyOver + "arete": {"2..3"}})
	e.compares("Compare with the book", "Success Arete 3", "30.0%")

	e.set(edit{keyView: nil})
	if buttons := e.form().Compare; len(buttons) != 1 || buttons[0].Edit[keyTab][0] != compareTab {
		t.Errorf("the GM's view has %v", buttons)
	}
}

func TestAComparisonTellsOfGoalsThatItCannotTest(t *testing.T) {
	const goals = "a.yaml\nmechanic: flip.star\nvariants: {one: {}, other: {}}\nexpect: [{ask: success, at_least: 50%, where: variant = other}]"
	e := newEditor(t, goals, flip("0.9"))
	e.set(e.form().Pin[0].Edit)
	e.write(goals, flip("0.6"))
	e.compares("What changed", "are not tested here")
}
