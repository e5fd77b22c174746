package anydice

import (
	"strconv"

	"portent/rules/core/dice"
	"portent/rules/core/limits"
)

// Running a program only makes dice; each is listed or thrown when its results are needed.
type die = dice.Node

const partName = "part of the output"

// make gives the one die with a recipe, which must be comparable.
func (m *machine) make(r dice.Recipe, parts ...*die) *die {
	if d := m.made(r); d != nil {
		return d
	}
	return m.add(r, r, parts...)
}

// made gives the die that was added under a key, or nil.
func (m *machine) made(key any) *die {
	m.Step(20 * opWork)
	return m.dice[key]
}

func (m *machine) add(key any, r dice.Recipe, parts ...*die) *die {
	m.Hold(16)
	d := dice.NewNode(partName, r, parts...)
	d.At = m.At
	switch r.(type) {
	case empty, expanded:
		d.MayBeEmpty = true
	case dice.Numbered:
		d.Name = dieName(d)
	}
	if d.Height > limits.DieSteps {
		m.At.Failf("this die is built in more than %d steps, which is the limit; write many like dice as one pool, such as 100d6", limits.DieSteps)
	}
	m.dice[key] = d
	return d
}

// dieName is as AnyDice writes one die.
func dieName(d *die) string {
	if faces, ok := d.Recipe.(dice.Numbered); ok && faces.Low == 1 {
		return "d" + strconv.Itoa(faces.High)
	}
	return "d{?}"
}

// pool gives the dice that d is the sum of.
func pool(d *die) (n int, each *die) {
	if p, ok := d.Recipe.(dice.Copies); ok {
		return p.N, p.Each
	}
	return 1, d
}

// asDie makes a number, or the sum of a sequence, a die with one face.
func (m *machine) asDie(v value) *die {
	if v.die != nil {
		return v.die
	}
	n := m.total(v)
	return m.make(dice.Numbered{Low: n, High: n})
}

func (m *machine) dieWithFaces(items []int) *die {
	if len(items) == 0 {
		return m.make(empty{})
	}
	return m.make(custom{m.shared(items)})
}

// rolled is count d sides.
func (m *machine) rolled(count, sides value) *die {
	each := sides.die
	switch {
	case sides.seq != nil:
		each = m.dieWithFaces(*sides.seq)
	case each != nil:
	case max(sides.n, -sides.n) > limits.Sides:
		m.At.Failf("a die here has %d sides, but the limit is %d", max(sides.n, -sides.n), limits.Sides)
	case sides.n > 0:
		each = m.make(dice.Numbered{Low: 1, High: sides.n})
	default:
		each = m.make(dice.Numbered{Low: sides.n, High: min(0, max(-1, sides.n))})
	}
	n := m.total(count)
	if count.die != nil || n == 0 {
		times := m.asDie(count)
		return m.make(dice.Repeated{Count: times, Each: each}, times, each)
	}
	if dice.CheckCount(n); n < 0 {
		n, each = -n, m.negated(each)
	}
	return m.poolOf(n, each)
}

func (m *machine) poolOf(n int, each *die) *die {
	if n == 1 {
		return each
	}
	return m.make(dice.Copies{N: n, Each: each}, each)
}

func (m *machine) negated(d *die) *die {
	n, each := pool(d)
	return m.poolOf(n, m.operation(dice.Times, each, m.asDie(value{n: -1})))
}

func (m *machine) operation(op dice.Operator, a, b *die) *die {
	return m.make(dice.Operation{Op: op, A: a, B: b}, a, b)
}

// A handKey stands for a dice.Hand, which is not comparable.
type handKey struct {
	pools            [3]*die
	weights, matches *[]int
}

// ranked adds up the dice of up to three pools, each as many times as the weight of its rank, from the lowest up.
func (m *machine) ranked(weights []int, pools ...*die) *die {
	key := handKey{weights: m.shared(weights)}
	copy(key.pools[:], pools)
	if d := m.made(key); d != nil {
		return d
	}
	var sets []dice.Set
	var parts []*die
	for _, d := range pools {
		n, each := pool(d)
		sets, parts = append(sets, dice.Set{Count: n, Die: each}), append(parts, each)
	}
	return m.add(key, dice.Ranked(sets, *key.weights), parts...)
}
