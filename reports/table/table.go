// Package table writes tables of ready-made cells for terminals, spreadsheets and typesetters.
// Whatever a cell holds comes out as text, never as markup, a formula or a terminal command.
package table

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"portent/rules/core/generic"
)

// A Table is a grid of cells. A row with fewer cells than there are columns ends in empty ones.
type Table struct {
	Title   string
	Columns []Column
	Rows    [][]string
	Notes   []string
	// Width is the room on a book's page, in millimetres, that LaTeX, Typst and Markdown fit it to. Optional.
	Width float64
	// Arranged keeps its rows as rows, where a table that is too wide for a page might be turned.
	Arranged bool
}

// A Column heads one cell of each row.
type Column struct {
	Title   string
	Numeric bool // it holds figures, which align right
	// Group is a heading that it shares with its neighbours, and Short its title under that. Formats that can span
	// columns give these in place of Title.
	Group, Short string
	// Movable lets a typesetter set its cells under their rows, if the table has no room for them beside.
	Movable bool
}

// A Format is a way of writing tables, named as users type it.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	TSV      Format = "tsv"
	LaTeX    Format = "latex"
	Typst    Format = "typst"
	HTML     Format = "html"

	Homebrewery Format = "homebrewery" // Markdown whose headings span columns, for a document that is made for that site
)

// Formats lists those that a user can pick.
var Formats = []Format{Text, Markdown, CSV, TSV, LaTeX, Typst, HTML}

// Ext gives the format's file extension, with its dot.
func (f Format) Ext() string {
	short := map[Format]string{Text: "txt", Markdown: "md", LaTeX: "tex", Typst: "typ"}
	return "." + cmp.Or(short[f], string(f))
}

// A writer gives blocks of one format, each ending in a newline, from text that Clean has passed.
type writer interface {
	table(t Table) string
	heading(text string) string
	paragraph(text string) string
}

var writers = map[Format]writer{
	Markdown: markdown{}, Homebrewery: markdown{spanning: true},
	CSV: sheet{','}, TSV: sheet{'\t'},
	LaTeX: latex{}, Typst: typst{}, HTML: hypertext{},
}

func (f Format) writer() writer { return cmp.Or[writer](writers[f], terminal{}) }

// Write writes the tables with a blank line between them, in one call to w.
// A lone table in CSV or TSV is its header and rows alone, so that a program can read it.
func Write(w io.Writer, f Format, tables ...Table) error {
	blocks := make([]string, len(tables))
	for i, t := range tables {
		t, err := t.cleaned()
		if err != nil {
			return err
		}
		if len(tables) == 1 && (f == CSV || f == TSV) {
			t.Title, t.Notes = "", nil
		}
		blocks[i] = f.writer().table(t)
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// Heading gives text as the heading of a section, ending in one newline.
func Heading(f Format, text string) string { return f.writer().heading(Clean(text)) }

// Paragraph gives text as a paragraph, ending in one newline. Text is wrapped to 100 columns.
func Paragraph(f Format, text string) string { return f.writer().paragraph(Clean(text)) }

// Escape gives text to stand within a line of LaTeX or Markdown, or as a string in Typst's code.
func Escape(f Format, text string) string {
	switch text = Clean(text); f {
	case LaTeX:
		return escapeLaTeX(text)
	case Typst:
		return typstString(text)
	}
	return escapeMarkdown(text)
}

// Clean makes text one printable line. Tabs and line breaks become spaces; other control characters, and those that
// reorder the text around them, are spelt out, as in `\x1b`.
func Clean(text string) string {
	if text = strings.TrimSpace(text); !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
			b.WriteByte(' ')
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02x`, r)
		case r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069', r == '\ufffe', r == '\uffff':
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// cleaned returns a copy with clean text and full rows.
func (t Table) cleaned() (Table, error) {
	out := Table{Title: Clean(t.Title), Notes: generic.Map(t.Notes, Clean), Width: t.Width, Arranged: t.Arranged}
	for _, c := range t.Columns {
		out.Columns = append(out.Columns, Column{Clean(c.Title), c.Numeric, Clean(c.Group), Clean(c.Short), c.Movable})
	}
	for i, row := range t.Rows {
		spare := len(t.Columns) - len(row)
		if spare < 0 {
			return out, fmt.Errorf("table %q: row %d has %d cells for %d columns", t.Title, i+1, len(row), len(t.Columns))
		}
		out.Rows = append(out.Rows, append(generic.Map(row, Clean), make([]string, spare)...))
	}
	return out, nil
}

func (t Table) header() []string {
	return generic.Map(t.Columns, func(c Column) string { return c.Title })
}

// alignments gives left or right for each column.
func alignments[T any](t Table, left, right T) []T {
	return generic.Map(t.Columns, func(c Column) T {
		if c.Numeric {
			return right
		}
		return left
	})
}
