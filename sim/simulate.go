package sim

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/explore"
	"portent/rules/core/limits"
)

// Exploring before a simulation must cost less than it saves, and keep memory small however many the trials.
const (
	firstChance     = 1.0 / 512 // of the states that are listed first
	chanceStep      = 16        // divides it at each further stage
	exploringShare  = 3         // divides the work of stepping all the trials
	lastVisits      = 0.01      // that a state must seem to have; most seem rarer than they are
	tabledShare     = 1.0 / 32  // of that work, which trials take inside the graph
	leastWork       = 20_000    // enough to close a small graph
	mostWork        = budget.Exact / 4
	simulationBytes = budget.SharedBytes / 3
)

// Trials are cut into blocks, each with its own random stream. Large blocks suit the graph, where a block pays for each
// state that it visits; small ones share out slow, directly stepped trials.
const (
	smallestBlock = 1 << 10
	usualBlock    = 1 << 16
	largestBlock  = 1 << 18
)

// A simulation is one job's trials, shared among workers.
type simulation struct {
	job     Job
	graph   *explore.Graph
	chain   *explore.Chain // through the graph, if that was little work; no count comes from it
	streams streams
	work    budget.Work  // about what all the trials take
	block   int64        // trials in a block
	next    atomic.Int64 // the first block that no worker has taken

	// These are by node. An edge leads on only from a state that is tabled.
	tabled []bool
	trees  []atomic.Pointer[tree] // each made when first needed

	hops *hops // nil unless there are tallies

	mu    sync.Mutex
	total *summary
}

func (r *Runner) newSimulation(ctx context.Context, job Job, allowed *budget.Allowance) (*simulation, error) {
	s := &simulation{job: job, streams: newStreams(job.Seed, job.Key), total: newSummary(job)}
	options := explore.Options{Parallel: r.parallel, Grow: allowed.Grow}
	stepping := float64(job.Trials) * roughTrialWork(ctx, job)
	if job.Engine != Direct {
		options.Budget = explore.Within(budget.Work(min(stepping/exploringShare, float64(mostWork))) + leastWork)
		options.Bytes, options.WorkPerChance = simulationBytes, stepping/exploringShare
	}
	s.graph = explore.New(ctx, job.Process, options)
	if err := s.explore(ctx); err != nil {
		return nil, err
	}
	allowed.Grow(3 * s.graph.Size()) // with the tables
	s.table()
	outside, largest := 1.0, min(largestBlock, max(usualBlock, job.Trials/16))
	if s.chain != nil {
		outside = s.chain.Rest.Chance
	} else if s.graph.Closed() {
		outside = 0
	}
	s.work = s.graph.Spent() + budget.Work(stepping*max(outside, tabledShare))
	if len(s.graph.Tallies) > 3 { // a block's groups may then be many and wide
		largest = usualBlock
	}
	for s.block = smallestBlock; 2*s.block <= largest && float64(s.block)*outside < smallestBlock; {
		s.block *= 2
	}
	return s, nil
}

// explore lists ever rarer states, a stage at a time, until a stage costs more than stepping its visits would have.
func (s *simulation) explore(ctx context.Context) error {
	g, trials := s.graph, float64(s.job.Trials)
	spent, visits := budget.Work(0), 0.0
	for least := firstChance; !g.Exhausted() && !g.Closed(); least /= chanceStep {
		var err error
		if s.chain, err = g.Advance(ctx, least); errors.Is(err, ErrTooLarge) {
			return nil
		} else if err != nil {
			return err
		}
		cost, saved := g.Spent()-spent, (s.chain.ListedVisits()-visits)*trials*float64(s.job.Process.RollWork())
		spent, visits = g.Spent(), s.chain.ListedVisits()
		if least*trials < lastVisits || cost > leastWork && float64(cost) > saved {
			break
		}
	}
	return nil
}

func (s *simulation) table() {
	g := s.graph
	s.tabled, s.trees = make([]bool, g.Len()), make([]atomic.Pointer[tree], g.Len())
	for n := range s.tabled {
		edges := g.Edges(explore.Node(n))
		s.tabled[n] = edges != nil && !slices.ContainsFunc(edges, func(e explore.Edge) bool {
			return e.To == explore.Unlisted && e.P >= explore.Negligible
		})
	}
	if len(g.Tallies) > 0 {
		s.hops = newHops(g, s.tabled)
	}
}

func (s *simulation) tree(n explore.Node) tree {
	if t := s.trees[n].Load(); t != nil {
		return *t
	}
	t := newTree(s.graph.Edges(n))
	s.trees[n].Store(&t)
	return t
}

// mostSteps is what one trial may take. It is known to leave a graph with no trap, however slowly.
func (s *simulation) mostSteps() int {
	if s.chain != nil {
		return 100 * limits.Steps
	}
	return limits.Steps
}

// simulate plays a job's trials on this core and any that are idle. It reports weight as progress, in all.
func (r *Runner) simulate(ctx context.Context, job Job, weight float64) (*Result, error) {
	ctx, allowed := r.allow(ctx)
	defer allowed.Release()
	job = job.withParts(true)
	s, err := r.newSimulation(ctx, job, allowed)
	if err != nil {
		return nil, err
	}
	defer s.graph.Release()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	blocks := (job.Trials + s.block - 1) / s.block
	var group sync.WaitGroup
	var work func() error
	work = func() error {
		w := newWalker(ctx, s)
		defer w.machine.Release()
		for i := s.next.Add(1) - 1; i < blocks; i = s.next.Add(1) - 1 {
			if i+1 < blocks && r.borrow() {
				group.Go(func() {
					defer r.busy.Add(-1)
					if err := work(); err != nil {
						stop(err)
					}
				})
			}
			trials := min(s.block, job.Trials-i*s.block)
			if err := w.play(ctx, s.streams.block(i), uint32(trials)); err != nil {
				return err
			}
			r.Advance(weight * float64(trials) / float64(job.Trials))
		}
		return w.report()
	}
	if err := work(); err != nil {
		stop(err)
	}
	if group.Wait(); ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	samples := s.total.samples()
	s.findImpossible(ctx, samples)
	result := newResult(job, Basis{Engine: job.Engine, Trials: job.Trials}, samples).combine(job, samples)
	result.Work = s.work
	return result, nil
}

// findImpossible lets samples tell what is impossible from what was only never seen, if the whole graph is known.
// It passes over the tallies that would be much work to follow.
func (s *simulation) findImpossible(ctx context.Context, samples []Sample) {
	if s.chain == nil || !s.graph.Closed() {
		return
	}
	s.graph.Pushes = int(min(s.job.Trials/8, int64(mostWork))) + leastWork
	exact, _ := solve(ctx, s.job, s.chain, 1/float64(s.job.Trials)) //nolint:errcheck // what a failed pass leaves is passed over
	for column := range samples {
		switch sample, solved := &samples[column], exact.samples[column]; {
		case solved.tail == rules.AnyValue || exact.isSum(column):
		case solved.tail == rules.NothingNew && len(solved.Bins) == len(sample.Bins):
			sample.tail = rules.NothingNew
		default:
			sample.solved = &solved
		}
	}
}
