// Package english puts words together for a message or a report.
package english

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Join lists words as a sentence does, with last ("and", "or") before the last one.
func Join(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + last + " " + words[len(words)-1]
}

// Quote shows a user's text in a message, with an ellipsis if it is long.
func Quote(text string) string {
	if runes := []rune(text); len(runes) > 80 {
		text = string(runes[:80]) + "…"
	}
	return strconv.Quote(text)
}

// Capital starts text with a capital letter.
func Capital(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(r)) + text[size:]
}

// Count tells a number of things, which is never negative, such as "1 success" or "3,000 successes".
func Count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Thousands(strconv.FormatInt(int64(n), 10)) + " " + many
}

// Thousands puts commas in the whole part of a number that has no sign.
func Thousands(number string) string {
	for i := strings.IndexByte(number+".", '.') - 3; i > 0; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}
