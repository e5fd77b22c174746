package grid

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"portent/rules"
	"portent/rules/core/generic"
)

// A document is Markdown that is being read.
type document struct {
	*source
	grids   []Grid
	heading string
	caption string // the last paragraph, if it is a line in bold
	lines   []Line // since the last grid
}

// ReadMarkdown gives the tables of a text in order, those in HTML too. Text that no table follows is a grid with no rows.
func ReadMarkdown(origin rules.Place, written string) []Grid {
	s, err := newSource(origin, written)
	if err != nil {
		return []Grid{{Err: err}}
	}
	d := &document{source: s}
	d.readBlocks(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(s.text)), false)
	d.setHeading("")
	return d.grids
}

func (d *document) setHeading(heading string) {
	if d.lines != nil {
		d.grids = append(d.grids, Grid{Title: d.heading, Above: d.lines})
	}
	d.heading, d.caption, d.lines = heading, "", nil
}

func (d *document) addTable(g Grid) {
	if g.IsText() {
		return
	}
	g.Title, g.Above = cmp.Or(g.Title, d.caption, d.heading), d.lines
	d.grids, d.caption, d.lines = append(d.grids, g), "", nil
}

func (d *document) readBlocks(parent ast.Node, nested bool) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			if n.Lines().Len() > 1 { // lines with a rule under the last
				d.readParagraph(n, nested)
			} else {
				d.setHeading(d.cell(n).Text)
			}
		case *ast.Paragraph, *ast.TextBlock:
			d.readParagraph(n, nested || parent.Kind() == ast.KindListItem && n.PreviousSibling() != nil)
		case *ast.List:
			d.readList(n, nested || parent.Kind() == ast.KindListItem)
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			d.readCode(n, nested)
		case *ast.HTMLBlock:
			d.readHTML(n.Lines().At(0).Start, n.Lines().At(n.Lines().Len()-1).Stop)
		case *tables.Table:
			d.addTable(d.table(n))
		default:
			d.readBlocks(n, nested)
		}
	}
}

func (d *document) readParagraph(paragraph ast.Node, nested bool) {
	if paragraph.Lines().Len() == 0 {
		return
	}
	for i, cell := range d.inlineLines(paragraph) {
		cell.Place = d.place(paragraph.Lines().At(min(i, paragraph.Lines().Len()-1)).Start)
		if cell.Text != "" && !blockID().MatchString(cell.Text) {
			d.lines = append(d.lines, Line{Cell: cell, Opens: i == 0, Nested: nested})
		}
	}
	if d.caption = ""; isCaption(paragraph) {
		d.caption = d.cell(paragraph).Text
	}
}

// isCaption reports whether a block is a line in bold and nothing else.
func isCaption(n ast.Node) bool {
	emphasis, ok := n.FirstChild().(*ast.Emphasis)
	return ok && emphasis.Level == 2 && n.ChildCount() == 1 && n.Parent().Kind() != ast.KindListItem
}

func (d *document) readCode(code ast.Node, nested bool) {
	for i := range code.Lines().Len() {
		line := code.Lines().At(i)
		if written := strings.TrimSpace(string(line.Value(d.text))); written != "" {
			d.lines = append(d.lines, Line{Cell: Cell{Text: written, Place: d.place(line.Start)}, Opens: i == 0, Nested: nested})
		}
	}
}

// readList keeps the numbers that were written, unless they are all the same, which leaves the counting to Markdown.
func (d *document) readList(list *ast.List, nested bool) {
	var opening []int // the line of each item
	var numbers []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		at, grids := len(d.lines), len(d.grids)
		d.readBlocks(item, nested)
		if len(d.grids) > grids { // it held a table or a heading, so the list is an outline
			opening, numbers = nil, nil
			continue
		}
		start := d.lineAt(max(0, item.Pos())).start
		if at == len(d.lines) {
			d.lines = append(d.lines, Line{Cell: Cell{Place: d.place(start)}, Opens: true, Nested: nested})
		}
		d.lines[at].Bullet = !list.IsOrdered()
		if list.IsOrdered() {
			opening, numbers = append(opening, at), append(numbers, string(itemNumber().Find(d.text[start:min(start+maxIndent, len(d.text))])))
		}
	}
	counted := !slices.ContainsFunc(numbers, func(number string) bool { return number != numbers[0] })
	for i, at := range opening {
		if counted && len(numbers) > 1 {
			numbers[i] = strconv.Itoa(list.Start + i)
		}
		d.lines[at].Text = numbers[i] + ". " + d.lines[at].Text
	}
}

const maxIndent = 100

var (
	itemNumber = generic.Pattern(`\d+`)
	// blockID is the line by which Obsidian names what stands above it.
	blockID = generic.Pattern(`^\^[\w-]+$`)
)

func (d *document) table(table ast.Node) Grid {
	var g Grid
	for r := table.FirstChild(); r != nil; r = r.NextSibling() {
		var row Row
		for n := r.FirstChild(); n != nil && n.Lines().Len() > 0; n = n.NextSibling() {
			cell, written := d.cell(n), n.Lines().At(0)
			cell.Place = d.place(written.Start)
			if strings.HasSuffix(cell.Text, "^") && d.text[written.Stop] == '|' && len(g.Rows) > 0 {
				cell = g.spanDown(len(row), cell)
			}
			row = append(row, cell)
		}
		if len(row.Filled()) > 0 {
			g.Rows = append(g.Rows, row)
		}
	}
	return g
}

// spanDown joins a cell that ends in "^|", as the Homebrewery marks it, to the one above.
func (g Grid) spanDown(column int, cell Cell) Cell {
	above := g.Rows[len(g.Rows)-1].At(column)
	more := strings.TrimSpace(strings.TrimSuffix(cell.Text, "^"))
	cell.Text, cell.Links, cell.Repeated = strings.TrimSpace(above.Text+" "+more), slices.Concat(above.Links, cell.Links), true
	for i := len(g.Rows) - 1; i >= 0 && more != "" && column < len(g.Rows[i]); i-- {
		if g.Rows[i][column].Text = cell.Text; !g.Rows[i][column].Repeated {
			break
		}
	}
	return cell
}
