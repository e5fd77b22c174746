package table

import (
	"fmt"
	"strings"

	"portent/rules/core/generic"
)

// latex is a fragment for a document that loads booktabs.
type latex struct{}

// LaTeXSize sets the type and the space between columns that a table with a Width was fitted for.
const LaTeXSize = `\fontsize{8}{10}\selectfont\setlength{\tabcolsep}{0.5em}`

func (latex) heading(text string) string   { return `\section*{` + escapeLaTeX(text) + "}\n" }
func (latex) paragraph(text string) string { return escapeLaTeX(text) + "\\par\n" }

func (f latex) table(t Table) string {
	var b strings.Builder
	b.WriteString("% Needs \\usepackage{booktabs}.\n\\begin{flushleft}\\small\n")
	if t.Width > 0 {
		b.WriteString(LaTeXSize + "\n")
	}
	if t.Title != "" {
		b.WriteString(`\textbf{` + escapeLaTeX(t.Title) + "}\\par\\nopagebreak\\smallskip\n")
	}
	for _, p := range f.parts(t) {
		b.WriteString(f.piece(p) + "\\par\\medskip\n")
	}
	for _, note := range t.Notes {
		b.WriteString(`{\footnotesize ` + escapeLaTeX(note) + "\\par}\n")
	}
	b.WriteString("\\end{flushleft}\n")
	return b.String()
}

// parts are no longer than a page, since a tabular cannot break across one.
func (latex) parts(t Table) []part {
	if t.Width > 0 {
		return paged(typeset(t.Width, Size).fitPage(t))
	}
	return paged(inDigits(74, 3).fit(t)) // the text of the article class is about 75 small digits wide
}

func (f latex) piece(p part) string {
	var b strings.Builder
	aligns := alignments(p.Table, "l", "r")
	row := func(cells []string, anchor string) {
		for i, lines := range p.wrapped(cells) {
			b.WriteString(strings.Repeat(" & ", min(i, 1)) + f.stacked(lines, aligns[i], anchor))
		}
		b.WriteString(" \\\\\n")
	}
	begin, end := `\begin{tabular}{@{}`, `\end{tabular}`
	if p.noted {
		begin, end = fmt.Sprintf(`\begin{tabular*}{%.1fpt}{@{\extracolsep{\fill}}`, float64(p.page)*Size/em), `\end{tabular*}`
	}
	b.WriteString(begin + strings.Join(aligns, "") + "@{}}\n\\toprule\n")
	if p.grouped() {
		var cells []string
		under := ""
		for _, s := range p.spans() {
			lines, _ := p.heading(s)
			cell, trim := "", "lr"
			if s.heading != "" {
				align := "c"
				if s.first+s.size == len(p.Columns) {
					align, trim = "c@{}", "l"
				}
				cell = fmt.Sprintf(`\multicolumn{%d}{%s}{%s}`, s.size, align, f.stacked(lines, "c", "b"))
				under += fmt.Sprintf(`\cmidrule(%s){%d-%d}`, trim, s.first+1, s.first+s.size)
			}
			cells = append(cells, cell)
		}
		b.WriteString(strings.Join(cells, " & ") + " \\\\\n" + under + "\n")
	}
	row(p.header(), "b")
	b.WriteString("\\midrule\n")
	for _, whole := range p.Rows {
		cells, note := p.cells(whole)
		row(cells, "t")
		if note != "" { // it has no width of its own, which would all go to the last column
			fmt.Fprintf(&b, "\\rlap{\\quad\\itshape %s} \\\\\n\\addlinespace[2pt]\n", f.stacked(p.noteLines(note), "l", "t"))
		}
	}
	return b.String() + "\\bottomrule\n" + end
}

// stacked puts the lines of a wrapped cell in a tabular of its own, anchored at its top ("t") or bottom ("b").
func (latex) stacked(lines []string, align, anchor string) string {
	text := strings.Join(generic.Map(lines, escapeLaTeX), `\\`)
	if len(lines) == 1 {
		return text
	}
	return `\begin{tabular}[` + anchor + "]{@{}" + align + "@{}}" + text + `\end{tabular}`
}
