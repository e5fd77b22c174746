package anydice

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/spelling"
)

// block also gives the variables that are sure to be set after it, in a function.
func (p *parser) block(first ...int) (body block, set *big.Int) {
	defer func(nesting, ops int) { p.nesting, p.ops = nesting, ops }(p.nesting, p.ops)
	p.deeper()
	before := p.scope.set
	for _, slot := range first {
		p.scope.write(slot)
	}
	open := p.peek()
	for p.expect("{"); !p.eat("}"); {
		if p.peek().kind == endToken {
			open.at.Failf("this { is never closed")
		}
		body = append(body, p.statement())
	}
	set, p.scope.set = p.scope.set, before
	return body, set
}

func (p *parser) statement() statement {
	p.ops = 1
	at := p.peek().at
	a := p.action()
	return statement{a, at, p.ops * opWork}
}

func (p *parser) action() action {
	first := p.peek()
	if inside := p.scope != p.top; inside && (p.sees("output") || p.sees("set") || p.sees("function")) {
		first.at.Failf("%s cannot be used inside a function; move it outside", first)
	} else if !inside && p.sees("result") {
		first.at.Failf("result belongs inside a function; to show a value, write output")
	}
	switch {
	case first.kind == variableToken:
		slot := p.variableSlot()
		p.expect(":")
		a := &assignment{slot, p.expression()}
		p.scope.write(slot)
		return a
	case p.eat("if"):
		return p.condition()
	case p.eat("loop"):
		l := &loop{slot: p.variableSlot()}
		p.expect("over")
		l.over = p.expression()
		l.body, _ = p.block(l.slot)
		return l
	case p.eat("result"):
		p.expect(":")
		return result{p.expression()}
	case p.eat("output"):
		return p.output()
	case p.eat("set"):
		return p.setting()
	case p.eat("function"):
		return p.definition()
	case p.sees("legacy"):
		first.at.Failf("the legacy notation is not supported; write the roll with output")
	}
	p.expected("output, function, loop, if, set or a variable in capitals")
	return nil
}

func (p *parser) condition() *condition {
	defer func(nesting int) { p.nesting = nesting }(p.nesting)
	p.deeper()
	c := &condition{test: p.expression()}
	var setThen, setElse *big.Int
	if c.then, setThen = p.block(); !p.eat("else") {
		return c
	}
	if p.sees("if") {
		ops := p.ops
		c.otherwise = block{p.statement()}
		setElse, p.ops = p.scope.set, ops
	} else {
		c.otherwise, setElse = p.block()
	}
	p.scope.set = new(big.Int).And(setThen, setElse)
	return c
}

var interpolated = regexp.MustCompile(`\[[A-Z_]+\]`)

func (p *parser) output() *output {
	from := p.peek().from
	o := &output{value: p.expression()}
	if !p.eat("named") {
		o.source = strings.Join(strings.Fields(string(p.source[from:p.tokens[p.next-1].to])), " ")
		return o
	}
	name := p.take(stringToken, "a name in quotation marks")
	o.texts = interpolated.Split(name.text, -1)
	for _, match := range interpolated.FindAllString(name.text, -1) {
		o.variables = append(o.variables, &variable{p.slot(&p.variables, strings.Trim(match, "[]"), "variables"), name.at})
	}
	return o
}

func (p *parser) setting() *setting {
	option := p.take(stringToken, "an option in quotation marks")
	options := []string{positionOrder, functionDepth, explodeDepth}
	if !slices.Contains(options, option.text) {
		option.at.Failf("there is no option %s%s", option, spelling.Suggest(options, option.text))
	}
	if p.expect("to"); option.text != positionOrder {
		return &setting{option: option.text, value: p.expression()}
	}
	const orders = `"highest first" or "lowest first"`
	order := p.take(stringToken, orders)
	if order.text != "highest first" && order.text != "lowest first" {
		order.at.Failf("the position order is %s, but must be %s", order, orders)
	}
	return &setting{option: option.text, value: number(rules.Count(order.text == "lowest first"))}
}

func (p *parser) definition() *definition {
	p.expect(":")
	f := &function{}
	var pattern []string
	for !p.sees("{") {
		if p.peek().kind != variableToken {
			pattern = append(pattern, p.take(wordToken, "a word, a parameter in capitals or {").text)
			continue
		}
		slot, kind := p.variableSlot(), asGiven
		if p.eat(":") {
			if kind = paramKind(p.peek().text); !p.eat("n") && !p.eat("s") && !p.eat("d") && !p.eat("?") {
				p.expected("the type n, s or d")
			}
		}
		pattern, f.params, f.kinds = append(pattern, "?"), append(f.params, slot), append(f.kinds, kind)
	}
	f.pattern = strings.Join(pattern, " ")
	p.scope = newScope(f)
	p.scope.pattern = p.slot(&p.patterns, f.pattern, "functions")
	f.body, _ = p.block(f.params...)
	d := &definition{p.scope.pattern, f}
	p.scope, p.scopes = p.top, append(p.scopes, p.scope)
	return d
}
