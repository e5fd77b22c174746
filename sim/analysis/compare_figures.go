package analysis

import (
	"cmp"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// A Watched figure is one that a comparison looks at.
type Watched struct {
	rules.Figure
	Danger *rules.Danger // if it is one
}

// watchedIn lists what some scenarios ask or have goals for; and then, asked or not, whether they work, their dangers,
// and what they cost and yield.
func watchedIn(versions ...*scenarios.Scenario) (all []Watched) {
	add := func(f rules.Figure, danger *rules.Danger) {
		found := findOrAdd(&all, Watched{f, danger}, func(w Watched) bool { return w.Ask == f.Ask })
		found.merge(Watched{f, danger})
	}
	for _, s := range versions {
		for _, f := range s.Figures() {
			add(f, nil)
		}
		for _, e := range s.Expect {
			add(rules.Figure{Title: e.Ask, Ask: e.Ask}, nil)
		}
	}
	for _, s := range versions {
		for _, v := range s.Variants {
			m, measures := v.Mechanic, v.Measures()
			if CanWork(m, measures) {
				add(worksFigure(m), nil)
			}
			for _, d := range m.DangersIn(&rules.Process{Measures: measures}) {
				add(rules.Figure{Title: english.Capital(d.Title), Ask: d.Ask}, &d)
			}
			for _, measure := range measures {
				if measure.Name == m.Cost || measure.Name == m.Yield {
					add(rules.Figure{Title: "Mean " + cmp.Or(measure.Title, measure.Name), Ask: measure.Name}, nil)
				}
			}
		}
	}
	return all
}

// merge takes in another name for the figure.
func (w *Watched) merge(other Watched) {
	if w.Danger = cmp.Or(w.Danger, other.Danger); w.Title == w.Ask {
		w.Title = other.Title
	}
}

func (r *runner) watchedFigures() []rules.Figure {
	return generic.Map(r.watched, func(w Watched) rules.Figure { return w.Figure })
}

// A Change is how far one answer lies from another.
type Change struct {
	sim.Estimate
	// Noise marks a change that luck could explain, allowing for how many are compared.
	Noise bool
}

func changeOf(before, after sim.Estimate, comparisons int) Change {
	wide := sim.Difference(after, before, sim.DefaultError/float64(comparisons))
	noise := !wide.Exact && (wide.Status == sim.Unreliable || wide.Low <= 0 && 0 <= wide.High)
	return Change{sim.Difference(after, before, sim.DefaultError), noise}
}

// Change compares point i's answer to an ask with the plain parameters'. It reports false if either has none.
func (st *Study) Change(i int, text string) (Change, bool) {
	grid := st.Scenario.Grid()
	if i < grid || !st.Scenario.HasPlain() || st.Results[i] == nil || st.Results[i%grid] == nil {
		return Change{}, false
	}
	after, okAfter := known(st.Results[i], text)
	before, okBefore := known(st.Results[i%grid], text)
	if !okAfter || !okBefore {
		return Change{}, false
	}
	return changeOf(before, after, (len(st.Results)-grid)*max(len(st.Figures), st.watched)), true
}

// Shifts are what came of comparing each watched figure at each pair of points.
type Shifts struct {
	Changes []Shift // the weightiest first
	Noise   int     // how many differ by no more than luck could explain
	Lone    []Lone
}

// A Shift is a true change in one figure at one point.
type Shift struct {
	Watched
	Pair
	Before, After sim.Estimate
	Weight        float64
	Slight        bool // no player would notice it
}

// A Lone figure has, at some point, a value in one version and none of the same kind in the other.
type Lone struct {
	Watched
	InNew bool
	Most  sim.Estimate // the largest of those values
}

func (c *Comparison) shifts(figures []Watched) (all Shifts) {
	comparisons := len(c.Pairs) * len(figures)
	for _, f := range c.distinct(figures) {
		for _, p := range c.Pairs {
			before, inOld := known(c.Old.Results[p.Old], f.Ask)
			after, inNew := known(c.New.Results[p.New], f.Ask)
			switch {
			case !inOld || !inNew || before.Kind != after.Kind:
				if inOld {
					all.addLone(Lone{f, false, before})
				}
				if inNew {
					all.addLone(Lone{f, true, after})
				}
			case changeOf(before, after, comparisons).Noise:
				all.Noise++
			case !nearlyEqual(before.Value, after.Value):
				all.Changes = append(all.Changes, newShift(f, p, before, after))
			}
		}
	}
	generic.SortStable(all.Changes, func(a, b Shift) int {
		return cmp.Or(rules.Count(a.Slight)-rules.Count(b.Slight), cmp.Compare(b.Weight, a.Weight))
	})
	return all
}

func known(r *sim.Result, text string) (sim.Estimate, bool) {
	e, ok := r.Answer(text)
	return e, ok && e.Known()
}

// nearlyEqual allows for rounding, and for what the exact engine leaves unresolved.
func nearlyEqual(a, b float64) bool { return math.Abs(a-b) <= 1e-11+1e-9*math.Abs(a) }

func (s *Shifts) addLone(l Lone) {
	found := findOrAdd(&s.Lone, l, func(other Lone) bool { return other.Ask == l.Ask && other.InNew == l.InNew })
	if l.Most.Value > found.Most.Value {
		*found = l
	}
}

// distinct merges each danger with an ask that has its answers everywhere, since that is the danger in other words.
func (c *Comparison) distinct(figures []Watched) (all []Watched) {
	differ := func(a, b Watched) func(*sim.Result) bool {
		return func(r *sim.Result) bool {
			x, hasX := r.Answer(a.Ask)
			y, hasY := r.Answer(b.Ask)
			return hasX != hasY || x.Kind != y.Kind || x.Value != y.Value
		}
	}
	results := slices.Concat(c.Old.Results, c.New.Results)
	for _, f := range figures {
		twin := findOrAdd(&all, f, func(w Watched) bool {
			return f.Danger != nil && w.Danger == nil && !slices.ContainsFunc(results, differ(w, f))
		})
		twin.merge(f)
	}
	return all
}

// How much a change weighs beside the same change in a plain chance.
const (
	direWeight   = 4
	dangerWeight = 1.5
	meanWeight   = 0.5
)

// newShift weighs a change in a chance by Cohen's h, under which a point counts for more the nearer it lies to 0% or 100%.
// A change in a number is weighed as a share of the number, or of its spread if that is more.
func newShift(f Watched, p Pair, before, after sim.Estimate) Shift {
	s, size := Shift{Watched: f, Pair: p, Before: before, After: after}, math.Abs(after.Value-before.Value)
	if after.Kind != ask.Chance {
		share := size / max(math.Abs(before.Value), math.Abs(after.Value), before.SD, after.SD)
		s.Weight, s.Slight = meanWeight*share, share < leastMean
		return s
	}
	angle := func(e sim.Estimate) float64 { return 2 * math.Asin(math.Sqrt(min(1, e.Value))) }
	s.Weight, s.Slight = math.Abs(angle(after)-angle(before)), size < leastChance
	if f.Danger != nil && f.Danger.Dire {
		doubles := size >= min(before.Value, after.Value) // or halves, however rare it stays
		s.Weight, s.Slight = direWeight*s.Weight, s.Slight && !doubles
	} else if f.Danger != nil {
		s.Weight *= dangerWeight
	}
	return s
}
