package web

import (
	"cmp"
	"math"

	"portent/reports"
	"portent/reports/answers"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// A risk is what the GM's view draws of one casting.
type risk struct {
	Chief    *term    `json:"chief,omitempty"`
	Works    bool     `json:"works,omitempty"` // the chief figure is that it works, or what it costs
	Over     bool     `json:"over,omitempty"`  // the log has ended it
	Bars     []bar    `json:"bars,omitempty"`
	Rare     []string `json:"rare,omitempty"`
	Findings []string `json:"findings,omitempty"`
	Cost     []bar    `json:"cost,omitempty"` // the chance of each amount, in rising order
	Costs    []string `json:"costs,omitempty"`
	Assumes  []string `json:"assumes,omitempty"`
	Others   []string `json:"others,omitempty"` // ways to play whose odds differ much
	Helps    []help   `json:"helps,omitempty"`
}

// A bar is a chance, with its name and its figure.
type bar struct {
	term
	Chance float64 `json:"chance"`
	Within bool    `json:"within,omitempty"` // it is part of the last bar that is not
	Tone   string  `json:"tone,omitempty"`   // good, poor or dire
}

// A help is a change of one step.
type help struct {
	action
	Effects string `json:"effects"`
}

func newBar(b reports.Bar) bar {
	drawn := bar{term: term{b.Label, spelled(b.Chance, reports.Rough)}, Chance: b.Chance.Value, Within: b.Within}
	if b.Danger != nil && b.Danger.Dire {
		drawn.Tone = "dire"
	} else if b.Danger != nil {
		drawn.Tone = "poor"
	}
	return drawn
}

// spelled gives a figure, but not the dash that a table has for what cannot happen.
func spelled(e sim.Estimate, figure func(sim.Estimate) string) string {
	if e.Status == sim.Impossible {
		return "0%"
	}
	return figure(e)
}

func newRisk(r *request, a *analysis.Answer) risk {
	result, m, chief := a.Results[0], a.Mechanic(0), a.Figures[0]
	works, _, succeeds := analysis.Works(m, result)
	if succeeds && (len(a.Scenario.Asks) == 0 || chief.Ask == "success") {
		chief = rules.Figure{Title: cmp.Or(m.Works.Title, "It works"), Ask: works.Ask}
	}
	price, sum := answers.Price(a.Study, 0)
	if sum != "" {
		chief = rules.Figure{} // the price leads
	}
	s := answers.SketchOf(a, reports.Options{Voice: voice}, chief.Ask)
	g := risk{Rare: s.Rare, Findings: s.Findings, Costs: s.Costs, Others: answers.OtherTrades(a), Helps: helpsOf(r, a)}
	g.Works, g.Assumes = succeeds && chief.Ask == works.Ask, assumptions(r, a.Study)
	if e, ok := result.Answer(chief.Ask); ok && !leadsWithRows(a) {
		g.Chief = &term{chief.Title, spelled(e, reports.Figure)}
	}
	if succeeds && !g.Works {
		g.Bars = []bar{newBar(reports.Bar{Label: cmp.Or(m.Works.Title, "It works"), Chance: *s.Works})}
		g.Bars[0].Tone = "good"
	}
	g.Bars = append(g.Bars, generic.Map(s.Bars, newBar)...)
	if sum != "" {
		g.Chief, g.Works = &term{Text: price}, true
	} else if s.Cost != nil {
		g.Cost = costBars(s.Cost.Distribution)
	}
	if !r.text(keyAfter).Given() {
		return g
	}
	if at, err := replayLog(r); err == nil && at.Due == nil { // playing has reported any fault
		return g.ended(s.Works)
	}
	if g.Chief != nil {
		g.Chief.Name += ", from here"
	}
	return g
}

// ended gives what is left to draw of a casting that is over: whether it worked, and the dangers that came.
func (g risk) ended(works *sim.Estimate) risk {
	over := risk{Chief: g.Chief, Works: g.Works, Over: true}
	if works != nil {
		over.Chief = &term{Text: "It failed"}
		if works.Value > 0 {
			over.Chief.Text = "It worked"
		}
	}
	for _, b := range g.Bars {
		if b.Text = "yes"; b.Tone == "poor" || b.Tone == "dire" {
			over.Bars = append(over.Bars, b)
		}
	}
	return over
}

// assumptions leaves out the habit once the log has a choice, which may be another.
func assumptions(r *request, st *analysis.Study) (lines []string) {
	chosen := len(loggedChoices(r)) > 0
	for i, line := range voice.Assumptions(st) {
		if a := st.Assumptions[i]; !a.Habit {
			lines = append(lines, line)
		} else if !chosen {
			lines = append(lines, "The usual choices: "+a.Text.Words(voice.Namer(st.Scenario.Point(a.Point).Variant.Params)))
		}
	}
	return lines
}

// costBars gives a bar for each amount, or for each range of them. The last has all that is higher.
func costBars(d *sim.Distribution) []bar {
	const most, mostRanges = 12, 8 // whose labels fit a phone
	low, high := int(d.Bins[0].Value), int(d.Percentile(0.995).Value)
	if high <= low {
		return nil
	}
	var bars []bar
	width := 1
	if high-low >= most {
		width = (high-low)/mostRanges + 1
	}
	for from := low; from <= high; from += width {
		name, chance := reports.Plain(float64(from)), d.AtLeast(from).Value
		if above := d.AtLeast(from + width).Value; from+width <= high || above == 0 {
			if chance -= above; width > 1 {
				name += "–" + reports.Plain(float64(from+width-1))
			}
		} else {
			name += "+"
		}
		bars = append(bars, bar{term: term{name, percentText(chance)}, Chance: chance})
	}
	return bars
}

func percentText(chance float64) string {
	const none = 1e-12
	switch {
	case chance < none:
		return ""
	case chance < 0.005:
		return "<1%"
	case chance >= 0.995:
		return ">99%"
	}
	return reports.Plain(math.Round(100*chance)) + "%"
}

func helpsOf(r *request, a *analysis.Answer) []help {
	return generic.Map(answers.Suggestions(a), func(h analysis.Help) help {
		e := overrideParty(r.setup, edit{prefix(r.edited) + h.Param.Name: {h.Value.String()}})
		return help{action{Text: reports.Setting(h.Param, h.Value), Edit: e}, answers.Trade(h)}
	})
}
