package analysis

import (
	"cmp"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

// worksFigure is what "it works" means for a mechanic.
func worksFigure(m *rules.Mechanic) rules.Figure {
	if m.Works.Ask != "" {
		return m.Works
	}
	return rules.Figure{Title: "Success", Ask: "success"}
}

// CanWork reports whether there is an "it works" to ask about, given the measures of one of a mechanic's processes.
func CanWork(m *rules.Mechanic, measures []rules.Measure) bool {
	return m.Works.Ask != "" || rules.CanSucceed(measures)
}

// watchedFigures are those that Works and Dangers look up.
func watchedFigures(m *rules.Mechanic, p *rules.Process) []rules.Figure {
	dangers := generic.Map(m.DangersIn(p), func(d rules.Danger) rules.Figure { return rules.Figure{Title: d.Title, Ask: d.Ask} })
	return slices.Insert(dangers, 0, worksFigure(m))
}

// Works gives the chance that a mechanic works, if it can succeed and the result was asked that.
func Works(m *rules.Mechanic, r *sim.Result) (rules.Figure, sim.Estimate, bool) {
	f := worksFigure(m)
	e, ok := r.Answer(f.Ask)
	return f, e, ok
}

// A Danger is one that a mechanic declares, and its chance.
type Danger struct {
	rules.Danger
	Chance sim.Estimate
}

// Possible reports whether the danger came up. One that did not may yet be possible if its status is sim.NeverSeen.
func (d Danger) Possible() bool {
	return d.Chance.Value > 0 || d.Chance.Status == sim.Plain
}

// Dangers gives those of a mechanic that a result was asked about, the dire and dear ones first.
func Dangers(m *rules.Mechanic, r *sim.Result) []Danger {
	var all []Danger
	for _, d := range m.DangersIn(&rules.Process{Measures: measuresOf(r)}) {
		if e, ok := r.Answer(d.Ask); ok {
			all = append(all, Danger{d, e})
		}
	}
	generic.SortStable(all, func(a, b Danger) int {
		return cmp.Or(rules.Count(b.Dire)-rules.Count(a.Dire), cmp.Compare(b.Price, a.Price))
	})
	return all
}

func measuresOf(r *sim.Result) []rules.Measure {
	return generic.Map(r.Measures, func(d sim.Distribution) rules.Measure { return *d.Measure })
}

// An EffectKind is what an effect is on.
type EffectKind int

// The kinds of effect. The first two are good to raise.
const (
	OnSuccess EffectKind = iota
	OnYield              // the mean of the mechanic's yield
	OnDanger
	OnCost     // the mean of the mechanic's cost
	OnSpending // the mean of another measure with a price
)

// An Effect is a change that a player would notice in a figure that they watch.
type Effect struct {
	Kind          EffectKind
	Danger        rules.Danger   // for OnDanger
	Measure       *rules.Measure // for a mean
	Before, After sim.Estimate
	Steady        bool // the measure has only one value after the change, and before it too if it has grown worse
}

// Rise is negative for a fall.
func (e Effect) Rise() float64 { return e.After.Value - e.Before.Value }

// Better reports whether a player would welcome the effect.
func (e Effect) Better() bool { return e.Rise() > 0 == (e.Kind <= OnYield) }

// The least changes in a chance and a mean that a player would notice.
const leastChance, leastMean = 0.0005, 0.005

// effects lists how one result of a mechanic differs from another by more than luck with chance alpha explains.
func effects(m *rules.Mechanic, before, after *sim.Result, alpha float64) []Effect {
	var all []Effect
	add := func(e Effect, least float64) {
		if size := math.Abs(rise(e.Before, e.After, alpha)); size > 0 && size >= least {
			all = append(all, e)
		}
	}
	if _, a, ok := Works(m, before); ok {
		_, b, _ := Works(m, after)
		add(Effect{Kind: OnSuccess, Before: a, After: b}, leastChance)
	}
	for _, d := range Dangers(m, after) {
		was, ok := before.Answer(d.Ask)
		if !ok {
			was = sim.Estimate{Status: sim.Impossible, Exact: true}
		}
		least := leastChance
		if d.Dire && d.Chance.Value > 2*was.Value { // however rare it stays
			least = 0
		}
		add(Effect{Kind: OnDanger, Danger: d.Danger, Before: was, After: d.Chance}, least)
	}
	for _, d := range after.Measures {
		kind, watched := meanKind(m, d.Measure)
		if was := before.Measure(d.Name); watched && was != nil {
			e := Effect{Kind: kind, Measure: d.Measure, Before: was.Mean(), After: d.Mean()}
			e.Steady = len(d.Bins) == 1 && (e.Better() || len(was.Bins) == 1)
			add(e, leastMean)
		}
	}
	return all
}

func meanKind(m *rules.Mechanic, measure *rules.Measure) (kind EffectKind, watched bool) {
	switch measure.Name {
	case m.Yield:
		return OnYield, true
	case m.Cost:
		return OnCost, true
	}
	return OnSpending, measure.Price > 0
}

// riseOf adds up the rises of one kind. Of dangers it counts the dire ones.
func riseOf(kind EffectKind, all []Effect) (sum float64) {
	for _, e := range all {
		if e.Kind == kind && (kind != OnDanger || e.Danger.Dire) {
			sum += e.Rise()
		}
	}
	return sum
}

// rise is how far b is above a, or 0 if rounding could explain it, or luck with chance alpha.
func rise(a, b sim.Estimate, alpha float64) float64 {
	d := sim.Difference(b, a, alpha)
	if !d.Known() || d.Status == sim.Unreliable || d.Low <= 0 && d.High >= 0 || math.Abs(d.Value) < 1e-9 {
		return 0
	}
	return d.Value
}
