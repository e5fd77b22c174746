package answers_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/table"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// question reads a line such as "tune mage.cast quintessence=0..3 vary:quintessence target:50%".
func question(t *testing.T, line string, folder *scenarios.Folder) analysis.Question {
	words := strings.Fields(line)
	q := analysis.Question{Command: analysis.Command(words[0]), Drafts: must[[]*scenarios.Draft](t)(folder.Find(words[1]))}
	d := q.Drafts[0]
	fields := map[string]*scenarios.Text{
		"engine": &d.Engine, "trials": &d.Trials, "worth": &d.Player.Goal.Worth, "vary": &q.Target.Param, "target": &q.Target.Value, "where": &q.Where,
	}
	for _, word := range words[2:] {
		if name, text, _ := strings.Cut(word, ":"); fields[name] != nil {
			fields[name].Text = text
		} else if name == "dial" {
			q.Dials = append(q.Dials, scenarios.Text{Text: text})
		} else {
			q.Narrowed = true
			d.Set(must[[]scenarios.Setting](t)(scenarios.ParseSettings([]string{word}, folder))[0])
		}
	}
	return q
}

// told gives the report on a question, with single spaces.
func told(t *testing.T, q analysis.Question, glance bool) string {
	work := must[*analysis.Work](t)(q.Prepare(t.Context()))
	a := must[*analysis.Answer](t)(work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0]))
	var text strings.Builder
	if err := must[*reports.Report](t)(answers.Report(a, reports.Options{Glance: glance, Voice: reports.Voice{Typed: true}})).Write(&text, table.Text); err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// A case is a question after "$ ", then what its report says after "+ ", and what it must not after "- ". The files that
// cases name follow them. Those of glance.txtar are of the short answers.
func TestWording(t *testing.T) {
	files := generic.Must(filepath.Glob("testdata/*.txtar"))
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for _, file := range files {
		archive := must[*txtar.Archive](t)(txtar.ParseFile(file))
		folder := scenarios.In(must[fs.FS](t)(txtar.FS(archive)))
		for _, one := range strings.Split(string(archive.Comment), "\n$ ")[1:] {
			lines := strings.Split(one, "\n")
			t.Run(lines[0], func(t *testing.T) {
				t.Parallel()
				report := told(t, question(t, lines[0], folder), filepath.Base(file) == "glance.txtar")
				for _, line := range lines[1:] {
					sign, text, _ := strings.Cut(line, " ")
					if (sign == "+" || sign == "-") && strings.Contains(report, text) != (sign == "+") {
						t.Errorf("%s: want %s %s, in:\n%s", file, sign, english.Quote(text), report)
					}
				}
			})
		}
	}
}
