package scenarios_test

import (
	"bytes"
	"context"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/reports/answers"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
	_ "portent/sim/simtest/seeded"
)

// rewritten resolves a draft, and then the file that it is written as. It holds that both ask the same.
func rewritten(t rapid.TB, d *scenarios.Draft) (before, after *scenarios.Scenario) {
	before, err := d.Resolve(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	file := before.File()
	if d, err = scenarios.Parse(before.Name+".yaml", file, d.Folder); err == nil {
		after, err = d.Resolve(context.Background())
	}
	if err != nil {
		t.Fatalf("%v, in\n%s", err, file)
	}
	if after.Title != before.Title || after.Size() != before.Size() || after.Seed != before.Seed || after.Precision != before.Precision ||
		!reflect.DeepEqual(after.After, before.After) || !reflect.DeepEqual(after.Figures(), before.Figures()) ||
		len(after.Charts) != len(before.Charts) || len(after.Expect) != len(before.Expect) || after.File() != file {
		t.Fatalf("wrote\n%s\nand read back\n%s", file, after.File())
	}
	for i := range before.Size() {
		if a, b := before.Point(i), after.Point(i); analysis.Key(a, nil) != analysis.Key(b, nil) || a.String() != b.String() {
			t.Fatalf("point %q came back as %q from\n%s", analysis.Key(a, nil), analysis.Key(b, nil), file)
		}
	}
	return before, after
}

func TestShippedScenariosAreWrittenWhole(t *testing.T) {
	for _, shipped := range scenarios.Library() {
		d, err := shipped.Read()
		if err != nil {
			t.Fatal(err)
		}
		before, after := rewritten(t, d)
		if after.About != before.About {
			t.Errorf("%s: the comment came back as %q", shipped.Name, after.About)
		}
		for i, e := range before.Expect {
			if e.Place = after.Expect[i].Place; !reflect.DeepEqual(e, after.Expect[i]) {
				t.Errorf("%s: %+v came back as %+v", shipped.Name, e, after.Expect[i])
			}
		}
	}
}

func TestWrittenFileGivesTheSameNumbers(t *testing.T) {
	for _, text := range []string{
		"mechanic: mage.ritual\nsweep: {arete: [4, 6, 8], casting: all}\nafter: [roll, 2]\nvariants: {same: {}, hard: {difficulty: 9}}\n" +
			"ask: ['outcome in [botch, success]', paradox]\nengine: direct\ntrials: 500\nseed: 18446744073709551615",
		"mechanic: ritecard.cast\nparams: {table: [{sum: 2..9, label: 'a: #b'}, {sum: 10+, label: '[c]', outcome: failed}]}\nprecision: 10%",
		"mechanic: dice\nparams: {n: -1}\nsweep: {roll: ['{1d8,1d6}kh1+@n', '2d6+@n']}\nprecision: 0.7%\n" +
			"charts: [{kind: distribution, title: false, at_least: true, at: {roll: 2d6+@n}}]",
	} {
		d, err := scenarios.Parse("test.yaml", text, nil)
		if err != nil {
			t.Fatal(err)
		}
		var data [2]bytes.Buffer
		before, after := rewritten(t, d)
		for i, s := range []*scenarios.Scenario{before, after} {
			st, err := analysis.Play(t.Context(), &sim.Runner{}, s)
			if err == nil {
				err = answers.WriteJSON(&data[i], st)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if data[0].String() != data[1].String() {
			t.Errorf("the numbers differ after writing\n%s", before.File())
		}
	}
}

func TestAnyTextIsWrittenAsText(t *testing.T) {
	pieces := []string{"#3", ": ", "- ", "– ", "•", "-", "---", "\n", "\r", "\t", `"`, "'", `\`, "\u00a0", "\u0085", "\u2028", "\ufeff", "\ufffd", "\x00", "\x1b",
		"!", "&a", "*a", "{", "]", ",", "null", "~", "<<", "%", "1,000", "é", "嵐", "🎲", " ", "x", strings.Repeat("long ", 250)}
	hostile := rapid.Custom(func(t *rapid.T) string {
		parts := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(pieces), rapid.StringN(1, 3, -1)), 1, 6).Draw(t, "parts")
		return strings.TrimSpace(strings.Join(parts, ""))
	}).Filter(func(text string) bool { return spelling.Fold(text) != "" })
	set := func(name, value string) scenarios.Setting {
		return scenarios.Setting{Name: scenarios.Text{Text: name}, Values: []scenarios.Text{{Text: value}}}
	}
	rapid.Check(t, func(t *rapid.T) {
		label := hostile.Draw(t, "label")
		table := scenarios.Setting{Name: scenarios.Text{Text: "table"}, Rows: [][]scenarios.Setting{{set("sum", "1+"), set("label", label)}}}
		rewritten(t, &scenarios.Draft{
			Title: hostile.Draw(t, "title"), About: hostile.Draw(t, "about"), Mechanic: scenarios.Text{Text: "ritecard.cast"},
			Variants: []scenarios.VariantDraft{{Name: scenarios.Text{Text: hostile.Draw(t, "variant")}, Settings: []scenarios.Setting{table}}},
		})
	})
}

func TestABooksKeysAreWrittenWhole(t *testing.T) {
	d, err := scenarios.Parse("book.yaml", `
mechanic: mage.cast
text: ["An opening. Then {success where arete == 2 as whole}.", "A {{second}}."]
sweep: {arete: 1..3}
charts:
  - {kind: curve, figure: [success, {ask: outcome == botch, title: Ouch}], x_title: Dots, y_title: Odds, x_range: 0..4, y_range: 0..100%,
     scale: one, target: 65%, target_name: Aim, colors: [58180d], background: transparent}
tables:
  - {table: paradox, title: Cost, across: arete, at: {arete: 1..2}, names: {mean: Average}, drop: 0, digits: 0, odds: only, at_least: yes,
     bands: [1..2, 3+], file: cost}`, nil)
	if err != nil {
		t.Fatal(err)
	}
	before, after := rewritten(t, d)
	file := before.File()
	for _, want := range []string{"Ouch", "Dots", "Odds", "[0, 4]", "[0, 1]", "one", "0.65", "Aim", "58180d", "transparent", "Cost", "across: arete",
		"1..2", "Average", "drop: 0", "digits: 0", "only", "at_least", "3+", "file: cost"} {
		if !strings.Contains(file, want) {
			t.Errorf("%q is not in\n%s", want, file)
		}
	}
	if after.About != "An opening." || !reflect.DeepEqual(after.Prose, before.Prose) {
		t.Errorf("the prose came back as %q and %+v", after.About, after.Prose)
	}
}

func TestANewAskSetsTheFilesTablesAside(t *testing.T) {
	d, err := scenarios.Parse("book.yaml", "mechanic: mage.cast\ntables: [paradox]", nil)
	if err != nil {
		t.Fatal(err)
	}
	d.Asks = []scenarios.Text{{Text: "net >= 2"}}
	if s, _ := rewritten(t, d); s.Tables != nil {
		t.Errorf("the answer would not be among %+v", s.Tables)
	}
}
