package script

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/notation"
)

// declarations are what a script says of itself, in top-level names.
type declarations struct {
	title          string
	dialect        notation.Dialect
	params         []rules.Param
	declared       map[string][]string // labels, by measure
	success, worst []string
	cost, gain     string
	prices         map[string]float64
	headlines      []rules.Figure
	dangers        []rules.Danger
	assumed        []rules.Message // in reading it, such as that a name holds the script's own data
}

var declarationNames = []string{"title", "dialect", "params", "skills", "levers", "labels", "success", "worst", "cost", "gain", "prices", "headlines"}

// A reader reads declarations, and keeps the first fault.
type reader struct {
	*script
	name, example string // of the declaration being read
	err           error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = r.at(r.name, format, args...)
	}
}

func (r *reader) wrong(v starlark.Value) {
	r.fail("%s holds %s, but is a name that Portent reads; write it like %[1]s = %[3]s, or use another name", r.name, shown(v), r.example)
}

// get turns to a declaration, and returns nil if the script has none.
func (r *reader) get(name, example string) starlark.Value {
	r.name, r.example = name, example
	return r.globals[name]
}

func (r *reader) text(v starlark.Value) string {
	text, ok := starlark.AsString(v)
	if v != nil && (!ok || !isLabel(text)) {
		r.wrong(v)
	}
	return text
}

// texts reads a list of strings. One alone will do.
func (r *reader) texts(v starlark.Value) []string {
	list, ok := v.(starlark.Iterable)
	if v == nil {
		return nil
	} else if !ok {
		return []string{r.text(v)}
	}
	if n := starlark.Len(list); n > limits.Labels {
		r.fail("%s lists %d names; the limit is %d", r.name, n, limits.Labels)
		return nil
	}
	var texts []string
	for item := range starlark.Elements(list) {
		if slices.Contains(texts, r.text(item)) {
			r.fail("%s lists %s twice", r.name, shown(item))
		}
		texts = append(texts, r.text(item))
	}
	return texts
}

func (r *reader) entries(v starlark.Value, most int, each func(key string, value starlark.Value)) {
	dict, ok := v.(*starlark.Dict)
	switch {
	case v == nil:
	case !ok:
		r.wrong(v)
	case dict.Len() > most:
		r.fail("%s has %d entries; the limit is %d", r.name, dict.Len(), most)
	default:
		for key, value := range dict.Entries() {
			each(r.text(key), value)
		}
	}
}

func (s *script) declare() error {
	r := &reader{script: s}
	s.declared, s.prices = map[string][]string{}, map[string]float64{}
	s.title = cmp.Or(r.text(r.get("title", `"A duel"`)), english.Capital(words(strings.TrimSuffix(filepath.Base(s.name), filepath.Ext(s.name)))))
	s.dialect = notation.Dialect(spelling.Fold(r.text(r.get("dialect", `"roll20"`))))
	if !slices.Contains([]notation.Dialect{notation.Either, notation.Roll20, notation.Foundry}, s.dialect) {
		r.fail("dialect is %s, but must be %q or %q", english.Quote(string(s.dialect)), notation.Roll20, notation.Foundry)
	}
	r.entries(r.get("params", `{"dice": 3, "edge": False}`), limits.Params, r.param)
	r.mark(r.get("skills", `["dice"]`), func(p *rules.Param) { p.Skill = true })
	r.mark(r.get("levers", `["dice"]`), func(p *rules.Param) { p.Lever = true })
	r.entries(r.get("labels", `{"outcome": ["hit", "miss"]}`), limits.Measures, func(measure string, v starlark.Value) {
		if s.declared[measure] = r.texts(v); s.declared[measure] == nil {
			r.wrong(v)
		}
	})
	s.success = r.texts(r.get("success", `["hit"]`))
	s.worst = r.texts(r.get("worst", `["dead"]`))
	s.gain = r.text(r.get("gain", `"damage"`))
	if s.cost = r.text(r.get("cost", `"stress"`)); s.cost != "" {
		s.prices[s.cost] = 1
	}
	r.entries(r.get("prices", `{"stress": 0.5}`), limits.Measures, func(measure string, v starlark.Value) {
		price, ok := starlark.AsFloat(v)
		if s.prices[measure] = price; !ok || math.IsNaN(price) || math.IsInf(price, 0) {
			r.wrong(v)
		}
	})
	r.entries(r.get("headlines", `{"Big hit": "damage >= 6"}`), 2*mostHeadlines, func(title string, v starlark.Value) {
		s.headlines = append(s.headlines, rules.Figure{Title: title, Ask: r.text(v)})
	})
	if r.err == nil {
		r.readDangers()
	}
	if v := r.get("extends", `"mage.cast"`); r.err == nil && v != nil && !s.isHouseRule() {
		r.wrong(v)
		return s.misdeclared("extends", r.err)
	}
	return r.err
}

func (r *reader) readDangers() {
	const most = 20
	r.entries(r.get("dangers", `{"Burned": "harm >= 2"}`), most, func(title string, v starlark.Value) {
		name := strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
		price := cmp.Or(r.prices[title], r.prices[name])
		r.dangers = append(r.dangers, rules.Danger{Name: name, Title: title, Ask: r.text(v), Dire: price > 0, Price: price})
	})
	if r.err != nil {
		r.err, r.dangers = r.misdeclared("dangers", r.err), nil
	}
}

// misdeclared gives the fault in a declaration, unless the script reads that name itself. Then it holds the script's own
// data, such as a list of traps under dangers, and every report says so.
func (s *script) misdeclared(name string, fault error) error {
	if s.outline.uses[name] <= 1 {
		return fault
	}
	s.assumed = append(s.assumed, rules.Messagef("In %s, %s is taken as the script's own data, and declares nothing: %s.",
		filepath.Base(s.name), name, strings.TrimSuffix(fault.Error(), ".")))
	return nil
}

// tellAssumed adds what was assumed of the script to the assumptions of each of a mechanic's processes.
func (s *script) tellAssumed(m *rules.Mechanic) {
	build := m.Build
	m.Build = func(setup rules.Setup) (*rules.Process, error) {
		p, err := build(setup)
		if err != nil {
			return nil, err
		}
		p.Assumptions = slices.Concat(p.Assumptions, generic.Map(s.assumed, rules.Message.Aside))
		return p, nil
	}
}

func (d *declarations) isDanger(name string) bool {
	return slices.ContainsFunc(d.dangers, func(danger rules.Danger) bool { return danger.Title == name || danger.Name == name })
}

// mark changes each parameter that a list names.
func (r *reader) mark(list starlark.Value, change func(*rules.Param)) {
	names := rules.ParamNames(r.params)
	for _, name := range r.texts(list) {
		if i := slices.Index(names, name); i < 0 {
			r.fail("%s names %s, which is not in params%s", r.name, english.Quote(name), spelling.Suggest(names, name))
		} else {
			change(&r.params[i])
		}
	}
}
