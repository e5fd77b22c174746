package ritecard

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim/simtest"
	_ "portent/sim/simtest/seeded"
)

func TestKnownAnswers(t *testing.T) { simtest.KnownAnswers(t, Game, "testdata/reference.json") }

func TestNoDummies(t *testing.T) {
	simtest.NoDummies(t, Game, map[string]simtest.Change{
		"max_hp":   {Base: "dice=4"},
		"table":    {Rows: table(t, "sum=2+ outcome=failed")},
		"max_dice": {Base: "dice=4", To: "3", Limit: true},
	})
}

func TestDiceMatchEveryThrow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := focusDice{dice: rapid.IntRange(1, 4).Draw(t, "dice"), sides: rapid.IntRange(2, 6).Draw(t, "sides"), matchesOnly: rapid.Bool().Draw(t, "merged")}
		h.fatigueOn = rapid.IntRange(1, h.sides).Draw(t, "fatigueOn")
		roll, throws := focusRoll(h), math.Pow(float64(h.sides), float64(h.dice))
		ways := map[string]float64{}
		for n := range int(throws) {
			sum, fatigue, seen, typed := 0, 0, map[int]bool{}, ""
			for range h.dice {
				face := n%h.sides + 1
				n /= h.sides
				sum, fatigue, seen[face], typed = sum+face, fatigue+rules.Count(face >= h.fatigueOn), true, fmt.Sprint(typed, " ", face)
			}
			if h.matchesOnly && len(seen) == h.dice {
				sum = 0
			}
			want := throw{sum, fatigue, len(seen) < h.dice}.String()
			ways[want]++
			if got, ok := roll.Read(typed); !ok || roll.Text(got) != want {
				t.Fatalf("%q is read as %s, %v; want %s", typed, roll.Text(got), ok, want)
			}
		}
		if len(ways) != len(roll.Dist.Faces()) {
			t.Fatalf("%d results, want %d", len(roll.Dist.Faces()), len(ways))
		}
		for _, face := range roll.Dist.Faces() {
			if want := ways[roll.Text(face.Value)] / throws; math.Abs(face.P-want) > 1e-14 {
				t.Fatalf("%s has chance %g, want %g", roll.Text(face.Value), face.P, want)
			}
		}
	})
}

func TestBareSumIsReadOnlyIfItTellsTheResult(t *testing.T) {
	two := focusRoll(focusDice{dice: 2, sides: 6, fatigueOn: 4})
	for text, want := range map[string]bool{"12": true, "7": true, "8": false, "13": false, "x": false, "1 7": false, "1 2 3": false} {
		if _, ok := two.Read(text); ok != want {
			t.Errorf("reading %q gave %v, want %v", text, ok, want)
		}
	}
}

func TestCastByHand(t *testing.T) {
	// Of the 36 throws of two dice, only 3 and 3 fails, and only 2 and 2 is doubled.
	two := simtest.Solve(t, Cast, "")
	two.Want("minutes", 10*(7-6.0/36))
	two.Want("potency", (2*35+2)/36.0)
	simtest.Solve(t, Cast, "extra_fatigue=2").Want("fatigue", 1+1/36.0+2)
	simtest.After(t, Cast, "", "3 dice,6 6 5").Want("outcome == reversed and fatigue == 4 and potency == 0 and minutes == 0", 1)

	// Three dice make 18 in one way, and a d6 then beats 4 HP by 1 or by 2.
	simtest.Solve(t, Cast, "dice=3 max_hp=4").Want("hp_gain", 1/216.0*(1+2)/6)
}

func TestHarm(t *testing.T) {
	// Two dice hamper on a pair of 4s, 5s or 6s. Four that match make 19 to 22 in 56 + 35 + 20 + 10 ways.
	simtest.Solve(t, Cast, "").Want("harm == passing", 3/36.0)
	simtest.Solve(t, Cast, "dice=4").Want("harm == lasting", 121/1296.0)
	simtest.Solve(t, Day, "free_slots=10 casts=2").Want("harm == passing", 1-33*33/1296.0)
	simtest.After(t, Day, "dice=4 free_slots=10 casts=2", "5 5 5 5,1 1 2 3").Want("harm == lasting", 1)
}

func TestOtherDice(t *testing.T) {
	five := simtest.Solve(t, Cast, "dice=5 max_dice=5 sides=8 fatigue_on=7")
	five.Want("feedback == none", 8.0*7*6*5*4/(8*8*8*8*8))
	five.Want("fatigue >= 5 and sum >= 35", 1/1024.0)
	simtest.Solve(t, Cast, "dice=10 max_dice=10 sides=20").Want("sum", 105)
	simtest.Refused(t, Cast, "dice=5", "max_dice")
	simtest.Refused(t, Day, "sides=3", "fatigue_on")
}

func TestDayByHand(t *testing.T) {
	// With slots to spare, only 6 and 6 stops the second cast.
	const roomy = "free_slots=10 casts=2"
	simtest.Solve(t, Day, roomy).Want("outcome == locked_out", 1/36.0)
	waited := simtest.Solve(t, Day, roomy+" spread_out=true")
	waited.Want("success", 1)
	waited.Want("effect_dice", 2*2*35/36.0)

	simtest.Solve(t, Day, "dice=1 free_slots=2 casts=2 extra_fatigue=1").Want("success", 0.5)
	simtest.Solve(t, Day, "dice=1 free_slots=1 casts=2 strained=true").Want("success", 1/3.0)
}

