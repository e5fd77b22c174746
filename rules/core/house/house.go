// Package house lets a game play the parts that a house rule replaces.
//
// A game declares each [rules.Part] and lists it in its mechanics. Build looks the part up with [Int], [Bool] or [Find],
// which give nil under the book's rules. For a table, a step then calls [Own.Or], and Build calls [Own.Fixed]. For a roll,
// Build takes [Own.Roll] in place of the book's, or makes one roll of several parts with [Fold].
//
// Each call of a part is solved when it is first met. From then on it is one roll, or none if it has one result.
package house

import (
	"context"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/limits"
)

// An Own is a house rule's version of a part that gives an R. It is safe for concurrent use.
type Own[R comparable] struct {
	part  *rules.Part
	setup rules.Setup
	rule  rules.Replacement
	read  func(fields []int) R

	calls   atomic.Pointer[map[arguments]*solved[R]] // replaced whole, so that reading takes no lock
	solving sync.Mutex
}

type arguments [rules.MaxArguments]int

// Find gives the house rule's version of a part, or nil. Read makes a result of the fields that the part gives.
func Find[R comparable](v rules.Setup, part *rules.Part, read func(fields []int) R) *Own[R] {
	if !Replaces(v, part) {
		return nil
	}
	o := &Own[R]{part: part, setup: v, rule: v.House.Parts[part], read: read}
	o.calls.Store(&map[arguments]*solved[R]{})
	return o
}

// Int is Find for a part that gives a number or a word.
func Int(v rules.Setup, part *rules.Part) *Own[int] {
	return Find(v, part, func(fields []int) int { return fields[0] })
}

// Bool is Find for a part that gives True or False.
func Bool(v rules.Setup, part *rules.Part) *Own[bool] {
	return Find(v, part, func(fields []int) bool { return fields[0] == 1 })
}

// Replaces reports whether a house rule replaces a part.
func Replaces(v rules.Setup, part *rules.Part) bool {
	return v.House != nil && v.House.Parts[part] != nil
}

// Play gives one result. After a fault it gives the zero R, and the table has failed.
func (o *Own[R]) Play(t *rules.Table, args ...int) R { return o.call(t.Context, args).throw(t) }

// Or is Play, but gives the book's result if o is nil.
func (o *Own[R]) Or(book R, t *rules.Table, args ...int) R {
	if o == nil {
		return book
	}
	return o.Play(t, args...)
}

// Fixed is Or for a part that cannot roll, where there is no table.
func (o *Own[R]) Fixed(book R, args ...int) R {
	if o == nil {
		return book
	}
	if s := o.call(o.setup.Context, args); o.keepFault(s.err) {
		return s.only
	}
	return book
}

// Roll is one call of the part, with the name and the words that the game has for it.
func (o *Own[R]) Roll(name string, text func(R) string, args ...int) *dice.Roll[R] {
	return Fold(name, text, func(t *rules.Table) R { return o.Play(t, args...) })
}

// Results lists what a call can give by habit, for Build. It gives nil if they are too many. Whole tells that no other
// result can come, however unlikely and whatever is chosen.
func (o *Own[R]) Results(args ...int) (results *dice.Dist[R], whole bool) {
	s := o.call(o.setup.Context, args)
	if !o.keepFault(s.err) || s.results == nil {
		return nil, false
	}
	return s.results, !s.chooses && s.roll.Dist.Rest() == 0
}

// Chance is that of one result of a call, for Build.
func (o *Own[R]) Chance(result R, args ...int) float64 {
	results, _ := o.Results(args...)
	if results == nil {
		o.keepFault(o.rule.Errorf("%s has too many ways to go to work out its chances, which this mechanic needs", o.part.Name))
		return 0
	}
	return results.Chance(result)
}

// Span bounds what a call can give, for Build.
func Span(o *Own[int], args ...int) (low, high int) {
	results, whole := o.Results(args...)
	if !whole {
		field := o.part.Gives[0]
		return field.Min - len(field.Words), field.Max
	}
	return dice.Numbers(results).Ends()
}

// keepFault has any error fail the Build, and reports whether there was none.
func (o *Own[R]) keepFault(err error) bool {
	if err != nil {
		fault := err
		o.setup.House.Fault.CompareAndSwap(nil, &fault)
	}
	return err == nil
}

func (o *Own[R]) call(ctx context.Context, args []int) *solved[R] {
	var key arguments
	copy(key[:], args)
	if s := (*o.calls.Load())[key]; s != nil {
		return s
	}
	return o.add(ctx, key)
}

func (o *Own[R]) add(ctx context.Context, key arguments) *solved[R] {
	o.solving.Lock()
	defer o.solving.Unlock()
	calls := *o.calls.Load()
	switch {
	case calls[key] != nil:
		return calls[key]
	case len(calls) == limits.PartCalls:
		return &solved[R]{err: o.rule.Errorf("%s is called with more than %d different arguments, which is the limit; check that the mechanic still ends", o.part.Name, limits.PartCalls)}
	}
	s := o.solve(ctx, key[:len(o.part.Takes)])
	if ctx.Err() == nil {
		more := maps.Clone(calls)
		more[key] = s
		o.calls.Store(&more)
	}
	return s
}

func (o *Own[R]) solve(ctx context.Context, args []int) *solved[R] {
	solution, err := o.rule.Solve(ctx, args)
	s := &solved[R]{err: err, play: func(t *rules.Table) (result R) {
		fields, err := o.rule.Play(args, t)
		if err != nil {
			t.Fail(err)
			return result
		}
		return o.read(fields)
	}}
	if solution != nil {
		texts := map[R]string{}
		results := dice.Map(dice.Of(solution.Dist), func(i int) R {
			result := o.read(solution.Results[i])
			texts[result] = tell(o.part.Gives, solution.Results[i])
			return result
		})
		name := "House rule for " + strings.ReplaceAll(o.part.Name, "_", " ")
		if len(args) > 0 {
			name += " (" + named(o.part.Takes, args) + ")"
		}
		s.chooses = solution.Chooses
		s.list(results, name, func(result R) string { return texts[result] })
	}
	return s
}

// tell gives the values of some fields, each after its name if there are several.
func tell(fields []rules.Field, values []int) string {
	if len(fields) == 1 {
		return fields[0].TextOf(values[0])
	}
	return named(fields, values)
}

func named(fields []rules.Field, values []int) string {
	var words []string
	for i, f := range fields {
		words = append(words, f.Name, f.TextOf(values[i]))
	}
	return strings.Join(words, " ")
}
