package script

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/own/script/interp"
)

func failAt(at interp.Position, format string, args ...any) error {
	return &interp.Error{At: at, Err: fmt.Errorf(format, args...)}
}

// at blames the line that defines a top-level name.
func (s *script) at(name, format string, args ...any) error {
	return failAt(s.outline.defined[name], format, args...)
}

// explain gives an error as a user reads it: where, what, a hint if there is one, the line itself, and who called it.
func (s *script) explain(err error) error {
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	fault := &interp.Error{Err: err}
	if e, ok := errors.AsType[*interp.Error](err); ok {
		fault = e
	} else if e, ok := errors.AsType[syntax.Error](err); ok {
		fault = &interp.Error{At: interp.PositionOf(e.Pos), Err: errors.New(e.Msg)}
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		fault = &interp.Error{At: interp.PositionOf(list[0].Pos), Err: errors.New(list[0].Msg)}
	}
	place, message := rules.Place{File: s.name, Line: int(fault.At.Line), Column: int(fault.At.Column)}, fault.Error()
	if place.Line == 0 {
		return place.Errorf("%s", message)
	}
	line := strings.TrimSpace(s.lines[min(place.Line, len(s.lines))-1])
	text := printable(message, 600) + hint(message, line)
	if inTable, ok := errors.AsType[*tableError](fault.Err); ok {
		return inTable.place.Errorf("%s\n  used at %s", printable(inTable.message, 600), place)
	}
	if inner, ok := errors.AsType[*rules.Error](fault.Err); ok && inner.Place.Line > 0 { // in a script that this one plays
		return inner.Place.Errorf("%s\n  played from %s", inner.Message, place)
	}
	if line != "" {
		text += "\n    " + printable(line, 120)
	}
	told := []int32{fault.At.Line}
	for _, caller := range fault.Callers {
		if len(told) <= 3 && !slices.Contains(told, caller.Line) {
			told, text = append(told, caller.Line), text+fmt.Sprintf("\n  called from line %d", caller.Line)
		}
	}
	if cell := s.suspectCell(message, line); cell != nil {
		text += "\n  " + printable(cell.Error(), 600)
	}
	return place.Errorf("%s", text)
}

// printable shortens a script's own text, and keeps it from steering a terminal.
func printable(text string, most int) string {
	if len(text) > most && utf8.RuneCountInString(text) > most {
		text = string([]rune(text)[:most]) + "…"
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, text)
}

const syntaxError = `^got |^unexpected |^not an identifier|does not associate|^unindent`

// habits are things that Python allows and Starlark does not: a pattern for the message, one for the line, and the cure.
var habits = [][3]string{
	{syntaxError, `^(import|from)\b`, "there are no modules; dice come from roll, faces and chance"},
	{syntaxError, `^(class|try|except|finally|raise|with|assert)\b`, `Starlark has no classes or exceptions; use struct(...), and fail("why") to stop`},
	{syntaxError, `^(global|nonlocal)\b`, "a function cannot change a variable outside it; keep what changes in the state"},
	{syntaxError, `\.(class|from|in|is|as|if|for|with|pass|load)\b`, `that word is Starlark's own; read such a column as getattr(row, "class")`},
	{syntaxError, `^del\b`, "Starlark has no del; use pop"},
	{syntaxError, `^else\s+if\b`, "write elif"},
	{syntaxError, `[“”‘’]`, "use straight quotes, not a word processor's curly ones"},
	{syntaxError, `\bf["']`, `Starlark has no f-strings; write "%dd6" % n`},
	{syntaxError, `[\w)\]]\s*\*\*`, "Starlark has no **; write pow(x, n)"},
	{syntaxError, `\bis\b`, "Starlark has no is; write == or !="},
	{syntaxError, `&&|\|\||![^=]`, "write and, or and not"},
	{`does not associate`, ``, "write a < x and x < b"},
	{`^got for`, ``, "put the loop in square brackets, as in sum([x for x in dice])"},
	{`^got '?=`, `^(if|elif|while)\b`, "to compare, write =="},
	{syntaxError, `^[^"']*\b\d+d\d+`, `dice go in quotes, as in roll("2d6")`},
	{`^undefined: (true|false|none)\b`, ``, "write True, False and None with a capital"},
	{`^undefined: d\d+`, ``, `dice go in quotes, as in roll("1d6")`},
	{`^undefined: (round|floor|ceil|math)\b`, ``, "a // b rounds down, and (a + b - 1) // b rounds up"},
	{`^undefined: (random|randint)\b`, ``, "dice come from roll, faces and chance"},
	{`^undefined: (open|exec|eval|input)\b`, ``, "a script can read nothing but its parameters, and tables such as table(\"spells.csv\")"},
	{`^undefined: (map|filter)\b`, ``, "write [f(x) for x in items if test(x)]"},
	{`unknown (binary|unary) op: .*bool`, ``, "True and False are not numbers here; write int(x > 3)"},
	{`unknown binary op: (string \+ int|int \+ string)`, ``, `write "%dd6" % n, or str(n)`},
	{`unknown conversion`, ``, "a format has only %d and %s, with no widths or decimals"},
	{`has no \.count `, ``, "write len([x for x in dice if x == 6])"},
	{`has no \.(sort|reverse|copy) `, ``, "use sorted(x), reversed(x) or list(x)"},
	{`can't assign to \.`, ``, "a struct cannot be changed; s + struct(hp = 5) is a copy with a new hp"},
	{`frozen`, ``, "what is defined at the top level cannot change; keep what changes in the state"},
	{`unhandled index operation struct`, ``, "read a field with a dot, as in p.dice"},
	{`referenced before assignment`, `[-+*/]=`, "a function cannot change a variable outside it; keep what changes in the state"},
}

func hint(message, line string) string {
	for _, habit := range habits {
		if regexp.MustCompile(habit[0]).MatchString(message) && regexp.MustCompile(habit[1]).MatchString(line) {
			return "; " + habit[2]
		}
	}
	return ""
}

// shown gives a value in a message. It must have been weighed.
func shown(v starlark.Value) string {
	if text, ok := starlark.AsString(v); ok {
		return english.Quote(text)
	}
	return printable(v.String(), 60)
}
