package answers

import (
	"fmt"
	"slices"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules/core/english"
	"portent/sim"
	"portent/sim/analysis"
)

// adviceGlance tells what to do now and what it gains, what it still risks, and then the rule for the rest.
func adviceGlance(a *analysis.Answer, o reports.Options) *reports.Report {
	g, c := &glance{Answer: a, Options: o}, a.Advice.Points[0]
	if a.Scenario.Size() > 1 {
		g.say(must, prose.Finding, sweepCaveat(a.Advice, o))
		g.addSweep(adviceGrid(a, o))
		g.addAim(c)
		return g.report(AdviceWords)
	}
	for _, text := range adviceFirst(c, o.Voice, func(all []analysis.Effect) string { return tradeText(all, true) }) {
		g.say(must, prose.Advice, text)
	}
	g.addGain(c)
	g.addStillRisked(analysis.RankDangers(a.Mechanic(0), c.Advised))
	g.addRule(c)
	if len(c.Flips) > 0 {
		g.say(background, prose.Finding, flips(c))
	}
	if c.Decides || c.Beforehand.Changes() || c.Beforehand != nil && c.Beforehand.Abstain != nil {
		g.addAim(c)
	}
	return g.report(AdviceWords)
}

func (g *glance) addGain(c *analysis.PointAdvice) {
	beside := ""
	if text := caveat(c.Advised); text != "" && c.Advised.Play != sim.LearnedPlay {
		beside = " (" + text + ")"
	}
	_, success, succeeds := analysis.Works(g.Study.Mechanic(0), c.Advised)
	if gainsNothing(c) {
		text := "It has " + valueText(c, reports.Voice{})
		if succeeds {
			text = "It works " + often(success)
		}
		if success.Status == sim.Certain || success.Status == sim.Impossible && succeeds {
			text = works(g.Study.Mechanic(0), success)
		} else {
			text += beside + "."
		}
		if c.Best && c.Decides {
			text = "The default habit is already best play. " + text
		} else if c.Decides {
			text = "Keep to the habit: learned play did no better. " + text
		}
		g.say(must, prose.Gain, text)
		return
	}
	if slices.ContainsFunc(c.Effects, analysis.Effect.Better) {
		g.say(must, prose.Gain, "Against the habit"+beside+": "+tradeText(c.Effects, true))
		beside = ""
	}
	if beside != "" || c.Aim.Ask != "" || !slices.ContainsFunc(c.Effects, analysis.Effect.Better) {
		g.say(must, prose.Gain, fmt.Sprintf("The value is %s%s, from the habit's %s.", reports.Phrase(c.ValueOf(c.Advised)), beside, reports.Phrase(c.ValueOf(c.Habit))))
	}
}

// addStillRisked adds the dangers of the advised play, as one paragraph.
func (g *glance) addStillRisked(dangers analysis.RankedDangers) {
	first := len(g.items)
	for _, ladder := range dangers.Ladders {
		for i, d := range ladder {
			c, title := rung(ladder, i)
			text := english.Capital(title) + " " + reports.Rough(d.Chance) + "."
			g.items = append(g.items, item{rank: c, role: prose.Danger, lines: []string{text}, runsOn: true, dangers: 1})
		}
	}
	if len(g.items) > first {
		g.items = slices.Insert(g.items, first, item{role: prose.Danger, lines: []string{"Its dangers:"}})
	}
	g.addRemote(dangers)
}

// addRule adds the rule of thumb, whole or not at all: part of one would mislead.
func (g *glance) addRule(c *analysis.PointAdvice) {
	const short = "Later choices differ from the habit too: ask again, or see the rule of thumb."
	switch lines := ruleSentences(c); {
	case c.Last || !c.Decides:
	case lines != nil:
		lines[0] = fmt.Sprintf("Later, the first line that fits keeps %s of the gain:", keptText(c.Rule))
		g.items = append(g.items, item{rank: chief, role: prose.Advice, lines: []string{short}, longer: lines, longerFirst: true})
	case !gainsNothing(c):
		g.say(chief, prose.Advice, "Ask again at each later choice.")
	}
}

func (g *glance) addAim(c *analysis.PointAdvice) {
	if c.Aim.Ask != "" {
		g.say(dire, prose.Aim, aim(c, g.Voice))
	} else {
		g.say(dire, prose.Aim, "A success counts as "+reports.Plain(c.Aim.Worth)+" against the costs.")
	}
}
