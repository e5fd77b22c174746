package analysis

import (
	"context"
	"errors"

	"portent/sim"
)

// A Split shares a sweep among copies of the program that have no memory in common, as a browser's workers do. Each is
// asked the same question about one scenario. The first stops when the rest is worth sharing, others each play a part
// of that, and the last is given all that was played. No result depends on who played it.
type Split struct {
	Played map[int][]byte `json:"played"` // packed results, by point
	// Points, if there are any, are all that this copy plays. After ErrSplit from the first copy, they are those left.
	Points []int `json:"points"`
	// Worthwhile, in the first copy, is asked before each point whether to stop and share the rest.
	Worthwhile func(done, left int) bool `json:"-"`
}

// ErrSplit comes in place of an answer from a copy that has played only its part of a Split.
var ErrSplit = errors.New("only a part of the sweep has been played")

// playPart plays the split's own points.
func (r *runner) playPart(ctx context.Context) error {
	for _, point := range r.Split.Points {
		j, err := r.job(ctx, r.scenario.Point(point), nil, r.scenario.Figures())
		if err != nil {
			return err
		}
		result, err := r.playPoint(ctx, point, j)
		if err == nil {
			err = r.keep(result)
		}
		if err != nil {
			return err
		}
	}
	return ErrSplit
}

// runSplit plays a point unless another copy has. The runner must have one worker.
func (r *runner) runSplit(ctx context.Context, point int, j job) (*sim.Result, error) {
	split, size := r.Split, r.scenario.Size()
	if packed, ok := split.Played[point]; ok {
		r.cores.Advance(1)
		return sim.Unpack(j.Job, packed), nil
	}
	if split.Worthwhile != nil && split.Worthwhile(point, size-point) {
		for left := point; left < size; left++ {
			split.Points = append(split.Points, left)
		}
		return nil, ErrSplit
	}
	result, err := r.run(ctx, j)
	if err == nil {
		split.Played[point] = sim.Pack(j.Job, result)
	}
	return result, err
}
