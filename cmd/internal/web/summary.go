package web

import (
	"portent/reports"
	"portent/reports/answers"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// A summary is what the GM's view draws or makes buttons of. Each question fills its own part.
type summary struct {
	Chief   *term    `json:"chief,omitempty"`
	Shares  []share  `json:"shares,omitempty"`
	Others  []string `json:"others,omitempty"` // ways to play whose odds differ much
	Helps   []help   `json:"helps,omitempty"`
	Decides bool     `json:"decides,omitempty"`
	Now     []term   `json:"now,omitempty"`     // the advised choices, up to the next roll
	Advised string   `json:"advised,omitempty"` // the odds of following the advice
	Options []string `json:"options,omitempty"` // the odds of each option of the choice that is due
	Takes   []action `json:"takes,omitempty"`   // each plays a design that a search found
}

// A share is one outcome's chance.
type share struct {
	term
	Chance float64 `json:"chance"`
	Tone   string  `json:"tone"` // good, poor or dire
}

// A help is a change of one step.
type help struct {
	action
	Effects string `json:"effects"`
}

func newSummary(r *request, a *analysis.Answer) summary {
	switch {
	case a.Designs != nil:
		return summary{Takes: designButtons(r, a.Designs)}
	case a.Scenario.Size() > 1:
	case a.Risks != nil:
		g := riskSummary(a, prefix(r.edited))
		for i, h := range g.Helps {
			g.Helps[i].Edit = overrideParty(r.setup, h.Edit)
		}
		return g
	case a.Advice != nil:
		return adviceSummary(a)
	}
	return summary{}
}

func riskSummary(a *analysis.Answer, prefix string) summary {
	g, r := summary{Others: answers.OtherPlays(a, voice)}, a.Results[0]
	for _, s := range answers.Suggestions(a) {
		change := action{Text: reports.Setting(s.Param, s.Value), Edit: edit{prefix + s.Param.Name: {s.Value.String()}}}
		g.Helps = append(g.Helps, help{change, english.Capital(s.Effects)})
	}
	chief := a.Figures[0]
	if f, _, ok := analysis.Works(a.Mechanic(0), r); ok && chief.Ask == "success" && f.Ask != chief.Ask {
		chief = f
	}
	if e, ok := r.Answer(chief.Ask); ok {
		g.Chief = &term{chief.Title, reports.Figure(e)}
	}
	if cost, sum := answers.Price(a.Study, 0); sum != "" {
		return summary{Chief: &term{Text: cost}, Helps: g.Helps, Others: g.Others}
	}
	if d := r.Measure(rules.Outcome); d != nil {
		for _, i := range d.Shown() {
			if label, e := d.Labels[i], d.Chance(i); e.Value > 0 {
				g.Shares = append(g.Shares, share{term{english.Capital(label.String()), reports.Figure(e)}, e.Value, tone(label)})
			}
		}
	}
	return g
}

func tone(label rules.Label) string {
	switch {
	case label.Worst:
		return "dire"
	case label.Success:
		return "good"
	}
	return "poor"
}

func adviceSummary(a *analysis.Answer) summary {
	odds := func(r *sim.Result) string { return answers.PlayOdds(a, r) }
	c := a.Advice.Points[0]
	return summary{
		Decides: c.Decides, Advised: odds(c.Advised), Options: generic.Map(c.Options, odds),
		Now: generic.Map(c.Now, func(e rules.Event) term { return term{e.Word(), answers.EventText(e)} }),
	}
}
