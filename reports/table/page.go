package table

import (
	"slices"
	"strings"
	"unicode"

	"portent/rules"
	"portent/rules/core/generic"
)

// Size is that of the type, in points, in a table that has a Width.
const Size = 8

// em is the size of a type, in the unit of typeWidth.
const em = 20

// typeset is the room in a width of millimetres, for type of some size.
func typeset(mm, size float64) measure {
	return measure{page: int(mm * 72 / 25.4 / size * em), gap: em, digit: typeWidth("0"), width: typeWidth}
}

// Lines estimates how many text takes in a width of millimetres, in type of some points.
func Lines(text string, mm, size float64) int {
	m := typeset(mm, size)
	return len(m.wrap(text, m.page))
}

// CutLines parts text after so many of those lines.
func CutLines(text string, mm, size float64, count int) (head, rest string) {
	m, end := typeset(mm, size), 0
	lines := m.wrap(text, m.page)
	for _, line := range lines[:min(count, len(lines))] {
		end += strings.Index(text[end:], line) + len(line)
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// typeWidth errs on the wide side, since the book's font is not known.
func typeWidth(text string) int {
	total := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" ijlftr.,:;'!|()[]-", r):
			total += 7
		case strings.ContainsRune("mw", r):
			total += 17
		case strings.ContainsRune("MW%@—…", r) || width(string(r)) > 1:
			total += 20
		case unicode.IsUpper(r) || unicode.IsSymbol(r) || r == '&' || r == '#':
			total += 16
		default:
			total += 11
		}
	}
	return total
}

// fitPage is fit for a book's page. A table that is too wide is turned if it then needs fewer parts, and a long, narrow
// one is folded.
func (m measure) fitPage(t Table) []part {
	parts := m.fitMoving(t)
	if turned, ok := t.turned(); ok && len(parts) > 1 {
		if fewer := m.fit(turned); len(fewer) < len(parts) {
			t, parts = turned, fewer
		}
	}
	const fewestRows, mostFolds = 7, 5
	_, body, _ := m.columnWidths(t.underSpans())
	spacer := 2*m.gap + 1
	folds := min((m.page+spacer)/(m.total(body)+spacer), len(t.Rows)/fewestRows, mostFolds)
	if len(parts) > 1 || parts[0].noted || folds < 2 {
		return parts
	}
	parts = nil
	pages := (len(t.Rows) + folds*pageLines - 1) / (folds * pageLines)
	for rows := range slices.Chunk(t.Rows, (len(t.Rows)+pages-1)/pages) {
		parts = append(parts, m.fit(Table{Columns: t.Columns, Rows: rows}.folded(folds))...)
	}
	return parts
}

// turned swaps rows and columns, if the table is one column of labels and then figures.
func (t Table) turned() (Table, bool) {
	if t.Arranged || len(t.Columns) < 2 || t.Columns[0].Numeric || slices.ContainsFunc(t.Columns[1:], func(c Column) bool { return !c.Numeric }) {
		return t, false
	}
	side, spans := t.Columns[0].Title, t.spans()
	turned := t
	turned.Columns, turned.Rows = []Column{{}}, nil
	if len(spans) == 2 {
		turned.Columns[0].Title = spans[1].heading
	}
	for _, row := range t.Rows {
		turned.Columns = append(turned.Columns, Column{Title: row[0], Numeric: true, Group: side, Short: row[0]})
	}
	for i, c := range t.Columns[1:] {
		if len(spans) == 2 && c.Group != "" {
			c.Title = c.Short
		}
		turned.Rows = append(turned.Rows, append([]string{c.Title}, generic.Map(t.Rows, func(row []string) string { return row[i+1] })...))
	}
	return turned, true
}

// folded sets runs of the rows side by side, with an empty column between.
func (t Table) folded(folds int) Table {
	height := (len(t.Rows) + folds - 1) / folds
	out := Table{Rows: make([][]string, height)}
	for run := range slices.Chunk(t.Rows, height) {
		out.Columns = slices.Concat(out.Columns, []Column{{}}, t.Columns)
		for i := range out.Rows {
			cells := make([]string, 1+len(t.Columns))
			if i < len(run) {
				copy(cells[1:], run[i])
			}
			out.Rows[i] = append(out.Rows[i], cells...)
		}
	}
	return Table{Columns: out.Columns[1:], Rows: generic.Map(out.Rows, func(row []string) []string { return row[1:] })}
}

// pageLines is the most lines of rows in one piece of a table, where that cannot break across pages.
const pageLines = 44

// pages cuts the part into pieces of about the same number of lines, at most pageLines.
func (p part) pages() []part {
	heights := generic.Map(p.Rows, p.height)
	total := generic.Sum(heights, func(h int) int { return h })
	count := max(1, (total+pageLines-1)/pageLines)
	pages, used := []part{p}, 0
	pages[0].Rows = nil
	for i, row := range p.Rows {
		if used > 0 && used+heights[i] > pageLines || used*count >= total {
			pages, used = append(pages, part{Table{Columns: p.Columns}, p.measure, p.widths, p.noted}), 0
		}
		last := &pages[len(pages)-1]
		last.Rows, used = append(last.Rows, row), used+heights[i]
	}
	return pages
}

// height is the number of lines in a row.
func (p part) height(row []string) int {
	cells, note := p.cells(row)
	return tallest(p.wrapped(cells)) + len(p.noteLines(note))
}

// A Piece is a table, or some of its rows or columns under their header, with no title or notes.
type Piece struct {
	Markup string
	Lines  int // about how tall it is
}

// A typesetter is a writer that can give a table in pieces.
type typesetter interface {
	parts(Table) []part
	piece(part) string
}

// FacingAlike gives tables that Pieces will not turn. Those with the same columns of figures are all turned, or none is,
// whichever makes fewer pieces of them.
func FacingAlike(f Format, tables []Table) []Table {
	across := func(t Table) string {
		return strings.Join(generic.Map(t.spans(), func(s span) string { return s.heading }), "\n")
	}
	saved := map[string]int{}
	for _, t := range tables {
		if turned, ok := t.turned(); ok {
			m := typeset(t.Width, typeSize(f))
			saved[across(t)] += len(m.fit(t)) - len(m.fit(turned))
		}
	}
	return generic.Map(tables, func(t Table) Table {
		if turned, ok := t.turned(); ok && saved[across(t)] > 0 {
			t = turned
		}
		t.Arranged = true
		return t
	})
}

// typeSize is that of a table with a Width, in points.
func typeSize(f Format) float64 {
	if f == Markdown || f == Homebrewery {
		return 9 // as in Homebrewery's default theme
	}
	return Size
}

// Pieces sets a table in LaTeX, Typst or Homebrewery, for a document that gives it a caption of its own.
func Pieces(f Format, t Table) ([]Piece, error) {
	t, err := t.cleaned()
	if err != nil {
		return nil, err
	}
	setter := f.writer().(typesetter)
	return generic.Map(setter.parts(t), func(p part) Piece {
		header := tallest(p.wrapped(p.header())) + 2*rules.Count(p.grouped())
		return Piece{setter.piece(p), header + generic.Sum(p.Rows, p.height)}
	}), nil
}

func paged(parts []part) []part { return generic.FlatMap(parts, part.pages) }
