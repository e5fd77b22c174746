package answers

import (
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// A Sketch is one point's risk for a front end to draw: all of a glance's bars, and captions for what is no chance.
type Sketch struct {
	analysis.Outlook
	Bars     []reports.Bar // the dangers, and then the other chances; not success
	Findings []string
	Costs    []string
	Rare     []string // the disasters that have no bar
}

// SketchOf sketches the answer to a risk of one point. It leaves out a figure that the front end leads with.
func SketchOf(a *analysis.Answer, o reports.Options, leading string) Sketch {
	r, m := a.Results[0], a.Mechanic(0)
	s, g := Sketch{Outlook: analysis.OutlookOf(m, r)}, &glance{Answer: a, Options: o}
	dangers := s.Outlook
	dangers.Works = nil
	g.say(must, prose.Finding, declinedText(a.Risks))
	g.addBars(dangers)
	g.addFigures(s.Outlook, leading)
	if y := s.Yield; y != nil && s.Works != nil && y.Usual.High > 0 {
		g.say(chief, prose.Finding, yieldText(s.Outlook))
	}
	if _, sum := Price(a.Study, 0); sum != "" {
		g.say(chief, prose.Cost, sum)
	} else if s.Cost != nil {
		g.say(chief, prose.Cost, costText(s.Cost, s.Ladders != nil || s.Remote != nil))
	}
	g.say(chief, prose.Cost, sentence("Also ", otherCosts(r, m)))
	g.addRemote(s.RankedDangers)
	for _, it := range g.items {
		switch {
		case it.bar != nil:
			s.Bars = append(s.Bars, *it.bar)
		case it.role == prose.Cost:
			s.Costs = append(s.Costs, it.lines...)
		case it.role == prose.Danger:
			s.Rare = append(s.Rare, it.lines...)
		default:
			s.Findings = append(s.Findings, it.lines...)
		}
	}
	return s
}

// Trade tells in short what a change makes better and worse, and what it takes.
func Trade(h analysis.Help) string {
	return english.Capital(tradeText(h.Effects, false)) + sentence(" It takes ", takesOf(h))
}

// OtherTrades tells in short the ways of playing whose odds differ much from the habit's.
func OtherTrades(a *analysis.Answer) []string {
	return generic.Map(a.Risks.Others, func(p analysis.OtherPlay) string {
		if p.Best {
			return "Played as advised: " + tradeText(p.Effects, false)
		}
		return "If you " + taken(p.Now[0]) + ": " + tradeText(p.Effects, false)
	})
}

// PlayOdds tells one way to play in a line: whether it works, what it yields, its likeliest danger and its disasters, and what it costs.
func PlayOdds(a *analysis.Answer, r *sim.Result) string {
	var parts []string
	add := func(title string, e sim.Estimate) {
		parts = append(parts, english.Capital(title)+" "+strings.ReplaceAll(reports.Rough(e), " ", "\u00a0")) // "1 in 200" stays on one line
	}
	m := a.Mechanic(0)
	_, works, succeeds := analysis.Works(m, r)
	switch {
	case works.Status == sim.Certain && succeeds:
		parts = []string{"Always works"}
	case works.Status == sim.Impossible && succeeds:
		parts = []string{"Never works"}
	case succeeds:
		add("Works", works)
	}
	if e, ok := r.Answer(a.Figures[0].Ask); ok && (!succeeds || len(a.Scenario.Asks) > 0 && e.Value != works.Value) {
		add(a.Figures[0].Title, e)
	}
	ladders := analysis.RankDangers(m, r).Ladders
	for _, d := range analysis.Dangers(m, r) {
		likeliest := ladders != nil && ladders[0][0].Name == d.Name
		if likeliest || d.Dire && d.Chance.Value >= analysis.RemoteChance || d.Concern() == analysis.Fatal && d.Possible() {
			add(d.Title, d.Chance)
		}
	}
	for _, name := range []string{m.Yield, m.Cost} {
		if d := r.Measure(name); d != nil && d.Mean().Value != 0 && name != a.Figures[0].Ask {
			parts = append(parts, amount(d.Measure, reports.Rough(d.Mean())))
		}
	}
	return strings.Join(parts, " · ")
}
