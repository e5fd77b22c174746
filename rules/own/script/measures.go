package script

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/script/interp"
)

// words gives a name as it reads in a sentence.
func words(name string) string { return strings.ReplaceAll(name, "_", " ") }

func isIdentifier(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return name != "" && len(name) <= longestLabel && !unicode.IsDigit(first) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// settleMeasures fixes the measures and their labels, from the declarations, the text and the survey.
func (g *game) settleMeasures() error {
	first := g.survey.first
	names := first.Names.List
	if !g.outline.opaque {
		for _, call := range g.outline.dones { // the fullest is likeliest the right one
			if len(g.withoutTallies(call.measures)) > len(g.withoutTallies(names)) {
				names = call.measures
			}
		}
		for _, call := range g.outline.dones {
			if err := g.sameMeasures(call, names); err != nil {
				return err
			}
		}
		names = g.outline.dones[0].measures
	}
	names = slices.Concat(g.withoutTallies(names), g.outline.tallies)
	if len(names) == 0 || len(names) > limits.Measures {
		return failAt(first.At, "%w", errMeasures)
	}
	for _, name := range names {
		if !isIdentifier(name) {
			return failAt(first.At, "%s cannot name a measure; use letters, digits and _", english.Quote(name))
		}
		m := rules.Measure{Name: name, Title: words(name), Price: g.prices[name], Tally: slices.Contains(g.outline.tallies, name)}
		if unit, spent := strings.CutSuffix(name, "_spent"); spent {
			m.Unit = words(unit)
		}
		m.YesNo = !m.Tally && g.survey.onlyBools(name)
		labels, err := g.labelsOf(&m)
		if err != nil {
			return err
		}
		g.measures, g.labels = append(g.measures, m), append(g.labels, labels)
	}
	if err := g.setMeasures(g.process().InnerTable(), first); err != nil {
		return err
	}
	return g.checkNames()
}

// labelsOf gives a measure its labels, if it has any, and returns their indexes.
func (g *game) labelsOf(m *rules.Measure) (map[string]int, error) {
	names := g.declared[m.Name]
	_, isText := g.survey.example(m.Name).(starlark.String)
	if m.Guessed = names == nil && isText; m.Guessed {
		names, m.Open = g.guess(m.Name), g.worksOut(m.Name)
	}
	if names == nil || m.Tally {
		return nil, nil
	}
	index := map[string]int{}
	add := func(name string) {
		if _, known := index[name]; !known && isLabel(name) {
			index[name], m.Labels = len(m.Labels), append(m.Labels, rules.Label{Name: name})
		}
	}
	for _, name := range names {
		add(name)
	}
	for _, label := range g.outline.written[m.Name] {
		if _, known := index[label]; !known && !m.Guessed {
			return nil, undeclared(g.outline.defined["labels"], m.Name, label, names)
		}
	}
	if m.Name != rules.Outcome {
		return index, nil
	}
	for _, list := range []string{"success", "worst"} {
		for _, label := range map[string][]string{"success": g.success, "worst": g.worst}[list] {
			// One that these parameters never work out may be right, unless it looks like a slip.
			if _, known := index[label]; !known && (!g.worksOut(m.Name) || !strings.ContainsAny(label, "0123456789") && spelling.Nearest(names, label) != "") {
				return nil, undeclared(g.outline.defined[list], m.Name, label, slices.Compact(slices.Sorted(slices.Values(names))))
			}
			add(label)
			l := &m.Labels[index[label]]
			l.Success, l.Worst = l.Success || list == "success", l.Worst || list == "worst"
			if l.Worst && !g.isMeasure(label) {
				l.Price = g.prices[label]
			}
		}
	}
	return index, nil
}

// guess lists every label that an undeclared measure could have. Those that the script holds come first, in its own
// order, so that the points of a sweep agree. Reports show only those that come up.
func (g *game) guess(measure string) []string {
	if !g.worksOut(measure) {
		return g.outline.written[measure]
	}
	found := generic.Sorted(slices.Values(g.survey.labels[measure]), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) // "tier 9" before "tier 10"
	})
	return slices.Concat(g.heldTexts(), g.outline.written[measure], found, stringsIn(g.p, nil))
}

// heldTexts are the strings in the script's functions, and then those in its globals.
func (s *script) heldTexts() []string {
	var held []string
	for _, name := range generic.Sorted(maps.Keys(s.globals), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.outline.defined[a].Line, s.outline.defined[b].Line), cmp.Compare(a, b))
	}) {
		if !slices.Contains(declarationNames, name) {
			held = stringsIn(s.globals[name], held)
		}
	}
	return slices.Concat(s.outline.texts, held[:min(len(held), 10*limits.Labels)])
}

func (g *game) isMeasure(name string) bool {
	return g.survey.example(name) != nil || slices.Contains(g.outline.tallies, name)
}

// stringsIn appends those inside a value that has been weighed.
func stringsIn(v starlark.Value, found []string) []string {
	switch v := v.(type) {
	case starlark.String:
		return append(found, string(v))
	case *interp.Struct:
		for _, field := range v.Fields {
			found = stringsIn(field, found)
		}
	case *starlark.Dict:
		for key, value := range v.Entries() {
			found = stringsIn(value, stringsIn(key, found))
		}
	case starlark.Iterable:
		for item := range starlark.Elements(v) {
			found = stringsIn(item, found)
		}
	}
	return found
}

// checkNames holds the declarations to the measures that the script gives.
func (g *game) checkNames() error {
	names := measureNames(g.measures)
	check := func(declaration, name string, labelled bool) error {
		i := slices.Index(names, name)
		switch {
		case name == "":
		case i < 0:
			return g.at(declaration, "%s is about the measure %s, but done gives none of that name%s", declaration, english.Quote(name), spelling.Suggest(names, name))
		case labelled != (g.measures[i].Labels != nil):
			return g.at(declaration, "%s needs %s to be a %s", declaration, name, map[bool]string{true: "string", false: "number"}[labelled])
		}
		return nil
	}
	errs := []error{check("cost", g.cost, false), check("gain", g.gain, false)}
	for _, name := range slices.Sorted(maps.Keys(g.declared)) {
		errs = append(errs, check("labels", name, true))
	}
	for _, name := range slices.Sorted(maps.Keys(g.prices)) {
		if g.isMeasure(name) || !slices.Contains(g.worst, name) && !g.isDanger(name) {
			errs = append(errs, check("prices", name, false))
		}
	}
	if g.success != nil {
		errs = append(errs, check("success", rules.Outcome, true))
	}
	if g.worst != nil {
		errs = append(errs, check("worst", rules.Outcome, true))
	}
	return cmp.Or(errs...)
}
