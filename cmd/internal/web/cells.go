package web

import (
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// keyCell holds the name of a cell of a script's tables that has been picked, so that it has a field before it is set.
const keyCell = "cell"

// cellNames lists all in the state that could name a cell: what is set, varied or picked. Only those have fields.
func cellNames(a address, s setup) []string {
	var names []string
	for _, key := range a.keys("") {
		if _, name, _ := strings.Cut(key, "."); strings.Contains(name, ".") {
			names = append(names, name)
		}
	}
	names = append(names, a.text(keyCell).Text)
	names = append(names, generic.Map(s.varied, settingName)...)
	for _, c := range s.draft.Characters {
		names = append(names, generic.Map(c.Settings, settingName)...)
	}
	return names
}

// cellFields gives the one field that picks a cell, if the mechanic has any: a menu, unless they are too many for one.
func cellFields(s setup) []field {
	const mostInMenu = 2000
	all := s.mechanics[s.edited].AllCells()
	count := generic.Sum(all, func(cells rules.Cells) int { return len(cells.Rows) * len(cells.Columns) })
	if count == 0 {
		return nil
	}
	f := field{Key: keyCell, Title: "A cell of a table", Kind: "text", Wide: true, Unset: "such as " + all[0].Name(0, len(all[0].Columns)-1),
		Help: "Pick one, and it becomes a setting here, to change or to try a range of."}
	if count > mostInMenu {
		return []field{f}
	}
	f.Kind, f.Unset, f.Options = "menu", "", []option{{Text: "Pick one…"}}
	for _, cells := range all {
		for row := range cells.Rows {
			for column := range cells.Columns {
				p := cells.Param(row, column)
				f.Options = append(f.Options, option{Name: p.Name, Text: english.Capital(cells.Table) + ": " + reports.ParamTitle(p)})
			}
		}
	}
	f.Options = generic.UniqueBy(f.Options, func(o option) string { return o.Name })
	return []field{f}
}
