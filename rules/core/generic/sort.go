package generic

import (
	"iter"
	"slices"
	"sort"
)

// SortStable is slices.SortStableFunc for code that no trial runs. That is compiled again for each type, which makes
// the site's engine larger; this is compiled once.
func SortStable[T any](items []T, compare func(a, b T) int) {
	sort.SliceStable(items, func(i, j int) bool { return compare(items[i], items[j]) < 0 })
}

// Sorted is slices.SortedStableFunc, by way of SortStable.
func Sorted[T any](items iter.Seq[T], compare func(a, b T) int) []T {
	sorted := slices.Collect(items)
	SortStable(sorted, compare)
	return sorted
}
