package anydice

import (
	"portent/rules"
	"portent/rules/core/dice"
)

// This file has the recipes that only AnyDice needs.

// The empty die has no results.
type empty struct{ tooDeep bool }

func (e empty) List(*dice.Worker) (*rules.Dist, dice.Cut) {
	return nil, dice.Cut{Call: float64(rules.Count(e.tooDeep))}
}

// A custom die has a side for each item of a sequence.
type custom struct{ items *[]int }

func (n custom) List(w *dice.Worker) (*rules.Dist, dice.Cut) {
	items := *n.items
	return w.Map(rules.Uniform(0, len(items)-1), func(i int) int { return items[i] }), dice.Cut{}
}

// An exploded die is rolled again on its highest result, up to depth more times.
type exploded struct {
	each  *die
	depth int
}

func (e exploded) List(w *dice.Worker) (*rules.Dist, dice.Cut) {
	each := w.List(e.each)
	faces := each.Faces()
	if faces == nil {
		return nil, each.Cut
	}
	dice.Times.Apply(e.depth+1, dice.Reach(each.Dist))
	w.Spend(0, 2*e.depth)
	top, stops := faces[len(faces)-1], rules.NewDist(faces[:len(faces)-1], 0)
	var shares []dice.Share
	var c dice.Cut
	again := 1.0 // the chance of coming to this roll
	for n := 0; n <= e.depth; n++ {
		if n == e.depth {
			stops = each.Dist
		}
		if len(stops.Faces()) > 0 {
			shares = append(shares, dice.Share{Dist: stops, Shift: n * top.Value, P: again})
		}
		c, again = c.Plus(each.Cut, again), again*top.P
	}
	return w.Mix(shares, 0), c.Plus(dice.Cut{Explode: 1}, again)
}
