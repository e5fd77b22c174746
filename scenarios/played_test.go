package scenarios

import (
	"slices"
	"testing"
	"testing/fstest"

	"portent/rules/core/generic"
)

func TestPlayedScriptsAreAmongTheFiles(t *testing.T) {
	files := fstest.MapFS{
		"spells/night.star":     {Data: []byte(`def step(s, p): return done(n = play("fire/bolt.star").n)`)},
		"spells/fire/bolt.star": {Data: []byte(`def step(s, p): return done(n = roll("1d6"))`)},
	}
	s, err := (&Draft{Mechanic: Text{Text: "spells/night.star"}, Folder: In(files)}).Resolve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got := generic.Map(s.Files, func(f File) string { return f.Path }); !slices.Equal(got, []string{"spells/night.star", "spells/fire/bolt.star"}) {
		t.Errorf("the files are %q", got)
	}
}
