package page

import (
	"slices"
	"strings"
	"testing"

	"portent/reports"
	"portent/reports/chart"
	"portent/reports/prose"
	"portent/reports/table"
)

func TestPage(t *testing.T) {
	const hostile = `"><script>&`
	picture, err := chart.Draw(chart.Chart{Title: hostile, Plot: chart.Bars{Rows: []chart.Bar{{Label: hostile}}}}, chart.Style{})
	if err != nil {
		t.Fatal(err)
	}
	c := NewChart(picture, picture)
	c.Caption, c.Files = hostile, []string{"storm/fig #1.svg"}
	grid := func(rows int) table.Table {
		return table.Table{Columns: []table.Column{{Title: hostile}}, Rows: slices.Repeat([][]string{{"cell"}}, rows)}
	}
	section := Section{
		ID: "storm",
		Report: &reports.Report{Title: hostile, Sentences: prose.Sentences{
			{Role: prose.Author, Text: hostile}, {Role: prose.Finding, Text: "the finding"},
			{Role: prose.Warning, Text: hostile}, {Role: prose.Method, Text: "the method"},
		}},
		Charts: []Chart{c},
		Tables: []SavedTable{{Table: grid(1)}, {Table: grid(mostCells + 1), File: "storm/large.csv", Folded: true}},
	}
	for _, sections := range [][]Section{{section}, {section, section}} {
		var b strings.Builder
		if err := Write(&b, sections); err != nil {
			t.Fatal(err)
		}
		page := b.String()
		if strings.Contains(page, "<script") || strings.Contains(page, "ZgotmplZ") || strings.Count(page, "<td") != len(sections) {
			t.Errorf("text became markup, or a large table was set:\n%s", page)
		}
		for _, want := range []string{
			"the finding", `<title>&#34;&gt;&lt;script&gt;&amp;. A bar chart.`, `<div class="narrow"><svg`,
			`href="./storm/fig%20%231.svg"`, "<table>", "<details>", "2,501 rows", "the method",
		} {
			var found bool
			if _, page, found = strings.Cut(page, want); !found {
				t.Fatalf("%s is missing, or out of order", want)
			}
		}
	}
}
