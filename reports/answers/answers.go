// Package answers words an analysis.Answer: as a report for a person, and as JSON for a program.
package answers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// wordings are those of the commands other than Run.
var wordings = map[analysis.Command]func(*analysis.Answer, reports.Options) *reports.Report{
	analysis.Risk:        riskReport,
	analysis.Advise:      adviceReport,
	analysis.Tune:        tuneReport,
	analysis.Search:      searchReport,
	analysis.Sensitivity: sensitivityReport,
	analysis.Audit:       auditReport,
	analysis.Check:       checkReport,
	analysis.Compare:     compareReport,
	analysis.Verify:      verifyReport,
	analysis.Trace:       traceReport,
}

// Report words an answer. It fails if the options name a table that it does not have.
func Report(a *analysis.Answer, o reports.Options) (*reports.Report, error) {
	switch {
	case a.Command == analysis.Run:
		return runReport(a, o)
	case a.Risks != nil && o.Glance:
		return riskGlance(a, o), nil
	case a.Advice != nil && o.Glance && !whole(o):
		return adviceGlance(a, o), nil
	}
	r := wordings[a.Command](a, o)
	r.AnswerFirst = o.Glance && (a.Tuning != nil || a.Swings != nil || a.Findings != nil || a.Checks != nil)
	r.Finish(o)
	return r, nil
}

// whole reports whether a table is to be given in full, however long.
func whole(o reports.Options) bool { return o.Full || slices.Contains(o.Tables, reports.AllTables) }

// amount gives so many of a measure, as in "3 rolls".
func amount(m *rules.Measure, text string) string {
	if (text == "1" || text == "1 more") && m.One != "" {
		return text + " " + m.One
	}
	return text + " " + noun(m)
}

func noun(m *rules.Measure) string { return cmp.Or(m.Title, m.Name) }

// cellOf gives an ask's answer as a cell, which is empty if the result has none.
func cellOf(o reports.Options, r *sim.Result, ask string) reports.Cell {
	if e, ok := r.Answer(ask); ok {
		return o.Cell(e)
	}
	return reports.Cell{}
}

// answerSeries gives a series for each of some figures.
func answerSeries(a *analysis.Answer, o reports.Options, figures []rules.Figure) []reports.Series {
	return generic.Map(figures, func(f rules.Figure) reports.Series {
		return reports.Series{Title: f.Title, Cell: func(i int) reports.Cell { return cellOf(o, a.Results[i], f.Ask) }}
	})
}

// textSeries gives a series that holds no estimates.
func textSeries(title string, text func(point int) string) reports.Series {
	return reports.Series{Title: title, Cell: func(i int) reports.Cell { return reports.Cell{Text: text(i)} }}
}

// withDangers adds to figures each danger that is wanted, and not impossible in all of some results.
func withDangers(figures []rules.Figure, m *rules.Mechanic, results []*sim.Result, wanted func(analysis.Danger) bool) []rules.Figure {
	figures = slices.Clone(figures)
	for _, r := range results {
		for _, d := range analysis.Dangers(m, r) {
			listed := slices.ContainsFunc(figures, func(f rules.Figure) bool { return f.Ask == d.Ask })
			if !listed && wanted(d) && (d.Possible() || d.Chance.Status == sim.NeverSeen) {
				figures = append(figures, rules.Figure{Title: english.Capital(d.Title), Ask: d.Ask})
			}
		}
	}
	return figures
}

func withDire(figures []rules.Figure, m *rules.Mechanic, results []*sim.Result) []rules.Figure {
	return withDangers(figures, m, results, func(d analysis.Danger) bool { return d.Dire })
}

// dangerSentences tells the chance of each danger that can happen, the remote ones last, and names those that a simulation cannot rule out.
func dangerSentences(dangers []analysis.Danger) prose.Sentences {
	var sentences, rare prose.Sentences
	var unseen []string
	var last sim.Estimate
	for _, d := range dangers {
		switch text := fmt.Sprintf("%s: %s.", english.Capital(d.Title), reports.Odds(d.Chance)); {
		case d.Chance.Value >= analysis.RemoteChance:
			sentences.Add(prose.Danger, text)
		case d.Possible():
			rare.Add(prose.Danger, text)
		case d.Chance.Status == sim.NeverSeen:
			unseen, last = append(unseen, english.Capital(d.Title)), d.Chance
		}
	}
	if sentences = append(sentences, rare...); unseen != nil {
		sentences.Add(prose.Danger, fmt.Sprintf("Never seen%s, but not ruled out: %s.", inTrials(last), strings.Join(unseen, "; ")))
	}
	return sentences
}

func inTrials(e sim.Estimate) string { return " in " + english.Count(e.Trials, "trial", "trials") }
