package web

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/own/sequence"
	"portent/scenarios"
)

// The keys that say how the page looks at its draft.
const (
	keyView = "view" // designView, or else the GM's
	keyTab  = "tab"  // the designer's question
	keyEdit = "edit" // the number of the variant that the form shows
	keyAt   = "at"   // the number of the step that it shows; without it, the form is for them all
)

const designView = "design"

// A focus is what only the page has, and no scenario does.
type focus struct {
	designing bool           // sweeps and variants are played, which in the GM's view they are not
	tab       string         // the designer's question
	dials     []dial         // of that question
	figure    scenarios.Text // the ask that every tab is about, if one was picked
	picked    []string       // that, and the asks of the goals
	edited    int            // the variant that the form shows, and the GM's view plays
	step      int            // the step that the form shows, or 0
}

// A dial is a parameter that a question turns, with the keys of its name and of the values to try unless it is swept.
type dial struct{ name, nameKey, valuesKey string }

func focusOf(a address) focus {
	numberIn := func(key, list string) int {
		if n, err := strconv.Atoi(a.Get(key)); err == nil && n > 0 && n <= len(a.Values[list]) {
			return n
		}
		return 0
	}
	f := focus{designing: a.Get(keyView) == designView, edited: numberIn(keyEdit, keyVariant)}
	if a.Get(keyMechanic) == sequence.Name && f.edited == 0 {
		f.step = numberIn(keyAt, keyStep)
	}
	if f.designing {
		f.tab = cmp.Or(a.Get(keyQuestion), a.Get(keyTab))
		if f.tab != "audit" {
			f.figure = a.text(keyFigure)
		}
		f.picked = without(append([]string{f.figure.Text}, generic.Map(goalsOf(a), func(g scenarios.ExpectDraft) string { return g.Ask.Text })...), "")
	}
	switch f.tab {
	case "tune":
		f.dials = []dial{{a.Get(keyVary), keyVary, keyTry}}
	case "search":
		for _, n := range generic.Map(numbers(maxDials), strconv.Itoa) {
			f.dials = append(f.dials, dial{a.Get(keyDial + n), keyDial + n, keyTry + n})
		}
	}
	return f
}

// comparing reports whether every variant is played, and not only the one that the form shows.
func (f focus) comparing() bool { return f.designing && (f.tab != "trace" || f.edited == 0) }

// turns reports whether a parameter is that of a dial.
func (f focus) turns(name string) bool {
	return slices.ContainsFunc(f.dials, func(d dial) bool { return d.name == name })
}

// A setup is an address once it has been read: a draft, and how the page looks at it.
type setup struct {
	focus
	draft    *scenarios.Draft // as draftOf gives it
	partyErr error
	swept    []string            // the names of the sweeps that are played
	varied   []scenarios.Setting // those sweeps, and then the dials
	cells    []string            // as cellNames gives them

	opened    *libraryScenario // or nil
	unchanged bool             // it plays just what that does, whose charts and tests therefore hold
	version   string           // of its files as they are now; "" unless the user can edit them
	pins      []string         // see keyPinned

	mechanics []*rules.Mechanic // by variant
	steps     []*rules.Mechanic // of a sequence
}

// setupOf reads all but the mechanics.
func setupOf(a address, lib *library) setup {
	s := setup{focus: focusOf(a), opened: lib.scenario(a.Get(keyScenario)), pins: a.Values[keyPinned]}
	s.draft, s.partyErr = draftOf(a)
	s.pins = s.pins[:min(len(s.pins), len(s.draft.Variants))]
	for _, setting := range s.draft.Settings {
		if s.designing && setting.Shape == scenarios.Swept {
			s.swept, s.varied = append(s.swept, setting.Name.Text), append(s.varied, setting)
		}
	}
	for _, d := range s.dials {
		if d.name != "" && s.valuesKey(d.name) == "" {
			s.varied = append(s.varied, sweptSetting(a, d.name, d.valuesKey))
		}
	}
	s.cells = cellNames(a, s)
	if s.opened != nil {
		s.version = s.opened.version
		s.unchanged = playedKeys(a.Values) == playedKeys(s.opened.state) && (s.designing || !s.opened.state.Has(keyView))
	}
	return s
}

// sweep gives the setting that varies a parameter, or an empty one.
func (s setup) sweep(name string) scenarios.Setting {
	v, _ := generic.Find(s.varied, func(v scenarios.Setting) bool { return v.Name.Text == name })
	return v
}

// valuesKey is the key of a varied parameter's values, or "" if it is not varied.
func (s setup) valuesKey(name string) string { return s.sweep(name).Name.Place.Field }

// own gives the settings that are written for a variant.
func (s setup) own(variant int) []scenarios.Setting {
	if variant == 0 {
		return s.draft.Settings
	}
	return s.draft.Variants[variant-1].Settings
}

// fixedText gives a parameter's one value among some settings, and reports whether it is there, even if empty.
func fixedText(settings []scenarios.Setting, name string) (string, bool) {
	for _, setting := range settings {
		if setting.Name.Text == name && setting.Shape == scenarios.Fixed {
			return setting.Values[0].Text, true
		}
	}
	return "", false
}

// given is the text of a parameter in a variant: its own, or else the plain one. It is "" for the default.
func (s setup) given(variant int, name string) string {
	text, found := fixedText(s.own(variant), name)
	if !found {
		text, _ = fixedText(s.own(0), name)
	}
	return text
}

// readable gives a mechanic's defaults, but for each parameter whose given text can be read.
func readable(m *rules.Mechanic, given func(name string) string) rules.Values {
	values := rules.WithDefaults(m.Params, nil)
	for _, p := range m.Params {
		text := given(p.Name)
		if text == "" {
			continue
		}
		if value, err := p.Parse(text); err == nil && value.String() != "" {
			values[p.Name] = value
		} else if p.Kind == rules.Rows && p.Columns == nil {
			values[p.Name] = rules.TableValue("", rules.Place{}, text)
		}
	}
	return values
}

// params lists a variant's parameters, with those that its values bring about.
func (s setup) params(variant int) []rules.Param {
	m := s.mechanics[variant].WithCells(s.cells)
	params, values := m.Params, readable(m, func(name string) string { return s.given(variant, name) })
	cases := []rules.Values{values}
	for _, p := range m.Params {
		if sweep := s.sweep(p.Name); p.Kind == rules.Text && sweep.Values != nil && slices.Contains(s.swept, p.Name) {
			cases = nil
			for _, line := range sweep.Values[:min(len(sweep.Values), limits.PageLines)] {
				cases = append(cases, maps.Clone(values))
				cases[len(cases)-1][p.Name] = rules.TextValue(line.Text)
			}
		}
	}
	for _, values := range cases {
		params = scenarios.WithParams(params, m.ParamsFor(values)[len(m.Params):])
	}
	if party := s.draft.Characters; party != nil {
		params = slices.Concat([]rules.Param{scenarios.CharacterParam(party)}, params)
	}
	return params
}
