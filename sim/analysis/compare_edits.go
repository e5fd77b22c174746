package analysis

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// Edits are how two versions differ as they are written.
type Edits struct {
	Settings []SettingEdit // those that both versions have come first
	Reshaped []TableEdit
	Texts    []string // the names of the new version's files whose text differs, where no cell tells how
	Steps    bool     // the steps of a sequence differ
	Player   bool     // they differ in who plays, at what aim, or with what bans
	Success  bool     // success means other outcomes, or another condition
}

// A SettingEdit is a parameter or a cell with another value. It is unset in a version that does not have it.
type SettingEdit struct {
	rules.Param
	Before, After rules.Value
	Pairs         []Pair // where it differs so
}

// A TableEdit is the rows and columns that only one version of a table has.
type TableEdit struct {
	File           string
	Added, Removed []string
}

func (c *Comparison) edits() Edits {
	before, after := c.Old.Scenario, c.New.Scenario
	e := Edits{Steps: !before.SameSteps(after), Success: successOf(before) != successOf(after)}
	e.Player = playerOf(before) != playerOf(after)
	cellsOf := generic.Memo(cellParams)
	edited := generic.Memo(func(v [2]*scenarios.Variant) []rules.Param { return editedParams(v[0], v[1], cellsOf) })
	for _, pair := range c.Pairs {
		p, q := before.Point(pair.Old), after.Point(pair.New)
		was, now := p.Values(), q.Values()
		for _, param := range edited([2]*scenarios.Variant{p.Variant, q.Variant}) {
			edit := SettingEdit{Param: param, Before: valueOr(was, cellsOf(p.Variant.Mechanic), param.Name), After: valueOr(now, cellsOf(q.Variant.Mechanic), param.Name)}
			swept := before.Axis(param.Name) >= 0 || after.Axis(param.Name) >= 0
			if !swept && !edit.Before.Equal(edit.After) {
				e.addSetting(edit, pair)
			}
		}
	}
	inOne := func(s SettingEdit) int { return rules.Count(!s.Before.IsSet() || !s.After.IsSet()) }
	generic.SortStable(e.Settings, func(a, b SettingEdit) int { return inOne(a) - inOne(b) })
	explained := e.compareTables(before, after)
	for _, f := range after.Files {
		same := func(old scenarios.File) bool { return unixText(old.Text) == unixText(f.Text) }
		ownFile := f.Path == after.Place.File && scenarios.IsScenario(f.Path)
		if !ownFile && !explained[path.Base(f.Path)] && !slices.ContainsFunc(before.Files, same) {
			e.Texts = append(e.Texts, path.Base(f.Path))
		}
	}
	return e
}

// unixText makes two checkouts of a file the same, whatever their line endings.
func unixText(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// successOf is the same for two scenarios that mean the same by success.
func successOf(s *scenarios.Scenario) string {
	parts := []string{s.Mechanic().Works.Ask}
	for _, m := range s.Variants[0].Measures() {
		for _, label := range m.Labels {
			if label.Success && m.Name == rules.Outcome {
				parts = append(parts, label.Name)
			}
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "\x00")
}

// playerOf is the same for two scenarios that are played alike.
func playerOf(s *scenarios.Scenario) string {
	p := s.Player(s.Variants[0])
	return fmt.Sprint(p.Best(), p.Banned(), []scenarios.Text{p.Goal.Worth, p.Goal.Maximize, p.Goal.Minimize}, p.Goal.Prices)
}

// A cellSet is all the cells of a mechanic's tables.
type cellSet struct {
	inOrder []rules.Param
	values  rules.Values
}

func cellParams(m *rules.Mechanic) cellSet {
	set := cellSet{values: rules.Values{}}
	for _, cells := range m.AllCells() {
		for row := range cells.Rows {
			for column := range cells.Columns {
				p := cells.Param(row, column)
				set.inOrder, set.values[p.Name] = append(set.inOrder, p), p.Default
			}
		}
	}
	return set
}

func valueOr(values rules.Values, cells cellSet, name string) rules.Value {
	if values.Has(name) {
		return values[name]
	}
	return cells.values[name]
}

// editedParams lists the parameters of two variants, and the cells that both have with other contents, each once.
func editedParams(before, after *scenarios.Variant, cellsOf func(*rules.Mechanic) cellSet) []rules.Param {
	params, old := slices.Concat(after.Params, before.Params), cellsOf(before.Mechanic).values
	for _, p := range cellsOf(after.Mechanic).inOrder {
		if was, both := old[p.Name]; both && !was.Equal(p.Default) {
			params = append(params, p)
		}
	}
	return generic.UniqueBy(params, func(p rules.Param) string { return p.Name })
}

func (e *Edits) addSetting(edit SettingEdit, at Pair) {
	found := findOrAdd(&e.Settings, edit, func(s SettingEdit) bool {
		return s.Name == edit.Name && s.Before.Equal(edit.Before) && s.After.Equal(edit.After)
	})
	found.Pairs = append(found.Pairs, at)
}

// compareTables finds the rows and columns that came or went. It gives the files in which those, or cells, tell what differs.
func (e *Edits) compareTables(before, after *scenarios.Scenario) (explained map[string]bool) {
	explained = map[string]bool{}
	lacking := func(names, others []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
	}
	oldTables := before.Mechanic().AllCells()
	for _, now := range after.Mechanic().AllCells() {
		i := slices.IndexFunc(oldTables, func(old rules.Cells) bool { return old.Table == now.Table })
		file := path.Base(now.File)
		if i < 0 || explained[file] {
			continue
		}
		was := oldTables[i]
		edit := TableEdit{
			File:    file,
			Added:   slices.Concat(lacking(now.Rows, was.Rows), lacking(now.Columns, was.Columns)),
			Removed: slices.Concat(lacking(was.Rows, now.Rows), lacking(was.Columns, now.Columns)),
		}
		reshaped := len(edit.Added)+len(edit.Removed) > 0
		if reshaped {
			e.Reshaped = append(e.Reshaped, edit)
		}
		inTable := func(s SettingEdit) bool { return strings.HasPrefix(s.Name, now.Table+".") }
		explained[file] = reshaped || slices.Equal(was.Rows, now.Rows) && slices.ContainsFunc(e.Settings, inTable)
	}
	return explained
}
