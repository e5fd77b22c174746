// Package manual describes games and mechanics from their declarations, for the terminal and for the manual's pages.
package manual

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// A Page is headings, paragraphs and tables in one format.
type Page struct {
	format table.Format
	blocks []string
	err    error
}

// NewPage starts an empty page.
func NewPage(format table.Format) *Page { return &Page{format: format} }

// Write writes the page in one call to w.
func (p *Page) Write(w io.Writer) error {
	if p.err != nil {
		return p.err
	}
	text := strings.Join(p.blocks, "\n")
	if p.format == table.Markdown {
		text = "# " + strings.TrimLeft(text, "# ") // the first heading is the page's own
	}
	_, err := io.WriteString(w, text)
	return err
}

func (p *Page) heading(text string) { p.blocks = append(p.blocks, table.Heading(p.format, text)) }

func (p *Page) paragraph(text string) {
	if text = strings.TrimSpace(text); text != "" {
		p.blocks = append(p.blocks, table.Paragraph(p.format, text))
	}
}

func (p *Page) table(rows [][]string, titles ...string) {
	if len(rows) == 0 {
		return
	}
	t := table.Table{Rows: rows, Columns: generic.Map(titles, func(title string) table.Column { return table.Column{Title: title} })}
	var b strings.Builder
	p.err = cmp.Or(p.err, table.Write(&b, p.format, t))
	p.blocks = append(p.blocks, b.String())
}

// Overview lists every mechanic and shipped scenario.
func (p *Page) Overview() {
	p.heading("Mechanics")
	p.table(generic.Map(catalog.Mechanics(), func(m *rules.Mechanic) []string { return []string{m.Name, m.Title} }), "Mechanic", "What it plays")
	p.heading("Shipped scenarios")
	p.table(p.shipped(func(scenarios.Shipped, *scenarios.Draft) bool { return true }), "Scenario", "Mechanic", "Title")
}

func (p *Page) shipped(wanted func(scenarios.Shipped, *scenarios.Draft) bool) [][]string {
	var rows [][]string
	for _, s := range scenarios.Library() {
		d, err := s.Read()
		if p.err = cmp.Or(p.err, err); err == nil && wanted(s, d) {
			rows = append(rows, []string{s.Name, cmp.Or(d.Mechanic.Text, "a sequence"), d.Title})
		}
	}
	return rows
}

// Mechanic describes one mechanic in full. The measures are those of its defaults, if they depend on its parameters.
func (p *Page) Mechanic(ctx context.Context, m *rules.Mechanic) {
	game := &rules.Game{}
	if games := catalog.GamesOf(m); m.Parts != nil || catalog.GameOf(m) != nil {
		game = games[0]
	}
	p.mechanic(ctx, m, nil, nil)
	p.between(m)
	p.parts(m)
	p.notes(game.Notes, "Rules of "+game.Title)
	names := generic.Map(p.shipped(func(_ scenarios.Shipped, d *scenarios.Draft) bool { return d.Mechanic.Text == m.Name }),
		func(row []string) string { return row[0] })
	if len(names) > 0 {
		p.paragraph("Shipped scenarios: " + strings.Join(names, ", ") + ".")
	}
	p.paragraph(game.Notice())
}

// Glance describes a mechanic by the few settings that matter most, a line each, and only names the rest.
func (p *Page) Glance(ctx context.Context, m *rules.Mechanic, v reports.Voice) {
	const few = 8
	p.heading(strings.TrimSuffix(m.Name+": "+m.Title, ": "))
	p.paragraph(m.Summary)
	marked := slices.ContainsFunc(m.Params, func(p rules.Param) bool { return p.Main })
	var rows [][]string
	var others []string
	for i, param := range m.Params {
		if param.Main || param.Required || !marked && i < few {
			rows = append(rows, append(paramRow("", param)[:2], reports.ParamTitle(param), takes(param)))
		} else {
			others = append(others, param.Name)
		}
	}
	if p.table(rows, "Setting", "Default", "Meaning", "Takes"); others != nil {
		p.paragraph("More settings: " + strings.Join(others, ", ") + ".")
	}
	p.cells(m.Cells)
	p.paragraph("Ask about: " + strings.Join(scenarios.MeasureNames(measuresOf(ctx, m)), ", ") + ".")
	p.paragraph(v.Hinted("", reports.TheRest, ""))
}

// takes tells a setting's values in few words.
func takes(p rules.Param) string {
	switch p.Kind {
	case rules.Int:
		return fmt.Sprintf("%d to %d", p.Min, p.Max)
	case rules.Enum:
		return strings.Join(rules.OptionNames(p.Options), ", ")
	default:
		return p.Accepts()
	}
}

// Game describes a game and all its mechanics, giving once what several of them share.
func (p *Page) Game(ctx context.Context, game *rules.Game) {
	p.heading(game.Title)
	p.paragraph(game.Summary)
	p.paragraph(game.Notice())
	p.table(generic.Map(game.Mechanics, func(m *rules.Mechanic) []string { return []string{m.Name, m.Title} }), "Mechanic", "What it plays")
	p.table(p.shipped(func(s scenarios.Shipped, _ *scenarios.Draft) bool { return s.Group == game.Name }), "Shipped scenario", "Mechanic", "Title")
	p.paragraph("Each rule comes from the game's rule text; from outside it, in public references to the wider game; or from a ruling, " +
		"which is Portent's reading where the text is silent or unclear. A parameter marked as a ruling lets you rule otherwise.")
	p.notes(game.Notes, "Rule")
	params := shared(game, func(m *rules.Mechanic) []rules.Param { return m.Params })
	measures := shared(game, func(m *rules.Mechanic) []rules.Measure { return measuresOf(ctx, m) })
	for _, m := range game.Mechanics {
		p.mechanic(ctx, m, params, measures)
	}
	p.between(game.Mechanics...)
	if p.parts(game.Mechanics...); len(params)+len(measures) > 0 {
		p.heading("Shared parameters and measures")
		p.params(params)
		p.measures(measures)
	}
}

