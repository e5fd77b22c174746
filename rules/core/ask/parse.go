package ask

import (
	"math"

	"portent/rules"
)

// A parser turns an ask into formulas, one method for each level of precedence.
type parser struct {
	scanner
	reading
	measures []rules.Measure // and after them the parameters
	settings []float64       // each parameter's value; NaN if it has none
	noun     string          // what the names are, for messages

	parts                []*Ask
	uncounted            []int
	picks                []string
	inFigure, namesParam bool
}

type shape int

const (
	number    shape = iota
	measure         // a bare numeric measure, which as a condition means "not 0"
	yesNo           // the same, of one that is marked so
	condition       // 0 or 1
	figure          // a summary of all resolutions, alone
)

type term struct {
	shape shape
	eval  formula
}

func constant(s shape, x float64) term { return term{s, func([]float64) float64 { return x }} }

func oneIf(b bool) float64 { return float64(rules.Count(b)) }

// truth uses a term as a condition. It refuses a number, since "x == 1 or 2" would always hold.
func (p *parser) truth(t term) formula {
	switch t.shape {
	case measure, yesNo:
		p.bend(max(0, len(p.reads)-1))
		return func(m []float64) float64 { return oneIf(t.eval(m) != 0) }
	case number, figure:
		p.fail(`a number stands where a condition is needed; write a comparison, such as "x >= 1" or "x in [1, 2]"`)
	case condition:
	}
	return t.eval
}

func (p *parser) or() term {
	t := p.and()
	for p.word("or") || p.symbol("||") != "" {
		t = unless(0, p.truth(t), p.truth(p.and()))
	}
	return t
}

func (p *parser) and() term {
	t := p.not()
	for p.word("and") || p.symbol("&&") != "" {
		t = unless(1, p.truth(t), p.truth(p.not()))
	}
	return t
}

// unless gives the first condition, unless that is undecided: then it gives the second.
func unless(undecided float64, first, second formula) term {
	return term{condition, func(m []float64) float64 {
		if x := first(m); x != undecided {
			return x
		}
		return second(m)
	}}
}

func (p *parser) not() term {
	if p.word("not") {
		return negate(p.truth(p.not()))
	}
	return p.comparison()
}

func negate(f formula) term { return term{condition, func(m []float64) float64 { return 1 - f(m) }} }

func (p *parser) sum() term {
	t := p.product()
	for {
		switch p.symbol("+", "-") {
		case "+":
			t = p.combine(t, p.product(), func(x, y float64) float64 { return x + y })
		case "-":
			t = p.combine(t, p.product(), func(x, y float64) float64 { return x - y })
		default:
			return t
		}
	}
}

func (p *parser) product() term {
	first := len(p.reads)
	t := p.factor()
	for {
		left := len(p.reads)
		switch p.symbol("*", "×", "/", "÷") {
		case "*", "×":
			if t = p.combine(t, p.factor(), func(x, y float64) float64 { return x * y }); first < left && left < len(p.reads) {
				p.bend(first)
			}
		case "/", "÷":
			if t = p.combine(t, p.factor(), divide); left < len(p.reads) {
				p.bend(first)
			}
		default:
			return t
		}
	}
}

func divide(x, y float64) float64 {
	if y == 0 {
		return math.NaN()
	}
	return x / y
}

func (p *parser) combine(a, b term, f func(x, y float64) float64) term {
	p.computes = true
	return term{number, func(m []float64) float64 { return f(a.eval(m), b.eval(m)) }}
}

func (p *parser) factor() term {
	switch p.symbol("(", "-", "+") {
	case "(":
		t := p.or()
		p.expect(")")
		return t
	case "-":
		t := p.factor()
		return term{number, func(m []float64) float64 { return 0 - t.eval(m) }}
	case "+":
		return p.factor()
	}
	if x, ok := p.number(); ok {
		p.numbers = append(p.numbers, x)
		return constant(number, x)
	}
	if t, ok := p.figure(); ok {
		return t
	}
	if t, ok := p.count(); ok {
		return t
	}
	if i := p.measure(); i >= 0 {
		if labels := p.measures[i].Labels; labels != nil {
			p.fail(`%s has labels, not numbers; compare it with one, as in "%[1]s == %s"`, p.measures[i].Name, labels[0].Name)
		}
		if p.measures[i].YesNo {
			return term{yesNo, p.read(i)}
		}
		return term{measure, p.read(i)}
	}
	if t, ok := p.picked(); ok {
		return t
	}
	if t, ok := p.bareLabel(false); ok {
		return t
	}
	name := p.peekName()
	if name == "" {
		p.fail("expected a %s or a number %s", p.noun, p.here())
	}
	p.skip(len(name))
	return p.named(name)
}

func (p *parser) fold(f func(x, y float64) float64) term {
	p.expect("(")
	t := p.or()
	p.expect(",")
	for more := true; more; more = p.symbol(",") != "" {
		t = p.combine(t, p.or(), f)
	}
	p.expect(")")
	return t
}
