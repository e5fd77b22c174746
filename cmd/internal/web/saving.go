package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// What can be done about a character whose name is taken.
const (
	clashUpdate  = "update" // the saved one keeps the settings that the new one lacks
	clashReplace = "replace"
	clashBoth    = "both" // the new one gets a number after its name
)

// A change is the saved characters' file and what was done to it, or else a question that must be answered first.
type change struct {
	Text     string `json:"text"`
	Done     string `json:"done,omitempty"`
	Question string `json:"question,omitempty"`
	Choices  []term `json:"choices,omitempty"` // each named by a value of keyClash
}

// saveView imports characters, or keeps or drops one.
func saveView(r *request) (change, error) {
	saved, err := readCharacters(r.address, keySaved, savedPlace)
	switch {
	case err != nil:
		return change{}, err
	case r.Has(keyImport):
		return importCharacters(r.address, saved)
	case r.Has(keyKeep):
		return keepCharacter(r, saved)
	}
	return written(slices.DeleteFunc(saved, isNamed(r.Get(keyDrop))), "Forgot "+r.Get(keyDrop)+".")
}

// written gives the change that stores some characters. It fails unless their file would open again.
func written(all []scenarios.Character, done string) (change, error) {
	if len(all) == 0 {
		return change{Done: done}, nil
	}
	text := scenarios.WriteCharacters(all)
	_, err := scenarios.ReadCharacters(savedPlace, text)
	return change{Text: text, Done: done}, err
}

func importCharacters(a address, saved []scenarios.Character) (change, error) {
	more, err := scenarios.ReadCharacters(rules.Place{File: a.Get(keyName)}, a.Get(keyImport))
	if err != nil {
		return change{}, err
	}
	var added, clashing []scenarios.Character
	for _, c := range more {
		if i := slices.IndexFunc(saved, isNamed(c.Name.Text)); i < 0 {
			added = append(added, c)
		} else if !sameSettings(saved[i], c) {
			clashing = append(clashing, c)
		}
	}
	if clashing != nil && !a.Has(keyClash) {
		question := "This file has other settings for " + listNames(clashing) + " than those that are saved."
		return change{Question: question, Choices: []term{{clashReplace, "Use the file's"}, {clashBoth, "Keep both"}}}, nil
	}
	saved = append(saved, added...)
	for _, c := range clashing {
		if a.Get(keyClash) == clashReplace {
			saved[slices.IndexFunc(saved, isNamed(c.Name.Text))] = c
			added = append(added, c)
		} else if twin := numbered(c, saved); !slices.ContainsFunc(saved, isNamed(twin.Name.Text)) {
			saved, added = append(saved, twin), append(added, twin)
		}
	}
	if added == nil {
		return written(saved, "Its characters are all here already.")
	}
	return written(saved, "Imported "+listNames(added)+".")
}

func keepCharacter(r *request, saved []scenarios.Character) (change, error) {
	c, err := formCharacter(r)
	if err != nil {
		return change{}, err
	}
	ticked := c.Settings
	isUnset := func(s scenarios.Setting) bool { return len(s.Values) == 1 && s.Values[0].Text == "" }
	c.Settings = slices.DeleteFunc(slices.Clone(ticked), isUnset)
	i := slices.IndexFunc(saved, isNamed(c.Name.Text))
	if i < 0 {
		return written(append(saved, c), "Saved "+c.Name.Text+".")
	}
	old, clash := saved[i], r.Get(keyClash)
	overwrite := term{clashReplace, "Replace " + old.Name.Text}
	if isOfThisGame(r.setup, old) {
		overwrite = term{clashUpdate, "Update " + old.Name.Text}
	}
	switch {
	case sameSettings(old, c):
		return written(saved, old.Name.Text+" is saved already, with these settings.")
	case clash == clashBoth:
		if c = numbered(c, saved); !slices.ContainsFunc(saved, isNamed(c.Name.Text)) {
			saved = append(saved, c)
		}
		return written(saved, "Saved "+c.Name.Text+".")
	case clash != overwrite.Name:
		question := old.Name.Text + " is saved already, for another game."
		if overwrite.Name == clashUpdate {
			question = old.Name.Text + " is saved already. An update changes only the settings that you ticked."
		}
		return change{Question: question, Choices: []term{overwrite, {clashBoth, "Save as " + numbered(c, saved).Name.Text}}}, nil
	case clash == clashUpdate:
		updated := scenarios.Draft{Settings: old.Settings}
		for _, setting := range ticked {
			updated.Set(setting)
		}
		saved[i].Settings = slices.DeleteFunc(updated.Settings, isUnset)
		return written(saved, "Updated "+old.Name.Text+".")
	}
	saved[i] = c
	return written(saved, "Replaced "+old.Name.Text+".")
}

// formCharacter makes a character of the form's settings that are ticked.
func formCharacter(r *request) (scenarios.Character, error) {
	c := scenarios.Character{Name: r.text(keyKeep)}
	if spelling.Fold(c.Name.Text) == "" {
		return c, errors.New("give the character a name")
	}
	if r.begin().err != nil {
		return c, errors.New("mend the setting that is marked in red first")
	}
	if !r.text(keySettings).Given() {
		return c, errors.New("tick the settings that belong to the character")
	}
	for _, name := range scenarios.SplitList(r.text(keySettings)) {
		p, err := rules.FindParam("the form", r.params(r.edited), name.Text)
		if err != nil {
			return c, err
		}
		value := cmp.Or(r.given(r.edited, p.Name), typed(p, p.Default))
		c.Settings = append(c.Settings, scenarios.Setting{Name: name, Values: []scenarios.Text{{Text: value}}})
	}
	return c, nil
}

// isOfThisGame reports whether a character belongs to a game that the form plays, or has only settings that the form has.
func isOfThisGame(s setup, c scenarios.Character) bool {
	isTheirs := func(game *rules.Game) bool { return belongs(c, game) }
	return len(strays(c, s.params(s.edited))) == 0 || slices.ContainsFunc(catalog.GamesOf(s.mechanics[s.edited]), isTheirs)
}

func isNamed(name string) func(scenarios.Character) bool {
	folded := spelling.Fold(name)
	return func(c scenarios.Character) bool { return spelling.Fold(c.Name.Text) == folded }
}

func sameSettings(a, b scenarios.Character) bool {
	values := func(c scenarios.Character) map[string][]string {
		all := map[string][]string{}
		for _, s := range c.Settings {
			all[spelling.Fold(s.Name.Text)] = scenarios.Strings(s.Values)
		}
		return all
	}
	return maps.EqualFunc(values(a), values(b), slices.Equal)
}

// numbered gives a character with the first number after its name that no other has, unless that one has the same settings.
func numbered(c scenarios.Character, others []scenarios.Character) scenarios.Character {
	name := c.Name.Text
	for n := 2; ; n++ {
		c.Name.Text = fmt.Sprintf("%s %d", name, n)
		if i := slices.IndexFunc(others, isNamed(c.Name.Text)); i < 0 || sameSettings(others[i], c) {
			return c
		}
	}
}

// listNames names a few characters, and counts the rest.
func listNames(all []scenarios.Character) string {
	const most = 5
	names := generic.Map(all, func(c scenarios.Character) string { return c.Name.Text })
	if len(names) > most {
		names = append(names[:most], english.Count(len(all)-most, "other", "others"))
	}
	return english.Join(names, "and")
}
