package scenarios

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// Names are an author's own words for what a chart or a table shows.
type Names []Rename

// A Rename calls something otherwise: an ask, a variant, a swept parameter or one of its values, a measure, or a row.
type Rename struct {
	From Text
	To   string
}

// Of gives the author's name for what has some keys, or else the usual one.
func (n Names) Of(usual string, keys ...string) string {
	if r, found := generic.Find(n, func(r Rename) bool { return spelling.Find(keys, r.From.Text) >= 0 }); found {
		return r.To
	}
	return usual
}

// Keys lists the ways to refer to one of the axis's values: "arete=3", or a word alone.
func (a Axis) Keys(v rules.Value) []string {
	keys := []string{rules.Set(a.Name, v.String()).String()}
	if !a.Numeric() {
		keys = append(keys, v.String())
	}
	return keys
}

// FigureKeys lists the ways to refer to an ask: as it is written, and by its title.
func (s *Scenario) FigureKeys(ask string) []string {
	keys := []string{ask}
	for _, f := range s.Figures() {
		if f.Ask == ask && f.Title != ask {
			keys = append(keys, f.Title)
		}
	}
	return keys
}

// rowKeys lists the ways to refer to the variants, to some asks, and to the rows of a measure or a list.
func (s *Scenario) rowKeys(asks []string, name string) (keys []string) {
	keys = generic.FlatMap(asks, s.FigureKeys)
	for _, v := range s.Variants {
		keys = append(keys, v.Label())
		if m := v.measure(name); m != nil {
			for _, label := range m.Labels {
				keys = append(keys, label.Name, label.String())
			}
		}
		if list := v.Mechanic.List(name); list != nil {
			keys = append(keys, generic.Map(list.Rows, func(f rules.Figure) string { return f.Title })...)
		}
	}
	return keys
}

// sweepKeys lists the ways to refer to the swept parameters and their values.
func (s *Scenario) sweepKeys() (keys []string) {
	for _, a := range s.Axes {
		keys = append(keys, a.Name, a.Title)
		keys = append(keys, generic.FlatMap(a.Values, a.Keys)...)
	}
	return keys
}

// MeasureNames lists the names of some measures.
func MeasureNames(measures []rules.Measure) []string {
	return generic.Map(measures, func(m rules.Measure) string { return m.Name })
}

// checkKey refuses a name that refers to nothing, unless an override may have taken that away.
func (s *Scenario) checkKey(name Text, verb string, keys []string) error {
	if s.overridden || spelling.Find(keys, name.Text) >= 0 {
		return nil
	}
	const most = 30
	known := generic.UniqueBy(generic.Filter(keys, func(key string) bool { return key != "" }), spelling.Fold)
	known = known[:min(len(known), most)]
	if near := spelling.Nearest(keys, name.Text); near != "" {
		known = []string{near}
	}
	return name.Place.Errorf("there is no %s here to %s%s", english.Quote(name.Text), verb, spelling.Suggest(known, name.Text))
}

func asNames(names *Names) field {
	firsts := generic.UniqueBy(*names, func(r Rename) string { return spelling.Fold(r.From.Text) })
	written := generic.Map(firsts, func(r Rename) entry {
		return entry{r.From.Text, &yaml.Node{Kind: yaml.ScalarNode, Value: r.To, Style: yaml.DoubleQuotedStyle}}
	})
	return field{func(w *walker, n *yaml.Node, name string) {
		for _, p := range w.pairs(n, name) {
			*names = append(*names, Rename{p.key, w.title(p.value).Text})
		}
	}, mapping(written...)}
}

// At is the only values that a chart or a table shows, of some swept parameters or of ByVariant.
type At []Setting

// Of gives the values that are kept of one of those, or nil for all.
func (at At) Of(name string) []Text {
	setting, _ := generic.Find(at, func(s Setting) bool { return s.Name.Text == name })
	return setting.Values
}

func asAt(at *At) field {
	byName := generic.Sorted(slices.Values(*at), func(a, b Setting) int { return cmp.Compare(a.Name.Text, b.Name.Text) })
	return field{func(w *walker, n *yaml.Node, name string) {
		for _, p := range w.pairs(n, name) {
			*at = append(*at, Setting{Name: p.key, Values: w.texts(p.value, p.key.Text)})
		}
	}, mapping(settingEntries(byName)...)}
}

// resolveAt leaves out the parameters that a command line has fixed.
func (s *Scenario) resolveAt(written At, faults *problems) (at At) {
	for _, setting := range written {
		setting.Name.Text = s.chartAxis(setting.Name, faults)
		if setting.Name.Given() {
			at = append(at, setting)
		}
	}
	return at
}

// Kept lists the indexes of the values of an axis, or of the variants, that at names, in the order that it names them.
// It is nil if at keeps them all. Its error tells of a value that is not played.
func (s *Scenario) Kept(at At, name string) (kept []int, err error) {
	played, axis := generic.Map(s.Variants, (*Variant).Label), s.Axis(name)
	if axis >= 0 {
		played = generic.Map(s.Axes[axis].Values, rules.Value.String)
	}
	seen := make([]bool, len(played))
	for _, text := range at.Of(name) {
		wanted := []string{text.Text}
		if axis >= 0 {
			if values, err := ParseSweep(s.Axes[axis].Param, text.Text); err == nil {
				wanted = generic.Map(values, rules.Value.String)
			}
		}
		for _, value := range wanted {
			switch i := spelling.Find(played, value); {
			case i < 0:
				return kept, text.Place.Errorf("at names %s %s, which is not played%s", name, english.Quote(value), spelling.Suggest(played[:min(len(played), 30)], value))
			case !seen[i]:
				kept, seen[i] = append(kept, i), true
			}
		}
	}
	return kept, nil
}
