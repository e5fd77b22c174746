package benchmarks

import (
	"runtime"
	"testing"

	"portent/scenarios"
)

// BenchmarkScriptedPools solves pools that have far too many rolls to list, from the command's words to the JSON.
func BenchmarkScriptedPools(b *testing.B) {
	b.Chdir("..")
	const cookbook = "scenarios/library/cookbook/"
	for _, w := range []struct{ name, words string }{
		{"opposed", cookbook + "opposed-pools.star attack=16 defense=15"},
		{"cancelling", cookbook + "cancelling-dice.star skill=15 gear=5 trouble=20"},
		{"sets", cookbook + "matching-sets.star pool=60"},
		{"array", cookbook + "ability-array.star rolls=24"},
		{"ladder", "benchmarks/testdata/scripts/ladder.star"},
		{"melee", "benchmarks/testdata/scripts/melee.star"},
		{"rank", "dice roll=120{3d6}kh60"},
	} {
		b.Run(w.name, func(b *testing.B) {
			for b.Loop() {
				run{words: w.words, engine: scenarios.Exact, workers: runtime.GOMAXPROCS(0)}.play(b)
			}
		})
	}
}
