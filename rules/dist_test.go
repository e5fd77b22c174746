package rules

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestThreeDiceAreCountedRight(t *testing.T) {
	ways := []float64{1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1}
	for _, spread := range []int{1, 1000} {
		faces := Die(6).Map(func(v int) int { return v * spread }).Times(3).Faces()
		for i, f := range faces {
			if len(faces) != len(ways) || f.Value != (3+i)*spread || math.Abs(f.P-ways[i]/216) > 1e-15 {
				t.Errorf("face %d is %v", i, f)
			}
		}
	}
}

func TestWhatIsTooRareForAFloatStaysPossible(t *testing.T) {
	if d := Die(10).Times(400); !d.Has(4000) || d.Has(4001) {
		t.Error("400d10 must reach 4,000 and no more")
	}
}

// The chances are read out of the sampler's tables, since no number of draws would show an error in a rare one.
func TestSamplersKeepEveryChance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		faces, total := make([]Face, 1+random.IntN(200)), 0.0
		for i := range faces {
			faces[i] = Face{i, math.Pow(10, -12*math.Pow(random.Float64(), 3))}
			total += faces[i].P
		}
		for i := range faces {
			faces[i].P /= total
		}
		s, chances := newSampler(faces), make([]float64, len(faces))
		const slot = 1.0 / (1 << slotBits)
		spare := 0.0
		for _, value := range s.slots {
			if value == unowned {
				spare += slot
			} else {
				chances[value] += slot
			}
		}
		for _, c := range s.leftover {
			column, cut := spare/float64(len(s.leftover)), math.Ldexp(float64(c.cut), -64)
			chances[c.values[0]] += column * (1 - cut)
			chances[c.values[1]] += column * cut
		}
		for i, f := range faces {
			if math.Abs(chances[i]-f.P) > 1e-6*f.P {
				t.Fatalf("a chance of %g is drawn as %g", f.P, chances[i])
			}
		}
	}
}
