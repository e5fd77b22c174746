package anydice

import (
	"math"

	"portent/rules"
	"portent/rules/core/limits"
)

type operator int

const (
	equal operator = iota
	unequal
	less
	atMost
	greater
	atLeast
	plus
	minus
	times
	divide
	power
	and
	or
	higher
	lower
	distance
	access // @
	roll   // d
)

func (op operator) compares() bool { return op <= atLeast }

// mirrored is the comparison with its sides swapped.
func (op operator) mirrored() operator {
	return [...]operator{equal, unequal, less: greater, atMost: atLeast, greater: less, atLeast: atMost}[op]
}

// skipsEmpty reports whether the operator takes one empty die as 0. Any other then gives the empty die.
func (op operator) skipsEmpty() bool { return op == plus || op == minus || op == or }

// apply gives an operator's result for two numbers.
func (m *machine) apply(op operator, a, b int) int {
	switch op {
	case equal:
		return rules.Count(a == b)
	case unequal:
		return rules.Count(a != b)
	case less:
		return rules.Count(a < b)
	case atMost:
		return rules.Count(a <= b)
	case greater:
		return rules.Count(a > b)
	case atLeast:
		return rules.Count(a >= b)
	case plus:
		return m.checked(a + b)
	case minus:
		return m.checked(a - b)
	case times:
		if math.Abs(float64(a)*float64(b)) > limits.Number {
			m.tooGreat()
		}
		return a * b
	case divide:
		if b == 0 {
			return 0
		}
		return a / b
	case power:
		return m.power(a, b)
	case and:
		return rules.Count(a != 0 && b != 0)
	case or:
		return rules.Count(a != 0 || b != 0)
	case higher:
		return max(a, b)
	case lower:
		return min(a, b)
	default:
		return max(a-b, b-a)
	}
}

// power cuts off the fraction that a negative exponent gives.
func (m *machine) power(base, exponent int) int {
	switch {
	case base == 0 && exponent < 0:
		m.at.fail("this can raise 0 to a negative power, which has no value")
	case base == 1 || exponent == 0 || base == -1 && exponent%2 == 0:
		return 1
	case base == 0 || base == -1:
		return base
	case exponent < 0:
		return 0
	}
	product := 1
	for range exponent {
		product = m.apply(times, product, base)
	}
	return product
}
