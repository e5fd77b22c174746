package generic

// Find gives the first item that matches, or else the zero value and false.
func Find[T any](items []T, matches func(T) bool) (none T, found bool) {
	for _, item := range items {
		if matches(item) {
			return item, true
		}
	}
	return none, false
}

// Filter gives the items that match in a new list, which is nil if none does.
func Filter[T any](items []T, matches func(T) bool) (kept []T) {
	for _, item := range items {
		if matches(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Unique gives each item once, in order.
func Unique[T comparable](items []T) []T { return UniqueBy(items, func(item T) T { return item }) }

// UniqueBy gives the first item with each key, in order.
func UniqueBy[T any, K comparable](items []T, key func(T) K) []T {
	seen := map[K]bool{}
	return Filter(items, func(item T) bool {
		k := key(item)
		first := !seen[k]
		seen[k] = true
		return first
	})
}

// Groups puts together the items that have one key, in the order in which the keys first come.
func Groups[T any, K comparable](items []T, key func(T) K) [][]T {
	groups := map[K][]T{}
	keys := Map(items, key)
	for i, item := range items {
		groups[keys[i]] = append(groups[keys[i]], item)
	}
	return Map(Unique(keys), func(k K) []T { return groups[k] })
}

// FlatMap joins the lists that f gives for the items. The result is nil if all are empty.
func FlatMap[A, B any](items []A, f func(A) []B) (all []B) {
	for _, item := range items {
		all = append(all, f(item)...)
	}
	return all
}
