package scenarios

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// A Paragraph is an author's words, with the figures that they quote.
type Paragraph []Piece

// A Piece of a paragraph is words or, if it has an Ask, a figure.
type Piece struct {
	Words string
	Ask   string
	Point int
	Odds  bool // a chance is told as "1 in N"
	Whole bool // it has no decimals
}

var (
	braces     = generic.Pattern(`\{\{|\}\}|\{[^{}]*\}|[{}]`)
	quoteParts = generic.Pattern(`(?i)^\{\s*(.*?)(?:\s+where\s+(.*?))?(?:\s+as\s+(\pL+))?\s*\}$`)
	blankLine  = generic.Pattern(`\n\s*\n`)
)

// paragraphs reads prose. YAML has already joined the lines of a paragraph, but in a literal block.
func (w *walker) paragraphs(n *yaml.Node) (all []Text) {
	for _, item := range w.items(n) {
		if item.Kind == yaml.MappingNode {
			w.faults.add(w.place(item).Errorf(`text that starts with { or holds a colon is misread; write "text: >", and the words indented under it`))
			continue
		}
		if item.Style == 0 && item.LineComment != "" {
			w.faults.add(w.place(item).Errorf(`the # in this text would start a comment; write "text: >", and the words indented under it`))
		}
		text := w.text(item, "text")
		parts := strings.Split(text.Text, "\n")
		if item.Style == yaml.LiteralStyle {
			parts = blankLine().Split(text.Text, -1)
		}
		for _, part := range parts {
			if words := strings.FieldsFunc(part, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }); len(words) > 0 {
				all = append(all, Text{strings.Join(words, " "), text.Place})
			}
		}
	}
	return all
}

// opening gives what can be shown of prose before anything is played: the sentences before its first figure.
func opening(paragraphs []string) string {
	if len(paragraphs) == 0 {
		return ""
	}
	text := paragraphs[0]
	for _, found := range braces().FindAllStringIndex(text, -1) {
		if found[1]-found[0] > 2 {
			before := text[:found[0]]
			text = before[:1+max(strings.LastIndex(before, ". "), strings.LastIndex(before, "? "), strings.LastIndex(before, "! "))]
			break
		}
	}
	return strings.NewReplacer("{{", "{", "}}", "}").Replace(text)
}

func (s *Scenario) resolveProse(faults *problems) {
	quotes := 0
	for _, text := range s.Text {
		p, done := Paragraph{}, 0
		for _, found := range braces().FindAllStringIndex(text.Text, -1) {
			mark := text.Text[found[0]:found[1]]
			piece := Piece{Words: mark[:1]}
			if mark != "{{" && mark != "}}" {
				if quotes++; quotes > limits.Listed {
					faults.add(text.Place.Errorf("the text quotes more than the limit of %d figures; split the scenario", limits.Listed))
					return
				}
				var err error
				if piece, err = s.quote(mark); err != nil {
					faults.add(text.Place.Errorf("in the text, %s: %w", mark, err))
				}
			}
			p, done = append(p, Piece{Words: text.Text[done:found[0]]}, piece), found[1]
		}
		s.Prose = append(s.Prose, append(p, Piece{Words: text.Text[done:]}))
	}
}

// quote reads {ASK where CONDITION as STYLE}. If the condition leaves several variants, it means the first.
func (s *Scenario) quote(mark string) (Piece, error) {
	parts := quoteParts().FindStringSubmatch(mark)
	if parts == nil || parts[1] == "" {
		return Piece{}, rules.Errorf("braces quote a figure, as in {success}; for a brace itself, write it twice")
	}
	style := spelling.Fold(parts[3])
	piece := Piece{Ask: parts[1], Odds: style == "odds", Whole: style == "whole"}
	if style != "" && !piece.Odds && !piece.Whole {
		return piece, rules.Errorf(`a figure is quoted "as odds" or "as whole", not as %s`, english.Quote(parts[3]))
	}
	points, err := s.pick(Text{Text: parts[2]})
	if err != nil {
		return piece, err
	}
	if len(points) == 0 {
		return piece, rules.Errorf("no point that is played meets its condition")
	}
	piece.Point = points[0]
	variant := piece.Point / s.Grid()
	if len(points) > 1 && points[1]/s.Grid() == variant {
		first, second := s.Point(points[0]).At, s.Point(points[1]).At
		a := slices.IndexFunc(s.Axes, func(a Axis) bool { return first[s.Axis(a.Name)] != second[s.Axis(a.Name)] })
		return piece, rules.Errorf(`it has a value at several points; pick one, as in "where %s == %s"`, s.Axes[a].Name, s.Axes[a].Values[first[a]])
	}
	a, err := s.bind(Text{Text: piece.Ask}, variant)
	if err == nil && piece.Odds && a.Kind != ask.Chance {
		err = rules.Errorf("only a chance has odds")
	}
	return piece, err
}

// AsksAt lists the asks that the charts, the tables and the prose need answered at a point.
func (s *Scenario) AsksAt(point int) (asks []string) {
	for _, c := range s.Charts {
		if c.OfAsks() {
			asks = append(asks, Strings(c.Figures)...)
		}
	}
	for _, t := range s.Tables {
		asks = append(asks, Strings(t.Figures)...)
	}
	for _, p := range s.Prose {
		for _, piece := range p {
			if piece.Ask != "" && piece.Point == point {
				asks = append(asks, piece.Ask)
			}
		}
	}
	return asks
}
