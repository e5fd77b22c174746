package divineblood

import (
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/replay"
	"portent/sim/simtest"
)

func position(t *testing.T, m *rules.Mechanic, settings, results string) *replay.Position {
	t.Helper()
	process, err := m.Process(t.Context(), simtest.Values(t, m, settings))
	if err != nil {
		t.Fatal(err)
	}
	at, err := replay.Through(t.Context(), process, strings.Split(results, ","))
	if err != nil {
		t.Fatal(err)
	}
	return at
}

// replay plays a whole resolution from its results and choices, and gives its measures.
func replayed(t *testing.T, m *rules.Mechanic, settings, results string) map[string]int {
	t.Helper()
	at := position(t, m, settings, results)
	if at.Due != nil {
		t.Fatalf("after %s, %q is still due", results, at.Due.Name())
	}
	measures := map[string]int{}
	for i, measure := range m.Measures {
		measures[measure.Name] = at.Result[i]
	}
	return measures
}

const curseOfApathy = "source=domain rote=false application=maneuver boost=3 duration=scene size=5 selective=true persistent=true "

func TestWorkedExamples(t *testing.T) {
	for _, c := range []struct {
		name              string
		mechanic          *rules.Mechanic
		settings, results string
		want              map[string]int
	}{
		{"Naiki's Shield of Chi", activate, "source=channeling application=protection armor=10", "+1",
			map[string]int{"outcome": strained, "stress": 7}},
		{"Loren's rapier", mold, "source=conceptual ability=4 complexity=2 inappropriate=true", "+3",
			map[string]int{"outcome": int(exceptional), "stress": 0}},
		{"Zelus's ritual", ritual, curseOfApathy + "minutes=30 bonus=3 circle=6 craft=4", "+3,+2",
			map[string]int{"outcome": strained, "stress": 3, "fate_points": 2}},
		// The GM's compel in the first round is played as the free invoke going unused, which then stands in for the Fate Point he was given.
		{"Zelus's focus", focus, curseOfApathy + "fate=2 aspects=1 work_circle=never",
			"work,+1,add2,0,-1,keep,work,+3,add2,+2,+1,add2,contest,+2,+3,force_reroll,-3",
			map[string]int{"outcome": mastered, "rounds": 3, "fate_points": 1, "free_left": 0}},
		{"Chelsea casts at once", highMagic, "ability=4 bonus=1 persistent_aspects=1 patron=uncommon delved=true reference=true frequent=true difficulty=4",
			"+2,add2,+2,add2,boost", map[string]int{"outcome": cast, "rounds": 2, "stress": 0}},
		{"7 stress recurs as 4 and 1", attack, "weapon=4 recurs=round", "+4,+2",
			map[string]int{"damage": 7 + 4 + 1}},
		{"Chelsea fills her capacity", delve, "ability=4 application=emulate already_held=10", "+4,+4,+4",
			map[string]int{"outcome": found, "room": 0, "minutes": 180, "stress": 0}},
	} {
		got := replayed(t, c.mechanic, c.settings, c.results)
		for measure, want := range c.want {
			if got[measure] != want {
				t.Errorf("%s: %s = %d, want %d", c.name, measure, got[measure], want)
			}
		}
	}
}

