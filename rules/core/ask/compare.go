package ask

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A relation is the set of orderings under which a comparison holds.
type relation struct{ less, equal, greater bool }

func (r relation) ordered() bool { return r.less != r.greater }

func (p *parser) relation() (relation, bool) {
	switch p.symbol("==", "!=", "<>", "≠", "<=", "=<", "≤", ">=", "=>", "≥", "=", "<", ">") {
	case "==", "=":
		return relation{equal: true}, true
	case "!=", "<>", "≠":
		return relation{less: true, greater: true}, true
	case "<=", "=<", "≤":
		return relation{less: true, equal: true}, true
	case ">=", "=>", "≥":
		return relation{equal: true, greater: true}, true
	case "<":
		return relation{less: true}, true
	case ">":
		return relation{greater: true}, true
	}
	is := p.word("is")
	switch {
	case p.word("at", "least"):
		return relation{equal: true, greater: true}, true
	case p.word("at", "most"):
		return relation{less: true, equal: true}, true
	case is && p.word("not"):
		return relation{less: true, greater: true}, true
	}
	return relation{equal: true}, is
}

func (r relation) between(a, b formula) term {
	holds := [3]float64{oneIf(r.less), oneIf(r.equal), oneIf(r.greater)}
	return term{condition, func(m []float64) float64 {
		x, y := a(m), b(m)
		if math.IsNaN(x - y) {
			return math.NaN()
		}
		return holds[order(x, y)+1]
	}}
}

// order compares as decimal arithmetic would: 3 * 0.1 equals 0.3, though their floats differ.
func order(x, y float64) int {
	if gap := math.Abs(x - y); gap < 0.5 && gap <= 1e-13*max(1, math.Abs(x)) {
		return 0
	}
	return cmp.Compare(x, y)
}

func (p *parser) comparison() term {
	first, figures := len(p.reads), len(p.parts)
	t, ok := p.labelComparison()
	if !ok {
		t, ok = p.bareLabel(true)
	}
	if !ok {
		t = p.numberComparison()
	}
	if t.shape == condition {
		if p.bend(first); len(p.parts) > figures {
			p.fail("a figure such as mean(...) cannot be compared in an ask; ask for it alone, and bound it in an expect line")
		}
	}
	if _, again := p.relation(); again {
		p.fail(`comparisons chain only as in "3 <= x <= 6"; join these with "and"`)
	}
	return t
}

func (p *parser) numberComparison() term {
	t := p.sum()
	if in, ok := p.membership(t.eval, p.span); ok {
		return in
	}
	r, related := p.relation()
	if !related || r == (relation{equal: true}) {
		if r, bound, ok := p.openRange(); ok {
			return r.between(t.eval, bound)
		}
	}
	if !related {
		return t
	}
	middle := p.sum().eval
	return p.chain(r.between(t.eval, middle), r, middle, func() formula { return p.sum().eval })
}

// chain reads the end of "3 <= x <= 6", if a second comparison follows and runs the same way as the first.
func (p *parser) chain(first term, r relation, middle formula, last func() formula) term {
	start := p.scanner
	if next, ok := p.relation(); ok && r.ordered() && next.ordered() && r.less == next.less {
		return unless(1, first.eval, next.between(middle, last()).eval)
	}
	p.scanner = start
	return first
}

// openRange reads "6+", "6 or more" or "6 or less", if that comes next and ends a condition.
func (p *parser) openRange() (relation, formula, bool) {
	start := p.scanner
	x, ok := p.number()
	more := p.symbol("+") != "" || p.word("or", "more")
	less := !more && (p.word("or", "less") || p.word("or", "fewer"))
	if !ok || !more && !less || !p.atEnd() {
		p.scanner = start
		return relation{}, nil, false
	}
	p.numbers = append(p.numbers, x)
	return relation{less, true, more}, constant(number, x).eval, true
}

// labelComparison reads a comparison with a labelled measure on either side, or else reads nothing.
func (p *parser) labelComparison() (term, bool) {
	start := p.scanner
	if i := p.measure(); i >= 0 && p.measures[i].Labels != nil {
		if r, ok := p.relation(); ok {
			if r.ordered() {
				return r.between(p.read(i), p.label(i)), true
			}
			return r.among(p.read(i), p.labels(i)), true
		}
		if t, ok := p.membership(p.read(i), func() []span { return p.labels(i) }); ok {
			return t, true
		}
		if next := p.scanner; next.phrase(labelNames(p.measures[i])) >= 0 {
			return relation{equal: true}.among(p.read(i), p.labels(i)), true
		}
	}

	p.scanner = start
	left := strings.TrimSpace(p.upTo(" ()=!<>≤≥≠"))
	p.skip(len(left))
	if r, ok := p.relation(); ok {
		if i := p.measure(); i >= 0 && p.measures[i].Labels != nil {
			after := p.rest
			p.rest = left
			labels := p.labels(i)
			if p.err == nil && p.rest == "" {
				if p.rest = after; !r.ordered() {
					return r.among(p.read(i), labels), true
				}
				label := p.place(i, labels)
				return p.chain(r.between(label, p.read(i)), r, p.read(i), func() formula { return p.label(i) }), true
			}
			p.fail("%s is not a label of %s", english.Quote(left), p.measures[i].Name)
			return constant(condition, 0), true
		}
	}
	p.scanner = start
	return term{}, false
}

