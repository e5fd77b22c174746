package scenarios

import (
	"maps"
	"slices"

	"portent/rules"
)

// This file has what a comparison of two versions needs of each.

// Expecting gives the scenario with other expect lines, such as another version's. It leaves out any that names a measure,
// label, parameter or variant that the scenario lacks.
func (s *Scenario) Expecting(lines []ExpectDraft) *Scenario {
	other := *s
	other.Expect = nil
	var unfit problems
	other.resolveExpectations(lines, &unfit)
	return &other
}

// SameGoal reports whether two expectations ask the same, whatever points they pick.
func (e Expectation) SameGoal(other Expectation) bool {
	rises, falls := e.Trend.Names()
	otherRises, otherFalls := other.Trend.Names()
	sameBounds := e.AtLeast == other.AtLeast && e.AtMost == other.AtMost
	return e.Ask == other.Ask && e.Where == other.Where && sameBounds && rises == otherRises && falls == otherFalls
}

// SameSteps reports whether two scenarios have the same sequence, or none.
func (s *Scenario) SameSteps(other *Scenario) bool {
	return slices.EqualFunc(s.Steps, other.Steps, sameStep)
}

// AddFiles tells a draft whose mechanic is already loaded the texts that it came from, by their paths.
func (d *Draft) AddFiles(texts map[string]string) {
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		d.files = append(slices.Clip(d.files), File{Path: path, Text: texts[path]})
	}
}

// Swept gives the point's value of each axis.
func (p Point) Swept() rules.Values {
	values := rules.Values{}
	for a, axis := range p.Scenario.Axes {
		values[axis.Name] = axis.Values[p.At[a]]
	}
	return values
}