func TestDifficulties(t *testing.T) {
	for _, c := range []struct {
		name, settings string
		want           float64
	}{
		{"Shield of Chi", "source=channeling application=protection armor=10", 11},
		{"Eija's defense", "source=channeling application=defense boost=3", 8},
		{"Cloaked Space", "source=channeling application=block zones=1", 5},
		{"cloth rapier", "source=conceptual application=mold complexity=2 inappropriate=true", 4},
		{"Sun Ray", "weapon=4 ranged=true", 9},
		{"Warrior Scales", "application=protection stacks=true", 5},
		{"Desert Gale", "application=block boost=3", 5},
		{"Desert Gale on a zone", "application=block boost=3 zones=1", 8},
		{"Wetted Cloth", "application=maneuver duration=scene", 5},
		{"In Triplicate", "application=mold complexity=2 from_nothing=true", 4},
		{"Gremlin Wave", "weapon=6 zones=1", 13},
		{"Fated Parry", "application=defense boost=2 duration=scene", 8},
		{"Thickened Skin", "application=protection duration=scene", 5},
		{"Leansidhe Blood Wine", "application=maneuver persistent=true duration=hour", 10},
		{"Essence of Disease", "weapon=4 ranged=true zones=1 ignores_armor=true", 15},
		{"Effigy", "application=mold complexity=3 inappropriate=true", 5},
		{"Exchange Health", "application=emulate emulated=4", 6},
		{"day of cheer", "application=maneuver size=5 duration=day", 14},
		{"Curse of Apathy", curseOfApathy, 20},

		{"Chi-Slash, printed as 9", "source=channeling weapon=4 ranged=true", 10},
		{"All Access, printed as 7", "application=maneuver persistent=true duration=scene", 8},
		{"Sheltered Child, printed as 7", "application=block boost=3 extended=true", 5},
		{"Armor Rating 3, printed as 3", "application=protection armor=3", 4},

		{"Lilitu's fire", "source=realm connection=close_physical", 3 + 1},
		{"Lilitu's illusion", "source=realm connection=close_metaphor", 3 + 2},
		{"with Hybrid Vigor", "source=realm connection=close_metaphor hybrid_vigor=true", 3 + 1},
		{"and her specialty", "source=realm connection=close_metaphor hybrid_vigor=true connection_specialty=1", 3},
		{"a specialty stops at 0", "source=realm stretch=1 connection_specialty=3", 3},
		{"a God's fire", "source=domain connection=close_physical", 3 + 2},
		{"a God's brick wall", "source=domain connection=no_physical", 3 + 5},
		{"a stretched concept", "source=conceptual stretch=2", 3 + 2},
		{"no roll to emulate", "application=emulate emulated_cost=3 no_roll=true", 2*3 + 2},
		{"a channeler's burdens", "source=channeling rote=false difficulty=5 enhancements=2 hidden_style=true", 5 + 2 + 2 + 1},
		{"Indiscriminate Channeling", "source=channeling rote=false indiscriminate=true", 3},
		{"inappropriate counts once", "source=channeling application=minion inappropriate=true", 5 + 2},
	} {
		t.Run(c.name, func(t *testing.T) { simtest.Solve(t, activate, c.settings).Want("activation", c.want) })
	}
}

func TestTheSumIsShown(t *testing.T) {
	for _, c := range []struct {
		mechanic       *rules.Mechanic
		settings, want string
	}{
		{focus, curseOfApathy, "Difficulty 20 (maneuver 3, boost +6, duration +2, size +5, selective +1, persistent +3). It opposes you at +5."},
		{delve, "difficulty=14 doubled=true", "Difficulty 14. It opposes you at +7. It is more than you can hold, so you must cast it at once."},
		{activate, "difficulty=7 source=channeling rote=false", "Difficulty 9 (given 7, no technique +2)."},
		{block, "ranged=true extra_range=2", "Difficulty 8 (block 2, ranged +2, extra range +4)."},
		{ritual, "minutes=600", "Difficulty 3. Time gives +3, of at most +3."},
	} {
		process, err := c.mechanic.Process(t.Context(), simtest.Values(t, c.mechanic, c.settings))
		if err != nil {
			t.Fatal(err)
		}
		if process.Reading != c.want {
			t.Errorf("%s reads as %q, want %q", c.settings, process.Reading, c.want)
		}
	}
}

func TestABonusDoesNotHelpToHold(t *testing.T) {
	simtest.Solve(t, hold, "bonus=3").Want("casts >= 3", atLeast(0)*atLeast(1))
}
