// Package page writes reports and their charts as one HTML file that needs no other.
package page

import (
	_ "embed"
	"fmt"
	"html"
	"io"
	"net/url"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/chart/canvas"
	"portent/reports/prose"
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
	Wide, Narrow string
}

// NewChart embeds a picture, and a narrow one for phones if that is not nil.
func NewChart(picture, narrow *canvas.Picture) Chart {
	c := Chart{Wide: string(picture.SmallSVG()), Broad: picture.Width > 148*canvas.MM}
	if narrow != nil {
		c.Narrow = string(narrow.SmallSVG())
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

//go:embed page.css
var style string

const head = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%s</title>
<style>
%s</style>
</head>
<body>
`

// Write writes the page. It uses no template, since that package's reflection keeps every method of the program in
// the site's engine.
func Write(w io.Writer, sections []Section) error {
	var b markup
	level := 1 // of a section's heading
	if len(sections) == 1 {
		b.add(head, text(sections[0].Title), style)
	} else {
		level++
		b.add(head, "Portent report", style)
		b.add("<h1 class=\"title\">Portent report</h1>\n<nav aria-label=\"Contents\"><ol>\n")
		for _, s := range sections {
			b.add("<li><a href=\"#%s\">%s</a></li>\n", address(s.ID), text(s.Title))
		}
		b.add("</ol></nav>\n")
	}
	for _, s := range sections {
		if err := b.section(s, level); err != nil {
			return err
		}
	}
	b.add("</body>\n</html>\n")
	_, err := io.WriteString(w, b.String())
	return err
}

func text(s string) string { return html.EscapeString(table.Clean(s)) }

func address(path string) string { return html.EscapeString((&url.URL{Path: path}).EscapedPath()) }

type markup struct{ strings.Builder }

// add escapes nothing: users' words must come through text or address.
func (b *markup) add(format string, args ...any) { fmt.Fprintf(b, format, args...) }

func (b *markup) paragraphs(opening string, texts []string) {
	for _, t := range texts {
		b.add("%s%s</p>\n", opening, text(t))
	}
}

func (b *markup) section(s Section, level int) error {
	b.add("<section id=\"%s\">\n", html.EscapeString(s.ID))
	b.add("<h%d class=\"title\">%s</h%[1]d>\n", level, text(s.Title))
	if findings := s.Texts(prose.Finding); len(findings) > 0 {
		b.add(`<div class="finding">`)
		b.paragraphs("<p>", findings)
		b.add("</div>\n")
	}
	b.paragraphs("<p>", s.Texts(prose.Assumption, prose.Suggestion))
	b.paragraphs(`<p class="warning"><strong>Warning:</strong> `, s.Texts(prose.Warning))
	b.paragraphs("<p>", s.Texts(prose.Author))
	if len(s.Charts) > 0 {
		b.add("<div class=\"charts\">\n")
		for _, c := range s.Charts {
			b.chart(c)
		}
		b.add("</div>\n")
	}
	var folded markup
	for _, t := range s.Tables {
		place := b
		if t.Folded {
			place = &folded
		}
		if err := place.table(t); err != nil {
			return err
		}
	}
	if folded.Len() > 0 {
		b.add("<details><summary>More tables</summary>\n%s</details>\n", folded.String())
	}
	b.add("<h%d class=\"part\">How the numbers were made</h%[1]d>\n", level+1)
	b.paragraphs(`<p class="small">`, slices.Concat(s.Texts(prose.Reading, prose.Setting, prose.Method), s.Credits))
	b.add("</section>\n")
	return nil
}

func (b *markup) chart(c Chart) {
	if c.Broad {
		b.add(`<figure class="broad">`)
	} else {
		b.add("<figure>")
	}
	if c.Narrow != "" {
		b.add(`<div class="wide">%s</div><div class="narrow">%s</div>`, c.Wide, c.Narrow)
	} else {
		b.WriteString(c.Wide)
	}
	b.add(`<figcaption>%s <span class="files">File: `, text(c.Caption))
	for _, file := range c.Files {
		ending := file[strings.LastIndex(file, ".")+1:]
		b.add(`<a href="./%s">%s</a> `, address(file), text(strings.ToUpper(ending)))
	}
	b.add("</span></figcaption></figure>\n")
}

func (b *markup) table(t SavedTable) error {
	if len(t.Rows)*len(t.Columns) <= mostCells {
		b.add(`<div class="table" tabindex="0">`)
		err := table.Write(b, table.HTML, t.Table)
		b.add("</div>\n")
		return err
	}
	opening := "A"
	if t.Title != "" {
		opening = text(t.Title) + ": a"
	}
	b.add("<p>%s table of %s, too large for this page, is in ", opening, english.Count(len(t.Rows), "row", "rows"))
	b.add("<a href=\"./%s\">%s</a>.</p>\n", address(t.File), text(t.File))
	return nil
}
