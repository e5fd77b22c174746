package answers

import (
	"maps"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// In a comparisonData, each list that is a pointer is there even if it is empty.
type comparisonData struct {
	Broken      *[]goalChangeData   `json:"broken,omitempty"`
	GoalChanges *[]goalChangeData   `json:"goal_changes,omitempty"`
	Changes     *[]shiftData        `json:"changes,omitempty"`
	Noise       *int                `json:"noise,omitempty"`
	Advice      []adviceChangeData  `json:"advice_changes,omitempty"`
	Settings    []settingChangeData `json:"setting_changes,omitempty"`
	Texts       []string            `json:"changed_texts,omitempty"`
	Notes       []string            `json:"notes,omitempty"`
}

type goalChangeData struct {
	goalData
	Fate    string       `json:"fate"`
	Added   bool         `json:"added,omitempty"`
	Variant string       `json:"variant,omitempty"`
	Params  rules.Values `json:"params,omitempty"`
	Before  *float64     `json:"before"`
	After   *float64     `json:"after"`
}

type shiftData struct {
	Ask     string       `json:"ask"`
	Title   string       `json:"title"`
	Variant string       `json:"variant"`
	Params  rules.Values `json:"params"`
	Before  float64      `json:"before"`
	After   float64      `json:"after"`
	Change  estimate     `json:"change"`
	Weight  float64      `json:"weight"`
}

type adviceChangeData struct {
	Choice  string       `json:"choice"`
	Variant string       `json:"variant"`
	Params  rules.Values `json:"params"`
	Before  string       `json:"before"`
	After   string       `json:"after"`
	Times   float64      `json:"times"`
}

type settingChangeData struct {
	Param  string      `json:"param"`
	Before rules.Value `json:"before"`
	After  rules.Value `json:"after"`
}

func newComparisonData(c *analysis.Comparison) comparisonData {
	s, words := c.New.Scenario, comparisonWords{c, reports.Options{Voice: dataVoice, Full: true}}
	// swept gives the settings that tell a pair's point from the others.
	swept := func(p analysis.Pair) rules.Values {
		values := c.Old.Scenario.Point(p.Old).Swept()
		maps.Copy(values, s.Point(p.New).Swept())
		return values
	}
	broken, goals, changes := []goalChangeData{}, []goalChangeData{}, []shiftData{}
	for _, g := range c.Goals {
		data := goalChangeData{goalData: newGoalData(g.Expectation), Fate: fateNames[g.Fate], Added: g.Added}
		if g.Before != nil {
			data.Before = number(g.Before.Answer.Value)
		}
		if g.After != nil {
			data.Variant, data.Params, data.After = s.VariantOf(g.After.Point).Name, s.Point(g.After.Point).Swept(), number(g.After.Answer.Value)
		}
		if goals = append(goals, data); g.Fate == analysis.Broke {
			broken = append(broken, data)
		}
	}
	for _, shift := range c.Changes {
		changes = append(changes, shiftData{
			Ask: shift.Ask, Title: shift.Title, Variant: s.VariantOf(shift.New).Name, Params: swept(shift.Pair), Weight: shift.Weight,
			Before: shift.Before.Value, After: shift.After.Value, Change: newEstimate(sim.Difference(shift.After, shift.Before, sim.DefaultError)),
		})
	}
	data := comparisonData{Broken: &broken, GoalChanges: &goals, Changes: &changes, Noise: &c.Noise, Texts: c.Texts}
	data.Advice = generic.Map(c.Advice.Changes, func(a analysis.AdviceChange) adviceChangeData {
		return adviceChangeData{a.Choice, s.VariantOf(a.New).Name, swept(a.Pair), a.Before.Name, a.After.Name, a.Times}
	})
	data.Settings = generic.Map(c.Settings, func(e analysis.SettingEdit) settingChangeData { return settingChangeData{e.Name, e.Before, e.After} })
	if c.Old != c.New {
		data.Notes = append(words.mismatches(), reports.Joined(" ", words.adviceScope(), reports.Joined(" ", words.otherEdits()...)))
	}
	return data
}
