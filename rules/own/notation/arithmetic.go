package notation

import (
	"errors"
	"fmt"
	"math"

	"portent/rules"
	"portent/rules/core/limits"
)

// A node is a part of a roll that comes to a whole number.
type node interface {
	prepare(l *planner) part
}

type constant int

func (c constant) prepare(*planner) part { return part{dist: rules.Constant(int(c))} }

type arithmetic struct {
	op   operator
	a, b node
}

func (n *arithmetic) prepare(l *planner) part {
	return l.combine(n.op, n.a.prepare(l), n.b.prepare(l))
}

// An operator is named as a reading tells it.
type operator string

const (
	plus        operator = "plus"
	minus       operator = "minus"
	times       operator = "times"
	lesser      operator = "lowest"
	greater     operator = "highest"
	distance    operator = "away from"
	modulo      operator = "modulo"
	exactly     operator = "divided by"
	roundedDown operator = "rounded down"
	roundedUp   operator = "rounded up"
	rounded     operator = "rounded to the nearest"
)

var (
	errZero     = errors.New("it can divide by zero")
	errFraction = errors.New("it can come to a fraction; say how to round it with floor(...), ceil(...) or round(...)")
	errHuge     = fmt.Errorf("it can come to more than %d, which is the limit", limits.Number)
)

func (op operator) apply(a, b int) (int, error) {
	var value int
	switch op {
	case plus:
		value = a + b
	case minus:
		value = a - b
	case times:
		if math.Abs(float64(a)*float64(b)) > limits.Number {
			return 0, errHuge
		}
		value = a * b
	case lesser:
		value = min(a, b)
	case greater:
		value = max(a, b)
	case distance:
		value = max(a-b, b-a)
	default:
		return op.divide(a, b)
	}
	if max(value, -value) > limits.Number {
		return 0, errHuge
	}
	return value, nil
}

// divide follows JavaScript, in which both sites are written: a half rounds up, and a remainder has the sign of a.
func (op operator) divide(a, b int) (int, error) {
	switch {
	case b == 0:
		return 0, errZero
	case op == modulo:
		return a % b, nil
	case op == exactly && a%b != 0:
		return 0, errFraction
	case b < 0:
		a, b = -a, -b
	}
	switch op {
	case roundedUp:
		a += b - 1
	case rounded:
		a, b = 2*a+b, 2*b
	}
	return a/b - rules.Count(a%b < 0), nil
}
