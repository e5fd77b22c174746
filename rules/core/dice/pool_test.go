package dice

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/spelling"
)

type worth struct {
	sum, ones int
	match     bool
}

func add(a, b worth) worth { return worth{a.sum + b.sum, a.ones + b.ones, a.match || b.match} }
func score(face int) worth { return worth{sum: face, ones: rules.Count(face == 1)} }
func alike(face, count int) worth {
	return worth{face * count, count * rules.Count(face == 1), count > 1}
}

// fixed is a table that gives one value.
type fixed int

func (g fixed) Roll(*rules.Roll) int { return int(g) }

// orders calls visit with every order of n dice.
func orders(n int, die *rules.Dist, faces []int, p float64, visit func(faces []int, p float64)) {
	if len(faces) == n {
		visit(slices.Clone(faces), p)
		return
	}
	for _, f := range die.Faces() {
		orders(n, die, append(faces, f.Value), p*f.P, visit)
	}
}

func TestPoolsAgreeWithEveryOrderOfTheDice(t *testing.T) {
	loaded := rules.Die(7).Map(func(face int) int { return min(face, 4) })
	for n := range 6 {
		for i, pool := range []Pool[worth]{
			{Score: score}, {Score: score, Keeps: []Modifier{{Action: KeepHighest, N: 2}}}, {Score: score, Keeps: []Modifier{{Action: KeepLowest, N: 3}}},
			{ScoreAlike: alike}, {ScoreAlike: alike, Keeps: []Modifier{{Action: KeepHighest, N: 3}}},
		} {
			pool.Dice, pool.Die, pool.Add = n, loaded, add
			d, want := pool.Dist(), map[worth]float64{}
			roll := d.Roll("pool", func(w worth) string { return fmt.Sprint(w) })
			orders(n, loaded, nil, 1, func(faces []int, p float64) {
				text := strings.Trim(fmt.Sprint(faces), "[]")
				if slices.Sort(faces); pool.Keeps != nil && pool.Keeps[0].Action == KeepHighest {
					faces = faces[max(0, n-pool.Keeps[0].N):]
				} else if pool.Keeps != nil {
					faces = faces[:min(n, pool.Keeps[0].N)]
				}
				var w worth
				for _, face := range faces {
					w = add(w, score(face))
				}
				w.match = pool.ScoreAlike != nil && len(faces) > len(slices.Compact(faces))
				want[w] += p
				if value, ok := roll.Read(text); ok != (n > 1) || ok && roll.Throw(&rules.Table{Roller: fixed(value)}) != w {
					t.Fatalf("pool %d read %q as %s, %v; want %v", i, text, roll.TextOf(value), ok, w)
				}
			})
			if got := maps.Collect(d.All()); !maps.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-13 }) {
				t.Errorf("pool %d of %d dice gives %v, want %v", i, n, got, want)
			}
		}
	}
}

func TestExplodingPool(t *testing.T) {
	pool := Pool[int]{
		Dice: 20, Die: rules.Die(10), Explodes: func(face int) bool { return face == 10 },
		Score: func(face int) int { return rules.Count(face >= 8) }, Add: func(a, b int) int { return a + b },
	}
	mean := 0.0
	for hits, p := range pool.Dist().All() {
		mean += float64(hits) * p
	}
	if rest := Numbers(pool.Dist()).Rest(); math.Abs(mean-20.0/3) > 1e-12 || rest <= 0 || rest > rules.MaxRest {
		t.Errorf("mean %v and rest %v", mean, rest)
	}

	pool.Dice, pool.Add = 2, func(a, b int) int { return min(a+b, 3) }
	if capped := Numbers(pool.Dist()); capped.Rest() != 0 || len(capped.Faces()) != 4 {
		t.Errorf("a capped pool gives %v and a rest of %v", capped.Faces(), capped.Rest())
	}
	roll := pool.Dist().Or("the hits", spelling.ParseInt).Roll("pool", nil)
	for text, want := range map[string]int{"0 3 8": 2, "10 10 1 2": 2, "3": 3, "4": -1, "10 3": -1, "3 4 10 5": -1, "3 11": -1, "": -1} {
		if got, ok := roll.Read(text); ok != (want >= 0) || ok && got != want {
			t.Errorf("read %q as %d, %v; want %d", text, got, ok, want)
		}
	}
}

func TestNumbersKeepTheirValues(t *testing.T) {
	roll := Map(Of(rules.Die(3)), func(face int) int { return 5 - 4*face }).Roll("sparse", nil)
	for i, want := range []int{-7, -3, 1} {
		if value := roll.Dist.Faces()[i].Value; value != want || roll.Throw(&rules.Table{Roller: fixed(value)}) != want {
			t.Errorf("result %d is %d, want %d", i, value, want)
		}
	}
}

func BenchmarkPool(b *testing.B) {
	for b.Loop() {
		Pool[int]{
			Dice: 12, Die: rules.Die(10), Explodes: func(face int) bool { return face == 10 },
			Score: func(face int) int { return rules.Count(face >= 8) }, Add: func(a, b int) int { return a + b },
		}.Dist()
	}
}

func TestThreeFacesOrMoreNeedNoSpaces(t *testing.T) {
	for _, c := range []struct {
		dice, sides int
		text        string
		want        int // 0 if it is refused
	}{{4, 6, "1336", 13}, {3, 10, "905", 24}, {2, 6, "12", 0}, {4, 6, "1337", 0}, {4, 6, "133", 0}, {3, 20, "112", 0}} {
		if got, _ := Sum(c.dice, rules.Die(c.sides)).Dist().Roll("", nil).Read(c.text); got != c.want {
			t.Errorf("%dd%d reads %q as %d, want %d", c.dice, c.sides, c.text, got, c.want)
		}
	}
}
