package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"portent/rules/core/budget"
	"portent/rules/core/limits"
	"portent/sim"
)

// By default a point gets no more than mostTrials, nor more than lastLookWork times a question's work at one look. Few
// points stay in doubt so long.
const (
	mostTrials   = 100_000_000
	lastLookWork = 4
)

// A look is what came of playing a point once, for all the expect lines that pick it.
type look struct {
	sim.Basis
	number  int            // from 0
	last    bool           // no other will tell more
	answers []sim.Estimate // by line
}

// A tester looks at points with ever more trials. All looks at all of a question's tests share one small chance of a
// wrong verdict.
type tester struct {
	*runner
	first, growth int64 // the trials of the first look, and how many times as many each later one has
	alpha         float64
	lines         [][]int // by point: the expect lines that need it
	latest        []*look // by point; nil until it is played
}

func (r *runner) newTester(first, growth int64) *tester {
	s := r.scenario
	t := &tester{runner: r, first: min(first, cmp.Or(r.maxTrials, limits.Trials)), growth: growth, lines: make([][]int, s.Size()), latest: make([]*look, s.Size())}
	looks := 2 + math.Floor(math.Log(max(1, float64(cmp.Or(r.maxTrials, mostTrials))/float64(t.first)))/math.Log(float64(growth)))
	t.alpha = falseAlarm / float64(countTests(r.Scenarios)) / (2 * looks) // a trend is tested after a look at either of its points
	for _, test := range allTests(linesOf(s)) {
		for _, point := range []int{test.From, test.Point} {
			if !slices.Contains(t.lines[point], test.Line) {
				t.lines[point] = append(t.lines[point], test.Line)
			}
		}
	}
	return t
}

// judge gives a test the verdict that the latest looks allow.
func (t *tester) judge(test *Test) {
	if from, at := t.latest[test.From], t.latest[test.Point]; from != nil && at != nil {
		test.decide(t.scenario.Expect[test.Line], from, at, t.alpha)
	}
}

// needs lists the points of a test that could tell more at a look.
func (t *tester) needs(test *Test, number int) (points []int) {
	for _, point := range slices.Compact([]int{test.From, test.Point}) {
		if seen := t.latest[point]; seen == nil || test.Verdict == Unsure && !seen.last && seen.number < number {
			points = append(points, point)
		}
	}
	return points
}

// trialsAt is the trials of a look, up to any that the question allows.
func (t *tester) trialsAt(number int) int64 {
	trials := float64(t.first) * math.Pow(float64(t.growth), float64(number))
	return int64(min(trials, float64(cmp.Or(t.maxTrials, max(t.first, mostTrials)))))
}

// prepare readies a point's job for a look.
func (t *tester) prepare(j *job, point, number int) error {
	j.Precision, j.Trials, j.AskedTallies = 0, t.trialsAt(number), t.Command == Search
	for _, line := range t.lines[point] {
		e := t.scenario.Expect[line]
		a, err := t.bind(*j, e.Ask)
		if err != nil {
			return j.point.BlameAt(e.Place, err)
		}
		j.Asks = append(j.Asks, a)
	}
	return nil
}

// newLook keeps what the tests need of a result.
func (t *tester) newLook(result *sim.Result, point, number int) *look {
	seen := &look{Basis: result.Basis, number: number, answers: make([]sim.Estimate, len(t.scenario.Expect))}
	for _, line := range t.lines[point] {
		seen.answers[line], _ = result.Answer(t.scenario.Expect[line].Ask)
	}
	nextTooLong := t.maxTrials == 0 && result.Work*budget.Work(t.growth) > lastLookWork*t.work()
	seen.last = result.Engine == sim.Exact || t.trialsAt(number+1) == result.Trials || nextTooLong
	return seen
}

// play takes a look at a point. After the first it only simulates.
func (t *tester) play(ctx context.Context, j job, point, number int) (*sim.Result, error) {
	if err := t.prepare(&j, point, number); err != nil {
		return nil, err
	}
	if seen := t.latest[point]; seen != nil {
		j.Engine = seen.Engine
	}
	result, err := t.run(ctx, j)
	if err == nil {
		t.latest[point] = t.newLook(result, point, number)
	}
	return result, err
}
