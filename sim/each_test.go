package sim

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"portent/rules/core/budget"
)

func TestTheFirstFailureIsReported(t *testing.T) {
	err := (&Runner{Workers: 8}).Each(t.Context(), 1000, func(_ context.Context, i int) error {
		if i < 40 {
			return nil
		}
		return fmt.Errorf("point %d", i)
	})
	if err == nil || err.Error() != "point 40" {
		t.Error(err)
	}
}

func TestLargePointsTakeTurns(t *testing.T) {
	var inside, crowded atomic.Int64
	r := &Runner{Workers: 16}
	err := r.Each(budget.On(t.Context(), budget.NewMachine()), 40, func(ctx context.Context, _ int) error {
		_, allowed := r.allow(ctx)
		defer allowed.Release()
		allowed.Grow(2 << 20)
		allowed.Grow(budget.SharedBytes + 1)
		if inside.Add(1) > 1 {
			crowded.Add(1)
		}
		runtime.Gosched()
		inside.Add(-1)
		return nil
	})
	if err != nil || crowded.Load() > 0 {
		t.Errorf("%d points were one too many, and the error is %v", crowded.Load(), err)
	}
}
