package web

import (
	"net/url"
	"strings"
	"testing"
)

func TestATakenNameIsAskedAbout(t *testing.T) {
	const (
		saved = "Ann: {arete: 4, willpower: 7}\n"
		mage  = "m=mage.cast&p.arete=2&keep=ann&settings=arete"
		scion = "m=scion.roll&p.legend=3&keep=Ann&settings=legend"
		party = "name=party.csv&import=name,arete%0AAnn,1%0ABo,2"
	)
	p := newPage(t)
	save := func(saved, state string) change {
		return fetch[change](t, p, "save?saved="+url.QueryEscape(saved)+"&"+state)
	}
	for state, first := range map[string]string{mage: clashUpdate, scion: clashReplace, scion + "&clash=update": clashReplace, party: clashReplace} {
		if got := save(saved, state); got.Text != "" || !strings.Contains(got.Question, "Ann") || got.Choices[0].Name != first {
			t.Errorf("%s gives %+v", state, got)
		}
	}
	for state, want := range map[string]string{
		mage + "&clash=update":                             "Ann: {arete: 2, willpower: 7}\n",
		mage + "&clash=both":                               saved + "ann 2: {arete: 2}\n",
		scion + "&clash=replace":                           "Ann: {legend: 3}\n",
		party + "&clash=replace":                           "Ann: {arete: 1}\nBo: {arete: 2}\n",
		party + "&clash=both":                              saved + "Bo: {arete: 2}\nAnn 2: {arete: 1}\n",
		"name=a.csv&import=name,willpower,arete%0AANN,7,4": saved,
	} {
		if got := save(saved, state).Text; got != want {
			t.Errorf("%s gives %q, want %q", state, got, want)
		}
		if again := save(want, state).Text; again != want {
			t.Errorf("%s gives %q the second time", state, again)
		}
	}
}

func TestACharacterKeepsItsNameOrIsRefused(t *testing.T) {
	p := newPage(t)
	save := func(name string) string {
		return "save?m=mage.cast&settings=arete&saved=Ann:+{arete:+1}&keep=" + url.QueryEscape(name)
	}
	for _, name := range []string{"", "  ", "\u00a0", "\u200b"} {
		if faults := fetch[[]fault](t, p, save(name)); faults[0].Message != "Give the character a name." {
			t.Errorf("%q is told as %v", name, faults)
		}
	}
	for _, name := range []string{"null", "~", "12", "yes", "a: b", "- x", "#1", "<<", "*a", "name", "Characters", "Zoë, “the Red”"} {
		text := fetch[change](t, p, save(name)).Text
		if all := fetch[characterList](t, p, "characters?saved="+url.QueryEscape(text)).Characters; len(all) != 2 || all[1].Name != name {
			t.Errorf("%q is stored as %q", name, text)
		}
	}
}
