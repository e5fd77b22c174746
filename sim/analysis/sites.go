package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
	"portent/sim"
)

// A site has the points that differ only in the dials.
type site struct {
	number         int // that of its first point
	tried, dropped int
	hardAt         int // the latest look at which one of its points was too much work to solve, plus 1

	untouched []bool           // by dial, at the latest point that was played; nil before any
	kinds     [][]bool         // every value that untouched has had
	shared    map[string]*look // by the dials that were touched
}

func (s *site) dropRate() float64 { return float64(s.dropped) / float64(1+s.tried) }

func (c *race) siteOf(point int) *site {
	at := c.scenario.Point(point).At
	for _, axis := range c.axes {
		at[axis] = 0
	}
	number := c.scenario.Index(point/c.scenario.Grid(), at)
	if c.sites[number] == nil {
		c.sites[number] = &site{number: number, shared: map[string]*look{}}
	}
	return c.sites[number]
}

// alike gives the same text for points of a site that differ only in some untouched dials, and are asked the same.
func (c *race) alike(point int, untouched []bool) string {
	at := c.scenario.Point(point).At
	for dial, axis := range c.axes {
		if untouched[dial] {
			at[axis] = -1
		}
	}
	return fmt.Sprint(at, c.lines[point])
}

// borrow gives a point another's look, if that holds for it too, and reports whether it did.
func (c *race) borrow(s *site, point, number int) bool {
	for _, untouched := range s.kinds {
		if seen := s.shared[c.alike(point, untouched)]; seen != nil && (seen.last || seen.number >= number) {
			c.latest[point] = seen
			return true
		}
	}
	return false
}

// lookAt takes a look at some points of a site. One goes first, to show whether solving is worth trying; and then only one
// of those that seem alike, which the others borrow from if they prove to be.
func (c *race) lookAt(ctx context.Context, s *site, points []int, number int) error {
	for first := true; ; first = false {
		points = slices.DeleteFunc(points, func(point int) bool { return c.refusal[point] != nil || c.borrow(s, point, number) })
		if len(points) == 0 {
			return nil
		}
		wave := points[:1]
		if !first && s.untouched != nil {
			wave = c.unlike(points, s.untouched)
		} else if !first {
			wave = points[:min(len(points), batchSize)]
		}
		played := make([]*sighting, len(wave))
		err := c.cores.Each(ctx, len(wave), func(ctx context.Context, i int) (err error) {
			played[i], err = c.sight(ctx, wave[i], number, s.hardAt <= number)
			return err
		})
		for i, one := range played {
			if one != nil {
				c.record(s, wave[i], one, first)
			}
		}
		if err != nil {
			return err
		}
		c.tellSoFar()
	}
}

// unlike picks the first of each set of points that seem alike, up to as many as are worth waiting for.
func (c *race) unlike(points []int, untouched []bool) []int {
	const most = 64
	var picked generic.Distinct[string, int]
	for i := 0; i < len(points) && len(picked.List) < most; i++ {
		picked.Add(c.alike(points[i], untouched), points[i])
	}
	return picked.List
}

// A sighting is what came of one point.
type sighting struct {
	*look
	refusal   error
	work      budget.Work
	untouched []bool // by dial
}

func (c *race) record(s *site, point int, one *sighting, first bool) {
	if one.refusal != nil {
		c.refusal[point] = one.refusal
		return
	}
	c.spent, s.untouched, s.shared[c.alike(point, one.untouched)] = c.spent+one.work, one.untouched, one.look
	if !slices.ContainsFunc(s.kinds, func(kind []bool) bool { return slices.Equal(kind, one.untouched) }) {
		s.kinds = append(s.kinds, one.untouched)
	}
	if first && one.Engine != sim.Exact {
		s.hardAt = one.number + 1
	}
}

// sight plays a point. It may first try to solve it, with about the work that the look's trials would take.
func (c *race) sight(ctx context.Context, point, number int, solving bool) (*sighting, error) {
	j, err := c.job(ctx, c.scenario.Point(point), nil, nil)
	var result *sim.Result
	if err == nil {
		err = c.prepare(&j, point, number)
	}
	if err == nil {
		c.setWork(ctx, &j, solving)
		result, err = c.runner.run(ctx, j)
	}
	if fault, ok := errors.AsType[*rules.Error](err); ok && fault.Remedy == rules.NoRemedy && ctx.Err() == nil {
		return &sighting{refusal: err}, nil
	} else if err != nil {
		return nil, err
	}
	one := &sighting{look: c.newLook(result, point, number), work: result.Work}
	shares := j.Process.Untouched != nil && !slices.ContainsFunc(j.Asks, func(a *ask.Ask) bool { return a.NamesParam })
	if j.best != nil && result.Engine != sim.Exact { // its play may have been found by an earlier look
		shares, one.work = false, one.work+j.Work
	}
	for _, dial := range c.Dials {
		one.untouched = append(one.untouched, shares && j.Process.Untouched(dial.Name))
	}
	return one, nil
}

// setWork gives a look's job its work. Good play gets what it would in a check of one design, since less would find worse play.
func (c *race) setWork(ctx context.Context, j *job, solving bool) {
	const solvingOdds = 4 // times the work of the trials: solving gets half, and ends all doubt
	if j.best != nil {
		j.Work = c.ownWork().Share(c.scenario.Size() / len(c.All))
	} else if j.Work = j.WorkOfTrials(ctx) * solvingOdds; j.Engine == sim.Auto && !solving {
		j.Engine = sim.Simulate
	}
}
