package scenarios

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/own/sequence"
)

func settingNames(settings []Setting) []string {
	return generic.Map(settings, func(s Setting) string { return s.Name.Text })
}

// cellNames lists the names that the draft sets anywhere and that could be cells. Each is a parameter of every variant.
func (d *Draft) cellNames() []string {
	own := generic.FlatMap(d.Variants, func(v VariantDraft) []Setting { return v.Settings })
	theirs := generic.FlatMap(d.Characters, func(c Character) []Setting { return c.Settings })
	names := generic.Unique(settingNames(slices.Concat(d.Settings, own, theirs)))
	return generic.Filter(names, func(name string) bool { return strings.Contains(name, ".") })
}

// stepWithCells gives a step's mechanic the cells that its sequence names, for every step or for this one.
func stepWithCells(step sequence.Step, names []string) sequence.Step {
	own := generic.Map(names, func(name string) string { return strings.TrimPrefix(spelling.Fold(name), spelling.Fold(step.Name)+".") })
	step.Mechanic = step.Mechanic.WithCells(slices.Concat(names, own))
	return step
}

// findParam finds one of a mechanic's parameters, which are given.
func findParam(m *rules.Mechanic, params []rules.Param, name string) (rules.Param, error) {
	p, err := rules.FindParam(m.Name, params, name)
	if err != nil {
		return p, cmp.Or(m.CellFault(name), err)
	}
	return p, nil
}
