package scenarios

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/script"
)

// resolveVariants reads the axes, the plain parameters and the variants.
func (s *Scenario) resolveVariants(ctx context.Context, d *Draft, mechanic *rules.Mechanic) error {
	var faults problems
	if err := checkNames(d.Characters); err != nil {
		return err
	}
	if points := len(d.Characters) * len(d.Variants); points > limits.Points {
		return s.Place.Errorf("the characters and variants make %d points, and the limit is %d; split the scenario", points, limits.Points)
	}
	s.PlainPlayer = d.Player
	faults.add(d.Player.check())
	settings, characters := d.mergeCharacters()
	s.characters, settings = characters, withTable(settings, d.Mechanic, d.Folder)
	plain, axes := s.resolveVariant(mechanic, nil, settings, &faults)
	s.Axes, s.Variants, plain.plainTitle = axes, []*Variant{plain}, d.PlainTitle
	cells := d.cellNames()
	for _, draft := range d.Variants {
		s.addVariant(ctx, draft, settings, cells, d.Folder, &faults)
	}
	if characters != nil {
		s.checkCharacters(d.Characters, &faults)
	}
	if len(faults) > 0 {
		return faults.err()
	}
	if err := s.checkSize(); err != nil {
		return err
	}
	return s.splitOutputs(ctx)
}

func (s *Scenario) addVariant(ctx context.Context, draft VariantDraft, plain []Setting, cells []string, folder *Folder, faults *problems) {
	name := draft.Name
	if !name.Given() || spelling.Fold(name.Text) == Plain {
		faults.add(name.Place.Errorf("a variant needs a name other than %q, which is what reports call the unchanged parameters", Plain))
		return
	}
	mechanic := cmp.Or(draft.Loaded, s.Mechanic())
	if draft.Loaded == nil && draft.Mechanic.Given() {
		var err error
		if mechanic, err = s.variantMechanic(ctx, draft.Mechanic, folder); faults.add(err) {
			return
		}
	}
	player, own := TakePlayer(s.paramsFor(mechanic, slices.Concat(plain, draft.Settings)), draft.Settings)
	faults.add(player.check())
	for _, setting := range own {
		if s.Axis(setting.Name.Text) >= 0 {
			faults.add(setting.Name.invalid(setting.Name.Text, "%s is set by the variant %s, and is also swept; take it out of one or the other",
				english.Quote(name.Text)))
			return
		}
	}
	v, axes := s.resolveVariant(mechanic.WithCells(cells), plain, withTable(own, draft.Mechanic, folder), faults)
	v.Name, v.Written, v.swept = name.Text, len(s.Variants), make([][]rules.Value, len(s.Axes))
	v.OwnPlayer = player
	for a, axis := range s.Axes {
		if i := slices.IndexFunc(axes, func(own Axis) bool { return own.Name == axis.Name }); i >= 0 {
			if v.swept[a] = axes[i].Values; len(v.swept[a]) != len(axis.Values) {
				faults.add(name.invalid(axis.Name, "the sweep of %s means something else to %s; list its values", mechanic.Name))
			}
		}
	}
	s.Variants = append(s.Variants, v)
}

// variantMechanic finds a variant's own mechanic. A house rule for a whole game stands for the scenario's, under that rule.
func (s *Scenario) variantMechanic(ctx context.Context, name Text, folder *Folder) (*rules.Mechanic, error) {
	m, err := findMechanic(ctx, name, folder, &s.Files)
	book := s.Mechanic()
	if book.Parts != nil && book.Plays != nil { // it is a house rule itself
		book = book.Plays[0]
	}
	if whole, ok := errors.AsType[*script.GameRule](err); ok && slices.Contains(whole.Game.Mechanics, book) {
		name.Text += ":" + book.Name
		return findMechanic(ctx, name, folder, &s.Files)
	}
	return m, err
}

// resolveVariant reads a variant's own settings, and those of inherited that it has a parameter for and leaves alone.
func (s *Scenario) resolveVariant(m *rules.Mechanic, inherited, own []Setting, faults *problems) (*Variant, []Axis) {
	settings := slices.DeleteFunc(slices.Clone(inherited), func(s Setting) bool { return findSetting(own, s.Name.Text) >= 0 })
	optional := len(settings)
	settings = append(settings, own...)
	v := &Variant{Mechanic: m, Params: s.paramsFor(m, settings), Given: rules.Values{}, places: map[string]Place{}}
	if s.characters != nil {
		if spelling.Find(rules.ParamNames(v.Params), ByCharacter) >= 0 {
			faults.add(s.Place.Errorf("%s has a parameter named %s, so it cannot take characters; rename that", m.Name, ByCharacter))
		}
		v.Params = slices.Concat([]rules.Param{CharacterParam(s.characters)}, v.Params)
	}

	var axes []Axis
	for i, setting := range settings {
		p, err := findParam(m, v.Params, setting.Name.Text)
		if err != nil {
			if spelling.Fold(setting.Name.Text) == ByCharacter {
				err = rules.Invalid(ByCharacter, "%v picks one of a scenario's characters, but none are given", rules.Named("character"))
			}
			if i >= optional {
				faults.add(setting.Name.Place.Wrap(err))
			}
			continue
		}
		if first, twice := v.places[p.Name]; twice {
			faults.add(setting.Name.invalid(p.Name, "%s is given twice, here and on line %d; keep one", first.Line))
			continue
		}
		v.places[p.Name] = setting.Name.Place
		if p.CanBeUnset() && setting.Shape != Swept && len(setting.Values) == 1 && spelling.Fold(setting.Values[0].Text) == Unset {
			continue
		}
		switch values, swept, err := setting.read(p, &s.Files); {
		case faults.add(err):
		case swept:
			axes, v.swept = append(axes, Axis{p, values}), append(v.swept, values)
		default:
			v.Given[p.Name] = values[0]
		}
	}
	s.readCharacters(v, faults)
	return v, axes
}

// paramsFor lists a mechanic's parameters, and those that any of the settings' values bring about.
func (s *Scenario) paramsFor(m *rules.Mechanic, settings []Setting) []rules.Param {
	if m.Extra == nil {
		return m.Params
	}
	first := rules.WithDefaults(m.Params, nil)
	others := map[string][]rules.Value{}
	for _, c := range s.characters {
		settings = append(slices.Clip(settings), c.Settings...)
	}
	for _, setting := range settings {
		// A fault here is reported when the setting is read for its value.
		if p, err := rules.FindParam(m.Name, m.Params, setting.Name.Text); err == nil {
			if values, _, err := setting.read(p, &s.Files); err == nil {
				first[p.Name], others[p.Name] = values[0], append(others[p.Name], values...)
			}
		}
	}
	extra := m.Extra(first)
	for _, p := range m.Params {
		for _, value := range others[p.Name] {
			values := maps.Clone(first)
			values[p.Name] = value
			extra = WithParams(extra, m.Extra(values))
		}
	}
	return slices.Concat(m.Params, extra)
}

// WithParams gives a new list of some parameters, and then those of some more that have other names.
func WithParams(params, more []rules.Param) []rules.Param {
	return generic.UniqueBy(slices.Concat(params, more), func(p rules.Param) string { return p.Name })
}

func (s *Scenario) checkSize() error {
	points := float64(len(s.Variants))
	for _, axis := range s.Axes {
		points *= float64(len(axis.Values))
	}
	if points > limits.Points {
		return s.Place.Errorf("the sweeps and variants make %.0f points, and the limit is %d; sweep fewer values, or split the scenario",
			points, limits.Points)
	}
	return nil
}
