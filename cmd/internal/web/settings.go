package web

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// playedSettings gives those fixed settings of one variant that another plays, or that it plays itself.
// A value waits in the draft, unplayed, while its parameter is varied.
func playedSettings(s setup, owner, variant int) ([]scenarios.Setting, error) {
	var settings []scenarios.Setting
	var faults []error
	params := s.params(variant)
	for _, setting := range s.own(owner) {
		if setting.Shape != scenarios.Fixed {
			continue
		}
		name, key := setting.Name.Text, setting.Name.Place.Field
		empty := strings.TrimSpace(setting.Values[0].Text) == ""
		p, err := rules.FindParam("", params, name)
		// A variant inherits only what it has a use for, and the form keeps the value of a name that free text or a step has ceased to use.
		// A character's settings for the rest of the game wait too, for a sequence or a variant that has them.
		unused := err != nil && (owner != variant || s.mechanics[variant].Extra != nil || s.steps != nil || inGame(s.mechanics[variant], name))
		switch {
		case err != nil && owner > 0 && new(scenarios.Player).Take(setting):
			lines := address{url.Values{key: {setting.Values[0].Text}}}.lines(key)
			settings = append(settings, scenarios.Setting{Name: setting.Name, Values: lines})
		case unused || s.valuesKey(name) != "" || empty && owner == 0 && !p.Default.IsSet():
		case err != nil:
			faults = append(faults, unknown(key, name, params))
		case empty && owner > 0 && p.CanBeUnset():
			settings = append(settings, scenarios.Setting{Name: setting.Name, Values: []scenarios.Text{textAt(key, scenarios.Unset)}})
		default:
			setting, err := readSetting(p, setting.Values[0])
			settings, faults = append(settings, setting), append(faults, err)
		}
	}
	return settings, errors.Join(faults...)
}

// overrideParty makes an edit of the plain settings hold, by taking them from any characters that would override them.
func overrideParty(s setup, e edit) edit {
	party := slices.Clone(s.draft.Characters)
	edited := slices.Collect(maps.Keys(e))
	isEdited := func(setting scenarios.Setting) bool { return spelling.Find(edited, prefix(0)+setting.Name.Text) >= 0 }
	overridden := false
	for i, c := range party {
		overridden = overridden || slices.ContainsFunc(c.Settings, isEdited)
		party[i].Settings = slices.DeleteFunc(slices.Clone(c.Settings), isEdited)
	}
	if overridden {
		e[keyParty] = []string{scenarios.WriteCharacters(party)}
	}
	return e
}

// withGameParams gives some parameters, and then the others of the games that a mechanic plays.
func withGameParams(params []rules.Param, m *rules.Mechanic) []rules.Param {
	more := generic.FlatMap(catalog.GamesOf(m), (*rules.Game).Params)
	return scenarios.WithParams(params, more)
}

func inGame(m *rules.Mechanic, name string) bool {
	return slices.Contains(rules.ParamNames(withGameParams(nil, m)), name)
}

// readSetting reads a parameter's field, which must not be empty.
func readSetting(p rules.Param, field scenarios.Text) (scenarios.Setting, error) {
	switch key, text := field.Place.Field, strings.TrimSpace(field.Text); {
	case text == "":
		return scenarios.Setting{}, emptied(key, reports.ParamTitle(p))
	case p.Kind == rules.Rows:
		return scenarios.PastedTable(p, field)
	default:
		return scenarios.Setting{Name: textAt(key, p.Name), Values: []scenarios.Text{textAt(key, text)}}, nil
	}
}

// unknown is the fault of a key that has no field.
func unknown(key, name string, params []rules.Param) error {
	message := "The address sets " + english.Quote(name) + ", which is no setting here" + didYouMean(rules.ParamNames(params), name)
	return faults{{Field: key, Message: message, Fixes: []action{{Text: "Leave it out", Edit: edit{key: nil}}}}}
}

// didYouMean ends a sentence about a name that is none of some names.
func didYouMean(names []string, name string) string {
	if near := spelling.Nearest(names, name); near != "" {
		return "; did you mean " + english.Quote(near) + "?"
	}
	return "."
}

// emptied is the fault of a field that has been cleared, and must have a value.
func emptied(key, title string) error {
	return faults{{Field: key, Message: reports.Quoted(title) + " is empty.", Fixes: []action{{Text: "Put it back", Edit: edit{key: nil}}}}}
}

func settingName(s scenarios.Setting) string { return s.Name.Text }
