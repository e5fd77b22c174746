package cli

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"portent/rules/core/generic"
)

func TestServeOffersItsTargetsAndTheirEdits(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "own.yaml", "title: A rite of my own\nmechanic: ritecard.cast")
	until := start(t, "serve own.yaml --listen 0")
	address := strings.TrimPrefix(until("Portent is at http://127.0.0.1:"), "Portent is at ")
	offers := func(title string) {
		t.Helper()
		response, err := http.Get(address + "/api/library")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { generic.MustDo(response.Body.Close()) }()
		if library, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(library), title) {
			t.Errorf("the library is %.200s (%v)", library, err)
		}
	}
	until("Ctrl-C")
	saveByRenaming(t, "own.yaml", "mechanic: nothing")
	until("own.yaml:1")
	offers("A rite of my own")
	saveByRenaming(t, "own.yaml", "title: A better rite\nmechanic: ritecard.cast")
	until("reload the page")
	offers("A better rite")
}

func TestServeRefusesBadInputBeforeItListens(t *testing.T) {
	for arg, says := range map[string]string{"no-such.yaml": "cannot read no-such.yaml", "--listen=99999": "give an address such as"} {
		var out strings.Builder
		if code := Run(t.Context(), []string{"serve", arg}, &out, &out); code != exitError || !strings.Contains(out.String(), says) {
			t.Errorf("%s: exit %d: %s", arg, code, &out)
		}
	}
}
