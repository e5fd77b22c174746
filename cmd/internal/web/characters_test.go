package web

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/scenarios"
)

func TestCharactersAreSavedPickedAndCompared(t *testing.T) {
	p := newPage(t)
	saved := fetch[change](t, p, "save?"+url.Values{keyName: {"party.csv"}, keyImport: {"name,arete,specialty,wilpower\nAdept,4,yes,\nNovice,1,,3"}}.Encode()).Text
	with := func(view, state string) string { return view + "?saved=" + url.QueryEscape(saved) + "&" + state }
	saved = fetch[change](t, p, with("save", "m=scion.roll&p.legend=3&keep=Hero&settings=legend")).Text
	saved = fetch[change](t, p, with("save", "m=mage.cast&p.arete=5&keep=adept&settings=arete&clash=update")).Text
	exported, err := scenarios.ReadCharacters(rules.Place{File: "characters.yaml"}, saved)
	if err != nil || len(exported) != 3 || len(exported[0].Settings) != 2 {
		t.Fatalf("the file is %q: %v", saved, err)
	}

	home := fetch[characterList](t, p, with("characters", "")).Characters
	says(t, p, "q=results&"+home[0].Opens[0].State, "Arete 5", "Specialty: yes")
	if notes := home[1].Notes; len(notes) != 1 || !strings.Contains(notes[0], `did you mean "willpower"`) {
		t.Errorf("the slip is told as %q", notes)
	}

	const state = "view=design&m=mage.cast&p.arete=5&p.specialty=true&p.sphere=3"
	picks := fetch[characterList](t, p, with("characters", state)).Picks
	if len(picks) != 3 || !*picks[0].Pressed || *picks[1].Pressed {
		t.Fatalf("the picks are %+v", picks)
	}
	if got := after(t, state, picks[1].Edit); got != "m=mage.cast&p.arete=1&p.sphere=3&view=design" {
		t.Errorf("picking the novice gives %s", got)
	}
	saved = fetch[change](t, p, with("save", "name=a.yaml&import=Novice:+{arete:+1}&clash=replace")).Text
	all := after(t, state, fetch[characterList](t, p, with("characters", state)).Picks[2].Edit)
	says(t, p, "q=results&"+all, "Character “Adept”: Arete 5", "Character “Novice”: Arete 1")

	if faults := fetch[[]fault](t, p, with("save", "name=bad.csv&import=name,arete%0AAnn,1%0AAnn,2")); !strings.HasPrefix(faults[0].Message, "bad.csv: Line 3") {
		t.Errorf("a bad file is told as %v", faults)
	}
}

func TestAMistypedRollSaysWhatIsWrong(t *testing.T) {
	p := newPage(t)
	const due = "position?m=ritecard.cast&p.dice=4&after=4+dice&entered="
	for typed, want := range map[string]string{"6 6 7 1": "7 is not on these dice", "6 6 1": "that is 3 faces, and the roll has 4", "six": "all 4 faces"} {
		if faults := fetch[[]fault](t, p, due+url.QueryEscape(typed)); !strings.Contains(faults[0].Message, want) {
			t.Errorf("%q is told as %v", typed, faults)
		}
	}
	if spaces, commas := fetch[position](t, p, due+"6+6+5+1"), fetch[position](t, p, due+"6,+6,5,1"); len(spaces.Words) != 2 || !slices.Equal(spaces.Words, commas.Words) {
		t.Errorf("the faces are logged as %v and %v", spaces.Words, commas.Words)
	}
}

func TestListingCharactersLeavesTheMechanicAlone(t *testing.T) {
	p := newPage(t)
	fetch[characterList](t, p, "characters?m=dice")
	fieldOf(t, p, "m=dice", "p.roll")
}
