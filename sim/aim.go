package sim

import (
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
)

// An Aim is an ask with no condition, which good play makes great or else small.
type Aim struct {
	*ask.Ask
	Minimize bool
	// Ceiling, if set, is the most that a mean to be made great can be in any resolution.
	Ceiling *float64
}

// sign makes more better.
func (a Aim) sign() float64 { return float64(1 - 2*rules.Count(a.Minimize)) }

// Worth is what an aim makes of a graph, with more the better.
type Worth struct {
	Each    []float64 // ending, and then one more of each tally
	Ceiling float64   // that no resolution passes; infinite if none is known
}

// Worth gives that of an aim that bends no more tallies than the plan's own.
func (d *decisions) Worth(aim Aim) (Worth, error) {
	g, row := d.graph, make([]float64, len(d.job.Process.Measures))
	w, sign := Worth{Ceiling: math.Inf(1)}, aim.sign()
	if aim.Kind == ask.Chance {
		w.Ceiling = max(0, sign)
	} else if aim.Ceiling != nil {
		w.Ceiling = *aim.Ceiling
	}
	for _, n := range g.Ends() {
		measures := g.Measures(n)
		for i := range row {
			row[i] = float64(measures[i])
		}
		for i, tally := range d.folded {
			row[tally] = float64(measures[len(row)+i])
		}
		value, _, err := aim.Eval(row)
		if err != nil {
			return w, err
		}
		w.Each = append(w.Each, sign*value)
	}
	for _, tally := range g.Tallies {
		if slices.Contains(d.folded, tally) || len(g.Ends()) == 0 {
			w.Each = append(w.Each, 0)
		} else {
			w.Each = append(w.Each, sign*weight(aim.Ask, row, tally))
		}
	}
	return w, nil
}
