package web

import (
	"net/url"
	"slices"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/own/sequence"
)

// A group is a game with its scenarios, or scenarios of no game.
type group struct {
	Title     string  `json:"title"`
	Summary   string  `json:"summary"`
	Credit    string  `json:"credit"`
	Mechanics []entry `json:"mechanics"`
	Scenarios []entry `json:"scenarios"`
}

// An entry is something to open, and the state that opens it.
type entry struct {
	Title string `json:"title"`
	About string `json:"about"`
	State string `json:"state"`
}

func libraryView(r *request) ([]*group, error) {
	var groups []*group
	named := map[string]*group{}
	for _, game := range catalog.Games {
		g := &group{Title: game.Title, Summary: game.Summary, Credit: game.Notice()}
		for _, m := range game.Mechanics {
			g.Mechanics = append(g.Mechanics, entry{m.Title, m.Summary, url.Values{keyMechanic: {m.Name}}.Encode()})
		}
		if i := slices.IndexFunc(game.Mechanics, func(m *rules.Mechanic) bool { return m.Between.Carries != nil }); i >= 0 {
			state := url.Values{keyMechanic: {sequence.Name}, keyStep: {game.Mechanics[i].Name}, keyAt: {"1"}}
			g.Mechanics = append(g.Mechanics, entry{"Several in a row", "A sequence of castings, built step by step.", state.Encode()})
		}
		groups, named[game.Name] = append(groups, g), g
	}
	for _, b := range r.library.all {
		g := named[b.group]
		if g == nil {
			g = &group{Title: english.Capital(b.group)}
			if named[b.group] = g; b.group == ownGroup {
				groups = slices.Insert(groups, 0, g)
			} else {
				groups = append(groups, g)
			}
		}
		g.Scenarios = append(g.Scenarios, entry{b.draft.Title, b.draft.About, b.state.Encode()})
	}
	return groups, nil
}
