package chart

import (
	"slices"
	"strings"

	"portent/rules/core/generic"
)

// recited is about the most values that alt text gives.
const recited = 24

// recite reads out one of several rows of values, each followed by its place. Of a long row it gives the ends, the
// least and the greatest.
func recite(values []Value, places []string, rows int) string {
	least, greatest := 0, 0
	for i, v := range values {
		if v.known() && (!values[least].known() || v.Number < values[least].Number) {
			least = i
		}
		if v.known() && (!values[greatest].known() || v.Number > values[greatest].Number) {
			greatest = i
		}
	}
	var told []string
	for i, v := range values {
		if len(values)*rows <= recited || slices.Contains([]int{0, least, greatest, len(values) - 1}, i) {
			told = append(told, v.spoken()+" "+places[i])
		}
	}
	if len(told) < len(values) {
		return "among others, " + strings.Join(told, ", ")
	}
	return strings.Join(told, ", ")
}

func (v Value) spoken() string {
	return [...]string{Plain: v.Text, Impossible: "impossible", Unseen: "never seen", Missing: "no value"}[v.State]
}

func named(name, text string) string {
	if name == "" {
		return "It shows " + text
	}
	return name + ": " + text
}

func prefixed(prefix string, texts []string) []string {
	return generic.Map(texts, func(text string) string { return prefix + text })
}

// ends picks the rows that alt text reads out: all of a few, or the first and the last.
func ends[T any](rows []T) []T {
	if len(rows) <= 6 {
		return rows
	}
	return []T{rows[0], rows[len(rows)-1]}
}

// describeRows reads out a grid whose rows have a title, and whose columns are at places.
func describeRows(kind, title string, rows []Row, places []string) string {
	told := []string{kind}
	for _, r := range ends(rows) {
		told = append(told, named(strings.TrimSpace(title+" "+r.name()), recite(r.Values, places, len(ends(rows)))))
	}
	return sentences(told)
}
