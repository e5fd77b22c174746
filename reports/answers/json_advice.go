package answers

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim/analysis"
)

type adviceData struct {
	estimate
	Choice     string          `json:"choice,omitempty"`
	Then       []string        `json:"then,omitempty"`
	Aim        string          `json:"aim"`
	BestPlay   bool            `json:"best_play"`
	Habit      estimate        `json:"habit"`
	Dangers    []dangerData    `json:"dangers"`
	Options    []optionData    `json:"options,omitempty"`
	Flips      []flipData      `json:"flips,omitempty"`
	Cards      []cardData      `json:"cards,omitempty"`
	Rule       *ruleData       `json:"rule,omitempty"`
	Beforehand *beforehandData `json:"beforehand,omitempty"`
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
		estimate: newEstimate(c.ValueOf(c.Advised)), Aim: c.Value, BestPlay: c.Best, Habit: newEstimate(c.ValueOf(c.Habit)),
		Dangers: newDangerData(m, c.Advised), Rule: newRuleData(c), Beforehand: newBeforehandData(m, c),
	}
	if len(c.Now) > 0 {
		data.Choice, data.Then = c.Now[0].Word(), generic.Map(c.Now[1:], rules.Event.Word)
	}
	for i, r := range c.Options {
		option := optionData{Choice: c.Now[0].Choice.Options[i].Name, estimate: newEstimate(c.ValueOf(r)), Dangers: newDangerData(m, r)}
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
	data.Cards = generic.Map(c.Cards, newCardData)
	return data
}

type cardData struct {
	Choice string        `json:"choice"`
	Facts  []string      `json:"facts"` // the last is that of each row's values
	Rows   []cardRowData `json:"rows"`
}

type cardRowData struct {
	Facts  []string `json:"facts"`
	Values []string `json:"values"`
	Choose string   `json:"choose"`
}

func newCardData(card analysis.Card) cardData {
	data := cardData{Choice: card.Choice, Facts: []string{}, Rows: []cardRowData{}}
	if card.Ranged != "" {
		data.Facts = append(slices.Clone(card.Facts), card.Ranged)
	}
	for _, row := range card.Rows {
		for _, run := range row.Runs {
			data.Rows = append(data.Rows, cardRowData{generic.Map(row.Facts, factText), generic.Map(run.Values, factText), run.Option.Name})
		}
	}
	return data
}

type ruleData struct {
	estimate
	Kept   float64        `json:"kept"`
	Within float64        `json:"kept_within,omitempty"`
	Lines  []ruleLineData `json:"lines"`
}

type ruleLineData struct {
	Choice string              `json:"choice"`
	Choose string              `json:"choose"`
	If     map[string][]string `json:"if"`
	Text   string              `json:"text"`
}

func newRuleData(c *analysis.PointAdvice) *ruleData {
	if c.Rule == nil {
		return nil
	}
	return &ruleData{newEstimate(c.ValueOf(c.Rule.Result)), c.Rule.Kept, c.Rule.Within, generic.Map(c.Rule.Lines, func(line analysis.RuleLine) ruleLineData {
		data := ruleLineData{line.Choice, line.Option.Name, map[string][]string{}, ruleLine(line)}
		for _, condition := range line.Conditions {
			data.If[condition.Fact] = generic.Map(condition.Values, factText)
		}
		return data
	})}
}
