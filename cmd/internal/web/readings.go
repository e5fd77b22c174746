package web

import (
	"slices"

	"portent/reports"
	"portent/reports/figures"
	"portent/sim/analysis"
)

// keyReading says which chance the distributions give.
const keyReading = "chances"

// readingNames are the values of keyReading, in the order of reports.Reading.
var readingNames = []string{"Exactly", "At least", "At most"}

func readingOf(a address) reports.Reading {
	return reports.Reading(max(0, slices.Index(readingNames, a.Get(keyReading))))
}

func chartsOf(a address, answer *analysis.Answer) []figures.Figure {
	return figures.OfAnswer(answer, figures.Options{Reading: readingOf(a)})
}

func readingButtons(a address, f figures.Figure) (all []action) {
	if !f.TakesReading {
		return nil
	}
	for i, name := range readingNames {
		all = append(all, action{Text: name, Edit: edit{keyReading: {name}}, Pressed: new(reports.Reading(i) == readingOf(a))})
	}
	all[reports.Exactly].Edit[keyReading] = nil
	return all
}
