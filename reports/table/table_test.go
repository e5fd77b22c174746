package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "portent/sim/simtest/seeded"
)

const hostile = "50% & <b> | #1 $x_y"

func sample() Table {
	return Table{
		Title:   hostile,
		Columns: []Column{{Title: "mean_stress"}, {Title: "p(success) ≥ 6", Numeric: true}},
		Rows: [][]string{
			{hostile, "61.2% ±0.1"},
			{`[a] *b* \c {d} ~^ "é" --x`, "<0.1%"},
			{"=1+1", "1 in 1,296"},
			{"bell\a\x1b[31m\nnext", "—"},
			{strings.Repeat("a long label ", 12), "−2 × 3"},
		},
		Notes: []string{"- " + hostile},
	}
}

func grid(columns, rows int) Table {
	t := Table{Title: "Grid", Columns: []Column{{Title: "Arete"}}}
	for c := range columns {
		t.Columns = append(t.Columns, Column{Title: fmt.Sprint("At difficulty ", c), Numeric: true})
	}
	for r := range rows {
		t.Rows = append(t.Rows, append([]string{fmt.Sprint("row", r)}, slices.Repeat([]string{"61.2% ±0.1"}, columns)...))
	}
	return t
}

func written(t interface{ Fatal(...any) }, f Format, tables ...Table) string {
	var b strings.Builder
	if err := Write(&b, f, tables...); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTextStaysText(t *testing.T) {
	for f, wanted := range map[Format][]string{
		Text:     {hostile, "mean_stress", "p(success)", `bell\x07\x1b[31m next`},
		Markdown: {`| 50% & &lt;b> \| \#1 \$x_y |`, `\[a\] \*b\* \\c \{d\}`, "| <0.1% |", `\- 50%`},
		CSV:      {"'=1+1,\"1 in 1,296\""},
		TSV:      {"'=1+1\t1 in 1,296"},
		LaTeX:    {`50\% \& \textless{}b\textgreater{} \textbar{} \#1 \$x\_y`, `{[}a{]} {*}b{*}`, `$\geq$`},
		Typst:    {`"` + hostile + `"`, `\\c {d} ~^ \"é\"`},
		HTML:     {"<caption>50% &amp; &lt;b&gt; | #1 $x_y</caption>", "&lt;0.1%"},
	} {
		got := written(t, f, sample())
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %s:\n%s", f, want, got)
			}
		}
		if strings.ContainsAny(got+Heading(f, "\x1b")+Paragraph(f, "\a"), "\a\x1b") {
			t.Errorf("%s passes a control character", f)
		}
	}
}

func TestTerminalLayout(t *testing.T) {
	got := written(t, Text, Table{
		Title:   "Odds",
		Columns: []Column{{Title: "Outcome"}, {Title: "Chance", Numeric: true}},
		Rows:    [][]string{{"言霊", "5%"}, {"botch"}},
		Notes:   []string{"Exact."},
	})
	want := "Odds\n Outcome   Chance\n──────────────────\n 言霊          5%\n botch\nExact.\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestWideGridRepeatsItsKeys(t *testing.T) {
	got := written(t, Text, grid(14, 2))
	if strings.Count(got, "row1") != 2 || strings.Count(got, "61.2% ±0.1") != 28 {
		t.Errorf("want two parts with every cell whole:\n%s", got)
	}
}

func TestTerminalFitsAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("aaaa言é  ")), 0, 130, -1)
		var table Table
		var row []string
		for range rapid.IntRange(1, 12).Draw(t, "columns") {
			table.Columns = append(table.Columns, Column{Title: text.Draw(t, "title"), Numeric: rapid.Bool().Draw(t, "numeric")})
			row = append(row, text.Draw(t, "cell"))
		}
		table.Rows = [][]string{row}
		got := written(t, Text, table)
		for line := range strings.SplitSeq(got, "\n") {
			if width(line) > terminalWidth {
				t.Fatalf("a line is %d wide:\n%s", width(line), got)
			}
		}
		all := strings.Join(slices.Concat(table.header(), row), "")
		for _, letter := range []string{"a", "言", "é"} {
			if strings.Count(got, letter) < strings.Count(all, letter) {
				t.Fatalf("text was lost:\n%s", got)
			}
		}
	})
}

func TestSheetsKeepNumbersAndDefuseFormulas(t *testing.T) {
	for cell, want := range map[string]string{
		"-1": "-1", "+2.5%": "+2.5%", "-1e-07": "-1e-07", "a,\"b\"": "a,\"b\"",
		"-1+2": "'-1+2", "\n=A1": "'=A1", "\t@sum": "'@sum", "-inf": "'-inf", "+": "'+",
	} {
		table := Table{Title: "Left out", Columns: []Column{{Title: "a"}}, Rows: [][]string{{cell}}}
		records, err := csv.NewReader(strings.NewReader(written(t, CSV, table))).ReadAll()
		if err != nil || len(records) != 2 || records[1][0] != want {
			t.Errorf("%q gave %q, %v; want %q", cell, records, err, want)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestErrors(t *testing.T) {
	for _, f := range Formats {
		if err := Write(fullDisk{}, f, sample()); !errors.Is(err, os.ErrClosed) {
			t.Errorf("%s: a failed write gave %v", f, err)
		}
		if Write(&strings.Builder{}, f, Table{Rows: [][]string{{"surplus"}}}) == nil {
			t.Errorf("%s: a surplus cell gave no error", f)
		}
	}
}

func TestTypesettersCompile(t *testing.T) {
	for _, c := range []struct {
		format        Format
		before, after string
		command       []string
	}{
		{LaTeX, `\documentclass{article}\usepackage{lmodern,booktabs}\begin{document}`, `\end{document}`,
			[]string{"pdflatex", "-halt-on-error", "-interaction=nonstopmode"}},
		{Typst, "", "", []string{"typst", "compile"}},
	} {
		t.Run(string(c.format), func(t *testing.T) {
			if _, err := exec.LookPath(c.command[0]); err != nil {
				t.Skip(err)
			}
			body := Heading(c.format, hostile) + Paragraph(c.format, hostile) + Paragraph(c.format, signs()) + written(t, c.format, sample(), grid(7, 2), grid(2, 90))
			file := filepath.Join(t.ArtifactDir(), "table"+c.format.Ext())
			if err := os.WriteFile(file, []byte(c.before+body+c.after), 0o600); err != nil {
				t.Fatal(err)
			}
			cmd := exec.Command(c.command[0], append(c.command[1:], file)...)
			cmd.Dir = filepath.Dir(file)
			if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "Overfull") {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

// signs has every Latin letter and sign that Portent says pdflatex can set, and some that it mends or leaves out.
func signs() string {
	text := needT1 + " ȘșȚț‘’“”•‰€™№ ★ ′ ″ ⚀ ♠ ● ⅓ 🔥 e\u0301"
	for r := '¡'; r <= 'ž'; r++ {
		if knownToPDFLaTeX(r) {
			text += " " + string(r)
		}
	}
	return text
}
