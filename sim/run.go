// Package sim holds the engines that play a mechanic, and the statistics of their results. It knows no game.
package sim

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/budget"
	"portent/rules/core/explore"
	"portent/rules/core/limits"
)

// An Engine is a way to get results.
type Engine int

// The engines.
const (
	Simulate Engine = iota // play every trial, by table look-up inside the explored graph
	Direct                 // play every trial by stepping the rules
	Exact                  // push probability through the graph
	Auto                   // Exact, or Simulate where that is much less work
)

// DefaultTrials is for one point.
const DefaultTrials = 1_000_000

const mostWorkers = 64

// ErrTooLarge means that a process is too much work to solve exactly.
var ErrTooLarge = explore.ErrTooLarge

// ErrEndless means that some resolutions go on for ever, or seem to.
var ErrEndless = explore.ErrEndless

var errTooLong = fmt.Errorf("%w: a resolution took more than %d steps", ErrEndless, limits.Steps)

// A Job is one process to play, and what to ask of it.
type Job struct {
	Process *rules.Process
	Asks    []*ask.Ask
	Key     string // names the point; with the seed it picks the random streams, so that points are independent

	Engine Engine
	Seed   uint64
	Trials int64 // 0 is DefaultTrials or, under Auto, as many of those as Work buys
	// Precision, if positive, replaces Trials with enough for that half-width in the first Headlines of Asks.
	Precision float64
	Headlines int
	// Work is its share of a command's budget: half for trying to solve it under Auto, and half for the trials.
	// 0 is budget.Usual.
	Work budget.Work
	// AskedTallies leaves empty, in an exact result, the distribution of each tally that no ask reads.
	AskedTallies bool

	combinations []combination
}

// A Runner shares a number of cores among jobs. The zero Runner uses them all. No result depends on the number.
type Runner struct {
	Workers int
	// Progress, if set, is told of each further share of a job that is done. It is called from many goroutines.
	Progress func(jobs float64)

	busy atomic.Int64 // cores at work
}

func (r *Runner) workers() int {
	if r.Workers > 0 {
		return min(r.Workers, mostWorkers)
	}
	return min(runtime.GOMAXPROCS(0), mostWorkers)
}

// borrow takes an idle core if there is one. The caller gives it back with r.busy.Add(-1).
func (r *Runner) borrow() bool {
	busy := r.busy.Load()
	return busy < int64(r.workers()) && r.busy.CompareAndSwap(busy, busy+1)
}

// allow starts a job's allowance of memory. While the job waits for more, its core may help another.
func (r *Runner) allow(ctx context.Context) (context.Context, *budget.Allowance) {
	ctx, allowed := budget.Allow(ctx)
	allowed.Waiting = func(waiting bool) { r.busy.Add(int64(1 - 2*rules.Count(waiting))) }
	return ctx, allowed
}

// parallel calls work on this core and on those that are idle, up to most in all, and waits for them.
func (r *Runner) parallel(most int, work func(core int)) {
	var group sync.WaitGroup
	for core := 1; core < most && r.borrow(); core++ {
		group.Go(func() {
			defer r.busy.Add(-1)
			work(core)
		})
	}
	work(0)
	group.Wait()
}

// Advance tells Progress of jobs that are done, or that will not be needed.
func (r *Runner) Advance(jobs float64) {
	if r.Progress != nil {
		r.Progress(jobs)
	}
}

// Solve is Run, but gives no result in place of simulating.
func (r *Runner) Solve(ctx context.Context, job Job) (result *Result, err error) {
	_, err = r.trySolving(ctx, job, job.Process, false, func(g *explore.Graph) (err error) {
		result, err = refine(ctx, job, func(least float64) (*explore.Chain, error) { return g.Settle(ctx, least) })
		return err
	})
	if errors.Is(err, ErrTooLarge) { // solving without edges takes longer than simulating, so it is not for Auto
		_, err = r.trySolving(ctx, job, job.Process, false, func(g *explore.Graph) error {
			chain, err := g.WithoutEdges(ctx)
			if err == nil {
				result, err = refine(ctx, job, func(float64) (*explore.Chain, error) { return chain, nil })
			}
			return err
		})
	}
	if errors.Is(err, ErrTooLarge) {
		err = rules.Errorf("%w%v", err, job.Process.Shrink)
	}
	return result, err
}

// Run plays one job. It may be called alone, or from the function given to Each.
func (r *Runner) Run(ctx context.Context, job Job) (*Result, error) { return r.run(ctx, job, 1) }

// run is Run, which reports weight as progress.
func (r *Runner) run(ctx context.Context, job Job, weight float64) (*Result, error) {
	if r.busy.CompareAndSwap(0, 1) {
		defer r.busy.Add(-1)
	}
	result, err := r.Solve(ctx, job)
	if result != nil || err != nil {
		r.Advance(weight)
		return result, err
	}
	unsolved := job.Engine == Auto
	if unsolved {
		job.Engine = Simulate
	}
	switch {
	case job.Precision > 0:
		job.Trials, err = r.trialsFor(ctx, job)
	case job.Trials > 0:
	case unsolved:
		job.Trials, err = job.Affordable(ctx, DefaultTrials)
	default:
		job.Trials = DefaultTrials
	}
	if err != nil {
		return nil, err
	}
	return r.simulate(ctx, job, weight)
}

// trySolving is the one place that decides between solving and simulating. If the job's engine allows, it gives solve a
// graph of a process. It reports false, and no error, if the job is to be simulated.
func (r *Runner) trySolving(ctx context.Context, job Job, process *rules.Process, choices bool, solve func(*explore.Graph) error) (bool, error) {
	if job.Engine != Exact && job.Engine != Auto {
		return false, nil
	}
	ctx, allowed := r.allow(ctx)
	defer allowed.Release()
	limits := explore.Within(job.solvingWork(ctx, choices))
	if choices && job.Engine == Exact {
		limits.Bytes = budget.BestPlayBytes
	}
	g := explore.New(ctx, process, explore.Options{Budget: limits, Choices: choices, Parallel: r.parallel, Grow: allowed.Grow})
	defer g.Release()
	err := solve(g)
	if job.Engine == Auto && errors.Is(err, ErrTooLarge) {
		return false, nil
	}
	return err == nil, err
}
