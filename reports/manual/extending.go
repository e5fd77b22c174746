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
	add := func(row ...string) {
		if !slices.ContainsFunc(rows, func(known []string) bool { return slices.Equal(known, row) }) {
			rows = append(rows, row)
		}
	}
	for _, m := range mechanics {
		for _, c := range m.Between.Carries {
			add(c.Param.Name, cmp.Or(c.Rule, c.Param.Help))
		}
		for _, param := range m.Between.Params {
			add(param.Name, scenarios.Describe(param))
		}
		for _, stop := range m.Between.Stops {
			if !slices.Contains(stops, stop.Label.Name) {
				stops = append(stops, stop.Label.Name)
			}
		}
	}
	if rows != nil {
		p.heading("In a sequence")
		p.table(rows, "Parameter", "From one casting to the next")
	}
	if stops != nil {
		p.paragraph("A sequence ends early with the outcome " + english.Join(stops, "or") + ".")
	}
}

// parts tells what a house rule can replace in some mechanics, and which of them have each part.
func (p *Page) parts(mechanics ...*rules.Mechanic) {
	var parts []*rules.Part
	owners := map[*rules.Part][]string{}
	for _, m := range mechanics {
		for _, part := range m.Parts {
			if owners[part] == nil {
				parts = append(parts, part)
			}
			owners[part] = append(owners[part], m.Name)
		}
	}
	if parts == nil {
		return
	}
	p.heading("Parts that a house rule can replace")
	p.table(generic.Map(parts, func(part *rules.Part) []string {
		text := part.Describe()
		if len(owners[part]) < len(mechanics) {
			text += " In " + english.Join(owners[part], "and") + "."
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
