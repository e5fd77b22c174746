// Package dice is the library of dice that the games, the notation, scripts and AnyDice programs share.
//
// A game describes a [Pool] by what one die is worth and how worths add up. That gives a [Dist] of whatever type suits
// the rule, such as struct{ hits, ones int }, which also knows how to read the faces that a GM types. [Map] and
// [Combine] make one Dist of others, [Of] takes in a plain *rules.Dist, and [Dist.Or] adds a way to type a result.
// [Dist.Roll] gives it a name and words, and the rule's step calls [Roll.Throw].
//
// Make rolls when the process is built. Keep a pool's Dist in generic.Memo where its parameters have few values.
//
// Dice whose size a user decides are a tree of [Node], which each language builds of the recipes [Numbered], [Copies], [Repeated],
// [Operation], [Hand] and [Varying], and any of its own. A [Plan] lists the tree from its leaves up, as far as a
// [Budget] allows, and a [Worker] throws what is left part by part. [Sorted] gives every distinct roll of some dice,
// and [Budget.FaceByFace] what can come of counting the faces of pools that have too many of those.
package dice

import (
	"cmp"
	"iter"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
)

// negligible is the most chance that one cut of an endless tail leaves out. The cuts of a whole roll add up to less
// than rules.MaxRest, and their sum is the distribution's rest.
const negligible = 1e-38

// A Dist is the distribution of a result of any type. It never changes once made.
// Results of type int are listed in rising order, and reach the engines as themselves.
type Dist[T comparable] struct {
	values  []T
	chances *rules.Dist // a face for each value: the value itself if it is an int, else its index
	readers []reader[T]
	fault   func(text string) string // as rules.Roll.Fault
}

// A reader is one way to type a result.
type reader[T any] struct {
	what string
	read func(text string) (T, bool)
}

// Of gives the Dist of a plain number, such as Total(3, rules.Die(6)).
func Of(d *rules.Dist) *Dist[int] {
	return &Dist[int]{values: generic.Map(d.Faces(), func(f rules.Face) int { return f.Value }), chances: d}
}

// Numbers is the reverse of Of.
func Numbers(d *Dist[int]) *rules.Dist { return d.chances }

// Always gives one result.
func Always[T comparable](value T) *Dist[T] {
	var b builder[T]
	b.add(value, 1)
	return b.dist()
}

// Chance is true with chance p.
func Chance(p float64) *Dist[bool] {
	return Map(Of(rules.Coin(p)), func(side int) bool { return side == 1 })
}

// All yields each possible result and its chance, always in the same order.
func (d *Dist[T]) All() iter.Seq2[T, float64] {
	return func(yield func(T, float64) bool) {
		for i, f := range d.chances.Faces() {
			if !yield(d.values[i], f.P) {
				return
			}
		}
	}
}

// Chance is that of one result.
func (d *Dist[T]) Chance(result T) float64 {
	if i := slices.Index(d.values, result); i >= 0 {
		return d.chances.Faces()[i].P
	}
	return 0
}

// Map is the distribution of f of a result. It reads whatever d reads.
func Map[T, U comparable](d *Dist[T], f func(T) U) *Dist[U] {
	b := builder[U]{rest: d.chances.Rest()}
	for value, p := range d.All() {
		b.add(f(value), p)
	}
	mapped := b.dist()
	mapped.fault = d.fault
	for _, r := range d.readers {
		mapped.readers = append(mapped.readers, reader[U]{r.what, func(text string) (result U, ok bool) {
			if value, ok := r.read(text); ok {
				return f(value), true
			}
			return result, false
		}})
	}
	return mapped
}

// Combine is the distribution of f of two independent results.
func Combine[A, B, T comparable](x *Dist[A], y *Dist[B], f func(A, B) T) *Dist[T] {
	return combine(x, y, f, negligible).dist()
}

// combine leaves unlisted those pairs of an endless roll whose chance is below least. It gives up past Widest results.
func combine[A, B, T comparable](x *Dist[A], y *Dist[B], f func(A, B) T, least float64) *builder[T] {
	b := &builder[T]{rest: x.chances.Rest() + y.chances.Rest()}
	endless := b.rest > 0
	for one, p := range x.All() {
		for other, q := range y.All() {
			if both := float64(p * q); endless && both < least {
				b.rest += both
			} else {
				b.add(f(one, other), both)
			}
		}
		if len(b.faces) > Widest {
			GiveUp()
		}
	}
	return b
}

// Or adds a way to type a result, which is tried before the others. What it reads must be a possible result.
// what describes it to someone who typed something else, as in "the total"; "" keeps it unsaid.
func (d *Dist[T]) Or(what string, read func(text string) (T, bool)) *Dist[T] {
	first := reader[T]{what, func(text string) (T, bool) {
		value, ok := read(text)
		return value, ok && slices.Contains(d.values, value)
	}}
	return &Dist[T]{d.values, d.chances, append([]reader[T]{first}, d.readers...), d.fault}
}

// A builder adds up the chances of results, in the order first seen.
type builder[T comparable] struct {
	values generic.Distinct[T, T]
	faces  []rules.Face
	rest   float64
}

func (b *builder[T]) add(value T, p float64) {
	i := b.values.Add(value, value)
	if i == len(b.faces) {
		b.faces = append(b.faces, rules.Face{Value: i})
	}
	b.faces[i].P += p
}

func (b *builder[T]) dist() *Dist[T] {
	if numbers, ok := any(b.values.List).([]int); ok {
		for i, n := range numbers {
			b.faces[i].Value = n
		}
		slices.Sort(numbers)
		slices.SortFunc(b.faces, func(x, y rules.Face) int { return cmp.Compare(x.Value, y.Value) })
	}
	return &Dist[T]{values: b.values.List, chances: rules.NewDist(b.faces, b.rest)}
}
