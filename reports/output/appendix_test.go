package output

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"portent/reports"
	"portent/reports/table"
	"portent/rules/core/generic"
	"portent/scenarios"
)

const lanternFolder = "../../docs/appendix-lantern"

// besideLantern reads a scenario as if it stood in the second example's folder.
func besideLantern(name, text string) *scenarios.Draft {
	return must(scenarios.Parse(name+".yaml", text, scenarios.In(os.DirFS(lanternFolder))))
}

func lantern() []*scenarios.Draft {
	return generic.Map(must(filepath.Glob(lanternFolder+"/*.yaml")), func(file string) *scenarios.Draft {
		return besideLantern(strings.TrimSuffix(filepath.Base(file), ".yaml"), string(must(os.ReadFile(file))))
	})
}

const mishaps = `mechanic: table
params:
  file: |
    ## Wild mishaps
    | 2d6 | Mishap | What happens | Lasts |
    |---|---|---|---|
    | 2 | Klątwa 🔥 | The spell turns on its caster, who takes 2d6 damage and cannot cast until dawn breaks. | Until dawn |
    | 3-8 | « Sort » raté | Every flame within 30′ 6″ gutters and dies ★; those who see it test Will or flee. | 1d4 rounds |
    | 9-12 | Echo ⚀ | Cast it again. | One round |
`

const spells = "mechanic: casting.star\nsweep: {spell: all}\n"

func typstOf(t *testing.T, drafts ...*scenarios.Draft) string {
	t.Helper()
	return appendixOf(t, Output{Format: table.Typst}, answered(drafts...))["appendix.typ"]
}

func matches(pattern, text string) []string {
	return generic.Map(regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1), func(m []string) string { return m[1] })
}

func tablesOf(d *scenarios.Draft) []table.Table {
	return generic.Map(must(reports.Of(answered(d)[0].Study, reports.Options{Book: true})).Tables, reports.ResultTable.Printed)
}

func headings(t table.Table) string {
	return strings.Join(generic.Map(t.Columns, func(c table.Column) string { return c.Title }), "|")
}

func TestTheLanternExampleHasTheCookbooksRules(t *testing.T) {
	for _, name := range []string{"lantern.star", "spells.csv", "foes.csv", "mishaps.md"} {
		if !bytes.Equal(must(os.ReadFile(lanternFolder+"/"+name)), must(os.ReadFile("../../scenarios/library/cookbook/"+name))) {
			t.Errorf("%s differs from the cookbook's", name)
		}
	}
}

func TestARandomTableIsOneTableWithNoFiller(t *testing.T) {
	for _, sweep := range []string{"", "  roll: 2d6+@strain\nsweep: {strain: 0..3}"} {
		text := typstOf(t, parsed("own", mishaps+sweep))
		if n := strings.Count(text, "table.header("); n != 1 || !strings.Contains(text, "until dawn breaks.") || !strings.Contains(text, `"2.8%"`) {
			t.Errorf("it has %d tables, or lacks prose or odds:\n%s", n, text)
		}
		if found := regexp.MustCompile(`Foundry|Roll20|A random table|written out|Mean roll`).FindString(text); found != "" {
			t.Errorf("it has %q", found)
		}
	}
}

func TestAScriptsTableStandsBesideItsFigures(t *testing.T) {
	got := tablesOf(besideLantern("a", spells+"params: {spells.glimmer.dice: 1}\n"+
		"tables: [{table: spells.csv, columns: {success: To hit, spell: Name, dice: Pool}}, foes.csv]"))
	// Two dice that need a 4 or more hit three times in four.
	if headings(got[0]) != "To hit|Name|Pool" || !slices.Equal(got[0].Rows[0], []string{"75.0%", "Glimmer", "1"}) {
		t.Errorf("the spells are %+v", got[0])
	}
	if headings(got[1]) != "Foe|Shade|Guard|Dread|Fears" || len(got[1].Rows) != 3 {
		t.Errorf("the foes are %+v", got[1])
	}
}

func TestColumnsThatAreNotThere(t *testing.T) {
	if _, err := besideLantern("a", spells+"tables: [{table: spells.csv, columns: [colur]}]").Resolve(context.Background()); err == nil ||
		!strings.Contains(err.Error(), `did you mean "Colour"`) {
		t.Errorf("a slip gave %v", err)
	}
	study := answered(besideLantern("a", spells+"tables: [{table: outcome, columns: [hit]}]"))[0].Study
	if _, err := reports.Of(study, reports.Options{}); err == nil || !strings.Contains(err.Error(), `no column "hit"`) {
		t.Errorf("a row's name gave %v", err)
	}
}

func TestAColumnHasOneNumberOfDecimals(t *testing.T) {
	got := tablesOf(parsed("a", "mechanic: dice\nsweep: {roll: [1d4, 100d6, 400d6]}\ntables: [{figure: total}]"))[0]
	if want := [][]string{{"1d4", "2.50"}, {"100d6", "350.00"}, {"400d6", "1,400.00"}}; !slices.EqualFunc(got.Rows, want, slices.Equal) {
		t.Errorf("it has %q", got.Rows)
	}
}

