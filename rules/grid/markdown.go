package grid

import (
	"bytes"
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"portent/rules"
)

// A document is Markdown that is being read.
type document struct {
	origin rules.Place
	source []byte
	starts []int // the offset of each line
}

// Markdown's limits keep its parser, which pads every row and rereads long lines, quick and small.
const (
	maxLine  = 10_000
	maxCells = 200_000
)

// newDocument checks the limits. It leaves out prose on lines past the limit, such as a picture's data.
func newDocument(origin rules.Place, source string) (document, error) {
	d := document{origin: origin}
	cells, columns := 0, 0 // the most that a table could have, of the lines since an empty one
	for line := range strings.Lines(source) {
		d.starts = append(d.starts, len(d.source))
		bars := strings.Count(line, "|") - strings.Count(line, `\|`)
		if columns = max(columns, bars); strings.TrimSpace(line) == "" {
			columns = 0
		}
		cells += columns
		switch place := d.place(len(d.source)); {
		case bars > MaxColumns+1:
			return d, tooWide(place)
		case cells > maxCells:
			return d, place.Errorf("the tables have more than the limit of %d cells", maxCells)
		case len(line) > maxLine && bars > 0:
			return d, place.Errorf("this row is longer than the limit of %d bytes", maxLine)
		case len(line) > maxLine:
			line = "\n"
		}
		d.source = append(d.source, line...)
	}
	return d, nil
}

func readMarkdown(origin rules.Place, source string) []Grid {
	d, err := newDocument(origin, source)
	if err != nil {
		return []Grid{{Err: err}}
	}
	var grids []Grid
	title := ""
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(d.source))
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the walker gives no error
		switch {
		case !entering:
		case n.Kind() == ast.KindHeading:
			title = d.text(n)
		case n.Kind() == tables.KindTable && isCaption(n.PreviousSibling()):
			grids = append(grids, d.table(n, d.text(n.PreviousSibling())))
		case n.Kind() == tables.KindTable:
			grids = append(grids, d.table(n, title))
		}
		return ast.WalkContinue, nil
	})
	return grids
}

// isCaption reports whether a block is a line in bold and nothing else.
func isCaption(n ast.Node) bool {
	if n == nil || n.ChildCount() != 1 {
		return false
	}
	emphasis, ok := n.FirstChild().(*ast.Emphasis)
	return ok && emphasis.Level == 2
}

func (d document) place(offset int) rules.Place {
	line, _ := slices.BinarySearch(d.starts, offset+1)
	return d.origin.At(d.origin.Line+line, offset-d.starts[line-1]+1)
}

func (d document) table(table ast.Node, title string) Grid {
	g := Grid{Title: title}
	for r := table.FirstChild(); r != nil; r = r.NextSibling() {
		var row Row
		for cell := r.FirstChild(); cell != nil && cell.Lines().Len() > 0; cell = cell.NextSibling() {
			row = append(row, d.cell(cell, d.place(cell.Lines().At(0).Start)))
		}
		if len(row.Filled()) > 0 {
			g.Rows = append(g.Rows, row)
		}
	}
	if next := table.NextSibling(); next != nil && next.Lines().Len() > 0 && next.Kind() != ast.KindFencedCodeBlock {
		if line := next.Lines().At(0); looksLikeRow().Match(bytes.TrimSpace(line.Value(d.source))) {
			g.Err = d.place(line.Start).Errorf("an empty line or an indent cuts this row off from the table above; delete that")
		}
	}
	return g
}

var (
	looksLikeRow = rules.Pattern(`^\||^\d[^|]{0,12}\|`)
	// wikiLink finds [[page]] and [[page|text]], as Obsidian writes links.
	wikiLink = rules.Pattern(`\[\[(?:([^\[\]|]*)\|)?([^\[\]|]*)\]\]`)
)

// text gives what a reader sees of a block, without emphasis, links' addresses or tags.
func (d document) text(block ast.Node) string { return d.cell(block, rules.Place{}).Text }

func (d document) cell(block ast.Node, place rules.Place) Cell {
	var b strings.Builder
	var links []Link
	linkStart := 0
	_ = ast.Walk(block, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the walker gives no error
		if link, ok := n.(*ast.Link); ok && entering {
			linkStart = b.Len()
		} else if ok {
			links = append(links, Link{b.String()[linkStart:], string(link.Destination)})
		}
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Text:
			if n.IsRaw() {
				b.Write(n.Value(d.source))
			} else {
				b.WriteString(html.UnescapeString(string(util.UnescapePunctuations(n.Value(d.source)))))
			}
		case *ast.AutoLink:
			b.Write(n.Label(d.source))
		case *ast.RawHTML:
			b.WriteString(WithoutTags(string(n.Segments.Value(d.source))))
		}
		return ast.WalkContinue, nil
	})
	for _, match := range wikiLink().FindAllStringSubmatch(b.String(), -1) {
		links = append(links, Link{match[2], cmp.Or(match[1], match[2])})
	}
	return Cell{strings.Join(strings.Fields(wikiLink().ReplaceAllString(b.String(), "$2")), " "), place, links}
}

var (
	breakingTag = rules.Pattern(`(?i)</?(br|p|div|li|ul|ol|h\d|hr|table|tbody|tr|td|th|section|blockquote)(\s[^>]*)?/?>`)
	inlineTag   = rules.Pattern(`(?i)</?(a|b|i|u|s|em|strong|span|sub|sup|small|code|mark|font|img|center)(\s[^>]*)?/?>|<!--.*?-->`)
)

// WithoutTags takes HTML's common tags out of text. Anything else in angle brackets, such as <name>, is the writer's own.
func WithoutTags(text string) string {
	return inlineTag().ReplaceAllString(breakingTag().ReplaceAllString(text, " "), "")
}
