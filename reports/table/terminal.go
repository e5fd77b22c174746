package table

import (
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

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
		for line := range strings.Lines(f.spans(p) + f.grid(p)) {
			b.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
	}
	for _, note := range t.Notes {
		b.WriteString(f.paragraph(note))
	}
	return b.String()
}

func (terminal) grid(p part) string {
	var b strings.Builder
	align := tw.CellAlignment{PerColumn: alignments(p.Table, tw.AlignLeft, tw.AlignRight)}
	grid := tablewriter.NewTable(&b,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone,
			Symbols: tw.NewSymbolCustom("rule").WithRow("─").WithCenter("─").WithColumn(" "),
		})),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimLine(tw.Off),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithHeaderAlignmentConfig(align),
		tablewriter.WithRowAlignmentConfig(align),
	)
	headers := p.wrapped(p.header())
	for i, c := range p.Columns {
		if c.Group != "" { // it takes all its room, which its heading may need
			headers[i][0] = strings.Repeat(" ", p.widths[i]-width(headers[i][0])) + headers[i][0]
		}
	}
	grid.Header(sitOnRule(headers))
	for _, row := range p.Rows {
		generic.MustDo(grid.Append(generic.Map(p.wrapped(row), joinLines)))
	}
	generic.MustDo(grid.Render())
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
		if s.heading == "" { // the grid makes it only as wide as its text
			lines, room = nil, 0
			for _, row := range append(slices.Clip(p.Rows), p.header()) {
				room = max(room, slices.Max(generic.Map(p.wrap(row[s.first], p.widths[s.first]), width)))
			}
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
	return joinLines(rows) + "\n"
}

// wrapped gives the lines of each cell of a row.
func (p part) wrapped(row []string) [][]string {
	cells := make([][]string, len(row))
	for i, cell := range row {
		cells[i] = p.wrap(cell, p.widths[i])
	}
	return cells
}

// sitOnRule pads headers from above, so that all end on the same line.
func sitOnRule(headers [][]string) []string {
	height := slices.Max(generic.Map(headers, func(lines []string) int { return len(lines) }))
	return generic.Map(headers, func(lines []string) string {
		return strings.Repeat(" \n", height-len(lines)) + joinLines(lines)
	})
}

func joinLines(lines []string) string { return strings.Join(lines, "\n") }
