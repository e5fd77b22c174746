package sim

import (
	"context"
	"math"

	"portent/rules/core/explore"
)

// decisions is the graph of a process with every option of every choice explored, not only the habit.
type decisions struct {
	graph  *explore.Graph
	job    Job
	aim    Aim
	folded []int // the tallies that are in the states
	pushes int   // the budget for each plan and each result
	order  *explore.Order
	habits []int32        // by node
	latest []int32        // the options of the last plan, from which to seek the next
	sorted *explore.Order // by those options
	menus  menus          // once Options has listed them
}

// Decide gives use the play that makes the most of an aim, which is among the job's asks. It reports false,
// and no error, if the job's engine is to simulate, or if it is Auto and that or use proves too much work. The plan lasts
// until use returns, which must run no other job.
func (r *Runner) Decide(ctx context.Context, job Job, aim Aim, use func(*Plan) error) (solved bool, err error) {
	d := &decisions{job: job, aim: aim, folded: talliesIn(job, aim.Bent)}
	solved, err = r.trySolving(ctx, job, fold(job.Process, d.folded), true, func(g *explore.Graph) error {
		d.graph, d.pushes = g, g.Pushes
		plan, err := d.explore(ctx)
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

// explore goes on until what is left out cannot matter, and gives the best plan. While the graph is small, that is until
// no play at all can get there.
func (d *decisions) explore(ctx context.Context) (*Plan, error) {
	const firstChance, smallShare = 1e-16, 4
	g, widened := d.graph, true
	for least := firstChance; ; {
		progress, err := g.Explore(ctx, least)
		if err != nil {
			return nil, err
		}
		if !progress && !widened || g.Pushes <= 0 || g.Likeliest() > maxUnresolved {
			return nil, g.TooLarge()
		}
		d.sort()
		worth, err := d.Worth(d.aim)
		if err != nil {
			return nil, err
		}
		if g.Closed() {
			return d.For(ctx, worth)
		}
		hoped := worth
		if g.Size() < g.Bytes/smallShare && d.pushes-g.Pushes < d.pushes/smallShare {
			hoped.Ceiling = math.Inf(1)
		}
		plays, left, err := d.testingPlays(ctx, hoped)
		if err != nil {
			return nil, err
		}
		if left <= maxUnresolved/2 {
			return d.For(ctx, worth)
		}
		g.Follow(plays)
		least = max(min(firstChance, 1e-4*g.Likeliest()), math.SmallestNonzeroFloat64)
		widened = d.order.Loops() && g.Widen()
	}
}

func (d *decisions) sort() {
	g := d.graph
	d.order, d.habits, d.latest = g.Sort(nil), make([]int32, g.Len()), nil
	for _, n := range d.order.Nodes {
		if g.Kind(n) == explore.Choice {
			d.habits[n] = int32(g.Habit(n))
		}
	}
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
