package sim

import (
	"context"

	"portent/rules"
	"portent/rules/core/explore"
	"portent/rules/core/limits"
)

// mostLanes is how many trials go through the graph side by side, so that their reads of memory overlap.
const mostLanes = 64

// playSingly plays the trials of a group to their ends, one by one. Some may be left for playWaiting.
func (w *walker) playSingly(ctx context.Context, key []int, trials uint32) error {
	for range trials {
		var err error
		if w.hops == nil {
			err = w.finish(ctx, explore.Node(key[0]))
		} else if w.lanes, w.tallies = append(w.lanes, w.hops.byNode[key[0]]), append(w.tallies, key[1:]...); len(w.lanes) == mostLanes {
			err = w.playWaiting(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// playWaiting plays the trials in the lanes to their ends.
func (w *walker) playWaiting(ctx context.Context) error {
	if err := w.followEdges(ctx); err != nil {
		return err
	}
	width := len(w.graph.Tallies)
	for lane, at := range w.lanes {
		w.measures(explore.Node(at.first()), w.tallies[lane*width:])
		if err := w.finish(ctx, explore.Node(at.first())); err != nil {
			return err
		}
	}
	w.lanes, w.tallies = w.lanes[:0], w.tallies[:0]
	return nil
}

// followEdges takes each lane's trial to an ending or a state that is not tabled, and adds to its tallies.
func (w *walker) followEdges(ctx context.Context) error {
	g, width := w.dice.generator, len(w.graph.Tallies)
	going := make([]int, 0, mostLanes)
	for lane, at := range w.lanes {
		if at.columns() > 0 {
			going = append(going, lane)
		}
	}
	for steps := 1; len(going) > 0; steps++ {
		for _, lane := range going {
			var random uint64
			g, random = g.next()
			w.lanes[lane] = w.hops.next(w.lanes[lane], random)
		}
		still := going[:0]
		for _, lane := range going {
			at := w.lanes[lane]
			for i, gain := range w.graph.Gain(at.gain()) {
				w.tallies[lane*width+i] += gain
			}
			if at.columns() > 0 {
				still = append(still, lane)
			}
		}
		if going = still; steps%limits.Steps == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if steps >= w.mostSteps() {
			return errTooLong
		}
	}
	w.dice.generator = g
	return nil
}

// finish plays one trial on from a node that is not tabled, and counts it. Its tallies so far are on the table.
func (w *walker) finish(ctx context.Context, n explore.Node) error {
	if w.graph.Kind(n) != explore.Ending {
		if err := w.stepDirectly(ctx, n); err != nil {
			return err
		}
	}
	if i := w.ends.Number(w.table.Result); i < len(w.endCounts) {
		w.endCounts[i]++
	} else if w.endCounts = append(w.endCounts, 1); i*(len(w.table.Result)+4) > keptNumbers {
		if err := w.countEnds(); err != nil {
			return err
		}
	}
	if w.strides++; w.strides%64 == 0 {
		return ctx.Err()
	}
	return nil
}

// stepDirectly plays one trial from a state to its end by the rules themselves.
func (w *walker) stepDirectly(ctx context.Context, n explore.Node) error {
	w.graph.Load(w.machine, n)
	for steps := stride; w.machine.Run(stride, &w.table) == rules.Next; steps += stride {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if steps >= limits.Steps {
			return errTooLong
		}
	}
	return w.table.Err
}

// countEnds counts the trials that went singly.
func (w *walker) countEnds() error {
	counts := w.counts
	if counts.large() { // so that only the total holds the many values of a wide measure
		w.mu.Lock()
		defer w.mu.Unlock()
		counts = w.total
	}
	for i, count := range w.endCounts {
		if err := counts.add(w.ends.At(i), count, counts.all); err != nil {
			return err
		}
	}
	w.ends.Reset(len(w.table.Result))
	w.endCounts = w.endCounts[:0]
	return nil
}
