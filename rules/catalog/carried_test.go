package catalog_test

import (
	"fmt"
	"slices"
	"testing"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/own/sequence"
	"portent/sim/simtest"
)

func TestOneCastingTakesAllThatIsCarried(t *testing.T) {
	for _, m := range catalog.Mechanics() {
		for _, c := range m.Between.Carries {
			if !slices.Contains(rules.ParamNames(m.Params), c.Param.Name) {
				t.Errorf("%s does not take %s", m.Name, c.Param.Name)
			}
		}
	}
	for _, c := range []struct{ mechanic, settings, ask string }{
		{"divineblood.activate", "difficulty=9 stress_taken=5", "consequence >= major"},
		{"divineblood.activate", "difficulty=9 severe_sacrificed=true", "consequence == severe"},
		{"divineblood.defend", "harm_taken=9", "harm_consequence >= severe"},
		{"mage.cast", "spend_willpower=1 willpower_points=0", "success"},
		{"ritecard.cast", "dice=4 free_slots=2", "fatigue"},
		{"ritecard.cast", "rites_cost_wil=true", "wil_damage"},
		{"scion.roll", "flood=true flooded=true", "calamity"},
		{"twentybelow.fight", "wounds=4 round_limit=2 preserve=never", "outcome == down"},
	} {
		t.Run(fmt.Sprint(c.mechanic, " ", c.settings), func(t *testing.T) {
			m := catalog.Find(c.mechanic)
			wrapped, err := sequence.New([]sequence.Step{{Mechanic: m, Name: "one", Times: 1}}, sequence.Condition{})
			if err != nil {
				t.Fatal(err)
			}
			simtest.Solve(t, m, c.settings).Want(c.ask, simtest.Solve(t, wrapped, c.settings).Ask("one."+c.ask))
		})
	}
}
