package analysis

import (
	"cmp"
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// RareChance is the chance below which a table's row almost never comes up.
const RareChance = 0.001

// The kinds of finding, besides the "gap" and "overlap" of a user's table.
const (
	Unreachable = "unreachable"  // no point can give a label; only the exact engine says so
	Unseen      = "unseen"       // a label came up at no point, but may be possible
	Rare        = "rare"         // a label is below RareChance at every point
	OutOfReach  = "out of reach" // one point cannot give some labels that others can
	Inversion   = "inversion"    // more of a skill makes success rarer, or a worst outcome likelier
	Cliff       = "cliff"        // one step of a parameter changes a chance sharply
)

// Findings are what is amiss in a design.
type Findings struct {
	All     []Finding
	Probed  []scenarios.Axis // the skills that were not given or swept, with the values tried for them
	Options *Options         // nil if there are none to test
}

// An audit is a study, and what has been found in it so far.
type audit struct {
	*Study
	Findings
}

// A Finding is one thing amiss. Its kind says which fields are set.
type Finding struct {
	Kind string
	At   Place

	Measure *rules.Measure
	Labels  []rules.Label // one, but for OutOfReach
	Chance  sim.Estimate  // of a Rare label, at the point where it is likeliest
	Flaw    rules.Flaw
	// Needs is, for an Unreachable label, a change of one setting that brings it within reach, if one was found.
	// The label is then no flaw.
	Needs *Step

	Param         rules.Param
	From, To      rules.Value
	Figure        rules.Figure
	Before, After sim.Estimate
}

// A Place is a point of the study, perhaps with one parameter changed.
type Place struct {
	Point int
	Param rules.Param
	Value rules.Value // not set for the point itself
}

// A track is results at rising values of one parameter, all else being as at one point.
type track struct {
	point   int
	param   rules.Param
	values  []rules.Value
	results []*sim.Result
}

// audit tries, besides the scenario's sweeps, values near the default of each skill that it leaves unsaid.
func (r *runner) audit(ctx context.Context) (*Answer, error) {
	st, err := r.play(ctx)
	if err != nil {
		return nil, err
	}
	a := &audit{Study: st}
	if len(a.watched(0)) > 0 && !st.Learned() { // there is no time to learn at each
		a.Probed = probesOf(st.Scenario)
	}
	probes, err := a.probe(ctx, r)
	if err != nil {
		return nil, err
	}
	a.findFlaws()
	a.findDeadLabels(probes)
	if err := a.findNeeds(ctx, r); err != nil {
		return nil, err
	}
	a.findSteps(append(sweepTracks(st), probes...))
	a.Options, err = r.testOptions(ctx)
	return &Answer{Study: st, Findings: &a.Findings}, err
}

func auditJobs(s *scenarios.Scenario) int {
	const own = 2 // the point, and its options
	return own + generic.Sum(probesOf(s), func(probe scenarios.Axis) int { return len(probe.Values) })
}

// probesOf lists the skills that an audit tries by itself, with their values. A large sweep has none.
func probesOf(s *scenarios.Scenario) []scenarios.Axis {
	const mostPoints, reach = 12, 9
	var probes []scenarios.Axis
	for _, p := range s.Variants[0].Params {
		given := slices.ContainsFunc(s.Variants, func(v *scenarios.Variant) bool { return v.Given.Has(p.Name) })
		if !p.Skill || p.Kind != rules.Int || given || s.Varies(p.Name) || s.Size() > mostPoints || len(s.After) > 0 {
			continue
		}
		axis, usual := scenarios.Axis{Param: p}, max(p.Min, int(p.Default.Float()))
		least := p.Min
		if least < -reach && usual > 0 { // a script's number has no floor unless it says so, and may well be a count
			least = 1
		}
		for n := max(least, usual-reach); n <= min(p.Max, usual+reach); n++ {
			axis.Values = append(axis.Values, rules.IntValue(n))
		}
		probes = append(probes, axis)
	}
	return probes
}

func (a *audit) probe(ctx context.Context, r *runner) ([]track, error) {
	s := a.Scenario
	var tracks []track
	var jobs [][2]int // a track, and a place on it
	for i := range s.Size() {
		for _, axis := range a.Probed {
			if s.Point(i).Variant.Mechanic != s.Mechanic() {
				continue
			}
			for v := range axis.Values {
				jobs = append(jobs, [2]int{len(tracks), v})
			}
			tracks = append(tracks, track{i, axis.Param, axis.Values, make([]*sim.Result, len(axis.Values))})
		}
	}
	return tracks, r.cores.Each(ctx, len(jobs), func(ctx context.Context, i int) (err error) {
		t, v := tracks[jobs[i][0]], jobs[i][1]
		t.results[v], err = r.nearby(ctx, s.Point(t.point), a.Results[t.point], Step{Param: t.param, Value: t.values[v]}, r.nearbyWork(len(jobs)))
		return cmp.Or(err, r.keep(t.results[v]))
	})
}

func sweepTracks(st *Study) []track {
	s := st.Scenario
	var tracks []track
	for a, axis := range s.Axes {
		if axis.Kind == rules.Enum || axis.Kind == rules.Text || axis.Kind == rules.Bool && !axis.Skill {
			continue
		}
		order := indices(axis.Values)
		generic.SortStable(order, func(i, j int) int { return cmp.Compare(axis.Values[i].Float(), axis.Values[j].Float()) })
		for i := range s.Size() {
			if s.Point(i).At[a] > 0 {
				continue
			}
			t, line := track{point: i, param: axis.Param}, s.Line(i, a)
			for _, v := range order {
				t.values, t.results = append(t.values, axis.Values[v]), append(t.results, st.Results[line[v]])
			}
			tracks = append(tracks, t)
		}
	}
	return tracks
}

func (a *audit) findFlaws() {
	flaws := generic.FlatMap(a.Results, func(r *sim.Result) []rules.Flaw { return r.Flaws })
	for _, flaw := range generic.Unique(flaws) {
		a.All = append(a.All, Finding{Kind: flaw.Kind, Flaw: flaw})
	}
}
