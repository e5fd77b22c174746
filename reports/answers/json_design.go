package answers

import (
	"math"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

type swingData struct {
	Param   string      `json:"param"`
	Down    *float64    `json:"down"`
	Up      *float64    `json:"up"`
	Setting rules.Value `json:"setting"`
	Swing   estimate    `json:"swing"`
	Noise   bool        `json:"noise"`
	// Steps are the sides in full, with their settings and intervals.
	Steps []settingData `json:"steps"`
}

func newSwingData(s analysis.Swing) swingData {
	data := swingData{Param: s.Param.Name, Setting: s.Now, Swing: newEstimate(s.Width), Noise: s.Noise}
	for _, side := range s.Sides {
		data.Steps = append(data.Steps, settingData{side.Value, newEstimate(side.Answer)})
		switch side.By {
		case -1:
			data.Down = number(side.Answer.Value)
		case 1:
			data.Up = number(side.Answer.Value)
		}
	}
	return data
}

type tunedData struct {
	settingData
	Param  string        `json:"param"`
	Target float64       `json:"target"`
	Off    float64       `json:"off"`
	Near   bool          `json:"near"`
	Rivals []rules.Value `json:"rivals,omitempty"`
	Tried  []settingData `json:"tried"`
}

type settingData struct {
	Setting rules.Value `json:"setting"`
	estimate
}

func newTunedData(t *analysis.Tuning, p analysis.Tuned) *tunedData {
	data := &tunedData{Param: t.Axis.Name, Target: t.Target, Off: math.Abs(p.Answers[p.Nearest].Value - t.Target), Near: p.Near}
	for i, e := range p.Answers {
		data.Tried = append(data.Tried, settingData{t.Axis.Values[i], newEstimate(e)})
	}
	data.Rivals = generic.Map(p.Rivals, func(i int) rules.Value { return t.Axis.Values[i] })
	data.settingData = data.Tried[p.Nearest]
	return data
}

type searchData struct {
	Tried    int          `json:"designs_tried,omitempty"`
	Refused  int          `json:"designs_refused,omitempty"`
	Stopped  bool         `json:"stopped,omitempty"`
	Goals    []goalData   `json:"goals,omitempty"`
	Conflict []int        `json:"conflict,omitempty"` // indexes in the goals
	Designs  []designData `json:"designs,omitempty"`
}

type designData struct {
	Settings rules.Values `json:"settings"`
	Holds    bool         `json:"holds"`
	Verdict  string       `json:"verdict"`
	Room     *float64     `json:"room"`
	Goals    []*testData  `json:"goals"`
}

func newSearchData(all *analysis.Designs) searchData {
	design := func(d *analysis.Design) designData {
		data := designData{rules.Values{}, d.Verdict == analysis.Holds, d.Verdict.String(), number(d.Room), make([]*testData, len(d.Goals))}
		for k, dial := range all.Dials {
			data.Settings[dial.Name] = dial.Values[d.At[k]]
		}
		for line, test := range d.Goals {
			if test != nil {
				data.Goals[line] = new(newTestData(test))
			}
		}
		return data
	}
	return searchData{len(all.All), all.Count(analysis.Refused), all.Stopped, generic.Map(all.Searched.Expect, newGoalData), all.Conflict, generic.Map(all.Listed, design)}
}

type goalData struct {
	Ask       string   `json:"ask"`
	Where     string   `json:"where,omitempty"`
	AtLeast   *float64 `json:"at_least,omitempty"`
	AtMost    *float64 `json:"at_most,omitempty"`
	RisesWith string   `json:"rises_with,omitempty"`
	FallsWith string   `json:"falls_with,omitempty"`
	Line      int      `json:"line"`
}

func newGoalData(e scenarios.Expectation) goalData {
	rises, falls := e.Trend.Names()
	return goalData{e.Ask, e.Where, number(e.AtLeast), number(e.AtMost), rises, falls, e.Place.Line}
}

type checkData struct {
	goalData
	Verdict string        `json:"verdict"`
	Points  []verdictData `json:"points"`
}

type verdictData struct {
	Point int  `json:"point"` // an index in the scenario's points
	From  *int `json:"from,omitempty"`
	testData
}

type testData struct {
	Verdict string `json:"verdict"`
	Trials  int64  `json:"trials"`
	estimate
	Before *estimate `json:"before,omitempty"`
}

func newTestData(t *analysis.Test) testData {
	d := testData{Verdict: t.Verdict.String(), Trials: t.Answer.Trials, estimate: newEstimate(t.Answer)}
	if t.From != t.Point {
		d.Before = new(newEstimate(t.Before))
	}
	return d
}

func newCheckData(l analysis.Line) checkData {
	return checkData{newGoalData(l.Expectation), l.Verdict().String(), generic.Map(l.Tests, func(t *analysis.Test) verdictData {
		d := verdictData{Point: t.Point, testData: newTestData(t)}
		if l.Trend != nil {
			d.From = &t.From
		}
		return d
	})}
}

type findingData struct {
	Kind    string       `json:"kind"`
	Choice  string       `json:"choice,omitempty"`
	Option  string       `json:"option,omitempty"`
	Measure string       `json:"measure,omitempty"`
	Value   string       `json:"value,omitempty"`
	Values  []string     `json:"values,omitempty"`
	Chance  *estimate    `json:"chance,omitempty"`
	Param   string       `json:"param,omitempty"`
	From    *rules.Value `json:"from,omitempty"`
	To      *rules.Value `json:"to,omitempty"`
	Ask     string       `json:"ask,omitempty"`
	Before  *estimate    `json:"before,omitempty"`
	After   *estimate    `json:"after,omitempty"`
	Variant string       `json:"variant,omitempty"`
	At      rules.Values `json:"at,omitempty"`
	Needs   rules.Values `json:"needs,omitempty"`
	Text    string       `json:"text"`
}

func (a auditWords) data(f analysis.Finding) findingData {
	d := findingData{Kind: f.Kind, Measure: f.Flaw.Measure, Value: f.Flaw.Value, Text: a.sentence(f)}
	if f.Measure != nil {
		d.Measure, d.Value = f.Measure.Name, f.Labels[0].Name
	}
	if f.Needs != nil {
		d.Needs = rules.Values{f.Needs.Param.Name: f.Needs.Value}
	}
	switch f.Kind {
	case analysis.Inversion, analysis.Cliff:
		d.Param, d.From, d.To, d.Ask = f.Param.Name, &f.From, &f.To, f.Figure.Ask
		d.Before, d.After = new(newEstimate(f.Before)), new(newEstimate(f.After))
	case analysis.OutOfReach:
		d.Value, d.Values = "", generic.Map(f.Labels, func(l rules.Label) string { return l.Name })
	case analysis.Rare:
		d.Chance = new(newEstimate(f.Chance))
	default:
		return d
	}
	p := a.Scenario.Point(f.At.Point)
	d.Variant, d.At = p.Variant.Name, p.Swept()
	delete(d.At, f.Param.Name)
	if f.At.Value.IsSet() {
		d.At[f.At.Param.Name] = f.At.Value
	}
	return d
}

type verifiedData struct {
	Solved   bool       `json:"solved"`
	Compared int        `json:"compared"`
	Misses   []missData `json:"misses"`
}

type missData struct {
	Figure    string   `json:"figure"`
	Exact     *float64 `json:"exact"`
	Simulated estimate `json:"simulated"`
}

func newVerifiedData(a *analysis.Answer, point int) *verifiedData {
	p := a.Verification.Points[point]
	misses := generic.Map(p.Misses, func(m analysis.Miss) missData {
		return missData{m.Figure, number(m.Exact.Value), newEstimate(m.Simulated)}
	})
	return &verifiedData{a.Results[point] != nil, p.Compared, misses}
}
