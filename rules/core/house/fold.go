package house

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

// A solved call gives its result as one roll where it can.
type solved[T comparable] struct {
	results *dice.Dist[T] // nil if they are too many to list
	roll    *dice.Roll[T] // the same
	certain bool          // there is only one
	only    T
	chooses bool                 // the results are by habit
	play    func(*rules.Table) T // with its own dice and choices
	err     error
}

func (s *solved[T]) list(results *dice.Dist[T], name string, text func(T) string) {
	s.results, s.roll = results, results.Roll(name, text)
	for s.only = range results.All() {
		s.certain = len(s.roll.Dist.Faces()) == 1
	}
}

func (s *solved[T]) throw(t *rules.Table) T {
	switch {
	case s.err != nil:
		t.Fail(s.err)
		return s.only
	case s.roll == nil || s.chooses && t.Chooser != nil:
		return s.play(t)
	}
	if t.Chose = t.Chose || s.chooses; s.certain {
		return s.only
	}
	return s.roll.Throw(t)
}

// Fold makes one roll of all that play rolls, the book's dice and a house rule's alike. That is worked out when it is
// first thrown. Faces cannot be typed for it, only its results.
func Fold[T comparable](name string, text func(T) string, play func(*rules.Table) T) *dice.Roll[T] {
	var (
		roll    = &dice.Roll[T]{Roll: rules.Roll{Name: name}}
		known   atomic.Pointer[solved[T]]
		solving sync.Mutex
	)
	solve := func(ctx context.Context) *solved[T] {
		solving.Lock()
		defer solving.Unlock()
		s := known.Load()
		if s == nil {
			if s = fold(ctx, roll.Name, text, play); s.roll != nil {
				s.roll.ReadTotal, s.roll.Opposed = roll.ReadTotal, roll.Opposed
			}
			if ctx.Err() == nil {
				known.Store(s)
			}
		}
		return s
	}
	roll.Instead = func(t *rules.Table) T {
		if s := known.Load(); s != nil {
			return s.throw(t)
		}
		return solve(t.Context).throw(t)
	}
	return roll
}

func fold[T comparable](ctx context.Context, name string, text func(T) string, play func(*rules.Table) T) *solved[T] {
	var results generic.Distinct[T, T] // the measure is an index in them
	process := rules.NewProcess(rules.Once(func(t *rules.Table) rules.Status {
		result := play(t)
		t.SetAt(0, results.Add(result, result))
		return t.End()
	}))
	process.Measures = make([]rules.Measure, 1)
	call, err := explore.Solve(ctx, nil, process, func(measures []int) T { return results.List[measures[0]] })
	s := &solved[T]{play: play}
	if err == nil {
		s.chooses = call.Chooses
		s.list(dice.Map(dice.Of(call.Roll.Dist), func(i int) T { return call.Results[i] }), name, text)
	} else if !errors.Is(err, explore.ErrTooLarge) {
		s.err = err
	}
	return s
}
