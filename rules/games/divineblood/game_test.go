package divineblood

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/sim"
	"portent/sim/simtest"
	_ "portent/sim/simtest/seeded"
)

// A wanderer rolls fairly and takes any option, as the search for best play may.
type wanderer struct {
	rules.Roller
	t *rapid.T
}

func (w *wanderer) Choose(c *rules.Choice, habit int) int {
	if len(c.Options) < 2 || habit < 0 || habit >= len(c.Options) {
		w.t.Fatalf("%q has %d options and the habit %d", c.Name, len(c.Options), habit)
	}
	return rapid.IntRange(0, len(c.Options)-1).Draw(w.t, c.Name)
}

func anyValue(t *rapid.T, p rules.Param) rules.Value {
	switch p.Kind {
	case rules.Int:
		return rules.IntValue(rapid.IntRange(p.Min, p.Max).Draw(t, p.Name))
	case rules.Enum:
		return rules.TextValue(rapid.SampledFrom(p.Options).Draw(t, p.Name).Name)
	default:
		return rules.BoolValue(rapid.Bool().Draw(t, p.Name))
	}
}

func TestAnySettingsAndChoicesPlayOut(t *testing.T) {
	for _, m := range Game.Mechanics {
		t.Run(m.Name, rapid.MakeCheck(func(t *rapid.T) {
			values := rules.Values{}
			for _, p := range append(rapid.SliceOfN(rapid.SampledFrom(m.Params), 0, 12).Draw(t, "changed"), invokeParams...) {
				values[p.Name] = anyValue(t, p)
				if _, err := m.Process(t.Context(), values); err != nil {
					if blamed := new(rules.Error); !errors.As(err, &blamed) {
						t.Fatalf("%v blames no parameter", err)
					}
					delete(values, p.Name)
				}
			}
			if process, err := m.Process(t.Context(), values); err == nil {
				wander(t, process)
			}
		}))
	}
}

func wander(t *rapid.T, process *rules.Process) {
	w := &wanderer{sim.NewDice(rapid.Uint64().Draw(t, "seed"), "", 0), t}
	machine, table := process.New(), process.NewTable(t.Context(), w, w)
	for machine.Step(table) == rules.Next {
		for _, fact := range machine.Facts() {
			if fact.Value < 0 && fact.Text == "" && fact.Name != "margin" && fact.Name != "your dice" && fact.Name != "their dice" {
				t.Fatalf("%s is %d", fact.Name, fact.Value)
			}
		}
	}
	for i, measure := range process.Measures {
		if got := table.Result[i]; got < 0 && measure.Name != "room" || measure.Labels != nil && got >= len(measure.Labels) {
			t.Fatalf("%s is %d", measure.Name, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		mechanic       *rules.Mechanic
		settings, word string
	}{
		{activate, "application=defense weapon=2", "cannot take weapon"},
		{activate, "application=defense duration=hour", "use round or scene"},
		{activate, "application=mold duration=round", "use scene, hour or day"},
		{activate, "application=block duration=scene", "extended"},
		{activate, "stretch=1", "source=domain"},
		{activate, "source=conceptual connection=metaphor", "source=domain"},
		{activate, "source=realm stretch=1 connection=raw", "not both"},
		{activate, "hidden_style=true", "source=channeling"},
		{activate, "application=emulate emulated_cost=4", "no more than your ability"},
		{activate, "application=emulate no_roll=true", "emulated_cost"},
		{activate, "application=emulate no_roll=true emulated_cost=1 emulated=2", "one or the other"},
		{activate, "source=low_magic", "divineblood.ritual"},
		{focus, "source=low_magic", "divineblood.ritual"},
		{focus, "circle_ability=2", "work_circle"},
		{mold, "source=channeling duration=hour", "duration"},
		{mold, "upkeep_rounds=2", "source=channeling"},
		{defend, "application=protection use_ability=4", "application=defense"},
		{ritual, "source=channeling", "ritual_channeling"},
		{ritual, "ritual_channeling=true", "source=channeling"},
		{ritual, "sacrifice=4", "3, 6, 9 and 12"},
		{highMagic, "connected=true avatar=true", "connected=false"},
		{highMagic, "ashvattha_native=true", "connected=true"},
		{highMagic, "avatar_rounds=3", "avatar=true"},
		{highMagic, "white_magic=1 black_magic=1", "Black or White"},
		{highMagic, "failed_conjuration=lose attempts=2", "retry"},
		{delve, "already_held=13", "12 at most"},
	} {
		simtest.Refused(t, c.mechanic, c.settings, c.word)
	}
}

func TestNoDummies(t *testing.T) {
	hints := map[string]simtest.Change{}
	for base, names := range map[string][]string{
		"ranged=true zones=1":                              {"extra_range", "spared"},
		"application=protection":                           {"armor", "stacks", "duration"},
		"application=block":                                {"extended", "extra_targets"},
		"application=maneuver":                             {"size", "selective", "persistent"},
		"application=emulate":                              {"emulated"},
		"application=emulate emulated_cost=1":              {"no_roll"},
		"application=emulate emulated_cost=1 no_roll=true": {"emulated_cost"},
		"source=realm connection=metaphor":                 {"rote", "hybrid_vigor", "connection", "connection_specialty"},
		"source=realm":                                     {"stretch"},
		"source=channeling":                                {"specialization", "indiscriminate", "enhancements", "hidden_style"},
		"difficulty=9 fate=3":                              {"aspects", "invoke", "floor", "stress_track"},
		"application=minion":                               {"extra_points", "shared_senses", "from_nothing"},
	} {
		for _, name := range names {
			hints[name] = simtest.Change{Mechanic: activate, Base: base}
		}
	}
	hints["willpower"] = simtest.Change{Base: "distraction=2"}
	hints["targets"] = simtest.Change{Base: "zones=1"}
	hints["wound_round"] = simtest.Change{Base: "wound=2"}
	hints["rote_in_contests"] = simtest.Change{Base: "source=realm"}
	hints["circle_ability"] = simtest.Change{Base: "work_circle=when_out"}
	hints["upkeep_rounds"] = simtest.Change{Base: "source=channeling"}
	hints["minutes"] = simtest.Change{To: "10"}
	hints["sacrifice"] = simtest.Change{To: "3"}
	hints["resources"] = simtest.Change{Base: "materials=3"}
	hints["craft"] = simtest.Change{Base: "circle=3"}
	hints["avatar_rounds"] = simtest.Change{Base: "avatar=true"}
	hints["ashvattha_citizen"] = simtest.Change{Base: "connected=true"}
	hints["ashvattha_native"] = simtest.Change{Base: "connected=true difficulty=12"}
	hints["plain_defense"] = simtest.Change{Base: "application=protection"}

	hints["ritual_channeling"] = simtest.Change{Base: "source=channeling ritual_channeling=true", To: "false", Limit: true}
	simtest.NoDummies(t, Game, hints)
}
