package anydice

import (
	"slices"
	"strconv"
	"strings"

	"portent/rules/core/dice"
	"portent/rules/core/limits"
)

// levels has the binary operators, the loosest first. All group to the left.
var levels = []map[string]dice.Operator{
	{"&": dice.And, "|": dice.Or},
	{"=": dice.Equal, "!=": dice.Unequal, "<": dice.Less, "<=": dice.AtMost, ">": dice.Greater, ">=": dice.AtLeast},
	{"+": dice.Plus, "-": dice.Minus},
	{"*": dice.Times, "/": dice.Quotient},
	{"^": dice.Power},
	{"@": access},
	{"d": roll},
}

func (p *parser) expression() expression { return p.binary(0) }

func (p *parser) binary(level int) expression {
	if level == len(levels) {
		return p.prefix()
	}
	left, nesting := p.binary(level+1), p.nesting
	for {
		op, found := levels[level][p.peek().text]
		if !found || !p.eat(p.peek().text) {
			p.nesting = nesting
			return left
		}
		p.deeper()
		p.ops++
		left = newBinary(op, left, p.binary(level+1))
	}
}

func (p *parser) prefix() expression {
	defer func(nesting int) { p.nesting = nesting }(p.nesting)
	p.deeper()
	p.ops++
	switch t := p.peek(); {
	case p.eat("+"):
		return p.prefix()
	case p.eat("-"):
		operand := p.prefix()
		if n, plain := operand.(number); plain {
			return -n
		}
		return negation{operand}
	case p.eat("!"):
		return not{p.prefix()}
	case p.eat("#"):
		return length{p.prefix()}
	case p.eat("d"):
		return newBinary(roll, number(1), p.prefix())
	case p.eat("("):
		inner := p.expression()
		p.expect(")")
		return inner
	case p.eat("{"):
		return p.sequence()
	case p.eat("["):
		return p.call(t.at)
	case t.kind == variableToken:
		v := &variable{p.variableSlot(), t.at}
		p.scope.read(v.slot)
		return v
	}
	digits := p.take(numberToken, "a number, dice, a variable in capitals, a {sequence} or a [function]")
	n, err := strconv.Atoi(digits.text)
	if err != nil || n > limits.Number {
		digits.at.Failf("%s is too large; the limit is %d", digits, limits.Number)
	}
	return number(n)
}

func (p *parser) sequence() expression {
	var s sequence
	for !p.eat("}") {
		e := element{from: p.expression()}
		if p.eat("..") {
			e.to = p.expression()
		}
		if p.eat(":") {
			e.times = p.expression()
		}
		if s = append(s, e); !p.eat(",") && !p.sees("}") {
			p.expected(`"," or "}"`)
		}
	}
	return s.folded()
}

// folded works out a short sequence of plain numbers once, since loops go over such.
func (s sequence) folded() expression {
	const short = 100
	items := []int{}
	for _, e := range s {
		from, plainFrom := e.from.(number)
		to, plainTo := e.to.(number)
		if e.to == nil {
			to, plainTo = from, true
		}
		if !plainFrom || !plainTo || e.times != nil || len(items)+int(to-from) > short {
			return s
		}
		for n := from; n <= to; n++ {
			items = append(items, int(n))
		}
	}
	return fixedSequence{new(slices.Clip(items))}
}

func (p *parser) call(at position) *call {
	c := &call{at: at}
	var pattern []string
	for !p.eat("]") {
		switch t := p.peek(); {
		case t.kind == endToken || p.sees("}") || p.sees(")"):
			at.Failf("this [ is never closed")
		case t.kind == wordToken && t.text != "d":
			pattern = append(pattern, p.take(wordToken, "").text)
		default:
			pattern, c.args = append(pattern, "?"), append(c.args, p.expression())
		}
	}
	c.pattern = p.slot(&p.patterns, strings.Join(pattern, " "), "functions")
	p.scope.calls = append(p.scope.calls, callSite{c.pattern, p.scope.set})
	p.ops += 4
	return c
}
