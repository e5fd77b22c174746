package notation

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	_ "portent/sim/simtest/seeded"
)

func sum(faces []int) (total int) {
	for _, face := range faces {
		total += face
	}
	return total
}

// A thrower gives one of n equally likely numbers, from 0.
type thrower func(n int) int

// bruteForce plays every sequence of throws that is likelier than least. It also gives the chance of the others.
func bruteForce(play func(t *rules.Table) int, least float64) (chances map[int]float64, missed float64) {
	chances = map[int]float64{}
	for r := (&everyPath{least: least}); ; {
		r.at, r.chance = 0, 1
		if total, ended := r.play(play); ended {
			chances[total] += r.chance
		} else {
			missed += r.chance
		}
		for len(r.taken) > 0 && r.taken[len(r.taken)-1][0] == r.taken[len(r.taken)-1][1] {
			r.taken = r.taken[:len(r.taken)-1]
		}
		if len(r.taken) == 0 {
			return chances, missed
		}
		r.taken[len(r.taken)-1][0]++
	}
}

type everyPath struct {
	taken         [][2]int // the face taken at each roll, and the last there is
	at            int
	chance, least float64
}

func (r *everyPath) play(play func(t *rules.Table) int) (total int, ended bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != r {
			panic(cause)
		}
	}()
	return play(&rules.Table{Roller: r}), true
}

func (r *everyPath) Roll(roll *rules.Roll) int {
	faces := roll.Dist.Faces()
	if r.chance < r.least {
		panic(r)
	}
	if r.at == len(r.taken) {
		r.taken = append(r.taken, [2]int{0, len(faces) - 1})
	}
	face := faces[r.taken[r.at][0]]
	r.at, r.chance = r.at+1, r.chance*face.P
	return face.Value
}

// An example is notation, and what a player would do for it, written without the package's help.
type example struct {
	text string
	dice func(throw thrower) []int
}

type test struct {
	text string
	met  func(face int) bool
}

func drawTest(t *rapid.T, dialect Dialect, low, high int) test {
	op, n := rapid.SampledFrom([]string{"=", ">", "<", ">=", "<="}).Draw(t, "op"), rapid.IntRange(low, high).Draw(t, "n")
	equal := strings.HasSuffix(op, "=") || dialect == Roll20
	return test{fmt.Sprint(op, n), func(face int) bool {
		return face == n && equal || face > n && op[0] == '>' || face < n && op[0] == '<'
	}}
}

func (e example) then(text string, change func(dice []int, throw thrower) []int) example {
	return example{e.text + text, func(throw thrower) []int { return change(e.dice(throw), throw) }}
}

func drawKeep(t *rapid.T, e example) example {
	how, n := rapid.SampledFrom([]string{"kh", "kl", "dh", "dl"}).Draw(t, "keep"), rapid.IntRange(1, 3).Draw(t, "n")
	return e.then(fmt.Sprint(how, n), func(dice []int, _ thrower) []int {
		if slices.Sort(dice); how[1] == 'h' {
			slices.Reverse(dice)
		}
		if how[0] == 'k' {
			return dice[:min(n, len(dice))]
		}
		return dice[min(n, len(dice)):]
	})
}

func drawCount(t *rapid.T, dialect Dialect, e example, high int) example {
	hit, miss, text := drawTest(t, dialect, 1, high), test{met: func(int) bool { return false }}, ""
	if dialect == Foundry {
		text = "cs"
	}
	if text += hit.text; rapid.Bool().Draw(t, "failures") && (dialect == Roll20 || e.text[0] != '{') {
		miss = drawTest(t, dialect, 1, 2)
		text += map[Dialect]string{Roll20: "f", Foundry: "df"}[dialect] + miss.text
	}
	return e.then(text, func(dice []int, _ thrower) []int {
		for i, face := range dice {
			dice[i] = rules.Count(hit.met(face) && (dialect == Roll20 || !miss.met(face))) - rules.Count(miss.met(face))
		}
		return dice
	})
}

// drawExplosion makes dice explode on their highest face or their lowest, so that brute force can follow them far.
func drawExplosion(t *rapid.T, e example, kinds []string, faces []int, one func(thrower) int) example {
	how, on := rapid.SampledFrom(kinds).Draw(t, "explode"), rapid.SampledFrom([]int{faces[0], faces[len(faces)-1]}).Draw(t, "on")
	return e.then(fmt.Sprintf("%s=%d", how, on), func(dice []int, throw thrower) []int {
		for i, face := range slices.Clone(dice) {
			for first := true; face == on && (first || how != "xo"); first = false {
				switch face = one(throw); how {
				case "!!":
					dice[i] += face
				case "!!p":
					dice[i] += face - 1
				case "!p":
					dice = append(dice, face-1)
				default:
					dice = append(dice, face)
				}
			}
		}
		return dice
	})
}

