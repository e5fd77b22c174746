package web

import (
	"encoding/json"
	"maps"
	"net/url"
	"strings"
	"testing"

	"portent/rules/core/generic"
	"portent/sim/analysis"
)

type workerReply struct {
	Answer json.RawMessage
	Faults []fault
	Split  *analysis.Split
}

func work(t *testing.T, w *Worker, task Task) (reply workerReply) {
	t.Helper()
	if err := json.Unmarshal(w.Do(t.Context(), task, nil), &reply); err != nil {
		t.Fatal(err)
	}
	return reply
}

func served(t *testing.T, p *Page, view, query string) json.RawMessage {
	t.Helper()
	answer, err := p.Answer(t.Context(), view, query, nil)
	if err != nil {
		t.Fatal(query, err)
	}
	return answer
}

func servedPage(t *testing.T) *Page {
	t.Helper()
	p, err := New(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAWorkerOpensEveryScenarioAsTheServerDoes(t *testing.T) {
	p, w := servedPage(t), &Worker{}
	for _, b := range p.library.all {
		if got := work(t, w, Task{View: "form", Query: b.state.Encode()}); string(got.Answer) != string(served(t, p, "form", b.state.Encode())) {
			t.Errorf("%s has another form: %v", b.id, got.Faults)
		}
	}
}

func TestASharedSweepGivesTheSameReport(t *testing.T) {
	const sweep = "m=mage.ritual&view=design&sweep=arete&over.arete=2..5&all=1&trials=3000&seed=7"
	asks := "&ask=" + url.QueryEscape("p90(paradox)\nmean(paradox) / mean(rolls)\nsuccess given paradox > 900")
	p := servedPage(t)
	for _, query := range []string{
		sweep + "&q=results&engine=simulate" + asks, sweep + "&q=audit&engine=exact", sweep + "&q=tune&tab=tune&vary=successes&try=4..6&engine=direct",
	} {
		played := map[int][]byte{}
		for _, points := range [][]int{{3, 1}, {2}} {
			part := work(t, &Worker{}, Task{"report", query, &analysis.Split{Points: points}})
			if part.Split == nil || len(part.Split.Played) != len(points) {
				t.Fatalf("%s: points %v gave %+v", query, points, part)
			}
			maps.Copy(played, part.Split.Played)
		}
		whole := string(served(t, p, "report", query))
		if got := work(t, &Worker{}, Task{"report", query, &analysis.Split{Played: played}}); string(got.Answer) != whole {
			t.Errorf("%s has another report when it is shared: %v", query, got.Faults)
		}
		played[1], played[2] = played[2], played[1]
		if got := work(t, &Worker{}, Task{"report", query, &analysis.Split{Played: played}}); string(got.Answer) == whole {
			t.Errorf("%s makes no use of the others' results", query)
		}
	}
}

// opened gives the query that plays some files, or the faults in them.
func opened(t *testing.T, w *Worker, sources ...string) (string, []fault) {
	t.Helper()
	files := url.Values{keySource: sources}.Encode()
	reply := work(t, w, Task{View: "program", Query: files})
	var e entry
	if reply.Answer != nil { // there is none beside faults
		generic.MustDo(json.Unmarshal(reply.Answer, &e))
	}
	return e.State + "&" + files, reply.Faults
}

func TestEveryStarterPlays(t *testing.T) {
	all := generic.Must(startersView(&request{library: servedPage(t).library}))
	groups := map[string]bool{}
	for _, s := range all {
		w := &Worker{}
		sources := []string{s.Name + "\n" + s.Text}
		for name, text := range s.Tables {
			sources = append(sources, name+"\n"+text)
		}
		query, faults := opened(t, w, sources...)
		if faults == nil {
			faults = work(t, w, Task{"report", "q=results&engine=direct&trials=20&" + query, &analysis.Split{}}).Faults
		}
		if groups[s.Group] = true; faults != nil {
			t.Errorf("%s: %v", s.Name, faults)
		}
	}
	if len(groups) != 7 {
		t.Errorf("the groups are %v, but there are new programs, the cookbook and five games", groups)
	}
}

const coin = "coin.star\nparams = {'odds': 0.25}\ndef step(state, p):\n    return done(heads = chance(p.odds))\n"

func TestAScenarioPlaysTheFilesBesideIt(t *testing.T) {
	w := &Worker{}
	query, faults := opened(t, w, coin, "flip.yaml\nmechanic: coin.star\nparams: {odds: 0.75}\nask: [heads == 1]")
	if got := work(t, w, Task{View: "report", Query: "q=results&" + query}); !strings.Contains(string(got.Answer), "75.0%") {
		t.Errorf("the report is %.300s, with %v %v", got.Answer, faults, got.Faults)
	}
}

func TestFaultsInAProgramHaveTheirLine(t *testing.T) {
	for _, c := range []struct {
		sources []string
		file    string
		line    int
		text    string
	}{
		{[]string{coin + "oops(\n)"}, "coin.star", 4, "oops"},
		{[]string{"a.anydice\n\noutput 3d"}, "a.anydice", 2, ""},
		{[]string{"a.yaml\nmechanic: mage.cast\nparams:\n  arate: 3"}, "a.yaml", 3, "arete"},
		{[]string{"a.yaml\nmechanic: coin.star", coin + "x = y"}, "coin.star", 4, "y"},
		{[]string{"a.yaml\nmechanic: ../coin.star", coin}, "a.yaml", 1, "cannot read"},
		{[]string{"a.star\ndef step(state, p):\n    while True:\n        pass"}, "a.star", 2, "too much work"},
		{[]string{coin, coin}, "", 0, "rename"},
		{[]string{"mage\n"}, "", 0, "file name"},
	} {
		_, faults := opened(t, &Worker{}, c.sources...)
		if len(faults) != 1 || faults[0].Field != keySource || faults[0].File != c.file || faults[0].Line != c.line ||
			!strings.Contains(strings.ToLower(faults[0].Message), c.text) {
			t.Errorf("%q has the faults %+v", c.sources, faults)
		}
	}
}

func TestAPageRunsNoProgram(t *testing.T) {
	p := servedPage(t)
	query, _ := opened(t, &Worker{}, coin)
	for _, view := range []string{"program", "form", "report", "scenario"} {
		if answer, err := p.Answer(t.Context(), view, "q=risk&"+query, nil); err == nil {
			t.Errorf("%s gives %.200s", view, answer)
		}
	}
}
