package web

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
	"portent/sim/simtest"
)

var ownFiles = map[string]string{
	"own.yaml":             "mechanic: low.star\nsweep: {bonus: 0..2}\nvariants: {high: {mechanic: high.star}}",
	"games/chain.yaml":     "mechanic: chain.star",
	"games/chain.star":     "def step(state, p):\n    return done(total = play('parts/bit.star').total)",
	"games/parts/bit.star": "def step(state, p):\n    return done(total = roll('1d4'))",
	"steps.yaml":           "sequence: [{mechanic: low.star, times: 2, bonus: 1}, {name: last, mechanic: mage.cast, sphere: 2}]",
	"outputs.yaml":         "mechanic: two.anydice",
	"two.anydice":          `output 2d6 named "pair" output d12 named "lone"`,
	"party.yaml":           "mechanic: mage.cast\nparams: {arete: 2, sphere: 2}\ncharacters: {Ann: {arete: 4}, 'Bo, Jr': {willpower: 3}}",
	"low.star":             "params = {'bonus': 0}\ndef step(state, p):\n    return done(total = roll('1d6') + p.bonus)",
	"high.star":            "params = {'bonus': 0}\ndef step(state, p):\n    return done(total = roll('1d20') + p.bonus)",
}

func resolved(t *testing.T, s *Page, state string) *scenarios.Scenario {
	t.Helper()
	r, err := s.read(t.Context(), state)
	if err != nil {
		t.Fatal(err)
	}
	scenario, err := r.scenario()
	if err != nil {
		t.Fatalf("%s: %v", state, err)
	}
	return scenario
}

func TestEveryScenarioOpensAsItIsWritten(t *testing.T) {
	s, _ := serving(t, ownFiles)
	for _, b := range s.library.all {
		want, err := b.draft.Resolve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		got := resolved(t, s, b.state.Encode())
		if got.Size() != want.Size() || withinLimits(got) != nil || got.About != want.About || len(got.Charts) != len(want.Charts) ||
			!slices.Equal(got.After, want.After) || !slices.Equal(got.Figures(), want.Figures()) {
			t.Fatalf("%s opens as\n%s", b.id, got.File())
		}
		for i := range want.Size() {
			if a, b := got.Point(i), want.Point(i); analysis.Key(a, nil) != analysis.Key(b, nil) || a.String() != b.String() {
				t.Fatalf("%s: the page plays %q for %q", want.Name, analysis.Key(a, nil), analysis.Key(b, nil))
			}
		}
		if one := resolved(t, s, "view=&"+b.state.Encode()); one.Size() != 1 && one.Mechanic().Outputs == nil || want.Size() > one.Size() && one.About != "" {
			t.Errorf("%s: the GM's view plays\n%s", b.id, one.File())
		}
	}
}

