package table

import (
	"slices"
	"strings"

	"portent/rules/core/generic"
)

const terminalWidth = 100

type terminal struct{}

func (f terminal) heading(text string) string {
	return f.paragraph(text) + strings.Repeat("═", min(width(text), terminalWidth)) + "\n"
}

func (terminal) paragraph(text string) string {
	return strings.Join(inDigits(terminalWidth, 0).wrap(text, terminalWidth), "\n") + "\n"
}

func (f terminal) table(t Table) string {
	var b strings.Builder
	if t.Title != "" {
		b.WriteString(f.paragraph(t.Title))
	}
	// Each cell is padded by a space on both sides, and a third stands between cells.
	for i, p := range inDigits(terminalWidth-2, 3).fit(t) {
		if i > 0 {
			b.WriteString("\n")
		}
		for line := range strings.Lines(f.grid(p)) {
			b.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
	}
	for _, note := range t.Notes {
		b.WriteString(f.paragraph(note))
	}
	return b.String()
}

// grid gives a part's headings, its header, a rule and its rows. Each column is as wide as its text.
func (f terminal) grid(p part) string {
	header := p.wrapped(p.header())
	height := tallest(header)
	for i, lines := range header { // all end on the same line
		header[i] = append(make([]string, height-len(lines)), lines...)
	}
	rows := append([][][]string{header}, generic.Map(p.Rows, p.wrapped)...)
	widths := make([]int, len(p.Columns))
	for i, c := range p.Columns {
		if c.Group != "" { // it takes all its room, which its heading may need
			widths[i] = p.widths[i]
		}
		for _, row := range rows {
			widths[i] = max(widths[i], slices.Max(generic.Map(row[i], width)))
		}
	}
	p.widths = widths
	var b strings.Builder
	b.WriteString(f.spans(p))
	for r, row := range rows {
		for line := range tallest(row) {
			for i, cell := range row {
				text := ""
				if line < len(cell) {
					text = cell[line]
				}
				before, after := "", strings.Repeat(" ", widths[i]-width(text))
				if p.Columns[i].Numeric {
					before, after = after, before
				}
				b.WriteString(" " + before + text + after + "  ")
			}
			b.WriteString("\n")
		}
		if r == 0 {
			b.WriteString(strings.Repeat("─", p.total(widths)+2) + "\n")
		}
	}
	return b.String()
}

// spans gives the lines above a grid's header, with each heading centred in a rule.
func (terminal) spans(p part) string {
	if !p.grouped() {
		return ""
	}
	var rows []string
	indent := 1
	for _, s := range p.spans() {
		lines, room := p.heading(s)
		if s.heading == "" {
			lines = nil
		}
		for i, line := range lines {
			if i == len(rows) {
				rows = append(rows, "")
			}
			side := (room - width(line)) / 2
			rule := strings.Repeat("─", max(0, side-1)) + strings.Repeat(" ", min(1, side))
			rows[i] += strings.Repeat(" ", indent-width(rows[i])) + rule + line + strings.Repeat(" ", min(1, side)) + strings.TrimSpace(rule)
		}
		indent += room + p.gap
	}
	return strings.Join(rows, "\n") + "\n"
}

// wrapped gives the lines of each cell of a row.
func (p part) wrapped(row []string) [][]string {
	cells := make([][]string, len(row))
	for i, cell := range row {
		cells[i] = p.wrap(cell, p.widths[i])
	}
	return cells
}

func tallest(cells [][]string) int {
	return slices.Max(generic.Map(cells, func(lines []string) int { return len(lines) }))
}

// Figures lines up rows of a label, a figure and what follows it, with no header. Their text must be clean.
func Figures(rows [][]string) string {
	labels, figures := 0, 0
	for _, row := range rows {
		labels, figures = max(labels, width(row[0])), max(figures, width(row[1]))
	}
	var b strings.Builder
	for _, row := range rows {
		gap := strings.Repeat(" ", labels-width(row[0])+3+figures-width(row[1]))
		b.WriteString(strings.TrimRight(row[0]+gap+row[1]+"  "+row[2], " ") + "\n")
	}
	return b.String()
}
