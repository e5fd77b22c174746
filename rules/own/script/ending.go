package script

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/script/interp"
)

const longestLabel = 100

var errMeasures = fmt.Errorf(`done takes from 1 to %d named measures, counting any tallies, as in done(outcome = "hit", damage = 3)`, limits.Measures)

func done(t *interp.Thread, args interp.Args) interp.Value {
	if len(args.Positional()) > 0 || len(args.Values) > limits.Measures {
		t.Check(errMeasures)
	}
	t.Charge(callWork)
	for i, v := range args.Values {
		if _, small := v.Small(); small {
			continue
		}
		t.Weigh(v)
		switch given := v.Starlark().(type) {
		case starlark.Bool:
		case starlark.String:
			if !isLabel(string(given)) {
				t.Failf("%s is %s, but a label is one line of 1 to %d characters", args.Names.List[i], shown(given), longestLabel)
			}
		default:
			args.Values[i] = interp.Int(wholeNumber(t, args.Names.List[i], v, "a measure is a whole number, True, False or a string", limits.Number))
		}
	}
	return t.NewEnding(args)
}

// number gives a whole number, or a bool as 0 or 1.
func number(v interp.Value) (float64, bool) {
	if n, small := v.Small(); small {
		return float64(n), true
	}
	if b, ok := v.Starlark().(starlark.Bool); ok {
		return float64(rules.Count(bool(b))), true
	}
	return starlark.AsFloat(v.Starlark())
}

// wholeNumber checks what is given for a measure.
func wholeNumber(t *interp.Thread, name string, v interp.Value, rule string, most int) int {
	x, ok := number(v)
	if !ok || x != math.Trunc(x) {
		t.Weigh(v)
		t.Failf("%s is %s, but %s%s", name, shown(v.Starlark()), rule, map[bool]string{true: "; // divides and rounds down"}[ok])
	}
	if math.Abs(x) > float64(most) {
		t.Failf("%s is %s, but the limit is %d", name, shown(v.Starlark()), most)
	}
	return int(x)
}

func (p *worker) tally(t *interp.Thread, args interp.Args) interp.Value {
	if p.needTable(t); len(args.Positional()) > 0 {
		t.Failf("tally takes named amounts, as in tally(casts = 1)")
	}
	for name, v := range args.Named {
		i := slices.Index(p.outline.tallies, name)
		if i < 0 {
			t.Failf("%s is not a known tally; write its name in some call, as in tally(%s = 0)", english.Quote(name), printable(name, longestLabel))
		}
		p.addTally(i, wholeNumber(t, name, v, "a tally adds a whole number, True or False", limits.Tally))
	}
	return interp.None
}

func (p *worker) addTally(i, amount int) {
	p.table.AddAt(len(p.table.Result)-len(p.outline.tallies)+i, amount)
}

func isLabel(text string) bool {
	plain := len(text) <= longestLabel
	for i := 0; plain && i < len(text); i++ {
		plain = ' ' <= text[i] && text[i] <= '~'
	}
	return strings.TrimSpace(text) != "" && (plain || len(text) <= 4*longestLabel && !strings.Contains(text, "\n") && printable(text, longestLabel) == text)
}

// withoutTallies gives the measures that every done must name.
func (s *script) withoutTallies(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(s.outline.tallies, name) })
}

// sameMeasures holds a call of done to the measures that another gives.
func (s *script) sameMeasures(call doneCall, want []string) error {
	const rule = "every done must give the same measures, such as 0 where nothing happened"
	given, want := s.withoutTallies(call.measures), s.withoutTallies(want)
	for _, name := range given {
		if len(want) == 0 {
			return failAt(call.at, "this done gives %s, but another gives nothing; %s", name, rule)
		} else if !slices.Contains(want, name) {
			return failAt(call.at, "this done gives %s, but another gives only %s; %s", name, english.Join(want, "and"), rule)
		}
	}
	for _, name := range want {
		if !slices.Contains(given, name) {
			return failAt(call.at, "this done lacks %s, which another gives; %s", name, rule)
		}
	}
	return nil
}

// setMeasures gives a table an ending's measures, with each label as its index. What it gives for a tally is added.
func (g *game) setMeasures(t *rules.Table, end *interp.Ending) error {
	named := 0
	for i := range g.measures {
		m, at := &g.measures[i], slices.Index(end.Names.List, g.measures[i].Name)
		if at < 0 && m.Tally {
			continue
		} else if at < 0 {
			return g.sameMeasures(doneCall{end.At, end.Names.List}, measureNames(g.measures))
		}
		named++
		x, isNumber := number(end.Values[at])
		switch {
		case isNumber && m.Tally:
			t.AddAt(i, int(x))
		case isNumber && m.Labels == nil:
			t.SetAt(i, int(x))
		case isNumber || m.Labels == nil:
			return failAt(end.At, "%s is a number in some resolutions and a string in others; make it always one or the other", m.Name)
		default:
			label := string(end.Values[at].Starlark().(starlark.String))
			index, known := g.labels[i][label]
			if !known {
				return g.unknownLabel(end.At, m, label)
			}
			t.SetAt(i, index)
		}
	}
	if named < len(end.Values) {
		return g.sameMeasures(doneCall{end.At, end.Names.List}, measureNames(g.measures))
	}
	return nil
}

func (g *game) unknownLabel(at interp.Position, m *rules.Measure, label string) error {
	if m.Guessed {
		return failAt(at, "%s came out as %s, which could not be foreseen; list all its values at the top, as labels = {%q: [...]}",
			m.Name, english.Quote(label), m.Name)
	}
	return undeclared(at, m.Name, label, g.declared[m.Name])
}

func undeclared(at interp.Position, measure, label string, labels []string) error {
	return failAt(at, "%s is not among the labels of %s%s", english.Quote(label), measure, spelling.Suggest(labels, label))
}

func measureNames(measures []rules.Measure) []string {
	return generic.Map(measures, func(m rules.Measure) string { return m.Name })
}