// saved plays a downloaded scenario as the command line's run does.
func saved(t *testing.T, name string, data []byte) *analysis.Answer {
	t.Helper()
	dir := t.TempDir()
	var err error
	if strings.Contains(name, ".zip") {
		var files *zip.Reader
		if files, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
			err = os.CopyFS(dir, files)
		}
	} else {
		err = os.WriteFile(filepath.Join(dir, "saved.yaml"), data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	drafts, err := scenarios.In(os.DirFS(dir)).Find(".")
	if err != nil {
		t.Fatal(err)
	}
	drafts[0].PlainTitle = plainTitle
	work, err := analysis.Question{Command: analysis.Run, Drafts: drafts}.Prepare(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	a, err := work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestTheDownloadedScenarioGivesThePagesNumbers(t *testing.T) {
	if testing.Short() {
		t.Skip("it asks many questions")
	}
	s, _ := serving(t, ownFiles)
	for state, says := range map[string]string{
		"m=mage.ritual&p.arete=4&after=roll,spend,2":                                                     "Solved exactly",
		"m=mage.cast&view=design&sweep=arete&over.arete=2..4&variant=&v1.difficulty=9&variant=&variant=": "Solved exactly",
		"m=mage.cast&variant=&v1.difficulty=9&edit=1&engine=direct&seed=7&trials=5,000":                  "5,000 trials, set of rolls 7",
		"m=mage.cast&engine=simulate&precision=2%25":                                                     "Simulated",
		"m=twentybelow.tide&view=design&sweep=days&over.days=1,7&trials=200":                             "200 trials",
		"m=twentybelow.tide&p.days=300":                                                                  "Simulated",
		"m=ritecard.cast&p.table=sum%09label%0A2..8%09%3Db,%23%0A9%2B%09c":                               "Solved exactly",
		"m=dice&p.roll=@{n}d6&p.n=3&p.gone=1":                                                            "Solved exactly",
		"m=ritecard.cast&view=design&p.table=sum,label%0A1%2B,mine&variant=&v1.table=":                   "Solved exactly",
		s.library.scenario("steps").state.Encode():                                                       "Solved exactly",
		s.library.scenario("chain").state.Encode():                                                       "Solved exactly",
		s.library.scenario("outputs").state.Encode():                                                     "Solved exactly",
		s.library.scenario("party").state.Encode():                                                       "Solved exactly",
		s.library.scenario("own").state.Encode():                                                         "Solved exactly",
	} {
		ctx := t.Context()
		if says != "Solved exactly" { // the file must give the same though the page had other work to spend
			ctx = simtest.Brief(ctx)
		}
		shown := fetchIn[report](ctx, t, s, "report?q=results&"+state)
		f := fetchIn[file](ctx, t, s, "scenario?"+state)
		again, err := answers.Report(saved(t, f.Name, f.Data), reports.Options{Voice: voice, RareAsOdds: true})
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(shown.Tables, generic.Map(again.Tables, newGrid)) || !slices.Equal(shown.texts(prose.Method), again.Texts(prose.Method)) ||
			!strings.Contains(strings.Join(shown.texts(prose.Method), " "), says) {
			t.Errorf("%s: the page showed\n%v %v\nand its file gives\n%v %v", state, shown.Tables, shown.texts(prose.Method), again.Tables, again.Texts(prose.Method))
		}
	}
}

func TestAnAppendixComesWithItsPictures(t *testing.T) {
	p := newPage(t)
	for format, document := range map[string]string{"typst": "appendix.typ", "latex": "appendix.tex"} {
		f := fetch[file](t, p, "appendix?tab=audit&format="+format+"&"+p.library.scenario("storm").state.Encode())
		files, err := zip.NewReader(bytes.NewReader(f.Data), int64(len(f.Data)))
		if err != nil {
			t.Fatal(err)
		}
		text, err := fs.ReadFile(files, document)
		if err != nil || len(files.File) < 2 {
			t.Fatalf("%s has %d files: %v", f.Name, len(files.File), err)
		}
		for _, picture := range files.File[1:] {
			if !bytes.Contains(text, []byte(picture.Name)) {
				t.Errorf("%s does not show %s", document, picture.Name)
			}
		}
	}
}

// A choice that the page did not name would follow the habit, and a result read as another would be worse.
func TestWhatIsEnteredIsWhatIsRecorded(t *testing.T) {
	s, random := newPage(t), rand.New(rand.NewPCG(1, 2))
	for _, m := range slices.Repeat(catalog.Mechanics(), 3) {
		var entered []term
		for words := []string{}; len(words) < 12; {
			at := fetch[position](t, s, "position?"+url.Values{"m": {m.Name}, "after": {strings.Join(words, ",")}}.Encode())
			if !slices.Equal(at.Events, entered) || !slices.Equal(at.Words, words) {
				t.Fatalf("%s: entered %v, recorded %v", m.Name, entered, at.Events)
			}
			if at.Due == nil || len(at.Due.Results) == 0 {
				break
			}
			result := at.Due.Results[random.IntN(len(at.Due.Results))]
			if at.Due.Totals { // the log tells what the total came to
				result.Text = result.Name
			}
			words, entered = append(words, result.Name), append(entered, term{at.Due.Name, english.Capital(result.Text)})
		}
	}
}

func TestEveryMechanicHasAFormAndARisk(t *testing.T) {
	s := newPage(t)
	for _, m := range catalog.Mechanics() {
		f := fetch[form](t, s, "form?m="+m.Name)
		defaults := url.Values{"m": {m.Name}, "trials": {"100"}}
		for _, p := range slices.Concat(f.Fields["main"], f.Fields["more"], f.Fields["rulings"]) {
			defaults.Set(p.Key, p.Fallback)
		}
		if got := resolved(t, s, defaults.Encode()).Point(0).Values(); !maps.EqualFunc(got, m.Complete(nil), rules.Value.Equal) {
			t.Errorf("%s: the form's defaults are read as %v", m.Name, got)
		}
		if r := fetch[report](t, s, "report?q=risk&"+defaults.Encode()); r.RowsFirst != (m.Name == "table") ||
			r.RowsFirst != (r.Chief == nil) || r.Chief != nil && r.texts(prose.Finding) == nil || r.RowsFirst && len(r.Tables) == 0 {
			t.Errorf("%s: the risk is %+v", m.Name, r)
		}
	}
	fieldOf(t, s, "m=dice&view=design&sweep=roll&over.roll=d6%2B@a%0Ad8%2B@b", "p.b")
}
