package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules/core/generic"
)

func spanned(columns, rows int) Table {
	t := Table{Columns: []Column{{Title: "Arete"}}}
	for c := range columns {
		t.Columns = append(t.Columns, Column{fmt.Sprint("Focus Dice ", c), true, "Focus Dice", fmt.Sprint(c), false})
	}
	for r := range rows {
		t.Rows = append(t.Rows, []string{fmt.Sprint(r)})
		for c := range columns {
			t.Rows[r] = append(t.Rows[r], fmt.Sprintf("%d.%d%%", r, c))
		}
	}
	return t
}

func TestASpanningHeadingIsSaidOnce(t *testing.T) {
	for _, f := range []Format{Text, Markdown, Homebrewery, LaTeX, Typst, HTML} {
		var b strings.Builder
		if err := Write(&b, f, spanned(4, 2)); err != nil || strings.Count(b.String(), "Focus Dice") != 1 {
			t.Errorf("%s gave %v:\n%s", f, err, &b)
		}
	}
}

func TestTablesAreTurnedAndFolded(t *testing.T) {
	column := typeset(84, Size)
	if parts := column.fitPage(spanned(12, 2)); len(parts) != 1 || len(parts[0].Rows) != 12 || parts[0].Columns[0].Title != "Focus Dice" {
		t.Errorf("a wide table gave %+v", parts)
	}
	if parts := column.fitPage(spanned(1, 41)); len(parts) != 1 || len(parts[0].Rows) > 21 {
		t.Errorf("a long table gave %+v", parts)
	}
}

func TestEveryFigureStaysOnThePage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := spanned(rapid.IntRange(1, 30).Draw(t, "columns"), rapid.IntRange(1, 150).Draw(t, "rows"))
		m := typeset(float64(rapid.IntRange(40, 200).Draw(t, "width")), Size)
		figures := func(t Table) []string {
			return slices.DeleteFunc(slices.Concat(t.Rows...), func(cell string) bool { return !strings.HasSuffix(cell, "%") })
		}
		parts := paged(m.fitPage(whole))
		got, want := slices.Concat(generic.Map(parts, func(p part) []string { return figures(p.Table) })...), figures(whole)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%d figures became %d", len(want), len(got))
		}
		for _, p := range parts {
			if m.total(p.widths) > m.page || len(p.Rows) > pageLines {
				t.Errorf("a part of %d rows is %d wide, on a page of %d", len(p.Rows), m.total(p.widths), m.page)
			}
		}
	})
}

func TestHomebrewerysOwnMarkupIsEscaped(t *testing.T) {
	for text, want := range map[string]string{
		"a :- b -: c": `a \:\- b -\: c`, "a :> b": `a \:\> b`, ":df_d20: x": `\:df_d20: x`, "a -- b": `a -\- b`,
		"https://x.org/_a#b": `https\://x.org/\_a\#b`, "www.x.org": `www\.x.org`, "Note: 2-4": "Note: 2-4",
	} {
		if got := Escape(Markdown, text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
