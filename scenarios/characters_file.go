package scenarios

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v4"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// nameColumns head a spreadsheet's column of names. Without one of them, it is the first.
var nameColumns = []string{"name", ByCharacter, "character_name", "characters", "names", "pc"}

// opensMapping finds the "Name:" before a character's settings in YAML.
var opensMapping = generic.Pattern(`(?m):\s*($|\{)|^\s*- `)

// ReadCharacters reads a file of characters: YAML that maps names to settings, or a table with a row for each.
// Its ending, if from has one, tells which; else its look does.
func ReadCharacters(from Place, text string) ([]Character, error) {
	read := readCharacterTable
	if hasEnding(from.File, ".yaml", ".yml", ".json") || !hasEnding(from.File, ".csv", ".tsv", ".md") && opensMapping().MatchString(text) {
		read = readCharacterYAML
	}
	characters, err := read(from, text)
	if err == nil && len(characters) == 0 {
		err = from.Errorf("there are no characters here; give a row for each, under a header such as: name,level")
	}
	if err = cmp.Or(err, checkNames(characters)); err != nil {
		return nil, err
	}
	return characters, nil
}

// WriteCharacters gives YAML that ReadCharacters reads back.
func WriteCharacters(characters []Character) string {
	root := cmp.Or(charactersNode(characters), emptyMapping())
	if slices.ContainsFunc(characters, func(c Character) bool { return spelling.Fold(c.Name.Text) == "characters" }) {
		root = mapping(entry{"characters", root}) // or that one would be read as the list of them all
	}
	return dump(root)
}

func charactersNode(characters []Character) *yaml.Node {
	return mapping(generic.Map(characters, func(c Character) entry {
		return entry{c.Name.Text, cmp.Or(flow(mapping(settingEntries(c.Settings)...)), emptyMapping())}
	})...)
}

// LoadCharacters puts a file's characters in place of the draft's own. They also replace its choice of character, and
// its sweeps of what they all set.
func (d *Draft) LoadCharacters(folder *Folder, name Text) (err error) {
	if d.Characters, err = d.readCharacters(folder, name); err != nil {
		return err
	}
	d.Settings = slices.DeleteFunc(slices.Clone(d.Settings), func(s Setting) bool {
		lacking := slices.ContainsFunc(d.Characters, func(c Character) bool { return findSetting(c.Settings, s.Name.Text) < 0 })
		return s.Shape != Typed && (!lacking || spelling.Fold(s.Name.Text) == ByCharacter)
	})
	return nil
}

func (d *Draft) readCharacters(folder *Folder, name Text) ([]Character, error) {
	file, err := d.files.read(folder, name)
	if err != nil {
		return nil, err
	}
	return ReadCharacters(Place{File: file.Path}, file.Text)
}

func readCharacterYAML(from Place, text string) ([]Character, error) {
	root, w, err := loadYAML(from, text, nil)
	if err != nil {
		return nil, err
	}
	if listed := valueAt(root, "characters"); listed != nil { // as a scenario has them
		root = w.visit(listed)
	}
	return w.characters(root), w.faults.err()
}

// characters reads settings by name, or a list of settings that each have a name among them.
func (w *walker) characters(n *yaml.Node) []Character {
	if n.Kind == yaml.SequenceNode {
		return each(w, n, func(item *yaml.Node) Character {
			return named(w.settings(item, "a character", Fixed), w.place(item))
		})
	}
	return generic.Map(w.pairs(n, "characters"), func(p pair) Character {
		return Character{p.key, w.settings(p.value, "the character "+english.Quote(p.key.Text), Fixed)}
	})
}

func readCharacterTable(from Place, text string) ([]Character, error) {
	grids := grid.Read(from, text)
	g := findHeader(grids, nameColumns)
	if g.Rows == nil {
		g = grids[0]
		for len(g.Rows) > 0 && len(g.Rows[0].Filled()) == 1 && g.Rows[0][0].Text != "" { // titles
			g.Rows = g.Rows[1:]
		}
	}
	if g.Err != nil || len(g.Rows) < 2 {
		return nil, g.Err
	}
	header := g.Rows[0]
	column := slices.IndexFunc(header, func(c grid.Cell) bool { return spelling.Find(nameColumns, c.Text) >= 0 })
	if column < 0 {
		column = min(len(header)-1, slices.IndexFunc(g.Rows[1], func(c grid.Cell) bool { return c.Text != "" }))
		if _, numbered := spelling.ParseNumber(g.Rows[1].At(column).Text); numbered {
			return nil, header[column].Place.Errorf(`the characters have no names; add a column of them, headed "name"`)
		}
	}
	header[column].Text = "name"
	rows, err := nameCells(header, g.Rows[1:])
	return generic.Map(rows, func(row []Setting) Character { return named(row, row[0].Name.Place) }), err
}

// named makes a character of settings, one of which is its name.
func named(settings []Setting, place Place) Character {
	i := findSetting(settings, "name")
	if i < 0 || len(settings[i].Values) != 1 {
		return Character{Text{Place: place}, settings}
	}
	name := settings[i].Values[0]
	return Character{name, slices.Delete(settings, i, i+1)}
}

func checkNames(characters []Character) error {
	if len(characters) > limits.Characters {
		return characters[limits.Characters].Name.Place.Errorf("there are %d characters, but the limit is %d", len(characters), limits.Characters)
	}
	var faults problems
	seen := map[string]Place{}
	for _, c := range characters {
		name := spelling.Fold(c.Name.Text)
		if first, twice := seen[name]; name == "" {
			faults.add(c.Name.Place.Errorf("this character has no name"))
		} else if twice {
			faults.add(c.Name.Place.Errorf("two characters are named %s, here and on line %d; rename one", english.Quote(c.Name.Text), first.Line))
		}
		seen[name] = c.Name.Place
	}
	return faults.err()
}
