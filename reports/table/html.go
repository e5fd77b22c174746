package table

import (
	"fmt"
	"html"
	"strings"
)

// hypertext is HTML to paste into a page. Cells that hold figures have the class "num".
type hypertext struct{}

func (hypertext) heading(text string) string   { return "<h2>" + html.EscapeString(text) + "</h2>\n" }
func (hypertext) paragraph(text string) string { return "<p>" + html.EscapeString(text) + "</p>\n" }

func (hypertext) table(t Table) string {
	var b strings.Builder
	// The align attribute works with no style sheet, and under a policy that forbids inline styles.
	aligns := alignments(t, ` align="left"`, ` align="right" class="num"`)
	row := func(tag, attributes string, cells []string) {
		b.WriteString("<tr>")
		for i, cell := range cells {
			fmt.Fprintf(&b, "<%s%s%s>%s</%[1]s>", tag, attributes, aligns[i], html.EscapeString(cell))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("<table>\n")
	if t.Title != "" {
		b.WriteString("<caption>" + html.EscapeString(t.Title) + "</caption>\n")
	}
	b.WriteString("<thead>\n")
	if t = t.underSpans(); t.grouped() {
		b.WriteString("<tr>")
		for _, s := range t.spans() {
			fmt.Fprintf(&b, `<th colspan="%d" scope="colgroup">%s</th>`, s.size, html.EscapeString(s.heading))
		}
		b.WriteString("</tr>\n")
	}
	row("th", ` scope="col"`, t.header())
	b.WriteString("</thead>\n<tbody>\n")
	for _, cells := range t.Rows {
		row("td", "", cells)
	}
	b.WriteString("</tbody>\n</table>\n")
	for _, note := range t.Notes {
		b.WriteString(`<p class="note">` + html.EscapeString(note) + "</p>\n")
	}
	return b.String()
}
