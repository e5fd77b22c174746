package dice

import (
	"iter"
	"slices"

	"portent/rules"
)

// CountSorted is how many rolls Sorted yields: 126 for 4d6, which has 1,296 orders.
func CountSorted(n int, die *rules.Dist) float64 {
	count := 1.0
	for i := range n {
		count *= float64(len(die.Faces())+i) / float64(i+1)
	}
	return count
}

// Sorted yields each distinct roll of n dice with its chance, in the order 11, 12, … 22, … or, if highestFirst, in the
// order 66, 65, … 55, …. The slice is used again for the next roll.
func Sorted(n int, die *rules.Dist, highestFirst bool) iter.Seq2[[]int, float64] {
	faces := slices.Clone(die.Faces())
	if highestFirst {
		slices.Reverse(faces)
	}
	later := make([]float64, len(faces)) // the chance of the faces after each
	for i := len(faces) - 1; i > 0; i-- {
		later[i-1] = later[i] + faces[i].P
	}
	showing := make([][]float64, len(faces)*max(0, n-1)) // by face and dice left: the chance that so many of them show it
	roll := make([]int, n)
	var place func(first, left int, p float64, yield func([]int, float64) bool) bool
	place = func(first, left int, p float64, yield func([]int, float64) bool) bool {
		switch left {
		case 0:
			return yield(roll, p)
		case 1:
			p /= max(faces[first].P+later[first], tiny)
			for _, f := range faces[first:] {
				if roll[n-1] = f.Value; !yield(roll, float64(p*f.P)) {
					return false
				}
			}
			return true
		}
		for i := first; i < len(faces); i++ {
			for j := n - left; j < n; j++ {
				roll[j] = faces[i].Value
			}
			if i == len(faces)-1 {
				break
			}
			chances := &showing[i*(n-1)+left-2]
			if *chances == nil {
				*chances = binomial(left, max(faces[i].P, tiny), later[i])
			}
			for count := left; count > 0; count-- {
				if !place(i+1, left-count, float64(p*(*chances)[count]), yield) {
					return false
				}
			}
			p *= (*chances)[0]
		}
		return yield(roll, p)
	}
	return func(yield func([]int, float64) bool) { place(0, n, 1, yield) }
}
