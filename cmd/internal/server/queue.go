package server

import (
	"context"
	"errors"
	"runtime"
	"time"

	"portent/cmd/internal/web"
	"portent/rules/core/budget"
	"portent/rules/core/limits"
)

// capacity is what requests may take.
type capacity struct {
	quick, slow int           // how many run at once in each lane
	patience    time.Duration // after this long a request is slow; after a tenth of it, if the machine is crowded
	time        time.Duration // for one request, waiting included
}

// usualLimits let only one request at a time grow large, as on the command line.
var usualCapacity = capacity{quick: 3, slow: 1, patience: time.Second, time: limits.PageMinutes * time.Minute}

var (
	errTime   = errors.New("this takes longer than the page allows" + web.TooMuch)
	errMemory = errors.New("this takes more memory than the page allows" + web.TooMuch)
	errSlow   = errors.New("the slow lane is full")
)

// A queue keeps heavy requests from starving light ones, which it cannot tell apart beforehand. Each starts in the quick
// lane, and soon has to leave it for the slow one. If that is full, it stops, waits for a place, and starts again.
type queue struct {
	capacity
	quickLane, slowLane chan struct{}
}

func newQueue(b capacity) *queue {
	return &queue{b, make(chan struct{}, b.quick), make(chan struct{}, b.slow)}
}

// do does work within the budget, perhaps at a second attempt.
func (q *queue) do(ctx context.Context, work func(context.Context) error) error {
	ctx, stop := context.WithTimeoutCause(ctx, q.time, errTime)
	defer stop()
	err := q.attempt(ctx, q.quickLane, work)
	if errors.Is(err, errSlow) {
		err = q.attempt(ctx, q.slowLane, work)
	}
	if errors.Is(err, errMemory) {
		runtime.GC() // or the next request would be blamed for what this one held
	}
	return err
}

func (q *queue) attempt(ctx context.Context, lane chan struct{}, work func(context.Context) error) error {
	select {
	case lane <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	done := make(chan struct{})
	defer close(done)
	go q.watch(budget.MachineOf(ctx), lane, done, stop)
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// watch holds a place in a lane until some work is done, and stops the work if it goes over the budget.
func (q *queue) watch(machine *budget.Machine, lane chan struct{}, done <-chan struct{}, stop context.CancelCauseFunc) {
	defer func() { <-lane }()
	for start, tick := time.Now(), time.Tick(20*time.Millisecond); ; {
		select {
		case <-done:
			return
		case <-tick:
		}
		crowded, full := machine.Pressure()
		switch spent := time.Since(start); {
		case lane == q.slowLane && full:
			stop(errMemory)
		case lane == q.quickLane && (spent >= q.patience || crowded && spent >= q.patience/10):
			select {
			case q.slowLane <- struct{}{}:
				<-lane
				lane = q.slowLane
			default:
				stop(errSlow)
			}
		}
	}
}
