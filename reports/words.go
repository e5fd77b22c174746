package reports

import (
	"cmp"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/scenarios"
)

// ParamTitle heads a parameter.
func ParamTitle(p rules.Param) string { return cmp.Or(p.Title, p.Name) }

// MeasureTitle heads a measure.
func MeasureTitle(m *rules.Measure) string {
	if m.Table != nil && m.Table.Title != "" {
		return m.Table.Title
	}
	return english.Capital(cmp.Or(m.Title, m.Name))
}

// ValueText gives a parameter's value as people read it.
func ValueText(p rules.Param, v rules.Value) string {
	switch {
	case !v.IsSet():
		return cmp.Or(p.Unset, "not set")
	case p.Kind == rules.Bool && v.Float() == 0:
		return "no"
	case p.Kind == rules.Bool:
		return "yes"
	case p.Kind == rules.Chance:
		return Plain(float64(100*v.Float())) + "%"
	case p.Kind == rules.Enum:
		return strings.ReplaceAll(v.String(), "_", " ")
	case p.Columns != nil:
		return "(" + english.Count(len(rules.Values{"": v}.Rows("")), "row", "rows") + ")"
	case p.Kind == rules.Text || p.Kind == rules.Rows:
		return v.String()
	}
	return strings.Replace(v.String(), "-", "−", 1)
}

// Setting gives a parameter with its value, as in "Arete 3" or "Casting: vulgar".
func Setting(p rules.Param, v rules.Value) string {
	if p.Name == scenarios.ByCharacter && p.Kind == rules.Enum {
		return v.String()
	}
	if v.IsSet() && (p.Kind == rules.Int || p.Kind == rules.Number || p.Kind == rules.Chance) {
		return ParamTitle(p) + " " + ValueText(p, v)
	}
	return ParamTitle(p) + ": " + ValueText(p, v)
}

// PointName tells a point from the scenario's others, as in "Arete 3, cap at ten". It is "" if there are none.
func PointName(p scenarios.Point) string {
	if len(p.Scenario.Variants) > 1 {
		return Joined(", ", SweptAt(p), p.Variant.Title())
	}
	return SweptAt(p)
}

// SweptAt is PointName without the variant.
func SweptAt(p scenarios.Point) string {
	var parts []string
	for a, axis := range p.Scenario.Axes {
		parts = append(parts, Setting(axis.Param, axis.Values[p.At[a]]))
	}
	return strings.Join(parts, ", ")
}

// Typed gives a parameter with its value as a command line takes it.
func Typed(p rules.Param, v rules.Value) string {
	if !v.IsSet() {
		return p.Name + "=" + scenarios.Unset
	}
	if p.Kind == rules.Rows {
		return p.Name + "=" + ValueText(p, v)
	}
	return p.Name + "=" + v.String()
}
