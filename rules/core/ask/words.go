package ask

import (
	"strings"
	"unicode/utf8"

	"portent/rules"
	"portent/rules/core/spelling"
)

var signs = map[string]string{">=": " ≥ ", "<=": " ≤ ", "==": " = ", "!=": " ≠ ", "*": " × "}

// Words gives an ask of some kind as a reader would write it, with a title in place of each name.
func Words(text string, kind Kind, title func(name string) string) string {
	var words strings.Builder
	if kind == Mean && !strings.HasPrefix(strings.ToLower(text), "mean") {
		words.WriteString("mean ")
	}
	for s := (scanner{rest: text}); s.rest != ""; {
		name, _, _ := strings.Cut(s.peekName(), ".")
		if next := s; next.word(rules.Outcome) && next.symbol("==", "=") != "" { // a label of the outcome stands alone
			s = next
		} else if name != "" {
			words.WriteString(title(name))
			s.rest = s.rest[len(name):]
		} else if sign := s.symbol(">=", "<=", "==", "!=", "*"); sign != "" {
			words.WriteString(signs[sign])
		} else {
			r, size := utf8.DecodeRuneInString(s.rest)
			if r != '"' {
				words.WriteRune(r)
			}
			s.rest = s.rest[size:]
		}
	}
	return strings.Join(strings.Fields(words.String()), " ")
}

// AtLeast gives the bound of an ask that is only whether a measure reaches a whole number.
func AtLeast(text, measure string) (least int, ok bool) {
	s := scanner{rest: text}
	if !s.word(measure) || s.symbol(">=") == "" {
		return 0, false
	}
	return spelling.ParseInt(s.rest)
}
