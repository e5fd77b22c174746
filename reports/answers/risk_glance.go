package answers

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// riskGlance tells whether it works, what can go wrong, the cost, and the one thing to do about it.
func riskGlance(a *analysis.Answer, o reports.Options) *reports.Report {
	g := &glance{Answer: a, Options: o}
	if s := a.Scenario; s.Size() > 1 {
		if g.addSweep(riskTables(a, o)); len(s.Axes) > 0 {
			g.say(likely, prose.Method, o.Hinted("", reports.OnePoint, o.Setting(s.Axes[0].Param, s.Axes[0].Values[0])))
		}
		return g.report(RiskWords)
	}
	r, m := a.Results[0], a.Mechanic(0)
	outlook := analysis.OutlookOf(m, r)
	g.say(must, prose.Finding, declinedText(a.Risks))
	g.addBars(outlook)
	g.addFigures(outlook, "")
	if y := outlook.Yield; y != nil && (y.IfWorks && m.Works.Ask != "" || outlook.Works == nil) {
		g.say(chief, prose.Finding, yieldText(outlook))
	} else if y != nil && y.Usual.High > 0 {
		g.say(slight, prose.Finding, yieldText(outlook))
	}
	switch cost, sum := Price(a.Study, 0); {
	case cost != "":
		g.sayOr(chief, prose.Cost, "It costs "+cost+".", sum)
	case outlook.Cost != nil:
		g.say(chief, prose.Cost, costText(outlook.Cost, outlook.Ladders != nil || outlook.Remote != nil))
	}
	if spent := otherCosts(r, m); spent != "" && outlook.Cost != nil {
		g.items = append(g.items, item{rank: background, role: prose.Cost, lines: []string{"Also " + spent + "."}, runsOn: true})
	} else {
		g.say(chief, prose.Cost, sentence("It costs ", spent))
	}
	g.addRemote(outlook.RankedDangers)
	g.addBestChange()
	if i := slices.IndexFunc(g.items, func(it item) bool { return it.bar != nil }); i >= 0 && g.items[i].rank == must {
		g.items[i].bar.Caveat = caveat(r)
	} else if caveat(r) != "" {
		g.say(must, prose.Finding, "These figures are "+caveat(r)+".")
	}
	g.tables = reports.UserTables(a.Study, o)
	return g.report(RiskWords)
}

// addBars adds success and the ladders.
func (g *glance) addBars(o analysis.Outlook) {
	add := func(c rank, bar reports.Bar) {
		g.items = append(g.items, item{rank: c, bar: &bar, dangers: rules.Count(bar.Danger != nil)})
	}
	if o.First != nil {
		add(must, reports.Bar{Label: english.Capital(o.First.Title), Chance: o.First.Chance, Danger: &o.First.Danger})
	}
	if o.Works != nil {
		add(must, reports.Bar{Label: cmp.Or(g.Study.Mechanic(0).Works.Title, "Works"), Chance: *o.Works})
	}
	for _, ladder := range o.Ladders {
		ladder = slices.DeleteFunc(slices.Clone(ladder), func(d analysis.Danger) bool { return o.First != nil && d.Ask == o.First.Ask })
		for i, d := range ladder {
			c, title := rung(ladder, i)
			add(c, reports.Bar{Label: title, Within: i > 0, Chance: d.Chance, Danger: &d.Danger})
		}
	}
}

// rung gives the rank and the title of one of a ladder's dangers. The first stays while any other does, since they are
// read under it.
func rung(ladder analysis.Ladder, i int) (rank, string) {
	if d := ladder[i]; i > 0 {
		return dangerRanks[d.Concern()], cmp.Or(d.Short, d.Title)
	}
	gravest := slices.MinFunc(ladder, func(a, b analysis.Danger) int { return int(a.Concern() - b.Concern()) })
	return dangerRanks[gravest.Concern()], english.Capital(ladder[0].Title)
}

