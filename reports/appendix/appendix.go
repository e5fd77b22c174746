// Package appendix writes scenarios' prose, charts and tables as one document for a book, in Typst, LaTeX or
// Homebrewery's Markdown. The document stands alone, and can be included in another. Users' text stays text.
package appendix

import (
	"fmt"
	"io"

	"portent/reports/chart/canvas"
	"portent/reports/table"
	"portent/rules/core/generic"
)

// Formats are those that a document can be written in.
var Formats = []table.Format{table.Typst, table.LaTeX, table.Markdown}

// Lengths, in millimetres.
const (
	// Tallest is the height of the tallest chart that leaves a page room for its caption.
	Tallest = 225

	pageText = 178.0 // the widest text on an A4 or Letter page
	gutter   = 8.0   // between columns
	margin   = 16.0
)

// A Document is sections, and a note on how their figures were made.
type Document struct {
	Width    float64 // of a column of text, in millimetres
	Sections []Section
	Note     []string
}

// A Section is one scenario's part of a document. Each label in a document is unique, and needs no escaping.
type Section struct {
	Label, Title string
	Prose        []string
	Charts       []Chart
	Tables       []LabelledTable
}

// A Chart is a picture with its caption.
type Chart struct {
	Label, Caption string
	Form           string // tells it from another chart with that caption
	File           string // from the document's folder; not needed where PictureFormat gives none
	*canvas.Picture
}

// A LabelledTable has its title as its caption.
type LabelledTable struct {
	Label       string
	ChartsAfter int // how many of its section's charts follow it; no more than follow the table before
	table.Table
}

// PictureFormat gives the kind of file in which a format wants its charts, or "" if it holds them itself.
func PictureFormat(f table.Format) canvas.Format {
	return map[table.Format]canvas.Format{table.Typst: canvas.SVG, table.LaTeX: canvas.PDF}[f]
}

// A markup gathers the parts of a document, in order.
type markup interface {
	heading(text, label string)
	paragraph(text string)
	note(text string)
	chart(Chart)
	table(LabelledTable, []table.Piece)
	// finish gives the whole document.
	finish() string
}

// columns is how many of the document's a page of its own holds.
func (d Document) columns() int {
	if 2*d.Width+gutter <= pageText {
		return 2
	}
	return 1
}

// text is the width of all the columns, and paper that of the page: A4's, unless that is too narrow.
func (d Document) text() float64  { return float64(d.columns())*(d.Width+gutter) - gutter }
func (d Document) paper() float64 { return max(210, d.text()+2*margin) }

// WriteAs writes the document in one of Formats.
func (d Document) WriteAs(w io.Writer, f table.Format) error {
	var m markup
	switch f {
	case table.Typst:
		m = &typst{Document: d}
	case table.LaTeX:
		m = &latex{Document: d}
	case table.Markdown:
		m, f = &brew{Document: d}, table.Homebrewery
	default:
		return fmt.Errorf("there is no appendix in the format %s", f)
	}
	for _, s := range distinct(d.Sections) {
		if err := s.write(m, f, d.Width); err != nil {
			return err
		}
	}
	if len(d.Note) > 0 {
		m.heading("About these figures", "about-these-figures")
	}
	for _, text := range d.Note {
		m.note(text)
	}
	_, err := io.WriteString(w, m.finish())
	return err
}

func (s Section) write(m markup, f table.Format, width float64) error {
	m.heading(s.Title, "sec:"+s.Label)
	for _, text := range s.Prose {
		m.paragraph(text)
	}
	charts := s.Charts
	chartsButLast := func(left int) {
		for ; len(charts) > left; charts = charts[1:] {
			c := charts[0]
			c.Label = "fig:" + c.Label
			m.chart(c)
		}
	}
	faced := table.FacingAlike(f, generic.Map(s.Tables, func(t LabelledTable) table.Table {
		t.Width = width
		return t.Table
	}))
	for i, t := range s.Tables {
		chartsButLast(t.ChartsAfter)
		t.Label = "tab:" + t.Label
		pieces, err := table.Pieces(f, faced[i])
		if err != nil {
			return err
		}
		m.table(t, pieces)
		for _, text := range t.Notes {
			m.note(text)
		}
	}
	chartsButLast(0)
	return nil
}
