package sim

import (
	"context"
	"errors"
	"maps"
	"slices"

	"portent/rules/core/budget"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

// A Guide is good play, exact or learned, that can judge other play. The deciders that it is given must be safe for
// concurrent use.
type Guide interface {
	// Review follows a way of deciding or, for nil, its own.
	Review(ctx context.Context, decide Decider) (*Review, error)
	// Instead answers the job's asks for a way of deciding. It returns ErrEndless if such play may never end, and
	// ErrTooLarge if it goes where the guide did not look.
	Instead(ctx context.Context, decide Decider) (*Result, error)
	// Following gives a way of deciding as a policy that knows what the guide does.
	Following(decide Decider) *Policy
}

// A Review is the cases that some play meets, or a fair sample of them.
type Review struct {
	Cases []ReviewedCase
	// Loss is the sum of what its decisions lose in a mean resolution, which is how far it falls short of the guide.
	Loss    float64
	Endless bool // some resolutions were cut short
}

// A ReviewedCase has the option that the play takes.
type ReviewedCase struct {
	Case
	Visits float64   // in a mean resolution, by it and by those that it stands for
	Losses []float64 // by option: what it loses beside the guide's, with the guide's play after both
}

const (
	reviewedCases = 3000    // about the most in a review
	smallGraph    = 1 << 21 // bytes, past which a review samples a graph
)

// thin calls keep for about reviewedCases of some visits, and for each that is more than its share of them. The visits
// that it gives have nearly the same sum.
func thin(visits []float64, keep func(i int, visits float64)) {
	share, passed := 0.0, 0.0
	if len(visits) > reviewedCases {
		for _, v := range visits {
			share += v / reviewedCases
		}
	}
	for i, v := range visits {
		if v >= share {
			keep(i, v)
		} else if passed += v; passed >= share {
			keep(i, share)
			passed -= share
		}
	}
}

// under gives the options that a way of deciding takes, wherever it leads, and the choices at which it does.
func (p *Plan) under(ctx context.Context, decide Decider) (taken []int32, choices []explore.Node) {
	g, taken := p.graph, slices.Clone(p.taken)
	for n := range g.Reachable(explore.Start, func(n explore.Node) []explore.Edge { return g.Taken(n, taken) }) {
		if g.Kind(n) == explore.Choice && ctx.Err() == nil {
			taken[n], choices = p.optionAt(n, decide), append(choices, n)
		}
	}
	return taken, choices
}

func (p *Plan) optionAt(n explore.Node, decide Decider) int32 {
	if decide == nil {
		return p.taken[n]
	}
	return int32(decide(p.caseAt(n)))
}

// Instead implements Guide, exactly.
func (p *Plan) Instead(ctx context.Context, decide Decider) (*Result, error) {
	taken, _ := p.under(ctx, decide)
	return p.solve(ctx, taken)
}

// Following implements Guide.
func (p *Plan) Following(decide Decider) *Policy {
	return &Policy{Tallies: p.folded, New: func() Decider { return decide }}
}

// A route is the options that some play takes in a graph, and how often it comes to each choice.
type route struct {
	taken   []int32 // by node
	choices []explore.Node
	visits  []float64 // for each of those
	endless bool
}

// route is exact in a small graph.
func (p *Plan) route(ctx context.Context, decide Decider) (route, error) {
	g := p.graph
	if g.Size() > smallGraph {
		return p.walk(decide), ctx.Err()
	}
	taken, choices := p.under(ctx, decide)
	g.Pushes = p.pushes
	chain, err := g.Chain(ctx, taken)
	if errors.Is(err, ErrEndless) || errors.Is(err, ErrTooLarge) {
		return p.walk(decide), ctx.Err()
	}
	if err != nil {
		return route{}, err
	}
	return route{taken: taken, choices: choices, visits: generic.Map(choices, chain.Visits)}, nil
}

// walk estimates a route from trials in the graph.
func (p *Plan) walk(decide Decider) route {
	const mostMoves, longestTrial = 400_000, 50_000
	g, r := p.graph, route{taken: slices.Clone(p.taken)}
	streams := newStreams(0, "review") // not the job's seed, on which no exact answer depends
	d, counts, trials := dice{streams.block(0)}, map[explore.Node]float64{}, 0.0
	for moves := 0; moves < mostMoves && len(counts) < 4*reviewedCases; trials++ {
		n := explore.Start
		for last := moves + longestTrial; moves < last && len(g.Edges(n)) > 0; moves++ {
			if g.Kind(n) == explore.Choice {
				if counts[n]++; counts[n] == 1 {
					r.taken[n] = p.optionAt(n, decide)
				}
			}
			edges := g.Taken(n, r.taken)
			for left := d.uniform(); len(edges) > 1 && left >= edges[0].P; edges = edges[1:] {
				left -= edges[0].P
			}
			n = edges[0].To
		}
		moves, r.endless = moves+1, r.endless || len(g.Edges(n)) > 0
	}
	r.choices = slices.Sorted(maps.Keys(counts))
	r.visits = generic.Map(r.choices, func(n explore.Node) float64 { return counts[n] / trials })
	return r
}

// Review implements Guide.
func (p *Plan) Review(ctx context.Context, decide Decider) (*Review, error) {
	r, err := p.route(ctx, decide)
	if err != nil {
		return nil, err
	}
	loss := func(n explore.Node, option explore.Edge) float64 {
		if worth := p.worthOf(option); p.better(n, p.values[n], worth) {
			return p.values[n] - worth
		}
		return 0
	}
	g, review := p.graph, &Review{Endless: r.endless}
	for i, n := range r.choices {
		review.Loss += float64(r.visits[i] * loss(n, g.Edges(n)[r.taken[n]]))
	}
	thin(r.visits, func(i int, visits float64) {
		n := r.choices[i]
		c := ReviewedCase{p.caseAt(n), visits, generic.Map(g.Edges(n), func(e explore.Edge) float64 { return loss(n, e) })}
		c.Value = int(r.taken[n])
		review.Cases = append(review.Cases, c)
	})
	return review, nil
}

// Instead implements Guide, on fresh trials.
func (l *Learned) Instead(ctx context.Context, decide Decider) (*Result, error) {
	return l.Score(ctx, l.Following(decide).Playing(l.scoring.Process), "instead", 1)
}

// Following implements Guide.
func (l *Learned) Following(decide Decider) *Policy {
	return &Policy{Tallies: l.learner.tallies, New: func() Decider { return decide }}
}

// Review implements Guide. Its losses are only as good as what was learned.
func (l *Learned) Review(ctx context.Context, decide Decider) (*Review, error) {
	const share = 64 // divides the job's work
	own, review := l.learner, &Review{}
	var met []ReviewedCase
	j := own.newJudge()
	t := newTrier(ctx, own, func(c Case) int {
		sum := j.weigh(c)
		if c.Value = preferred(j.advantages, c.Habit); decide != nil {
			c.Value = decide(c)
		}
		most := slices.Max(j.advantages)
		losses := generic.Map(j.advantages, func(a float64) float64 { return own.worth(sum) - own.worth(sum+a-most) })
		c.Before = slices.Clone(c.Before)
		met = append(met, ReviewedCase{Case: c, Losses: losses})
		return c.Value
	})
	defer t.machine.Release()
	trials := 0.0
	for t.generator = own.streams.block(-2); t.work < min(own.job.Work, budget.Usual)/share && len(met) < 8*reviewedCases; trials++ {
		if _, err := t.play(ctx); errors.Is(err, errTooLong) {
			review.Endless = true
		} else if err != nil {
			return nil, err
		}
	}
	for _, c := range met {
		review.Loss += c.Losses[c.Value] / trials
	}
	thin(slices.Repeat([]float64{1 / trials}, len(met)), func(i int, visits float64) {
		met[i].Visits = visits
		review.Cases = append(review.Cases, met[i])
	})
	return review, nil
}
