package answers

import (
	"github.com/segmentio/encoding/json"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

type pointData struct {
	Variant     string        `json:"variant"`
	Mechanic    string        `json:"mechanic"`
	Params      rules.Values  `json:"params"`
	Risk        *riskData     `json:"risk,omitempty"`
	Advice      *adviceData   `json:"advice,omitempty"`
	Tuned       *tunedData    `json:"tuned,omitempty"`
	Sensitivity *[]swingData  `json:"sensitivity,omitempty"`
	Options     []useData     `json:"options,omitempty"`
	Verified    *verifiedData `json:"verified,omitempty"`
}

func newPointData(a *analysis.Answer, i int) pointData {
	p := a.Scenario.Point(i)
	data := pointData{Variant: p.Variant.Name, Mechanic: p.Variant.Mechanic.Name, Params: p.Values()}
	switch {
	case a.Risks != nil:
		data.Risk = newRiskData(a, i)
	case a.Advice != nil:
		data.Advice = newAdviceData(a, i)
	case a.Tuning != nil:
		data.Tuned = newTunedData(a.Tuning, a.Tuning.Points[i])
	case a.Swings != nil:
		data.Sensitivity = new(generic.Map(a.Swings.Points[i], newSwingData))
	case a.Findings != nil:
		data.Options = newOptionsData(a.Findings.Options, i)
	case a.Verification != nil:
		data.Verified = newVerifiedData(a, i)
	}
	return data
}

// appendPoint adds a point, with its result if it was played. The library misreads omitempty in an embedded pointer, so
// the two have types of their own.
func appendPoint(text []byte, a *analysis.Answer, i int) ([]byte, error) {
	if a.Results[i] == nil {
		return json.Append(text, new(newPointData(a, i)), json.SortMapKeys)
	}
	return json.Append(text, &struct {
		pointData
		resultData
	}{newPointData(a, i), newResultData(a.Study, i)}, json.SortMapKeys)
}

type resultData struct {
	Engine     string                  `json:"engine"`
	Play       string                  `json:"play"`
	Direct     bool                    `json:"direct,omitempty"`
	Trials     int64                   `json:"trials"`
	Unresolved float64                 `json:"unresolved"`
	Reading    string                  `json:"reading,omitempty"`
	Measures   map[string]measureData  `json:"measures"`
	Answers    []answerData            `json:"answers"`
	Lists      map[string][]answerData `json:"lists,omitempty"`
}

func newResultData(st *analysis.Study, point int) resultData {
	r := st.Results[point]
	data := resultData{
		Engine: reports.EngineName(r.Engine), Play: r.Play.String(), Direct: r.Engine == sim.Direct, Trials: r.Trials, Unresolved: r.Unresolved, Reading: r.Reading,
		Measures: make(map[string]measureData, len(r.Measures)),
		Answers:  newAnswersData(st, point, st.Figures),
	}
	for i, d := range r.Measures {
		data.Measures[d.Name] = newMeasureData(&r.Measures[i])
	}
	if lists := st.Mechanic(point).Lists; len(lists) > 0 {
		data.Lists = map[string][]answerData{}
		for _, l := range lists {
			data.Lists[l.Name] = newAnswersData(st, point, l.Rows)
		}
	}
	return data
}

// A measureData has numbers or labels as its values.
type measureData interface{ isMeasure() }

type labelsData struct {
	Values []valueData[string] `json:"values"`
}

type numbersData struct {
	Mean *float64 `json:"mean"`
	interval
	SD     *float64         `json:"sd"`
	Values []valueData[int] `json:"values"`
}

func (*labelsData) isMeasure()  {}
func (*numbersData) isMeasure() {}

type valueData[T int | string] struct {
	Value  T           `json:"value"`
	P      json.Number `json:"p"`
	Low    json.Number `json:"low"`
	High   json.Number `json:"high"`
	Status string      `json:"status,omitempty"`
}

// newValueData finds an exact chance's digits once, since that can take longer than solving for it did.
func newValueData[T int | string](value T, e sim.Estimate) valueData[T] {
	p := json.Number(reports.Full(e.Value))
	if e.Exact {
		return valueData[T]{value, p, p, p, reports.StatusName(e.Status)}
	}
	return valueData[T]{value, p, json.Number(reports.Full(e.Low)), json.Number(reports.Full(e.High)), reports.StatusName(e.Status)}
}

func newMeasureData(d *sim.Distribution) measureData {
	if d.Labels != nil {
		return &labelsData{generic.Map(d.Shown(), func(i int) valueData[string] { return newValueData(d.Labels[i].Name, d.Chance(i)) })}
	}
	mean := d.Mean()
	e := newEstimate(mean)
	data := &numbersData{Mean: e.Value, interval: e.interval}
	if mean.Known() {
		data.SD = number(mean.SD)
	}
	data.Values = generic.Map(d.Bins, func(b sim.Bin) valueData[int] { return newValueData(int(b.Value), d.Chance(int(b.Value))) })
	return data
}

type answerData struct {
	Ask string `json:"ask"`
	estimate
	Title  string      `json:"title"`
	Kind   string      `json:"kind"`
	Trials *int64      `json:"trials,omitempty"`
	Change *changeData `json:"change,omitempty"`
}

type changeData struct {
	estimate
	Noise bool `json:"noise"`
}

func newAnswerData(f rules.Figure, e sim.Estimate) answerData {
	data := answerData{Ask: f.Ask, estimate: newEstimate(e), Title: f.Title, Kind: reports.KindName(e.Kind)}
	if !e.Exact {
		data.Trials = new(e.Trials)
	}
	return data
}

// newAnswersData leaves out the figures that a point has no answer to.
func newAnswersData(st *analysis.Study, point int, figures []rules.Figure) []answerData {
	all := []answerData{}
	for _, f := range figures {
		if e, ok := st.Results[point].Answer(f.Ask); ok {
			data := newAnswerData(f, e)
			if c, ok := st.Change(point, f.Ask); ok {
				data.Change = &changeData{newEstimate(c.Estimate), c.Noise}
			}
			all = append(all, data)
		}
	}
	return all
}
