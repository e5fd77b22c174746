package ask

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		`Outcome=="botch" or harm>=2*x`: "BOTCH OR HARM ≥ 2 × X",
		"outcome != botch":              "OUTCOME ≠ BOTCH",
		"gets.burn == 1":                "GETS.BURN = 1",
	} {
		if got := Words(text, Chance, strings.ToUpper); got != want {
			t.Errorf("%s is %q", text, got)
		}
	}
}

func TestAtLeast(t *testing.T) {
	for text, want := range map[string]bool{"total >= 11": true, "total >= 11 or x": false, "totals >= 11": false, "total > 11": false} {
		if least, ok := AtLeast(text, "total"); ok != want || ok && least != 11 {
			t.Errorf("%s gives %d, %v", text, least, ok)
		}
	}
}
