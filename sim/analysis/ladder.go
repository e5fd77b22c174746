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

// RemoteChance is the chance below which a danger is named without a figure of its own.
const RemoteChance = 1e-4

// A Concern is how much a GM would regret not being told of a danger.
type Concern int

// The concerns, the greatest first.
const (
	Fatal  Concern = iota // it costs more than a success is worth, as death and defeat do; never left out
	Dire                  // any other disaster
	Likely                // no disaster, but it comes 1 time in 20 or more
	Slight
)

// Concern ranks the danger.
func (d Danger) Concern() Concern {
	switch {
	case d.Dire && d.Price > DefaultWorth:
		return Fatal
	case d.Dire:
		return Dire
	case d.Chance.Value >= 0.05:
		return Likely
	}
	return Slight
}

// A Ladder is a danger, and then those that cannot come without it, the likeliest first.
type Ladder []Danger

// RankedDangers are a result's dangers, each said once. One that never comes without a graver one is left out, and so are
// those that are impossible.
type RankedDangers struct {
	Ladders []Ladder // the likeliest first
	Remote  []Danger // possible, but under RemoteChance
	Unseen  []Danger // in no trial, but not ruled out
}

// RankDangers arranges the dangers of a result.
func RankDangers(m *rules.Mechanic, r *sim.Result) RankedDangers {
	var ranked RankedDangers
	var told []Danger
	all, measures := Dangers(m, r), measuresOf(r)
	contains := func(outer, inner Danger) bool { return Contains(m, measures, outer.Danger, inner.Danger) }
	for _, d := range all {
		hidden := slices.ContainsFunc(all, func(graver Danger) bool {
			same := math.Abs(graver.Chance.Value-d.Chance.Value) <= 1e-12*d.Chance.Value
			return d.Possible() && same && graver.Concern() <= d.Concern() && contains(d, graver) && !contains(graver, d)
		})
		switch {
		case hidden:
		case d.Chance.Value >= RemoteChance:
			told = append(told, d)
		case d.Possible():
			ranked.Remote = append(ranked.Remote, d)
		case d.Chance.Status == sim.NeverSeen:
			ranked.Unseen = append(ranked.Unseen, d)
		}
	}
	generic.SortStable(told, func(a, b Danger) int { return cmp.Compare(b.Chance.Value, a.Chance.Value) })
	for _, d := range told {
		if i := slices.IndexFunc(ranked.Ladders, func(l Ladder) bool { return contains(l[0], d) }); i >= 0 {
			ranked.Ladders[i] = append(ranked.Ladders[i], d)
		} else {
			ranked.Ladders = append(ranked.Ladders, Ladder{d})
		}
	}
	return ranked
}

// Contains reports whether one danger comes whenever another does. It can tell that of two that compare one measure with
// numbers or labels, and of a sequence's counts of two such.
func Contains(m *rules.Mechanic, measures []rules.Measure, outer, inner rules.Danger) bool {
	a, errA := ask.Parse(outer.Ask, measures)
	b, errB := ask.Parse(inner.Ask, measures)
	switch {
	case outer.Ask == inner.Ask || errA != nil || errB != nil || len(a.Reads) != 1 || len(b.Reads) != 1:
		return false
	case a.Reads[0] == b.Reads[0]:
		return holdsWherever(a, b, measures)
	case measures[a.Reads[0]].Counts == nil || measures[b.Reads[0]].Counts == nil:
		return false
	}
	found := false
	for _, step := range m.Plays {
		dangers := step.DangersIn(&rules.Process{Measures: step.Measures})
		named := func(name string) int {
			return slices.IndexFunc(dangers, func(d rules.Danger) bool { return d.Name == name })
		}
		i, j := named(outer.Name), named(inner.Name)
		if step.Measures == nil || j >= 0 && (i < 0 || !Contains(step, step.Measures, dangers[i], dangers[j])) {
			return false
		}
		found = found || j >= 0
	}
	return found
}

// holdsWherever tries two conditions on one measure at each value where either can change.
func holdsWherever(outer, inner *ask.Ask, measures []rules.Measure) bool {
	read := outer.Reads[0]
	var values []float64
	for i := range measures[read].Labels {
		values = append(values, float64(i))
	}
	if values == nil {
		if outer.Turns == nil || inner.Turns == nil {
			return false
		}
		for _, turn := range slices.Concat(outer.Turns, inner.Turns) {
			values = append(values, math.Floor(turn)-1, math.Floor(turn), math.Floor(turn)+1)
		}
	}
	resolution := make([]float64, len(measures))
	for _, resolution[read] = range values {
		a, _, errA := outer.Eval(resolution)
		b, _, errB := inner.Eval(resolution)
		if errA != nil || errB != nil || b > a {
			return false
		}
	}
	return !outer.Conditional() && !inner.Conditional()
}
