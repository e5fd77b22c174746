package dice

import (
	"errors"
	"fmt"
	"math"

	"portent/rules"
	"portent/rules/core/limits"
)

// An Operator makes one whole number of two.
type Operator int

// The operators. A comparison, And and Or give 1 or 0.
const (
	Equal Operator = iota
	Unequal
	Less
	AtMost
	Greater
	AtLeast
	Plus
	Minus
	Times
	Quotient // cuts off the fraction, and is 0 for a divisor of 0
	Power    // cuts off the fraction that a negative exponent gives
	And
	Or
	Higher
	Lower
	Distance
	Modulo
	Exactly // divides, and refuses a fraction
	RoundedDown
	RoundedUp
	Rounded
)

// Operators fail with these.
var (
	ErrTooGreat = fmt.Errorf("a number here can pass %d, which is the limit", limits.Number)
	ErrZero     = errors.New("it can divide by zero")
	errFraction = errors.New("it can come to a fraction; say how to round it with floor(...), ceil(...) or round(...)")
)

// Checked gives n, or fails if it passes limits.Number.
func Checked(n int) int {
	if n > limits.Number || n < -limits.Number {
		Fail(ErrTooGreat)
	}
	return n
}

// Apply gives the result for two numbers, or fails.
func (op Operator) Apply(a, b int) int {
	switch op {
	case Equal:
		return rules.Count(a == b)
	case Unequal:
		return rules.Count(a != b)
	case Less:
		return rules.Count(a < b)
	case AtMost:
		return rules.Count(a <= b)
	case Greater:
		return rules.Count(a > b)
	case AtLeast:
		return rules.Count(a >= b)
	case Plus:
		return Checked(a + b)
	case Minus:
		return Checked(a - b)
	case Times:
		if math.Abs(float64(a)*float64(b)) > limits.Number {
			Fail(ErrTooGreat)
		}
		return a * b
	case Quotient:
		if b == 0 {
			return 0
		}
		return a / b
	case Power:
		return power(a, b)
	case And:
		return rules.Count(a != 0 && b != 0)
	case Or:
		return rules.Count(a != 0 || b != 0)
	case Higher:
		return max(a, b)
	case Lower:
		return min(a, b)
	case Distance:
		return max(a-b, b-a)
	default:
		return op.divide(a, b)
	}
}

func power(base, exponent int) int {
	switch {
	case base == 0 && exponent < 0:
		Fail(errors.New("this can raise 0 to a negative power, which has no value"))
	case base == 1 || exponent == 0 || base == -1 && exponent%2 == 0:
		return 1
	case base == 0 || base == -1:
		return base
	case exponent < 0:
		return 0
	}
	product := 1
	for range exponent {
		product = Times.Apply(product, base)
	}
	return product
}

// divide follows JavaScript, in which Roll20 and Foundry are written: a half rounds up, and a remainder has the sign of a.
func (op Operator) divide(a, b int) int {
	switch {
	case b == 0:
		Fail(ErrZero)
	case op == Modulo:
		return a % b
	case op == Exactly && a%b != 0:
		Fail(errFraction)
	case b < 0:
		a, b = -a, -b
	}
	switch op {
	case RoundedUp:
		a += b - 1
	case Rounded:
		a, b = 2*a+b, 2*b
	}
	return a/b - rules.Count(a%b < 0)
}

// skipsEmpty reports whether the operator takes one roll with no result as 0. Any other then has no result either.
func (op Operator) skipsEmpty() bool { return op == Plus || op == Minus || op == Or }
