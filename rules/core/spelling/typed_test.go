package spelling

import (
	"slices"
	"testing"

	"portent/rules/core/generic"
)

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{
		"+2": 2, "−1": -1, "08": 8, "010": 10, "1_000": 1000, "1e6": 1e6, "25%": 0.25, "0.7 %": 0.007, "1/4": 0.25, ".5": 0.5, "３": 3, " 2\u00a0": 2,
	} {
		if got, ok := ParseNumber(text); !ok || got != want {
			t.Errorf("%q is %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "1,000", "0x10", "NaN", "inf", "1e999", "1/0", "1__0", "--1", "1 2", "%"} {
		if got, ok := ParseNumber(text); ok {
			t.Errorf("%q was read as %v", text, got)
		}
	}
	for _, text := range []string{"1.5", "1.000", "50%", "9007199254740993"} {
		if got, ok := ParseInt(text); ok {
			t.Errorf("%q was read as the whole number %v", text, got)
		}
	}
}

// Folding these to plain digits would make 10² a hundred and two, and 1½ eleven halves.
func TestRaisedDigitsAndFractionSignsAreNotMisread(t *testing.T) {
	for _, text := range []string{"10²", "10⁶", "1½", "2₁"} {
		if got, ok := ParseNumber(text); ok {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestSpans(t *testing.T) {
	for text, want := range map[string][2]int{"2..6": {2, 6}, "2-6": {2, 6}, "2 – 6": {2, 6}, "2 to 6": {2, 6}, "2…6": {2, 6}, "-3--1": {-3, -1}, "-3": {-3, -3}} {
		if from, to, ok := ParseSpan(text); !ok || [2]int{from, to} != want {
			t.Errorf("%q is %d to %d, %v", text, from, to, ok)
		}
	}
}

func TestNamesAreFoundHoweverTyped(t *testing.T) {
	names := []string{"free_slots", "arete", "Arete"}
	found := generic.Map([]string{"Free Slots", "free-slots", "Arete", "ARETE"}, func(typed string) string { return names[Find(names, typed)] })
	if want := []string{"free_slots", "free_slots", "Arete", "arete"}; !slices.Equal(found, want) {
		t.Errorf("found %q", found)
	}
	if near, far := Nearest(names, "aerte"), Nearest(names, "sphere"); near != "arete" || far != "" {
		t.Errorf("the nearest are %q and %q", near, far)
	}
}
