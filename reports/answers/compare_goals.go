package answers

import (
	"fmt"

	"portent/reports"
	"portent/rules/core/english"
	"portent/sim/analysis"
)

var fateNames = map[analysis.Fate]string{
	analysis.Broke: "broke", analysis.MayHaveBroken: "may have broken", analysis.NowHolds: "now holds", analysis.StillFails: "still fails",
	analysis.StillUnsure: "can't be told", analysis.Untested: "not compared", analysis.Dropped: "dropped", analysis.StillHolds: "still holds",
}

// goalSentences gives the verdict, and then each goal that did anything but hold as it did.
func (c comparisonWords) goalSentences() []string {
	const most = 5 // but every goal that broke is told
	var sentences []string
	held, broke, untold := 0, 0, 0
	for _, g := range c.Goals {
		switch {
		case g.Fate == analysis.StillHolds && !g.Added:
			held++
		case g.Fate == analysis.Broke:
			sentences, broke = append(sentences, c.goalSentence(g)), broke+1
		case len(sentences) < most || whole(c.Options):
			sentences = append(sentences, c.goalSentence(g))
		default:
			untold++
		}
	}
	if untold > 0 {
		sentences = append(sentences, c.Hinted("There is news of "+english.Count(untold, "more goal", "more goals"), reports.WholeTable, ""))
	}
	verdict := "No goal broke."
	switch {
	case len(c.Goals) == 0:
		return nil
	case held == len(c.Goals):
		return []string{"Every goal still holds."}
	case broke > 0:
		verdict = english.Count(broke, "goal", "goals") + " broke."
	case c.Verdict() == analysis.Unsure:
		verdict = c.Hinted("A goal is too near its bound to tell whether it broke. Move the bound", reports.MoreTrials, "")
	}
	if held > 0 {
		verdict += " " + english.Count(held, "still holds", "still hold") + "."
	}
	return append([]string{verdict}, sentences...)
}

func (c comparisonWords) goalSentence(g analysis.GoalChange) string {
	head, goal := english.Capital(fateNames[g.Fate]), expected(g.Expectation, c.Voice)+prefixed(", where ", g.Where)
	switch {
	case g.Variant != nil:
		head += " in " + reports.Quoted(g.Variant.Name)
	case g.Added && g.Fate == analysis.StillHolds:
		head = "New goal, holds in both"
	case g.Added && g.Fate == analysis.StillFails:
		head = "New goal, fails in both"
	case g.Added:
		head = "New goal, " + fateNames[g.Fate]
	}
	return reports.Joined(" ", head+": "+goal+".", c.goalFigures(g))
}

// goalFigures tells a goal's figures at the point that tells most, or why it has none.
func (c comparisonWords) goalFigures(g analysis.GoalChange) string {
	figure := func(t *analysis.Test) string {
		return found(t, g.Expectation, reports.Options{RareAsOdds: isRare(t.Answer)}).Text
	}
	switch {
	case g.Fate == analysis.Dropped || g.Fate == analysis.StillHolds:
		return ""
	case g.After == nil && g.Before == nil:
		return "The new version cannot test it."
	case g.After == nil:
		return "It did not hold" + prefixed(" at ", testName(c.Old.Scenario, g.Before)) + ", which is no longer tested."
	}
	at := ""
	if g.Variant != nil && g.Trend == nil {
		at = prefixed(" at ", reports.SweptAt(c.New.Scenario.Point(g.After.Point)))
	} else if g.Where == "" || len(g.Points) > 1 {
		at = prefixed(" at ", testName(c.New.Scenario, g.After))
	}
	switch {
	case g.Fate == analysis.Untested:
		return "The old version cannot test it. In the new one: " + g.After.Verdict.String() + "."
	case g.Before == nil:
		return fmt.Sprintf("It is %s%s, which was not tested before.", figure(g.After), at)
	}
	return fmt.Sprintf("It was %s, and is %s%s.", figure(g.Before), figure(g.After), at)
}
