package web

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"testing"

	"portent/rules/catalog"
	"portent/rules/core/generic"
)

func TestEveryBuiltQuestionCanBeAsked(t *testing.T) {
	p := newPage(t)
	for _, name := range catalog.Names() {
		state := "q=results&view=design&m=" + name
		for _, o := range fetch[form](t, p, "form?"+state).Builder.Menus[0].Options {
			picked := after(t, state, o.Edit)
			if got := fetch[form](t, p, "form?"+picked).Builder.Menus[0].Picked; got != o.Name {
				t.Errorf("%s shows %q, not %q", picked, got, o.Name)
			}
			canBePlayed(t, p, picked)
		}
	}
}

func TestAQuestionIsTheSameInEveryTab(t *testing.T) {
	p := newPage(t)
	const state = "view=design&m=mage.cast&built=1&figure=paradox+>%3D+2"
	for _, tab := range []string{"results", "tune", "search"} {
		says(t, p, "q="+tab+"&"+state, "Paradox 2 or more")
	}
	if chart := fetch[report](t, p, "report?q=sensitivity&"+state).Charts[0]; !strings.HasPrefix(chart.Title, "Paradox 2 or more") {
		t.Errorf("the chart is of %s", chart.Title)
	}
	if f := fieldOf(t, p, "tab=trace&"+state, keyWhere); f.Fallback != "paradox >= 2" {
		t.Errorf("an example must show %q", f.Fallback)
	}
}

func TestADangerStartsWithAMost(t *testing.T) {
	p := newPage(t)
	for text, danger := range map[string]bool{
		"success": false, "outcome == botch": true, "outcome != botch": false, "paradox": true, "paradox >= 2": true, "paradox <= 2": false,
		"backlash_successes >= 1": true, "net": false,
	} {
		state := "view=design&tab=search&m=mage.cast&figure=" + url.QueryEscape(text)
		least, most := fieldOf(t, p, state, "goal1-least").Fallback, fieldOf(t, p, state, "goal1-most").Fallback
		if most != "" != danger || least != "" == danger {
			t.Errorf("%s starts from %q to %q", text, least, most)
		}
	}
}

func TestATunedTableIsDownloadedAndOpensAgain(t *testing.T) {
	p := newPage(t)
	const state = "view=design&tab=tune&m=mage.cast&sweep=arete&over.arete=2,3&vary=difficulty&try=3..9&target=55%25"
	data := url.QueryEscape(base64.StdEncoding.EncodeToString(fetch[file](t, p, "scenario?"+state).Data))
	files := fetch[[]upload](t, p, "archive?name=a.zip&data="+data)
	if len(files) != 2 || !strings.Contains(files[0].Text, "difficulty: 3..9") || !strings.Contains(files[1].Text, "2,7,0.56") {
		t.Errorf("the archive has %q", files)
	}
	if text := string(fetch[file](t, p, "appendix?format=markdown&"+state).Data); !strings.Contains(text, "Difficulty can bring Success") {
		t.Errorf("the appendix is\n%s", text)
	}
}

func TestAHeatMapFacesAsItsTableDoes(t *testing.T) {
	r := fetch[report](t, newPage(t), "report?q=results&view=design&m=mage.cast&sweep=arete&over.arete=1..3&sweep=difficulty&over.difficulty=4..9")
	i := slices.IndexFunc(r.Charts, func(c picture) bool { return strings.Contains(c.Alt, "A heat map") })
	if r.Tables[0].Columns[0].Title != "Arete" || !strings.Contains(r.Charts[i].Alt, "at Difficulty 4") {
		t.Errorf("the table has %s down its side, and the chart is: %s", r.Tables[0].Columns[0].Title, r.Charts[i].Alt)
	}
}

