// Package page writes reports and their charts as one HTML file that needs no other.
package page

import (
	_ "embed"
	"html/template"
	"io"
	"net/url"
	"slices"
	"strings"
	"sync"

	"portent/reports"
	"portent/reports/chart/canvas"
	"portent/reports/table"
	"portent/rules/core/english"
)

// A Section is one scenario's part of the page.
type Section struct {
	ID string // its anchor, which no other section has
	*reports.Report
	Credits []string
	Charts  []Chart
	Tables  []SavedTable
}

// A Chart is a picture with its caption.
type Chart struct {
	Caption string
	Files   []string // where it is saved, as paths from the page
	Broad   bool     // it takes a row to itself

	// Wide and Narrow are SVG, whose text the canvas has escaped.
	Wide, Narrow template.HTML
}

// NewChart embeds a picture, and a narrow one for phones if that is not nil.
func NewChart(picture, narrow *canvas.Picture) Chart {
	c := Chart{Wide: template.HTML(picture.SmallSVG()), Broad: picture.Width > 148*canvas.MM}
	if narrow != nil {
		c.Narrow = template.HTML(narrow.SmallSVG())
	}
	return c
}

// A SavedTable is one of a report's, with its file.
type SavedTable struct {
	table.Table
	File   string // where it is saved, as a path from the page
	Folded bool   // it stays out of sight, and off paper, until the reader opens it
}

// mostCells is the size of the largest table that the page holds. A larger one is a link to its file.
const mostCells = 2500

//go:embed page.html
var source string

var layout = sync.OnceValue(func() *template.Template {
	// What is marked safe here has been escaped by the table package.
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"text":   table.Clean,
		"path":   func(file string) string { return (&url.URL{Path: file}).EscapedPath() },
		"ending": func(file string) string { return strings.ToUpper(file[strings.LastIndex(file, ".")+1:]) },
		"fits":   func(t SavedTable) bool { return len(t.Rows)*len(t.Columns) <= mostCells },
		"size":   func(t SavedTable) string { return english.Count(len(t.Rows), "row", "rows") },
		"folded": func(folded bool, tables []SavedTable) []SavedTable {
			return slices.DeleteFunc(slices.Clone(tables), func(t SavedTable) bool { return t.Folded != folded })
		},
		"grid": func(t SavedTable) (template.HTML, error) {
			var b strings.Builder
			err := table.Write(&b, table.HTML, t.Table)
			return template.HTML(b.String()), err
		},
	}).Parse(source))
})

// Write writes the page.
func Write(w io.Writer, sections []Section) error { return layout().Execute(w, sections) }
