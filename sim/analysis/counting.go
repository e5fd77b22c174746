package analysis

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
)

// counting gives a job's process without the options that its player is denied, and with the counts that the question
// names anywhere.
func (r *runner) counting(j job) (_ *rules.Process, err error) {
	results, picks := r.named(j)
	if results != nil && j.Process.Counting != nil {
		if j.Process, err = j.Process.Counting(slices.Compact(slices.Sorted(slices.Values(results)))); err != nil {
			return nil, err
		}
	}
	return sim.WithOptions(j.Process, j.point.Player().Banned(), generic.Map(picks, scenarios.Text.String)), nil
}

// named lists the results of a table, and the options, whose counts the question names at a job's point. An ask with a
// fault is passed over here, since binding it tells of that.
func (r *runner) named(j job) (results []int, picks []scenarios.Text) {
	s, goal := r.scenario, j.point.Player().Goal
	texts := append(slices.Clip(s.Asks), r.Where, goal.Maximize, goal.Minimize)
	for _, e := range s.Expect {
		texts = append(texts, scenarios.Text{Text: e.Ask, Place: e.Place})
	}
	others := j.point.Scenario.AsksAt(j.point.Index())
	for _, text := range append(others, generic.Map(slices.Concat(s.Figures(), r.watchedFigures()), func(f rules.Figure) string { return f.Ask })...) {
		texts = append(texts, scenarios.Text{Text: text, Place: s.Place})
	}
	for _, text := range texts {
		if !strings.Contains(spelling.Plain(text.Text), ".") { // which every count has in its name
			continue
		}
		a, err := j.parse(text.Text)
		if err != nil {
			continue
		}
		results = append(results, a.Uncounted...)
		for _, name := range a.Picks {
			if spelling.Find(generic.Map(picks, scenarios.Text.String), name) < 0 {
				picks = append(picks, scenarios.Text{Text: name, Place: text.Place})
			}
		}
	}
	return results, picks
}
