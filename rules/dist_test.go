package rules

import (
	"math"
	"math/rand/v2"
	"testing"
)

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
