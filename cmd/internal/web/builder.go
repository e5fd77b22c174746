package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// This file has the menus from which the designer builds the figure that every tab is about.

// keyBuilt marks a figure that was built from a measure, and not picked whole.
const keyBuilt = "built"

// A builder is what a tab is for, and the menus of its figure.
type builder struct {
	About  string  `json:"about"`
	Menus  []menu  `json:"menus,omitempty"`
	Number *number `json:"number,omitempty"`
}

// A menu has no key of its own: each option's edit is whole.
type menu struct {
	Title   string   `json:"title"`
	Picked  string   `json:"picked"`
	Options []option `json:"options"`
}

// A number ends the figure. As it is typed, each key takes the stem and the number.
type number struct {
	Stem string   `json:"stem"`
	Keys []string `json:"keys"`
}

// A clause is an ask of one measure: its mean, whether it is so, or how it compares with a value.
type clause struct{ measure, sign, value string }

// clauseOf gives the zero clause for any other ask.
func clauseOf(text string) (c clause) {
	c.measure, c.sign, c.value = ask.Clause(text)
	return c
}

func (c clause) String() string {
	if c.sign == ask.MeanSign {
		return "mean(" + c.measure + ")"
	}
	return reports.Joined(" ", c.measure, c.sign, c.value)
}

func (c clause) compares() bool { return c.sign != "" && c.sign != ask.MeanSign }

// in finds the clause's measure, and the index of its label or -1. A measure that is not listed has only its name.
func (c clause) in(measures []rules.Measure) (*rules.Measure, int) {
	m := &rules.Measure{Name: c.measure}
	if i := rules.FindMeasure(measures, c.measure); i >= 0 {
		m = &measures[i]
	}
	return m, slices.IndexFunc(m.Labels, func(l rules.Label) bool { return l.Typed() == c.value })
}

// title words the clause, or is "" if its own text says as much.
func (c clause) title(measures []rules.Measure) string {
	m, label := c.in(measures)
	name, value := reports.MeasureTitle(m), strings.Trim(c.value, `"`)
	_, notNumber := strconv.ParseFloat(c.value, 64)
	if label >= 0 {
		value = m.Labels[label].String()
	}
	switch {
	case c.sign == ask.MeanSign:
		return "Mean " + cmp.Or(m.Title, strings.ReplaceAll(m.Name, "_", " "))
	case c.sign == "" && m.YesNo:
		return name
	case label < 0 && notNumber != nil:
		return ""
	case c.sign == "==" && m.Name == rules.Outcome:
		return english.Capital(value)
	}
	words := map[string][2]string{">=": {" ", " or more"}, "<=": {" ", " or less"}, ">": {" over "}, "==": {" is "}, "!=": {" is not "}}[c.sign]
	return name + words[0] + value + words[1]
}

// firstClause is where building from a measure starts.
func firstClause(m rules.Measure) clause {
	switch {
	case len(m.Labels) > 0:
		return clause{m.Name, "==", m.Labels[0].Typed()}
	case m.YesNo:
		return clause{measure: m.Name}
	}
	return clause{measure: m.Name, sign: ask.MeanSign}
}

func newBuilder(r *request) *builder {
	b := &builder{About: tabAbout[r.tab]}
	if r.tab == "audit" {
		return b
	}
	measures, now := r.begin().process.Measures, clauseOf(r.figure.Text)
	m, label := now.in(measures)
	built := r.Has(keyBuilt) && now.measure != "" && (m.Labels == nil || label >= 0)
	b.Menus = []menu{figureMenu(r, built)}
	if !built || now.sign == "" {
		return b
	}
	choice := func(text string, c clause) option { return option{c.String(), text, askEdit(r, c.String(), true)} }
	signs := menu{Title: "How", Picked: now.String()}
	if label >= 0 {
		signs.Options = []option{choice("Is", clause{m.Name, "==", now.value}), choice("Is not", clause{m.Name, "!=", now.value})}
		b.Menus = append(b.Menus, signs, menu{"Which", now.String(), generic.Map(m.Labels, func(l rules.Label) option {
			return choice(english.Capital(l.String()), clause{m.Name, now.sign, l.Typed()})
		})})
		return b
	}
	signs.Options = []option{choice("On average", clause{measure: m.Name, sign: ask.MeanSign})}
	for _, sign := range []term{{">=", "At least"}, {"<=", "At most"}, {"==", "Exactly"}} {
		o := choice(sign.Text, clause{m.Name, sign.Name, cmp.Or(now.value, "1")})
		if signs.Options = append(signs.Options, o); sign.Name == now.sign {
			signs.Picked = o.Name
		}
	}
	if b.Menus = append(b.Menus, signs); now.compares() {
		b.Number = &number{m.Name + " " + now.sign + " ", figureKeys(r)}
	}
	return b
}

// figureMenu offers the figures that have a name, and then each measure to build one from.
func figureMenu(r *request, built bool) menu {
	const about = "about " // before a measure's name, which no ask begins with
	f := menu{Title: "Question", Picked: r.figure.Text}
	if r.tab == "tune" || r.tab == "sensitivity" || r.tab == "search" {
		f.Picked = chiefAsk(r).Text
	} else {
		f.Options = []option{{Text: "The usual figures", Edit: askEdit(r, "", false)}}
	}
	named := r
	if built {
		f.Picked, named = about+clauseOf(r.figure.Text).measure, r.with(edit{keyFigure: nil, goalKey(1, goalAsk): nil})
	}
	for _, one := range askedFigures(named) {
		f.Options = append(f.Options, option{one.Ask, one.Title, askEdit(r, one.Ask, false)})
	}
	measures := r.begin().process.Measures
	for _, m := range measures {
		first := firstClause(m)
		if _, err := ask.Parse(first.String(), measures); err == nil && clauseOf(first.String()) == first {
			f.Options = append(f.Options, option{about + m.Name, reports.MeasureTitle(&m) + "…", askEdit(r, first.String(), true)})
		}
	}
	return f
}

// figureKeys lists the keys that hold the figure: its own, and the first goal's while that is about it.
func figureKeys(r *request) []string {
	if goal := goalKey(1, goalAsk); r.Has(goal) && !r.suggested.Has(goal) && r.text(goal).Text == chiefAsk(r).Text {
		return []string{keyFigure, goal}
	}
	return []string{keyFigure}
}

// askEdit makes an ask the figure, and takes away what was aimed at for the last one.
func askEdit(r *request, text string, built bool) edit {
	e := edit{keyFigure: without([]string{text}, ""), keyBuilt: nil, keyTarget: nil, keyWhere: nil}
	if built {
		e[keyBuilt] = []string{"1"}
	}
	if keys := figureKeys(r); len(keys) > 1 && text != "" {
		e[keys[1]], e[goalKey(1, goalLeast)], e[goalKey(1, goalMost)] = e[keyFigure], nil, nil
	}
	return e
}
