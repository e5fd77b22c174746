// Package spelling reads names and numbers however users type them, and finds what a slip was meant for.
package spelling

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"portent/rules/core/english"
)

// Fold gives the form in which names are compared: letter case is ignored, and spaces and hyphens are underscores.
func Fold(name string) string {
	if isFolded(name) { // as every declared name is, and each search folds them all
		return name
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.ToLower(Plain(name))), "_"), "-", "_")
}

func isFolded(name string) bool {
	for _, c := range []byte(name) {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_' && c != '.' {
			return false
		}
	}
	return true
}

// Find returns the index of name in names, however it is typed, or -1. A match to the letter comes first.
func Find(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	name = Fold(name)
	return slices.IndexFunc(names, func(n string) bool { return Fold(n) == name })
}

// Suggest ends a message about an unknown name: with the nearest of names, or else with them all.
func Suggest(names []string, name string) string {
	if near := Nearest(names, name); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	if len(names) == 0 {
		return "; there are none"
	}
	return "; use " + english.Join(names, "or")
}

// Nearest returns the one of names that name is likeliest a slip for, or "".
func Nearest(names []string, name string) string {
	typed := []rune(Fold(name))
	best, least := "", min(3, (len(typed)+1)/3)+1
	for _, n := range names {
		if known := []rune(Fold(n)); len(typed) < len(known)+least {
			if d := edits(known, typed); d < least {
				best, least = n, d
			}
		}
	}
	return best
}

// edits counts the insertions, deletions, changes and swaps that turn a into b.
func edits(a, b []rune) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if i == 0 || j == 0 {
				rows[i][j] = i + j
				continue
			}
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			rows[i][j] = min(rows[i-1][j]+1, rows[i][j-1]+1, rows[i-1][j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}

// Slug makes a name of any text: its letters and digits in lower case, with an underscore between words.
func Slug(text string) string {
	apart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(Plain(text)), "'", ""), apart), "_")
}
