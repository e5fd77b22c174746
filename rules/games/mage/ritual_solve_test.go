package mage

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/sim/simtest"
)

// A plainMachine has every state replayed, just as it is told.
type plainMachine struct{ rules.Machine }

func (m plainMachine) Step(t *rules.Table) rules.Status {
	t.Untold = false
	return m.Machine.Step(t)
}

func TestShortcutsInSolvingChangeNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		settings := "give_up=" + rapid.SampledFrom(giveUpHabits).Draw(r, "give_up").Name
		settings += " interference=" + rapid.SampledFrom([]string{"0", "0.2"}).Draw(r, "interference")
		for _, p := range []rules.Param{
			{Name: "arete", Min: 1, Max: 5}, {Name: "willpower", Min: 1, Max: 5}, {Name: "successes", Min: 1, Max: 14},
			{Name: "difficulty", Min: 6, Max: 10}, {Name: "max_difficulty", Min: 9, Max: 10}, {Name: "spend_willpower", Max: 2},
			{Name: "willpower_points", Max: 1}, {Name: "anti_magick", Max: 2}, {Name: "rolled", Max: 2}, {Name: "banked", Max: 3},
		} {
			settings += fmt.Sprintf(" %s=%d", p.Name, rapid.IntRange(p.Min, p.Max).Draw(r, p.Name))
		}
		process, err := Ritual.Process(t.Context(), simtest.Values(t, Ritual, settings))
		if err != nil {
			r.Fatal(err)
		}
		plain := *process
		plain.New = func() rules.Machine { return plainMachine{process.New()} }
		joints := generic.Map([]*rules.Process{process, &plain}, func(p *rules.Process) *explore.Call[[]int] {
			joint, err := explore.Solve(t.Context(), nil, p, slices.Clone)
			if err != nil {
				r.Fatal(err)
			}
			return joint
		})
		got, want := joints[0], joints[1]
		if !slices.EqualFunc(got.Results, want.Results, slices.Equal) {
			r.Fatalf("%s has the endings %v, want %v", settings, got.Results, want.Results)
		}
		for i, f := range want.Roll.Dist.Faces() {
			if p := got.Roll.Dist.Faces()[i].P; math.Abs(p-f.P) > 1e-12*f.P {
				r.Fatalf("%s ends in %v with chance %v, want %v", settings, want.Results[i], p, f.P)
			}
		}
	})
}
