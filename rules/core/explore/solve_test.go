package explore

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"portent/rules"
	"portent/rules/core/budget"
)

// A toy is a rule whose state is a number. It ends with x, and has the tallies a and b.
type toy func(s *int, t *rules.Table) rules.Status

func (toy) Start() int                                 { return 0 }
func (r toy) Step(s *int, t *rules.Table) rules.Status { return r(s, t) }

func (r toy) process() *rules.Process {
	p := rules.NewProcess[int](r)
	p.Measures = []rules.Measure{{Name: "x"}, {Name: "a", Tally: true}, {Name: "b", Tally: true}}
	return p
}

func end(t *rules.Table, x int) rules.Status {
	t.Set("x", x)
	return t.End()
}

var (
	coin = &rules.Roll{Dist: rules.Coin(0.5)}
	d6   = &rules.Roll{Dist: rules.Die(6)}
)

func mean(t *testing.T, r toy, f func(m []int) int) (sum float64) {
	t.Helper()
	joint, err := Solve(t.Context(), nil, r.process(), slices.Clone)
	if err != nil {
		t.Fatal(err)
	}
	for _, face := range joint.Roll.Dist.Faces() {
		sum += face.P * float64(f(joint.Results[face.Value]))
	}
	return sum
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-10*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// ruin bets one at a time, and ends with 1 on gaining up, or 0 on losing down.
func ruin(win float64, down, up int, count func(t *rules.Table, won int)) toy {
	bet := &rules.Roll{Dist: rules.Coin(win)}
	return func(s *int, t *rules.Table) rules.Status {
		won := 2*t.Roll(bet) - 1
		if *s += won; count != nil {
			count(t, won)
		}
		if *s == up || *s == -down {
			return end(t, rules.Count(*s == up))
		}
		return rules.Next
	}
}

// The closed forms are those of the gambler's ruin (Feller, volume 1, chapter 14).
func TestLoopsAreSolved(t *testing.T) {
	x := func(m []int) int { return m[0] }
	near(t, "a long fair game", mean(t, ruin(0.5, 10_000, 20_000, nil), x), 1.0/3)
	near(t, "a rare way out", mean(t, ruin(0.1, 50, 50, nil), x), (math.Pow(9, 50)-1)/(math.Pow(9, 100)-1))
	bets := ruin(0.5, 10, 20, func(t *rules.Table, _ int) { t.Add("a", 1) })
	near(t, "the bets", mean(t, bets, func(m []int) int { return m[1] }), 200)
	gains := ruin(0.5, 3, 5, func(t *rules.Table, won int) { t.Add("b", won) })
	near(t, "the squared gain", mean(t, gains, func(m []int) int { return m[2] * m[2] }), 15)
}

// Every room leads to six others at random, so factoring fills in and the loop is swept.
func TestATangledLoopIsSwept(t *testing.T) {
	const rooms = 20_000
	var maze toy = func(s *int, t *rules.Table) rules.Status {
		if t.Roll(coin) == 1 {
			return end(t, t.Roll(d6))
		}
		*s = int(rand.NewPCG(uint64(*s), uint64(t.Roll(d6))).Uint64() % rooms)
		return rules.Next
	}
	near(t, "the mean", mean(t, maze, func(m []int) int { return m[0] }), 3.5)
}

func TestALoopWithNoWayOutIsEndless(t *testing.T) {
	var rarelyStuck toy = func(s *int, t *rules.Table) rules.Status {
		switch {
		case *s >= 30:
			*s = 30 + t.Roll(coin)
		case t.Roll(d6) < 6:
			return end(t, 0)
		default:
			*s++
		}
		return rules.Next
	}
	if _, err := Solve(t.Context(), nil, rarelyStuck.process(), slices.Clone); !errors.Is(err, ErrEndless) {
		t.Errorf("got %v", err)
	}
}

func TestTalliesAreJoint(t *testing.T) {
	var tenDice toy = func(s *int, t *rules.Table) rules.Status {
		die := t.Roll(d6)
		t.Add("a", die-3)
		t.Add("b", rules.Count(die == 6))
		if *s++; *s == 10 {
			return end(t, die)
		}
		return rules.Next
	}
	// One die's a and b have the means 1/2 and 1/6, and the covariance 5/12.
	near(t, "the mean of a times b", mean(t, tenDice, func(m []int) int { return m[1] * m[2] }), 5*10.0/6+10*5.0/12)
}

func TestTheGraphIgnoresTheCores(t *testing.T) {
	d100, which := &rules.Roll{Dist: rules.Die(100)}, &rules.Choice{Options: make([]rules.Option, 2)}
	process := toy(func(s *int, t *rules.Table) rules.Status {
		die := t.Roll(d6)
		if *s%7 == 0 {
			die = t.Roll(d100) * t.Roll(d100) % 5
		}
		t.Add("a", die*t.Choose(which, die%2))
		if *s += 1 + die; *s > 30 {
			return end(t, *s)
		}
		return rules.Next
	}).process()
	process.Slowness = 2
	for _, options := range []Options{{Budget: Within(budget.Exact)}, {Budget: Within(budget.Exact), Choices: true}, {Budget: Within(budget.Exact / 60)}} {
		options.Parallel = func(_ int, work func(int)) { work(0) }
		explore := func() *Graph {
			g := New(t.Context(), process, options)
			if _, err := g.Explore(t.Context(), 1e-16); err != nil {
				t.Fatal(err)
			}
			return g
		}
		alone := explore()
		options.Parallel = func(most int, work func(int)) {
			var group sync.WaitGroup
			for core := range most {
				group.Go(func() { work(core) })
			}
			group.Wait()
		}
		if shared := explore(); !reflect.DeepEqual(alone.nodes, shared.nodes) || !reflect.DeepEqual(alone.picks, shared.picks) || alone.Len() < 10 {
			t.Errorf("one core found %d nodes, and many found %d or others", alone.Len(), shared.Len())
		}
	}
}
