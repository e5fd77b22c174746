package ask

import (
	"slices"
	"testing"

	"portent/rules"
)

func TestWhichMeasuresAreBent(t *testing.T) {
	measures := []rules.Measure{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	for text, want := range map[string][]int{
		"2 * (a - b) / 3 + -c": nil, "a * b + c": {0, 1}, "a + 1 / b": {1}, "a + (b > 1) * 2": {1}, "a + abs(c)": {2},
		"a + max(b, 1)": {1}, "a + (not b)": {1}, "c in [1, 2]": {2}, "2 * a * 3 * b": {0, 1},
	} {
		if a, err := Parse(text, measures); err != nil || !slices.Equal(a.Bent, want) {
			t.Errorf("%s: got %v, want %v (%v)", text, a, want, err)
		}
	}
}