func TestLongestDayIsSolved(t *testing.T) {
	simtest.Solve(t, Day, "dice=4 free_slots=10 casts=10").Want("casts_made == 1 and outcome == dead", 1/1296.0)
}

func TestFeedbackLingers(t *testing.T) {
	for known, holds := range map[string]string{
		"3 3 2 3,1 die,1,1 die,1,6":  "success and wil_damage == 6 and fatigue == 0",
		"3 3 3 5,1 die,3,1 die,3":    "success and fatigue == 3",
		"5 5 5 5,6 5 4 3,2 dice,1 2": "success and scars == 1 and effects == 2 and effect_dice == 6",
		"5 5 5 5,6 5 4 3,4 5":        "success and fatigue == 9",
		"6 6 6 6":                    "outcome == dead and casts_made == 1",
		"6 5 4 4,6 5 4 4,2 dice,6 5": "success and scars == 2 and effects == 1",
		"2 dice,6 6":                 "outcome == locked_out",
		"1 die,1,1 die,1,2 dice,6 6": "success",
		"5 5 5 5,5 5 5 5":            "outcome == exhausted and fatigue == 8",
	} {
		t.Run(known, func(t *testing.T) { simtest.After(t, Day, "dice=4 free_slots=10", known).Want(holds, 1) })
	}
}

// table reads rows such as "sum=2-3 outcome=failed".
func table(t *testing.T, rows ...string) rules.Value {
	t.Helper()
	columns := &rules.Mechanic{Name: "table", Params: tableParam.Columns}
	var all []rules.Values
	for _, row := range rows {
		all = append(all, columns.Complete(simtest.Values(t, columns, row)))
	}
	return rules.RowsValue(all)
}

func TestOwnTable(t *testing.T) {
	values := rules.Values{"table": table(t, "sum=2–4 label=Spark fatigue=3", "sum=4..6 outcome=backfire", "sum=4..6", "sum=11+ outcome=death")}
	own := simtest.SolveValues(t, Cast, values)
	own.Want("feedback == 2-4 and fatigue == 3 and success", 2/36.0)
	own.Want("feedback == 4-6 and outcome == backfire", 1/36.0)
	own.Want("feedback == unlisted and success", 2/36.0)
	own.Want("feedback == 11+ and outcome == death", 1/36.0)

	for maxDice, want := range map[int]string{
		4: "gap 7-10, overlap 4, overlap 5-6",
		2: "gap 8, gap 10, overlap 4, overlap 5-6",
	} {
		values["max_dice"] = rules.IntValue(maxDice)
		for _, m := range Game.Mechanics {
			process, err := m.Process(t.Context(), values)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(generic.Map(process.Flaws, func(f rules.Flaw) string { return f.Kind + " " + f.Value }), ", "); got != want {
				t.Errorf("%s with %d dice has the flaws %q, want %q", m.Name, maxDice, got, want)
			}
		}
	}
}

func TestOwnTableLingers(t *testing.T) {
	values := simtest.Values(t, Day, "free_slots=10 casts=2")
	values["table"] = table(t, "sum=2+ carries=wil_damage")
	simtest.SolveValues(t, Day, values).Want("wil_damage", 2.5/6)
}

func TestBookTableIsWhole(t *testing.T) {
	if flaws := newFeedbackTable(bookTable, 4, 6).flaws; len(flaws) > 0 {
		t.Errorf("the book's table has the flaws %v", flaws)
	}
	if flaws := newFeedbackTable(bookTable, 5, 6).flaws; len(flaws) != 1 || flaws[0].Value != "25-30" {
		t.Errorf("with five dice the book's table has the flaws %v, want a gap at 25-30", flaws)
	}
}

func TestBadRowsAreRefused(t *testing.T) {
	for _, row := range []string{"sum=6-5", "sum=03-Feb", "sum=0", "sum=+", "sum=4 outcome=failed carries=doubled"} {
		_, err := Cast.Process(t.Context(), rules.Values{"table": table(t, "sum=2", row)})
		if err == nil || !strings.Contains(err.Error(), "row 2") {
			t.Errorf("%s: got error %v, want one that names row 2", row, err)
		}
	}
}

// One die cannot match. Of two, only 3 and 3 fails, and 6 and 6 locks the second cast out.
func TestDayWorksOnlyIfEveryRiteDoes(t *testing.T) {
	simtest.Solve(t, Day, "free_slots=10 casts=2").Want(Day.Works.Ask, 34/36.0*35/36)
}

func TestIdleSettings(t *testing.T) {
	simtest.IdleIsTrue(t, Day, "dice=1", "casts=1", "free_slots=1")
	simtest.Idle(t, Day, "dice=1 spread_out=true", "spread_out")
	simtest.Idle(t, Cast, "max_hp=1", "max_hp")
}
