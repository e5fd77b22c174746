package scenarios

import (
	"fmt"
	"testing"
	"testing/fstest"

	"portent/rules/core/generic"
)

func TestEachOutputOfAProgramIsAVariant(t *testing.T) {
	folder := In(fstest.MapFS{
		"dice/pool.anydice": {Data: []byte(`N: 2 output Nd6 named "[N] dice" output d4`)},
		"swept.yaml":        {Data: []byte("mechanic: dice/pool.anydice\nsweep: {n: 1..3}\n")},
		"varied.yaml":       {Data: []byte("mechanic: dice/pool.anydice\nvariants: {more: {N: 5}}\n")},
		"picked.yaml":       {Data: []byte("mechanic: dice/pool.anydice\nparams: {output: 2 dice}\n")},
	})
	for target, want := range map[string]string{
		"dice/pool.anydice": `["2 dice" "output 2"]`,
		"swept.yaml":        `["[N] dice" "output 2"]`,
		"varied.yaml":       `["2 dice" "output 2" "5 dice, more" "output 2, more"]`,
		"picked.yaml":       `["2 dice"]`,
	} {
		drafts, err := folder.Find(target)
		if err != nil {
			t.Fatal(err)
		}
		s, err := drafts[0].Resolve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if s.HasPlain() {
			t.Errorf("%s compares its outputs with the first", target)
		}
		if got := fmt.Sprintf("%q", generic.Map(s.Variants, (*Variant).Label)); got != want {
			t.Errorf("%s has the variants %s, want %s", target, got, want)
		}
	}
}
