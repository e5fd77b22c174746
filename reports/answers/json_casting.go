package answers

import (
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

type riskData struct {
	Sentences []string     `json:"sentences"`
	Success   *estimate    `json:"success,omitempty"`
	Dangers   []dangerData `json:"dangers"`
	Cost      *costData    `json:"cost,omitempty"`
	Helps     []helpData   `json:"helps"`
}

type dangerData struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Ask   string `json:"ask"`
	Dire  bool   `json:"dire"`
	estimate
}

type costData struct {
	Measure     string   `json:"measure"`
	Usual       estimate `json:"usual"`
	Bad         estimate `json:"bad"`
	Worst       float64  `json:"worst"`
	WorstChance estimate `json:"worst_chance"`
	Bounded     bool     `json:"bounded"` // nothing worse is possible
}

type helpData struct {
	Param  string      `json:"param"`
	Value  rules.Value `json:"value"`
	Gain   float64     `json:"gain"`
	Cost   float64     `json:"cost"`
	Danger float64     `json:"danger"`
}

func newDangerData(m *rules.Mechanic, r *sim.Result) []dangerData {
	return generic.Map(analysis.Dangers(m, r), func(d analysis.Danger) dangerData {
		return dangerData{d.Name, english.Capital(d.Title), d.Ask, d.Dire, newEstimate(d.Chance)}
	})
}

func newRiskData(a *analysis.Answer, point int) *riskData {
	r, m := a.Results[point], a.Mechanic(point)
	data := &riskData{
		Sentences: append(riskSentences(a, point).Texts(prose.Finding), helpLines(a, dataVoice)...),
		Dangers:   newDangerData(m, r),
		Helps:     generic.Map(a.Risks.Helps, func(h analysis.Help) helpData { return helpData{h.Param.Name, h.Value, h.Gain, h.Cost, h.Danger} }),
	}
	if _, e, ok := analysis.Works(m, r); ok {
		data.Success = new(newEstimate(e))
	}
	if d := r.Measure(m.Cost); d != nil {
		worst, bounded := worstOf(d)
		data.Cost = &costData{d.Name, newEstimate(d.Percentile(0.5)), newEstimate(d.Percentile(analysis.BadCase)), worst, newEstimate(d.Chance(int(worst))), bounded}
	}
	return data
}

type traceData struct {
	Found    bool         `json:"found"`
	Tried    int64        `json:"tried"`
	Events   []eventData  `json:"events"`
	After    []string     `json:"after"` // replays the resolution
	Measures rules.Values `json:"measures"`
}

type eventData struct {
	Roll   string `json:"roll,omitempty"`
	Choice string `json:"choice,omitempty"`
	Result string `json:"result"`
}

func newTraceData(a *analysis.Answer) *traceData {
	example := a.Example
	data := &traceData{example.Result != nil, example.Tried, []eventData{}, append([]string{}, a.Scenario.After...), rules.Values{}}
	for _, step := range example.Steps {
		for _, e := range step.Events {
			event := eventData{Roll: e.Name(), Result: e.Word()}
			if e.Choice != nil {
				event.Roll, event.Choice = "", e.Name()
			}
			if data.Events = append(data.Events, event); !e.Foregone() {
				data.After = append(data.After, e.Word())
			}
		}
	}
	for i, value := range example.Result {
		m := example.Process.Measures[i]
		if data.Measures[m.Name] = rules.IntValue(value); m.Labels != nil {
			data.Measures[m.Name] = rules.TextValue(m.Labels[value].Name)
		}
	}
	return data
}
