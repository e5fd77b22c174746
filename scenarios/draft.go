package scenarios

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A Place is where something was written.
type Place = rules.Place

// A Text is what a user wrote, and where.
type Text struct {
	Text  string
	Place Place
}

func (t Text) String() string { return t.Text }

// Strings gives texts without their places.
func Strings(texts []Text) []string { return generic.Map(texts, Text.String) }

// Given reports whether anything was written.
func (t Text) Given() bool { return t.Text != "" }

// invalid blames a parameter for what was written here. The format's first verb is for the parameter.
func (t Text) invalid(param, format string, args ...any) error {
	return t.Place.Wrap(rules.Invalid(param, format, append([]any{rules.Named(param)}, args...)...))
}

// A Draft is a scenario as it was written, unchecked.
type Draft struct {
	Name, Title string
	// About can be shown before anything is played: the comment at the top of the file, or else the opening of its text.
	About string
	Place Place
	// Folder is where its scripts and tables are. If it is nil, the draft can name no file.
	Folder *Folder
	files  Files // its own, if it was read from one, and that of its characters

	Mechanic Text
	// Loaded, if set, is the mechanic that Mechanic names.
	Loaded     *rules.Mechanic
	Steps      []StepDraft // of a sequence, in place of Mechanic
	Works      Text        // when a sequence has worked; optional
	Settings   []Setting
	Variants   []VariantDraft
	Characters []Character
	After      []Text
	Asks       []Text
	// AskTitles head asks, by their text, in tables and charts.
	AskTitles map[string]string
	Expect    []ExpectDraft
	Player    Player
	Layout

	Engine, Trials, Precision, Seed Text

	// MayRefuse lets the mechanic refuse some of the points, so long as it plays one of each variant.
	MayRefuse bool
	// PlainTitle is what reports call the plain parameters, if not Plain.
	PlainTitle string

	// Original is the draft as its file had it. If this one has been changed to play anything else, the file's words may
	// be false of it, so its scenario has no About or prose, and its charts and tables have the usual titles and ranges.
	Original *Draft
}

// A Layout is what a scenario says to show of its results.
type Layout struct {
	Text               []Text // paragraphs
	Charts             []Chart
	Tables             []TableSpec
	NoCharts, NoTables bool   // leave out the mechanic's own too
	Note               []Text // paragraphs to end an appendix
	NoNote             bool   // asks for none at all
}

// A Shape says how a setting's values are read.
type Shape int

// The shapes of a setting.
const (
	Fixed Shape = iota // one value
	Swept              // values, each of which may be a range
	Typed              // as on a command line: swept if it is a range or has commas
)

// A Setting is what was written for one parameter.
type Setting struct {
	Name   Text
	Shape  Shape
	Values []Text
	Rows   [][]Setting // in place of Values, for a table
	Folder *Folder     // where a table's file is
}

// A VariantDraft is a named change to the plain parameters.
type VariantDraft struct {
	Name     Text
	Mechanic Text            // optional
	Loaded   *rules.Mechanic // if set, the mechanic that Mechanic names
	Settings []Setting
}

// Set replaces what the draft says of a parameter, or adds it.
func (d *Draft) Set(setting Setting) {
	if i := findSetting(d.Settings, setting.Name.Text); i >= 0 {
		d.Settings = slices.Clone(d.Settings)
		d.Settings[i] = setting
	} else {
		d.Settings = append(slices.Clip(d.Settings), setting)
	}
}

// findSetting gives the index of a parameter's setting, however its name is typed, or -1.
func findSetting(settings []Setting, name string) int {
	name = spelling.Fold(name)
	return slices.IndexFunc(settings, func(s Setting) bool { return spelling.Fold(s.Name.Text) == name })
}

// ParseSettings reads name=value words from a command line. A table's file is sought in folder.
func ParseSettings(words []string, folder *Folder) ([]Setting, error) {
	var settings []Setting
	seen := map[string]string{}
	for _, word := range words {
		name, value, _ := strings.Cut(word, "=")
		if earlier, twice := seen[spelling.Fold(name)]; twice {
			return nil, rules.Invalid(name, "%s is given twice, as %s and %s; give it once, or sweep it with a list such as %s",
				rules.Named(name), english.Quote(earlier), english.Quote(word), rules.Set(name, "3,4"))
		}
		seen[spelling.Fold(name)] = word
		settings = append(settings, Setting{Name: Text{Text: name}, Shape: Typed, Values: []Text{{Text: value}}, Folder: folder})
	}
	return settings, nil
}

// SplitList cuts a list that was typed with commas, such as known results.
func SplitList(list Text) []Text {
	var items []Text
	for item := range strings.SplitSeq(list.Text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, Text{item, list.Place})
		}
	}
	return items
}
