package notation

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/limits"
)

// A name is how a modifier is written.
type name struct {
	text    string
	only    Dialect // the one site that has it, or Either
	instead string  // how the other site writes it
}

// names has each name before any that it begins with.
var names = []name{
	{"kh", Either, ""}, {"kl", Either, ""}, {"k", Either, ""},
	{"dh", Either, ""}, {"dl", Either, ""}, {"df", Foundry, "f"}, {"d", Either, ""},
	{"ro", Roll20, "r"}, {"rr", Foundry, "r"}, {"r", Either, ""},
	{"!!p", Roll20, ""}, {"!!", Roll20, ""}, {"!p", Roll20, ""}, {"!", Roll20, "x"}, {"xo", Foundry, ""}, {"x", Foundry, "!"},
	{"cs", Either, ""}, {"cf", Either, ""}, {"f", Roll20, "df"}, {"even", Foundry, ""}, {"odd", Foundry, ""},
	{"sf", Foundry, ""}, {"sa", Roll20, ""}, {"sd", Roll20, ""}, {"s", Roll20, ""},
	{"min", Foundry, ""}, {"max", Foundry, ""}, {"ms", Foundry, ""}, {"mt", Roll20, ""}, {"m", Roll20, ""},
}

// allModifiers reports whether a run of letters is nothing but names of modifiers.
func allModifiers(word string) bool {
	for word != "" {
		i := slices.IndexFunc(names, func(n name) bool { return strings.HasPrefix(word, n.text) })
		if i < 0 {
			return false
		}
		word = word[len(names[i].text):]
	}
	return true
}

// A modified is what the modifiers of one pool or group come to.
type modified struct {
	every     *dice.Modifier
	modifiers []dice.Modifier
	score     score
	margin    func(total node) node
	words     []string
}

// A modifier is one as written.
type modifier struct {
	name    string
	compare string // "", or an operator
	n       int
	hasN    bool
	numeral bool // n follows compare in digits, and so is not swept
}

// modifiers reads all that follow a die, or a group if d is nil.
func (p *parser) modifiers(d *die) modified {
	var written []modifier
	for m, found := p.modifier(d); found; m, found = p.modifier(d) {
		if written = append(written, m); len(written) > limits.Modifiers {
			p.fail("it has more than %d modifiers in a row, which is the limit", limits.Modifiers)
		}
	}
	if p.dialect == Roll20 {
		return p.roll20(written, d)
	}
	return p.foundry(written, d)
}

func (p *parser) modifier(d *die) (m modifier, found bool) {
	word, spaced := p.word(), strings.HasPrefix(p.rest, " ")
	i := -1
	if allModifiers(word) {
		i = slices.IndexFunc(names, func(n name) bool { return p.eat(n.text) })
	} else {
		p.fail("the modifier %s is not supported; if it is a remark, put it in [brackets]", english.Quote(word))
	}
	switch {
	case i >= 0:
		m.name = names[i].text
		p.checkSite(names[i])
	case !p.sees(">") && !p.sees("<") && !p.sees("="):
		return m, false
	case p.dialect == Foundry:
		p.foreign("Foundry counts successes with cs, as in 5d10cs>=8")
	}
	if d == nil && !slices.Contains([]string{"", "k", "kh", "kl", "d", "dh", "dl", "f", "cs", "cf"}, m.name) {
		p.fail("the modifier %s goes on dice, not on a {group}", english.Quote(m.name))
	}
	switch m.name {
	case "m", "mt":
		p.fail("the modifier %s, which looks for matching dice, is not supported; a script can do so with faces()", english.Quote(m.name))
	case "s", "sa", "sd", "even", "odd":
	case "k", "kh", "kl", "d", "dh", "dl", "min", "max":
		m.n, m.hasN = p.fixed("the number after " + m.name)
	default:
		p.target(&m)
	}
	if max(m.n, -m.n) > limits.Sides*1000 {
		p.fail("%d is too large to follow %s; the limit is %d", m.n, m.name, limits.Sides*1000)
	}
	p.checkSlip(m, d, spaced)
	return m, true
}

// target reads what a modifier compares with, if anything.
func (p *parser) target(m *modifier) {
	if m.compare = p.oneOf(">=", "<=", ">", "<", "="); m.compare != "" {
		m.numeral = numeral().MatchString(p.ahead())
		m.n, m.hasN = p.signedNumber("a number to compare with"), true
		return
	}
	m.n, m.hasN = p.fixed("the number after " + m.name)
	if p.dialect == Foundry && m.hasN && strings.ContainsAny(m.name, "rx") && (p.sees(">") || p.sees("<") || p.sees("=")) {
		p.refuse("a cap on rerolls or explosions, %s%d before a comparison, is not supported", m.name, m.n)
		p.target(m)
	}
}

func (p *parser) checkSite(n name) {
	switch {
	case n.only == Either || n.only == p.dialect:
	case n.instead == "":
		p.foreign(fmt.Sprintf("%s has no modifier %s", p.dialect.site(), english.Quote(n.text)))
	default:
		p.foreign(fmt.Sprintf("%s writes %s as %s", p.dialect.site(), english.Quote(n.text), english.Quote(n.instead)))
	}
}

func (p *parser) foreign(why string) { dice.Fail(foreignError(why)) }

// condition gives the faces that a modifier picks; usual is the face if it names none.
func (p *parser) condition(m modifier, usual int) dice.Condition {
	if !m.hasN {
		return dice.Condition{{Low: usual, High: usual}}
	}
	strict := rules.Count(p.dialect == Foundry && len(m.compare) == 1)
	switch m.compare {
	case ">", ">=":
		return dice.Condition{{Low: m.n + strict, High: math.MaxInt}}
	case "<", "<=":
		return dice.Condition{{Low: math.MinInt, High: m.n - strict}}
	}
	return dice.Condition{{Low: m.n, High: m.n}}
}

var keepActions = map[string]dice.Action{
	"k": dice.KeepHighest, "kh": dice.KeepHighest, "kl": dice.KeepLowest, "d": dice.DropLowest, "dl": dice.DropLowest, "dh": dice.DropHighest,
}

// keep gives the stage for a keep or a drop.
func (p *parser) keep(m modifier) dice.Modifier {
	if m.n < 0 {
		p.fail("%s needs a number of dice, not %d", m.name, m.n)
	}
	if !m.hasN || m.n == 0 && p.dialect == Foundry { // Foundry takes a 0 for no number
		m.n = 1
	}
	return dice.Modifier{Action: keepActions[m.name], N: m.n}
}
