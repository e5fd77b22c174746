package dice

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A Roll is a named throw of dice whose result is a T.
type Roll[T comparable] struct {
	rules.Roll
	results []T // by the value that the table gives, less low
	low     int
	// Instead, if set, is played in place of the dice, as for a house rule. The roll then has only a name.
	Instead func(*rules.Table) T
}

// Throw makes the roll.
func (r *Roll[T]) Throw(t *rules.Table) T {
	if r.Instead != nil {
		return r.Instead(t)
	}
	return r.results[t.Roller.Roll(&r.Roll)-r.low]
}

// Roll names the dice. text tells a result, as rules.Roll.Text does; it may be nil if results are ints.
// Besides its text, a result can be typed in the ways that d reads; if d reads none, an int can be typed bare.
// A roll of ints takes a word of memory for each number from its lowest result to its highest.
func (d *Dist[T]) Roll(name string, text func(T) string) *Roll[T] {
	faces := d.chances.Faces()
	r := &Roll[T]{Roll: rules.Roll{Name: name, Dist: d.chances, Fault: d.fault}, results: d.values, low: faces[0].Value}
	if width := faces[len(faces)-1].Value - r.low + 1; width > len(faces) {
		r.results = make([]T, width)
		for i, f := range faces {
			r.results[f.Value-r.low] = d.values[i]
		}
	}
	if text != nil {
		r.Text = func(value int) string { return text(r.results[value-r.low]) }
	}
	if _, numbers := any(d).(*Dist[int]); !numbers || d.readers != nil {
		r.Read = d.read
	}
	ways := generic.Map(d.readers, func(r reader[T]) string { return r.what })
	r.Reads = strings.Join(slices.DeleteFunc(ways, func(way string) bool { return way == "" }), ", or ")
	return r
}

func (d *Dist[T]) read(text string) (int, bool) {
	for _, r := range d.readers {
		if value, ok := r.read(text); ok {
			if i := slices.Index(d.values, value); i >= 0 {
				return d.chances.Faces()[i].Value, true
			}
		}
	}
	return 0, false
}

// ParseFaces reads whole numbers with spaces between, as a GM types the faces of dice.
func ParseFaces(text string) ([]int, bool) {
	var faces []int
	for word := range strings.FieldsSeq(spelling.Plain(text)) {
		face, ok := spelling.ParseInt(word)
		if !ok {
			return nil, false
		}
		faces = append(faces, face)
	}
	return faces, faces != nil
}
