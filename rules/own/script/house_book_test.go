package script

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/own/sequence"
	"portent/sim/simtest"
)

// Between them, a mechanic's settings reach each of its parts.
var partSettings = map[string][]string{
	"ritecard.cast": {"dice=4", "dice=3 strained=yes sides=8 fatigue_on=6 max_hp=2 extra_fatigue=1"},
	"ritecard.day":  {"dice=3", "dice=4 free_slots=7 casts=2 spread_out=yes"},
	"mage.cast": {
		"arete=4 sphere=3 casting=witnessed paradox_pool=20", "specialty=yes spend_willpower=1 casting=vulgar failure_paradox=0 focus_dice=2 anti_magick=2",
	},
	"mage.ritual": {
		"arete=2 willpower=3 successes=9 casting=witnessed interference=0.2 paradox_pool=9",
		"specialty=yes spend_willpower=2 casting=vulgar failure_keeps_paradox=yes willpower=2 successes=20",
	},
	"mage.attack": {
		"arete=5 sphere=3 casting=witnessed defense=reflect soak_dice=2 innate_dice=1",
		"defense=dodge attack_dice=4 notice_dice=3 nature=mental target_willpower=3",
	},
	"mage.strike": {"sphere=3 casting=witnessed dodge_dice=2 soak_dice=2", "damage_outright=yes"},

	"divineblood.activate": {
		"weapon=4 zones=2 ranged=yes source=domain connection=physical fate=2", "application=emulate no_roll=yes emulated_cost=3 floor=total persistent_aspects=1",
		"application=minion extra_points=2 duration=hour source=realm connection=metaphor hybrid_vigor=yes connection_specialty=1",
	},
	"divineblood.attack":   {"weapon=5 recurs=round target_armor=1 fate=1", "ability=8 spin_boost=yes invoke=for_spin free_invokes=1 source=conceptual stretch=1"},
	"divineblood.defend":   {"application=protection armor=5 attacker_weapon=7 fate=1", "boost=1 persistent_aspects=2 stress_track=0"},
	"divineblood.block":    {"zones=1 boost=2 fate=1", "extended=yes"},
	"divineblood.maneuver": {"boost=1 duration=scene size=2", "fate=2 invoke=for_spin"},
	"divineblood.mold":     {"source=channeling complexity=4 size=1 upkeep_rounds=2", "fate=1 ability=5"},
	"divineblood.focus":    {"weapon=9 distraction=1", "difficulty=14 backlash_grows=no fate=1"},
	"divineblood.ritual":   {"weapon=12 circle=2 sacrifice=3", "ability=2 source=low_magic minutes=130 fate=1", "ability=2 minutes=130 recipe_rank=1"},
	"divineblood.high_magic": {
		"weapon=5 patron=uncommon frequent=yes", "failed_connection=lose failed_incantation=delay delved=yes reference=yes newly_learned=yes fate=1 ability=6",
	},
	"divineblood.high_magic_attack": {"weapon=5 patron=uncommon", "ability=6 zones=1 targets=2 attempts=1"},
	"divineblood.delve":             {"weapon=5 delving_advantage=adept", "hurried=yes doubled=yes failed_connection=lose"},
	"divineblood.hold":              {"", "fate=2 ability=5"},

	"scion.roll": {
		"divinity=3 calamity_modifier=1 realm=otherworld connected=yes abandon=yes complication=1",
		"pool=3 flood=yes divinity_explodes=yes", "pool=4 dominion=yes target=8 enhancement=1",
	},
	"scion.scene": {"pool=4 divinity=2 rolls=3 flood_on=2", "dominion=yes divinity_explodes=yes difficulty=4 rolls=2 realm=axis_mundi"},

	"twentybelow.roll":     {"", "edge=advantage element=10 difficulty=10", "edge=disadvantage"},
	"twentybelow.exertion": {"", "exhausted=1"},
	"twentybelow.gifts":    {"", "exhausted=4"},
	"twentybelow.fight":    {"fights=2 round_limit=2 element=1 foe_attacks=1 stamina=0", "round_limit=2 exhausted=1 kind=social hasten=yes"},
	"twentybelow.kotodama": {"magnitude=3 plausibility=shout unseen=yes duration=cyclic range=1 hardening=2 thin_place=1", "magnitude=5"},
	"twentybelow.tide":     {"days=1 scenes=1 characters=1 beats=2 gm_tokens=4 stamina=1 claim_cost=1 tokens=2"},
}

