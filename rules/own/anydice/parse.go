package anydice

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A program is a parsed file. Nothing in it changes.
type program struct {
	body      block
	variables []string      // by slot
	patterns  []string      // by slot: a function's words, with ? for each argument
	inputs    []*assignment // those that a parameter can replace
	nested    bool          // some function calls one of the program's own
}

type parser struct {
	program
	source  []rune
	tokens  []token
	next    int
	nesting int
	// ops counts the expressions read since the last statement, which is what running that one costs.
	ops        int
	scope, top *scope   // of what is being read, and of the top level
	scopes     []*scope // of all functions
}

func parse(source string) *program {
	p := &parser{source: []rune(source), top: newScope(&function{})}
	p.tokens, p.scope = scan(p.source), p.top
	p.patterns = generic.Map(library(), func(f *function) string { return f.pattern })
	builtins := len(p.patterns)
	for p.peek().kind != endToken {
		s := p.statement()
		p.body = append(p.body, s)
		if set, ok := s.action.(*assignment); ok && p.isInput(set) {
			p.inputs = append(p.inputs, set)
		}
	}
	writes := make([]int, len(p.variables))
	for _, slot := range p.top.assigned {
		writes[slot]++
	}
	p.inputs = slices.DeleteFunc(p.inputs, func(a *assignment) bool { return writes[a.slot] > 1 })
	p.nested = slices.ContainsFunc(p.scopes, func(s *scope) bool {
		return slices.ContainsFunc(s.calls, func(c callSite) bool { return c.pattern >= builtins })
	})
	resolveScopes(p.scopes, len(p.patterns))
	return &p.program
}

// isInput reports whether a top-level statement gives a variable a plain number.
func (p *parser) isInput(set *assignment) bool {
	_, isNumber := set.value.(number)
	return isNumber && p.variables[set.slot] != strings.ToUpper(rules.Output)
}

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) sees(text string) bool { return p.peek().text == text && p.peek().kind != stringToken }

func (p *parser) eat(text string) bool {
	found := p.sees(text)
	p.next += rules.Count(found)
	return found
}

func (p *parser) expected(what string) {
	p.peek().at.Failf("expected %s, but found %s", what, p.peek())
}

func (p *parser) expect(text string) {
	if !p.eat(text) {
		p.expected(english.Quote(text))
	}
}

func (p *parser) take(kind tokenKind, what string) token {
	if p.peek().kind != kind {
		p.expected(what)
	}
	p.next++
	return p.tokens[p.next-1]
}

// deeper counts a level of nesting. The caller puts p.nesting back.
func (p *parser) deeper() {
	if p.nesting++; p.nesting > limits.Nesting {
		p.peek().at.Failf("the program is nested more than %d deep, which is the limit", limits.Nesting)
	}
	p.scope.function.size = max(p.scope.function.size, p.nesting)
}

// slot numbers a name.
func (p *parser) slot(names *[]string, name, what string) int {
	if i := slices.Index(*names, name); i >= 0 {
		return i
	}
	if len(*names) == limits.Names {
		p.peek().at.Failf("the program has more than %d %s, which is the limit", limits.Names, what)
	}
	*names = append(*names, name)
	return len(*names) - 1
}

func (p *parser) variableSlot() int {
	return p.slot(&p.variables, p.take(variableToken, "a variable in capitals").text, "variables")
}