// labelNames lists the names of a measure's groups, and then of its labels.
func labelNames(m rules.Measure) []string {
	return append(generic.Map(m.Groups, func(g rules.Group) string { return g.Name }), generic.Map(m.Labels, func(l rules.Label) string { return l.Name })...)
}

// labelsNamed gives the labels that one of labelNames stands for.
func labelsNamed(m rules.Measure, index int) []span {
	labels := []int{index - len(m.Groups)}
	if 0 <= index && index < len(m.Groups) {
		labels = m.Groups[index].Labels
	}
	var spans []span
	for _, label := range labels {
		if x, last := float64(label), len(spans)-1; last >= 0 && x <= spans[last].high+1 {
			spans[last].high = x
		} else {
			spans = append(spans, span{x, x})
		}
	}
	return spans
}

// label reads one label of measure i, to be compared by its order.
func (p *parser) label(i int) formula { return p.place(i, p.labels(i)) }

// place gives where a label stands in its measure's order.
func (p *parser) place(i int, labels []span) formula {
	switch m := p.measures[i]; {
	case m.Guessed && m.Column:
		p.fail("the column %s has words, which have no order; use == or in", m.Name)
	case m.Guessed:
		p.fail("the labels of %s have no order; use == or in, or declare them in the script", m.Name)
	case len(labels) > 1 || labels[0].low < labels[0].high:
		p.fail("several rows have that text; to compare by order, name one, such as %s", english.Quote(m.Labels[int(labels[0].low)].Name))
	}
	return constant(number, labels[0].low).eval
}

// labels reads a label of measure i, or a group of them.
func (p *parser) labels(i int) []span {
	m := p.measures[i]
	names := labelNames(m)
	var index int
	text, quoted := p.quoted()
	if quoted {
		index = spelling.Find(names, text)
	} else {
		text = p.upTo(" ,()[]")
		index = p.phrase(names)
	}
	if index < 0 {
		p.fail("%s has no label %s%s", m.Name, english.Quote(text), suggestLabel(names, text))
	}
	return labelsNamed(m, index)
}

// suggestLabel lists all the labels for a mistyped number, where the nearest in spelling would mislead.
func suggestLabel(names []string, text string) string {
	if strings.ContainsAny(text, "0123456789") {
		return "; use " + english.Join(names, "or")
	}
	return spelling.Suggest(names, text)
}

// A span is the values from low to high.
type span struct{ low, high float64 }

// span reads one item of a numeric list: a number, or a range such as 2..4 or 2-4.
func (p *parser) span() []span {
	text := p.upTo(",]")
	p.skip(len(text))
	if x, ok := spelling.ParseNumber(text); ok {
		return []span{{x, x}}
	}
	from, to, ok := spelling.ParseSpan(text)
	if !ok || from > to {
		p.fail("%s is not a number or a rising range such as 2..4", english.Quote(strings.TrimSpace(text)))
	}
	return []span{{float64(from), float64(to)}}
}

// membership reads "in [...]" or "not in [...]" if it comes next.
func (p *parser) membership(value formula, item func() []span) (term, bool) {
	negated := p.word("not", "in")
	if !negated && !p.word("in") {
		return term{}, false
	}
	p.expect("[")
	var spans []span
	for more := true; more; more = p.symbol(",") != "" {
		spans = append(spans, item()...)
	}
	for _, s := range spans {
		p.numbers = append(p.numbers, s.low, s.high)
	}
	p.expect("]")
	return relation{equal: !negated}.among(value, spans), true
}

// among is == or != with any of some values.
func (r relation) among(value formula, spans []span) term {
	in := func(m []float64) float64 {
		x := value(m)
		if math.IsNaN(x) {
			return x
		}
		return oneIf(slices.ContainsFunc(spans, func(s span) bool { return order(s.low, x) <= 0 && order(x, s.high) <= 0 }))
	}
	if !r.equal {
		return negate(in)
	}
	return term{condition, in}
}
