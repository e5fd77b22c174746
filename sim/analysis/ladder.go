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
// numbers, or read only labels, and of a sequence's counts of two such.
func Contains(m *rules.Mechanic, measures []rules.Measure, outer, inner rules.Danger) bool {
	a, errA := ask.Parse(outer.Ask, measures)
	b, errB := ask.Parse(inner.Ask, measures)
	if outer.Ask == inner.Ask || errA != nil || errB != nil || a.Conditional() || b.Conditional() {
		return false
	}
	counts := func(one *ask.Ask) bool { return len(one.Reads) == 1 && measures[one.Reads[0]].Counts != nil }
	if !counts(a) || !counts(b) {
		return holdsWherever(a, b, measures)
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

// holdsWherever tries two conditions on the same measures at each value where either can change.
func holdsWherever(outer, inner *ask.Ask, measures []rules.Measure) bool {
	const mostTries = 1000
	if !slices.Equal(outer.Reads, inner.Reads) {
		return false
	}
	tries := [][]float64{make([]float64, len(measures))}
	for _, read := range outer.Reads {
		var values []float64
		for i := range measures[read].Labels {
			values = append(values, float64(i))
		}
		if values == nil && len(outer.Reads) == 1 && outer.Turns != nil && inner.Turns != nil {
			for _, turn := range slices.Concat(outer.Turns, inner.Turns) {
				values = append(values, math.Floor(turn)-1, math.Floor(turn), math.Floor(turn)+1)
			}
		}
		if values == nil || len(tries)*len(values) > mostTries {
			return false
		}
		var longer [][]float64
		for _, resolution := range tries {
			for _, resolution[read] = range values {
				longer = append(longer, slices.Clone(resolution))
			}
		}
		tries = longer
	}
	return !slices.ContainsFunc(tries, func(resolution []float64) bool {
		a, _, errA := outer.Eval(resolution)
		b, _, errB := inner.Eval(resolution)
		return errA != nil || errB != nil || b > a
	})
}
