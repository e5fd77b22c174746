package sim

import (
	"context"

	"portent/rules"
	"portent/rules/core/explore"
	"portent/rules/core/limits"
)

// playSingly plays the trials of a group to their ends, one by one.
func (w *walker) playSingly(ctx context.Context, key []int, trials uint32) (err error) {
	tallies := w.key[1:]
	for range trials {
		n := explore.Node(key[0])
		if w.aliases != nil {
			copy(tallies, key[1:])
			if n, err = w.followEdges(ctx, n, tallies); err != nil {
				return err
			}
			w.measures(n, tallies)
		}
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
		if w.strides++; w.strides%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// followEdges takes one trial through the graph, to an ending or a state that is not tabled, and adds to its tallies.
func (w *walker) followEdges(ctx context.Context, n explore.Node, tallies []int) (explore.Node, error) {
	g, aliases := w.dice.generator, w.aliases
	for steps := 1; aliases[n] != nil; steps++ {
		var random uint64
		g, random = g.next()
		edge := aliases[n].Pick(random)
		n = explore.Node(edge)
		for i, gain := range w.graph.Gain(int32(edge >> 32)) {
			tallies[i] += gain
		}
		if steps%limits.Steps == 0 && ctx.Err() != nil {
			return n, ctx.Err()
		}
		if steps%limits.Steps == 0 && steps >= w.mostSteps() {
			return n, errTooLong
		}
	}
	w.dice.generator = g
	return n, nil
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
