package notation

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

var (
	command   = generic.Pattern(`^/(roll|r|gmroll|gmr|gr|blindroll|broll|br|selfroll|sr|publicroll|pr)\b\s*`)
	label     = generic.Pattern(`\[[^\[\]]*\]`)
	brackets  = generic.Pattern(`\[\[|\]\]|\[[^\]]*\]?`) // of an inline roll, or else a whole label
	remark    = generic.Pattern(`\s(\pL{3,})[\pL\s'!?.,:]*$`)
	variable  = generic.Pattern(`@(?:\{([^{}]*\pL[^{}]*)\}|([\pL_][\pL\d_]*(?:\.[\pL_][\pL\d_]*)*))`)
	notName   = generic.Pattern(`[^\pL\d]+`)
	swallowed = generic.Pattern(`^(.+)(d\d.*)$`)
	numeral   = generic.Pattern(`^(\d+(\.\d+)?|\.\d+)`)
)

// tidy takes out what does not change a roll: a chat command, labels, remarks, letter case and typesetting.
func tidy(text string) (string, error) {
	text, err := onlyRoll(text)
	if err != nil {
		return "", err
	}
	text = strings.NewReplacer("×", "*", "÷", "/", "≥", ">=", "≤", "<=").Replace(strings.ToLower(spelling.Plain(text)))
	text = inline(text)
	text, _, _ = strings.Cut(label().ReplaceAllString(text, " "), "#")
	text = strings.Join(strings.Fields(text), " ")
	if err := checkWords(text); err != nil {
		return "", err
	}
	if rest, found := strings.CutPrefix(text, "(/"); found { // Foundry's inline roll holds a command
		text = "(" + command().ReplaceAllString("/"+rest, "")
	}
	if start := command().FindString(text); start != "" {
		text = text[len(start):]
		if at := remark().FindStringSubmatchIndex(text); at != nil && !allModifiers(text[at[2]:at[3]]) {
			text = text[:at[0]]
		}
	}
	return text, nil
}

// inline turns the double brackets of inline rolls into parentheses. A label may end just before them: [[1d6[fire]]].
func inline(text string) string {
	return brackets().ReplaceAllStringFunc(text, func(found string) string {
		return cmp.Or(map[string]string{"[[": "(", "]]": ")"}[found], found)
	})
}

// variableName makes @{selected|str} and @abilities.str.mod into names that a command line can give.
func variableName(match string) string {
	return strings.Trim(notName().ReplaceAllString(match, "_"), "_")
}

// A scanner hands out tidied text. Spaces matter only inside a number and after an @name.
type scanner struct {
	rest   string
	values rules.Values
}

// fail ends the parse.
func (s *scanner) fail(format string, args ...any) { dice.Fail(fmt.Errorf(format, args...)) }

// eat passes word if it comes next.
func (s *scanner) eat(word string) bool {
	rest := s.rest
	for _, r := range word {
		var found bool
		if rest, found = strings.CutPrefix(strings.TrimLeft(rest, " "), string(r)); !found {
			return false
		}
	}
	s.rest = rest
	return true
}

func (s *scanner) sees(word string) bool {
	ahead := *s
	return ahead.eat(word)
}

// oneOf passes the first of words that comes next, and returns it, or "".
func (s *scanner) oneOf(words ...string) string {
	if i := slices.IndexFunc(words, s.eat); i >= 0 {
		return words[i]
	}
	return ""
}

func (s *scanner) ahead() string { return strings.TrimLeft(s.rest, " ") }

// word gives the letters that come next.
func (s *scanner) word() string {
	rest := s.ahead()
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
}

func (s *scanner) expect(word string) {
	if !s.eat(word) {
		s.expected(english.Quote(word))
	}
}

func (s *scanner) expected(what string) {
	if s.ahead() == "" {
		s.fail("it ends where %s should come", what)
	}
	for _, known := range unsupported {
		if s.sees(known.Name) {
			s.fail("%s", known.Text)
		}
	}
	s.fail("expected %s before %s", what, english.Quote(s.ahead()))
}

// unsupported is what the sites allow between dice, and what to do in its place.
var unsupported = []rules.Option{
	{Name: "?{", Text: "a query with braces inside it is not supported; write @name or a plain ?{name|default} in its place"},
	{Name: "&{", Text: "this option, &{...}, is not supported; give only the dice"},
	{Name: "%{", Text: "an ability, %{...}, is not supported; give only the dice"},
	{Name: "^", Text: "a power, ^, is not supported"},
}

// number reads a numeral or an @name as a fraction, if one comes next.
func (s *scanner) number() (top, bottom int, ok bool) {
	rest := s.ahead()
	if at := variable().FindStringIndex(rest); at != nil && at[0] == 0 {
		name := variableName(rest[:at[1]])
		if reserved(name) {
			s.fail("@%s cannot be a parameter, since the mechanic has its own of that name; use another", name)
		}
		if parts := swallowed().FindStringSubmatch(name); parts != nil && !s.values.Has(name) {
			s.fail("@%s has no value; if the name is %s, write @{%[2]s}%s", name, parts[1], parts[2])
		} else if !s.values.Has(name) {
			s.fail("@%s has no value", name)
		}
		s.rest = rest[at[1]:]
		return s.values.Int(name), 1, true
	}
	digits := numeral().FindString(rest)
	if digits == "" {
		return 0, 0, false
	}
	s.rest = rest[len(digits):]
	for _, digit := range digits {
		if digit != '.' {
			top = 10*top + int(digit-'0')
		}
		if top > limits.Number {
			s.fail("%s has too many digits; the limit is 15", english.Quote(digits))
		}
	}
	_, decimals, _ := strings.Cut(digits, ".")
	if len(decimals) > 9 {
		s.fail("%s has too many decimals; the limit is 9", english.Quote(digits))
	}
	return top, int(math.Pow10(len(decimals))), true
}
