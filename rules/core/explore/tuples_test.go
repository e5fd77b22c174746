package explore

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "portent/sim/simtest/seeded"
)

func TestEqualTuplesShareANumber(t *testing.T) {
	table := NewTuples(0)
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.SampledFrom([]int{0, 1, 2, 3, 11, 63, 64, 70}).Draw(t, "width")
		table.Reset(width)
		edge := int(min(1<<62, table.base)) // the first value that does not pack
		tuple := rapid.SliceOfN(rapid.SampledFrom([]int{0, 0, 1, -1, edge - 1, edge}), width, width)
		want := map[string]int{}
		for _, values := range rapid.SliceOfN(tuple, 20, 60).Draw(t, "tuples") {
			key := fmt.Sprint(values)
			if _, known := want[key]; !known {
				want[key] = len(want)
			}
			if got := table.Number(values); got != want[key] || !slices.Equal(table.At(got), values) {
				t.Fatalf("%v is number %d, want %d", values, got, want[key])
			}
		}
	})
}
