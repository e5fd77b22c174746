package divineblood

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"portent/rules"
	"portent/sim/simtest"
)

// The reference chances were worked out by a separate program from the same reading of the rules.
func TestReferenceChances(t *testing.T) {
	text, err := os.ReadFile("testdata/reference.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Mechanic, Settings string
		Chances            map[string]map[string]float64 // by measure, then value
	}
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Mechanic+" "+c.Settings, func(t *testing.T) {
			i := slices.IndexFunc(Game.Mechanics, func(m *rules.Mechanic) bool { return m.Name == c.Mechanic })
			run := simtest.Solve(t, Game.Mechanics[i], c.Settings)
			for measure, chances := range c.Chances {
				for value, p := range chances {
					run.Want(measure+" == "+value, p)
				}
			}
		})
	}
}
