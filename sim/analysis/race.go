package analysis

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// A race gives every design a few trials, and more only to those still in doubt.
const (
	firstHeat  = 500 // trials
	heatGrowth = 4
	openLooks  = 2 // that every design in doubt gets, before the likeliest are taken to the end
	batchSize  = 8 // of designs that are taken to the end together, or that show which points drop the most
	searchWork = 6 // times a question's work, past which no more are begun
)

// A race tests designs. A site is where a point stands in the sweep apart from the dials, so each design has a point at each.
type race struct {
	*tester
	*Designs
	axes    []int // the dials'
	sites   map[int]*site
	refusal map[int]error // by point
	spent   budget.Work
}

func (r *runner) newRace() *race {
	first := int64(firstHeat)
	if slices.ContainsFunc(r.scenario.Variants, func(v *scenarios.Variant) bool { return r.scenario.Player(v).Best() }) {
		first = firstCheck // they cost little beside finding how to play
	}
	c := &race{tester: r.newTester(first, heatGrowth), Designs: r.listDesigns(), sites: map[int]*site{}, refusal: map[int]error{}}
	c.axes = generic.Map(c.Dials, func(dial scenarios.Axis) int { return r.scenario.Axis(dial.Name) })
	return c
}

func (c *race) outOfWork() bool { return c.maxTrials == 0 && c.spent > searchWork*c.work() }

// testsOf gives a design's tests of some expect lines, each with the verdict that is known.
func (c *race) testsOf(d *Design, lines []int) (tests []*Test) {
	for _, at := range d.tests {
		if slices.Contains(lines, int(at[0])) {
			test := newTest(c.scenario, int(at[0]), int(at[1]))
			c.judge(test)
			tests = append(tests, test)
		}
	}
	return tests
}

// weigh gives a design the verdict that is known on some lines.
func (c *race) weigh(d *Design, lines []int) {
	d.Verdict, d.Room, d.Failed = Holds, math.Inf(1), nil
	played := false
	for _, test := range c.testsOf(d, lines) {
		if d.Refusal = cmp.Or(c.refusal[test.From], c.refusal[test.Point]); d.Refusal != nil {
			d.Verdict, d.Room, d.Failed = Refused, math.Inf(-1), nil
			return
		}
		if d.Verdict = max(d.Verdict, test.Verdict); c.latest[test.From] != nil && c.latest[test.Point] != nil {
			d.Room, played = min(d.Room, test.Room), true
		}
		if test.Verdict == Fails && !slices.Contains(d.Failed, test.Line) {
			d.Failed = append(d.Failed, test.Line)
		}
	}
	if !played && d.Verdict == Unsure {
		d.Room = math.Inf(-1)
	}
}

// wanted lists, by site, the points of some designs that could tell more at a look.
func (c *race) wanted(designs []*Design, lines []int, number int) map[*site][]int {
	bySite := map[*site][]int{}
	for _, d := range designs {
		for _, test := range c.testsOf(d, lines) {
			for _, point := range c.needs(test, number) {
				if s := c.siteOf(point); c.refusal[point] == nil {
					bySite[s] = append(bySite[s], point)
				}
			}
		}
	}
	for s, points := range bySite {
		bySite[s] = slices.Compact(slices.Sorted(slices.Values(points)))
	}
	return bySite
}

// heat takes one look at each site that some designs need, the one that has dropped the most first. A design that is
// dropped at one is not played at the next, unless all is set.
func (c *race) heat(ctx context.Context, designs []*Design, lines []int, number int, all bool) error {
	sites := generic.Sorted(maps.Keys(c.wanted(designs, lines, number)), func(a, b *site) int {
		return cmp.Or(cmp.Compare(b.dropRate(), a.dropRate()), cmp.Compare(a.number, b.number))
	})
	for _, s := range sites {
		if !all {
			designs = inDoubt(designs)
		}
		points := c.wanted(designs, lines, number)[s]
		err := c.lookAt(ctx, s, points, number)
		for _, d := range designs {
			failed := len(d.Failed)
			c.weigh(d, lines)
			s.dropped += rules.Count(len(d.Failed) > failed)
		}
		if s.tried += len(points); err != nil {
			return err
		}
		c.tellSoFar()
	}
	return nil
}

func inDoubt(designs []*Design) []*Design {
	return slices.DeleteFunc(slices.Clone(designs), func(d *Design) bool { return d.Verdict != Unsure })
}

// run tests some designs on some lines, until each has a verdict or the work is spent, or enough says so.
func (c *race) run(ctx context.Context, designs []*Design, lines []int, enough func() bool) error {
	for _, d := range designs {
		c.weigh(d, lines)
	}
	for number := range openLooks {
		if err := c.heat(ctx, inDoubt(designs), lines, number, false); err != nil || c.outOfWork() || enough() {
			return err
		}
	}
	for batch := range slices.Chunk(generic.Sorted(slices.Values(inDoubt(designs)), safer), batchSize) {
		for number, going := openLooks, true; going; number++ {
			if c.outOfWork() || enough() {
				return nil
			}
			if err := c.heat(ctx, inDoubt(batch), lines, number, false); err != nil {
				return err
			}
			going = len(c.wanted(inDoubt(batch), lines, math.MaxInt)) > 0
		}
	}
	return nil
}

// sample plays a few designs, spread over all, at every site, to learn which sites drop the most.
func (c *race) sample(ctx context.Context, lines []int) error {
	var few []*Design
	for i := range min(batchSize, len(c.All)) {
		few = append(few, c.All[(2*i+1)*len(c.All)/(2*min(batchSize, len(c.All)))])
	}
	return c.heat(ctx, few, lines, 0, true)
}
