package anydice

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A die is a recipe for a roll. Running a program only makes dice; each is listed or thrown when its results are needed.
type die struct {
	recipe
	id         uint64
	at         position // where it was first made
	parts      []*die   // those that it is made from
	height     int      // of the tree of parts
	hasResults bool     // it is known not to be the empty die
	plan       struct {
		sync.Once
		planned
	}
}

// A recipe is comparable, so that equal dice are made once.
type recipe interface {
	list(m *machine) *listing
}

// A composite recipe can also be thrown part by part.
type composite interface {
	throw(m *machine) (int, bool)
}

// A listing is all of a die's results. Its Dist is nil for the empty die.
type listing struct {
	rules.Roll
	cut     cut
	deepest int // the greatest depth that a call in it asked for
}

func listed(d *rules.Dist, c cut) *listing {
	return &listing{Roll: rules.Roll{Name: "part of the output", Dist: d}, cut: c}
}

func (l *listing) faces() []rules.Face {
	if l.Dist == nil {
		return nil
	}
	return l.Dist.Faces()
}

// reach is the greatest size of a result.
func (l *listing) reach() int {
	faces := l.Dist.Faces()
	return max(-faces[0].Value, faces[len(faces)-1].Value)
}

// A cut is the chance that a roll runs into each depth limit.
type cut struct{ explode, call float64 }

// or is the cut of two independent rolls together.
func (c cut) or(other cut) cut {
	return cut{c.explode + float64(other.explode*(1-c.explode)), c.call + float64(other.call*(1-c.call))}
}

// times is the cut of n such rolls.
func (c cut) times(n int) cut {
	if n == 0 || c == (cut{}) {
		return cut{}
	}
	return cut{-math.Expm1(float64(n) * math.Log1p(-c.explode)), -math.Expm1(float64(n) * math.Log1p(-c.call))}
}

// plus adds another that has the chance p. For rolls that depend on each other, it bounds their cut together.
func (c cut) plus(other cut, p float64) cut {
	return cut{min(1, c.explode+float64(p*other.explode)), min(1, c.call+float64(p*other.call))}
}

var lastID atomic.Uint64

// make gives the one die with a recipe.
func (m *machine) make(r recipe, parts ...*die) *die {
	m.spend(20 * opWork)
	if d := m.dice[r]; d != nil {
		return d
	}
	m.hold(16)
	d := &die{recipe: r, id: lastID.Add(1), at: m.at, parts: slices.Clone(parts), hasResults: true}
	switch r.(type) {
	case empty, expanded:
		d.hasResults = false
	}
	for _, part := range parts {
		d.height, d.hasResults = max(d.height, part.height+1), d.hasResults && part.hasResults
	}
	if d.height > limits.DieSteps {
		m.at.fail("this die is built in more than %d steps, which is the limit; write many like dice as one pool, such as 100d6", limits.DieSteps)
	}
	m.dice[r] = d
	return d
}

// list works out a die's results, or gives up.
func (m *machine) list(d *die) *listing {
	l := m.planned[d]
	if l == nil {
		l = m.listed[d]
	}
	if l == nil {
		at, deepest := m.at, m.deepest
		m.at, m.deepest = d.at, 0
		m.nest(2)
		l = d.list(m)
		m.nest(-2)
		l.deepest = max(l.deepest, m.deepest)
		m.at, m.deepest, m.Faces = at, deepest, maxFaces-m.held
		m.hold(12 + len(l.faces()))
		m.listed[d] = l
	}
	m.deepest = max(m.deepest, l.deepest)
	return l
}

// throw samples a die. It reports false, with 0, if that is the empty die.
// Which rolls it asks of the table never depends on what this machine happens to have listed.
func (m *machine) throw(d *die) (int, bool) {
	m.spend(8 * opWork)
	l := m.planned[d]
	if l == nil {
		if parts, ok := d.recipe.(composite); ok {
			m.nest(2)
			m.at = d.at
			result, ok := parts.throw(m)
			m.nest(-2)
			return result, ok
		}
		l = m.list(d)
	}
	m.cut = m.cut.or(l.cut)
	switch faces := l.faces(); len(faces) {
	case 0:
		return 0, false
	case 1:
		return faces[0].Value, true
	}
	return m.table.Roll(&l.Roll), true
}

// throwAll fills faces with throws of a die.
func (m *machine) throwAll(d *die, faces []int) (ok bool) {
	for i := range faces {
		if faces[i], ok = m.throw(d); !ok {
			return false
		}
	}
	return true
}

// pool gives the dice that d is the sum of.
func (d *die) pool() (n int, each *die) {
	if p, ok := d.recipe.(pool); ok {
		return p.n, p.each
	}
	return 1, d
}

// asDie makes a number, or the sum of a sequence, a die with one face.
func (m *machine) asDie(v value) *die {
	if v.die != nil {
		return v.die
	}
	n := m.total(v)
	return m.make(span{n, n})
}

func (m *machine) dieWithFaces(items []int) *die {
	if len(items) == 0 {
		return m.make(empty{})
	}
	return m.make(numbered{m.shared(items)})
}

// rolled is count d sides.
func (m *machine) rolled(count, sides value) *die {
	each := sides.die
	switch {
	case sides.seq != nil:
		each = m.dieWithFaces(*sides.seq)
	case each != nil:
	case max(sides.n, -sides.n) > limits.Sides:
		m.at.fail("a die here has %d sides, but the limit is %d", max(sides.n, -sides.n), limits.Sides)
	case sides.n > 0:
		each = m.make(span{1, sides.n})
	default:
		each = m.make(span{sides.n, min(0, max(-1, sides.n))})
	}
	n := m.total(count)
	if count.die != nil || n == 0 {
		times := m.asDie(count)
		return m.make(repeated{times, each}, times, each)
	}
	if m.checkCount(n); n < 0 {
		n, each = -n, m.negated(each)
	}
	return m.poolOf(n, each)
}

func (m *machine) checkCount(n int) {
	if max(n, -n) > limits.Dice {
		m.at.fail("this calls for %d dice, but the limit is %d", max(n, -n), limits.Dice)
	}
}

func (m *machine) poolOf(n int, each *die) *die {
	if n == 1 {
		return each
	}
	return m.make(pool{n, each}, each)
}

func (m *machine) negated(d *die) *die {
	n, each := d.pool()
	return m.poolOf(n, m.operation(times, each, m.asDie(value{n: -1})))
}

func (m *machine) operation(op operator, a, b *die) *die { return m.make(operation{op, a, b}, a, b) }

// ranked adds up the dice of up to three pools, each as many times as the weight of its rank, from the lowest up.
func (m *machine) ranked(weights []int, pools ...*die) *die {
	r := ranked{weights: m.shared(weights)}
	copy(r.pools[:], pools)
	return m.make(r, generic.Map(pools, (*die).each)...)
}

func (d *die) each() *die {
	_, each := d.pool()
	return each
}
