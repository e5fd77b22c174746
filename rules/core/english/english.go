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
