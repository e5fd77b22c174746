package table

import (
	"encoding/csv"
	"strconv"
	"strings"

	"portent/rules/core/generic"
)

// A sheet is text for spreadsheets, with its fields parted by a comma or a tab.
type sheet struct{ comma rune }

func (s sheet) heading(text string) string   { return s.records([]string{text}) }
func (s sheet) paragraph(text string) string { return s.records([]string{text}) }

func (s sheet) table(t Table) string {
	var b strings.Builder
	if t.Title != "" {
		b.WriteString(s.heading(t.Title))
	}
	b.WriteString(s.records(t.header()))
	b.WriteString(s.records(t.Rows...))
	for _, note := range t.Notes {
		b.WriteString(s.paragraph(note))
	}
	return b.String()
}

func (s sheet) records(rows ...[]string) string {
	var b strings.Builder
	w := csv.NewWriter(&b)
	w.Comma = s.comma
	for _, row := range rows {
		generic.MustDo(w.Write(generic.Map(row, defuse)))
	}
	w.Flush()
	return b.String()
}

// defuse puts an apostrophe before text that a spreadsheet would take for a formula.
func defuse(cell string) string {
	if cell == "" || !strings.ContainsAny(cell[:1], "=+-@") || isNumber(strings.TrimSuffix(cell, "%")) {
		return cell
	}
	return "'" + cell
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}

// Records gives rows in CSV or TSV, so that a long table can be written a piece at a time.
func Records(f Format, rows ...[]string) string {
	s, _ := f.writer().(sheet)
	return s.records(generic.Map(rows, func(row []string) []string { return generic.Map(row, Clean) })...)
}
