package notation

import (
	"fmt"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
)

// A formula is a parsed part of a roll. Its value is node divided by over.
type formula struct {
	node  node
	over  node // the constant 1 unless it is a fraction
	words string
	sides int // of all the dice that were looked through to read a whole roll
	// loose words need parentheses inside a product; those with clauses after commas need them in a sum too.
	loose, clauses bool
}

func whole(n node, words string) formula { return formula{node: n, over: constant(1), words: words} }

func (f formula) tight() string {
	if f.loose {
		return "(" + f.words + ")"
	}
	return f.words
}

// A parser reads a roll as one site does.
type parser struct {
	scanner
	dialect Dialect
	sides   int // of all the kinds of dice so far
	// refusal is the first thing that is this site's notation but cannot be played. Parsing goes on, since the rest of
	// the text may show that it was never meant for this site.
	refusal error
	// outOfReach is a count whose target no die can reach. It is refused unless the roll is that one die.
	outOfReach error
}

// parse reads tidied text.
func parse(text string, dialect Dialect, values rules.Values) (f formula, err error) {
	p := &parser{scanner: scanner{text, values}, dialect: dialect}
	if _, err := dice.Catch(func() { f = p.roll() }); err != nil {
		return f, worded(err)
	}
	return f, p.refusal
}

// roll reads the whole text.
func (p *parser) roll() formula {
	if p.rest == "" {
		p.fail("there are no dice in it; write a roll such as 2d6+1")
	}
	f := p.sum()
	switch compare := p.oneOf(">=", "<=", "==", ">", "<", "="); {
	case compare != "":
		if compare == "=" {
			compare = "=="
		}
		p.fail("a comparison can only follow dice or a {group}; for the chance of a total, leave it out and ask %s", english.Quote("total "+compare+" "+p.ahead()))
	case p.sees(","):
		p.fail("a comma belongs inside a {group}; to compare rolls, use an @name or a scenario's variants")
	case p.ahead() != "":
		p.expected("+, -, * or /")
	}
	f.node = p.whole(f)
	if one, ok := f.node.(*pool); p.outOfReach != nil && (!ok || one.count != 1) {
		p.refuse("%w", p.outOfReach)
	}
	f.sides = p.sides
	return f
}

func (p *parser) refuse(format string, args ...any) {
	if p.refusal == nil {
		p.refusal = fmt.Errorf(format, args...)
	}
}

// join applies an operator, at once if no dice are involved.
func (p *parser) join(op dice.Operator, a, b node) node {
	x, constantA := a.(constant)
	y, constantB := b.(constant)
	switch {
	case constantA && constantB:
		return constant(op.Apply(int(x), int(y)))
	case b == constant(1) && (op == dice.Times || op == dice.Exactly):
		return a
	case a == constant(1) && op == dice.Times:
		return b
	}
	return &arithmetic{op, a, b}
}

// whole gives a formula that must never come to a fraction.
func (p *parser) whole(f formula) node { return p.join(dice.Exactly, f.node, f.over) }

func (p *parser) overNumber(f formula) {
	if _, fixed := f.over.(constant); !fixed {
		p.fail("a division by dice must be rounded first, as in floor(1d20/1d4)")
	}
}

// alike applies an operator that needs both fractions over one number.
func (p *parser) alike(op dice.Operator, a, b formula) formula {
	p.overNumber(a)
	p.overNumber(b)
	return formula{
		node: p.join(op, p.join(dice.Times, a.node, b.over), p.join(dice.Times, b.node, a.over)),
		over: p.join(dice.Times, a.over, b.over),
	}
}

func (p *parser) sum() formula {
	f := p.product()
	for sign := p.oneOf("+", "-"); sign != ""; sign = p.oneOf("+", "-") {
		next, words := p.product(), f.words
		op, verb := dice.Plus, "plus"
		if sign == "-" {
			op, verb = dice.Minus, "minus"
		}
		if f.clauses {
			words = f.tight()
		}
		f = p.alike(op, f, next)
		f.words, f.loose = fmt.Sprintf("%s %s %s", words, verb, next.tight()), true
	}
	return f
}

