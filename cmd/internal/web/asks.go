package web

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
)

// This file has the user's own asks, and the figures that a question can be about.

func askFields(s setup) []field {
	titles := askTitles(s)
	title := func(t scenarios.Text) string { return scenarios.Titled(t.Text, titles, s.mechanics[0].Headlines).Title }
	return []field{{
		Key: keyAsk, Title: "Questions, one to a line", Kind: "lines", Also: edit{keyFigure: nil, keyBuilt: nil, keyTarget: nil},
		Told:  strings.Join(generic.Map(s.draft.Asks, title), " · "),
		Unset: strings.Join(generic.Map(s.mechanics[0].Headlines, func(f rules.Figure) string { return f.Ask }), "\n"),
		Help:  "A condition gives its chance, and a number its mean. Join them with and, or, not and given. They can use:",
	}}
}

// askTitles heads the state's asks that have better words than their own.
func askTitles(s setup) map[string]string {
	titles := map[string]string{}
	for _, text := range slices.Concat(s.picked, scenarios.Strings(s.draft.Asks)) {
		m := s.mechanics[0]
		named := slices.ContainsFunc(m.Headlines, func(f rules.Figure) bool { return f.Ask == text })
		if title := clauseOf(text).title(m.Measures); title != "" && !named {
			titles[text] = title
		}
	}
	for _, line := range s.draft.Asks {
		if least, ok := ask.AtLeast(line.Text, "total"); ok {
			titles[line.Text] = "At least " + strconv.Itoa(least)
		}
	}
	if b := s.opened; b != nil {
		maps.Copy(titles, b.draft.AskTitles)
	}
	return titles
}

// A figure is one that a question can be about.
type figure struct {
	rules.Figure
	chance, conditional bool
}

// askedFigures lists the user's own asks, then the mechanic's headlines, and then any that were built.
func askedFigures(r *request) []figure {
	titles, headlines := askTitles(r.setup), r.mechanics[0].Headlines
	titled := func(text string) rules.Figure { return scenarios.Titled(text, titles, headlines) }
	own := generic.Map(r.draft.Asks[:min(len(r.draft.Asks), limits.PageLines)], scenarios.Text.String)
	var figures []figure
	at := r.begin()
	for _, f := range slices.Concat(generic.Map(own, titled), headlines, generic.Map(r.picked, titled)) {
		a, err := ask.Parse(f.Ask, at.process.Measures)
		if at.err == nil {
			a, err = at.point.Ask(f.Ask, at.process.Measures)
		}
		if err == nil {
			figures = append(figures, figure{f, a.Kind == ask.Chance, a.Conditional()})
		}
	}
	return generic.UniqueBy(figures, func(f figure) string { return f.Ask })
}

// chiefAsk gives the ask that Tune, Search and the like are about: the one that was picked, or else the first.
func chiefAsk(r *request) scenarios.Text {
	if figures := askedFigures(r); !r.figure.Given() && figures != nil {
		return textAt(keyFigure, figures[0].Ask)
	}
	return r.figure
}

func findFigure(r *request, text string) (figure, bool) {
	return generic.Find(askedFigures(r), func(f figure) bool { return f.Ask == text })
}

// isDanger reports whether a player wants less of what an ask begins with: a danger, a cost, an outcome that is no success, or
// anything else that comes more with failure than with success.
func isDanger(r *request, text string) bool {
	m, process := r.mechanics[r.edited], r.begin().process
	dangers := m.DangersIn(process)
	if slices.ContainsFunc(dangers, func(d rules.Danger) bool { return d.Ask == text }) {
		return true
	}
	for _, word := range []string{" given ", " or "} {
		text, _, _ = strings.Cut(text, word)
	}
	c := clauseOf(text)
	measure, label := c.in(process.Measures)
	feared := c.measure != "" && (c.measure == m.Cost || measure.Price > 0 ||
		slices.ContainsFunc(dangers, func(d rules.Danger) bool { return clauseOf(d.Ask).measure == c.measure && clauseOf(d.Ask).sign != "<=" }))
	switch {
	case label >= 0 && c.measure == rules.Outcome:
		succeeds := slices.ContainsFunc(measure.Labels, func(l rules.Label) bool { return l.Success })
		return (succeeds && !measure.Labels[label].Success || measure.Labels[label].Worst) == (c.sign == "==")
	case !feared:
		failing, ok := roughValue(r, text+" given not success")
		working, known := roughValue(r, text+" given success")
		return ok && known && (failing > working || failing == 0 && working == 0) // what is never seen is seldom wanted
	case label >= 0: // the first label is the one that does no harm
		return label > 0 == (c.sign == "==" || c.sign == ">=") || c.sign == ">"
	}
	return c.sign != "<=" && (c.sign != "==" || c.value != "0")
}
