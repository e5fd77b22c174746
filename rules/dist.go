package rules

import (
	"cmp"
	"slices"
	"sync/atomic"

	"portent/rules/core/generic"
)

// MaxRest is the most chance that a distribution may leave unlisted. No simulation could ever draw from it, and the
// exact engine reports it as unresolved.
const MaxRest = 1e-30

// A Face is one result of a roll, with its chance.
type Face struct {
	Value int
	P     float64
}

// A Dist is the distribution of a roll. It never changes once made.
// A value is possible exactly when it is listed, even if its chance is too small for a float64.
type Dist struct {
	faces   []Face
	rest    float64
	sampler atomic.Pointer[sampler]
}

// Faces lists the results in rising order. The caller must not change them.
func (d *Dist) Faces() []Face { return d.faces }

// Rest is positive if the roll has no highest result, as with exploding dice. It bounds the chance left unlisted.
func (d *Dist) Rest() float64 { return d.rest }

// Ends gives the lowest and the highest result that are listed.
func (d *Dist) Ends() (low, high int) { return d.faces[0].Value, d.faces[len(d.faces)-1].Value }

// Has reports whether value is listed.
func (d *Dist) Has(value int) bool {
	_, found := FindFace(d.faces, value)
	return found
}

// FindFace gives the index of a value among faces in rising order.
func FindFace(faces []Face, value int) (index int, found bool) {
	return slices.BinarySearchFunc(faces, value, func(f Face, v int) int { return cmp.Compare(f.Value, v) })
}

// A Builder adds up the chances of a distribution's values. The zero Builder is ready to use.
// Add in a fixed order, never a map's, and write products as float64(p*q), so that every machine gets the same bits.
type Builder struct {
	Rest  float64 // the chance left unlisted, at most MaxRest in a distribution that is rolled
	faces generic.Distinct[int, Face]
}

// Add makes value possible, and p likelier.
func (b *Builder) Add(value int, p float64) {
	i := b.faces.Add(value, Face{Value: value})
	b.faces.List[i].P += p
}

// Dist returns what was added. The builder must not be used again.
func (b *Builder) Dist() *Dist {
	slices.SortFunc(b.faces.List, func(x, y Face) int { return cmp.Compare(x.Value, y.Value) })
	return NewDist(b.faces.List, b.Rest)
}

// NewDist keeps faces, which must be distinct, in rising order, and with rest add up to 1.
func NewDist(faces []Face, rest float64) *Dist { return &Dist{faces: faces, rest: rest} }

// Uniform makes each whole number from low to high equally likely.
func Uniform(low, high int) *Dist {
	faces := make([]Face, high-low+1)
	for i := range faces {
		faces[i] = Face{low + i, 1 / float64(len(faces))}
	}
	return NewDist(faces, 0)
}

// Die is one fair die numbered from 1.
func Die(sides int) *Dist { return Uniform(1, sides) }

// Constant always gives value.
func Constant(value int) *Dist { return Uniform(value, value) }

// Coin gives 1 with chance p, else 0.
func Coin(p float64) *Dist {
	if p == 0 || p == 1 {
		return Constant(int(p))
	}
	return NewDist([]Face{{0, 1 - p}, {1, p}}, 0)
}

// Map is the distribution of f of a result.
func (d *Dist) Map(f func(value int) int) *Dist {
	b := Builder{Rest: d.rest}
	for _, face := range d.faces {
		b.Add(f(face.Value), face.P)
	}
	return b.Dist()
}

// Given is the distribution of the results for which something holds, and its chance. It is nil if there are none.
func (d *Dist) Given(holds func(value int) bool) (given *Dist, chance float64) {
	var faces []Face
	for _, f := range d.faces {
		if holds(f.Value) {
			faces, chance = append(faces, f), chance+f.P
		}
	}
	if faces == nil {
		return nil, 0
	}
	for i := range faces {
		faces[i].P /= chance
	}
	return NewDist(faces, d.rest/chance), chance
}
