package mage

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "portent/sim/simtest/seeded"
)

// eachThrow shows every way that so many d10s can fall.
func eachThrow(dice int, see func(faces []int)) {
	faces := make([]int, dice)
	for n := range int(math.Pow10(dice)) {
		for i := range faces {
			faces[i], n = n%10+1, n/10
		}
		see(faces)
	}
}

// byTheBook reads faces as a player would.
func byTheBook(p pool, faces []int) int {
	hits, ones := 0, 0
	for _, face := range faces {
		if face >= p.difficulty {
			hits++
		}
		if face == 10 && p.specialty {
			hits++
		}
		if face == 1 {
			ones++
		}
	}
	switch {
	case p.willpower:
		return max(0, hits-ones) + 1
	case p.canBotch && hits == 0 && ones > 0:
		return botch
	default:
		return max(0, hits-ones)
	}
}

// netChances counts a plain roll's chances over all its faces, by net.
func netChances(dice, difficulty int) []float64 {
	chances := make([]float64, dice+1)
	eachThrow(dice, func(faces []int) {
		chances[byTheBook(pool{difficulty: difficulty}, faces)] += math.Pow10(-dice)
	})
	return chances
}

func drawPool(t *rapid.T, fewest, most int) pool {
	return pool{
		dice:       rapid.IntRange(fewest, most).Draw(t, "dice"),
		difficulty: rapid.IntRange(minDifficulty, topDifficulty).Draw(t, "difficulty"),
		canBotch:   rapid.Bool().Draw(t, "canBotch"),
		specialty:  rapid.Bool().Draw(t, "specialty"),
		willpower:  rapid.Bool().Draw(t, "willpower"),
	}
}

func TestPoolMatchesEveryThrow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, ways := drawPool(t, 1, 4), map[int]float64{}
		eachThrow(p.dice, func(faces []int) { ways[byTheBook(p, faces)]++ })
		faces := rollOf(p).Dist.Faces()
		if len(faces) != len(ways) {
			t.Fatalf("got %v, want the results of %v", faces, ways)
		}
		for _, face := range faces {
			if want := ways[face.Value] * math.Pow10(-p.dice); math.Abs(face.P-want) > 1e-14 {
				t.Fatalf("%s has chance %g, want %g", netText(face.Value), face.P, want)
			}
		}
	})
}

func TestFacesAreRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawPool(t, 2, 10)
		faces := rapid.SliceOfN(rapid.IntRange(1, 10), p.dice, p.dice).Draw(t, "faces")
		var words []string
		for _, face := range faces {
			words = append(words, strconv.Itoa(face))
		}
		if got, ok := rollOf(p).Read(strings.Join(words, " ")); !ok || got != byTheBook(p, faces) {
			t.Fatalf("read %d, %v; want %d", got, ok, byTheBook(p, faces))
		}
	})
}

func TestOtherTypedResults(t *testing.T) {
	p := pool{dice: 3, difficulty: 6, canBotch: true}
	for text, want := range map[string]int{"2": 2, "0": 0, "2 Successes": 2, "1 success": 1, " BOTCH ": botch, "0  0 3": 2} {
		if got, ok := rollOf(p).Read(text); !ok || got != want {
			t.Errorf("%q is read as %d, %v; want %d", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "-1", "7 8", "7 8 9 10", "7 8 11", "7 8 x"} {
		if got, ok := rollOf(p).Read(text); ok {
			t.Errorf("%q is read as %d; want it refused", text, got)
		}
	}
	if got, ok := rollOf(pool{dice: 3, difficulty: 6}).Read("botch"); !ok || got != 0 {
		t.Errorf("a plain roll's botch is read as %d, %v; want 0", got, ok)
	}
}
