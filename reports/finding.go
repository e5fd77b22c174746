package reports

import (
	"fmt"
	"strings"

	"portent/rules"
	"portent/sim"
	"portent/sim/analysis"
)

// finding says in a sentence or two what the chief figures came to, or gives "".
func finding(st *analysis.Study) string {
	const chief = 2
	if len(st.Scenario.Variants) > 1 && !st.Scenario.HasPlain() {
		return ""
	}
	var sentences []string
	for _, f := range st.Figures {
		if text := spread(st, f); text != "" && len(sentences) < chief {
			sentences = append(sentences, text)
		}
	}
	return strings.Join(sentences, " ")
}

// Phrase is Figure for use inside a sentence.
func Phrase(e sim.Estimate) string { return phrase(e, nil) }

func phrase(e sim.Estimate, digits *int) string {
	near, text := round(e, digits)
	switch e.Status {
	case sim.Impossible:
		return "impossible"
	case sim.Certain:
		return "certain"
	case sim.Unreliable:
		return "very roughly " + near.word + text + learnedMark(e)
	default:
		return near.word + text + learnedMark(e)
	}
}

// Odds is Phrase, with "1 in N" beside a rare chance, or in its place if a percentage would show no digit.
func Odds(e sim.Estimate) string {
	one := OneIn(e)
	switch near, _ := round(e, nil); {
	case one == "":
		return Phrase(e)
	case near == under:
		return one
	}
	return fmt.Sprintf("%s (%s)", Phrase(e), one)
}

// Subject names a figure in a sentence.
func Subject(f rules.Figure) string {
	if f.Title == f.Ask {
		return Quoted(f.Ask)
	}
	return f.Title
}

// Extremes gives an ask's least and greatest answers among some results, and the first result to have each. Those are
// -1 if none has an answer.
func Extremes(results []*sim.Result, ask string) (least, most sim.Estimate, low, high int) {
	low, high = -1, -1
	for i, r := range results {
		if e, ok := r.Answer(ask); ok && e.Known() {
			if low < 0 || e.Value < least.Value {
				low, least = i, e
			}
			if high < 0 || e.Value > most.Value {
				high, most = i, e
			}
		}
	}
	return least, most, low, high
}

// spread tells a figure's least and greatest under the plain parameters.
func spread(st *analysis.Study, f rules.Figure) string {
	least, most, low, high := Extremes(st.Results[:st.Scenario.Grid()], f.Ask)
	at := func(i int) string { return SweptAt(st.Scenario.Point(i)) }
	switch {
	case low < 0:
		return ""
	case st.Scenario.Grid() == 1:
		return fmt.Sprintf("%s: %s.", Subject(f), Phrase(most))
	case Phrase(least) == Phrase(most):
		return fmt.Sprintf("%s: %s throughout.", Subject(f), Phrase(most))
	}
	return fmt.Sprintf("%s runs from %s (%s) to %s (%s).", Subject(f), Phrase(least), at(low), Phrase(most), at(high))
}
