package web

import (
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

// The addresses and texts here are as users have stored them. They must always open, so none may be edited.

func TestEveryAddressOnAnOldFirstPageOpens(t *testing.T) {
	p := newPage(t)
	for state := range strings.FieldsSeq(string(generic.Must(os.ReadFile("testdata/addresses-0.2.0.txt")))) {
		s, written := resolved(t, p, state), generic.Must(url.ParseQuery(state))
		if axes := generic.Map(s.Axes, func(a scenarios.Axis) string { return a.Name }); !slices.Equal(axes, written["sweep"]) {
			t.Errorf("%s sweeps %v", state, axes)
		}
		if written.Has("s") && s.Name != written.Get("s") {
			t.Errorf("%s opens as %s", state, s.Name)
		}
	}
}

func TestAnAddressPlaysWhatItsFileDoes(t *testing.T) {
	for _, c := range []struct{ state, file string }{
		{"m=mage.ritual&p.arete=4&after=roll,spend,2&ask=success%0Aparadox&engine=simulate&trials=5,000&seed=7",
			"mechanic: mage.ritual\nparams: {arete: 4}\nafter: [roll, spend, 2]\nask: [success, paradox]\nengine: simulate\ntrials: 5000\nseed: 7"},
		{"m=mage.cast&precision=2%25&p.arete=3&sweep=arete&over.arete=2..4&variant=hard&v1.difficulty=9&edit=1",
			"mechanic: mage.cast\nprecision: 2%\nparams: {arete: 3, difficulty: 9}"},
		{"m=mage.cast&view=design&p.arete=3&sweep=arete&over.arete=2..4&variant=hard&v1.difficulty=9&variant=long&v2.=mage.ritual",
			"mechanic: mage.cast\nsweep: {arete: 2..4}\nvariants: {hard: {difficulty: 9}, long: {mechanic: mage.ritual}}"},
		{"m=mage.cast&view=design&tab=tune&vary=difficulty&try=3..5", "mechanic: mage.cast\nsweep: {difficulty: 3..5}"},
		{"m=mage.cast&view=design&tab=search&dial1=difficulty&try1=3..5&dial2=arete&try2=1,2", "mechanic: mage.cast\nsweep: {difficulty: 3..5, arete: [1, 2]}"},
		{"m=sequence&step=mage.cast&step=mage.cast&s1.name=a&s1.times=2&s2.if=wins+%3D%3D+0&s2.sphere=2&p.arete=3&sequence.works=wins+>+0&at=2",
			"sequence: [{mechanic: mage.cast, name: a, times: 2}, {mechanic: mage.cast, if: wins == 0, sphere: 2}]\nparams: {arete: 3}\nworks: wins > 0"},
		{"m=mage.cast&view=design&party=Ann:+{arete:+2}%0ABo:+{arete:+4}&sweep=character&over.character=Ann%0ABo",
			"mechanic: mage.cast\ncharacters: {Ann: {arete: 2}, Bo: {arete: 4}}"},
		{"m=ritecard.cast&p.table=sum,label%0A1%2B,mine", "mechanic: ritecard.cast\nparams: {table: [{sum: 1+, label: mine}]}"},
	} {
		drafts := generic.Must(scenarios.In(fstest.MapFS{"a.yaml": {Data: []byte(c.file)}}).Find("a.yaml"))
		got, want := resolved(t, newPage(t), c.state), generic.Must(drafts[0].Resolve(t.Context()))
		if got.File() != want.File() || analysis.Key(got.Point(0), nil) != analysis.Key(want.Point(0), nil) {
			t.Errorf("%s plays\n%s\nand its file\n%s", c.state, got.File(), want.File())
		}
	}
}

func TestWhatTheBrowserStoredOpens(t *testing.T) {
	saved := url.Values{"saved": {"Ann: {arete: 2}\nZoë: {legend: 3}\n"}}.Encode()
	picks := fetch[characterList](t, newPage(t), "characters?m=mage.cast&"+saved).Picks
	if len(picks) != 1 {
		t.Fatalf("the picks are %+v, but only Ann is a mage", picks)
	}
	says(t, newPage(t), "q=results&"+after(t, "m=mage.cast&p.difficulty=6", picks[0].Edit), "65.0%")

	draft := url.Values{"source": {"a.anydice\nN: 2\noutput Nd6"}}.Encode()
	e := &editor{T: t, state: "editor=dd172226&m=a%2Fa.anydice&p.output=1&s=a&p.N=5&ask=total&" + draft}
	e.shows("17.5")
}
