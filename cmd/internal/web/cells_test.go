package web

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"portent/rules/core/generic"
)

const (
	odds   = "odds.csv\nCoin,Heads\nFair,50%\nBent,25%\n"
	tossed = "toss.star\nCOINS = table('odds.csv')\ndef step(state, p):\n    return done(heads = chance(COINS['Bent'].heads))\n"
)

func TestTheEditorPlaysTablesAndTheirCells(t *testing.T) {
	const twice = "twice.yaml\nsequence:\n- {name: a, mechanic: toss.star, odds.bent.heads: 12.5%}\n- {name: b, mechanic: toss.star}\nask: [a.heads == 1, b.heads == 1]"
	for _, c := range []struct {
		files       []string
		state, want string
	}{
		{[]string{odds, tossed}, "", "25.0%"},
		{[]string{odds, tossed}, "&p.odds.bent.heads=0.37", "37.0%"},
		{[]string{tossed, odds}, "&view=design&sweep=odds.bent.heads&over.odds.bent.heads=0.1,+0.61", "61.0%"},
		{[]string{tossed, odds, twice}, "", "12.5%"},
		{[]string{tossed, odds, twice}, "&p.b.odds.bent.heads=0.37", "37.0%"},
	} {
		w := &Worker{}
		query, faults := opened(t, w, c.files...)
		if got := work(t, w, Task{View: "report", Query: "q=results&" + query + c.state}); !strings.Contains(string(got.Answer), c.want) {
			t.Errorf("with %q the report is %.300s, with %v %v", c.state, got.Answer, faults, got.Faults)
		}
	}
}

func TestOnlyAPickedCellHasAField(t *testing.T) {
	w := &Worker{}
	query, _ := opened(t, w, tossed, odds)
	var f form
	if err := json.Unmarshal(work(t, w, Task{View: "form", Query: query + "&cell=odds.bent.heads"}).Answer, &f); err != nil {
		t.Fatal(err)
	}
	keys := generic.Map(slices.Concat(f.Fields["main"], f.Fields["more"]), func(f field) string { return f.Key })
	if slices.Sort(keys); !slices.Equal(keys, []string{"cell", "p.odds.bent.heads"}) {
		t.Error(keys)
	}
}

func TestADownloadHasTheTables(t *testing.T) {
	page := servedPage(t)
	r, err := page.read(t.Context(), page.library.scenario("lantern").state.Encode())
	if err != nil {
		t.Fatal(err)
	}
	download, err := scenarioFile(r)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(download.Data), int64(len(download.Data)))
	if err != nil {
		t.Fatal(err)
	}
	names := generic.Map(archive.File, func(f *zip.File) string { return f.Name })
	if !slices.Equal(names, []string{"foes.csv", "lantern.star", "lantern.yaml", "mishaps.md", "spells.csv"}) {
		t.Error(names)
	}
}

func TestALeftoverQuestionDoesNotBlockTheAnswer(t *testing.T) {
	w := &Worker{}
	query, _ := opened(t, w, tossed, odds)
	query += "&view=design&built=1&figure=tails+>%3D+1"
	if got := work(t, w, Task{View: "report", Query: "q=results&" + query}); !strings.Contains(string(got.Answer), "25.0%") {
		t.Errorf("the report is %.300s, with %v", got.Answer, got.Faults)
	}
	if got := work(t, w, Task{View: "form", Query: query}); !strings.Contains(string(got.Answer), "such a setting or result: tails") {
		t.Errorf("the form does not tell of it: %s", got.Answer)
	}
}
