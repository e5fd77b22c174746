// Package grid finds the rows and cells of tables in text: Markdown, HTML, or what a spreadsheet saves or copies.
package grid

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A Cell is plain text without spaces at its ends, and where it was written.
type Cell struct {
	Text  string
	Place rules.Place
	Links []Link // those within its text, in order

	Repeated bool // it is the cell above, which spans several rows
}

// A Link is words of a cell that lead elsewhere. Its target is as written, such as "#loot", "loot.md" or, of
// Obsidian's [[Loot#^gems|gems]], "Loot#^gems".
type Link struct{ Text, Target string }

// A Row is cells from left to right. It may be shorter than others.
type Row []Cell

// At gives a column's cell, which is empty past the row's end.
func (r Row) At(column int) Cell {
	switch {
	case column < len(r):
		return r[column]
	case len(r) == 0:
		return Cell{}
	}
	return Cell{Place: r[len(r)-1].Place}
}

// Filled gives the cells that are not empty.
func (r Row) Filled() Row {
	return slices.DeleteFunc(slices.Clone(r), func(c Cell) bool { return c.Text == "" })
}

// A Grid is rows, none of them empty. A spreadsheet's has its titles and notes among them.
type Grid struct {
	Title string // the heading or caption above a table in Markdown
	Above []Line // the text between the heading or table before, and this one
	Rows  []Row
	Err   error // set if some of its rows could not be read
}

// A Line is one of a paragraph or a list. That of a numbered item begins with its number.
type Line struct {
	Cell
	Opens  bool // it is the first of its paragraph or item
	Bullet bool // it is the first of an item that has no number
	Nested bool // it is in a list within a list, or in a later paragraph of an item
}

// ErrQuote is the fault of a spreadsheet's text whose cells cannot be told apart.
var ErrQuote = errors.New(`a quotation mark is out of place; put the whole cell in quotation marks, and write one inside it as ""`)

// Read gives each table of a Markdown text, or else the text as one grid of cells parted by tabs, semicolons, commas or
// bars. The text begins on the line after origin's.
func Read(origin rules.Place, text string) []Grid {
	if MayHaveMarkup(text) {
		if grids := slices.DeleteFunc(ReadMarkdown(origin, text), Grid.IsText); len(grids) > 0 {
			return grids
		}
	}
	return []Grid{ReadSheet(origin, text)}
}

// MayHaveMarkup is false of a text that can have no table of Markdown or HTML.
func MayHaveMarkup(text string) bool {
	return strings.Contains(text, "|") || strings.Contains(text, "<table") || strings.Contains(text, "<TABLE")
}

// IsText reports whether a grid only holds text that no table follows.
func (g Grid) IsText() bool { return g.Rows == nil && g.Err == nil }

// ReadSheet reads cells that are parted by tabs, semicolons, commas or bars.
func ReadSheet(origin rules.Place, text string) Grid {
	text = content(text)
	rows, err := readSeparated(origin, text, findSeparator(text))
	return Grid{Rows: rows, Err: err}
}

var (
	codeFence = generic.Pattern("(?m)^```.*$")
	// frontMatter finds the settings that notes, sites and the Homebrewery keep above a text.
	frontMatter = generic.Pattern(`^\s*(?:---[ \t]*\n(?:\s*(?:#.*\n\s*)*["\w][^\n:|]*:(?s:.*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)|` +
		`\+\+\+\n(?s:.*?)\n\+\+\+\n|` + "(?:```(?:metadata|css)\n(?s:.*?)```\\s*)+)")
)

// content gives a text without what only wraps it. Its lines keep their numbers.
func content(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	matter := frontMatter().FindString(text)
	text = strings.Repeat("\n", strings.Count(matter, "\n")) + text[len(matter):]
	if strings.HasPrefix(text, "```") { // copied from a chat
		text = codeFence().ReplaceAllString(text, "")
	}
	return text
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// findSeparator gives the one that parts the most rows. Of equals it takes the one that is rarest in prose.
func findSeparator(text string) rune {
	best, most := ',', 0
	for _, separator := range "\t|;," {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		reader, parted := newReader(text, separator), 0
		for {
			record, err := reader.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			if len(record) > 1 || len(record) == 1 && errors.Is(err, csv.ErrBareQuote) {
				parted++
			}
		}
		if parted > most {
			best, most = separator, parted
		}
	}
	return best
}

func readSeparated(origin rules.Place, text string, separator rune) ([]Row, error) {
	reader, lines := newReader(text, separator), strings.Split(text, "\n")
	var rows []Row
	for {
		row, err := readRow(reader, origin)
		fault, _ := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case errors.Is(err, csv.ErrBareQuote) && fault.StartLine == fault.Line: // as in: 3,A voice says "no"
			lenient := newReader(lines[fault.Line-1], separator)
			lenient.LazyQuotes = true
			if row, err = readRow(lenient, origin.At(origin.Line+fault.Line-1, 0)); err != nil {
				return rows, origin.At(origin.Line+fault.Line, 1).Wrap(ErrQuote)
			}
		case err != nil:
			return rows, origin.At(origin.Line+fault.StartLine, 1).Wrap(ErrQuote)
		}
		for len(row) > 0 && row[len(row)-1].Text == "" {
			row = row[:len(row)-1]
		}
		if len(row) > limits.TableColumns {
			return rows, tooWide(row[0].Place)
		}
		if len(row) > 0 {
			rows = append(rows, row)
		}
	}
}

func tooWide(place rules.Place) error {
	return place.Errorf("this row has more than the limit of %d columns", limits.TableColumns)
}

func readRow(reader *csv.Reader, origin rules.Place) (Row, error) {
	record, err := reader.Read()
	row := make(Row, len(record))
	for i, text := range record {
		line, column := reader.FieldPos(i)
		row[i] = Cell{Text: strings.TrimSpace(text), Place: origin.At(origin.Line+line, column)}
	}
	return row, err
}
