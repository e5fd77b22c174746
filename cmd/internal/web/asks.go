package web

import (
	"cmp"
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
	return []field{{
		Key: keyAsk, Title: "Questions, one to a line", Kind: "lines",
		Told:  strings.Join(generic.Map(s.draft.Asks, scenarios.Text.String), " · "),
		Unset: strings.Join(generic.Map(s.mechanics[0].Headlines, func(f rules.Figure) string { return f.Ask }), "\n"),
		Help:  "A condition gives its chance, and a number its mean. Join them with and, or, not and given. They can use:",
	}}
}

// askTitles heads the state's asks that have better words than their own.
func askTitles(s setup) map[string]string {
	titles := map[string]string{}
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

// askedFigures lists the user's own asks, and then the mechanic's headlines.
func askedFigures(r *request) []figure {
	titles, headlines := askTitles(r.setup), r.mechanics[0].Headlines
	all := generic.Map(r.draft.Asks, func(own scenarios.Text) rules.Figure {
		if i := slices.IndexFunc(headlines, func(f rules.Figure) bool { return f.Ask == own.Text }); i >= 0 && titles[own.Text] == "" {
			return headlines[i]
		}
		return rules.Figure{Title: cmp.Or(titles[own.Text], own.Text), Ask: own.Text}
	})
	var figures []figure
	at := r.begin()
	for _, f := range append(all[:min(len(all), limits.PageLines)], headlines...) {
		a, err := ask.Parse(f.Ask, at.process.Measures)
		if at.err == nil {
			a, err = at.point.Ask(f.Ask, at.process.Measures)
		}
		if err == nil && !slices.ContainsFunc(figures, func(g figure) bool { return g.Ask == f.Ask }) {
			figures = append(figures, figure{f, a.Kind == ask.Chance, a.Conditional()})
		}
	}
	return figures
}
