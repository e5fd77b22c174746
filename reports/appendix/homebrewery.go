package appendix

import (
	"encoding/base64"
	"fmt"
	"strings"

	"portent/reports/chart/canvas"
	"portent/reports/table"
)

// Lengths in Homebrewery's default theme, in millimetres. The height is kept a little short, since the rest are estimates.
const (
	brewColumn, brewHeight = 84.5, 240.0
	brewSpace              = 3.5       // between blocks
	brewType, brewLeading  = 3.4, 1.25 // of a paragraph; the second is a ratio
)

// brew is Homebrewery's Markdown. That site flows no text from page to page and can show no local file, so a document
// has its own breaks, and holds its pictures.
type brew struct {
	Document
	strings.Builder
	pending         string  // a heading, which goes with the block after it
	pendingHeight   float64 // its height
	used            float64 // the height of the column so far
	column          int
	figures, tables int
}

// room is the width of the text.
func (b *brew) room() float64 {
	if b.wide() {
		return pageText
	}
	return brewColumn
}

// height estimates that of text in type of some size, in millimetres.
func (b *brew) height(text string, size float64) float64 {
	return float64(table.Lines(text, b.room(), size*canvas.MM)) * brewLeading * size
}

func (b *brew) wide() bool { return b.Width > brewColumn }

// block adds Markdown that is not to be broken, in the next column if this one lacks the room.
func (b *brew) block(markdown string, height float64) {
	markdown, height = b.pending+markdown, b.pendingHeight+height+brewSpace
	if b.pending, b.pendingHeight = "", 0; b.used > 0 && b.used+height > brewHeight {
		if b.used, b.column = 0, b.column+1; b.wide() || b.column%2 == 0 {
			b.WriteString("\\page\n\n")
		} else {
			b.WriteString("\\column\n\n")
		}
	}
	if b.used += height; b.wide() {
		markdown = "{{wide\n" + markdown + "}}\n"
	}
	b.WriteString(markdown + "\n")
}

func (b *brew) heading(text, _ string) {
	b.pending += "### " + table.Escape(table.Markdown, text) + "\n\n"
	b.pendingHeight += b.height(text, 5.75)
}

// paragraph cuts a long one at the foot of each column, or the site would run it on and push what follows off the page.
func (b *brew) paragraph(text string) {
	const fewestLines = 4 // at the foot of a column
	for text != "" {
		lines := int((brewHeight - b.used - b.pendingHeight - brewSpace) / (brewLeading * brewType))
		if lines < fewestLines {
			lines = int((brewHeight - b.pendingHeight - brewSpace) / (brewLeading * brewType))
		}
		var head string
		head, text = table.CutLines(text, b.room(), brewType*canvas.MM, max(lines, fewestLines))
		b.block(table.Paragraph(table.Markdown, head), b.height(head, brewType))
	}
}

func (b *brew) note(text string) { b.paragraph(text) }

// caption gives a heading, which the site lets a link point to, and its height.
func (b *brew) caption(kind string, count *int, text string) (string, float64) {
	*count++
	text = fmt.Sprintf("%s %d: %s", kind, *count, text)
	return "##### " + table.Escape(table.Markdown, text) + "\n\n", b.height(text, 4.23)
}

func (b *brew) chart(c Chart) {
	caption, height := b.caption("Figure", &b.figures, c.Caption)
	b.block(fmt.Sprintf("%s![Figure %d](data:image/svg+xml;base64,%s)\n", caption, b.figures, base64.StdEncoding.EncodeToString(c.SVG())),
		height+c.Height/canvas.MM)
}

func (b *brew) table(t LabelledTable, pieces []table.Piece) {
	const row = 4.4
	caption, height := b.caption("Table", &b.tables, t.Title)
	for _, p := range pieces {
		b.block(caption+p.Markup, height+row*float64(p.Lines))
		caption, height = "", 0
	}
}

func (b *brew) finish() string { return b.String() + b.pending }
