package scion

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/replay"
	"portent/sim/simtest"
	_ "portent/sim/simtest/seeded"
)

func TestKnownAnswers(t *testing.T) { simtest.KnownAnswers(t, Game, "testdata/reference.json") }

// Three Divinity Dice, face by face: the stunts and collateral effects of a flooded pool.
func TestListsAgainstEveryFace(t *testing.T) {
	var afford, level [maxLevel + 1]float64
	for faces := range 1000 {
		hits, ones := 0, 0
		for _, face := range []int{faces%10 + 1, faces/10%10 + 1, faces/100 + 1} {
			hits += rules.Count(face >= 7) + rules.Count(face == 10)
			ones += rules.Count(face == 1)
		}
		for price := 1; price <= hits-2; price++ {
			afford[price] += 0.001
		}
		switch {
		case hits >= 2:
			level[ones+2] += 0.001
		case hits == 0:
			level[ones+1] += 0.001
		}
	}
	run := simtest.Solve(t, Roll, "pool=3 flood=true")
	prices := []int{1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3}
	if len(stunts.Rows) != len(prices) {
		t.Fatalf("%d stunts are listed, want %d", len(stunts.Rows), len(prices))
	}
	for i, row := range stunts.Rows {
		run.Want(row.Ask, afford[prices[i]])
	}
	for i, row := range Roll.Lists[1].Rows {
		run.Want(row.Ask, level[i+1])
	}
}

func TestDivinityTensRollAgain(t *testing.T) {
	run := simtest.Solve(t, Roll, "pool=1 divinity_explodes=true")
	run.Want("successes", 0.5/0.9) // m = 0.3 + 0.1(2 + m)
	run.Want("successes == 5", 0.1*0.1*0.3)
	run.Want("calamity == 2", 0.1+0.1) // a 10, whatever follows it, or a 1
}

func TestMortalFailureIsFallout(t *testing.T) {
	simtest.Solve(t, Roll, "pool=1 difficulty=1 dominion=true").Want("fallout == mortal", 0.6)
}

func TestASceneCountsMortalFailures(t *testing.T) {
	const settings = "pool=1 difficulty=1 rolls=3 dominion=true"
	simtest.Solve(t, Scene, settings).Want("mortal_failures", 3*0.6)
	simtest.After(t, Scene, settings, "failure,Mortal Failure,success with Calamity 2").Want("mortal_failures", 2)
	simtest.After(t, Scene, "rolls=2 dominion=true", "failure,1,success").Want("mortal_failures", 0)
}

func TestIdleSettings(t *testing.T) {
	simtest.Idle(t, Roll, "connected=true", "connected")
	simtest.Idle(t, Roll, "legend=0 divinity=3", "divinity")
	simtest.Idle(t, Scene, "rolls=2 flood_on=3", "flood_on")
	simtest.IdleIsTrue(t, Roll, "", "legend=0", "legend=3 flood=true", "divinity=8")
	simtest.IdleIsTrue(t, Scene, "", "legend=0", "flood_on=1", "pool=3 divinity=3 flood_on=4", "pool=3 divinity=3 flood_on=3", "rolls=1")
}

func TestOtherworldRelief(t *testing.T) {
	// A full pool of one die: level 2 on a success or a 1, level 1 on any other miss.
	const pool = "pool=1 difficulty=1 realm=otherworld"
	simtest.Solve(t, Roll, pool).Want("calamity", 0.5)
	simtest.Solve(t, Roll, pool+" otherworld_relief=2").Want("calamity", 0)
	simtest.Solve(t, Roll, "pool=1 difficulty=1 realm=axis_mundi otherworld_relief=2").Want("calamity", 0.5)
}

func TestCalamityPeaksFallsAndJumps(t *testing.T) {
	var chances []float64
	for divinity := 1; divinity <= 8; divinity++ {
		chances = append(chances, simtest.Solve(t, Roll, fmt.Sprint("divinity=", divinity)).Ask("calamity >= 1"))
	}
	falling := slices.Clone(chances[1:7])
	slices.Reverse(falling)
	if chances[0] >= chances[1] || !slices.IsSorted(falling) || chances[7] < 0.9 {
		t.Errorf("the chances of a Calamity with 1 to 8 Divinity Dice are %v", chances)
	}
}

