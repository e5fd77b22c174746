package analysis

import (
	"cmp"
	"math"
	"slices"

	"portent/rules/core/ask"
	"portent/scenarios"
	"portent/sim"
)

// A Test is one expect line at one point.
type Test struct {
	Line    int // an index in the scenario's expect lines
	Point   int
	Answer  sim.Estimate
	From    int          // for a trend, the point that is a step below; else Point
	Before  sim.Estimate // the answer there
	Verdict Verdict
	// Room is how far the answer is inside its bound, as a share of that, or else how far it moved as its trend asks,
	// as a share of the larger answer. It is negative for a miss.
	Room float64
}

func newTest(s *scenarios.Scenario, line, at int) *Test {
	e := s.Expect[line]
	t := &Test{Line: line, Point: e.Points[at], From: e.Points[at], Verdict: Unsure}
	if e.Trend != nil {
		t.From = e.Trend.From[at]
	}
	return t
}

// Tightest gives the test with the worst verdict and, among those, the least room. There must be one.
func Tightest(tests []*Test) *Test {
	return slices.MinFunc(tests, func(a, b *Test) int { return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), cmp.Compare(a.Room, b.Room)) })
}

// decide gives a test the verdict that results allow, with a chance alpha of its being wrong.
func (t *Test) decide(want scenarios.Expectation, from, at *look, alpha float64) {
	t.Before, t.Answer = from.answers[t.Line], at.answers[t.Line]
	last := from.last && at.last
	// Trials that all gave one value have no interval. A rare one might differ, so they count only at the last look.
	doubtful := func(e sim.Estimate) bool {
		return !e.Known() || e.Status == sim.Unreliable || e.Status == sim.Unvaried && !last
	}
	switch {
	case doubtful(t.Answer) || doubtful(t.Before):
		t.Verdict, t.Room = Unsure, 0
	case want.Trend != nil:
		t.Verdict, t.Room = follows(t.Before, t.Answer, want.Trend.Falls, from.Unresolved+at.Unresolved > 0, alpha)
	default:
		t.Verdict, t.Room = within(t.Answer, want, alpha), min(room(t.Answer, want.AtLeast, 1), room(t.Answer, want.AtMost, -1))
	}
	if t.Verdict == Holds { // rounding may have put it just outside
		t.Room = max(t.Room, 0)
	}
}

// rounding is the share of an exact answer by which floats may have moved it.
const rounding = 1e-11

func within(e sim.Estimate, want scenarios.Expectation, alpha float64) Verdict {
	if e.Exact {
		// A bound that is met exactly must not be missed by rounding; but nothing possible is as rare as 0.
		slack := rounding * math.Abs(e.Value)
		if e.Status == sim.Plain && e.Kind == ask.Chance && (want.AtMost == 0 || want.AtLeast == 1) {
			return Fails
		}
		if e.Value+slack < want.AtLeast || e.Value-slack > want.AtMost {
			return Fails
		}
		return Holds
	}
	switch low, high := e.Bounds(alpha); {
	case high < want.AtLeast || low > want.AtMost:
		return Fails
	case low >= want.AtLeast && high <= want.AtMost:
		return Holds
	}
	return Unsure
}

// room is Test.Room for a lower bound if side is 1, and an upper one if it is -1.
func room(e sim.Estimate, bound, side float64) float64 {
	inside := side * (e.Value - bound)
	switch {
	case math.IsInf(bound, 0), inside >= 0 && (bound == 0 || bound == 1 && e.Kind == ask.Chance): // no share of it says more
		return math.Inf(1)
	case bound == 0:
		return inside
	}
	return inside / math.Abs(bound)
}

// follows tests one step of a trend. Exact answers that left something unresolved are known to fewer digits.
func follows(before, after sim.Estimate, falls, unresolved bool, alpha float64) (Verdict, float64) {
	if falls {
		before, after = after, before
	}
	d, size := sim.Difference(after, before, alpha), max(math.Abs(before.Value), math.Abs(after.Value))
	slack, room := rounding*size, d.Value/cmp.Or(size, 1)
	if unresolved {
		slack *= 100
	}
	switch {
	case d.Low > slack:
		return Holds, room
	case d.High <= slack:
		return Fails, room
	}
	return Unsure, room
}
