package site

import (
	"strings"
	"testing"
)

func TestLicencesAreThoseOfWhatIsBuiltIn(t *testing.T) {
	text, err := Licences(t.Context(), Engine)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"======== Go: LICENSE", "Marijn Haverbeke", "SIL OPEN FONT LICENSE", "======== go.starlark.net", "The FreeType Project LICENSE"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("they lack %q", want)
		}
	}
	if strings.Contains(string(text), "chromedp") {
		t.Error("they have a library that only tests use")
	}
}
