package web

import (
	"portent/reports/answers"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// A summary is what the GM's view draws or makes buttons of. Each question fills its own part.
type summary struct {
	risk
	Decides bool     `json:"decides,omitempty"`
	Differs bool     `json:"differs,omitempty"` // the advice has other odds than the usual choices
	Now     []term   `json:"now,omitempty"`     // the advised choices, up to the next roll
	Advised string   `json:"advised,omitempty"` // the odds of following the advice
	Options []string `json:"options,omitempty"` // the odds of each option of the choice that is due
	Takes   []action `json:"takes,omitempty"`   // each acts on the answer, as by playing a design that a search found
}

func newSummary(r *request, a *analysis.Answer) summary {
	switch {
	case a.Designs != nil:
		return summary{Takes: designButtons(r, a.Designs)}
	case a.Findings != nil && a.Findings.Options != nil && a.Findings.Options.Untested > 0:
		return summary{Takes: []action{{Text: "Test them with a good player", Edit: edit{keyPlay: {scenarios.BestPlay}}}}}
	case a.Scenario.Size() > 1:
	case a.Risks != nil:
		return summary{risk: newRisk(r, a)}
	case a.Advice != nil:
		return adviceSummary(a)
	}
	return summary{}
}

func adviceSummary(a *analysis.Answer) summary {
	odds := func(r *sim.Result) string { return answers.PlayOdds(a, r) }
	c := a.Advice.Points[0]
	return summary{
		Decides: c.Decides, Differs: len(c.Effects) > 0, Advised: odds(c.Advised), Options: generic.Map(c.Options, odds),
		Now: generic.Map(c.Now, func(e rules.Event) term { return term{e.Word(), answers.EventText(e)} }),
	}
}
