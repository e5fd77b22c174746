package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// dice reads what follows the d of a pool.
func (p *parser) dice(count formula) formula {
	pool := &pool{die: p.die()}
	var n node = pool
	number := p.join(dice.Rounded, count.node, count.over)
	top, fixedTop := count.node.(constant)
	// Roll20 says how a number of dice rounds, and Foundry does not.
	if p.dialect == Foundry && count.over != constant(1) && (!fixedTop || p.join(dice.Times, number, count.over) != top) {
		p.refuse("the number of dice can be a fraction; round it with floor(...), ceil(...) or round(...)")
	}
	fixed, isFixed := number.(constant)
	words := fmt.Sprintf("%d%s", fixed, pool.die.name)
	if !isFixed {
		n, words = &varying{number, pool, p.dialect}, fmt.Sprintf("as many %s as %s", pool.die.name, count.tight())
	} else if pool.count = int(fixed); fixed < 0 || fixed > limits.Dice {
		p.fail("%w", badCount(pool.count))
	}
	m := p.modifiers(&pool.die)
	pool.every, pool.modifiers, pool.score = m.every, m.modifiers, m.score
	p.checkEnds(pool)
	p.checkTarget(pool.score, 0, pool)
	p.checkDrops(pool.modifiers, pool.count)
	if m.margin != nil {
		n = m.margin(n)
	}
	return m.describe(n, words, len(m.words) > 0 || !isFixed)
}

func badCount(n int) error {
	return fmt.Errorf("it calls for %d dice, but a pool holds from 0 to %d", n, limits.Dice)
}

const fate = "dF"

func (p *parser) die() die {
	var d die
	switch p.oneOf("f", "%", "{", "c") {
	case "f":
		d = die{name: fate, low: -1, high: 1}
	case "%":
		d = die{name: "d100", low: 1, high: 100}
	case "{":
		d = p.listedDie()
	case "c":
		p.fail("a coin, dc, is not supported; write d{0,1}")
	default:
		digits := numeral().FindString(p.ahead())
		sides, found := p.fixed("the number of sides")
		if !found {
			p.expected("the number of sides")
		}
		if sides = p.writtenSides(digits, sides); sides < 0 || sides > limits.Sides {
			p.fail("it calls for a die of %d sides, but the limit is from 0 to %d", sides, limits.Sides)
		}
		d = die{name: "d" + strconv.Itoa(sides), low: min(1, sides), high: sides} // sheets write d0 for no die
	}
	if p.sides += d.sides(); p.sides > 2*limits.Sides {
		p.fail("its kinds of dice have more than %d sides between them, which is the limit", 2*limits.Sides)
	}
	return d
}

func (p *parser) listedDie() die {
	var faces []int
	for more := true; more; more = p.eat(",") {
		faces = append(faces, p.signedNumber("a face"))
	}
	p.expect("}")
	name := "d{" + strings.Join(generic.Map(faces, strconv.Itoa), ",") + "}"
	return die{name: name, low: slices.Min(faces), high: slices.Max(faces), listed: faces}
}

// signedNumber reads a face, or what one is compared with.
func (p *parser) signedNumber(what string) int {
	negative := p.oneOf("+", "-") == "-"
	n, found := p.fixed(what)
	if !found {
		p.expected(what)
	}
	if max(n, -n) > limits.Sides*1000 {
		p.fail("%d is too large for %s; the limit is %d", n, what, limits.Sides*1000)
	}
	if negative {
		return -n
	}
	return n
}

// checkEnds refuses a die that would be thrown for ever.
func (p *parser) checkEnds(pool *pool) {
	lands := func(int) bool { return true }
	modifiers := pool.modifiers
	if pool.every != nil {
		modifiers = append([]dice.Modifier{*pool.every}, modifiers...)
	}
	for i, s := range modifiers {
		if s.Keeps() || s.Action == dice.RerollOnce || s.Action == dice.ExplodeOnce {
			continue
		}
		if !pool.die.some(func(face int) bool { return lands(face) && !s.On.Met(face) }) {
			verb := "always explodes"
			if s.Rerolls() {
				verb = "is always rerolled"
			}
			p.refuse("the %s %s, so the roll would never end; leave a face on which it stops", pool.die.name, verb)
		}
		if i == 0 && pool.every != nil {
			lands = func(face int) bool { return !s.On.Met(face) }
		}
	}
}

