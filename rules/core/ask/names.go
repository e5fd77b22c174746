package ask

import (
	"math"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

var conditionWords = []string{"success", "true", "false", "yes", "no"}

// addParams lets parameters be named as if they were measures that never vary, but for those whose names are taken.
func (p *parser) addParams(params []rules.Param, values rules.Values) {
	taken := slices.Concat(p.names(), conditionWords, []string{"abs", "min", "max"})
	p.measures = slices.Clip(p.measures)
	for _, param := range params {
		if param.Kind == rules.Text || param.Kind == rules.Rows || spelling.Find(taken, param.Name) >= 0 {
			continue
		}
		m, value := rules.Measure{Name: param.Name}, values.Float(param.Name)
		if param.Kind == rules.Enum {
			m.Labels = generic.Map(param.Options, func(o rules.Option) rules.Label { return rules.Label{Name: o.Name} })
			value = float64(values.Option(param.Name, param.Options))
		}
		if !values.Has(param.Name) {
			value = math.NaN()
		}
		p.measures, p.settings = append(p.measures, m), append(p.settings, value)
	}
}

// width is the number of true measures.
func (p *parser) width() int { return len(p.measures) - len(p.settings) }

func (p *parser) names() []string {
	return generic.Map(p.measures, func(m rules.Measure) string { return m.Name })
}

// measure takes the name of a measure or parameter if one comes next, and returns its index, or -1.
func (p *parser) measure() int {
	names, name := p.names(), p.peekName()
	if i := p.phrase(names); i >= 0 { // "wil damage" or "wil-damage" for wil_damage
		return i
	}
	i := spelling.Find(names, name)
	if i >= 0 {
		p.skip(len(name))
	}
	return i
}

func (p *parser) read(i int) formula {
	if i < p.width() {
		p.reads = append(p.reads, i)
		return func(m []float64) float64 { return m[i] }
	}
	value := p.settings[i-p.width()]
	if math.IsNaN(value) {
		p.fail("the parameter %s has no value here; give it one", p.measures[i].Name)
	}
	p.namesParam, p.numbers = true, append(p.numbers, value)
	return constant(number, value).eval
}

// bend marks as bent the measures that were read after so many others.
func (p *parser) bend(first int) { p.bent = append(p.bent, p.reads[first:]...) }

// bareLabel reads a label that stands for "its measure is this", if one comes next. If it must stand alone, it is read
// only where a condition can end, and never in place of a measure or a number.
func (p *parser) bareLabel(alone bool) (term, bool) {
	start, name := p.scanner, p.peekName()
	var meanings []string
	var measure, label int
	end := start
	for i, m := range p.measures[:p.width()] {
		p.scanner = start
		switch index := p.phrase(labelNames(m)); {
		case index < 0 || len(p.rest) > len(end.rest):
		case m.Column && meanings != nil && !p.measures[measure].Column && len(p.rest) == len(end.rest): // the row comes first
		case len(p.rest) < len(end.rest):
			meanings, end = nil, p.scanner
			fallthrough
		default:
			measure, label, meanings = i, index, append(meanings, `"`+m.Name+" == "+rules.Label{Name: labelNames(m)[index]}.Typed()+`"`)
		}
	}
	text := strings.TrimSpace(start.rest[:len(start.rest)-len(end.rest)])
	reserved := slices.Concat(p.names()[:p.width()], conditionWords)
	if p.scanner = end; name == "" || meanings == nil || spelling.Find(reserved, text) >= 0 || alone && !p.atEnd() {
		p.scanner = start
		return term{}, false
	}
	if len(meanings) > 1 {
		p.fail("%s is a label of more than one measure; write %s", text, english.Join(meanings, "or"))
	}
	defer p.bend(len(p.reads))
	return relation{equal: true}.among(p.read(measure), labelsNamed(p.measures[measure], label)), true
}

// named reads what follows a name that is not that of a measure, a parameter or a label.
func (p *parser) named(name string) term {
	defer p.bend(len(p.reads))
	switch lower := strings.ToLower(name); lower {
	case "true", "yes", "false", "no":
		return constant(condition, oneIf(lower == "true" || lower == "yes"))
	case "success":
		return p.success()
	case "abs":
		p.expect("(")
		t := p.or()
		p.expect(")")
		return term{number, func(m []float64) float64 { return math.Abs(t.eval(m)) }}
	case "min":
		return p.fold(math.Min)
	case "max":
		return p.fold(math.Max)
	}
	names := p.names()[:p.width()]
	if p.noun == "measure" && spelling.Find(names, rules.Outcome) >= 0 {
		names = append(names, "success")
	}
	if counts := rules.TalliesOf(p.measures); counts != nil {
		names = append(names, counts.Name+".NAME")
	}
	others := slices.Concat(p.names()[p.width():], generic.FlatMap(p.measures[:p.width()], labelNames))
	if near := spelling.Nearest(others, name); near != "" && spelling.Nearest(names, name) == "" {
		names = []string{near}
	}
	p.fail("there is no %s %s%s", p.noun, english.Quote(name), spelling.Suggest(names, name))
	return constant(number, 0)
}

func (p *parser) success() term {
	names := p.names()[:p.width()]
	if i := spelling.Find(names, rules.Outcome); i >= 0 && rules.CanSucceed(p.measures) {
		labels, outcome := p.measures[i].Labels, p.read(i)
		return term{condition, func(m []float64) float64 { return oneIf(labels[int(outcome(m))].Success) }}
	}
	p.fail("no outcome counts as a success here; ask about %s", english.Join(names, "or"))
	return constant(condition, 0)
}
