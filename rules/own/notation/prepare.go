package notation

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/limits"
)

// The budget for listing one roll: under a second, and under 100 MB.
const (
	maxWork  = 300_000_000
	maxFaces = 3_000_000 // held at once
)

// A part is a prepared part of a roll: its whole distribution, or else a way to throw it.
type part struct {
	dist   *rules.Dist
	play   func(t *rules.Table) (int, error) // set by planner.ready if there is a dist
	throws float64                           // how many rolls play makes, on average
}

// A planner prepares the parts of a roll, listing as many as its budget allows.
type planner struct {
	dice.Budget
	kept int // faces in the rolls that it has made ready
	err  error
}

func newPlanner(work int) *planner { return &planner{Budget: dice.Budget{Work: work, Faces: maxFaces}} }

func (l *planner) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

// check gives the reason to refuse a roll, if there is one.
func (l *planner) check(throws float64) error {
	if l.err == nil && throws > limits.Throws {
		return fmt.Errorf("it has too many results to list, and takes about %.0f throws to roll, where the limit is %d; use fewer or smaller dice",
			throws, limits.Throws)
	}
	return l.err
}

// ready gives a part a way to be played.
func (l *planner) ready(p part, name string) part {
	if p.play != nil {
		return p
	}
	roll := &rules.Roll{Name: name, Dist: dice.Trim(p.dist, rules.MaxRest/4)}
	l.kept += len(roll.Dist.Faces())
	return part{dist: p.dist, throws: 1, play: func(t *rules.Table) (int, error) { return t.Roll(roll), nil }}
}

const partName = "part of the roll"

// combine applies an operator to two independent parts.
func (l *planner) combine(op operator, a, b part) part {
	if a.dist != nil && b.dist != nil {
		if d := l.List(func() *rules.Dist { return l.apply(op, a.dist, b.dist) }); d != nil {
			return part{dist: d}
		}
	}
	a, b = l.ready(a, partName), l.ready(b, partName)
	return part{throws: a.throws + b.throws, play: func(t *rules.Table) (int, error) {
		x, err := a.play(t)
		if err != nil {
			return 0, err
		}
		y, err := b.play(t)
		if err != nil {
			return 0, err
		}
		return op.apply(x, y)
	}}
}

// repeat adds up n independent copies of a part. If the whole is too wide to list, it is a few rolls of many dice each.
func (l *planner) repeat(p part, n int) part {
	switch n {
	case 0:
		return part{dist: rules.Constant(0)}
	case 1:
		return p
	}
	half := l.repeat(p, n/2)
	sum := l.combine(plus, half, half)
	if n%2 == 1 {
		sum = l.combine(plus, sum, p)
	}
	return sum
}

func (l *planner) apply(op operator, a, b *rules.Dist) *rules.Dist {
	if op == minus {
		op, b = plus, l.Map(b, func(value int) int { return -value })
	}
	if op == plus {
		sum := l.Plus(a, b)
		if faces := sum.Faces(); max(-faces[0].Value, faces[len(faces)-1].Value) > limits.Number {
			l.fail(errHuge)
			return a
		}
		return sum
	}
	return l.Combine(a, b, func(x, y int) int {
		value, err := op.apply(x, y)
		if err != nil {
			l.fail(err)
		}
		return value
	})
}
