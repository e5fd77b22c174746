package analysis

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"portent/rules/core/ask"
	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim"
)

// A simulated test starts with firstLook trials unless the scenario says how many, and doubles them until it can tell.
// By default it stops at lastLook, or when it has spent lastLookWork times a question's work: few points stay in doubt
// so long. In a search many do, and each gets only a share.
const (
	firstLook    = 20_000
	lastLook     = 100_000_000
	lastLookWork = 4
	searchShare  = 20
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

// A tester plays the points of some tests, each once for all its lines, and no further than a verdict needs.
// All looks at all of a question's tests share one small chance of a wrong verdict.
type tester struct {
	*runner
	points map[int]*testedPoint
	alpha  float64 // for each test
}

type testedPoint struct {
	lines       []int
	result      *sim.Result // nil until it is played
	look, looks int         // the latest from 0, and how many there can be
	most        int64       // the trials of the last
}

func (r *runner) newTester(tests []*Test) *tester {
	t := &tester{r, map[int]*testedPoint{}, falseAlarm / float64(countTests(r.Scenarios))}
	for _, test := range tests {
		for _, i := range []int{test.From, test.Point} {
			if t.points[i] == nil {
				t.points[i] = &testedPoint{}
			}
			if p := t.points[i]; !slices.Contains(p.lines, test.Line) {
				p.lines = append(p.lines, test.Line)
			}
		}
	}
	return t
}

// judge gives tests their verdicts. If told to stop, it does so at the first that fails, and returns it.
func (t *tester) judge(ctx context.Context, tests []*Test, stop bool) (*Test, error) {
	for look := 0; len(tests) > 0; look++ {
		var open []*Test
		for _, test := range tests {
			if err := cmp.Or(t.reach(ctx, test.From, look), t.reach(ctx, test.Point, look)); err != nil {
				return nil, err
			}
			from, at := t.points[test.From], t.points[test.Point]
			looks := max(from.looks, at.looks)
			last := look == looks-1
			if test.decide(t.scenario.Expect[test.Line], from.result, at.result, t.alpha/float64(looks), last); stop && test.Verdict == Fails {
				return test, nil
			}
			if test.Verdict == Unsure && !last {
				open = append(open, test)
			}
		}
		tests = open
	}
	return nil, nil
}

// reach plays a point up to a look, unless it has had its last.
func (t *tester) reach(ctx context.Context, point, look int) error {
	p := t.points[point]
	if p.result != nil && p.look >= min(look, p.looks-1) {
		return nil
	}
	j, err := t.job(ctx, t.scenario.Point(point), nil, nil)
	if err != nil {
		return err
	}
	if p.result == nil {
		_, err = t.firstLook(ctx, p, j)
		return err
	}
	p.look, j.Engine = look, p.result.Engine
	return t.playFor(ctx, p, &j, min(p.most, 2*p.result.Trials))
}

func (t *tester) firstLook(ctx context.Context, p *testedPoint, j job) (*sim.Result, error) {
	p.looks, p.most = 1, t.maxTrials
	err := t.playFor(ctx, p, &j, min(cmp.Or(j.Trials, firstLook), cmp.Or(p.most, limits.Trials)))
	if err != nil || p.result.Engine == sim.Exact {
		return p.result, err
	}
	if p.most == 0 {
		if j.Work = lastLookWork * t.work(); t.Command == Search {
			j.Work = j.Work.Share(searchShare)
		}
		most, err := j.Affordable(ctx, lastLook)
		if err != nil {
			return nil, j.point.Blame(err)
		}
		p.most = max(most, j.Trials)
	}
	p.looks = bits.Len64(uint64((p.most-1)/j.Trials)) + 1
	return p.result, nil
}

func (t *tester) playFor(ctx context.Context, p *testedPoint, j *job, trials int64) (err error) {
	for _, line := range p.lines {
		e := t.scenario.Expect[line]
		a, err := t.bind(*j, e.Ask)
		if err != nil {
			return j.point.BlameAt(e.Place, err)
		}
		j.Asks = append(j.Asks, a)
	}
	j.Precision, j.Trials = 0, trials
	p.result, err = t.run(ctx, *j)
	return err
}

// decide gives a test the verdict that results allow, with a chance alpha of its being wrong.
func (t *Test) decide(want scenarios.Expectation, from, at *sim.Result, alpha float64, last bool) {
	t.Before, _ = from.Answer(want.Ask)
	t.Answer, _ = at.Answer(want.Ask)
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
