// Package generic has the few helpers that the standard library lacks.
package generic

import (
	"regexp"
	"strconv"
	"sync"
)

// Map gives f of each item. The result is never nil.
func Map[A, B any](items []A, f func(A) B) []B {
	all := make([]B, len(items))
	for i, item := range items {
		all[i] = f(item)
	}
	return all
}

// Sum adds up f of each item.
func Sum[T any](items []T, f func(T) int) (sum int) {
	for _, item := range items {
		sum += f(item)
	}
	return sum
}

// A Distinct lists the first value that came with each key, in the order met. The zero Distinct is empty.
type Distinct[K comparable, V any] struct {
	List  []V
	index map[K]int
}

// Add gives the index in List of a key's value, which is the one given only if the key is new.
func (d *Distinct[K, V]) Add(key K, value V) int {
	i, known := d.index[key]
	if !known {
		if d.index == nil {
			d.index = map[K]int{}
		}
		i = len(d.List)
		d.index[key], d.List = i, append(d.List, value)
	}
	return i
}

// Must gives the value of a call that no input can make fail, such as reading a file that is compiled in.
func Must[T any](value T, err error) T {
	MustDo(err)
	return value
}

// MustDo is Must for a call that gives only an error.
func MustDo(err error) {
	if err != nil {
		panic(err)
	}
}

// Significant rounds a number to so many decimal digits.
func Significant(x float64, digits int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	if err != nil { // it rounded up past the largest number
		return x
	}
	return rounded
}

// Memo remembers what f returns, so that the points of a sweep share their distributions.
// It never forgets: use it only where the parameters' ranges keep the keys few.
func Memo[K comparable, V any](f func(K) V) func(K) V {
	var known sync.Map
	return func(key K) V {
		once, ok := known.Load(key)
		if !ok {
			once, _ = known.LoadOrStore(key, sync.OnceValue(func() V { return f(key) }))
		}
		return once.(func() V)()
	}
}

// Pattern compiles a regular expression when it is first used. Compiling them all at the start would add a quarter to the
// time of a short command.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
