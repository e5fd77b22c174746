package sim

import (
	"context"
	"math"
	"slices"

	"portent/rules/core/ask"
	"portent/rules/core/explore"
)

// Decisions is the graph of a process with every option of every choice explored, not only the habit.
type Decisions struct {
	graph   *explore.Graph
	job     Job
	folded  []int // the tallies that are in the states
	pushes  int   // the budget for each plan and each result
	order   *explore.Order
	habits  []int32        // by node
	latest  []int32        // the options of the last plan, from which to seek the next
	sorted  *explore.Order // by those options
	menus   menus          // once Options has listed them
	outside []float64      // by node: the greatest chance, under any play, of going on to what was not explored
}

// Decide explores a job's decisions, so that use can find the best play for aim, or for asks that bend no more tallies
// than it does. It reports false, and no error, if the job's engine is to simulate, or if it is Auto and that or use
// proves too much work. The decisions last until use returns, which must run no other job.
func (r *Runner) Decide(ctx context.Context, job Job, aim *ask.Ask, use func(*Decisions) error) (solved bool, err error) {
	d := &Decisions{job: job, folded: talliesIn(job, aim.Bent)}
	solved, err = r.trySolving(ctx, job, fold(job.Process, d.folded), true, func(g *explore.Graph) error {
		d.graph, d.pushes = g, g.Pushes
		if err := d.explore(ctx); err != nil {
			return err
		}
		return use(d)
	})
	if solved {
		r.Advance(1)
	}
	return solved, err
}

// explore goes on until whatever is left out is out of reach of any play.
func (d *Decisions) explore(ctx context.Context) error {
	g, widened := d.graph, true
	for least := 1e-16; ; least = max(1e-4*g.Likeliest(), math.SmallestNonzeroFloat64) {
		progress, err := g.Explore(ctx, least)
		if err != nil {
			return err
		}
		if !progress && !widened || g.Likeliest() > maxUnresolved {
			return g.TooLarge()
		}
		d.order, d.habits, d.outside = g.Sort(nil), make([]int32, g.Len()), make([]float64, g.Len())
		for _, n := range d.order.Nodes {
			if g.Kind(n) == explore.Choice {
				d.habits[n] = int32(g.Habit(n))
			}
		}
		if g.Closed() {
			return nil
		}
		if err := d.findOutside(ctx); err != nil || d.outside[explore.Start] <= maxUnresolved/2 {
			return err
		}
		widened = d.order.Loops() && g.Widen()
	}
}

// findOutside finds the play that is likeliest to leave what was explored.
func (d *Decisions) findOutside(ctx context.Context) error {
	const prize = 1e9 // so that the rarest chance that matters is not taken for a tie
	p := &Plan{d: d, values: make([]float64, d.graph.Len()), gains: make([]float64, d.graph.Gains())}
	for _, n := range d.order.Nodes {
		if n == explore.Unlisted || d.graph.Kind(n) == explore.State && d.graph.Edges(n) == nil {
			p.values[n] = prize
		}
	}
	err := p.find(ctx)
	for n, value := range p.values {
		d.outside[n] = value / prize
	}
	d.latest = nil
	return err
}

// Worth gives the value under an ask that has no condition of each ending, and then of one more of each tally. Best
// takes it, or any weighted sum of such.
func (d *Decisions) Worth(a *ask.Ask) ([]float64, error) {
	g, row := d.graph, make([]float64, len(d.job.Process.Measures))
	var worth []float64
	for _, n := range g.Ends() {
		measures := g.Measures(n)
		for i := range row {
			row[i] = float64(measures[i])
		}
		for i, tally := range d.folded {
			row[tally] = float64(measures[len(row)+i])
		}
		value, _, err := a.Eval(row)
		if err != nil {
			return nil, err
		}
		worth = append(worth, value)
	}
	for _, tally := range g.Tallies {
		if slices.Contains(d.folded, tally) || len(g.Ends()) == 0 {
			worth = append(worth, 0)
		} else {
			worth = append(worth, weight(a, row, tally))
		}
	}
	return worth, nil
}

// Habit answers the job's asks exactly, for play that follows the habit.
func (d *Decisions) Habit(ctx context.Context) (*Result, error) { return d.solve(ctx, d.habits) }

func (d *Decisions) solve(ctx context.Context, taken []int32, lead ...explore.Edge) (*Result, error) {
	d.graph.Pushes = d.pushes
	chain, err := d.graph.Chain(ctx, taken, lead...)
	return refine(ctx, d.job, func(float64) (*explore.Chain, error) { return chain, err })
}

// Size is about the bytes of the graph.
func (d *Decisions) Size() int { return d.graph.Size() }
