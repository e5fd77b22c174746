package answers

import (
	"portent/rules"
	"portent/sim/analysis"
)

type beforehandData struct {
	estimate                // the value of best play with the picks
	Picks      rules.Values `json:"settings"`
	Unweighed  []string     `json:"unweighed,omitempty"`
	Dangers    []dangerData `json:"dangers"`
	NotCasting *abstainData `json:"not_casting,omitempty"`
}

type abstainData struct {
	Value     float64  `json:"value"`
	Better    bool     `json:"better"`
	BreakEven *float64 `json:"break_even_worth,omitempty"`
}

func newBeforehandData(m *rules.Mechanic, c *analysis.PointAdvice) *beforehandData {
	b := c.Beforehand
	if b == nil {
		return nil
	}
	data := &beforehandData{estimate: newEstimate(c.ValueOf(b.Result)), Picks: rules.Values{}, Unweighed: rules.ParamNames(b.Unweighed), Dangers: newDangerData(m, b.Result)}
	for _, p := range b.Picks {
		data.Picks[p.Param.Name] = p.Value
	}
	if a := b.Abstain; a != nil {
		data.NotCasting = &abstainData{a.Value, a.Better, number(a.Worth)}
	}
	return data
}