func (p *parser) product() formula {
	f := p.signed()
	for !p.sees("%{") {
		words := f.tight()
		var next formula
		switch p.oneOf("**", "*", "/", "%") {
		case "**":
			p.fail("a power, **, is not supported")
		case "*":
			next, words = p.signed(), words+" times "
			f = formula{node: p.join(dice.Times, f.node, next.node), over: p.join(dice.Times, f.over, next.over)}
		case "/":
			next, words = p.signed(), words+" divided by "
			f = p.divide(f, next)
		case "%":
			next, words = p.signed(), words+" modulo "
			f = p.alike(dice.Modulo, f, next)
		default:
			return f
		}
		f.words, f.loose = words+next.tight(), true
	}
	return f
}

// divide keeps a constant divisor positive, so that fractions over it compare as their tops do.
func (p *parser) divide(a, b formula) formula {
	p.overNumber(b)
	f := formula{node: p.join(dice.Times, a.node, b.over), over: p.join(dice.Times, a.over, b.node)}
	if over, fixed := f.over.(constant); fixed && over == 0 {
		p.fail("%w", dice.ErrZero)
	} else if fixed && over < 0 {
		f.node, f.over = p.join(dice.Minus, constant(0), f.node), -over
	}
	return f
}

func (p *parser) signed() formula {
	switch p.oneOf("+", "-") {
	case "+":
		return p.signed()
	case "-":
		f := p.signed()
		return formula{node: p.join(dice.Minus, constant(0), f.node), over: f.over, words: "-" + f.tight()}
	}
	if name := p.oneOf("floor(", "ceil(", "round(", "abs(", "min(", "max("); name != "" {
		return p.function(name)
	}
	if p.eat("{") {
		return p.group()
	}
	if word := p.word(); strings.HasPrefix(p.ahead(), word+"(") && len(word) > 1 {
		p.fail("the function %s is not supported; use floor, ceil, round, abs, min or max", word)
	}
	count, found := p.quantity()
	switch {
	case p.eat("d"):
		if !found {
			count = whole(constant(1), "1")
		}
		return p.dice(count)
	case !found:
		p.expected("a number or dice")
	case p.eat("{"):
		return p.repeated(count)
	case p.word() == "t":
		p.fail("a rollable table, t[...], is not supported; list its faces, as in d{1,1,2}")
	case p.word() == "x":
		p.fail("x explodes dice, and must follow them; to multiply, write *")
	}
	return count
}

// quantity reads a number, an @name or a formula in parentheses, if one comes next.
func (p *parser) quantity() (formula, bool) {
	if p.eat("(") {
		f := p.sum()
		p.expect(")")
		return f, true
	}
	top, bottom, found := p.number()
	if !found {
		return formula{}, false
	}
	return formula{node: constant(top), over: constant(bottom), words: strconv.FormatFloat(float64(top)/float64(bottom), 'f', -1, 64)}, true
}

// fixed reads a whole number that no dice decide, if one comes next.
func (p *parser) fixed(what string) (int, bool) {
	f, found := p.quantity()
	if !found {
		return 0, false
	}
	return p.fixedOf(f, what), true
}

func (p *parser) fixedOf(f formula, what string) int {
	top, fixedTop := f.node.(constant)
	over, fixedOver := f.over.(constant)
	if !fixedTop || !fixedOver || top%over != 0 {
		p.fail("%s must be a fixed whole number, not %s", what, f.words)
	}
	return int(top / over)
}

func (p *parser) function(name string) formula {
	f := p.sum()
	words := f.words
	switch name {
	case "min(", "max(":
		op, which, all := dice.Lower, "lowest", []string{f.tight()}
		if name == "max(" {
			op, which = dice.Higher, "highest"
		}
		for p.eat(",") {
			next := p.sum()
			f, all = p.alike(op, f, next), append(all, next.tight())
		}
		f.words = fmt.Sprintf("the %s of %s", which, english.Join(all, "and"))
	case "abs(":
		f = formula{node: p.join(dice.Distance, f.node, constant(0)), over: p.join(dice.Distance, f.over, constant(0))}
		f.words = words + ", without its sign"
	default:
		r := roundings[name]
		f = whole(p.join(r.op, f.node, f.over), words+", "+r.words)
	}
	p.expect(")")
	f.loose, f.clauses = true, true
	return f
}

var roundings = map[string]struct {
	op    dice.Operator
	words string
}{
	"floor(": {dice.RoundedDown, "rounded down"},
	"ceil(":  {dice.RoundedUp, "rounded up"},
	"round(": {dice.Rounded, "rounded to the nearest"},
}
