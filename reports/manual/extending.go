package manual

import (
	"cmp"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/own/script"
	"portent/scenarios"
)

// between tells what some mechanics leave for the next casting of a sequence, and what ends one.
func (p *Page) between(mechanics ...*rules.Mechanic) {
	var rows [][]string
	var stops []string
	for _, m := range mechanics {
		for _, c := range m.Between.Carries {
			rows = append(rows, []string{c.Param.Name, cmp.Or(c.Rule, c.Param.Help)})
		}
		for _, param := range m.Between.Params {
			rows = append(rows, []string{param.Name, scenarios.Describe(param)})
		}
		stops = append(stops, generic.Map(m.Between.Stops, func(s rules.Stop) string { return s.Label.Name })...)
	}
	if rows != nil {
		p.heading("In a sequence")
		p.table(generic.UniqueBy(rows, func(row []string) [2]string { return [2]string(row) }), "Parameter", "From one casting to the next")
	}
	if stops != nil {
		p.paragraph("A sequence ends early with the outcome " + english.Join(generic.Unique(stops), "or") + ".")
	}
}

// parts tells what a house rule can replace in some mechanics, and which of them have each part.
func (p *Page) parts(mechanics ...*rules.Mechanic) {
	parts := generic.Unique(generic.FlatMap(mechanics, func(m *rules.Mechanic) []*rules.Part { return m.Parts }))
	if parts == nil {
		return
	}
	p.heading("Parts that a house rule can replace")
	p.table(generic.Map(parts, func(part *rules.Part) []string {
		text := part.Describe()
		owners := generic.Filter(mechanics, func(m *rules.Mechanic) bool { return slices.Contains(m.Parts, part) })
		if len(owners) < len(mechanics) {
			text += " In " + english.Join(generic.Map(owners, func(m *rules.Mechanic) string { return m.Name }), "and") + "."
		}
		return []string{part.Signature(), text}
	}), "Part", "Meaning")
}

// GameRule describes a house rule for a whole game: how to name each mechanic under it, and what it changes there.
func (p *Page) GameRule(g *script.GameRule) {
	p.heading(g.Title)
	p.paragraph(g.Summary)
	p.paragraph("It changes all of " + g.Game.Title + ". Play or list a mechanic under it by one of these names.")
	p.table(generic.Map(g.Game.Mechanics, func(m *rules.Mechanic) []string {
		return []string{g.NameOf(m), m.Title, cmp.Or(english.Join(g.ReplacedIn(m), "and"), "nothing")}
	}), "Name", "What it plays", "Replaced")
	p.paragraph(g.Game.Notice())
}
