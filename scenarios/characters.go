package scenarios

import (
	"slices"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// ByCharacter is the parameter that picks or sweeps a scenario's characters.
const ByCharacter = "character"

// A Character is settings under a name. Each overrides a Fixed setting of the plain parameters, and yields to any other:
// a sweep, a variant's own, or one that was typed on a command line.
type Character struct {
	Name     Text
	Settings []Setting
}

// mergeCharacters gives the draft's plain settings and its characters, arranged so that no parameter is set in both.
// The settings choose all the characters, unless they choose otherwise.
func (d *Draft) mergeCharacters() ([]Setting, []Character) {
	if len(d.Characters) == 0 {
		return d.Settings, nil
	}
	characters := generic.Map(d.Characters, func(c Character) Character { return Character{c.Name, slices.Clone(c.Settings)} })
	var plain []Setting
	for _, setting := range d.Settings {
		has := func(c Character) bool { return findSetting(c.Settings, setting.Name.Text) >= 0 }
		yields := setting.Shape == Fixed && slices.ContainsFunc(characters, has)
		if !yields {
			plain = append(plain, setting)
		}
		for i, c := range characters {
			if own := findSetting(c.Settings, setting.Name.Text); yields && own < 0 {
				characters[i].Settings = append(characters[i].Settings, setting)
			} else if !yields && own >= 0 {
				characters[i].Settings = slices.Delete(c.Settings, own, own+1)
			}
		}
	}
	if findSetting(plain, ByCharacter) < 0 {
		all := Setting{Name: Text{ByCharacter, characters[0].Name.Place}, Values: generic.Map(characters, func(c Character) Text { return c.Name })}
		if len(characters) > 1 {
			all.Shape = Swept
		}
		plain = slices.Insert(plain, 0, all)
	}
	return plain, characters
}

// CharacterParam is the parameter that picks one of some characters.
func CharacterParam(characters []Character) rules.Param {
	return rules.Param{
		Name: ByCharacter, Title: "Character", Help: "Whose settings are played.", Kind: rules.Enum, Main: true,
		Options: generic.Map(characters, func(c Character) rules.Option { return rules.Option{Name: c.Name.Text} }),
	}
}

// readCharacters gives a variant those of each character's settings that it has a parameter for and does not set itself.
func (s *Scenario) readCharacters(v *Variant, faults *problems) {
	v.characters = map[string]rules.Values{}
	names := rules.ParamNames(v.Params)
	for _, c := range s.characters {
		values := rules.Values{}
		for _, setting := range c.Settings {
			i := spelling.Find(names, setting.Name.Text)
			if i < 0 || v.Given.Has(names[i]) {
				continue
			}
			if p := v.Params[i]; p.Kind == rules.Rows {
				faults.add(setting.Name.invalid(p.Name, "%s is a table, which a character cannot hold; give it with the other parameters"))
			} else if read, _, err := setting.read(p, nil); !faults.add(err) {
				values[p.Name] = read[0]
			}
		}
		v.characters[c.Name.Text] = values
	}
}

// checkCharacters refuses a setting that no mechanic has in any of the games that are played.
func (s *Scenario) checkCharacters(characters []Character, faults *problems) {
	var known []string
	open := false // the user makes up some of the names, as in dice notation, so only a likely slip is refused
	for _, v := range s.Variants {
		params := v.Params
		for _, game := range catalog.GamesOf(v.Mechanic) {
			params = slices.Concat(params, game.Params())
		}
		known = slices.Compact(slices.Sorted(slices.Values(append(known, rules.ParamNames(params)...))))
		open = open || v.Mechanic.Extra != nil
	}
	known = slices.DeleteFunc(known, func(name string) bool { return name == ByCharacter })
	checked := map[string]bool{}
	for _, c := range characters {
		for _, setting := range c.Settings {
			name := setting.Name.Text
			if checked[name] || spelling.Find(known, name) >= 0 {
				continue
			}
			checked[name] = true
			if near := spelling.Nearest(known, name); open && (near == "" || findSetting(c.Settings, near) >= 0) {
				continue
			}
			faults.add(setting.Name.Place.Errorf("the character %s sets %s, which no mechanic of the game has%s",
				english.Quote(c.Name.Text), english.Quote(name), spelling.Suggest(known, name)))
		}
	}
}

// Characters lists those that the scenario plays, each with the settings that it decides.
func (s *Scenario) Characters() []Character {
	played := map[string]bool{}
	for _, v := range s.Variants {
		played[v.Given.Text(ByCharacter)] = true
	}
	if a := s.Axis(ByCharacter); a >= 0 {
		for _, name := range s.Axes[a].Values {
			played[name.String()] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(s.characters), func(c Character) bool { return !played[c.Name.Text] && s.pinned == nil })
}

// Character gives the values that a variant takes from a character.
func (v *Variant) Character(name string) rules.Values { return v.characters[name] }
