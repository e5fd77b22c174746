package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// Describe says what a parameter means, what it takes, and where its rule comes from if not the text.
func Describe(p rules.Param) string {
	takes := p.Accepts()
	switch p.Kind {
	case rules.Int:
		takes = fmt.Sprintf("%d to %d", p.Min, p.Max)
	case rules.Enum:
		takes = english.Join(generic.Map(p.Options, func(o rules.Option) string {
			if o.Text == "" || spelling.Fold(o.Text) == spelling.Fold(o.Name) {
				return o.Name
			}
			return o.Name + " (" + o.Text + ")"
		}), "or")
	default:
	}
	source := map[rules.Source]string{rules.Outside: " From outside the text.", rules.Ruling: " A ruling."}[p.Source]
	return strings.TrimSpace(fmt.Sprintf("%s Takes %s.%s", p.Help, takes, source))
}

// Template is a commented scenario file to start from. It plays a scenario's mechanic, written as name, with the
// parameters that it gives and sweeps.
func Template(s *Scenario, name string) string {
	v := s.Variants[0]
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("title: %s\nmechanic: %s\n", oneLine(scalar(s.Title)), oneLine(scalar(name)))
	line("# Lines that begin with # are comments: delete the # and its space to use a setting.")
	line("# A comment above the title is printed in reports, so say there what the scenario shows.\n\nparams:")
	params := slices.Clone(v.Params)
	generic.SortStable(params, func(a, b rules.Param) int { return rules.Count(b.Main) - rules.Count(a.Main) })
	values, unused := s.Point(0).Values(), ""
	for _, p := range params {
		if s.Varies(p.Name) {
			continue
		}
		b.WriteString(comment("  ", Describe(p)))
		switch value := values[p.Name]; {
		case !value.IsSet():
			line("  # %s:   (%s)", p.Name, cmp.Or(p.Unset, "not set"))
		case p.Main && p.Kind == rules.Int && unused == "" && len(s.Axes) == 0 && !v.Given.Has(p.Name) && p.Max > p.Min:
			n := values.Int(p.Name)
			unused = fmt.Sprintf("%s: %d..%d", p.Name, max(p.Min, n-1), min(p.Max, n+1))
			fallthrough
		case !v.Given.Has(p.Name):
			line("  # %s: %s", p.Name, oneLine(valueNode(p, value)))
		default:
			line("  %s: %s", p.Name, oneLine(valueNode(p, value)))
		}
	}
	line("\n# Each parameter here is played at each of its values: a range (2..6, 2..20..2) or a list ([4, 7]).\nsweep:")
	for _, axis := range s.Axes {
		line("  %s: %s", axis.Name, oneLine(list(axis.Typed())))
	}
	if unused != "" {
		line("  # %s", unused)
	}
	line("\n# Each variant changes some parameters, and is compared with the plain ones.\nvariants:\n  # house rule: {name: value}")
	b.WriteString(comment("", "Your own questions, in place of the usual figures. The measures are "+
		english.Join(MeasureNames(v.measures), "and")+"."))
	line("ask:")
	for _, f := range s.Figures() {
		line("  # - %s", oneLine(scalar(f.Ask)))
	}
	line("\n# Balance tests, which must hold when the scenario is checked.\nexpect:\n  # - %s",
		oneLine(flow(mapping(entry{"ask", scalar(s.Figures()[0].Ask)}, entry{"at_least", scalar("0.5")}))))
	line("\n# trials: 1000000\n# seed: 1")
	return b.String()
}

// comment wraps the printable words of a text as lines of a comment, after an empty line.
func comment(indent, text string) string {
	const width = 100
	var lines []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == unicode.ReplacementChar || !unicode.IsPrint(r) }) {
		if lines == nil || len(lines[len(lines)-1])+len(word) >= width {
			lines = append(lines, "\n"+indent+"#")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, "") + "\n"
}

// oneLine gives a value as YAML that fits after a key.
func oneLine(n *yaml.Node) string {
	if n.Kind == yaml.ScalarNode && strings.Contains(n.Value, "\n") {
		n.Style = yaml.DoubleQuotedStyle
	} else if n.Kind != yaml.ScalarNode {
		n.Style = yaml.FlowStyle
	}
	return strings.TrimSpace(dump(n))
}
