package web

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// A form is the heading of what is being played, and all the controls for it.
type form struct {
	Game     string `json:"game"`
	Credit   string `json:"credit"`
	Mechanic string `json:"mechanic"`
	Title    string `json:"title"`
	About    string `json:"about"`
	Measures []term `json:"measures"`
	Notes    []term `json:"notes"`

	Fields    map[string][]field `json:"fields"` // by their place on the page
	Spell     spellBuilder       `json:"spell"`
	Tabs      []action           `json:"tabs,omitempty"`
	Builder   *builder           `json:"builder,omitempty"`
	Sweepable []option           `json:"sweepable,omitempty"`
	Steps     []action           `json:"steps,omitempty"`
	AddStep   []action           `json:"add-step,omitempty"`
	Variants  []action           `json:"variants,omitempty"`
	Pin       []action           `json:"pin,omitempty"`
	Compare   []action           `json:"compare,omitempty"`
	Reset     []action           `json:"reset,omitempty"`

	Editing editing `json:"editing"`
	CatchUp edit    `json:"catch-up,omitempty"` // what the address must change, to be the state that is played
}

// A term is a name, and what is said of it.
type term struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

var sourceNames = map[rules.Source]string{
	rules.FromText: "From the rule text", rules.Outside: "From the wider game", rules.Ruling: "Our rulings", rules.LeftOut: "Left out",
}

// formView gives the form even of a state that cannot be played, since that is where it is mended.
func formView(r *request) (form, error) {
	if r.mechanics == nil {
		return form{}, errNoMechanic
	}
	fillIn(r)
	m := r.mechanics[r.edited]
	f := form{Mechanic: cmp.Or(m.Title, m.Name), About: m.Summary, Fields: settingFields(r), Variants: variantTabs(r.setup), Reset: resetButton(r), CatchUp: r.caughtUp}
	f.Title, f.Steps, f.AddStep, f.Fields["step"] = f.Mechanic, stepTabs(r.setup), addStepButton(r), stepFields(r)
	f.Spell = spellBuilder{shownProcess(r).Reading, slices.ContainsFunc(m.Params, func(p rules.Param) bool { return p.Spell && p.Main })}
	if b := r.opened; b != nil {
		if f.Title = b.draft.Title; r.unchanged {
			f.About = cmp.Or(b.draft.About, f.About)
		}
	}
	f.Editing = editingOf(r)
	notes := slices.Concat(m.Notes, generic.FlatMap(m.Plays, func(played *rules.Mechanic) []rules.Note { return played.Notes }))
	notes = generic.Unique(notes) // a house rule has the book's too
	for _, game := range catalog.GamesOf(m) {
		f.Game, f.Credit, notes = cmp.Or(f.Game, game.Title), strings.TrimSpace(f.Credit+" "+game.Notice()), append(notes, game.Notes...)
	}
	f.Notes = generic.Map(notes, func(n rules.Note) term { return term{sourceNames[n.Source], n.Text} })
	f.Measures = generic.Map(r.begin().process.Measures, func(m rules.Measure) term {
		if m.Labels != nil {
			m.Help += " One of " + english.Join(generic.Map(m.Labels, rules.Label.Typed), "or") + "."
		}
		return term{m.Name, m.Help}
	})
	f.Fields["asks"], f.Fields["engine"] = askFields(r.setup), pageFields(r.address, engineParams...)
	if r.designing {
		f.Fields["sweeps"], f.Fields["variant"], f.Fields["question"] = sweepFields(r), variantFields(r), questionFields(r)
		f.Tabs, f.Sweepable, f.Pin = questionTabs(r.setup), sweepOptions(r), pinButton(r.setup)
		if f.Builder = newBuilder(r); r.begin().process.Habit.IsSet() || playerOf(r.address).Settings() != nil || r.begin().err != nil {
			f.Fields["player"] = playerFields(r.address, m)
		}
	} else {
		f.Fields["aims"], f.Compare = playerFields(r.address, m), compareButton(r.setup)
	}
	maps.DeleteFunc(f.Fields, func(_ string, fields []field) bool { return len(fields) == 0 })
	return f, nil
}

// settingFields gives the parameters' fields: those that matter most, the rulings, and the rest.
func settingFields(r *request) map[string][]field {
	groups, params, choices := map[string][]field{}, r.params(r.edited), loggedChoices(r)
	fieldFor := paramField
	if r.step > 0 {
		params, fieldFor = stepSettings(r.setup, r.step), stepField
	}
	groups["more"] = cellFields(r.setup)
	anyMain := slices.ContainsFunc(params, func(p rules.Param) bool { return p.Main && p.Name != scenarios.ByCharacter })
	if r.steps == nil || r.step > 0 {
		groups["spell"] = spellFields(params, func(p rules.Param) field { return fieldFor(r, p) }, r.address)
	}
	for _, p := range params {
		if p.Spell && groups["spell"] != nil || inFile(r, p) || r.step == 0 && r.valuesKey(p.Name) != "" { // its field is elsewhere
			continue
		}
		group := "more"
		if !anyMain || p.Main && p.Columns == nil {
			group = "main"
		} else if p.Source == rules.Ruling {
			group = "rulings"
		}
		f := fieldFor(r, p)
		followLog(r, &f, p, choices)
		groups[group] = append(groups[group], f)
	}
	rank := func(f field) int { // narrow fields pair up
		if f.Kind == "text" || f.Kind == "table" {
			return -1
		}
		return rules.Count(f.Wide)
	}
	generic.SortStable(groups["main"], func(a, b field) int { return rank(a) - rank(b) })
	return groups
}

func resetButton(r *request) []action {
	e := edit{}
	own := prefix(r.edited)
	if r.step > 0 {
		own = stepPrefix(r.step)
	}
	for _, key := range r.keys(own) {
		e[key] = nil
	}
	if len(e) == 0 {
		return nil
	}
	return []action{{Text: "Reset", Edit: e}}
}

// engineParams are the page's own parameters, each named by its key.
var engineParams = []rules.Param{
	rules.EnumParam(keyEngine, "Method", []rules.Option{
		{Name: string(scenarios.Auto), Text: "automatic"}, {Name: string(scenarios.Exact), Text: "solve exactly"},
		{Name: string(scenarios.Simulate), Text: "simulate"}, {Name: string(scenarios.Direct), Text: "simulate, rule by rule"},
	}, "Automatic solves exactly where that is quick, and else simulates."),
	{Name: keyTrials, Title: "Trials", Kind: rules.Number, Unset: "as many as are quick", Help: "For each figure, when simulating."},
	{Name: keyPrecision, Title: "Precision", Kind: rules.Chance, Unset: "such as 0.1%", Help: "In place of trials: how near the figures must be."},
	{Name: keySeed, Title: "Set of rolls", Kind: rules.Number, Default: rules.IntValue(1), Help: "The same number gives the same rolls."},
}

func pageFields(a address, params ...rules.Param) []field {
	return generic.Map(params, func(p rules.Param) field { return newField(a, p, p.Name, p.Default.String()) })
}

// checkEmptied refuses any of the page's own parameters that has a default, and has been cleared.
func checkEmptied(a address, params ...rules.Param) error {
	for _, p := range params {
		if p.Default.IsSet() && a.Has(p.Name) && !a.text(p.Name).Given() {
			return emptied(p.Name, p.Title)
		}
	}
	return nil
}
