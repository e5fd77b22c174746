package analysis

import (
	"cmp"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/sim"
)

// A cliff is a step of at least SteepCliff in a chance, or one of at least SuddenCliff that is CliffRatio times the
// steps on both sides of it.
const (
	SteepCliff  = 0.25
	SuddenCliff = 0.05
	CliffRatio  = 3
)

// A curve is one chance along a track, at the values where it is known.
type curve struct {
	track
	figure  watched
	chances []sim.Estimate
}

// findSteps finds inversions and cliffs, allowing for how many steps it looks at.
func (a *audit) findSteps(tracks []track) {
	var curves []curve
	steps := 0
	for _, t := range tracks {
		for _, w := range a.watched(t.point) {
			c := curve{track: track{point: t.point, param: t.param}, figure: w}
			for v, r := range t.results {
				if r == nil {
					continue
				}
				if e, ok := r.Answer(w.Ask); ok && e.Known() && !e.Learned { // whose steps may be the learner's own
					c.values, c.chances = append(c.values, t.values[v]), append(c.chances, e)
				}
			}
			curves, steps = append(curves, c), steps+len(c.values)
		}
	}
	type cliff struct {
		point      int
		param      string
		from, size float64
	}
	seen := map[cliff]bool{}
	for _, c := range curves {
		rises := make([]float64, max(0, len(c.chances)-1))
		for i := range rises {
			rises[i] = rise(c.chances[i], c.chances[i+1], falseAlarm/float64(steps))
		}
		a.All = append(a.All, c.inversions(rises)...)
		for _, f := range c.cliffs(rises) {
			// Where one chance is what another leaves, their cliffs are one.
			key := cliff{f.At.Point, f.Param.Name, f.From.Float(), math.Round(1e9 * math.Abs(f.After.Value-f.Before.Value))}
			if !seen[key] {
				seen[key], a.All = true, append(a.All, f)
			}
		}
	}
}

// A watched figure is a chance whose steps an audit looks at.
type watched struct {
	rules.Figure
	works, dire bool
}

// watched is success and the dire dangers; or the study's own chances, for a mechanic that declares neither.
func (a *audit) watched(point int) []watched {
	r, m := a.Results[point], a.Mechanic(point)
	var all []watched
	if f, _, ok := Works(m, r); ok {
		all = append(all, watched{Figure: f, works: true})
	}
	for _, d := range Dangers(m, r) {
		if d.Dire {
			all = append(all, watched{Figure: rules.Figure{Title: d.Title, Ask: d.Ask}, dire: true})
		}
	}
	if len(all) > 0 && len(a.Scenario.Asks) == 0 {
		return all
	}
	for _, f := range a.Figures {
		e, ok := r.Answer(f.Ask)
		if ok && e.Kind == ask.Chance && !slices.ContainsFunc(all, func(w watched) bool { return w.Ask == f.Ask }) {
			all = append(all, watched{Figure: f})
		}
	}
	return all
}

func (c curve) finding(kind string, from, to int) Finding {
	return Finding{Kind: kind, At: Place{Point: c.point}, Param: c.param, From: c.values[from], To: c.values[to],
		Figure: c.figure.Figure, Before: c.chances[from], After: c.chances[to]}
}

// inversions gives a finding for each run of steps that go the wrong way.
func (c curve) inversions(rises []float64) []Finding {
	if !c.param.Skill || !c.figure.dire && !c.figure.works {
		return nil
	}
	wrong := func(i int) bool { return i < len(rises) && rises[i] != 0 && rises[i] > 0 == c.figure.dire }
	var found []Finding
	for i := 0; i < len(rises); i++ {
		if from := i; wrong(i) {
			for wrong(i) {
				i++
			}
			found = append(found, c.finding(Inversion, from, i))
		}
	}
	return found
}

func (c curve) cliffs(rises []float64) []Finding {
	// Steps are compared by slope, since a sweep's values need not be evenly spaced.
	slope := func(i int) float64 {
		if i < 0 || i >= len(rises) {
			return 0
		}
		return math.Abs(c.chances[i+1].Value-c.chances[i].Value) / (c.values[i+1].Float() - c.values[i].Float())
	}
	var found []Finding
	for i, size := range rises {
		size = math.Abs(size)
		sudden := len(rises) > 1 && size >= SuddenCliff && slope(i) >= CliffRatio*max(slope(i-1), slope(i+1))
		if c.param.Kind == rules.Int {
			size = min(size, slope(i))
		}
		if c.param.Kind != rules.Bool && (size >= SteepCliff || sudden) {
			found = append(found, c.finding(Cliff, i, i+1))
		}
	}
	return found
}

// A Cause is the inversions and cliffs that lie along one stretch of a parameter, in any figure and at any point.
// Its first is the one to tell: the largest inversion or, with none, the largest cliff.
type Cause []Finding

// Causes groups the inversions and cliffs. Those with an inversion come first, and then the largest.
func (f *Findings) Causes() []Cause {
	steps := slices.DeleteFunc(slices.Clone(f.All), func(f Finding) bool { return f.Kind != Inversion && f.Kind != Cliff })
	generic.SortStable(steps, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Param.Name, b.Param.Name), cmp.Compare(a.From.Float(), b.From.Float()))
	})
	var causes []Cause
	end := 0.0
	for i, step := range steps {
		if i == 0 || step.Param.Name != steps[i-1].Param.Name || step.From.Float() > end {
			causes, end = append(causes, nil), step.To.Float()
		}
		causes[len(causes)-1], end = append(causes[len(causes)-1], step), max(end, step.To.Float())
	}
	graver := func(a, b Finding) int {
		return cmp.Or(rules.Count(b.Kind == Inversion)-rules.Count(a.Kind == Inversion),
			cmp.Compare(math.Abs(b.After.Value-b.Before.Value), math.Abs(a.After.Value-a.Before.Value)))
	}
	for _, cause := range causes {
		generic.SortStable(cause, graver)
	}
	generic.SortStable(causes, func(a, b Cause) int { return graver(a[0], b[0]) })
	return causes
}
