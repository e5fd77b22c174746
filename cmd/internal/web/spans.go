package web

import (
	"portent/reports"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/sim/analysis"
)

// A span is the least and the most that a figure comes to, which are the same if nothing is swept.
type span struct {
	Title string    `json:"title"`
	Text  string    `json:"text"`
	Bar   []float64 `json:"bar,omitempty"` // its two ends, if it is a chance
}

// spans gives those of a run's first few figures. Variants have none, since one span would mix them, and nor does the
// mean roll on a random table.
func spans(a *analysis.Answer) (all []span) {
	const most = 6
	if a.Command != analysis.Run || len(a.Scenario.Variants) > 1 || leadsWithRows(a) {
		return nil
	}
	for _, f := range a.Figures[:min(len(a.Figures), most)] {
		low, high, at, _ := reports.Extremes(a.Results, f.Ask)
		if at < 0 {
			continue
		}
		s := span{Title: f.Title, Text: english.Capital(reports.Phrase(low))}
		if reports.Phrase(high) != reports.Phrase(low) {
			s.Text += " to " + reports.Phrase(high)
		}
		if low.Kind == ask.Chance {
			s.Bar = []float64{low.Value, high.Value}
		}
		all = append(all, s)
	}
	return all
}

// leadsWithRows reports whether an answer is of a random table, of which nothing else was asked.
func leadsWithRows(a *analysis.Answer) bool {
	return (a.Command == analysis.Run || a.Command == analysis.Risk) && len(a.Scenario.Asks) == 0 && reports.UserTable(a.Study) != nil
}