// shared lists what two or more of a game's mechanics declare alike.
func shared[T any](game *rules.Game, declared func(*rules.Mechanic) []T) []T {
	var once, again []T
	for _, m := range game.Mechanics {
		for _, item := range declared(m) {
			if !has(once, item) {
				once = append(once, item)
			} else if !has(again, item) {
				again = append(again, item)
			}
		}
	}
	return again
}

func has[T any](items []T, item T) bool {
	return slices.ContainsFunc(items, func(other T) bool { return reflect.DeepEqual(item, other) })
}

func measuresOf(ctx context.Context, m *rules.Mechanic) []rules.Measure {
	if process, err := m.Process(ctx, nil); err == nil {
		return process.Measures
	}
	return m.Measures
}

// mechanic describes m, but only names its parameters and measures that are described elsewhere.
func (p *Page) mechanic(ctx context.Context, m *rules.Mechanic, sharedParams []rules.Param, sharedMeasures []rules.Measure) {
	p.heading(strings.TrimSuffix(m.Name+": "+m.Title, ": "))
	p.paragraph(m.Summary)
	params, others := apart(m.Params, sharedParams, func(p rules.Param) string { return p.Name })
	if p.params(params); others != "" {
		p.paragraph("Shared parameters: " + others + ".")
	}
	p.cells(m.Cells)
	measures, others := apart(measuresOf(ctx, m), sharedMeasures, func(m rules.Measure) string { return m.Name })
	if p.measures(measures); others != "" {
		p.paragraph("Shared measures: " + others + ".")
	}
	p.table(generic.Map(m.Headlines, func(f rules.Figure) []string { return []string{f.Title, f.Ask} }), "Headline figure", "Ask")
	p.notes(m.Notes, "Rule")
}

// cells tells how the cells of a script's tables are set, without listing them.
func (p *Page) cells(all []rules.Cells) {
	const mostRows = 12
	p.table(generic.Map(all, func(c rules.Cells) []string {
		rows := strings.Join(c.Rows[:min(len(c.Rows), mostRows)], ", ")
		if len(c.Rows) > mostRows {
			rows += fmt.Sprintf(" and %d more", len(c.Rows)-mostRows)
		}
		return []string{c.Table, rows, strings.Join(c.Columns, ", ")}
	}), "Table", "Rows", "Columns")
	if all != nil {
		p.paragraph("Each cell is a parameter too, such as " + all[0].Name(0, len(all[0].Columns)-1) + ".")
	}
}

func apart[T any](items, elsewhere []T, name func(T) string) (own []T, others string) {
	isShared := func(item T) bool { return has(elsewhere, item) }
	names := generic.Map(generic.Filter(items, isShared), name)
	return slices.DeleteFunc(slices.Clone(items), isShared), strings.Join(names, ", ")
}

var sources = [...]string{rules.FromText: "text", rules.Outside: "outside", rules.Ruling: "ruling", rules.LeftOut: "left out"}

func (p *Page) notes(notes []rules.Note, title string) {
	p.table(generic.Map(notes, func(n rules.Note) []string { return []string{sources[n.Source], n.Text} }), "Source", title)
}

// params lists those that matter most first.
func (p *Page) params(params []rules.Param) {
	params = slices.Clone(params)
	generic.SortStable(params, func(a, b rules.Param) int { return rules.Count(b.Main) - rules.Count(a.Main) })
	var rows [][]string
	for _, param := range params {
		rows = append(rows, paramRow("", param))
		rows = append(rows, generic.Map(param.Columns, func(column rules.Param) []string { return paramRow(param.Name+": ", column) })...)
	}
	p.table(rows, "Parameter", "Default", "Meaning")
}

func paramRow(owner string, p rules.Param) []string {
	usual := p.Default.String()
	if p.Required {
		usual = "required"
	} else if !p.Default.IsSet() {
		usual = reports.ValueText(p, p.Default)
	}
	return []string{owner + p.Name, usual, scenarios.Describe(p)}
}

func (p *Page) measures(measures []rules.Measure) {
	p.table(generic.Map(measures, func(m rules.Measure) []string {
		text := m.Help
		if m.Labels != nil {
			text += " One of: " + strings.Join(generic.Map(m.Labels, label), ", ") + "."
		}
		if m.Price > 0 {
			text += fmt.Sprintf(" In advice, each costs %s.", reports.Plain(m.Price))
		} else if m.Price < 0 {
			text += fmt.Sprintf(" In advice, each is worth %s.", reports.Plain(-m.Price))
		}
		return []string{m.Name, cmp.Or(strings.TrimSpace(text), "A whole number.")}
	}), "Measure", "Meaning")
}

func label(l rules.Label) string {
	var notes []string
	if text := strings.TrimPrefix(l.Text, l.Name+": "); text != "" && spelling.Fold(text) != spelling.Fold(l.Name) {
		notes = append(notes, text)
	}
	if l.Success {
		notes = append(notes, "a success")
	}
	if notes == nil {
		return l.Name
	}
	return l.Name + " (" + strings.Join(notes, "; ") + ")"
}
