package analysis

import "slices"

// indices lists the places in a list.
func indices[T any](list []T) []int {
	all := make([]int, len(list))
	for i := range all {
		all[i] = i
	}
	return all
}

// findOrAdd gives a list's first item that matches, after adding the one given if none does. It lasts until the list grows.
func findOrAdd[T any](list *[]T, item T, matches func(T) bool) *T {
	i := slices.IndexFunc(*list, matches)
	if i < 0 {
		i, *list = len(*list), append(*list, item)
	}
	return &(*list)[i]
}
