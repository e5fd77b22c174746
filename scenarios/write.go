package scenarios

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/generic"
)

// File gives a scenario file that reads back to the same points and the same numbers. Tables are written out in it,
// and a script is taken to stand beside it.
func (s *Scenario) File() string {
	sweep := generic.Map(s.Axes, func(a Axis) entry { return entry{a.Name, list(a.Typed())} })
	var variants []entry
	for i, v := range s.Variants[1:] {
		own := append(s.ownEntries(i+1), settingEntries(v.OwnPlayer.Settings())...)
		if v.Mechanic != s.Mechanic() {
			own = slices.Insert(own, 0, entry{"mechanic", mechanicNode(v.Mechanic)})
		}
		variants = append(variants, entry{v.Name, cmp.Or(mapping(own...), emptyMapping())})
	}
	mechanic := entry{"mechanic", mechanicNode(s.Mechanic())}
	if s.Steps != nil {
		mechanic = entry{"sequence", blockList(generic.Map(s.Steps, stepNode))}
	}
	var amount entry
	if s.Precision > 0 {
		amount = entry{"precision", scalar(percent(s.Precision))}
	} else if s.Trials > 0 {
		amount = entry{"trials", scalar(strconv.FormatInt(s.Trials, 10))}
	}
	played := []entry{
		{"title", scalar(s.Title)},
		{"text", blockList(generic.Map(Strings(s.Text), scalar))},
		mechanic,
		{"works", scalar(s.Works)},
		{"params", mapping(s.ownEntries(0)...)},
		{"characters", charactersNode(s.Characters())},
		{"sweep", mapping(sweep...)},
		{"variants", mapping(variants...)},
		{"after", list(s.After)},
	}
	asked := []entry{
		{"ask", blockList(generic.Map(s.Asks, s.askNode))},
		{"expect", blockList(generic.Map(s.Expect, expectNode))},
	}
	rest := []entry{
		{"note", orNone(s.NoNote, generic.Map(Strings(s.Note), scalar))},
		{"engine", scalar(string(s.Engine))},
		amount,
		{"seed", scalar(strconv.FormatUint(s.Seed, 10))},
	}
	text := dump(mapping(slices.Concat(played, settingEntries(s.PlainPlayer.Settings()), asked, s.shownEntries(), rest)...))
	if s.About == opening(Strings(s.Text)) {
		return text
	}
	return strings.TrimPrefix(comment("", s.About), "\n") + text
}

func mechanicNode(m *rules.Mechanic) *yaml.Node { return scalar(filepath.Base(m.Name)) }

func (s *Scenario) ownEntries(variant int) []entry {
	given := s.Variants[variant].Given
	return generic.Map(s.Own(variant), func(p rules.Param) entry {
		if !given.Has(p.Name) {
			return entry{p.Name, scalar(Unset)}
		}
		return entry{p.Name, valueNode(p, given[p.Name])}
	})
}

func settingEntries(settings []Setting) []entry {
	return generic.Map(settings, func(s Setting) entry { return entry{s.Name.Text, list(Strings(s.Values))} })
}

func valueEntries(params []rules.Param, values rules.Values) []entry {
	return generic.Map(params, func(p rules.Param) entry { return entry{p.Name, valueNode(p, values[p.Name])} })
}

func valueNode(p rules.Param, v rules.Value) *yaml.Node {
	if p.Columns == nil {
		return scalar(v.Whole())
	}
	return blockList(generic.Map(rules.Values{p.Name: v}.Rows(p.Name), func(row rules.Values) *yaml.Node {
		return flow(mapping(valueEntries(p.Columns, row)...))
	}))
}

// Own lists the parameters that a variant fixes, or leaves unset, otherwise than the plain parameters do. For those, it is all that they fix.
func (s *Scenario) Own(variant int) []rules.Param {
	v := s.Variants[variant]
	return generic.Filter(v.Params, func(p rules.Param) bool {
		return variant == 0 && v.Given.Has(p.Name) || !v.Given[p.Name].Equal(s.Variants[0].Given[p.Name])
	})
}

// Typed gives the axis's values as a sweep takes them, with evenly rising whole numbers as one range.
func (a Axis) Typed() []string {
	each, n := generic.Map(a.Values, rules.Value.String), len(a.Values)
	if a.Kind != rules.Int || n < 3 {
		return each
	}
	step := a.Values[1].Float() - a.Values[0].Float()
	for i := 1; i < n; i++ {
		if step < 0 || a.Values[i].Float()-a.Values[i-1].Float() != step {
			return each
		}
	}
	if step == 1 {
		return []string{each[0] + ".." + each[n-1]}
	}
	return []string{fmt.Sprintf("%s..%s..%.0f", each[0], each[n-1], step)}
}

func (s *Scenario) askNode(ask Text) *yaml.Node {
	if title := s.AskTitles[ask.Text]; title != "" {
		return flow(mapping(entry{"title", scalar(title)}, entry{"ask", scalar(ask.Text)}))
	}
	return scalar(ask.Text)
}

// percent moves the decimal point, where multiplying by 100 would change the number.
func percent(x float64) string {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
	power := generic.Must(strconv.Atoi(exponent)) // a chance is finite
	x = generic.Must(strconv.ParseFloat(fmt.Sprintf("%se%d", digits, power+2), 64))
	return rules.NumberValue(x).String() + "%"
}
