package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/rules/core/generic"
)

// typst writes all text as string literals, in which Typst reads no markup.
type typst struct{}

func (typst) heading(text string) string   { return "#heading(" + typstString(text) + ")\n" }
func (typst) paragraph(text string) string { return "#par(" + typstString(text) + ")\n" }

func (f typst) table(t Table) string {
	var b strings.Builder
	if t.Title != "" {
		fmt.Fprintf(&b, "#block(sticky: true, strong(%s))\n", typstString(t.Title))
	}
	for _, p := range f.parts(t) {
		b.WriteString("#" + f.piece(p) + "\n")
	}
	for _, note := range t.Notes {
		fmt.Fprintf(&b, "#par(text(size: 0.85em, %s))\n", typstString(note))
	}
	return b.String()
}

// parts may be long: Typst breaks a table across pages under its header, and wraps cells itself.
func (typst) parts(t Table) []part {
	if t.Width > 0 {
		return generic.Map(typeset(t.Width, Size).fitPage(t), func(p part) part { p.Width = t.Width; return p })
	}
	return inDigits(84, 2).fit(t) // its default page is about 88 digits wide
}

func (typst) piece(p part) string {
	var b strings.Builder
	list := func(cells []string) string { return strings.Join(generic.Map(cells, typstString), ", ") }
	fmt.Fprintf(&b, "table(\n  columns: %s,\n  stroke: none,\n", typstColumns(p))
	fmt.Fprintf(&b, "  align: (%s,),\n", strings.Join(alignments(p.Table, "left", "right"), ", "))
	if p.Width > 0 {
		b.WriteString("  inset: (x: 0.45em, y: 0.33em),\n")
	}
	b.WriteString("  table.header(table.hline(stroke: 0.8pt),\n    ")
	for _, s := range p.spans() {
		if s.heading != "" {
			fmt.Fprintf(&b, "table.cell(colspan: %d, align: center + bottom, stroke: (bottom: 0.3pt), %s), ", s.size, typstString(s.heading))
		} else if p.grouped() {
			b.WriteString(`"", `)
		}
	}
	for i, align := range alignments(p.Table, "left", "right") {
		fmt.Fprintf(&b, "table.cell(align: %s + bottom, %s), ", align, typstString(p.Columns[i].Title))
	}
	b.WriteString("table.hline(stroke: 0.4pt)),\n")
	for _, row := range p.Rows {
		cells, note := p.cells(row)
		fmt.Fprintf(&b, "  %s,\n", list(cells))
		if note != "" {
			fmt.Fprintf(&b, "  table.cell(colspan: %d, align: left, inset: (left: 1.45em, top: 0.1em, bottom: 0.7em), emph(%s)),\n", len(cells), typstString(note))
		}
	}
	b.WriteString("  table.hline(stroke: 0.8pt),\n)")
	if p.Width > 0 {
		return fmt.Sprintf("text(size: %dpt, { set par(justify: false, leading: 0.4em); %s })", Size, &b)
	}
	return b.String()
}

// typstColumns shares the room among the columns of prose that wrap, which Typst would give equal widths. In a table
// with text under its rows, all columns share it.
func typstColumns(p part) string {
	widths, shared := slices.Repeat([]string{"auto"}, len(p.Columns)), false
	for i, c := range p.Columns {
		wraps := c.Movable && slices.ContainsFunc(p.Rows, func(row []string) bool { return p.width(row[i]) > p.widths[i] })
		if wraps || p.noted {
			widths[i], shared = fmt.Sprintf("%dfr", p.widths[i]+p.gap), true
		}
	}
	if !shared {
		return strconv.Itoa(len(widths))
	}
	return "(" + strings.Join(widths, ", ") + ",)"
}

func typstString(text string) string {
	text = strings.ReplaceAll(text, `\`, `\\`)
	return `"` + strings.ReplaceAll(text, `"`, `\"`) + `"`
}
