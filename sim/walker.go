package sim

import (
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/explore"
)

const (
	// keptNumbers bounds the groups, and the endings, that a walker holds before it counts them and starts afresh.
	keptNumbers = 1 << 17
	// stride is the most steps that one trial plays between two looks at whether to stop.
	stride = 100
	// smallestGroup is the fewest trials with the same tallies that are worth moving together.
	smallestGroup = 8
)

// A walker plays blocks of trials on one core. Trials at the same state with the same tallies are alike, so it keeps
// only how many there are, and moves them on together: each makes its own draw, and no branch depends on what it drew.
// Where tallies have scattered them they go through the graph singly, and past its edge the rules are stepped.
type walker struct {
	*simulation
	dice    dice
	machine rules.Driver
	table   rules.Table
	strides int

	keys         *explore.Tuples // of the groups: a node, then the tallies
	key          []int
	groups       []group
	ways         []int32 // for the edges of each group that has moved: the group that it leads to, or 0 if not yet known
	queue, spare []int32 // the groups at states with trials waiting

	lanes   []hop // where each of the trials is that wait to go singly
	tallies []int // theirs, end to end

	ends      *explore.Tuples // the measures of trials that went singly
	endCounts []float64
	counts    *summary
}

// A group is the trials at one node with the same tallies. Group 0 is the start.
type group struct {
	waiting uint64 // at a state now, or all that have reached an ending
	ways    int32  // where its own begin in the walker's, or 0 if it has none yet
	ended   bool
}

func newWalker(ctx context.Context, s *simulation) *walker {
	process, width := s.job.Process, 1+len(s.graph.Tallies)
	w := &walker{
		simulation: s, machine: rules.Drive(process.New()), counts: newSummary(s.job),
		keys: explore.NewTuples(width), key: make([]int, width), ends: explore.NewTuples(len(process.Measures)),
	}
	w.table = *process.NewTable(ctx, &w.dice, nil)
	w.forgetGroups()
	return w
}

func (w *walker) forgetGroups() {
	w.keys.Reset(len(w.key))
	w.groups, w.ways, w.queue = w.groups[:0], append(w.ways[:0], 0), w.queue[:0]
	clear(w.key)
	w.key[0] = int(explore.Start)
	w.group(w.key)
}

func (w *walker) group(key []int) int32 {
	i := w.keys.Number(key)
	if i == len(w.groups) {
		w.groups = append(w.groups, group{ended: w.graph.Kind(explore.Node(key[0])) == explore.Ending})
	}
	return int32(i)
}

// play plays one block.
func (w *walker) play(ctx context.Context, g generator, trials uint32) error {
	w.dice.generator = g
	w.arrive(0, trials)
	for steps, most := 0, w.mostSteps(); len(w.queue) > 0; steps++ {
		if steps == most {
			return errTooLong
		}
		if steps%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if w.hops != nil && len(w.groups)*(len(w.key)+3)+len(w.ways)/2 > 2*keptNumbers {
			if err := w.countGroups(); err != nil {
				return err
			}
		}
		round := w.queue
		w.queue, w.spare = w.spare[:0], round
		for _, i := range round {
			if err := w.move(ctx, i); err != nil {
				return err
			}
		}
	}
	return w.playWaiting(ctx)
}

// move plays a step for the trials of a group, or all their steps if they go singly.
func (w *walker) move(ctx context.Context, i int32) error {
	g, key := &w.groups[i], w.keys.At(int(i))
	n, trials := explore.Node(key[0]), uint32(g.waiting)
	g.waiting = 0
	if !w.tabled[n] {
		return w.playSingly(ctx, key, trials)
	}
	if w.hops != nil && int(trials) < smallestGroup+len(w.graph.Edges(n))/8 {
		return w.playSingly(ctx, key, trials)
	}
	if g.ways == 0 {
		g.ways, w.ways = int32(len(w.ways)), append(w.ways, make([]int32, len(w.graph.Edges(n)))...)
	}
	t := w.tree(n)
	w.draw(i, t, len(t)-1, trials)
	return nil
}

// draw moves trials of a group on through a fork of its step, and those below it.
func (w *walker) draw(from int32, t tree, fork int, trials uint32) {
	for trials > 0 {
		f := &t[fork]
		var rare uint32
		if w.dice.generator, rare = w.dice.below(f.chance, trials); rare > 0 {
			if to := f.ways[0]; to >= 0 {
				w.follow(from, to, rare)
			} else {
				w.draw(from, t, int(^to), rare)
			}
		}
		if trials -= rare; f.ways[1] >= 0 && trials > 0 {
			w.follow(from, f.ways[1], trials)
			return
		}
		fork = int(^f.ways[1])
	}
}

// follow moves trials of a group along one of its edges.
func (w *walker) follow(from, edge int32, trials uint32) {
	way := &w.ways[w.groups[from].ways+edge]
	if *way == 0 {
		key := w.keys.At(int(from))
		e := w.graph.Edges(explore.Node(key[0]))[edge]
		w.key[0] = int(e.To)
		for i, gain := range w.graph.Gain(e.Gain) {
			w.key[1+i] = key[1+i] + gain
		}
		*way = w.group(w.key)
	}
	w.arrive(*way, trials)
}

func (w *walker) arrive(i int32, trials uint32) {
	g := &w.groups[i]
	if g.waiting == 0 && !g.ended {
		w.queue = append(w.queue, i)
	}
	g.waiting += uint64(trials)
}

// countGroups counts the groups that have ended, and forgets all but those that are waiting.
func (w *walker) countGroups() error {
	for i, g := range w.groups {
		if key := w.keys.At(i); g.ended && g.waiting > 0 {
			if err := w.counts.add(w.measures(explore.Node(key[0]), key[1:]), float64(g.waiting), w.counts.all); err != nil {
				return err
			}
		}
	}
	var waiting []int // each group's trials, then its key
	for _, i := range w.queue {
		waiting = append(append(waiting, int(w.groups[i].waiting)), w.keys.At(int(i))...)
	}
	w.forgetGroups()
	for g := range slices.Chunk(waiting, 1+len(w.key)) {
		w.arrive(w.group(g[1:]), uint32(g[0]))
	}
	return w.countEnds()
}

// measures puts a node's measures, if it is an ending, and some tallies on the table.
func (w *walker) measures(n explore.Node, tallies []int) []int {
	if w.graph.Kind(n) == explore.Ending {
		copy(w.table.Result, w.graph.Measures(n))
	}
	for i, measure := range w.graph.Tallies {
		w.table.Result[measure] = tallies[i]
	}
	return w.table.Result
}

// report adds all that the walker has played to the simulation's total.
func (w *walker) report() error {
	if err := w.countGroups(); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.total.take(w.counts)
}
