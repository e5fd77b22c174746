package web

import (
	"cmp"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/own/randomtable"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// editing is what a form has for the editor.
type editing struct {
	Rule     string `json:"rule,omitempty"`     // the starter that is the mechanic's house rule
	Table    string `json:"table,omitempty"`    // the text of the random table that is played
	House    bool   `json:"house,omitempty"`    // a house rule is played, so bookView has an answer
	Leftover string `json:"leftover,omitempty"` // tells of settings that the files no longer have
}

func editingOf(r *request) (e editing) {
	switch m := r.mechanics[r.edited]; {
	case r.Has(keySource):
		e.House = bookOf(r.setup) != nil && r.draft.Variants == nil && !r.text(keyAfter).Given()
		if r.leftover != nil {
			e.Leftover = "Left out, since the files no longer have such a setting or result: " + english.Join(r.leftover, "and") + "."
		}
	case m == randomtable.Mechanic:
		e.Table = cmp.Or(r.given(r.edited, m.Params[0].Name), m.Params[0].Default.Whole())
	case m.Parts != nil && catalog.Find(m.Name) == m:
		e.Rule = houseRuleName(m)
	}
	return e
}

// inFile reports whether a parameter is a random table that the editor shows, and so needs no field.
func inFile(r *request, p rules.Param) bool {
	return r.Has(keySource) && p.Kind == rules.Rows && p.Columns == nil && r.opened != nil && r.opened.state.Has(prefix(0)+p.Name)
}

// withoutLeftovers sets aside the settings, sweeps and questions whose parameters or measures have gone from the editor's files. The address
// keeps them, so they come back with their names.
func withoutLeftovers(r *request) *request {
	var params []rules.Param
	for variant := range r.mechanics {
		params = withGameParams(scenarios.WithParams(params, r.params(variant)), r.mechanics[variant])
	}
	e, gone := edit{keySweep: r.Values[keySweep]}, []string(nil)
	for variant := range r.mechanics {
		for _, setting := range r.own(variant) {
			name := setting.Name.Text
			if _, err := rules.FindParam("", params, name); err != nil && !new(scenarios.Player).Take(setting) {
				e[prefix(variant)+name], e[keySweep] = nil, without(e[keySweep], name)
				gone = append(without(gone, name), name)
			}
		}
	}
	if gone != nil {
		r = r.with(e)
	}
	keys := append(generic.Map(numbers(goalCount(r.address)), func(n int) string { return goalKey(n, goalAsk) }), keyFigure)
	for _, key := range keys {
		if text := r.text(key).Text; text != "" && !isAskable(r, text) {
			r, gone = r.with(edit{key: nil}), append(without(gone, text), text)
		}
	}
	r.leftover = gone
	return r
}

// isAskable reports false for an ask that was picked from menus, of a measure or a label that has gone.
func isAskable(r *request, text string) bool {
	at := r.begin()
	if c := clauseOf(text); at.err != nil || c.compares() && c.value == "" { // each is told as a fault
		return true
	}
	_, err := at.point.Ask(text, at.process.Measures)
	return err == nil || r.draft.Variants != nil // whose files may still have it
}

// bookView sets a house rule's chief figures beside the book's, at the form's settings.
func bookView(r *request) (grid, error) {
	const mostRows = 4
	if r.mechanics == nil || bookOf(r.setup) == nil {
		return grid{}, rules.Errorf("this is no house rule")
	}
	r = r.with(edit{keyView: nil})
	d, err := r.playedDraft()
	if err != nil {
		return grid{}, err
	}
	d.Asks, d.Charts = nil, nil
	plain := new(*d)
	byTheBook(plain, r.mechanics[0])
	house, err := r.ask(analysis.Question{Command: analysis.Run}, d)
	if err != nil {
		return grid{}, err
	}
	book, err := r.ask(analysis.Question{Command: analysis.Run}, plain)
	if err != nil {
		return grid{}, err
	}
	g := grid{Columns: []column{{}, {"The book", true}, {"Your rule", true}}}
	for _, f := range book.Figures {
		before, inBook := book.Results[0].Answer(f.Ask)
		if after, inHouse := house.Results[0].Answer(f.Ask); inBook && inHouse && len(g.Rows) < mostRows &&
			(before.Status != sim.Impossible || after.Status != sim.Impossible) {
			g.Rows = append(g.Rows, []string{f.Title, reports.Figure(before), reports.Figure(after)})
		}
	}
	if !book.Solved() || !house.Solved() {
		g.Notes = []string{"Simulated, so the last digits may differ by chance."}
	}
	return g, nil
}

func houseRuleName(m *rules.Mechanic) string {
	return strings.ReplaceAll(m.Name, ".", "_") + "_house_rule.star"
}
