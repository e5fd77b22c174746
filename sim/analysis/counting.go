package analysis

import (
	"slices"

	"portent/rules"
)

// counting gives a job's process with the counts that the question names anywhere. An ask with a fault is passed
// over here, since binding it tells of that.
func (r *runner) counting(j job) (*rules.Process, error) {
	if j.Process.Counting == nil {
		return j.Process, nil
	}
	texts := append(j.point.Scenario.AsksAt(j.point.Index()), r.Where.Text, r.Goal.Maximize.Text, r.Goal.Minimize.Text)
	for _, f := range r.scenario.Figures() {
		texts = append(texts, f.Ask)
	}
	for _, e := range r.scenario.Expect {
		texts = append(texts, e.Ask)
	}
	var results []int
	for _, text := range texts {
		if a, err := j.parse(text); err == nil {
			results = append(results, a.Uncounted...)
		}
	}
	if results == nil {
		return j.Process, nil
	}
	return j.Process.Counting(slices.Compact(slices.Sorted(slices.Values(results))))
}
