package dice

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"portent/rules"
)

var lopsided = rules.Die(7).Map(func(face int) int { return min(face*face, 16) - 2 })

func TestSortedAgreesWithEveryOrderOfTheDice(t *testing.T) {
	for n := range 6 {
		want := map[string]float64{}
		orders(n, lopsided, nil, 1, func(faces []int, p float64) { want[fmt.Sprint(Kept(faces, nil))] += p })
		for _, highestFirst := range []bool{false, true} {
			var rolls [][]int
			for roll, p := range Sorted(n, lopsided, highestFirst) {
				if q := want[fmt.Sprint(Kept(slices.Clone(roll), nil))]; math.Abs(p-q) > 1e-13 {
					t.Errorf("%v has the chance %g, want %g", roll, p, q)
				}
				rolls = append(rolls, slices.Clone(roll))
			}
			if highestFirst {
				slices.Reverse(rolls)
			}
			if len(rolls) != len(want) || math.Round(CountSorted(n, lopsided)) != float64(len(want)) || !slices.IsSortedFunc(rolls, slices.Compare) {
				t.Errorf("%d dice give %v", n, rolls)
			}
		}
	}
}

func TestRankedAgreesWithEveryOrderOfTheDice(t *testing.T) {
	for _, weights := range [][]int{{0, 0}, {1}, {1, 0, 0, 1}, {0, 2, 0, 1, 0}, {0, 0, 3, 1}, {1, 2, 0, 0, 0}} {
		want := map[int]float64{}
		orders(len(weights), lopsided, nil, 1, func(faces []int, p float64) {
			total := 0
			for i, face := range Kept(faces, nil) {
				total += weights[i] * face
			}
			want[total] += p
		})
		w := NewWorker(NewBudget(1e6), nil)
		got := w.List(NewNode("", Ranked([]Set{{len(weights), NewModified("", lopsided, nil)}}, weights))).Faces()
		if len(got) != len(want) || slices.ContainsFunc(got, func(f rules.Face) bool { return math.Abs(f.P-want[f.Value]) > 1e-13 }) {
			t.Errorf("weights %v give %v, want %v", weights, got, want)
		}
	}
}

func TestThreeDiceAreCountedRight(t *testing.T) {
	ways := []float64{1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1}
	for _, spread := range []int{1, 1000} {
		faces := Total(3, rules.Die(6).Map(func(v int) int { return v * spread })).Faces()
		for i, f := range faces {
			if len(faces) != len(ways) || f.Value != (3+i)*spread || math.Abs(f.P-ways[i]/216) > 1e-15 {
				t.Errorf("face %d is %v", i, f)
			}
		}
	}
}

func TestWhatIsTooRareForAFloatStaysPossible(t *testing.T) {
	if d := Total(400, rules.Die(10)); !d.Has(4000) || d.Has(4001) {
		t.Error("400d10 must reach 4,000 and no more")
	}
}
