package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

func (w *Work) checkDials() error {
	if len(w.Dials) == 0 {
		return rules.Errorf("say which settings to vary, and the values to try")
	}
	if !slices.ContainsFunc(w.Scenarios, func(s *scenarios.Scenario) bool { return len(s.Expect) > 0 }) {
		return rules.Errorf("say what to aim at: a target for one setting, such as 65%%, or a scenario's goals, such as: expect: [{ask: success, at_least: 60%%}]")
	}
	if err := w.pickChecks(); err != nil {
		return err
	}
	for _, s := range w.Scenarios {
		for _, dial := range w.Dials {
			axis, err := tunedAxis(s, dial)
			if err != nil {
				return err
			}
			for _, e := range s.Expect {
				if e.Trend != nil && e.Trend.Param.Name == s.Axes[axis].Name {
					return e.Place.Errorf("this line compares values of %v, but each design would have only one; sweep it, and vary other settings",
						rules.Named(e.Trend.Param.Name))
				}
			}
		}
	}
	return nil
}

// search races the designs. If it is stopped once any has been played, it answers with what is known.
func (r *runner) search(ctx context.Context) (*Answer, error) {
	c := r.newRace()
	err := c.find(ctx)
	if c.Stopped = ctx.Err() != nil && c.anyPlayed(); c.Stopped {
		ctx, err = context.WithoutCancel(ctx), nil
	}
	if err != nil {
		return nil, err
	}
	if c.list(); len(c.Listed) == 0 {
		return nil, c.All[0].Refusal
	}
	const firstShare = 16 // of the work: its figures are only a start, and a user who has stopped the search waits for them
	first := &runner{Work: r.Work, cores: r.cores, scenario: r.scenario, share: firstShare}
	for i, dial := range c.Dials {
		first.scenario = first.scenario.Fix(first.scenario.Axis(dial.Name), c.Listed[0].At[i])
	}
	st, err := first.play(ctx)
	return &Answer{Study: st, Designs: c.Designs}, err
}

func (c *race) find(ctx context.Context) error {
	lines := indices(c.scenario.Expect)
	if err := c.sample(ctx, lines); err != nil {
		return err
	}
	if err := c.run(ctx, c.All, lines, func() bool { return false }); err != nil {
		return err
	}
	c.OutOfWork = c.outOfWork() && len(c.wanted(inDoubt(c.All), lines, math.MaxInt)) > 0
	if err := c.fillNearest(ctx, lines); err != nil || c.Count(Holds)+c.Count(Unsure) > 0 || c.Count(Fails) == 0 {
		return err
	}
	return c.findConflict(ctx, lines)
}

// ranked gives the designs that were not refused, the safest first.
func (c *race) ranked() []*Design {
	return generic.Sorted(slices.Values(c.All), safer)[:len(c.All)-c.Count(Refused)]
}

// list picks the designs to tell of, and gives each the tightest test of every line that it has been put to.
func (c *race) list() {
	lines := indices(c.scenario.Expect)
	c.Listed = c.ranked()
	c.Listed = c.Listed[:min(len(c.Listed), c.Count(Holds)+c.Count(Unsure)+NearestMisses)]
	for _, d := range c.Listed {
		d.Goals = make([]*Test, len(lines))
		for _, test := range c.testsOf(d, lines) {
			if c.latest[test.From] != nil && c.latest[test.Point] != nil {
				d.Goals[test.Line] = Tightest([]*Test{cmp.Or(d.Goals[test.Line], test), test})
			}
		}
	}
	c.Played = nil
	for _, seen := range c.latest {
		if seen != nil {
			c.Played = append(c.Played, &sim.Result{Basis: seen.Basis})
		}
	}
}

// tellSoFar gives the question's SoFar what is known.
func (c *race) tellSoFar() {
	if c.SoFar == nil {
		return
	}
	best := slices.MinFunc(c.All, safer)
	c.SoFar(Standing{Designs: c.Designs, Best: best, Stop: c.stopped})
}

func (c *race) anyPlayed() bool {
	return slices.ContainsFunc(c.latest, func(seen *look) bool { return seen != nil })
}

func (c *race) stopped() *Designs {
	own := *c
	own.Designs = new(*c.Designs)
	own.All, own.Stopped = generic.Map(c.All, func(d *Design) *Design { return new(*d) }), true
	if own.list(); len(own.Listed) == 0 || !c.anyPlayed() {
		return nil
	}
	return own.Designs
}

func safer(a, b *Design) int {
	digits := func(d *Design) float64 { return math.Round(d.Room / rounding / 100) } // so that equals keep their order
	return cmp.Or(cmp.Compare(a.Verdict, b.Verdict), cmp.Compare(digits(b), digits(a)))
}

func (r *runner) listDesigns() *Designs {
	s := r.scenario
	d := &Designs{Searched: s, All: []*Design{{}}}
	axes := generic.Map(r.Dials, func(dial scenarios.Text) int { return s.Axis(dial.Text) })
	for _, axis := range axes {
		var longer []*Design
		for _, design := range d.All {
			for i := range s.Axes[axis].Values {
				longer = append(longer, &Design{At: append(slices.Clip(design.At), i), Verdict: Unsure, Room: math.Inf(-1)})
			}
		}
		d.Dials, d.All = append(d.Dials, s.Axes[axis]), longer
	}
	for line, e := range s.Expect {
		for i, point := range e.Points {
			at := s.Point(point).At
			design := d.At(generic.Map(axes, func(axis int) int { return at[axis] }))
			design.tests = append(design.tests, [2]int32{int32(line), int32(i)})
		}
	}
	return d
}

// fillNearest plays the nearest misses at every site. Their known miss can only grow, so most designs need no more.
func (c *race) fillNearest(ctx context.Context, lines []int) error {
	const mostRounds = 50 // once the work is spent
	filled := map[*Design]bool{}
	for round := 0; round < mostRounds || !c.outOfWork(); round++ {
		misses := c.ranked()[c.Count(Holds)+c.Count(Unsure):]
		misses = slices.DeleteFunc(misses[:min(len(misses), NearestMisses)], func(d *Design) bool { return filled[d] })
		if len(misses) == 0 {
			break
		}
		if err := c.heat(ctx, misses, lines, openLooks-1, true); err != nil {
			return err
		}
		for _, d := range misses {
			filled[d] = true
		}
	}
	return nil
}

// findConflict leaves out each expect line in turn, for good if every design still fails.
func (c *race) findConflict(ctx context.Context, all []int) error {
	lines := all
	for line := range slices.Backward(all) {
		rest := slices.Delete(slices.Clone(lines), line, line+1)
		designs := generic.Map(c.ranked(), func(d *Design) *Design { return &Design{tests: d.tests} })
		met := func() bool { return slices.ContainsFunc(designs, func(d *Design) bool { return d.Verdict == Holds }) }
		if err := c.run(ctx, designs, rest, met); err != nil {
			return err
		}
		if !met() && len(inDoubt(designs)) == 0 {
			lines = rest
		}
	}
	c.Conflict = lines
	return nil
}
