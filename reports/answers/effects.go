package answers

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// inside gives a title as it reads inside a sentence. A word in capitals keeps them.
func inside(title string) string {
	runes := []rune(title)
	if len(runes) > 1 && !unicode.IsUpper(runes[1]) {
		runes[0] = unicode.ToLower(runes[0])
	}
	return string(runes)
}

// effectText tells a figure after a change, and before it too if it has grown worse from something.
// A cost must have fallen.
func effectText(m *rules.Mechanic, e analysis.Effect) string {
	after, before := reports.Phrase(e.After), reports.Phrase(e.Before)
	if after == before && e.After.Kind == ask.Chance {
		before, after = apart(e.Before, e.After)
	}
	var text string
	switch {
	case e.Kind == analysis.OnDanger:
		text = inside(e.Danger.Title) + " " + after
	case e.Kind == analysis.OnYield:
		text = amount(e.Measure, after) + " on average"
	case e.Kind != analysis.OnSuccess && e.Steady:
		text = noun(e.Measure) + " down to " + reports.Plain(math.Round(e.After.Value))
	case e.Kind != analysis.OnSuccess:
		text = noun(e.Measure) + " down to " + after + " on average"
	case m.Works.Title == "":
		text = "success " + after
	case e.After.Status == sim.Certain:
		text = "always works"
	default:
		text = "works " + after
	}
	if !e.Better() && e.Before.Value != 0 {
		text += " (from " + before + ")"
	}
	return text
}

// effectsText tells the chief things that a change makes better; and then, in sentences, all that it takes, costs or
// makes worse.
func effectsText(m *rules.Mechanic, effects []analysis.Effect, takes string) string {
	const mostDangers = 2
	var better, worse []string
	var costs amounts
	dangers := 0
	for _, e := range effects {
		switch spends := e.Kind >= analysis.OnCost; {
		case !e.Better() && spends && e.Before.Value == 0:
			costs.add(e.Measure, e.After, e.Steady, "")
		case !e.Better() && spends:
			costs.add(e.Measure, sim.Difference(e.After, e.Before, sim.DefaultError), e.Steady, " more")
		case !e.Better():
			worse = append(worse, effectText(m, e))
		case e.Kind == analysis.OnDanger && dangers < mostDangers:
			better, dangers = append(better, effectText(m, e)), dangers+1
		case e.Kind != analysis.OnDanger && (e.Kind != analysis.OnSpending || better == nil):
			better = append(better, effectText(m, e))
		}
	}
	return cmp.Or(strings.Join(better, ", "), "no better odds") + "." +
		sentence(" It takes ", takes) + sentence(" It costs ", costs.String()) + sentence(" Worse: ", strings.Join(worse, ", "))
}

// Suggestions gives the three changes that help most, and the one that cuts the cost most if it is another.
func Suggestions(a *analysis.Answer) []analysis.Help {
	const most = 3
	helps := a.Risks.Helps
	shown, cheapest := slices.Clone(helps[:min(most, len(helps))]), 0
	for i, h := range helps {
		if h.Cost < helps[cheapest].Cost {
			cheapest = i
		}
	}
	if cheapest >= most {
		shown = append(shown, helps[cheapest])
	}
	return shown
}

// takesOf is what a step takes that no measure counts.
func takesOf(h analysis.Help) string {
	if h.By > 0 {
		return h.Param.Takes
	}
	return ""
}

// otherPlays tells the ways of playing whose odds differ much from the habit's.
func otherPlays(a *analysis.Answer, v reports.Voice) []string {
	return generic.Map(a.Risks.Others, func(p analysis.OtherPlay) string {
		effects := effectsText(a.Mechanic(0), p.Effects, "")
		if !p.Best {
			return "If you " + taken(p.Now[0]) + ", and then keep to the habit: " + effects
		}
		if len(p.Effects) > 0 && p.Effects[0].Kind == analysis.OnSuccess && !p.Effects[0].Better() {
			effects += " That counts a success as worth only " + reports.Plain(analysis.DefaultWorth) + "."
		}
		return reports.Joined(" ", "With best play"+firstChange(p)+":", effects, v.Hinted("", reports.SeeAdvice, ""))
	})
}

// firstChange tells in brackets the first of the choices now that is not the habit's, or is "".
func firstChange(p analysis.OtherPlay) string {
	if e, ok := generic.Find(p.Now, func(e rules.Event) bool { return e.Value != e.Habit }); ok {
		return " (now: " + taken(e) + ")"
	}
	return ""
}
