package mage

import (
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/replay"
	"portent/sim/simtest"
)

func TestKnownAnswers(t *testing.T) { simtest.KnownAnswers(t, Game, "testdata/reference.json") }

func TestNoDummies(t *testing.T) {
	simtest.NoDummies(t, Game, map[string]simtest.Change{
		"paradox_pool":      {Base: "casting=witnessed"},
		"spare_successes":   {Base: "countermagick=3"},
		"max_difficulty":    {Base: "difficulty=10"},
		"failure_paradox":   {Base: "casting=vulgar"},
		"willpower_points":  {To: "0"},
		"defense":           {To: "dodge"},
		"defense_dice":      {Base: "defense=dodge"},
		"nature":            {Base: "soak_dice=3"},
		"target_willpower":  {Base: "nature=mental target_willpower=0"},
		"notice_dice":       {Base: "defense=dodge defense_dice=3"},
		"attack_difficulty": {Base: "attack_dice=4"},
	})
}

// replay plays known results, such as "net 2,botch".
func replayed(t *testing.T, m *rules.Mechanic, settings, known string) *replay.Position {
	t.Helper()
	process, err := m.Process(t.Context(), simtest.Values(t, m, settings))
	if err != nil {
		t.Fatal(err)
	}
	at, err := replay.Through(t.Context(), process, strings.FieldsFunc(known, func(r rune) bool { return r == ',' }))
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func wantRoll(t *testing.T, at *replay.Position, name string) {
	t.Helper()
	if names := generic.Map(at.Events, rules.Event.Name); !slices.Contains(names, name) {
		t.Errorf("the rolls were %q, want %q among them", names, name)
	}
}

func TestCastByHand(t *testing.T) {
	// One die at difficulty 5 hits on six faces, and botches on one.
	one := simtest.Solve(t, Cast, "arete=1")
	one.Want("success", 0.6)
	one.Want("outcome == botch", 0.1)
	one.Want("paradox", 0.2)

	simtest.Solve(t, Cast, "arete=1 fringe=true").Want("success", 0.5)
	simtest.Solve(t, Cast, "arete=1 fringe=true modifier=3").Want("success", 0.3)

	spent := simtest.Solve(t, Cast, "arete=1 quintessence=2 spend_willpower=3 anti_magick=1")
	spent.Want("success", 1)
	spent.Want("willpower_spent", 1)
	spent.Want("quintessence_spent", 2)
	spent.Want("foe_quintessence", 0.3)
}

func TestBacklashDamage(t *testing.T) {
	for net, kind := range map[string]string{"botch": "none", "0": "none", "1": "bashing", "10": "bashing", "11": "lethal", "20": "lethal", "21": "aggravated", "31": "aggravated"} {
		simtest.After(t, Cast, "casting=witnessed paradox_pool=30", "botch,"+net).Want("backlash_damage == "+kind, 1)
	}
}

func TestDuration(t *testing.T) {
	for net, label := range map[string]string{"0": "none", "1": "turn", "2": "scene", "3": "day", "4": "story", "5": "six_months", "6": "six_months"} {
		simtest.After(t, Cast, "arete=6", net).Want("duration == "+label, 1)
	}
	simtest.After(t, Cast, "arete=6 difficulty=11", "4").Want("duration == scene", 1)
	simtest.After(t, Cast, "arete=6 successes=3", "2").Want("duration == none", 1)
	simtest.Solve(t, Cast, "arete=2").Want("duration == scene", 0.6*0.6)
}

// The text's burning gloves: three successes take difficulty 5 down to 3, not 2.
func TestViolenceEnhancesMagick(t *testing.T) {
	wantRoll(t, replayed(t, Cast, "arete=6 focus_dice=5", "3,6"), "Arete roll at difficulty 3")
}

func TestExtremes(t *testing.T) {
	const hard = "difficulty=15 modifier=10 anti_magick=20 focus_dice=20 paradox_pool=100 casting=witnessed sphere=5 "
	const strong = "arete=10 specialty=true spend_willpower=10 difficulty=2 "
	for _, c := range []struct {
		m              *rules.Mechanic
		settings, hold string
	}{
		{Cast, hard + "arete=10 successes=30", "not success and paradox <= 12"},
		{Ritual, hard + "arete=10 willpower=10 successes=100 give_up=never", "not success and rolls <= 20"},
		{Ritual, hard + "arete=10 willpower=10 rolled=19 failed=19 botched=true successes=100 banked=150", "success or rolls == 20 or ending == gave_up"},
		{Ritual, strong + "willpower=10 successes=100 banked=99 rolled=1", "success and rolls == 2"},
		{Attack, strong + "defense=reflect defense_dice=20 innate_dice=20 soak_dice=20 attack_dice=20 notice_dice=20", "damage <= 42"},
		{Strike, strong + "attack_dice=20 damage_dice=20 dodge_dice=20 soak_dice=20 attack_difficulty=3", "eased == 0 and damage <= 39"},
	} {
		simtest.Simulate(t, c.m, c.settings, 2000).Want("not ("+c.hold+")", 0)
	}
}

func TestIdleSettings(t *testing.T) {
	simtest.IdleIsTrue(t, Cast, "modifier=-3 fringe=true focus_dice=2", "casting=witnessed backlash=false")
	simtest.IdleIsTrue(t, Ritual, "successes=1 willpower_points=0", "successes=6 spend_willpower=2")
	simtest.IdleIsTrue(t, Attack, "nature=reality", "defense=dodge notice_dice=0", "defense=resist defense_dice=0")
	simtest.Idle(t, Attack, "defense_dice=4", "defense_dice")
	simtest.Idle(t, Attack, "defense=dodge defense_dice=0", "defense")
	simtest.Idle(t, Cast, "modifier=3 fringe=true", "fringe")
}
