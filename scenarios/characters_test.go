package scenarios_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
)

const party = "characters:\n  Ada, the Adept: {arete: 4, specialty: yes, successes: 9}\n  Bo: {sphere: 1}\n"

func TestWhichSettingACharacterPlays(t *testing.T) {
	for _, c := range []struct{ file, typed, want string }{
		{"", "", "4 2 true, 3 1 false"},
		{"params: {arete: 2, sphere: 3}", "", "4 3 true, 2 1 false"},
		{"params: {arete: 2}", "arete=5", "5 2 true, 5 1 false"},
		{"sweep: {arete: [5, 6]}", "character=bo", "5 1 false, 6 1 false"},
		{"variants: {strong: {arete: 7}}", "", "4 2 true, 3 1 false, 7 2 true, 7 1 false"},
		{"params: {character: 'Ada, the Adept'}\nvariants: {other: {character: Bo}}", "", "4 2 true, 3 1 false"},
	} {
		d := must(scenarios.Parse("test.yaml", "mechanic: mage.cast\n"+party+c.file, nil))
		if !strings.Contains(c.file, "sphere") {
			d.Set(scenarios.Setting{Name: scenarios.Text{Text: "sphere"}, Values: []scenarios.Text{{Text: "2"}}})
		}
		for _, setting := range must(scenarios.ParseSettings(strings.Fields(c.typed), nil)) {
			d.Set(setting)
		}
		s, _ := rewritten(t, d)
		var got []string
		for i := range s.Size() {
			v := s.Point(i).Values()
			got = append(got, fmt.Sprint(v["arete"], v["sphere"], v["specialty"]))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s %s plays %q, want %s", c.file, c.typed, got, c.want)
		}
	}
}

func TestCharactersReadAlikeHoweverSaved(t *testing.T) {
	const want = "Ada: {arete: 4, specialty: yes}\nBø: {arete: 2}\n"
	for _, text := range []string{
		want, "characters:\n  Ada:\n    arete: 4\n    specialty: yes\n  Bø: {arete: 2}",
		"- {name: Ada, arete: 4, specialty: yes}\n- {name: Bø, arete: 2}",
		"name,arete,specialty\nAda,4,yes\nBø,2,\n", ",arete,specialty\rAda,4,yes\rBø,2", "Mage\tarete\tspecialty\nAda\t4\tyes\nBø\t2",
		"Our party, 2027;;;;\n;;;;\n;arete;Character;specialty;Notes\n;4;Ada;yes;old, wise\n;;;;\n;2;Bø;;\n",
		"# Party\n\n| Name | arete | specialty |\n|-|-|-|\n| **Ada** | 4 | yes |\n| Bø | 2 |",
	} {
		characters, err := scenarios.ReadCharacters(scenarios.Place{Field: "characters"}, text)
		if got := scenarios.WriteCharacters(characters); err != nil || got != want {
			t.Errorf("%q reads as %q, %v", text, got, err)
		}
	}
}

func TestBadTablesOfCharactersAreRefused(t *testing.T) {
	many := "name,arete\n"
	for i := range limits.Characters + 1 {
		many += fmt.Sprintf("c%d,3\n", i)
	}
	for text, want := range map[string]string{
		"":                         "no characters",
		"name,arete\nAda,3\nada,4": "3:1: two characters are named",
		"name,arete\n,3":           "2:2: this character has no name",
		"arete,sphere\n3,2":        "1:1: the characters have no names",
		"name,arete,Arete\nA,3,4":  "given twice",
		many:                       "the limit is 1000",
	} {
		if _, err := scenarios.ReadCharacters(scenarios.Place{File: "party.csv"}, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}

func TestAScenarioListsTheFilesThatItRead(t *testing.T) {
	files := fstest.MapFS{
		"my/rite.yaml": {Data: []byte("mechanic: ritecard.cast\ncharacters: ../party.csv\nparams: {table: t.csv}\nvariants: {own: {mechanic: own.star}}")},
		"my/own.star":  {Data: []byte("def step(state, p):\n    return done(total=1)")},
		"my/t.csv":     {Data: []byte("sum\n2+")},
		"party.csv":    {Data: []byte("name,dice\nAda,2")},
	}
	s := must(must(scenarios.In(files).Find("my"))[0].Resolve(t.Context()))
	got := generic.Map(s.Files, func(f scenarios.File) string { return f.Path })
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(maps.Keys(files))) {
		t.Errorf("it lists %q", got)
	}
}

func TestLoadedCharactersReplaceASweepOfWhatTheyAllSet(t *testing.T) {
	d := must(scenarios.Parse("test.yaml", "mechanic: mage.cast\nsweep: {arete: 2..6, sphere: [1, 2]}", nil))
	folder := scenarios.In(fstest.MapFS{"party.csv": {Data: []byte("name,arete\nAda,4\nBo,2")}})
	if err := d.LoadCharacters(folder, scenarios.Text{Text: "party.csv"}); err != nil {
		t.Fatal(err)
	}
	if s := must(d.Resolve(t.Context())); s.Size() != 4 || s.Point(3).String() != "character=Bo, sphere=2" || s.Point(3).Values().Int("arete") != 2 {
		t.Errorf("it plays\n%s", s.File())
	}
}
