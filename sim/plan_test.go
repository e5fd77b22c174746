package sim

import (
	"math"
	"math/rand/v2"
	"testing"

	"portent/rules"
	"portent/rules/core/budget"
)

var choice = &rules.Choice{Name: "Which?", Options: []rules.Option{{Name: "a"}, {Name: "b"}}}

// An advised is what best play comes to.
type advised struct {
	value  float64
	now    []rules.Event
	result *Result
}

func advise(t *testing.T, job Job) (a advised, err error) {
	t.Helper()
	_, err = new(Runner).Decide(t.Context(), job, Aim{Ask: job.Asks[0]}, func(plan *Plan) (err error) {
		a.value, a.now = plan.Value(), plan.Now()
		a.result, err = plan.Result(t.Context())
		return err
	})
	return a, err
}

func bestPlan(t *testing.T, r toy) advised {
	t.Helper()
	a, err := advise(t, r.job(t, Exact, 0, "x"))
	if err != nil {
		t.Fatal(err)
	}
	if got := a.result.Answers[0].Value; !(math.Abs(got-a.value) <= 1e-9) {
		t.Fatalf("the plan is worth %v, but playing it gives %v", a.value, got)
	}
	return a
}

// In each random maze a coin is seen, an option is taken, and a die ends the game or leads to any room, so there are
// loops. Every way to decide is then played as a habit.
func TestBestPlayAgainstEveryStrategy(t *testing.T) {
	const rooms = 3
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		var doors [rooms][2][2][6]int // by room, coin, option and die: a room, or rooms more than a prize
		for i := range rooms * 24 {
			door := random.IntN(rooms + 1)
			if i%6 == 0 || door == rooms {
				door = rooms + random.IntN(20)
			}
			doors[i/24][i/12%2][i/6%2][i%6] = door
		}
		maze := func(strategy int) toy {
			return func(s *[2]int, t *rules.Table) rules.Status {
				seen := t.Roll(coin)
				option := t.Choose(choice, strategy>>(2*s[0]+seen)&1)
				if s[0] = doors[s[0]][seen][option][t.Roll(d6)-1]; s[0] >= rooms {
					return end(t, s[0]-rooms)
				}
				return rules.Next
			}
		}
		want := 0.0
		for strategy := range 1 << (2 * rooms) {
			want = max(want, play(t, maze(strategy).job(t, Exact, 0, "x")).Answers[0].Value)
		}
		if got := bestPlan(t, maze(0)).value; math.Abs(got-want) > 1e-9 {
			t.Fatalf("best play is worth %v, and the best strategy %v", got, want)
		}
	}
}

func TestAdviceSeesOnlyWhatWasRolled(t *testing.T) {
	blind := bestPlan(t, func(_ *[2]int, t *rules.Table) rules.Status {
		guess := t.Choose(choice, 1)
		return end(t, rules.Count(t.Roll(coin) == guess))
	})
	sighted := bestPlan(t, func(_ *[2]int, t *rules.Table) rules.Status {
		return end(t, rules.Count(t.Roll(coin) == t.Choose(choice, 1)))
	})
	if blind.value != 0.5 || sighted.value != 1 || blind.now[0].Value != 1 {
		t.Errorf("a guess is worth %v before the toss, and %v after; a tie went to %d", blind.value, sighted.value, blind.now[0].Value)
	}
}

func TestAdviceNeverDithersForEver(t *testing.T) {
	plan := bestPlan(t, func(_ *[2]int, t *rules.Table) rules.Status {
		if t.Choose(choice, 0) == 1 {
			return rules.Next
		}
		return end(t, -5)
	})
	if plan.value != -5 {
		t.Errorf("the plan is worth %v", plan.value)
	}
}

// wandering can go on for as long as the player likes, through ever more states, but each round of it ends the game 1 time in
// 36. Stopping wins if a die is at most the total of two dice for each round so far, less some need.
func wandering(need int, prize func(won bool) int) toy {
	return func(s *[2]int, t *rules.Table) rules.Status {
		if t.Choose(choice, 0) == 0 {
			return end(t, prize(t.Roll(d6) <= s[0]+s[1]-need))
		}
		a, b := t.Roll(d6), t.Roll(d6)
		if s[0], s[1] = s[0]+a, s[1]+b; a+b == 2 {
			return end(t, 0)
		}
		return rules.Next
	}
}

// bestWandering is the chance of winning, by recursion on the total alone.
func bestWandering(need, total int, known map[int]float64) float64 {
	stop := min(1, max(0, float64(total-need)/6))
	if _, found := known[total]; !found {
		goOn := 0.0
		for dice := 1; dice < 36 && stop < 1; dice++ {
			goOn += bestWandering(need, total+2+dice/6+dice%6, known) / 36
		}
		known[total] = max(stop, goOn)
	}
	return known[total]
}

func TestBestPlayIsFoundThoughBadPlayNeverEnds(t *testing.T) {
	for _, need := range []int{3, 150} { // no path to the second is likely enough to be explored at first
		job := wandering(need, rules.Count).job(t, Auto, 0, "x == 1")
		job.Work = budget.Usual / 8
		got, err := advise(t, job)
		if want := bestWandering(need, 0, map[int]float64{}); err != nil || math.Abs(got.value-want) > 1e-11 {
			t.Errorf("with a need of %d, best play is worth %v (%v), want %v", need, got.value, err, want)
		}
	}
}

// A mean has no ceiling, so a prize may lie anywhere that some play can reach.
func TestNoPlanIsCalledBestWhileAPrizeMayBeUnexplored(t *testing.T) {
	job := wandering(3000, func(won bool) int { return 1 + 1e9*rules.Count(won) }).job(t, Auto, 0, "x")
	job.Work = budget.Usual / 8
	if got, err := advise(t, job); err != nil || got.result != nil {
		t.Errorf("it claims that best play is worth %v (%v)", got.value, err)
	}
}
