package appendix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// Note gives the paragraphs that end a document. They are the author's, if any scenario has some or asks for none. Else
// they give the method, the marks in its tables, what each scenario rules and assumes, and the published games' credits.
func Note(studies []*analysis.Study, tables []reports.ResultTable, games []*rules.Game) []string {
	var own []string
	for _, st := range studies {
		isNew := func(text string) bool { return !slices.Contains(own, text) }
		own = append(own, generic.Filter(scenarios.Strings(st.Scenario.Note), isNew)...)
	}
	if len(own) > 0 || slices.ContainsFunc(studies, func(st *analysis.Study) bool { return st.Scenario.NoNote }) {
		return own
	}
	how := told(studies, simulation)
	if len(how) == 0 {
		how = []string{"The figures are exact, but for rounding."}
	} else if len(how) > 1 || slices.ContainsFunc(studies, func(st *analysis.Study) bool { return simulation(st) == nil }) {
		how = append(how, "Any other figures are exact, but for rounding.")
	}
	first := slices.Concat([]string{"Worked out with Portent " + reports.Version + "."}, how, []string{reports.Legend(tables...)})
	all := slices.Concat([]string{reports.Joined(" ", first...)}, told(studies, grounds), []string{Credits(games)})
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

// told gives each of the studies' sentences once, after the titles of those that it holds for, unless it holds for all.
func told(studies []*analysis.Study, sentences func(*analysis.Study) []string) []string {
	var all []string
	titles := map[string][]string{}
	for _, st := range studies {
		for _, text := range sentences(st) {
			all, titles[text] = append(all, text), append(titles[text], reports.Quoted(reports.BookTitle(st)))
		}
	}
	heading := func(text string) string {
		if len(titles[text]) == len(studies) {
			return ""
		}
		return "For " + english.Join(titles[text], "and") + ":"
	}
	return generic.Map(generic.Groups(generic.Unique(all), heading), func(texts []string) string {
		return reports.Joined(" ", slices.Insert(texts, 0, heading(texts[0]))...)
	})
}

// simulation tells how a study was simulated, if any of it was.
func simulation(st *analysis.Study) []string {
	var trials []int64
	for _, r := range st.Results {
		if r.Engine != sim.Exact {
			trials = append(trials, r.Trials)
		}
	}
	var learned []string
	if st.Learned() {
		learned = []string{reports.LearnedNote + "."}
	}
	if trials == nil {
		return learned
	}
	which, count := "Each figure comes", english.Count(slices.Min(trials), "simulated trial", "simulated trials")
	if len(trials) < len(st.Results) {
		which = "Some figures come"
	}
	if slices.Max(trials) > slices.Min(trials) {
		count = "at least " + count
	}
	return append(learned, fmt.Sprintf("%s from %s (seed %d), so a last digit may be off by one.", which, count, st.Scenario.Seed))
}

// grounds gives a study's assumptions, after the rulings that none of them tells, each once.
func grounds(st *analysis.Study) []string {
	s, assumed := st.Scenario, map[string]bool{}
	var rulings, assumptions []string
	for _, a := range st.Assumptions {
		a.Text.Words(func(named rules.Setting) string { assumed[named.Param] = true; return "" })
		text := a.Text.WithoutAsides().Words(reports.Voice{}.Namer(s.Point(a.Point).Variant.Params))
		if text == "" {
			continue
		}
		if where := reports.Where(st, a); where != "" {
			text = "(" + where + ") " + text
		}
		assumptions = append(assumptions, text)
	}
	seen := map[string]bool{}
	for i, v := range s.Variants {
		values := s.Point(i * s.Grid()).Values()
		for _, p := range v.Params {
			text := ruling(p, values[p.Name])
			if p.Source != rules.Ruling || assumed[p.Name] || s.Varies(p.Name) || !values.Has(p.Name) || seen[text] {
				continue
			}
			if seen[text] = true; i > 0 {
				text = "(" + reports.Quoted(v.Name) + ") " + text
			}
			rulings = append(rulings, text)
		}
	}
	return slices.Compact(append(rulings, assumptions...))
}

// ruling tells a switch in a sentence.
func ruling(p rules.Param, value rules.Value) string {
	option := slices.IndexFunc(p.Options, func(o rules.Option) bool { return o.Name == value.String() })
	switch title := reports.ParamTitle(p); {
	case p.Kind == rules.Bool && value.Float() == 0:
		return reports.Quoted(title) + " is not in force."
	case p.Kind == rules.Bool:
		return cmp.Or(p.Rule, p.Help, title+".")
	case option >= 0:
		return title + ": " + p.Options[option].String() + "."
	default:
		return title + " is " + reports.ValueText(p, value) + "."
	}
}

// Credits names the makers of published games, with one notice for them all.
func Credits(games []*rules.Game) string {
	texts := generic.Map(games, func(g *rules.Game) string { return g.Credit })
	if last := len(games) - 1; last >= 0 {
		texts[last] = games[last].Notice()
	}
	return strings.Join(texts, " ")
}
