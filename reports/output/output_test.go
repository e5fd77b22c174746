package output

import (
	"bytes"
	"context"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"portent/reports"
	"portent/reports/chart"
	"portent/reports/figures"
	"portent/reports/table"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func answered(drafts ...*scenarios.Draft) []*analysis.Answer {
	work := must(analysis.Question{Command: analysis.Run, Drafts: drafts}.Prepare(context.Background()))
	return generic.Map(work.Scenarios, func(s *scenarios.Scenario) *analysis.Answer {
		return must(work.Answer(context.Background(), &sim.Runner{}, s))
	})
}

func parsed(name, text string) *scenarios.Draft {
	return must(scenarios.Parse(name+".yaml", text, nil))
}

func filesOf(t *testing.T, o Output, all []*analysis.Answer) map[string]string {
	t.Helper()
	return added(t, func(add Add) error { return o.Write(context.Background(), &sim.Runner{}, all, add) })
}

func appendixOf(t *testing.T, o Output, all []*analysis.Answer) map[string]string {
	t.Helper()
	return added(t, func(add Add) error { return o.Appendix(context.Background(), all, add) })
}

func added(t *testing.T, write func(Add) error) map[string]string {
	t.Helper()
	files, mu := map[string]string{}, new(sync.Mutex)
	err := write(func(name string, write func(io.Writer) error) error {
		var b bytes.Buffer
		err := write(&b)
		mu.Lock()
		defer mu.Unlock()
		files[name] = b.String()
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestOnlyWhatWasAskedFor(t *testing.T) {
	const plain = "mechanic: mage.cast\nparams: {arete: 3}\ncharts: none\n"
	for _, c := range []struct {
		keys   string
		picked []string
		want   string
	}{
		{"", nil, "headlines outcome paradox"},
		{"tables: [paradox, {figure: success, file: wins}]", nil, "paradox wins"},
		{"tables: none", nil, ""},
		{"tables: [paradox]", []string{"outcome"}, "outcome"},
	} {
		var got []string
		for _, name := range slices.Sorted(maps.Keys(filesOf(t, Output{Tables: c.picked}, answered(parsed("a", plain+c.keys))))) {
			if stem, ok := strings.CutSuffix(name, ".csv"); ok && stem != "results" {
				got = append(got, strings.TrimPrefix(stem, "a/"))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q with %q gave %q, want %s", c.keys, c.picked, got, c.want)
		}
	}
	all := filesOf(t, Output{Tables: []string{reports.AllTables}}, answered(parsed("a", plain+"tables: [paradox]")))
	if all["a/foe_quintessence.csv"] == "" || all["a/paradox-2.csv"] != "" {
		t.Errorf("all gave %q", slices.Sorted(maps.Keys(all)))
	}
}

func TestTheLibraryIsSmallAndInABooksWords(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays the whole library")
	}
	var drafts []*scenarios.Draft
	for _, shipped := range scenarios.Library() {
		d := must(shipped.Read())
		d.Engine, d.Trials, d.Precision = scenarios.Text{}, scenarios.Text{Text: "1000"}, scenarios.Text{}
		drafts = append(drafts, d)
	}
	files := filesOf(t, Output{Format: table.Typst}, answered(drafts...))
	if page := files[Index]; len(page) > 65_000*len(drafts) || strings.Count(page, `<li><a href="#`) != len(drafts) {
		t.Errorf("the page has %d bytes, or lacks its contents", len(page))
	}
	typed := regexp.MustCompile(`.{0,30}([a-z]_[a-z]|[a-z]=|==|>=| --[a-z]|portent |\w \(“[^”]*”(,| and) “).{0,30}`)
	for _, text := range regexp.MustCompile(`"(\\.|[^"\\])*"`).FindAllString(files["appendix.typ"], -1) {
		if found := typed.FindString(text); found != "" && !strings.HasPrefix(text, `"appendix/`) {
			t.Errorf("the appendix has %q", found)
		}
	}
}

func TestSuperseded(t *testing.T) {
	all := answered(parsed("a", "mechanic: mage.cast"))
	own := []string{"a/old.csv", "appendix/a-old.svg"}
	others := []string{"appendix.tex", "appendix/a-old.pdf"}
	if got := (Output{Format: table.Typst}).Superseded(all, slices.Concat(own, others)); !slices.Equal(got, slices.Concat(own, others)) {
		t.Errorf("a whole rebuild supersedes %q", got)
	}
	if got := (Output{Format: table.Typst}).Superseded(all, slices.Concat(own, others, []string{"b/x.csv"})); !slices.Equal(got, own) {
		t.Errorf("a rebuild of one scenario supersedes %q", got)
	}
}

const hostile = `50% & <b> | #1 $x_y \ *z* [a] "q" ~^ @r //c`

// awkward has a table that is too wide and one that is too long, and hostile text wherever an author can put it.
func awkward() []*scenarios.Draft {
	return []*scenarios.Draft{
		parsed("text", strings.ReplaceAll("title: H\ntext: [H, '= {{x}} {total}']\nmechanic: dice\nparams: {roll: 8d6}\n"+
			"charts: [{kind: distribution, title: H}]\ntables: [{table: total, title: H, names: {total: H}, drop: [odds]}, total]", "H", "'"+hostile+"'")),
		parsed("wide", "mechanic: mage.cast\nsweep: {arete: 1..10, difficulty: 3..9}\ncharts: none\n"+
			"tables: [{figure: outcome == botch, across: arete, odds: true}, {across: figure}, {table: outcome, across: points}]"),
	}
}

func example() (drafts []*scenarios.Draft) {
	for _, file := range must(filepath.Glob("../../docs/appendix/*.yaml")) {
		drafts = append(drafts, parsed(strings.TrimSuffix(filepath.Base(file), ".yaml"), string(must(os.ReadFile(file)))))
	}
	return drafts
}

func TestTheAppendixCompiles(t *testing.T) {
	played := sync.OnceValue(func() []*analysis.Answer {
		return answered(slices.Concat(awkward(), []*scenarios.Draft{parsed("own", mishaps)}, example(), lantern())...)
	})
	for format, c := range map[table.Format]struct{ command, book string }{
		table.Typst: {"typst compile", "#set page(columns: 2, margin: 14mm)\n= A book\nSee @fig:text-total-distribution and @tab:text-total.\n#include \"appendix.typ\""},
		table.LaTeX: {"pdflatex -interaction=nonstopmode -halt-on-error", `\documentclass[twocolumn]{book}\usepackage[margin=16mm]{geometry}` +
			`\usepackage{lmodern,booktabs,graphicx}\begin{document}\raggedbottom See \ref{fig:text-total-distribution}.\par\input{appendix} The end.\end{document}`},
	} {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			command := strings.Fields(c.command)
			if _, err := exec.LookPath(command[0]); err != nil || testing.Short() {
				t.Skipf("it needs %s", command[0])
			}
			all := played()
			for _, style := range []chart.Style{{Theme: chart.Print, Width: chart.ColumnWidth}, {Width: chart.PageWidth}} {
				if style.Width == chart.PageWidth {
					all = all[:len(awkward())+1] // the examples are set in columns
				}
				dir, files := t.TempDir(), appendixOf(t, Output{Format: format, Look: figures.Look{Style: style}}, all)
				documents := []string{"appendix" + format.Ext()}
				if files["book"+format.Ext()] = c.book; style.Width == chart.ColumnWidth {
					documents = append(documents, "book"+format.Ext())
				}
				for name, text := range files {
					must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
					must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
				}
				for _, name := range documents {
					cmd := exec.Command(command[0], append(command[1:], name)...)
					cmd.Dir = dir
					if log, err := cmd.CombinedOutput(); err != nil || bytes.Contains(log, []byte("Overfull")) || bytes.Contains(log, []byte("warning: ")) {
						t.Errorf("%s at %v mm: %v\n%s", name, style.Width, err, log)
					}
				}
			}
		})
	}
}

func TestHomebreweryGetsPagesSpansAndItsPictures(t *testing.T) {
	text := filesOf(t, Output{Format: table.Markdown}, answered(append(example(), awkward()...)...))["appendix.md"]
	for _, want := range []string{"\n\\column\n", "\n\\page\n", "text-align:center\">Focus Dice</span> ||||\n| Outcome | 1 | 2 | 3 | 4 |\n", "](data:image/svg+xml;base64,", `\= \{x\} 28.00`} {
		if !strings.Contains(text, want) {
			t.Errorf("it lacks %q", want)
		}
	}
	if strings.Contains(text, "<b>") {
		t.Error("text became markup")
	}
}
