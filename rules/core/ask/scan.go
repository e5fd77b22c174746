package ask

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"portent/rules/core/english"
	"portent/rules/core/spelling"
)

// A scanner reads an ask piece by piece, since what a piece is depends on its place: 5-6 can be a label.
// After its first error it reads nothing more, so callers need not check at each turn.
type scanner struct {
	rest string // never starts with a space
	err  error
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
	s.rest = ""
}

func (s *scanner) skip(n int) { s.rest = strings.TrimSpace(s.rest[n:]) }

// symbol takes the first of symbols that comes next, and returns it or "".
func (s *scanner) symbol(symbols ...string) string {
	for _, symbol := range symbols {
		if strings.HasPrefix(s.rest, symbol) {
			s.skip(len(symbol))
			return symbol
		}
	}
	return ""
}

func (s *scanner) expect(symbol string) {
	if s.symbol(symbol) == "" {
		s.fail("expected %s %s", symbol, s.here())
	}
}

func (s *scanner) here() string {
	if s.rest == "" {
		return "at the end"
	}
	return "before " + english.Quote(s.rest)
}

// peekName returns the name that comes next, or "".
func (s *scanner) peekName() string {
	for i, r := range s.rest {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r) && r != '.') {
			return s.rest[:i]
		}
	}
	return s.rest
}

// word takes one keyword, or several in a row, if all come next.
func (s *scanner) word(keywords ...string) bool {
	next := *s
	for _, keyword := range keywords {
		name := next.peekName()
		if !strings.EqualFold(name, keyword) {
			return false
		}
		next.skip(len(name))
	}
	*s = next
	return true
}

// atEnd reports whether a condition can end here.
func (s *scanner) atEnd() bool {
	next := *s
	return s.rest == "" || next.symbol(")", ",", "&&", "||") != "" || next.word("and") || next.word("or") || next.word("given")
}

var numeral = regexp.MustCompile(`^(\d[\d_]*\.?\d*|\.\d+)([eE][+-]?\d+)?%?`)

func (s *scanner) number() (float64, bool) {
	text := numeral.FindString(s.rest)
	x, ok := spelling.ParseNumber(text)
	if ok {
		s.skip(len(text))
	}
	return x, ok
}

// upTo returns what comes before the first of the characters in stops.
func (s *scanner) upTo(stops string) string {
	if i := strings.IndexAny(s.rest, stops); i >= 0 {
		return s.rest[:i]
	}
	return s.rest
}

// phrase takes the longest run of words that is one of names, and returns its index, or -1.
func (s *scanner) phrase(names []string) int {
	for text := s.upTo(",()[]=!<>≤≥≠&|*/"); text != ""; {
		if i := spelling.Find(names, text); i >= 0 {
			s.skip(len(text))
			return i
		}
		text = text[:max(0, strings.LastIndexFunc(text, unicode.IsSpace))]
	}
	return -1
}

// quoted takes text in quotation marks if it comes next.
func (s *scanner) quoted() (string, bool) {
	if s.rest == "" || s.rest[0] != '"' && s.rest[0] != '\'' {
		return "", false
	}
	text, _, closed := strings.Cut(s.rest[1:], s.rest[:1])
	if !closed {
		s.fail("a quotation mark is not closed")
		return "", false
	}
	s.skip(len(text) + 2)
	return text, true
}
