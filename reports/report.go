// Package reports turns results into sentences, tables and data. It knows no game, and not how results were computed.
package reports

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"portent/reports/table"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// Version is Portent's. The same version, seed, trials and engine give the same counts.
const Version = "0.2.0"

// A Report is what a person reads of one scenario. All of it is plain text.
type Report struct {
	Title       string
	Prose       []string // the author's own paragraphs
	Setting     []string // what was played
	Readings    []string // how free text was understood
	Finding     []string // the answer, in sentences
	Assumptions []string // what it rests on
	Warnings    []string
	Suggestions []string // what would do better
	Tables      []Table
	Method      []string // how the numbers were made
}

// A Table is one of a report's, with the name that picks it and its file.
type Table struct {
	Name string
	table.Table
}

// Heading is a title for a table, even for one that needs none in print since its columns say what it is.
func (t Table) Heading() string {
	if t.Title == "" && len(t.Columns) == 2 && t.Columns[0].Title == "" {
		return t.Columns[1].Title
	}
	return cmp.Or(t.Title, english.Capital(strings.ReplaceAll(t.Name, "_", " ")))
}

// Headlines names the tables of a study's own figures, and AllTables picks every table.
const (
	Headlines = scenarios.Headlines
	AllTables = "all"
)

// Options shape a report. The zero Options give what fits a screen or two.
type Options struct {
	// RareAsOdds gives a chance that is too small for a percentage as "1 in 1,296".
	RareAsOdds bool
	// Tables picks tables by name. A measure's table that is picked by its own name has a row for every value.
	Tables []string
	// Full gives numbers in full precision, for a spreadsheet.
	Full bool
	// Brief gives a study in a few lines: what it is about, and its first table.
	Brief bool
	// Book gives tables for a reader who has nothing else: each with a title, in the game's words, with variants side by
	// side. Unless they are picked, it leaves out differences and what never varies.
	Book bool
	// Width is the room for a table on a book's page, in millimetres. Optional.
	Width float64
	Voice
}

// Cell gives an estimate as a table's cell.
func (o Options) Cell(e sim.Estimate) string {
	if o.Full {
		return Full(e.Value)
	}
	if odds := OneIn(e); o.RareAsOdds && odds != "" && e.Value < analysis.RareChance {
		return odds
	}
	return Figure(e)
}

// Frame starts a report on a study: all but its prose, its finding and its tables.
func Frame(st *analysis.Study, v Voice) *Report {
	s := st.Scenario
	return &Report{
		Title: s.Title, Setting: v.setting(st), Readings: readings(st), Assumptions: v.Assumptions(st), Warnings: v.Warnings(st),
		Method: v.Method(s, st.Results),
	}
}

// Of reports a study. It fails if options name a table that the study does not have.
func Of(st *analysis.Study, options Options) (*Report, error) {
	r, l := Frame(st, options.Voice), layout{Study: st, Options: options}
	if r.Prose = Prose(st); options.Brief {
		tables := l.headlines(false)
		r.Readings, r.Tables = nil, tables[:min(1, len(tables))]
		r.Method = slices.Concat(Legend(r.Tables...), r.Method)
		return r, nil
	}
	r.Finding = finding(st)
	sections := l.sections()
	names := append(generic.Map(sections, func(s section) string { return s.name }), AllTables)
	picked := map[string]bool{}
	for _, name := range options.Tables {
		i := spelling.Find(names, name)
		if i < 0 {
			return nil, fmt.Errorf("%s has no table %s%s", english.Quote(st.Scenario.Title), english.Quote(name), spelling.Suggest(names, name))
		}
		picked[names[i]] = true
	}
	var others []string
	for _, s := range sections {
		replaced := !s.listed && slices.ContainsFunc(sections, func(o section) bool { return o.listed && o.name == s.name })
		switch {
		case replaced:
		case picked[s.name] || picked[AllTables] || len(picked) == 0 && s.usual:
			r.Tables = append(r.Tables, s.tables(l, picked[s.name])...)
		case len(picked) == 0:
			others = append(others, s.name)
		}
	}
	r.Method = slices.Concat(Legend(r.Tables...), r.Method)
	if hint := options.Hinted("", MoreTables, strings.Join(others, ", ")); others != nil && hint != "" {
		r.Method = append(r.Method, hint)
	}
	return r, nil
}

// Write writes the report in one call to w. In a spreadsheet's formats it writes the tables alone.
func (r *Report) Write(w io.Writer, f table.Format) error {
	tables := make([]table.Table, len(r.Tables))
	for i, t := range r.Tables {
		tables[i] = t.Table
	}
	if len(tables) > 0 && (f == table.CSV || f == table.TSV) {
		return table.Write(w, f, tables...)
	}
	var grids strings.Builder
	if err := table.Write(&grids, f, tables...); err != nil {
		return err
	}
	warnings := generic.Map(r.Warnings, func(text string) string { return "Warning: " + text })
	head := table.Heading(f, r.Title)
	if f != table.Text {
		head += "\n"
	}
	blocks := []string{paragraphs(f, r.Prose...), paragraphs(f, slices.Concat(r.Setting, r.Readings)...), paragraphs(f, r.Finding...),
		paragraphs(f, slices.Concat(warnings, r.Assumptions)...), paragraphs(f, r.Suggestions...), grids.String(), paragraphs(f, r.Method...)}
	_, err := io.WriteString(w, head+strings.Join(slices.DeleteFunc(blocks, func(b string) bool { return b == "" }), "\n"))
	return err
}

// paragraphs sets each text that is not empty on lines of its own.
func paragraphs(f table.Format, texts ...string) string {
	var blocks []string
	for _, text := range texts {
		if text != "" {
			blocks = append(blocks, table.Paragraph(f, text))
		}
	}
	if f == table.Text {
		return strings.Join(blocks, "")
	}
	return strings.Join(blocks, "\n")
}
