package web

import (
	"errors"
	"maps"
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

// settings reads the fixed values that one variant's keys give to the parameters of another's, or its own.
// A value waits in the state, unplayed, while its parameter is varied.
func (r *request) settings(keys, variant int) ([]scenarios.Setting, error) {
	var settings []scenarios.Setting
	var faults []error
	params := r.params(variant)
	for _, key := range r.keys(prefix(keys)) {
		name := strings.TrimPrefix(key, prefix(keys))
		p, err := rules.FindParam("", params, name)
		// A variant inherits only what it has a use for, and the form keeps the value of a name that free text or a step has ceased to use.
		// A character's settings for the rest of the game wait too, for a sequence or a variant that has them.
		unused := err != nil && (keys != variant || r.mechanics[variant].Extra != nil || r.steps != nil || inGame(r.mechanics[variant], name))
		switch {
		case unused || r.valuesKey(name) != "" || !r.text(key).Given() && keys == 0 && !p.Default.IsSet():
		case err != nil:
			faults = append(faults, unknown(key, name, params))
		case !r.text(key).Given() && keys > 0 && p.CanBeUnset():
			unset := scenarios.Text{Text: scenarios.Unset, Place: r.text(key).Place}
			settings = append(settings, scenarios.Setting{Name: scenarios.Text{Text: name, Place: unset.Place}, Values: []scenarios.Text{unset}})
		default:
			setting, err := r.setting(key, p)
			settings, faults = append(settings, setting), append(faults, err)
		}
	}
	return settings, errors.Join(faults...)
}

// overParty makes an edit of the plain settings hold, by taking them from any characters that would override them.
func (r *request) overParty(e edit) edit {
	party, err := r.party()
	if err != nil {
		return e // the draft reports it
	}
	isEdited := func(s scenarios.Setting) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(e)), func(key string) bool { return spelling.Fold(key) == spelling.Fold(prefix(0)+s.Name.Text) })
	}
	overridden := false
	for i, c := range party {
		overridden = overridden || slices.ContainsFunc(c.Settings, isEdited)
		party[i].Settings = slices.DeleteFunc(c.Settings, isEdited)
	}
	if overridden {
		e[keyParty] = []string{scenarios.WriteCharacters(party)}
	}
	return e
}

// withGameParams gives some parameters, and then the others of the games that a mechanic plays.
func withGameParams(params []rules.Param, m *rules.Mechanic) []rules.Param {
	params = slices.Clone(params)
	for _, game := range catalog.GamesOf(m) {
		for _, p := range game.Params() {
			if !slices.ContainsFunc(params, func(known rules.Param) bool { return known.Name == p.Name }) {
				params = append(params, p)
			}
		}
	}
	return params
}

func inGame(m *rules.Mechanic, name string) bool {
	return slices.Contains(rules.ParamNames(withGameParams(nil, m)), name)
}

// setting reads a parameter's field, which must not be empty.
func (r *request) setting(key string, p rules.Param) (scenarios.Setting, error) {
	switch text := r.text(key); {
	case !text.Given():
		return scenarios.Setting{}, emptied(key, reports.ParamTitle(p))
	case p.Kind == rules.Rows:
		return scenarios.PastedTable(p, scenarios.Text{Text: r.Get(key), Place: text.Place})
	default:
		return scenarios.Setting{Name: scenarios.Text{Text: p.Name, Place: text.Place}, Values: []scenarios.Text{text}}, nil
	}
}

// unknown is the fault of a key that has no field.
func unknown(key, name string, params []rules.Param) error {
	message := "The address sets " + english.Quote(name) + ", which is no setting here"
	if near := spelling.Nearest(rules.ParamNames(params), name); near != "" {
		message += "; did you mean " + english.Quote(near) + "?"
	} else {
		message += "."
	}
	return faults{{Field: key, Message: message, Fixes: []action{{Text: "Leave it out", Edit: edit{key: nil}}}}}
}

// emptied is the fault of a field that has been cleared, and must have a value.
func emptied(key, title string) error {
	return faults{{Field: key, Message: reports.Quoted(title) + " is empty.", Fixes: []action{{Text: "Put it back", Edit: edit{key: nil}}}}}
}

// A varied parameter takes each of the values in a field.
type varied struct{ name, key string }

// varied lists the parameters that are swept, and then those that the question tunes or searches.
func (r *request) varied() []varied {
	all := generic.Map(r.swept(), func(name string) varied { return varied{name, keyOver + name} })
	for _, dial := range r.dials() {
		if name := r.Get(dial.nameKey); name != "" && !slices.ContainsFunc(all, func(v varied) bool { return v.name == name }) {
			all = append(all, varied{name, dial.valuesKey})
		}
	}
	return all
}

// valuesKey is the key of a varied parameter's values, or "" if it is not varied.
func (r *request) valuesKey(name string) string {
	for _, v := range r.varied() {
		if v.name == name {
			return v.key
		}
	}
	return ""
}
