package server

import (
	"context"
	"errors"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"portent/rules/core/budget"
)

// heavy is a request that would take hours.
const heavy = "report?q=results&m=twentybelow.tide&p.days=365&engine=direct&trials=1e8"

// These run on synctest's clock, which moves only when all else waits.
func TestHeavyWorkLeavesTheQuickLane(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newQueue(usualCapacity)
		var running atomic.Int32
		var all sync.WaitGroup
		for range 2 * g.quick {
			all.Go(func() {
				err := g.do(t.Context(), func(ctx context.Context) error {
					if n := int(running.Add(1)); n > g.quick+g.slow {
						t.Errorf("%d run at once", n)
					}
					defer running.Add(-1)
					<-ctx.Done()
					return ctx.Err()
				})
				if !errors.Is(err, errTime) {
					t.Errorf("endless work ended with %v", err)
				}
			})
		}
		synctest.Wait()
		start := time.Now()
		if err := g.do(t.Context(), func(context.Context) error { return nil }); err != nil || time.Since(start) > 3*g.patience {
			t.Errorf("light work ended after %v with %v", time.Since(start), err)
		}
		all.Wait()
		if synctest.Wait(); len(g.quickLane)+len(g.slowLane) > 0 {
			t.Error("a place was not given back")
		}
	})
}

func TestSlowWorkWaitsItsTurnAndEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newQueue(usualCapacity)
		var all sync.WaitGroup
		for range 3 * g.slow {
			all.Go(func() {
				err := g.do(t.Context(), func(ctx context.Context) error {
					select {
					case <-time.After(5 * g.patience):
					case <-ctx.Done():
					}
					return ctx.Err()
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
	})
}

func TestHeavyRequestsDoNotStarveALightOne(t *testing.T) {
	s := newServer(t)
	s.queue = newQueue(capacity{quick: 1, slow: 1, patience: 500 * time.Millisecond, time: time.Hour})
	ctx, leave := context.WithCancel(t.Context())
	var all sync.WaitGroup
	for range 2 {
		all.Go(func() {
			get(s, "/api/"+heavy, func(r *http.Request) { *r = *r.WithContext(ctx) })
			if ctx.Err() == nil {
				t.Error("a heavy request ended first")
			}
		})
	}
	for len(s.queue.slowLane) == 0 {
		<-time.After(time.Millisecond)
	}
	if r := fetch(t, s, "report?q=risk&m=ritecard.cast&p.dice=1"); r.Answer.Chief == nil {
		t.Errorf("the light request got %+v", r)
	}
	leave() // as when the page moves on; if that did not stop the work, this would wait for hours
	all.Wait()
}

func TestARequestOverItsBudgetIsToldSo(t *testing.T) {
	s := newServer(t)
	runtime.GC() // so that the live bytes have been counted
	s.queue = newQueue(capacity{quick: 1, slow: 1, patience: time.Hour, time: 50 * time.Millisecond})
	if faults := fetch(t, s, heavy).Faults; !strings.Contains(faults[0].Message, "longer") {
		t.Errorf("past its time it got %v", faults)
	}
	s.queue = newQueue(capacity{quick: 1, slow: 1, time: time.Hour})
	small := budget.NewMachine()
	small.Full = 1
	reply := get(s, "/api/"+heavy, func(r *http.Request) { *r = *r.WithContext(budget.On(t.Context(), small)) })
	if !strings.Contains(reply.Body.String(), "more memory") {
		t.Errorf("past its memory it got %s", reply.Body)
	}
	s.queue = newQueue(usualCapacity)
	if file := string(fetch(t, s, "scenario?unplayed=1&"+heavy).Answer.Data); !strings.Contains(file, "trials: 100000000") {
		t.Errorf("its scenario downloads as %s", file)
	}
}