func TestAScenariosTablesFaceOneWay(t *testing.T) {
	for _, got := range tablesOf(parsed("a", "mechanic: mage.cast\nsweep: {arete: 2..4}")) {
		if !strings.HasSuffix(headings(got), "|Arete 2|Arete 3|Arete 4") {
			t.Errorf("%s has the columns %s", got.Title, headings(got))
		}
	}
}

func TestTheAuthorsOrderIsKeptAndWrittenBack(t *testing.T) {
	const chart = "{kind: distribution, file: b}"
	for keys, want := range map[string]string{
		"show: [total, " + chart + ", headlines]":  "tab fig tab",
		"tables: [total]\ncharts: [" + chart + "]": "tab fig",
		"charts: [" + chart + "]\ntables: [total]": "fig tab",
		"show: [total]": "tab",
	} {
		d := parsed("a", "mechanic: dice\n"+keys)
		for _, d := range []*scenarios.Draft{d, parsed("a", must(d.Resolve(context.Background())).File())} {
			if got := strings.Join(matches(`<(fig|tab):`, typstOf(t, d)), " "); got != want {
				t.Errorf("%q gave %s", keys, got)
			}
		}
	}
	if _, err := scenarios.Parse("a.yaml", "mechanic: dice\nshow: [total]\ntables: none", nil); err == nil {
		t.Error("both show and tables were taken")
	}
}

func TestTheClosingNote(t *testing.T) {
	const game = "mechanic: lantern.star\ncharts: none\n"
	if text := typstOf(t, besideLantern("a", game)); !strings.Contains(text, "the usual option.") || strings.Contains(text, "script") {
		t.Errorf("Portent's note is amiss:\n%s", text)
	}
	if text := typstOf(t, parsed("a", "mechanic: mage.cast\nnote: Mine."), parsed("b", mishaps)); !strings.Contains(text, "Mine.") || strings.Contains(text, "Portent") {
		t.Errorf("the author's note is amiss:\n%s", text)
	}
	if text := typstOf(t, parsed("a", "mechanic: mage.cast\nnote: none")); strings.Contains(text, "About these") {
		t.Error("none gave a note")
	}
}

func TestNoTwoFiguresHaveOneCaption(t *testing.T) {
	const two = "mechanic: dice\ncharts: [{kind: distribution}, {kind: distribution, at_least: true}, {kind: distribution}]\n"
	captions := matches(`#figure\(caption: "(.*)",`, typstOf(t, parsed("a", two+"title: A"), parsed("b", two+"title: B")))
	if slices.Sort(captions); len(slices.Compact(captions)) != 6 {
		t.Errorf("the captions are %q", captions)
	}
}

func TestManySeriesAreAGrid(t *testing.T) {
	const many = "mechanic: mage.cast\nsweep: {arete: 1..10, difficulty: 4..8}\ncharts: [{kind: curve, x: difficulty"
	if !strings.Contains(typstOf(t, parsed("a", many+"}]")), "A heat map") || !strings.Contains(typstOf(t, parsed("a", many+", overlay: true}]")), "A line chart") {
		t.Error("ten series are lines, or overlay does not keep them so")
	}
}

func TestSignsThatAreLeftOutAreTold(t *testing.T) {
	var told sync.Map
	filesOf(t, Output{Format: table.LaTeX, Warn: func(text string) { told.Store(strings.Split(text, ";")[0], true) }},
		answered(parsed("own", mishaps+"text: Огонь")))
	for _, want := range []string{"A chart leaves out 🔥 and ⚀, which its font lacks.", "pdflatex will leave out 🔥", "pdflatex will stop at О, г, о, н and ь"} {
		if _, found := told.Load(want); !found {
			t.Errorf("no warning says %q", want)
		}
	}
}

func TestALongParagraphIsCutAtEachColumn(t *testing.T) {
	const sentence = "The flame gutters. "
	text := filesOf(t, Output{Format: table.Markdown}, answered(parsed("a", "mechanic: dice\ntext: "+strings.Repeat(sentence, 400))))["appendix.md"]
	if strings.Count(text, "gutters") != 400 {
		t.Error("words were lost")
	}
	for _, column := range regexp.MustCompile(`\\(column|page)\n`).Split(text, -1) {
		if n := strings.Count(column, "gutters"); n*len(sentence) > 58*60 { // lines, and letters in each
			t.Errorf("a column has %d sentences", n)
		}
	}
}

func TestTypstKeepsToTheBooksPage(t *testing.T) {
	if _, err := exec.LookPath("typst"); err != nil || testing.Short() {
		t.Skip("it needs typst")
	}
	dir, text := t.TempDir(), typstOf(t, parsed("a", "mechanic: dice\nshow: [headlines]"))
	for _, book := range []string{"Before.\n#include \"a.typ\"\nAfter.", "#include \"a.typ\"\n= After"} {
		must(0, os.WriteFile(filepath.Join(dir, "a.typ"), []byte(text), 0o600))
		must(0, os.WriteFile(filepath.Join(dir, "book.typ"), []byte(book+"\n#context assert.eq(counter(page).final().first(), 1)"), 0o600))
		if log, err := exec.Command("typst", "compile", filepath.Join(dir, "book.typ")).CombinedOutput(); err != nil || len(log) > 0 {
			t.Errorf("%q: %v\n%s", book, err, log)
		}
	}
}
