package web

import (
	"encoding/csv"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// The keys of the page's state that say what is played. Besides these, a variant's prefix and a parameter's name hold
// a fixed value, and the prefix alone holds the mechanic of a variant that has its own.
const (
	keyMechanic  = "m"
	keyScenario  = "s"       // the one that was opened
	keySweep     = "sweep"   // a parameter's name, for each that is swept
	keyOver      = "over."   // before a swept parameter's name: its values
	keyVariant   = "variant" // a name, perhaps empty, for each variant
	keyParty     = "party"   // a file of characters, who are picked or swept
	keyAfter     = "after"   // the log
	keyWas       = "was."    // before a setting's key: its value when the log last grew, if that was another
	keyAsk       = "ask"     // one to a line
	keyEngine    = "engine"
	keyTrials    = "trials"
	keyPrecision = "precision"
	keySeed      = "seed"
)

// The keys that say how the page looks at it.
const (
	keyView = "view" // designView, or else the GM's
	keyTab  = "tab"  // the designer's question
	keyEdit = "edit" // the number of the variant that the form shows
)

const designView = "design"

// prefix begins the keys of a variant's parameters. Variant 0 is the plain parameters.
func prefix(variant int) string {
	if variant == 0 {
		return "p."
	}
	return "v" + strconv.Itoa(variant) + "."
}

// stateOf gives the state that plays a scenario. name gives a mechanic as states do.
func stateOf(d *scenarios.Draft, s *scenarios.Scenario, name func(*rules.Mechanic) string) url.Values {
	state := url.Values{}
	add := func(key, text string) {
		if text != "" {
			state.Add(key, text)
		}
	}
	add(keyMechanic, name(s.Mechanic()))
	addSteps(state, s.Steps, name)
	add(worksParam.Name, s.Works)
	if party := s.Characters(); len(party) > 0 {
		add(keyParty, scenarios.WriteCharacters(party))
	}
	for n := range 1 + len(d.Variants) {
		i := slices.IndexFunc(s.Variants, func(v *scenarios.Variant) bool { return v.Written == n })
		if n > 0 {
			add(keyVariant, d.Variants[n-1].Name.Text)
		}
		if m := s.Variants[i].Mechanic; m != s.Mechanic() {
			add(prefix(n), name(m))
		}
		split := i+1 < len(s.Variants) && s.Variants[i+1].Written == n // into a variant for each output
		for _, p := range s.Own(i) {
			if p.Name != rules.Output || !split {
				state.Set(prefix(n)+p.Name, typed(p, s.Variants[i].Given[p.Name]))
			}
		}
	}
	for _, axis := range s.Axes {
		add(keySweep, axis.Name)
		add(keyOver+axis.Name, sweepText(axis))
		add(prefix(0)+axis.Name, typed(axis.Param, standIn(axis)))
	}
	add(keyAfter, strings.Join(s.After, ","))
	add(keyAsk, strings.Join(generic.Map(s.Asks, func(t scenarios.Text) string { return t.Text }), "\n"))
	if s.Engine != "" {
		add(keyEngine, string(s.Engine))
	}
	add(keyTrials, d.Trials.Text)
	add(keyPrecision, d.Precision.Text)
	add(keySeed, d.Seed.Text)
	if s.Size() > 1 {
		add(keyView, designView)
	}
	return state
}

// takesLines reports whether a parameter's values may have commas, so that a sweep gives each a line.
func takesLines(p rules.Param) bool { return p.Kind == rules.Text || p.Name == scenarios.ByCharacter }

// sweepText gives an axis's values as their field holds them.
func sweepText(axis scenarios.Axis) string {
	values := axis.Typed()
	if axis.Kind == rules.Chance {
		values = generic.Map(axis.Values, func(v rules.Value) string { return typed(axis.Param, v) })
	} else if !takesLines(axis.Param) && (axis.Kind == rules.Enum || axis.Kind == rules.Bool) {
		values = generic.Map(axis.Values, func(v rules.Value) string { return reports.ValueText(axis.Param, v) })
	}
	if takesLines(axis.Param) {
		return strings.Join(values, "\n")
	}
	return strings.Join(values, ", ")
}

// standIn is the value that the GM's view, which sweeps nothing, starts with in place of a sweep.
func standIn(axis scenarios.Axis) rules.Value {
	i := slices.IndexFunc(axis.Values, func(v rules.Value) bool { return v.String() == axis.Default.String() })
	if i < 0 {
		i = (len(axis.Values) - 1) / 2
	}
	return axis.Values[i]
}

// typed gives a value as its field holds it: a chance as a percentage, and a table as CSV.
func typed(p rules.Param, v rules.Value) string {
	if p.Columns != nil && v.IsSet() {
		return tableText(p, rules.Values{p.Name: v}.Rows(p.Name))
	}
	if p.Kind == rules.Chance && v.IsSet() {
		if back, err := p.Parse(reports.ValueText(p, v)); err == nil && back.Float() == v.Float() {
			return reports.ValueText(p, v)
		}
	}
	return v.Whole()
}

// tableText leaves out the columns in which every row has the default.
func tableText(p rules.Param, rows []rules.Values) string {
	columns := slices.DeleteFunc(slices.Clone(p.Columns), func(c rules.Param) bool {
		return c.Name != p.Columns[0].Name && !slices.ContainsFunc(rows, func(row rules.Values) bool { return row[c.Name].String() != c.Default.String() })
	})
	records := [][]string{rules.ParamNames(columns)}
	for _, row := range rows {
		records = append(records, generic.Map(columns, func(c rules.Param) string { return typed(c, row[c.Name]) }))
	}
	var text strings.Builder
	generic.MustDo(csv.NewWriter(&text).WriteAll(records))
	return text.String()
}
