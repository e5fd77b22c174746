package analysis

import (
	"slices"

	"portent/rules"
	"portent/sim"
)

// A reach is how one label fares over all of a study's points.
type reach struct {
	Finding
	impossible bool // at every point
	seen       bool // at some point
	high       float64
}

type labelKey struct {
	measure string
	label   rules.Label
}

// findDeadLabels finds labels that can never or almost never come up.
func (a *audit) findDeadLabels(probes []track) {
	var all []*reach
	byLabel := map[labelKey]*reach{}
	a.eachLabel(func(point int, d *sim.Distribution, label rules.Label, e sim.Estimate) {
		r := byLabel[labelKey{d.Name, label}]
		if r == nil {
			r = &reach{Finding: Finding{Measure: d.Measure, Labels: []rules.Label{label}, Chance: e, At: Place{Point: point}}, impossible: true}
			byLabel[labelKey{d.Name, label}], all = r, append(all, r)
		}
		r.impossible = r.impossible && e.Status == sim.Impossible
		r.seen = r.seen || e.Found()
		if e.Value > r.Chance.Value {
			r.Chance, r.At.Point = e, point
		}
	})
	// A label is called rare only if it is at every point, so one comparison for each is all to allow for.
	a.eachLabel(func(_ int, d *sim.Distribution, label rules.Label, e sim.Estimate) {
		r := byLabel[labelKey{d.Name, label}]
		_, high := e.Bounds(falseAlarm / float64(len(all)))
		r.high = max(r.high, high)
	})
	for _, r := range all {
		switch {
		case r.impossible:
			r.Kind = Unreachable
		case !r.seen:
			r.Kind = Unseen
		case r.high < RareChance:
			r.Kind = Rare
		default:
			continue
		}
		a.All = append(a.All, r.Finding)
	}

	anywhere := func(measure string, label rules.Label) bool {
		r := byLabel[labelKey{measure, label}]
		return r != nil && r.impossible
	}
	for i, r := range a.Results {
		a.findOutOfReach(Place{Point: i}, r, anywhere)
	}
	for _, t := range probes {
		for v, r := range t.results {
			if r != nil {
				a.findOutOfReach(Place{t.point, t.param, t.values[v]}, r, anywhere)
			}
		}
	}
}

// eachLabel visits each declared label of each measure at each point.
func (a *audit) eachLabel(visit func(point int, d *sim.Distribution, label rules.Label, chance sim.Estimate)) {
	for point, r := range a.Results {
		for m := range r.Measures {
			d := &r.Measures[m]
			for _, i := range d.Shown() {
				visit(point, d, d.Labels[i], d.Chance(i))
			}
		}
	}
}

// findOutOfReach lists the rows that one place cannot give of each table whose odds the mechanic draws, unless those
// that no point can give are all there are.
func (a *audit) findOutOfReach(at Place, r *sim.Result, unreachable func(measure string, label rules.Label) bool) {
	for _, d := range r.Measures {
		if !slices.Contains(a.Mechanic(at.Point).Charts, rules.Chart{Kind: rules.Odds, Figure: d.Name}) {
			continue
		}
		f := Finding{Kind: OutOfReach, At: at, Measure: d.Measure}
		for _, i := range d.Shown() {
			if d.Chance(i).Status == sim.Impossible {
				f.Labels = append(f.Labels, d.Labels[i])
			}
		}
		if slices.ContainsFunc(f.Labels, func(l rules.Label) bool { return !unreachable(d.Name, l) }) {
			a.All = append(a.All, f)
		}
	}
}
