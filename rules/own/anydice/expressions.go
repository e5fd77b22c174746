package anydice

import (
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

type expression interface{ eval(m *machine) value }

type number int

func (n number) eval(*machine) value { return value{n: int(n)} }

type variable struct {
	slot int
	at   position
}

func (v *variable) eval(m *machine) value {
	got := m.vars[v.slot]
	if got.die != nil && got.die.Recipe == nil {
		v.unreadable(m)
	}
	return got
}

func (v *variable) unreadable(m *machine) {
	name := m.variables[v.slot]
	if m.vars[v.slot] == carried {
		v.at.Failf("this is too large to work out exactly, and cannot be sampled, since %s keeps its value from one roll "+
			"of the function's dice to the next; set %[1]s at the start of the function, or use fewer dice", name)
	}
	v.at.Failf("the variable %s has no value; give it one first, as in %[1]s: 1", name)
}

// number gives a value where dice will not do. A sequence is summed, and a die with one result is that result.
func (m *machine) number(v value, what string) int {
	if v.die == nil {
		return m.total(v)
	}
	faces := m.List(v.die).Faces()
	if len(faces) != 1 {
		m.At.Failf("%s is a die, but must be a number; pass the die to a function with a parameter such as ROLL:n", what)
	}
	return faces[0].Value
}

type negation struct{ operand expression }

func (e negation) eval(m *machine) value {
	v := e.operand.eval(m)
	if v.die == nil {
		return value{n: -m.total(v)}
	}
	return value{die: m.negated(v.die)}
}

type not struct{ operand expression }

func (e not) eval(m *machine) value { return m.arithmetic(dice.Equal, e.operand.eval(m), value{}) }

type length struct{ operand expression }

func (e length) eval(m *machine) value {
	switch v := e.operand.eval(m); {
	case v.seq != nil:
		return value{n: len(*v.seq)}
	case v.die == nil:
		return value{n: len(digits(v.n))}
	default:
		n, each := pool(v.die)
		if each.MayBeEmpty && m.List(each).Dist == nil {
			return value{}
		}
		return value{n: n}
	}
}

// digits gives those of a number from the left, each with its sign.
func digits(n int) []int {
	sign := 1 - 2*rules.Count(n < 0)
	return generic.Map([]byte(strconv.Itoa(sign*n)), func(digit byte) int { return sign * int(digit-'0') })
}

type fixedSequence struct{ items *[]int }

func (s fixedSequence) eval(*machine) value { return value{seq: s.items} }

type sequence []element

// An element is from..to:times, where to and times may be nil.
type element struct{ from, to, times expression }

func (s sequence) eval(m *machine) value {
	var items []int
	for _, e := range s {
		start := len(items)
		switch from := e.from.eval(m); {
		case e.to != nil:
			low, high := m.number(from, "the start of a range"), m.number(e.to.eval(m), "the end of a range")
			items = m.grow(items, high-low+1)
			for n := low; n <= high; n++ {
				items = append(items, n)
			}
		case from.die != nil:
			faces := m.List(from.die).Faces()
			items = m.grow(items, len(faces))
			for _, f := range faces {
				items = append(items, f.Value)
			}
		case from.seq != nil:
			items = append(m.grow(items, len(*from.seq)), *from.seq...)
		default:
			items = append(items, from.n)
		}
		if e.times != nil {
			times := min(max(0, m.number(e.times.eval(m), "the number of repeats")), limits.Items+1)
			items = m.grow(items, (times-1)*(len(items)-start))
			items = append(items[:start], slices.Repeat(items[start:], times)...)
		}
	}
	m.makeItems(len(items))
	return value{seq: &items}
}

func (m *machine) grow(items []int, more int) []int {
	if more = max(0, more); len(items)+more > 256 {
		m.makeItems(len(items) + more)
	}
	return slices.Grow(items, more)
}

// A constant has no variable or call in it, such as 2d6+1, and so is worked out once.
type constant struct{ *binary }

func (c *constant) eval(m *machine) value {
	v, known := m.constants[c]
	if !known {
		v = c.binary.eval(m)
		m.constants[c] = v
	}
	return v
}

// newBinary sees whether an operation is a constant. One with @ never is, since it depends on the position order.
func newBinary(op dice.Operator, left, right expression) expression {
	for _, side := range []expression{left, right} {
		switch side.(type) {
		case number, fixedSequence, *constant:
		default:
			return &binary{op, left, right}
		}
	}
	if op == access {
		return &binary{op, left, right}
	}
	return &constant{&binary{op, left, right}}
}

// These operators, @ and d, are not arithmetic.
const (
	access dice.Operator = -1 - iota
	roll
)

// mirrored gives each comparison with its sides swapped.
var mirrored = [...]dice.Operator{dice.Equal, dice.Unequal, dice.Less: dice.Greater, dice.AtMost: dice.AtLeast, dice.Greater: dice.Less, dice.AtLeast: dice.AtMost}

type binary struct {
	op          dice.Operator
	left, right expression
}

func (e *binary) eval(m *machine) value {
	a, b := e.left.eval(m), e.right.eval(m)
	switch {
	case e.op == roll:
		return value{die: m.rolled(a, b)}
	case e.op == access:
		return m.access(a, b)
	case a.isNumber() && b.isNumber():
		if e.op == dice.Power && b.n < 0 {
			m.At.Failf("the exponent is %d, but must be 0 or more", b.n)
		}
		return value{n: e.op.Apply(a.n, b.n)}
	case e.op <= dice.AtLeast && a.die == nil && b.die == nil:
		return value{n: m.compareSequence(e.op, a, b)}
	}
	return m.arithmetic(e.op, a, b)
}

// arithmetic sums sequences, and gives a die if either value is one.
func (m *machine) arithmetic(op dice.Operator, a, b value) value {
	if a.die == nil && b.die == nil {
		return value{n: op.Apply(m.total(a), m.total(b))}
	}
	return value{die: m.operation(op, m.asDie(a), m.asDie(b))}
}

// compareSequence compares two sequences as a dictionary does, or counts the items of one that a number matches.
func (m *machine) compareSequence(op dice.Operator, a, b value) int {
	if a.seq != nil && b.seq != nil {
		m.Step(len(*a.seq))
		return op.Apply(slices.Compare(*a.seq, *b.seq), 0)
	}
	if a.seq == nil {
		op, a, b = mirrored[op], b, a
	}
	m.Step(len(*a.seq))
	var below, same int
	for _, item := range *a.seq {
		below += rules.Count(item < b.n)
		same += rules.Count(item == b.n)
	}
	above := len(*a.seq) - below - same
	return [...]int{dice.Equal: same, dice.Unequal: below + above, dice.Less: below, dice.AtMost: below + same, dice.Greater: above, dice.AtLeast: above + same}[op]
}

// access adds up the items, digits or dice of from at some positions.
func (m *machine) access(at, from value) value {
	positions := []int{at.n}
	if at.die != nil {
		positions[0] = m.number(at, "the position before @")
	} else if at.seq != nil {
		positions = *at.seq
	}
	m.Step(len(positions))
	var items []int
	switch {
	case from.seq != nil:
		items = *from.seq
	case from.die != nil:
		n, _ := pool(from.die)
		weights := make([]int, n)
		for _, position := range positions {
			if 1 <= position && position <= n {
				weights[position-1]++
			}
		}
		if !m.settings.lowestFirst {
			slices.Reverse(weights)
		}
		return value{die: m.ranked(weights, from.die)}
	default:
		if items = digits(from.n); m.settings.lowestFirst {
			slices.Reverse(items)
		}
	}
	sum := 0
	for _, position := range positions {
		if 1 <= position && position <= len(items) {
			sum = dice.Checked(sum + items[position-1])
		}
	}
	return value{n: sum}
}
