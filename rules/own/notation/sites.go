package notation

import (
	"fmt"
	"slices"

	"portent/rules/core/dice"
)

// roll20 gives modifiers their meaning on Roll20. Whatever the order written, dice are rerolled and explode as they
// fall, and are then kept and counted.
func (p *parser) roll20(written []modifier, d *die) modified {
	var (
		m         modified
		explosion []dice.Modifier
		hits      score
		misses    score
		notes     []string
	)
	for _, w := range written {
		switch w.name {
		case "r", "ro":
			action := map[string]dice.Action{"r": dice.RerollAlways, "ro": dice.RerollOnce}[w.name]
			if m.every == nil {
				m.every = &dice.Modifier{Action: action}
			}
			if m.every.On = append(m.every.On, p.condition(w, d.low)...); m.every.Action != action {
				p.refuse("r and ro on the same dice are not supported")
			}
		case "!", "!!", "!p", "!!p":
			action := map[string]dice.Action{"!": dice.Explode, "!!": dice.Compound, "!p": dice.Penetrate, "!!p": dice.CompoundPenetrate}[w.name]
			if explosion == nil {
				explosion = []dice.Modifier{{Action: action}}
			}
			if explosion[0].On = append(explosion[0].On, p.condition(w, d.high)...); explosion[0].Action != action {
				p.refuse("two kinds of explosion on the same dice are not supported")
			}
		case "":
			hits = append(hits, mark{kind: success, on: p.condition(w, 0)})
		case "f":
			if !w.hasN {
				p.fail("f needs the faces that fail, as in 5d10>6f1")
			}
			misses = append(misses, mark{kind: cancel, on: p.condition(w, 0)})
		case "cs", "cf":
			if d == nil || len(w.compare) == 2 {
				p.foreign(fmt.Sprintf("Roll20 counts successes without %s, as in 5d10>=8", w.name))
			}
			notes = append(notes, fmt.Sprintf("where %s only colours the result", w.name))
		case "s", "sa", "sd":
		default:
			m.modifiers = append(m.modifiers, p.keep(w))
		}
	}
	if len(hits) > 1 || len(misses) > 1 {
		p.refuse("two targets on the same dice are not supported; give one for successes and at most one f")
	}
	if len(hits) == 0 && len(misses) > 0 {
		p.refuse("f takes failures from successes, so it needs a target before it, as in 5d10>6f1")
	}
	m.modifiers, m.score = slices.Concat(explosion, m.modifiers), slices.Concat(hits, misses)
	m.words = append(m.tell(), slices.Compact(notes)...)
	return m
}

var foundryActions = map[string]dice.Action{"r": dice.RerollOnce, "rr": dice.RerollAlways, "x": dice.Explode, "xo": dice.ExplodeOnce}

// foundry gives modifiers their meaning in Foundry, which applies them in the order written.
func (p *parser) foundry(written []modifier, d *die) modified {
	var m modified
	var margin []string
	for i, w := range written {
		if d != nil && d.name == fate {
			p.checkFate(w)
		}
		if i > 0 {
			p.checkRunTogether(written[i-1], w, d)
		}
		switch w.name {
		case "r", "rr", "x", "xo":
			s := dice.Modifier{Action: foundryActions[w.name], On: p.condition(w, d.high)}
			if s.Rerolls() {
				s.On = p.condition(w, d.low)
			}
			if m.modifiers = append(m.modifiers, s); m.score != nil {
				p.refuse("%s after a count or a bound is not supported, as Foundry would add the new dice at face value; write %s first", w.name, w.name)
			}
		case "ms":
			m.margin, margin = p.margin(w)
		case "k", "kh", "kl", "d", "dh", "dl":
			m.modifiers = append(m.modifiers, p.keep(w))
		default:
			m.score = append(m.score, p.foundryMark(w, m.score))
		}
	}
	m.words = append(m.tell(), margin...)
	return m
}

func (p *parser) foundryMark(w modifier, earlier score) mark {
	kind := map[string]markKind{
		"cs": success, "cf": failure, "even": parity, "odd": parity, "df": deduct, "sf": subtract, "min": atLeast, "max": atMost,
	}[w.name]
	counted := slices.ContainsFunc(earlier, func(m mark) bool { return m.kind <= parity })
	switch {
	case kind == parity && w.name == "odd":
		return mark{kind: kind, n: 1}
	case kind == parity, !w.hasN && counted && (kind == deduct || kind == subtract):
		return mark{kind: kind}
	case !w.hasN:
		p.refuse("%s needs a number after it, as in %s1", w.name, w.name)
	}
	return mark{kind: kind, on: p.condition(w, 0), n: w.n}
}

func (p *parser) margin(w modifier) (func(node) node, []string) {
	if !w.hasN {
		p.refuse("ms needs a target after it, as in 3d6ms>10")
	}
	if w.compare == "<" || w.compare == "<=" {
		return func(total node) node { return p.join(dice.Minus, constant(w.n), total) }, []string{fmt.Sprintf("as its margin under %d", w.n)}
	}
	return func(total node) node { return p.join(dice.Minus, total, constant(w.n)) }, []string{fmt.Sprintf("as its margin over %d", w.n)}
}
