package appendix

import (
	"fmt"
	"strings"

	"portent/reports/chart/canvas"
	"portent/reports/table"
)

type typst struct {
	Document
	strings.Builder
	headings int
}

func literal(text string) string { return table.Escape(table.Typst, text) }

func (t *typst) heading(text, label string) {
	t.headings++
	fmt.Fprintf(t, "\n#heading(depth: 2, %s) <%s>\n", literal(text), label)
}

func (t *typst) paragraph(text string) { t.WriteString(table.Paragraph(table.Typst, text)) }

func (t *typst) note(text string) {
	fmt.Fprintf(t, "#text(size: %dpt, par(%s))\n", table.Size, literal(text))
}

func (t *typst) chart(c Chart) {
	fmt.Fprintf(t, "#figure(caption: %s,\n  image(%s, width: %.5gmm, alt: %s)) <%s>\n",
		literal(c.Caption), literal(c.File), c.Width/canvas.MM, literal(c.Alt), c.Label)
}

func (t *typst) table(whole LabelledTable, pieces []table.Piece) {
	const short = 20 // lines of a table that is kept on one page
	for i, p := range pieces {
		if i == 0 {
			fmt.Fprintf(t, "#[#show figure: set block(breakable: %t)\n#figure(kind: table, caption: %s, %s) <%s>]\n",
				p.Lines > short, literal(whole.Title), p.Markup, whole.Label)
		} else {
			fmt.Fprintf(t, "#align(center, block(breakable: %t, %s))\n", p.Lines > short, p.Markup)
		}
	}
}

// In typstFrame, the document is alone if nothing stands before it, it has every heading, and the page is Typst's own.
const typstFrame = `// Compile this as it is, or #include it in a book, whose page it keeps to.
#assert(sys.version >= version(0, 12), message: "this appendix needs Typst 0.12 or later")
#context [
#let usual = page.margin == auto and page.columns == 1 and page.height != auto and calc.abs(page.height.mm() - 297) < 1
#let first = here().page() == 1 and here().position().y < 25.1mm
#let alone = usual and first and query(heading).len() == %d
#set page(width: %.5gmm, margin: (x: %.5gmm, y: %gmm), columns: %d) if alone
#set columns(gutter: %gmm) if alone
#set text(size: 10pt) if alone
#show figure.where(kind: table): set figure.caption(position: top)
#show figure.caption: it => block(sticky: it.position == top, text(size: 0.9em, it))
%s]
`

func (t *typst) finish() string {
	return fmt.Sprintf(typstFrame, t.headings, t.paper(), (t.paper()-t.text())/2, margin, t.columns(), gutter, t.String())
}
