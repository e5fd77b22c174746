package mage

import (
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/sim/simtest"
)

// The text's houngan, with Willpower 7 and Arete 4, has eleven rolls.
func TestMostRolls(t *testing.T) {
	simtest.Solve(t, Ritual, "arete=4 willpower=7 successes=30 give_up=never").Want("rolls given ending == out_of_rolls", 11)
}

func TestFailuresBecomeThresholds(t *testing.T) {
	at := replayed(t, Ritual, "difficulty=8", "2,0,0,0")
	want := []rules.Fact{
		{Name: "rescue", Text: "unused"}, {Name: "Willpower left", Value: 5}, {Name: "rolls left", Value: 4},
		{Name: "difficulty", Value: 9}, {Name: "successes needed", Value: 12}, {Name: "banked", Value: 2},
	}
	if !slices.Equal(at.Facts, want) {
		t.Errorf("facts are %v, want %v", at.Facts, want)
	}
}

func TestEnteringMidwayIsLikePlayingThere(t *testing.T) {
	const midway = "rolled=4 banked=4 failed=1 botched=true willpower_points=4"
	entered, played := simtest.Solve(t, Ritual, midway), simtest.After(t, Ritual, "", "3,7 8 2,net 0,botch")
	for _, ask := range []string{"success", "paradox", "rolls", "turns", "backlash_successes"} {
		entered.Want(ask, played.Ask(ask))
	}
	if due := replayed(t, Ritual, midway, "").Due; due.Choice != rollOnChoice {
		t.Errorf("%q is due first, want the choice to roll on", due.Name())
	}
}

func TestRitualCosts(t *testing.T) {
	for _, c := range []struct{ settings, known, holds string }{
		{"successes=4", "2,botch,3", "success and rolls == 3 and turns == 4 and willpower_spent == 1 and paradox == 0"},
		{"successes=4", "2,botch,botch", "ending == botched and paradox == 2 + 2"},
		{"", "botch", "ending == botched and turns == 1 and willpower_spent == 0"},
		{"successes=5 spend_willpower=2", "1,1,3", "success and willpower_spent == 2"},
		{"successes=5", "1,spend,4", "success and willpower_spent == 1"},
		{"willpower_points=1", "spend,4,botch", "ending == botched"},
		{"casting=vulgar quintessence=2", "stop", "ending == gave_up and paradox == 0 and quintessence_spent == 0"},
		{"casting=vulgar quintessence=2", "1,1,stop", "paradox == 1 and quintessence_spent == 2"},
		{"quintessence=2 rolled=2 banked=9", "1", "success and quintessence_spent == 0"},
		{"successes=2 anti_magick=3", "2,2", "success and foe_quintessence == 2"},
		{"successes=1 give_up=never difficulty=11 arete=1 willpower=1", "1,1", "ending == out_of_rolls"},
		{"arete=1", "roll,1,stop", "ending == gave_up and rolls == 1"},
		{"successes=3 interference=0.5", "calm,2,disturbed,1,2", "success and turns == 3 and willpower_spent == 1"},
		{"interference=0.5", "calm,2,disturbed,0", "ending == interrupted and paradox == 2"},
	} {
		t.Run(c.settings+" "+c.known, func(t *testing.T) { simtest.After(t, Ritual, c.settings, c.known).Want(c.holds, 1) })
	}
}

// With one die and two rolls, the only rescue is of a botch that follows a success.
func TestRescueByHand(t *testing.T) {
	short := simtest.Solve(t, Ritual, "arete=1 willpower=1 successes=2")
	short.Want("success", 0.6*0.6)
	short.Want("willpower_spent", 0.6*0.1)
	short.Want("turns", 1+0.6+0.6*0.1)
}

func TestImpossibleHistoryIsRefused(t *testing.T) {
	simtest.Refused(t, Ritual, "rolled=9", "at most 8 rolls")
}

func TestFailuresCountWithoutTheirRolls(t *testing.T) {
	const settings = "arete=1 willpower=1 successes=2 failed=2"
	simtest.Solve(t, Ritual, settings).Want("success", 0.4*0.4)
	if told := replayed(t, Ritual, settings, "").Rest.Assumptions; len(told) != 1 || !strings.Contains(told[0].String(), "2 of the 2 rolls") {
		t.Errorf("the assumptions are %v, want one on the rolls left", told)
	}
}

func TestHabitThatNeverRollsSaysSo(t *testing.T) {
	for settings, never := range map[string]bool{"arete=2 successes=30": true, "arete=2 successes=14": false, "arete=2 successes=30 give_up=never": false} {
		if habit := replayed(t, Ritual, settings, "").Rest.Habit.String(); strings.Contains(habit, "no roll") != never {
			t.Errorf("%s has the habit %q", settings, habit)
		}
	}
}