func drawPool(t *rapid.T, dialect Dialect, most int, mayKeep bool) example {
	name := rapid.SampledFrom([]string{"3", "4", "F", "{0,2,2,7}"}).Draw(t, "die")
	faces := map[string][]int{"3": {1, 2, 3}, "4": {1, 2, 3, 4}, "F": {-1, 0, 1}, "{0,2,2,7}": {0, 2, 2, 7}}[name]
	plain := func(throw thrower) int { return faces[throw(len(faces))] }
	reroll := func(kinds ...string) (string, func(int, thrower) int) {
		how, on := rapid.SampledFrom(kinds).Draw(t, "reroll"), faces[0]
		return fmt.Sprintf("%s=%d", how, on), func(face int, throw thrower) int {
			switch {
			case face != on:
				return face
			case how == kinds[0]:
				return plain(throw)
			}
			return faces[1+throw(len(faces)-1)]
		}
	}
	one, n := plain, rapid.IntRange(1, most).Draw(t, "dice")
	e := example{fmt.Sprintf("%dd%s", n, name), func(throw thrower) (dice []int) {
		for range n {
			dice = append(dice, one(throw))
		}
		return dice
	}}
	if dialect == Roll20 {
		if rapid.Bool().Draw(t, "rerolls") {
			text, again := reroll("ro", "r")
			e.text, one = e.text+text, func(throw thrower) int { return again(plain(throw), throw) }
		}
		if rapid.Bool().Draw(t, "explodes") {
			e = drawExplosion(t, e, []string{"!", "!!", "!p", "!!p"}, faces, one)
		}
	}
	for range rapid.IntRange(0, 3).Draw(t, "modifiers") {
		switch kind := rapid.IntRange(0, 2).Draw(t, "kind"); {
		case kind == 0 && mayKeep:
			e = drawKeep(t, e)
		case kind == 1 && dialect == Foundry:
			e = drawExplosion(t, e, []string{"x", "xo"}, faces, plain)
		case dialect == Foundry:
			text, again := reroll("r", "rr")
			e = e.then(text, func(dice []int, throw thrower) []int {
				for i := range dice {
					dice[i] = again(dice[i], throw)
				}
				return dice
			})
		}
	}
	return e
}

func drawRoll(t *rapid.T, dialect Dialect) example {
	var e example
	switch shape := rapid.IntRange(0, 3).Draw(t, "shape"); {
	case shape == 0:
		a, b, c := drawPool(t, dialect, 2, true), drawPool(t, dialect, 1, false), rapid.IntRange(0, 5).Draw(t, "number")
		e = drawKeep(t, example{fmt.Sprintf("{%s, 2*%s-1, %d}", a.text, b.text, c), func(throw thrower) []int {
			return []int{sum(a.dice(throw)), 2*sum(b.dice(throw)) - 1, c}
		}})
	case shape == 1 && dialect == Roll20:
		a, b := drawPool(t, dialect, 2, true), drawPool(t, dialect, 2, false)
		e = drawKeep(t, example{fmt.Sprintf("{%s+%s}", a.text, b.text), func(throw thrower) []int {
			return append(a.dice(throw), b.dice(throw)...)
		}})
	default:
		e = drawPool(t, dialect, 4, true)
	}
	if rapid.Bool().Draw(t, "counts") {
		e = drawCount(t, dialect, e, 4)
	}
	return e
}

// Both ways of preparing a roll, by counting and die by die, give what brute force does.
func TestAgainstBruteForce(t *testing.T) {
	const least = 2e-5
	dice := []*rules.Roll{2: {Dist: rules.Uniform(0, 1)}, {Dist: rules.Uniform(0, 2)}, {Dist: rules.Uniform(0, 3)}}
	rapid.Check(t, func(t *rapid.T) {
		dialect := rapid.SampledFrom([]Dialect{Roll20, Foundry}).Draw(t, "dialect")
		e := drawRoll(t, dialect)
		want, missed := bruteForce(func(table *rules.Table) int {
			return sum(e.dice(func(n int) int { return table.Roll(dice[n]) }))
		}, least)
		meaning, err := parse(strings.ToLower(e.text), dialect, nil)
		if err != nil && (strings.Contains(err.Error(), "Foundry") || strings.Contains(err.Error(), "beyond")) {
			t.Skip("refused, since it would be misread")
		} else if err != nil {
			t.Fatalf("%s: %v", e.text, err)
		}
		for _, work := range listedAndThrown {
			prepared := generic.Must(newRoll(work, meaning, ""))
			got, unseen := bruteForce(func(table *rules.Table) int {
				total, err := prepared.Total(table)
				if err != nil {
					t.Fatal(err)
				}
				return total
			}, least)
			all := unseen
			for total, p := range got {
				if all += p; p > want[total]+missed+1e-12 || missed == 0 && want[total] == 0 {
					t.Fatalf("%s: %d has the chance %g, want %g to %g", e.text, total, p, want[total], want[total]+missed)
				}
			}
			for total, p := range want {
				if got[total]+unseen < p-1e-12 {
					t.Fatalf("%s: %d has the chance %g, want at least %g", e.text, total, got[total], p)
				}
			}
			if math.Abs(all-1) > 1e-9 {
				t.Fatalf("%s: the chances add up to %g", e.text, all)
			}
		}
	})
}

// listedAndThrown are the budgets with which a roll is listed whole, and not at all.
var listedAndThrown = []dice.Budget{dice.NewBudget(MaxWork), {}}
