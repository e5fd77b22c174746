package answers

import (
	"cmp"
	"fmt"
	"slices"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// riskReport tells one casting's odds and dangers in sentences, or a sweep's in a table for each mechanic.
func riskReport(a *analysis.Answer, o reports.Options) *reports.Report {
	s, r := a.Scenario, reports.Frame(a.Study, o.Voice)
	if s.Size() > 1 || o.Full {
		r.Tables = riskTables(a, o)
	}
	if s.Size() == 1 {
		r.Sentences = append(r.Sentences, riskSentences(a, 0)...)
		r.Add(prose.Suggestion, helpLines(a, o.Voice)...)
		r.Tables = append(r.Tables, reports.UserTables(a.Study, o)...)
	} else if len(s.Axes) > 0 {
		r.Add(prose.Finding, o.Hinted("", reports.OnePoint, o.Setting(s.Axes[0].Param, s.Axes[0].Values[0])))
	}
	return r
}

// riskSentences tells a point's risk, a paragraph for each of: success and dangers, yield, and cost.
func riskSentences(a *analysis.Answer, point int) prose.Sentences {
	r, m := a.Results[point], a.Mechanic(point)
	_, price := Price(a.Study, point)
	var all, costs prose.Sentences
	all.Add(prose.Cost, price)
	all.Add(prose.Finding, declinedText(a.Risks))
	dangers := analysis.Dangers(m, r)
	all.AddParagraph(chances(a.Study, point, dangers))
	outlook := analysis.OutlookOf(m, r)
	all.Add(prose.Finding, yieldText(outlook))
	if price == "" {
		costs = cost(outlook.Cost, slices.ContainsFunc(dangers, analysis.Danger.Possible))
	}
	costs.Add(prose.Cost, sentence("It costs ", otherCosts(r, m)))
	all.AddParagraph(costs)
	return all
}

func declinedText(risks *analysis.Risks) string {
	if risks.Declined == nil {
		return ""
	}
	return fmt.Sprintf("No dice are rolled, since the usual choice is %s.", reports.Quoted(taken(*risks.Declined)))
}

// chances tells of success, every danger, and the other figures.
func chances(st *analysis.Study, point int, dangers []analysis.Danger) prose.Sentences {
	r, m := st.Results[point], st.Mechanic(point)
	var sentences prose.Sentences
	if _, e, succeeds := analysis.Works(m, r); succeeds {
		sentences.Add(prose.Success, works(m, e))
	}
	sentences = append(sentences, dangerSentences(dangers)...)
	for _, f := range otherFigures(st, point) {
		e, _ := r.Answer(f.Ask)
		sentences.Add(prose.Finding, fmt.Sprintf("%s: %s.", f.Title, reports.Odds(e)))
	}
	return sentences
}

// otherFigures are the scenario's own asks or else the headlines, where they add to success and the dangers.
func otherFigures(st *analysis.Study, point int) []rules.Figure {
	r, m := st.Results[point], st.Mechanic(point)
	told := generic.Map(analysis.Dangers(m, r), func(d analysis.Danger) string { return d.Ask })
	success, _, succeeds := analysis.Works(m, r)
	return slices.DeleteFunc(slices.Clone(st.Figures), func(f rules.Figure) bool {
		switch e, ok := r.Answer(f.Ask); {
		case !ok || f.Ask == success.Ask || slices.Contains(told, f.Ask):
			return true
		case len(st.Scenario.Asks) > 0:
			return false
		case e.Kind == ask.Chance: // a mechanic that declares its dangers has said all that matters
			return e.Value == 0 || succeeds && (m.Dangers != nil || m.Works.Ask != "")
		}
		return succeeds || f.Ask == m.Cost || f.Ask == m.Yield
	})
}

func works(m *rules.Mechanic, e sim.Estimate) string {
	clause := cmp.Or(m.Works.Title, "It works")
	switch own := m.Works.Title != ""; {
	case e.Status == sim.Impossible && !own:
		return "It cannot work."
	case e.Status == sim.Certain && !own:
		return "It is certain to work."
	case e.Status == sim.Impossible:
		return "It cannot work: there is no chance that " + inside(clause) + "."
	case e.Status == sim.Certain:
		return clause + " every time."
	case e.Status == sim.NeverSeen:
		return "It never worked" + inTrials(e) + "."
	case e.Status == sim.AlwaysSeen:
		return "It always worked" + inTrials(e) + "."
	}
	if one := reports.OneIn(e); one != "" {
		return fmt.Sprintf("%s %s of the time (%s).", clause, reports.Phrase(e), one)
	}
	return fmt.Sprintf("%s %s of the time.", clause, reports.Phrase(e))
}

// helpLines tells the other ways to play, and the changes of one step that help.
func helpLines(a *analysis.Answer, v reports.Voice) []string {
	lines := otherPlays(a, v)
	switch suggestions := Suggestions(a); {
	case len(suggestions) > 0:
		lines = append(lines, "What would help most:")
		for _, h := range suggestions {
			lines = append(lines, fmt.Sprintf("• %s: %s", v.Setting(h.Param, h.Value), effectsText(a.Mechanic(0), h.Effects, takesOf(h))))
		}
	case a.Risks.Tried > 0:
		lines = append(lines, "No change of one step was found to help.")
	}
	return lines
}

// riskTables gives a table for each mechanic, since each has dangers and costs of its own.
func riskTables(a *analysis.Answer, o reports.Options) []reports.ResultTable {
	groups := generic.Groups(a.Scenario.Variants, func(v *scenarios.Variant) *rules.Mechanic { return v.Mechanic })
	return generic.Map(groups, func(variants []*scenarios.Variant) reports.ResultTable {
		m := variants[0].Mechanic
		results := generic.FlatMap(variants, func(v *scenarios.Variant) []*sim.Result {
			first := slices.Index(a.Scenario.Variants, v) * a.Scenario.Grid()
			return a.Results[first : first+a.Scenario.Grid()]
		})
		t := reports.ByPoint(a.Study, "risk", variants, riskSeries(a, o, m, results)...)
		if len(groups) > 1 {
			t.Title = cmp.Or(m.Title, m.Name)
		}
		return t
	})
}

func riskSeries(a *analysis.Answer, o reports.Options, m *rules.Mechanic, results []*sim.Result) []reports.Series {
	first := results[0]
	var figures []rules.Figure
	works, _, succeeds := analysis.Works(m, first)
	if succeeds {
		figures = append(figures, works)
	}
	figures = withDangers(figures, m, results, func(analysis.Danger) bool { return true })
	for _, f := range a.Figures {
		_, ok := first.Answer(f.Ask)
		if ok && (!succeeds || len(a.Scenario.Asks) > 0) && !slices.ContainsFunc(figures, func(g rules.Figure) bool { return g.Ask == f.Ask }) {
			figures = append(figures, f)
		}
	}
	for _, d := range analysis.Dangers(m, first) {
		if i := slices.IndexFunc(figures, func(f rules.Figure) bool { return f.Ask == d.Ask }); i >= 0 && d.Short != "" && o.Glance {
			figures[i].Title = english.Capital(d.Short)
		}
	}
	series := answerSeries(a, o, figures)
	if d := first.Measure(m.Cost); d != nil {
		costAt := func(i int) *sim.Distribution { return a.Results[i].Measure(m.Cost) }
		series = append(series,
			reports.Series{Title: "Usual " + noun(d.Measure), Cell: func(i int) reports.Cell { return o.Cell(costAt(i).Percentile(0.5)) }},
			reports.Series{Title: "Bad case (1 in 20)", Cell: func(i int) reports.Cell { return o.Cell(costAt(i).Percentile(analysis.BadCase)) }},
			textSeries("Worst", func(i int) string {
				worst, bounded := worstOf(costAt(i))
				if bounded {
					return reports.Plain(worst)
				}
				return reports.Plain(worst) + " or more"
			}))
		if o.Glance {
			series = series[:len(series)-1]
		}
	}
	return series
}
