package web

import (
	"net/url"
	"strings"
	"testing"
)

func TestWhatIsPastedIsToldApart(t *testing.T) {
	p := newPage(t)
	for text, want := range map[string]string{
		"2d6+1":                             "m=dice",
		"3d6\r\n4d6kh3\n":                   "sweep=roll",
		"d6\tSurge\n1-6\tSparks":            "m=table",
		"1. Take 2d6\n2. Lose d4":           "m=table",
		"| d4 | Omen |\n|-|-|\n| 1 | Owl |": "m=table",
		"output 3d6":                        ".anydice",
		"loop N over {1..3} { output Nd6 }": ".anydice",
		"def step(state, p):\n    output = 1\n    return done(x = output)": ".star",
		"mechanic: mage.cast": ".yaml",
	} {
		if got := fetch[opening](t, p, "pasted?pasted="+url.QueryEscape(text)); !strings.Contains(got.State+got.File, want) {
			t.Errorf("%q opens as %+v, and should have %s", text, got, want)
		}
	}
}
