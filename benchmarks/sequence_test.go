package benchmarks

import (
	"testing"

	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// Ten castings in a row should be solved in under a second.
func BenchmarkSequence(b *testing.B) {
	for _, c := range [][2]string{
		{"ten casts", "{mechanic: mage.cast, times: 10}"},
		{"nine casts and a ritual", "{mechanic: mage.cast, times: 9}, {mechanic: mage.ritual, name: storm}"},
		{"three rituals", "{mechanic: mage.ritual, times: 3, successes: 5}"},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				d, err := scenarios.Parse("night.yaml", "engine: exact\nparams: {arete: 4, sphere: 3, casting: witnessed}\nsequence: ["+c[1]+"]", nil)
				must(b, err)
				s, err := d.Resolve(b.Context())
				must(b, err)
				_, err = analysis.Play(b.Context(), &sim.Runner{}, s)
				must(b, err)
			}
		})
	}
}
