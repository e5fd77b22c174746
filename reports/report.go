// Package reports turns results into sentences, tables and data. It knows no game, and not how results were computed.
package reports

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"portent/reports/prose"
	"portent/reports/table"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim/analysis"
)

// Version is Portent's. The same version, seed, trials and engine give the same counts.
const Version = "0.3.0"

// A Report is what a person reads of one scenario. All of it is plain text.
type Report struct {
	Title string
	prose.Sentences
	Tables []ResultTable
	Bars   []Bar // the chief chances, which only a glance has
	// AnswerFirst prints the answer and its tables before what was played.
	AnswerFirst bool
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
	// Glance is for a terminal: the answer first, and only what most readers want of the rest.
	Glance bool
	// Brief gives a study in a few lines: what it is about, and its first table if that is short.
	Brief bool
	// Book gives tables for a reader who has nothing else: each with a title, in the game's words, with variants side by
	// side. Unless they are picked, it leaves out differences and what never varies.
	Book bool
	// Width is the room for a table on a book's page, in millimetres. Optional.
	Width float64
	Voice
}

// Frame starts a report on a study: all but its prose, its finding and its tables.
func Frame(st *analysis.Study, v Voice) *Report {
	r := &Report{Title: st.Scenario.Title, Sentences: v.Warnings(st)}
	r.Add(prose.Setting, v.Played(st)...)
	r.Add(prose.Reading, readings(st)...)
	r.Add(prose.Assumption, v.Assumptions(st)...)
	r.SetMethod(st.Scenario, st.Results, v)
	return r
}

// Of reports a study. It fails if options name a table that the study does not have.
func Of(st *analysis.Study, options Options) (*Report, error) {
	r, l := Frame(st, options.Voice), layout{Study: st, Options: options}
	r.Add(prose.Author, authorsText(st)...)
	if options.Brief {
		return l.brief(), nil
	}
	r.AnswerFirst = options.Glance
	if !options.Glance || st.Scenario.Size() > 1 { // a lone point's table says the same
		r.Add(prose.Span, finding(st))
	}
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
		replaced := !s.listed() && slices.ContainsFunc(sections, func(o section) bool { return o.listed() && o.name == s.name })
		switch {
		case replaced:
		case picked[s.name] || picked[AllTables] || len(picked) == 0 && s.usual:
			tables, err := l.shown(s, picked[s.name])
			if err != nil {
				return nil, err
			}
			r.Tables = append(r.Tables, tables...)
		case len(picked) == 0:
			others = append(others, s.name)
		}
	}
	r.Finish(options)
	if others != nil {
		r.Add(prose.Method, options.Hinted("", MoreTables, strings.Join(others, ", ")))
	}
	return r, nil
}

// brief is the author's text, with the first table if it has only a few rows or there is no text.
func (l layout) brief() *Report {
	const fewRows = 4
	r := &Report{Title: l.Scenario.Title + " (" + l.Scenario.Name + ")"}
	r.Add(prose.Author, authorsText(l.Study)...)
	if tables := l.headlines(false); len(tables) > 0 && (len(tables[0].Rows) <= fewRows || r.Sentences == nil) {
		r.Tables = tables[:1]
	}
	r.Finish(l.Options)
	return r
}

// Finish gives the report's tables their width, and explains their marks before the rest of its method.
func (r *Report) Finish(options Options) {
	for i := range r.Tables {
		r.Tables[i].Width = options.Width
	}
	r.Prepend(prose.Method, Legend(r.Tables...))
}

// Write writes the report in one call to w. In a spreadsheet's formats it writes the tables alone.
func (r *Report) Write(w io.Writer, f table.Format) error {
	tables := generic.Map(r.Tables, ResultTable.Printed)
	if len(tables) > 0 && (f == table.CSV || f == table.TSV) {
		return table.Write(w, f, tables...)
	}
	var grids strings.Builder
	if err := table.Write(&grids, f, tables...); err != nil {
		return err
	}
	head := table.Heading(f, r.Title)
	if f != table.Text {
		head += "\n"
	}
	_, err := io.WriteString(w, head+Joined("\n", r.blocks(f, grids.String())...))
	return err
}

// blocks gives the report's parts in its order.
func (r *Report) blocks(f table.Format, grids string) []string {
	part := func(parts ...prose.Role) string { return paragraphs(f, r.Texts(parts...)) }
	warnings := generic.Map(r.Texts(prose.Warning), func(text string) string { return "Warning: " + text })
	if r.AnswerFirst {
		return []string{
			drawBars(r.Bars), paragraphs(f, slices.Concat(r.Texts(prose.Finding, prose.Suggestion), warnings)), grids, part(prose.Author),
			part(prose.Setting, prose.Reading, prose.Assumption, prose.Method),
		}
	}
	return []string{
		part(prose.Author), part(prose.Setting, prose.Reading), part(prose.Finding),
		paragraphs(f, append(warnings, r.Texts(prose.Assumption)...)), part(prose.Suggestion), grids, part(prose.Method),
	}
}

// paragraphs sets each text on lines of its own.
func paragraphs(f table.Format, texts []string) string {
	blocks := generic.Map(texts, func(text string) string { return table.Paragraph(f, text) })
	if f == table.Text {
		return strings.Join(blocks, "")
	}
	return strings.Join(blocks, "\n")
}
