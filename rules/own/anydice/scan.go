package anydice

import (
	"slices"
	"strings"
	"unicode"

	"portent/rules/core/dice"
	"portent/rules/core/english"
)

type position = dice.Position

type tokenKind int

const (
	endToken tokenKind = iota
	numberToken
	variableToken
	wordToken
	stringToken
	signToken
)

type token struct {
	kind     tokenKind
	text     string
	at       position
	from, to int // in runes
}

func (t token) String() string {
	if t.kind == endToken {
		return "the end of the program"
	}
	return english.Quote(t.text)
}

// Forums and word processors turn a pasted program's hyphens and quotation marks into these.
const (
	dashes = "−–—‐‒"
	quotes = `"“”`
)

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' || r == '_' }
func isLower(r rune) bool { return 'a' <= r && r <= 'z' }

// scan cuts a program into tokens. The last is an endToken.
func scan(source []rune) []token {
	var tokens []token
	at := position{Line: 1, Column: 1}
	for i := 0; i < len(source); {
		kind, text, length := scanOne(source[i:], at)
		if last := len(tokens) - 1; last >= 0 && kind == signToken && text == "." && tokens[last].kind == signToken && tokens[last].text == "." {
			tokens[last].text = ".." // its dots may have spaces between
		} else if kind != endToken {
			tokens = append(tokens, token{kind, text, at, i, i + length})
		}
		for end := i + length; i < end; i++ {
			if at.Column++; source[i] == '\n' {
				at = position{Line: at.Line + 1, Column: 1}
			}
		}
	}
	return append(tokens, token{at: at, from: len(source)})
}

// scanOne reads the token that rest begins with. Spaces and comments have the kind endToken.
func scanOne(rest []rune, at position) (kind tokenKind, text string, length int) {
	run := func(kind tokenKind, in func(rune) bool) (tokenKind, string, int) {
		for length < len(rest) && in(rest[length]) {
			length++
		}
		return kind, string(rest[:length]), length
	}
	switch r := rest[0]; {
	case isDigit(r):
		return run(numberToken, isDigit)
	case isUpper(r):
		return run(variableToken, isUpper)
	case isLower(r):
		return run(wordToken, isLower)
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		return endToken, "", 1
	case r == '\\':
		end := slices.Index(rest[1:], '\\')
		if end < 0 {
			at.Failf(`this comment never ends; close it with another \`)
		}
		return endToken, "", end + 2
	case strings.ContainsRune(quotes, r):
		end := slices.IndexFunc(rest[1:], func(c rune) bool { return c == '"' || r != '"' && c == '”' })
		if end < 0 {
			at.Failf(`this text never ends; close it with another "`)
		}
		return stringToken, string(rest[1 : end+1]), end + 2
	case strings.ContainsRune(dashes, r):
		return signToken, "-", 1
	case r == '…':
		return signToken, "..", 1
	case strings.ContainsRune("!<>", r) && len(rest) > 1 && rest[1] == '=':
		return signToken, string(rest[:2]), 2
	case !strings.ContainsRune("+-*/^=<>!&|#@:,.?(){}[]", r):
		at.Failf(`%s is not part of the language; a remark goes between backslashes, \ like this \`, english.Quote(string(r)))
	}
	return signToken, string(rest[:1]), 1
}
