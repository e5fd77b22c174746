package analysis

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// NearestMisses is how many of the designs that fail are tested in full, and listed.
const NearestMisses = 5

// Designs are every combination of some dials, held to a scenario's expect lines. The answer's study is of the first
// that is listed.
type Designs struct {
	Searched *scenarios.Scenario // with the dials among its axes
	Dials    []scenarios.Axis
	All      []*Design // the last dial changes fastest
	// Listed are those that hold, the safest first; then those that can't be told; then the nearest misses.
	Listed []*Design
	// Conflict is, if every design fails, expect lines that none meets together, and that some meet with any one left out.
	Conflict []int
	Played   []*sim.Result // how each point was played, and nothing that came of it
	// Designs may be in doubt because the search was Stopped, or was OutOfWork before their turn.
	Stopped, OutOfWork bool
}

// A Standing is how a search stands while it runs. It lasts only until SoFar returns.
type Standing struct {
	*Designs         // with no list yet
	Best     *Design // so far
	// Stop gives the designs as they would be told if the search were stopped now, or nil if there is nothing to tell. The search goes on.
	Stop func() *Designs
}

// A Design is one value for each dial.
type Design struct {
	At      []int // an index for each dial
	Verdict Verdict
	Room    float64 // the least of any test that it was put to
	Refusal error   // why the mechanic does not allow it, if it does not
	Failed  []int   // the expect lines that it is known to fail
	// Goals has, if the design is listed, the tightest test of each expect line, or nil for one that it was not put to.
	Goals []*Test

	tests [][2]int32 // each is a line, and an index in its points
}

// Count counts the designs with a verdict.
func (d *Designs) Count(v Verdict) int {
	return generic.Sum(d.All, func(design *Design) int { return rules.Count(design.Verdict == v) })
}

// At finds a design by an index for each dial.
func (d *Designs) At(at []int) *Design {
	n := 0
	for i, dial := range d.Dials {
		n = n*len(dial.Values) + at[i]
	}
	return d.All[n]
}

// Map gives the designs that differ from the first listed only in the two dials with most values, down and across.
// It gives no rows if there is only one dial.
func (d *Designs) Map() (down, across int, rows [][]*Design) {
	if len(d.Dials) < 2 {
		return 0, 0, nil
	}
	order := indices(d.Dials)
	generic.SortStable(order, func(a, b int) int { return len(d.Dials[b].Values) - len(d.Dials[a].Values) })
	down, across = order[0], order[1]
	at := slices.Clone(d.Listed[0].At)
	for at[down] = range d.Dials[down].Values {
		var row []*Design
		for at[across] = range d.Dials[across].Values {
			row = append(row, d.At(at))
		}
		rows = append(rows, row)
	}
	return down, across, rows
}
