package reports

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// AskWords gives an ask's title, if its author or its mechanic has one for it, or else the ask in the game's words.
// Some result of the study must answer it.
func AskWords(st *analysis.Study, text string) (words string, titled bool, kind ask.Kind) {
	point := slices.IndexFunc(st.Results, func(r *sim.Result) bool { return slices.Contains(r.Asks, text) })
	r := st.Results[point]
	e, _ := r.Answer(text)
	for _, f := range slices.Concat(st.Figures, st.Mechanic(point).Headlines) {
		if f.Ask == text && f.Title != text {
			return f.Title, true, e.Kind
		}
	}
	words = ask.Words(text, e.Kind, func(name string) string {
		if d := r.Measure(name); d != nil {
			name = cmp.Or(d.Title, name)
		} else if p, err := rules.FindParam("", st.Scenario.Point(point).Variant.Params, name); err == nil {
			name = ParamTitle(p)
		}
		return strings.ReplaceAll(name, "_", " ")
	})
	return words, false, e.Kind
}

// authorsText gives the author's paragraphs, with the figures that they quote.
func authorsText(st *analysis.Study) []string {
	if st.Scenario.Prose == nil && st.Scenario.About != "" {
		return []string{st.Scenario.About}
	}
	return generic.Map(st.Scenario.Prose, func(p scenarios.Paragraph) string {
		return strings.Join(generic.Map(p, func(piece scenarios.Piece) string { return quoted(st, piece) }), "")
	})
}

func quoted(st *analysis.Study, piece scenarios.Piece) string {
	if piece.Ask == "" {
		return piece.Words
	}
	e, _ := st.Results[piece.Point].Answer(piece.Ask)
	switch {
	case e.Status == sim.Impossible:
		return "0%"
	case e.Status == sim.Certain:
		return "100%"
	case piece.Odds && Ratio(e) != "":
		return Ratio(e)
	case piece.Whole:
		return phrase(e, new(0))
	}
	return Phrase(e)
}