// addFigures adds the other figures, but for one that is told already: chances as bars, and the rest in a sentence each.
func (g *glance) addFigures(o analysis.Outlook, told string) {
	c := likely
	if len(g.Scenario.Asks) > 0 {
		c = dire
	} else if o.Works != nil && o.Ladders != nil { // the headlines would say those again
		return
	}
	for _, f := range generic.Filter(otherFigures(g.Study, 0), func(f rules.Figure) bool { return f.Ask != told }) {
		if e, _ := g.Results[0].Answer(f.Ask); e.Kind == ask.Chance && e.Known() {
			g.items = append(g.items, item{rank: c, bar: &reports.Bar{Label: f.Title, Chance: e}})
		} else {
			g.items = append(g.items, item{rank: c, role: prose.Finding, lines: []string{f.Title + ": " + reports.Phrase(e) + "."}, runsOn: true})
		}
	}
}

// addBestChange adds another way to play, if one changes the answer much, and else the step that helps most.
func (g *glance) addBestChange() {
	add := func(lead, change, takes, hint string, effects []analysis.Effect) {
		text := lead + change + ": " + tradeText(effects, false) + sentence(" It takes ", takes)
		g.sayOr(chief, prose.Suggestion, text, reports.Joined(" ", text, hint))
	}
	const best = "Best change, "
	others, helps := g.Risks.Others, g.Risks.Helps
	switch i := slices.IndexFunc(others, func(p analysis.OtherPlay) bool { return p.Best }); {
	case i >= 0:
		add(best, "play as advised"+firstChange(others[i]), "", g.Hinted("", reports.SeeAdvice, ""), others[i].Effects)
	case len(others) > 0:
		add("If you ", taken(others[0].Now[0]), "", "", others[0].Effects)
	case len(helps) > 0:
		add(best, g.Setting(helps[0].Param, helps[0].Value), takesOf(helps[0]), "", helps[0].Effects)
	}
}

// tradeText tells in one sentence the chief thing that a change makes better, the gravest that it makes worse, and what
// it spends. With from, each figure has what it was before.
func tradeText(effects []analysis.Effect, from bool) string {
	var better, worse, spent []string
	direTold := false
	for _, e := range effects { // success, then the dangers from the gravest, then the means
		danger := analysis.Danger{Danger: e.Danger, Chance: e.After}
		switch isDanger := e.Kind == analysis.OnDanger; {
		case e.Better():
			fatal := isDanger && danger.Concern() == analysis.Fatal && e.Before.Value >= 0.01
			if better == nil || fatal && len(better) == 1 {
				better = append(better, figureText(e, from))
			}
		case e.Kind >= analysis.OnCost:
			if e.Rise() >= 0.25 && e.Before.Value == 0 {
				spent = append(spent, quantity(e.Measure, roughMean(e.After, e.Steady)))
			} else if e.Rise() >= 0.25 {
				spent = append(spent, quantity(e.Measure, roughMean(sim.Difference(e.After, e.Before, sim.DefaultError), e.Steady)+" more"))
			}
		case !isDanger:
			worse = append(worse, figureText(e, true))
		case e.After.Value < analysis.RemoteChance:
		case danger.Concern() == analysis.Fatal || !direTold:
			worse = append(worse, e.Danger.Title+" rises to "+reports.Rough(e.After))
			direTold = direTold || danger.Concern() != analysis.Fatal
		}
	}
	text := cmp.Or(strings.Join(better, ", "), "no better odds")
	return text + prefixed(", but ", english.Join(worse, "and")) + prefixed(", for ", english.Join(spent, "and")) + "."
}

// roughMean gives a mean, which is a whole number if it is steady.
func roughMean(e sim.Estimate, steady bool) string {
	if steady {
		return reports.Plain(math.Round(e.Value))
	}
	return reports.Rough(e)
}

// figureText tells a figure after a change, and perhaps before it.
func figureText(e analysis.Effect, from bool) string {
	after, before := reports.Rough(e.After), reports.Rough(e.Before)
	if after == before {
		after, before, from = reports.Phrase(e.After), reports.Phrase(e.Before), true
	}
	var text string
	switch {
	case e.Kind == analysis.OnDanger:
		text = inside(e.Danger.Title) + " " + after
	case e.Kind != analysis.OnSuccess:
		text = "mean " + noun(e.Measure) + " " + after
	case e.After.Status == sim.Certain:
		text = "always works"
	case e.After.Status == sim.Impossible:
		text = "never works"
	default:
		text = "works " + after
	}
	if from && e.After.Learned { // which has its own brackets
		text += ", from " + before
	} else if from {
		text += " (from " + before + ")"
	}
	return text
}
