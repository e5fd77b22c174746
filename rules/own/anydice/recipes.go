package anydice

import (
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/dice"
)

// The empty die has no results.
type empty struct{ tooDeep bool }

func (e empty) list(*machine) *listing {
	return listed(nil, cut{call: float64(rules.Count(e.tooDeep))})
}

// A span has each number from low to high once.
type span struct{ low, high int }

func (s span) String() string {
	if s.low != 1 {
		return "d{?}"
	}
	return "d" + strconv.Itoa(s.high)
}

func (s span) list(m *machine) *listing {
	m.Spend(8*(s.high-s.low), s.high-s.low)
	return &listing{Roll: rules.Roll{Name: s.String(), Dist: rules.Uniform(s.low, s.high)}}
}

// A numbered die has a side for each item of a sequence.
type numbered struct{ items *[]int }

func (n numbered) list(m *machine) *listing {
	items := *n.items
	return listed(m.Map(rules.Uniform(0, len(items)-1), func(i int) int { return items[i] }), cut{})
}

// A pool is two or more like dice.
type pool struct {
	n    int
	each *die
}

func (p pool) list(m *machine) *listing {
	each := m.list(p.each)
	if each.Dist == nil {
		return listed(nil, each.cut)
	}
	m.apply(times, p.n, each.reach())
	return listed(m.Times(each.Dist, p.n), each.cut.times(p.n))
}

func (p pool) throw(m *machine) (int, bool) {
	total := 0
	for range p.n {
		face, ok := m.throw(p.each)
		if !ok {
			return 0, false
		}
		total = m.checked(total + face)
	}
	return total, true
}

// A repeated die is the sum of as many dice as another says. A negative count negates them.
type repeated struct{ count, each *die }

func (r repeated) list(m *machine) *listing {
	count, each := m.list(r.count), m.list(r.each)
	if count.Dist == nil || each.Dist == nil {
		return listed(nil, count.cut.or(each.cut))
	}
	m.checkCount(count.reach())
	m.apply(times, count.reach(), each.reach())
	var positive, negative []rules.Face
	c := count.cut
	for _, f := range count.faces() {
		if c = c.plus(each.cut.times(max(f.Value, -f.Value)), f.P); f.Value >= 0 {
			positive = append(positive, f)
		} else {
			negative = append(negative, rules.Face{Value: -f.Value, P: f.P})
		}
	}
	var shares []dice.Share
	if positive != nil {
		shares = append(shares, dice.Share{Dist: m.Repeated(rules.NewDist(positive, 0), each.Dist), P: 1})
	}
	if slices.Reverse(negative); negative != nil {
		shares = append(shares, dice.Share{Dist: m.Repeated(rules.NewDist(negative, 0), m.Map(each.Dist, negate)), P: 1})
	}
	return listed(m.Mix(shares, 0), c)
}

func negate(n int) int { return -n }

func (r repeated) throw(m *machine) (int, bool) {
	n, ok := m.throw(r.count)
	if m.checkCount(n); !ok || n == 0 && r.each.hasResults {
		return 0, ok
	}
	total, ok := pool{max(1, n, -n), r.each}.throw(m) // for no dice, only to see whether it is empty
	return total * min(max(n, -1), 1), ok
}

type operation struct {
	op   operator
	a, b *die
}

func (o operation) list(m *machine) *listing {
	a, b := m.list(o.a), m.list(o.b)
	x, y, c := a.Dist, b.Dist, a.cut.or(b.cut)
	switch {
	case x != nil && y != nil:
	case x == y || !o.op.skipsEmpty():
		return listed(nil, c)
	case x == nil:
		x = rules.Constant(0)
	default:
		y = rules.Constant(0)
	}
	if o.op == minus {
		y = m.Map(y, negate)
	} else if o.op != plus {
		return listed(m.Combine(x, y, func(p, q int) int { return m.apply(o.op, p, q) }), c)
	}
	sum := listed(m.Plus(x, y), c)
	m.checked(sum.reach())
	return sum
}

func (o operation) throw(m *machine) (int, bool) {
	at := m.at
	a, okA := m.throw(o.a)
	b, okB := m.throw(o.b)
	if m.at = at; okA && okB || okA != okB && o.op.skipsEmpty() {
		return m.apply(o.op, a, b), true
	}
	return 0, false
}

// A ranked die is made by machine.ranked.
type ranked struct {
	pools   [3]*die
	weights *[]int
}

func (r ranked) list(m *machine) *listing {
	var sets []dice.Set
	var c cut
	for _, d := range r.pools {
		if d == nil {
			break
		}
		n, die := d.pool()
		each := m.list(die)
		if c = c.or(each.cut.times(n)); each.Dist == nil {
			return listed(nil, c)
		}
		m.apply(times, m.total(value{seq: r.weights}), each.reach())
		sets = append(sets, dice.Set{Count: n, Die: each.Dist})
	}
	return listed(m.Ranked(sets, *r.weights), c)
}

func (r ranked) throw(m *machine) (total int, ok bool) {
	faces, thrown := make([]int, len(*r.weights)), 0
	for _, d := range r.pools {
		if d == nil {
			break
		}
		n, each := d.pool()
		if !m.throwAll(each, faces[thrown:thrown+n]) {
			return 0, false
		}
		thrown += n
	}
	slices.Sort(faces)
	for i, weight := range *r.weights {
		total = m.checked(total + m.apply(times, weight, faces[i]))
	}
	return total, true
}

// A matched die gives how many items of a sequence a roll equals.
type matched struct {
	each  *die
	items *[]int
}

func (c matched) list(m *machine) *listing {
	each := m.list(c.each)
	if each.Dist == nil {
		return listed(nil, each.cut)
	}
	return listed(m.Map(each.Dist, func(face int) int { return c.of(m, face) }), each.cut)
}

func (c matched) of(m *machine, face int) int {
	return m.compareSequence(equal, value{seq: c.items}, value{n: face})
}

func (c matched) throw(m *machine) (int, bool) {
	face, ok := m.throw(c.each)
	return c.of(m, face) * rules.Count(ok), ok
}

// An exploded die is rolled again on its highest result, up to depth more times.
type exploded struct {
	each  *die
	depth int
}

func (e exploded) list(m *machine) *listing {
	each := m.list(e.each)
	faces := each.faces()
	if faces == nil {
		return listed(nil, each.cut)
	}
	m.apply(times, e.depth+1, each.reach())
	m.Spend(0, 2*e.depth)
	top, stops := faces[len(faces)-1], rules.NewDist(faces[:len(faces)-1], 0)
	var shares []dice.Share
	var c cut
	again := 1.0 // the chance of coming to this roll
	for n := 0; n <= e.depth; n++ {
		if n == e.depth {
			stops = each.Dist
		}
		if len(stops.Faces()) > 0 {
			shares = append(shares, dice.Share{Dist: stops, Shift: n * top.Value, P: again})
		}
		c, again = c.plus(each.cut, again), again*top.P
	}
	return listed(m.Mix(shares, 0), c.plus(cut{explode: 1}, again))
}
