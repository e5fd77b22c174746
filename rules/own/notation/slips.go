package notation

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
)

// This file refuses text that people mean one way, and that as notation means another or nothing.

const plainDice = `(\d*)d(\d+) ?(?:[+-] ?\d+ ?)?[,(]? ?(?:and |with |at )?`

var (
	rollAndKeep = generic.Pattern(`(?:^|[-+*(,{ ])(\d+) ?k ?(\d+)`)
	keepInWords = generic.Pattern(plainDice + `(drop|keep|discard|take|best|worst)(?:ping|ing|s)?(?: the)? ?(\d*) ?(low|worst|high|best|top)?[a-z]* ?(\d*)`)
	minusLowest = generic.Pattern(`(\d*)d(\d+) ?- ?([lh])\b`)
	moreInWords = generic.Pattern(plainDice + `(adv|disadv|explod|re-?roll)`)
	digitsDie   = generic.Pattern(`^(44+|66+|88+)$`)
)

// checkWords gives the spelling for what books and forums write in words or in a game's own shorthand.
func checkWords(text string) error {
	if m := keepInWords().FindStringSubmatch(text); m != nil {
		keeps := m[3] != "drop" && m[3] != "discard"
		lowest := m[3] == "worst" || m[5] == "low" || m[5] == "worst" || m[5] == "" && !keeps
		modifier := [2][2]string{{"dh", "dl"}, {"kh", "kl"}}[rules.Count(keeps)][rules.Count(lowest)]
		return fmt.Errorf("keeping and dropping are not written in words; write %sd%s%s%s", m[1], m[2], modifier, cmp.Or(m[4], m[6], "1"))
	}
	if m := minusLowest().FindStringSubmatch(text); m != nil {
		return fmt.Errorf("to drop a die, write %sd%sd%s1", m[1], m[2], m[3])
	}
	if m := moreInWords().FindStringSubmatch(text); m != nil {
		switch written := m[1] + "d" + m[2]; m[3] {
		case "adv":
			return fmt.Errorf("for advantage, write 2d%skh1", m[2])
		case "disadv":
			return fmt.Errorf("for disadvantage, write 2d%skl1", m[2])
		case "explod":
			return fmt.Errorf("for dice that explode, write %s!", written) //nolint:revive,staticcheck // the mark is notation
		default:
			return fmt.Errorf("to reroll 1s, write %sro1 for once, or %[1]srr1 for as often as they come up", written)
		}
	}
	if m := rollAndKeep().FindStringSubmatch(text); m != nil && !strings.Contains(text, "d") {
		return fmt.Errorf("%sk%s names no dice; to roll and keep d10s that explode, write %[1]sd10!!kh%[2]s", m[1], m[2])
	}
	return nil
}

// Sides writes a number of sides so that it can mean only one die: 66 is "(66)".
func Sides(digits string) string {
	if digitsDie().MatchString(digits) {
		return "(" + digits + ")"
	}
	return digits
}

// DieForEachDigit writes such as d66 as a sum: "66" is 1d6*10+1d6.
func DieForEachDigit(digits string) string {
	die, sum := "1d"+digits[:1], ""
	for place := len(digits) - 1; place > 0; place-- {
		sum += die + "*1" + strings.Repeat("0", place) + "+"
	}
	return sum + die
}

// writtenSides reads the sides of a die as books print them: d00 is d100, and d66 is two dice.
func (p *parser) writtenSides(digits string, sides int) int {
	if sides == 0 && len(digits) > 1 {
		return int(math.Pow10(min(len(digits), 9)))
	}
	if digitsDie().MatchString(digits) {
		p.fail("d%s can mean two things; write %s for a d%c to each digit, or d(%[1]s) for one die of %[1]s sides", digits, DieForEachDigit(digits), digits[0])
	}
	return sides
}

// checkSlip refuses what is notation, but is far likelier a product, a sum or a total as books print them.
func (p *parser) checkSlip(m modifier, d *die, spaced bool) {
	switch {
	case d == nil || !m.hasN:
	case m.compare != "" && m.numeral && (m.name == "x" || strings.HasPrefix(m.name, "!")):
		if ask := beyond(p.condition(m, 0), *d, 0); ask != "" {
			p.refuse("%s%s%d would explode the %s on a face that it lacks; for the chance of a total, end the roll at %[1]s and ask %[5]q", m.name, m.compare, m.n, d.name, ask)
		}
	case m.compare != "":
	case m.name == "x" && (m.n > d.high || spaced && m.n != d.high):
		p.fail("x%d would explode the %s on a %d; write x=%d if you mean that, or *%d to multiply", m.n, d.name, m.n, m.n, m.n)
	case m.name == "d" && spaced && m.n >= 4:
		p.fail("d%d after dice would drop %d of them; write dl%d if you mean that, or +d%d to add a die", m.n, m.n, m.n, m.n)
	}
}

// checkTarget notes a count whose target lies beyond the faces of all its dice, each with extra added.
func (p *parser) checkTarget(s score, extra int, pools ...*pool) {
	for _, m := range s {
		if m.kind != success {
			continue
		}
		var ask string
		for _, pool := range pools {
			if ask = beyond(m.on, pool.die, extra); ask == "" || pool.has(dice.Modifier.Compounds) {
				return
			}
		}
		p.outOfReach = cmp.Or(p.outOfReach, fmt.Errorf("a comparison after dice counts them one by one, and its target is beyond any one %s; "+
			"for the chance of a total, leave it out and ask %q", pools[0].die.name, ask))
	}
}

// beyond gives a condition as an ask about the total, if its target lies where only a total of several dice could.
func beyond(c dice.Condition, d die, extra int) string {
	op, target := "==", c[0].Low
	switch {
	case c[0].Low == math.MinInt:
		op, target = "<=", c[0].High
	case c[0].High == math.MaxInt:
		op = ">="
	}
	if target-extra > d.high || d.low < 0 && target-extra < d.low {
		return fmt.Sprintf("total %s %d", op, target)
	}
	return ""
}
