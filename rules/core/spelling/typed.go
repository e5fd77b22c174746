package spelling

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Plain undoes what word processors do to typed text: dashes, curly quotes, wide digits and unusual spaces.
// Raised digits and fraction signs stay, to be refused: folded, 10² would be 102.
func Plain(text string) string {
	if norm.NFKC.QuickSpanString(text) < len(text) { // most text needs no folding, and every name that is looked up comes here
		folded, _, err := transform.String(runes.If(runes.In(unicode.No), nil, norm.NFKC), text)
		if err == nil { // text that will not fold is read as it is
			text = folded
		}
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch r {
		case '−', '–', '—', '‐', '‒', '―':
			return '-'
		case '‘', '’':
			return '\''
		case '“', '”':
			return '"'
		case '\u200b', '\ufeff', '\u00ad':
			return -1
		}
		return r
	}, text))
}

var decimal = regexp.MustCompile(`^[+-]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// ParseNumber reads a finite number as people type it: +2, −1, 08, 1_000, 1e6, 25% or 1/4.
func ParseNumber(text string) (float64, bool) {
	text = Plain(text)
	if top, bottom, ok := strings.Cut(text, "/"); ok {
		a, okA := parseDecimal(top)
		b, okB := parseDecimal(bottom)
		return a / b, okA && okB && !math.IsInf(a/b, 0) && b != 0
	}
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		// Moving the point, unlike dividing by 100, makes 0.7% the very number that 0.007 is.
		return parseDecimal(strings.TrimSpace(percent) + "e-2")
	}
	return parseDecimal(text)
}

func parseDecimal(text string) (float64, bool) {
	if text = strings.TrimSpace(text); !decimal.MatchString(text) {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if x == 0 {
		x = 0 // not -0
	}
	return x, err == nil
}

// ParseInt reads a whole number as people type it. It refuses those that a float64 cannot tell from a neighbour,
// and 1.000, which is a thousand in much of the world.
func ParseInt(text string) (int, bool) {
	text = Plain(text)
	x, ok := parseDecimal(text)
	if !ok || strings.HasSuffix(text, ".000") || x != math.Trunc(x) || math.Abs(x) >= 1<<53 {
		return 0, false
	}
	return int(x), true
}

// ParseBool reads true, yes, on or 1, and their opposites, in any letter case.
func ParseBool(text string) (value, ok bool) {
	switch Fold(text) {
	case "true", "yes", "y", "on", "1":
		return true, true
	case "false", "no", "n", "off", "0":
		return false, true
	}
	return false, false
}

var span = regexp.MustCompile(`(?i)^([+-]?[\d_]+)\s*(?:\.\.\.?|-|to|through|thru)\s*([+-]?[\d_]+)$`)

// ParseSpan reads a whole number, or a range of them written 2..6, 2-6, 2–6, 2 to 6 or 2 through 6.
// It does not check their order.
func ParseSpan(text string) (from, to int, ok bool) {
	if n, ok := ParseInt(text); ok {
		return n, n, true
	}
	parts := span.FindStringSubmatch(Plain(text))
	if parts == nil {
		return 0, 0, false
	}
	from, okFrom := ParseInt(parts[1])
	to, okTo := ParseInt(parts[2])
	return from, to, okFrom && okTo
}
