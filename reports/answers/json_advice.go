package answers

import (
	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim/analysis"
)

type adviceData struct {
	estimate
	Choice   string       `json:"choice,omitempty"`
	Then     []string     `json:"then,omitempty"`
	Aim      string       `json:"aim"`
	BestPlay bool         `json:"best_play"`
	Habit    estimate     `json:"habit"`
	Dangers  []dangerData `json:"dangers"`
	Options  []optionData `json:"options,omitempty"`
	Flips    []flipData   `json:"flips,omitempty"`
	Cards    []cardData   `json:"cards,omitempty"`
	Rule     *ruleData    `json:"rule,omitempty"`
}

type optionData struct {
	Choice string `json:"choice"`
	estimate
	Answers []answerData `json:"answers"`
	Dangers []dangerData `json:"dangers"`
}

type flipData struct {
	Worth  float64 `json:"worth"`
	Choice string  `json:"choice"`
}

func newAdviceData(a *analysis.Answer, point int) *adviceData {
	c, m := a.Advice.Points[point], a.Mechanic(point)
	data := &adviceData{
		estimate: newEstimate(valueOf(c, c.Advised)), Aim: c.Value, BestPlay: c.Best, Habit: newEstimate(valueOf(c, c.Habit)),
		Dangers: newDangerData(m, c.Advised), Rule: newRuleData(c),
	}
	if len(c.Now) > 0 {
		data.Choice, data.Then = c.Now[0].Word(), generic.Map(c.Now[1:], rules.Event.Word)
	}
	for i, r := range c.Options {
		option := optionData{Choice: c.Now[0].Choice.Options[i].Name, estimate: newEstimate(valueOf(c, r)), Dangers: newDangerData(m, r)}
		for _, f := range a.Figures {
			if e, ok := r.Answer(f.Ask); ok {
				option.Answers = append(option.Answers, newAnswerData(f, e))
			}
		}
		data.Options = append(data.Options, option)
	}
	for _, f := range c.Flips {
		data.Flips = append(data.Flips, flipData{f.Worth, c.Now[0].Choice.Options[f.Option].Name})
	}
	for _, card := range c.Cards {
		data.Cards = append(data.Cards, newCardData(card))
	}
	return data
}
