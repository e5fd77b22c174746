package rules

import "strconv"

// Must gives the value of a call that no input can make fail, such as reading a file that is compiled in.
func Must[T any](value T, err error) T {
	MustDo(err)
	return value
}

// MustDo is Must for a call that gives only an error.
func MustDo(err error) {
	if err != nil {
		panic(err)
	}
}

// Significant rounds a number to so many decimal digits.
func Significant(x float64, digits int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	if err != nil { // it rounded up past the largest number
		return x
	}
	return rounded
}
