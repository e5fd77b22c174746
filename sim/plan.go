package sim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"portent/rules/core/explore"
)

// A Plan takes one option at each choice of some decisions.
type Plan struct {
	*decisions
	values  []float64 // by node: the mean worth of going on from there
	gains   []float64 // the worth of each gain
	taken   []int32   // by node
	scale   float64   // the largest worth, either way
	ceiling float64
	outside []float64                             // by node: how likely the hopeful plan is to go on to what was not explored; nil if all was
	banned  func(n explore.Node, option int) bool // optional
}

var errNoBest = fmt.Errorf("%w under best play, which gains more each time round a loop; aim at something that has a limit", ErrEndless)

// For finds the play with the greatest mean worth. Ties go to the habit. It fails with ErrTooLarge if what was not
// explored could matter.
func (d *decisions) For(ctx context.Context, worth Worth) (*Plan, error) {
	p := d.newPlan(worth)
	d.graph.Pushes = d.pushes
	if err := p.findOutside(ctx, (*Plan).find); err != nil {
		return nil, err
	}
	if err := p.find(ctx); err != nil {
		return nil, err
	}
	if d.order.Loops() {
		p.preferHabits()
	}
	return p, nil
}

// newPlan gives one that has yet to be found.
func (d *decisions) newPlan(worth Worth) *Plan {
	g := d.graph
	p := &Plan{decisions: d, ceiling: worth.Ceiling, values: make([]float64, g.Len()), gains: make([]float64, g.Gains())}
	for i, n := range g.Ends() {
		p.values[n], p.scale = worth.Each[i], max(p.scale, math.Abs(worth.Each[i]))
	}
	for gain := range p.gains {
		for i, amount := range g.Gain(int32(gain)) {
			p.gains[gain] += float64(float64(amount) * worth.Each[len(g.Ends())+i])
		}
		p.scale = max(p.scale, math.Abs(p.gains[gain]))
	}
	if slices.Max(p.values) > p.ceiling || slices.Max(p.gains) > 0 { // as when a cost can be negative
		p.ceiling = math.Inf(1)
	}
	return p
}

// smallLoop is the most nodes in a loop that is solved alone, whatever is chosen in it.
const smallLoop = 200

// find improves on the habit, last choices first. In a loop that is policy iteration: it solves for the values of the plan
// so far, and improves it again.
func (p *Plan) find(ctx context.Context) error {
	d := p.decisions
	if p.taken = slices.Clone(d.habits); d.order.Loops() && copy(p.taken, d.latest) == 0 {
		p.makeEnd(func(explore.Node, int) bool { return true })
	}
	return p.improveAll(ctx)
}

// improveAll goes on from the options that are taken so far.
func (p *Plan) improveAll(ctx context.Context) error {
	d := p.decisions
	if d.order.LargestLoop() > smallLoop {
		return p.findAtOnce(ctx)
	}
	for nodes, isLoop := range d.order.Backward {
		if !isLoop {
			p.improve(nodes)
			continue
		}
		if err := p.iterate(ctx, nodes, func() error { return d.order.LoopValues(ctx, nodes, p.taken, p.values, p.gains) }); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// findAtOnce iterates on the whole graph. That is sorted again for each plan, whose own loops may be much smaller.
func (p *Plan) findAtOnce(ctx context.Context) error {
	d := p.decisions
	return p.iterate(ctx, d.order.Nodes, func() error {
		if !slices.Equal(d.latest, p.taken) {
			d.latest = slices.Clone(p.taken)
			d.sorted = d.graph.Sort(d.latest)
		}
		return d.sorted.Values(ctx, p.values, p.gains)
	})
}

// iterate improves the plan at some nodes until it cannot. Evaluate works out their values.
func (p *Plan) iterate(ctx context.Context, nodes []explore.Node, evaluate func() error) error {
	for rounds := 0; p.graph.Pushes > 0; rounds++ {
		if err := evaluate(); rounds > 0 && errors.Is(err, ErrEndless) {
			return errNoBest
		} else if err != nil {
			return err
		}
		if !p.improve(nodes) || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return ErrTooLarge
}

// improve works out the values of some nodes from those that follow them, taking any better option. It reports whether one was.
func (p *Plan) improve(nodes []explore.Node) (changed bool) {
	g := p.graph
	for _, n := range slices.Backward(nodes) {
		edges := g.Edges(n)
		if g.Kind(n) == explore.Choice {
			p.values[n] = p.worthOf(edges[p.taken[n]])
			for i, e := range edges {
				if worth := p.worthOf(e); worth > p.values[n] && p.better(n, worth, p.values[n]) && (p.banned == nil || !p.banned(n, i)) {
					p.taken[n], p.values[n], changed = int32(i), worth, true
				}
			}
		} else if edges != nil {
			p.values[n] = explore.Worth(edges, p.values, p.gains)
		}
	}
	return changed
}

func (p *Plan) worthOf(option explore.Edge) float64 {
	return p.values[option.To] + p.gains[option.Gain]
}

// better reports whether a exceeds b at a choice by more than rounding, or what lies unexplored beyond it, could explain.
func (p *Plan) better(n explore.Node, a, b float64) bool {
	return a-b > float64(1e-11*max(1e-3, math.Abs(a), math.Abs(b)))+float64(2*p.scale*p.outsideAt(n))
}

// preferHabits returns to the habit wherever it does as well, unless play would then go round for ever.
func (p *Plan) preferHabits() {
	g := p.graph
	asGood := func(n explore.Node, option int) bool { return !p.better(n, p.values[n], p.worthOf(g.Edges(n)[option])) }
	for _, n := range p.order.Nodes {
		if g.Kind(n) == explore.Choice && asGood(n, g.Habit(n)) {
			p.taken[n] = p.habits[n]
		}
	}
	p.makeEnd(asGood)
}

// makeEnd changes the plan wherever it could never end, to allowed options that can.
func (p *Plan) makeEnd(allowed func(n explore.Node, option int) bool) {
	g, ends := p.graph, make([]bool, len(p.taken))
	canEnd := func(e explore.Edge) bool { return ends[e.To] && e.To != explore.Unlisted }
	open := slices.Clone(p.order.Nodes)
	slices.Reverse(open)
	for stuck := false; len(open) > 0; {
		before := len(open)
		open = slices.DeleteFunc(open, func(n explore.Node) bool {
			edges := g.Taken(n, p.taken)
			if ends[n] = edges == nil || slices.ContainsFunc(edges, canEnd); !ends[n] && stuck && g.Kind(n) == explore.Choice {
				for option, e := range g.Edges(n) {
					if !ends[n] && canEnd(e) && allowed(n, option) {
						p.taken[n], ends[n] = int32(option), true
					}
				}
			}
			return ends[n]
		})
		if stuck && len(open) == before {
			return
		}
		stuck = len(open) == before
	}
}

// Value is the plan's mean worth.
func (p *Plan) Value() float64 { return p.values[explore.Start] }
