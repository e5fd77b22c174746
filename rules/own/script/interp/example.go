package interp

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// An Example is a list of dice, with the answer to every question that its function asks of it. Lists with the same
// answers lead to the same things, so one can stand for them all: a step that only asks max(dice) >= 8 has two ways to go.
// Only a call that is taken up by Resume gives one.
type Example struct {
	Opaque
	Dice, Answers Value
}

func (*Example) String() string { return "example" }

// Type implements starlark.Value.
func (*Example) Type() string { return "example" }

// Answering reports whether an example's answers are being worked out. Then nothing may be rolled, chosen or tallied.
func (t *Thread) Answering() bool { return t.answering }

// assigned compiles the right side of an assignment. For dice = faces(...), it offers the host a subroutine that gives examples.
func (c *compiler) assigned(s *syntax.AssignStmt) expr {
	call, isCall := s.RHS.(*syntax.CallExpr)
	variable, isLocal := localSlot(s.LHS)
	if !isCall || !isLocal || !allPositional(call.Args) {
		return c.expr(s.RHS)
	}
	roll, _ := c.builtinNamed(call.Fn).(*Builtin)
	if roll == nil || !roll.Lists {
		return c.expr(s.RHS)
	}
	questions, ok := c.questionsOf(s.LHS.(*syntax.Ident))
	if !ok {
		return c.expr(s.RHS)
	}
	given, slot, at := c.each(call.Args), c.code.slots, PositionOf(call.Lparen)
	c.code.slots += len(given)
	var first *node
	c.subroutine(func(inner *compiler) *node {
		first = inner.newNode(call.Lparen, nil)
		answer := inner.display(questions, false)
		first.reads, first.writes = first.reads.without(c.code.andFields(slotSet(variable, 1))).with(slotSet(slot, len(given))), slotSet(slot, len(given))
		first.run = func(t *Thread) bool {
			dice := roll.Call(t, Args{Values: t.locals[slot : slot+len(given)]})
			dice.ref.Freeze()
			t.locals[variable], t.answering = dice, true
			t.result = Value{ref: &Example{Dice: dice, Answers: answer(t)}}
			return true
		}
		return first
	})
	return func(t *Thread) Value {
		args := t.locals[slot : slot+len(given)]
		for i, value := range given {
			args[i] = value(t)
		}
		t.at = at
		if dice, solved := t.offer(frame{function: t.function, locals: t.locals, next: first}); solved {
			return dice
		}
		return roll.Call(t, Args{Values: args})
	}
}

// questionsOf finds the largest expressions that read a variable, and besides it only the globals and the settings.
// It reports false unless the variable is assigned only here, and read only by those.
func (c *compiler) questionsOf(variable *syntax.Ident) (questions []syntax.Expr, ok bool) {
	const mostLooks = 200_000 // in a whole program, so that compiling stays quick
	isVariable := func(name *syntax.Ident) bool { return name.Binding == variable.Binding && name != variable }
	ok = true
	target := func(e syntax.Expr) {
		ok = ok && !c.mentions(e, func(name *syntax.Ident) bool { return isVariable(name) || c.isSettings(name) })
	}
	visit := func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.AssignStmt:
			target(n.LHS)
		case *syntax.ForStmt:
			target(n.Vars)
		case *syntax.ForClause:
			target(n.Vars)
		case *syntax.DefStmt:
			target(n.Name)
		case *syntax.Ident:
			ok = ok && !isVariable(n)
		case *syntax.DictEntry:
		case syntax.Expr:
			if op, _, _ := Argument(n); op == syntax.ILLEGAL && c.mentions(n, isVariable) && c.isQuestion(n, isVariable) {
				questions = append(questions, n)
				return false
			}
		}
		c.program.looks++
		ok = ok && c.program.looks < mostLooks
		return ok
	}
	for _, stmt := range c.code.Body {
		syntax.Walk(stmt, visit)
	}
	return questions, ok
}

// isSettings reports whether a name is the function's last parameter, which is where Portent passes the settings. Any
// other value there is as safe to read, since it is then part of the key; it only makes more calls to solve.
func (c *compiler) isSettings(name *syntax.Ident) bool {
	binding, isName := name.Binding.(*resolve.Binding)
	return isName && binding.Scope == resolve.Local && binding.Index == len(c.code.params)-1
}

func (c *compiler) isQuestion(e syntax.Expr, isVariable func(*syntax.Ident) bool) bool {
	var own []*resolve.Binding // of the comprehensions within it
	syntax.Walk(e, func(n syntax.Node) bool {
		if loop, ok := n.(*syntax.ForClause); ok {
			if name, ok := loop.Vars.(*syntax.Ident); ok {
				own = append(own, name.Binding.(*resolve.Binding))
			}
		}
		c.program.looks++
		return true
	})
	return !c.mentions(e, func(name *syntax.Ident) bool {
		switch binding, isName := name.Binding.(*resolve.Binding); {
		case !isName:
			return name.Name == rollMethod
		case isVariable(name) || slices.Contains(own, binding):
			return false
		case binding.Scope == resolve.Predeclared:
			return !slices.Contains(ownBuiltins, c.predeclared[name.Name].(*Builtin))
		case binding.Scope == resolve.Global || binding.Scope == resolve.Universal:
			return c.rolling[name.Name] || c.choosing[name.Name]
		default:
			return !c.isSettings(name)
		}
	})
}