func TestASearchTellsWhatItKnowsAndGoesOnAsBefore(t *testing.T) {
	usual := standingPause
	standingPause = 0
	defer func() { standingPause = usual }()
	const state = "q=search&view=design&m=mage.cast&dial1=difficulty&try1=3..9&dial2=arete&try2=1..5&goal1-ask=success&goal1-least=60%25"
	p, first := newPage(t), report{}
	watched, err := p.Answer(t.Context(), "report", state, func(told Progress) {
		if !first.Stopped && told.Known != nil {
			if err := json.Unmarshal(told.Known, &first); err != nil {
				t.Error(err)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if !first.Stopped || !strings.Contains(strings.Join(first.texts("finding"), " "), "undecided") {
		t.Errorf("stopped, it would say %q", first.texts("finding"))
	}
	if alone, err := p.Answer(t.Context(), "report", state, nil); err != nil || string(alone) != string(watched) {
		t.Errorf("unwatched, it gives another answer, with %v", err)
	}
}

func TestEveryTabHasAnAppendix(t *testing.T) {
	p := newPage(t)
	for tab, want := range map[string]string{
		compareTab: "Arete", "sensitivity": "Arete", "tune": "Successes needed", "search": "Goal 1: Success", "audit": "Backlash", "trace": "In the end",
	} {
		if text := string(fetch[file](t, p, "appendix?format=markdown&view=design&m=mage.cast&variant=&v1.arete=4&tab="+tab).Data); !strings.Contains(text, want) {
			t.Errorf("the appendix of %s lacks %q:\n%.600s", tab, want, text)
		}
	}
}

func TestAnArchiveOfScriptsOpensAgain(t *testing.T) {
	p, opened := newPage(t), 0
	for _, b := range p.library.all {
		saved := fetch[file](t, p, "scenario?unplayed=1&"+b.state.Encode())
		if !strings.HasSuffix(saved.Name, ".zip") {
			continue
		}
		var sources []string
		for _, f := range fetch[[]upload](t, p, "archive?name=a.zip&data="+url.QueryEscape(base64.StdEncoding.EncodeToString(saved.Data))) {
			sources = append(sources, f.Name+"\n"+f.Text)
		}
		if _, err := new(program).read(t.Context(), sources); err != nil {
			t.Errorf("%s: %v", saved.Name, err)
		}
		opened++
	}
	if opened == 0 {
		t.Error("no scenario came in an archive")
	}
}

func TestAGoalIsHeldToValuesThatArePickedFromAList(t *testing.T) {
	const state = "m=mage.cast&view=design&tab=search&q=search&dial1=sphere&try1=1..2&goal1-ask=success&goal1-least=80%25&variant=easy&v1.modifier=-1" +
		"&sweep=arete&over.arete=1..3&sweep=casting&over.casting=coincidental,vulgar&sweep=specialty&over.specialty=no,yes"
	p := newPage(t)
	options := fieldOf(t, p, state, "goal1-where").Options
	for _, o := range options {
		fetch[report](t, p, "report?"+after(t, state, edit{"goal1-where": {o.Name}}))
	}
	for _, want := range []string{"Arete 2 or more", "Casting: vulgar", "Specialty: yes", "Unchanged", "Easy"} {
		if !slices.ContainsFunc(options, func(o option) bool { return o.Text == want }) {
			t.Errorf("%v lack %q", options, want)
		}
	}
}

func TestAnArchiveKeepsItsFolders(t *testing.T) {
	zipped, err := pack("a", map[string]string{
		"game/a.star":           "COINS = table('tables/odds.csv')\ndef step(state, p):\n    return done(heads = chance(COINS['Bent'].heads))\n",
		"game/tables/odds.csv":  "Coin,Heads\nBent,25%\n",
		`game\earlier\odds.csv`: "Coin,Heads\nBent,75%\n",
		"__MACOSX/._a.star":     "",
	})
	if err != nil {
		t.Fatal(err)
	}
	files := fetch[[]upload](t, newPage(t), "archive?name=a.zip&data="+url.QueryEscape(base64.StdEncoding.EncodeToString(zipped.Data)))
	w := &Worker{}
	query, faults := opened(t, w, generic.Map(files, func(f upload) string { return f.Name + "\n" + f.Text })...)
	if got := work(t, w, Task{View: "report", Query: "q=results&" + query}); len(files) != 3 || !strings.Contains(string(got.Answer), "25.0%") {
		t.Errorf("%q give %.300s, with %v %v", files, got.Answer, faults, got.Faults)
	}
}
