package answers

import (
	"portent/rules/core/generic"
	"portent/sim/analysis"
)

type useData struct {
	Choice  string   `json:"choice"`
	Option  string   `json:"option"`
	Play    string   `json:"play"`
	Picks   *float64 `json:"picks"`
	Without *float64 `json:"without"`
	Loss    estimate `json:"loss"`
}

func newOptionsData(all *analysis.Options, point int) []useData {
	if all == nil || all.Points[point] == nil {
		return nil
	}
	p := all.Points[point]
	return generic.Map(p.Uses, func(u analysis.Use) useData {
		return useData{u.Choice, u.Name, p.Play.String(), number(u.Picks.Value), number(u.Without.Value), newEstimate(u.Loss)}
	})
}

func optionFindingsData(a *analysis.Answer) []findingData {
	if a.Findings.Options == nil {
		return nil
	}
	w := optionWords{a.Findings.Options, a.Scenario}
	return generic.Map(w.Findings, func(f analysis.OptionFinding) findingData {
		return findingData{Kind: f.Kind, Choice: f.Choice, Option: f.Name, Value: f.Name, Text: w.sentence(f)}
	})
}
