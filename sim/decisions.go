package sim

import (
	"context"
	"math"
	"slices"

	"portent/rules/core/ask"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

// decisions is the graph of a process with every option of every choice explored, not only the habit.
type decisions struct {
	graph   *explore.Graph
	job     Job
	aim     *ask.Ask
	folded  []int // the tallies that are in the states
	pushes  int   // the budget for each plan and each result
	order   *explore.Order
	habits  []int32        // by node
	latest  []int32        // the options of the last plan, from which to seek the next
	sorted  *explore.Order // by those options
	menus   menus          // once Options has listed them
	outside []float64      // by node: the greatest chance, under any play, of going on to what was not explored
}

// Decide gives use the play that makes an aim, which is among the job's asks, greatest or else least. It reports false,
// and no error, if the job's engine is to simulate, or if it is Auto and that or use proves too much work. The plan lasts
// until use returns, which must run no other job.
func (r *Runner) Decide(ctx context.Context, job Job, aim *ask.Ask, minimize bool, use func(*Plan) error) (solved bool, err error) {
	d := &decisions{job: job, aim: aim, folded: talliesIn(job, aim.Bent)}
	solved, err = r.trySolving(ctx, job, fold(job.Process, d.folded), true, func(g *explore.Graph) error {
		d.graph, d.pushes = g, g.Pushes
		if err := d.explore(ctx); err != nil {
			return err
		}
		worth, err := d.Worth(aim)
		if err != nil {
			return err
		}
		if minimize {
			worth = generic.Map(worth, func(w float64) float64 { return -w })
		}
		plan, err := d.For(ctx, worth)
		if err != nil {
			return err
		}
		return use(plan)
	})
	if solved {
		r.Advance(1)
	}
	return solved, err
}

// explore goes on until whatever is left out is out of reach of any play.
func (d *decisions) explore(ctx context.Context) error {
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
func (d *decisions) findOutside(ctx context.Context) error {
	const prize = 1e9 // so that the rarest chance that matters is not taken for a tie
	p := &Plan{decisions: d, values: make([]float64, d.graph.Len()), gains: make([]float64, d.graph.Gains())}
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

// Worth gives the value under an ask that has no condition of each ending, and then of one more of each tally. For
// takes it, or any weighted sum of such.
func (d *decisions) Worth(a *ask.Ask) ([]float64, error) {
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
func (d *decisions) Habit(ctx context.Context) (*Result, error) { return d.solve(ctx, d.habits) }

func (d *decisions) solve(ctx context.Context, taken []int32, lead ...explore.Edge) (*Result, error) {
	d.graph.Pushes = d.pushes
	chain, err := d.graph.Chain(ctx, taken, lead...)
	return refine(ctx, d.job, func(float64) (*explore.Chain, error) { return chain, err })
}

// Size is about the bytes of the graph.
func (d *decisions) Size() int { return d.graph.Size() }
