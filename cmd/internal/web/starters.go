package web

import (
	"embed"
	"maps"
	"path"

	"portent/rules/catalog"
	"portent/rules/core/generic"
	scripts "portent/rules/own/script"
)

//go:embed starters
var firstPrograms embed.FS

// A starter is a file to begin from in the editor.
type starter struct {
	Group string `json:"group"`
	Title string `json:"title"`
	Name  string `json:"name"`
	Text  string `json:"text"`
	// Tables are the files that it reads, by their names.
	Tables map[string]string `json:"tables,omitempty"`
}

// startersView gives a first program of each kind, the cookbook, and each mechanic's house rule as the book has it.
func startersView(r *request) ([]starter, error) {
	var all []starter
	for _, s := range [][2]string{
		{"A script", "my-rule.star"}, {"A random table", "my-table.md"}, {"An AnyDice program", "my-dice.anydice"}, {"A scenario", "my-scenario.yaml"},
	} {
		text := generic.Must(firstPrograms.ReadFile("starters/" + s[1]))
		all = append(all, starter{"New", s[0], s[1], string(text), nil})
	}
	for _, name := range r.library.mechanicNames() {
		if s, ok := r.library.scripts[name]; ok && r.library.scenario(path.Dir(name)).group == "cookbook" {
			tables := maps.Clone(s.files)
			delete(tables, path.Base(name))
			all = append(all, starter{"Cookbook", s.Title, path.Base(name), s.files[path.Base(name)], tables})
		}
	}
	for _, game := range catalog.Games {
		for _, m := range game.Mechanics {
			if m.Parts != nil {
				all = append(all, starter{"House rules for " + game.Title, m.Title, houseRuleName(m), scripts.HouseRule(m), nil})
			}
		}
	}
	return all, nil
}
