package dice

import (
	"encoding/binary"
	"math"
	"slices"
	"sync/atomic"

	"portent/rules"
)

// A Kind is some like dice, each of which shows one face of a distribution that has no rest.
type Kind struct {
	Count int
	Die   *rules.Dist
}

// A Counted pool is looked at face by face, from the highest down, for how many of its dice show each.
// It is safe for concurrent use.
type Counted struct {
	kinds    []countedKind
	from, to int // the dice that are kept, in rising order
}

type countedKind struct {
	Kind
	one     rules.Roll
	lower   []float64                      // by face: the chance of those below it
	showing [][]atomic.Pointer[rules.Roll] // by face and dice left, as they are needed; nil if there would be too many
}

// mostShowing is the most chances that a kind's rolls of how many show a face could come to hold.
const mostShowing = 400_000

// NewCounted makes a pool, of which only those dice count that some keeps and drops leave.
func NewCounted(kinds []Kind, keeps []Modifier) *Counted {
	c, all := &Counted{}, 0
	for _, kind := range kinds {
		faces := kind.Die.Faces()
		k := countedKind{Kind: kind, one: rules.Roll{Name: "a die", Dist: kind.Die}, lower: make([]float64, len(faces))}
		for i := 1; i < len(faces); i++ {
			k.lower[i] = k.lower[i-1] + max(faces[i-1].P, tiny)
		}
		if kind.Count > len(faces) && len(faces)*kind.Count*kind.Count/2 <= mostShowing {
			for range faces {
				k.showing = append(k.showing, make([]atomic.Pointer[rules.Roll], kind.Count+1))
			}
		}
		c.kinds, all = append(c.kinds, k), all+kind.Count
	}
	c.from, c.to = window(keeps, all)
	return c
}

// chances gives that of each number of so many dice showing a face, when none shows a higher one.
func (k *countedKind) chances(face, dice int) []float64 {
	return binomial(dice, max(k.Die.Faces()[face].P, tiny), k.lower[face])
}

// AppendFaces throws the dice, and appends those that are kept, in no order. A large pool takes a roll for each face, and
// not for each die, so these rolls are not for anyone to see.
func (c *Counted) AppendFaces(faces []int, t *rules.Table) []int {
	before := len(faces)
	for i := range c.kinds {
		faces = c.kinds[i].appendFaces(faces, t)
	}
	if thrown := faces[before:]; c.to-c.from < len(thrown) {
		slices.Sort(thrown)
		return append(faces[:before], thrown[c.from:c.to]...)
	}
	return faces
}

func (k *countedKind) appendFaces(faces []int, t *rules.Table) []int {
	if k.showing == nil {
		for range k.Count {
			faces = append(faces, t.Roll(&k.one))
		}
		return faces
	}
	for face, left := len(k.showing)-1, k.Count; left > 0; face-- {
		n := left
		if face > 0 {
			n = t.Roll(k.howMany(face, left))
		}
		for range n {
			faces = append(faces, k.Die.Faces()[face].Value)
		}
		left -= n
	}
	return faces
}

func (k *countedKind) howMany(face, left int) *rules.Roll {
	roll := k.showing[face][left].Load()
	if roll == nil {
		var numbers []rules.Face
		for n, p := range k.chances(face, left) {
			numbers = append(numbers, rules.Face{Value: n, P: p})
		}
		roll = &rules.Roll{Name: "dice that show a face", Dist: rules.NewDist(numbers, 0)}
		k.showing[face][left].Store(roll)
	}
	return roll
}

// A move is one way for a pool to get past a face.
type move struct {
	from  int // the number of the dice that were left before it
	shown int // of those that are kept
	p     float64
}

// A descent takes one pool down through the faces.
type descent struct {
	*Counted
	faces []int   // by kind: how many of its faces are still to come
	lefts [][]int // each way that dice can be left without a face, by kind
}

func (c *Counted) descend() *descent {
	d := &descent{Counted: c, lefts: [][]int{nil}}
	for _, k := range c.kinds {
		d.faces, d.lefts[0] = append(d.faces, len(k.lower)), append(d.lefts[0], k.Count)
	}
	return d
}

// pass goes past a face. It gives the moves that lead to each way in which dice can then be left.
func (d *descent) pass(b *Budget, face int) (into [][]move) {
	var showing []int // the kinds that have the face
	for i, k := range d.kinds {
		if d.faces[i] > 0 && k.Die.Faces()[d.faces[i]-1].Value == face {
			showing = append(showing, i)
			d.faces[i]--
		}
	}
	before, first, numbers := d.lefts, d.firstAlike(b), map[string]int{}
	d.lefts = nil
	var key []byte
	joined := make([]int, len(d.kinds))
	for from, left := range before {
		had := sum(left)
		d.eachFall(showing, slices.Clone(left), 1, func(left []int, p float64) {
			b.Step(sparseWork + 4*len(left))
			b.take(2)
			clear(joined)
			for kind, n := range left {
				joined[first[kind]] += n
			}
			key = appendKey(key[:0], joined)
			to, seen := numbers[string(key)]
			if !seen {
				to, numbers[string(key)] = len(into), len(into)
				into, d.lefts = append(into, nil), append(d.lefts, slices.Clone(joined))
			}
			if moves := into[to]; len(moves) > 0 && moves[len(moves)-1].from == from {
				moves[len(moves)-1].p += p
			} else {
				into[to] = append(moves, move{from, max(0, min(had, d.to)-max(sum(left), d.from)), p})
			}
		})
	}
	return into
}

// eachFall yields what is left after each number of each of some kinds has shown the face that is being passed.
func (d *descent) eachFall(kinds, left []int, p float64, yield func(left []int, p float64)) {
	if len(kinds) == 0 {
		yield(left, p)
		return
	}
	kind := kinds[0]
	dice := left[kind]
	if d.faces[kind] == 0 { // they have no lower face
		left[kind] = 0
		d.eachFall(kinds[1:], left, p, yield)
	} else {
		for n, q := range d.kinds[kind].chances(d.faces[kind], dice) {
			left[kind] = dice - n
			d.eachFall(kinds[1:], left, float64(p*q), yield)
		}
	}
	left[kind] = dice
}

// firstAlike gives, for each kind, the first that is like it in the faces still to come, as a d12 below 9 is like a d8.
func (d *descent) firstAlike(b *Budget) []int {
	first := make([]int, len(d.kinds))
	for i := range first {
		b.Step(i * (1 + d.faces[i]))
		for !d.alike(first[i], i) {
			first[i]++
		}
	}
	return first
}

func (d *descent) alike(one, other int) bool {
	const rounding = 1e-15
	x, y := d.kinds[one].Die.Faces()[:d.faces[one]], d.kinds[other].Die.Faces()[:d.faces[other]]
	return one == other || slices.EqualFunc(x, y, func(f, g rules.Face) bool {
		return f.Value == g.Value && math.Abs(f.P/x[0].P/(g.P/y[0].P)-1) < rounding
	})
}

func appendKey(key []byte, numbers []int) []byte {
	for _, n := range numbers {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return key
}
