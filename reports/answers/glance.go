package answers

import (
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

// The most words in a glance, besides any tables. Only what must be told can pass them.
const (
	RiskWords   = 80
	AdviceWords = 120
)

// A rank is how strongly something asks for room in a glance. The first is never refused.
type rank int

const (
	must rank = iota
	dire
	chief
	likely
	useful
	background
	slight
)

var dangerRanks = [...]rank{analysis.Fatal: must, analysis.Dire: dire, analysis.Likely: likely, analysis.Slight: slight}

// An item is a bar or some lines, which stand or go together.
type item struct {
	rank        rank
	role        prose.Role
	lines       []string
	longer      []string // in place of lines, if there is room once all else has its own
	longerFirst bool     // longer has the same rank as lines
	runsOn      bool
	bar         *reports.Bar
	dangers     int // that it tells of
}

func (it item) words() int {
	if it.bar != nil {
		return english.Words(it.bar.Label + " " + reports.Rough(it.bar.Chance) + " " + it.bar.Caveat)
	}
	return english.Words(strings.Join(it.lines, " ")) + rules.Count(it.role.Part() == prose.Warning)
}

// A glance is an answer that is cut to a number of words, by what matters least. Its items are in the order of reading.
type glance struct {
	*analysis.Answer
	reports.Options
	items  []item
	tables []reports.ResultTable
}

// say adds a paragraph, unless it is empty.
func (g *glance) say(c rank, role prose.Role, text string) { g.sayOr(c, role, text, "") }

// sayOr is say with a longer wording, for where there is room.
func (g *glance) sayOr(c rank, role prose.Role, text, longer string) {
	if it := (item{rank: c, role: role}); text != "" || longer != "" {
		if it.lines = []string{text}; longer != "" {
			it.longer = []string{longer}
		}
		g.items = append(g.items, it)
	}
}

// report adds what the answer rests on, and keeps what fits.
func (g *glance) report(words int) *reports.Report {
	g.addGrounds()
	r := &reports.Report{Title: g.Scenario.Title, AnswerFirst: true, Tables: g.tables}
	r.Finish(g.Options)
	words -= english.Words(r.Title + " " + strings.Join(r.Texts(prose.Method), " "))
	kept, cut := fit(g.items, words-english.Words(g.footer(0)))
	if cut > 0 {
		kept, cut = fit(g.items, words-english.Words(g.footer(cut)))
	}
	for _, it := range kept {
		if it.bar != nil {
			r.Bars = append(r.Bars, *it.bar)
		}
		runsOn := it.runsOn && len(r.Sentences) > 0 && r.Sentences[len(r.Sentences)-1].Role.Part() == it.role.Part()
		if r.Add(it.role, it.lines...); runsOn {
			r.Sentences[len(r.Sentences)-1].RunsOn = true
		}
	}
	r.Add(prose.Method, g.footer(cut))
	return r
}

// footer tells where the rest is, and how many dangers are among it.
func (g *glance) footer(dangers int) string {
	if dangers == 0 {
		return g.Hinted("", reports.TheRest, "")
	}
	return g.Hinted(english.Count(dangers, "more danger", "more dangers"), reports.TheRest, "")
}

// fit keeps the items that there is room for, and counts the dangers of those that it does not.
func fit(items []item, room int) (kept []item, dangers int) {
	items, keep := slices.Clone(items), make([]bool, len(items))
	for c := must; c <= slight; c++ {
		for i, it := range items {
			if it.rank == c && it.longerFirst && english.Words(strings.Join(it.longer, " ")) <= room {
				it.lines = it.longer
			}
			if items[i] = it; it.rank == c && (c == must || it.words() <= room) {
				keep[i], room = true, room-it.words()
			}
		}
	}
	for i, it := range items {
		if more := english.Words(strings.Join(it.longer, " ")) - it.words(); keep[i] && it.longer != nil && more <= room {
			it.lines, room = it.longer, room-more
		}
		if keep[i] {
			kept = append(kept, it)
		} else {
			dangers += it.dangers
		}
	}
	return kept, dangers
}

// addGrounds adds the warnings, what was played, and what is assumed: by the settings that hold it, if not in full.
func (g *glance) addGrounds() {
	for i, warning := range g.Warnings(g.Study) {
		if i == 0 {
			g.say(must, warning.Role, warning.Text)
		} else {
			g.say(chief, warning.Role, warning.Text)
		}
	}
	for _, s := range reports.Frame(g.Study, g.Voice).Sentences {
		if s.Role == prose.Setting || s.Role == prose.Reading {
			g.say(background, s.Role, s.Text)
		}
	}
	if g.Study.Assumptions != nil {
		g.items = append(g.items, item{rank: useful, role: prose.Assumption, lines: []string{g.assumed()}, longer: g.Voice.Assumptions(g.Study)})
	}
}

// assumed names the first few settings that the assumptions rest on, and says if there is more.
func (g *glance) assumed() string {
	const few = 3
	var names []string
	more := false
	for _, a := range g.Study.Assumptions {
		params, values := g.Scenario.Point(a.Point).InForce()
		var own []string
		a.Text.Words(func(s rules.Setting) string {
			if p, err := rules.FindParam("", params, s.Param); err == nil && reports.Where(g.Study, a) == "" && !g.Scenario.Varies(p.Name) && values.Has(p.Name) {
				own = append(own, g.Setting(p, values[p.Name]))
			}
			return ""
		})
		switch {
		case a.Aim:
			own = []string{"good play"}
		case own == nil && a.Habit:
			own = []string{"the usual habit"}
		}
		more = more || own == nil
		names = append(names, slices.DeleteFunc(own, func(name string) bool { return slices.Contains(names, name) })...)
	}
	switch {
	case len(names) == 0:
		return "Assumes more than the rules say."
	case more || len(names) > few:
		names = append(names[:min(few, len(names))], "more")
	}
	return "Assumes " + english.Join(names, "and") + "."
}

// addRemote adds one clause for the disasters that are very rare, and one for those that no trial had.
func (g *glance) addRemote(dangers analysis.RankedDangers) {
	add := func(all []analysis.Danger, lead func(told []analysis.Danger) string) {
		told := slices.DeleteFunc(slices.Clone(all), func(d analysis.Danger) bool { return !d.Dire })
		if len(told) == 0 {
			return
		}
		c := useful
		if slices.ContainsFunc(told, func(d analysis.Danger) bool { return d.Concern() == analysis.Fatal }) {
			c = must
		}
		text := lead(told) + ": " + strings.Join(generic.Map(told, func(d analysis.Danger) string { return d.Title }), ", ") + "."
		g.items = append(g.items, item{rank: c, role: prose.Danger, lines: []string{text}, runsOn: true, dangers: len(told)})
	}
	add(dangers.Remote, func(told []analysis.Danger) string { return "Possible, but under 1 in " + reports.Plain(rarity(told)) })
	add(dangers.Unseen, func(told []analysis.Danger) string { return "Never seen" + inTrials(told[0].Chance) })
}

// rarity gives the greatest power of ten, up to a million, that each danger is rarer than one in.
func rarity(dangers []analysis.Danger) float64 {
	n := 1e6
	for _, d := range dangers {
		for d.Chance.High*n >= 1 && n > 1 {
			n /= 10
		}
	}
	return n
}

// caveat is what stands beside a result's figures.
func caveat(r *sim.Result) string {
	if r.Engine != sim.Exact {
		return "simulated"
	}
	return ""
}

// addSweep gives the tables of a sweep in place of sentences.
func (g *glance) addSweep(tables []reports.ResultTable) {
	switch g.tables = tables; {
	case g.Solved():
	case slices.ContainsFunc(g.Results, func(r *sim.Result) bool { return r.Engine == sim.Exact }):
		g.say(must, prose.Finding, "Some of these figures are simulated.")
	default:
		g.say(must, prose.Finding, "These figures are simulated.")
	}
}
