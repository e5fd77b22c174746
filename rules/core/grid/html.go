package grid

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// An htmlReader reads a block of HTML tag by tag, which keeps the place of each cell.
type htmlReader struct {
	*document
	offset int // of the tag at hand

	inside    html.Token // the tag that opened the text being read
	start     int        // its offset
	seen      strings.Builder
	links     []Link
	linkStart int
	target    string
	number    int // of the next item of a list, or 0 if they have none

	depth     int // of tables within tables, which are read as text
	grid      Grid
	row       Row
	spansLeft [limits.TableColumns + 1]int // by column, how many more rows the cell above covers
}

func (d *document) readHTML(start, stop int) {
	r := &htmlReader{document: d, offset: start, start: start}
	tokens := html.NewTokenizer(bytes.NewReader(d.text[start:stop]))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() { // the only error is the text's end
		raw := string(tokens.Raw())
		switch kind {
		case html.TextToken:
			r.seen.WriteString(WithoutEntities(raw))
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			r.readTag(tokens.Token(), raw)
		default: // a comment
		}
		r.offset += len(raw)
	}
	r.endText()
	r.endTable()
}

func (r *htmlReader) readTag(tag html.Token, raw string) {
	opens := tag.Type != html.EndTagToken
	switch name := tag.DataAtom; {
	case name == 0 && opens: // such as <name>, which is the writer's own
		r.seen.WriteString(raw)
	case name == atom.A && opens:
		r.linkStart, r.target = r.seen.Len(), attribute(tag, "href")
	case name == atom.A && r.target != "":
		r.links, r.target = append(r.links, Link{oneLine(r.seen.String()[r.linkStart:]), r.target}), ""
	case name == atom.Table && opens:
		if r.depth == 0 {
			r.endText()
		}
		r.depth++
	case name == atom.Table && r.depth > 0:
		if r.depth == 1 {
			r.endText()
			r.endTable()
		}
		r.depth--
	case r.depth == 1 && (name == atom.Td || name == atom.Th || name == atom.Tr || name == atom.Caption),
		r.depth == 0 && (name == atom.Style || name == atom.Script || name == atom.Title || breakingTag().MatchString(raw)):
		if r.endText(); opens {
			r.inside = tag
		}
		switch name {
		case atom.Tr:
			r.endRow()
		case atom.Ol, atom.Ul:
			r.number = 0
			if name == atom.Ol && opens {
				r.number = count(tag, "start")
			}
		default:
		}
	case breakingTag().MatchString(raw):
		r.seen.WriteByte(' ')
	}
}

func attribute(tag html.Token, name string) string {
	found, _ := generic.Find(tag.Attr, func(a html.Attribute) bool { return a.Key == name })
	return found.Val
}

// count reads an attribute such as colspan, which is 1 unless it is a greater number.
func count(tag html.Token, name string) int {
	if n, err := strconv.Atoi(attribute(tag, name)); err == nil && n > 1 {
		return n
	}
	return 1
}

// endText gives the text since the last tag of a block to the cell, heading or line that the tag opened.
func (r *htmlReader) endText() {
	cell := newCell(oneLine(strings.ReplaceAll(r.seen.String(), "**", "")), r.links)
	cell.Place = r.place(r.start)
	switch r.inside.DataAtom {
	case atom.Td, atom.Th:
		r.addCell(cell)
	case atom.Caption:
		r.grid.Title = cell.Text
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		r.setHeading(cell.Text)
	case atom.Style, atom.Script, atom.Title:
	default:
		isItem := r.inside.DataAtom == atom.Li
		if isItem && r.number > 0 {
			cell.Text = strconv.Itoa(r.number) + ". " + cell.Text
			r.number++
		}
		if cell.Text != "" && r.depth == 0 {
			r.lines = append(r.lines, Line{Cell: cell, Opens: r.inside.DataAtom != atom.Br, Bullet: isItem && r.number == 0})
		}
	}
	r.seen.Reset()
	r.inside, r.start, r.links, r.target = html.Token{}, r.offset, nil, ""
}

func (r *htmlReader) addCell(cell Cell) {
	r.repeatSpans()
	columns := count(r.inside, "colspan")
	switch {
	case columns > limits.TableColumns-len(r.row):
		r.grid.Err = cmp.Or(r.grid.Err, tooWide(cell.Place))
	case r.cells > limits.TableCells:
		r.grid.Err = cmp.Or(r.grid.Err, tooManyCells(cell.Place))
	default:
		for range columns {
			r.spansLeft[len(r.row)] = count(r.inside, "rowspan") - 1
			r.row, cell = append(r.row, cell), Cell{Place: cell.Place}
		}
	}
}

// repeatSpans adds the cells of the row above that reach down to the row's next columns.
func (r *htmlReader) repeatSpans() {
	for r.spansLeft[len(r.row)] > 0 && len(r.grid.Rows) > 0 {
		r.spansLeft[len(r.row)]--
		cell := r.grid.Rows[len(r.grid.Rows)-1].At(len(r.row))
		cell.Repeated = true
		r.row = append(r.row, cell)
	}
}

func (r *htmlReader) endRow() {
	if r.row == nil {
		return
	}
	r.repeatSpans()
	if r.cells += len(r.row); len(r.row.Filled()) > 0 {
		r.grid.Rows = append(r.grid.Rows, r.row)
	}
	r.row = nil
}

func (r *htmlReader) endTable() {
	r.endRow()
	r.addTable(r.grid)
	r.grid = Grid{}
	clear(r.spansLeft[:])
}
