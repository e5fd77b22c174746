package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// The keys of requests about the characters that the browser keeps. None is in the page's address.
const (
	keySaved    = "saved"    // their file
	keyImport   = "import"   // a file to add to it
	keyName     = "name"     // that file's name
	keyKeep     = "keep"     // the name to save the form's settings under
	keySettings = "settings" // which of those, with commas between
	keyDrop     = "drop"     // the name of one to forget
	keyClash    = "clash"    // what to do about a name that is taken; without it, the user is asked
)

// A characterList is the saved characters: where each can be played, or, beside a form, the buttons that pick them.
type characterList struct {
	Characters []character `json:"characters"`
	Picks      []action    `json:"picks"`
	Notes      []string    `json:"notes,omitempty"` // on the one that is picked
	Settings   []keepable  `json:"settings"`
}

type character struct {
	Name  string   `json:"name"`
	Notes []string `json:"notes,omitempty"`
	Opens []entry  `json:"opens"`
}

// A keepable is a setting of the form that could be saved with a character.
type keepable struct {
	term
	Kept bool `json:"kept"` // at first
}

func readCharacters(a address, key string, from rules.Place) ([]scenarios.Character, error) {
	if !a.text(key).Given() {
		return nil, nil
	}
	return scenarios.ReadCharacters(from, a.Get(key))
}

var savedPlace = rules.Place{File: "characters.yaml"}

func withoutParty(a address) edit {
	return edit{keyParty: nil, keySweep: without(a.Values[keySweep], scenarios.ByCharacter), keyOver + scenarios.ByCharacter: nil, prefix(0) + scenarios.ByCharacter: nil}
}

// valueOf gives a character's setting of a parameter as its field holds it, or "".
func valueOf(c scenarios.Character, p rules.Param) string {
	for _, setting := range c.Settings {
		if text := strings.Join(scenarios.Strings(setting.Values), ", "); spelling.Fold(setting.Name.Text) == spelling.Fold(p.Name) {
			if value, err := p.Parse(text); err == nil {
				return typed(p, value)
			}
			return text
		}
	}
	return ""
}

// characterValue says what the party makes of a parameter, or is "" if it leaves it alone.
func characterValue(s setup, p rules.Param) string {
	picked := s.given(s.edited, scenarios.ByCharacter)
	for _, c := range s.draft.Characters {
		switch value := valueOf(c, p); {
		case value == "":
		case picked == "" || s.valuesKey(scenarios.ByCharacter) != "":
			return "by character"
		case picked == c.Name.Text:
			return told(p, value)
		}
	}
	return ""
}

func setsAny(c scenarios.Character, params []rules.Param) bool {
	return slices.ContainsFunc(params, func(p rules.Param) bool { return valueOf(c, p) != "" })
}

// strays lists the names of a character's settings that are none of some parameters.
func strays(c scenarios.Character, params []rules.Param) []string {
	names := generic.Map(c.Settings, settingName)
	return slices.DeleteFunc(names, func(name string) bool { return spelling.Find(rules.ParamNames(params), name) >= 0 })
}

// belongs reports whether no other game has more of a character's settings.
func belongs(c scenarios.Character, game *rules.Game) bool {
	own := len(strays(c, game.Params()))
	return own < len(c.Settings) && !slices.ContainsFunc(catalog.Games, func(g *rules.Game) bool { return len(strays(c, g.Params())) < own })
}

func strayNotes(c scenarios.Character, game *rules.Game) []string {
	names := slices.Compact(slices.Sorted(slices.Values(rules.ParamNames(game.Params()))))
	return generic.Map(strays(c, game.Params()), func(name string) string {
		return fmt.Sprintf("%s has %s, which is no setting of %s, and is not played%s", c.Name, english.Quote(name), game.Title, didYouMean(names, name))
	})
}

func charactersView(r *request) (characterList, error) {
	saved, err := readCharacters(r.address, keySaved, savedPlace)
	if err != nil || r.mechanics == nil {
		return characterList{Characters: generic.Map(saved, newCharacter)}, err
	}
	m, params := r.mechanics[r.edited], r.params(r.edited)
	game, all := catalog.GameOf(m), characterList{Settings: []keepable{}}
	if m.Extra != nil {
		game = nil // the user makes up its names
	}
	saved = slices.DeleteFunc(saved, func(c scenarios.Character) bool {
		return !setsAny(c, params) || game != nil && !belongs(c, game)
	})
	theirs := slices.DeleteFunc(withGameParams(params, m), func(p rules.Param) bool {
		return !slices.ContainsFunc(saved, func(c scenarios.Character) bool { return valueOf(c, p) != "" })
	})
	for _, c := range saved {
		pick := pickButton(r, c, theirs)
		if all.Picks = append(all.Picks, pick); *pick.Pressed && game != nil {
			all.Notes = strayNotes(c, game)
		}
	}
	if len(saved) > 1 && r.designing {
		every := withoutParty(r.address)
		every[keyParty], every[keySweep] = []string{scenarios.WriteCharacters(saved)}, slices.Insert(every[keySweep], 0, scenarios.ByCharacter)
		every[prefix(0)+scenarios.ByCharacter] = []string{saved[0].Name.Text}
		all.Picks = append(all.Picks, action{"All of them", every, new(slices.Contains(r.swept, scenarios.ByCharacter))})
	}
	for _, p := range params {
		text := cmp.Or(r.given(r.edited, p.Name), typed(p, p.Default))
		anyHas := slices.Contains(rules.ParamNames(theirs), p.Name) // so an update can put it back to its default
		if (anyHas || (p.Main || text != typed(p, p.Default)) && text != "") && p.Kind != rules.Rows && p.Name != scenarios.ByCharacter {
			all.Settings = append(all.Settings, keepable{term{p.Name, told(p, text)}, anyHas || p.Skill && !p.Lever})
		}
	}
	return all, nil
}

// pickButton gives the button that puts a character's settings in the form, and takes away any other character's.
func pickButton(r *request, c scenarios.Character, theirs []rules.Param) action {
	pick := action{c.Name.Text, withoutParty(r.address), new(!r.Has(keyParty))}
	for _, p := range theirs {
		usual, value := typed(p, p.Default), valueOf(c, p)
		pick.Edit[prefix(r.edited)+p.Name] = without([]string{value}, "")
		if value == "" && r.edited > 0 && r.Has(prefix(0)+p.Name) { // or it would have the pinned character's
			pick.Edit[prefix(r.edited)+p.Name] = []string{usual}
		}
		*pick.Pressed = *pick.Pressed && cmp.Or(r.given(r.edited, p.Name), usual) == cmp.Or(value, usual)
	}
	return pick
}

func newCharacter(c scenarios.Character) character {
	one := character{Name: c.Name.Text, Opens: []entry{}}
	for _, game := range catalog.Games {
		if !belongs(c, game) {
			continue
		}
		one.Notes = append(one.Notes, strayNotes(c, game)...)
		for _, m := range game.Mechanics {
			state := url.Values{keyMechanic: {m.Name}}
			for _, p := range withGameParams(m.Params, m) {
				if value := valueOf(c, p); value != "" {
					state.Set(prefix(0)+p.Name, value)
				}
			}
			if setsAny(c, m.Params) {
				one.Opens = append(one.Opens, entry{m.Title, m.Summary, state.Encode()})
			}
		}
	}
	return one
}