// Only a sequence reaches these.
var sequenceParts = []string{"ritecard.cast wil_damage", "scion.roll growth_roll", "twentybelow.roll holding_cap"}

// measured gives the chance of each value of each measure, by habit.
func measured(t *testing.T, m *rules.Mechanic, settings string) (map[string]float64, error) {
	t.Helper()
	p, err := m.Process(t.Context(), simtest.Values(t, m, settings))
	if err != nil {
		return nil, err
	}
	joint, err := explore.Solve(t.Context(), nil, p, slices.Clone)
	if err != nil {
		return nil, err
	}
	all := map[string]float64{}
	for _, face := range joint.Roll.Dist.Faces() {
		for i, value := range joint.Results[face.Value] {
			all[fmt.Sprint(p.Measures[i].Name, " ", value)] += face.P
		}
	}
	return all, nil
}

// difference names a value whose chance is not the book's, or is "".
func difference(got, book map[string]float64) string {
	for value, want := range book {
		if math.Abs(got[value]-want) > 1e-11 {
			return fmt.Sprintf("%s has the chance %g, not %g", value, got[value], want)
		}
	}
	return ""
}

func thrice(t *testing.T, m *rules.Mechanic) *rules.Mechanic {
	t.Helper()
	run, err := sequence.New([]sequence.Step{{Mechanic: m, Times: 3}}, sequence.Condition{})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// constant is a house rule whose one part always gives the same: of what it can give, the nearest to n.
func constant(m *rules.Mechanic, part *rules.Part, n int) string {
	fields := generic.Map(part.Gives, func(f rules.Field) string {
		switch f.Kind {
		case rules.Enum:
			return fmt.Sprintf("%q", f.Words[n%len(f.Words)])
		case rules.Bool:
			return []string{"False", "True"}[n%2]
		}
		return fmt.Sprint(min(max(n, f.Min), f.Max))
	})
	result := fields[0]
	if len(fields) > 1 {
		for i, f := range part.Gives {
			fields[i] = f.Name + " = " + fields[i]
		}
		result = "struct(" + strings.Join(fields, ", ") + ")"
	}
	return fmt.Sprintf("extends = %q\ndef %s:\n    return %s\n", m.Name, part.Signature(), result)
}

func eachGameMechanic(t *testing.T, test func(t *testing.T, m *rules.Mechanic)) {
	for _, m := range catalog.Mechanics() {
		if strings.Contains(m.Name, ".") {
			t.Run(m.Name, func(t *testing.T) {
				if m.Parts == nil || partSettings[m.Name] == nil {
					t.Fatal("it needs parts, and settings that reach them")
				}
				test(t, m)
			})
		}
	}
}

func TestEveryStartingScriptIsTheBook(t *testing.T) {
	eachGameMechanic(t, func(t *testing.T, m *rules.Mechanic) {
		house := load(t, HouseRule(m))
		compare := func(book, house *rules.Mechanic, settings string) {
			want, err := measured(t, book, settings)
			if err != nil {
				t.Fatalf("%s: %v", settings, err)
			}
			if got, err := measured(t, house, settings); err != nil || difference(got, want) != "" {
				t.Errorf("%s %s: %s %v", book.Name, settings, difference(got, want), err)
			}
		}
		for _, settings := range partSettings[m.Name] {
			compare(m, house, settings)
		}
		if m.Between.Carries != nil && !slices.Contains([]string{"mage.ritual", "twentybelow.fight", "divineblood.focus", "divineblood.delve"}, m.Name) { // those are slow
			compare(thrice(t, m), thrice(t, house), "")
		}
	})
}

func TestEveryPartChangesAResult(t *testing.T) {
	eachGameMechanic(t, func(t *testing.T, m *rules.Mechanic) {
		for _, part := range m.Parts {
			play := func(m *rules.Mechanic) *rules.Mechanic { return m }
			if slices.Contains(sequenceParts, m.Name+" "+part.Name) {
				play = func(m *rules.Mechanic) *rules.Mechanic { return thrice(t, m) }
			}
			changes := func(settings string) bool {
				want := generic.Must(measured(t, play(m), settings))
				return slices.ContainsFunc([]int{1, 6}, func(n int) bool {
					got, err := measured(t, play(load(t, constant(m, part, n))), settings)
					return err == nil && difference(got, want) != ""
				})
			}
			if !slices.ContainsFunc(partSettings[m.Name], changes) {
				t.Errorf("%s changes nothing", part.Name)
			}
		}
	})
}