// A scene counts successes only as far as they matter. A single roll counts them all.
func TestSceneOfOneRollIsThatRoll(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		number := func(name string, low, high int) string {
			return fmt.Sprintf("%s=%d ", name, rapid.IntRange(low, high).Draw(r, name))
		}
		settings := number("pool", 1, 7) + number("divinity", 1, 8) + number("legend", 0, 2) + number("difficulty", 1, 6) +
			number("enhancement", 0, 4) + number("complication", 0, 3) + number("target", 2, 10) + number("dominion", 0, 1) +
			number("calamity_modifier", -2, 2) + number("full_pool_calamity", 0, 1) + number("divinity_explodes", 0, 1)
		one, scene := simtest.Solve(t, Roll, settings), simtest.Solve(t, Scene, settings+"rolls=1")
		for ofRoll, ofScene := range map[string]string{"success": "wins", "calamity": "worst", "complicated": "complications",
			"outcome == mortal_failure": "mortal_failures", "calamity >= 1": "fallout == calamitous", "fallout == calamitous": "calamities"} {
			if a, b := one.Ask(ofRoll), scene.Ask(ofScene); math.Abs(a-b) > 1e-12 {
				r.Errorf("%s is %v for a roll, but %s is %v for a scene", ofRoll, a, ofScene, b)
			}
		}
	})
}

func TestSceneNeedsEnoughWins(t *testing.T) {
	const coin = "pool=1 difficulty=1 rolls=3"
	simtest.Solve(t, Scene, coin).Want("success", 0.4*0.4*0.4+3*0.4*0.4*0.6)
	simtest.Solve(t, Scene, coin+" needed=1").Want("success", 1-0.6*0.6*0.6)
}

func replayed(t *testing.T, m *rules.Mechanic, settings string, known ...string) (*replay.Position, error) {
	t.Helper()
	process, err := m.Process(t.Context(), simtest.Values(t, m, settings))
	if err != nil {
		t.Fatal(err)
	}
	return replay.Through(t.Context(), process, known)
}

func TestPoolFloodsOnceAndStartsAgain(t *testing.T) {
	at, err := replayed(t, Scene, "divinity=4", "hold", "success", "no change", "flood", "success with Calamity 2", "one more die")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := at.Due.Name(), "Pool of 8 with 2 Divinity Dice"; got != want {
		t.Errorf("after a flood comes %q, want %q", got, want)
	}
}

func TestTypedDice(t *testing.T) {
	at, err := replayed(t, Roll, "pool=5 divinity=2", "1 4", "10 7 1 9")
	if err != nil {
		t.Fatal(err)
	}
	if want := []int{calamitousSuccess, 1, 3, 0, 0, 0, 1}; !slices.Equal(at.Result, want) {
		t.Errorf("got %v, want %v", at.Result, want)
	}
	for _, unclear := range [][]string{{"1"}, {"1 success", "10 7 1 1"}, {"1 success", "0"}} {
		if _, err := replayed(t, Roll, "pool=5", unclear...); err == nil {
			t.Errorf("%q was accepted", unclear)
		}
	}
}

func TestExtremes(t *testing.T) {
	const most = "pool=60 divinity=30 target=2 divinity_explodes=true"
	simtest.Solve(t, Roll, most).Want("successes", 30*0.5/0.9+30*0.9/0.9)
	simtest.Simulate(t, Scene, most+" rolls=50 difficulty=1 growth=0", 1000).Want("wins == 50", 1)
}

func TestLegendGivesOneDivinityDie(t *testing.T) {
	simtest.Solve(t, Roll, "pool=1 divinity=0").Want("success", 0.1)
	simtest.Solve(t, Scene, "pool=1 divinity=0 rolls=2").Want("calamities", 2*0.7) // a 10, or no success
}

func TestFloodAfterTheLastRollNeverComes(t *testing.T) {
	simtest.Solve(t, Scene, "rolls=2 flood_on=3").Want("worst", simtest.Solve(t, Scene, "rolls=2").Ask("worst"))
}

func TestRefusals(t *testing.T) {
	simtest.Refused(t, Roll, "legend=0 flood=true", "legend")
	simtest.Refused(t, Scene, "legend=0 flood_on=1", "legend")
	simtest.Refused(t, Scene, "rolls=2 needed=3", "at most rolls")
}

func TestNoDummies(t *testing.T) {
	simtest.NoDummies(t, Game, map[string]simtest.Change{
		"connected":          {Base: "realm=axis_mundi divinity=8"},
		"otherworld_relief":  {Base: "realm=otherworld divinity=8"},
		"full_pool_calamity": {Base: "divinity=8"},
	})
}