// group reads what follows an opening brace.
func (p *parser) group() formula {
	var members []formula
	for more := true; more; more = p.eat(",") {
		members = append(members, p.sum())
	}
	p.expect("}")
	m := p.modifiers(nil)
	if len(members) == 1 && m.modifiers == nil && m.score == nil {
		return members[0]
	}
	p.checkDrops(m.modifiers, len(members))
	g := &group{keeps: m.modifiers, score: m.score}
	var n node = g
	words := "the totals of " + english.Join(generic.Map(members, formula.tight), "and")
	if len(members) == 1 {
		words = "the total of " + members[0].tight()
	}
	if len(members) == 1 && p.dialect == Roll20 {
		n, words = p.loosen(g, members[0], words)
	} else {
		for _, m := range members {
			g.members = append(g.members, member{p.whole(m), 1, m.words})
		}
	}
	return m.describe(n, words, true)
}

// repeated reads what follows the opening brace of one roll many times.
func (p *parser) repeated(count formula) formula {
	times := p.fixedOf(count, "the number of rolls")
	if times < 0 || times > limits.Dice {
		p.fail("it calls for %d rolls, but a group holds from 0 to %d", times, limits.Dice)
	}
	each := p.sum()
	if p.sees(",") {
		p.fail("a number before a {group} repeats one roll, as in 6{4d6kh3}, so the group can have no comma")
	}
	p.expect("}")
	m := p.modifiers(nil)
	p.checkDrops(m.modifiers, times)
	g := &group{members: []member{{p.whole(each), times, each.words}}, repeats: true, keeps: m.modifiers, score: m.score}
	words := fmt.Sprintf("%s of %s", english.Count(times, "roll", "rolls"), each.tight())
	return m.describe(g, words, true)
}

// loosen reads a group of one member as Roll20 does: its modifiers look at each die, not at the total.
func (p *parser) loosen(g *group, only formula, asTotal string) (node, string) {
	total := p.whole(only)
	extra, ok := gather(total, &g.pools)
	if _, nested := total.(*group); nested || ok && len(g.pools) == 0 || ok && oneDie(g.pools) && g.keeps == nil {
		g.members, g.pools = []member{{total, 1, only.words}}, nil
		return g, asTotal
	}
	if !ok || g.score != nil && len(g.pools) > 1 && extra != 0 {
		p.refuse("a group of one member looks at each die, so it must be dice added together; for the chance of a total, leave out the braces and ask \"total >= 10\"")
	}
	if ok {
		p.checkTarget(g.score, extra, g.pools...)
	}
	words := "the single dice of " + only.tight()
	if extra == 0 {
		return g, words
	}
	if g.score == nil {
		return p.join(dice.Plus, g, constant(extra)), fmt.Sprintf("%s, with the %+d added last", words, extra)
	}
	g.score = slices.Insert(g.score, 0, mark{kind: adjustment, n: extra})
	return g, fmt.Sprintf("%s, with the %+d added to each", words, extra)
}

func oneDie(pools []*pool) bool {
	return len(pools) == 1 && pools[0].count == 1 && !slices.ContainsFunc(pools[0].modifiers, func(s dice.Modifier) bool { return !s.Compounds() })
}

// gather finds the pools and the number that n adds up, and reports whether it is no more than that.
func gather(n node, pools *[]*pool) (extra int, ok bool) {
	switch n := n.(type) {
	case constant:
		return int(n), true
	case *pool:
		*pools = append(*pools, n)
		return 0, n.score == nil
	case *arithmetic:
		a, okA := gather(n.a, pools)
		if b, fixed := n.b.(constant); fixed && n.op == dice.Minus {
			return a - int(b), okA
		}
		b, okB := gather(n.b, pools)
		return a + b, okA && okB && n.op == dice.Plus
	}
	return 0, false
}
