// Package tablerow reads the results that each row of a table covers, and finds the row for a result.
package tablerow

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// The open ends of ranges such as "3 or less" and "12+".
const (
	NoLow  = math.MinInt
	NoHigh = math.MaxInt
)

// A Range is the results from Low to High.
type Range struct{ Low, High int }

func (r Range) String() string {
	switch {
	case r.Low == r.High:
		return strconv.Itoa(r.Low)
	case r == Range{NoLow, NoHigh}:
		return "any"
	case r.High == NoHigh:
		return fmt.Sprintf("%d+", r.Low)
	case r.Low == NoLow:
		return fmt.Sprintf("%d or less", r.High)
	case r.Low < 0:
		return fmt.Sprintf("%d to %d", r.Low, r.High)
	}
	return fmt.Sprintf("%d-%d", r.Low, r.High)
}

// form matches a whole range in which each N is a number.
func form(pattern string) func() *regexp.Regexp {
	return generic.Pattern(`^(?:` + strings.ReplaceAll(pattern, "N", `\s*([+-]?\d{1,14})(?:\.0)?\s*`) + `)[.:)%]?$`)
}

// forms are the ways to write a range, and what each makes of its one or two numbers.
var forms = []struct {
	text  func() *regexp.Regexp
	means func(a, b int) Range
}{
	{form(`N`), func(a, _ int) Range { return Range{a, a} }},
	{form(`N(?:-|\.\.\.?|~|to|through|thru)N`), func(a, b int) Range { return Range{a, b} }},
	{form(`N(?:\+|(?:or|and|&) (?:more|higher|greater|above|over|up|better))|(?:>=|≥|at least)N`), func(a, _ int) Range { return Range{a, NoHigh} }},
	{form(`N(?:-|(?:or|and|&) (?:less|lower|fewer|below|under))|(?:<=|≤|at most|up to)N`), func(a, _ int) Range { return Range{NoLow, a} }},
	{form(`(?:>|over|above|more than)N`), func(a, _ int) Range { return Range{a + 1, NoHigh} }},
	{form(`(?:<|under|below|less than)N`), func(a, _ int) Range { return Range{NoLow, a - 1} }},
}

const months = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

var (
	listSeparator = generic.Pattern(`(?:,|&|\b(?:or|and)\b)\s*(\d)`)
	decoration    = generic.Pattern(`^[*(\[]+|^nat(ural|\.)? ?|[*†‡\]]+$`)
	thousands     = generic.Pattern(`\d,\d{3}\b`)
	date          = generic.Pattern(`^(\d+/\d+|\d+[-/.]\d+[-/.]\d+\b.*|\d+(-|/|\. ?)\pL{3,5}\.?([-/ ]\d+)?|\pL{3,5}\.?[-/]\d+|` +
		`\d+ ` + months + `( \d+)?|` + months + ` \d+(,? \d+)?|\d+月\d+日)$`)
)

// ParseRanges reads the results that a row covers, as people write them: 01, 02 - 30, 96-00, 12+, 3 or less, or a list
// of those. 00 is 100, and 000 is 1000.
func ParseRanges(text string) ([]Range, error) {
	if r, ok := parseDigits(text); ok {
		return []Range{r}, nil
	}
	plain := decoration().ReplaceAllString(strings.ToLower(spelling.Plain(text)), "")
	if thousands().MatchString(plain) {
		return nil, rules.Errorf("the comma in %s could be part of a number or make a list; drop it, or put a space after it", english.Quote(text))
	}
	if !strings.HasPrefix(plain, "-") {
		plain = strings.ReplaceAll(plain, "--", "-") // a dash, as LaTeX and Pandoc have it
	}
	var all []Range
	for item := range strings.SplitSeq(listSeparator().ReplaceAllString(plain, "\n$1"), "\n") {
		ranges, ok := parseRange(strings.TrimSpace(item))
		if !ok && IsDate(plain) {
			return nil, TurnedToDate(text)
		}
		if !ok {
			return nil, rules.Errorf("%s is not a result of a roll; write a number, a rising range such as 5-6, 12+ or 3 or less", english.Quote(text))
		}
		all = append(all, ranges...)
	}
	return all, nil
}

// parseDigits reads the usual 7 or 5-6, many times as quickly as the forms do.
func parseDigits(text string) (Range, bool) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	low, lowErr := strconv.ParseUint(first, 10, 30)
	high, highErr := strconv.ParseUint(last, 10, 30)
	return Range{int(low), int(high)}, lowErr == nil && highErr == nil && 0 < low && low <= high
}

// IsDate reports whether plain text in lower case looks like a date.
func IsDate(plain string) bool { return date().MatchString(plain) }

// TurnedToDate is the error for a range that a spreadsheet has spoilt.
func TurnedToDate(text string) error {
	return rules.Errorf("%s looks like a range that a spreadsheet has turned into a date; "+
		"type it again with two dots, as in 2..4, or with the column formatted as text", english.Quote(text))
}

func parseRange(text string) ([]Range, bool) {
	for _, f := range forms {
		match := f.text().FindStringSubmatch(text)
		if match == nil {
			continue
		}
		numbers := strings.Fields(strings.Join(match[1:], " "))
		first, last := numbers[0], numbers[len(numbers)-1]
		r := f.means(Number(first), Number(last))
		if r.Low > r.High && strings.Trim(first, "0") == "" && r.High > 0 { // 00-04, on dice that are read from 00 to 99
			return []Range{{r.Low, r.Low}, {1, r.High}}, true
		}
		if last == "0" && len(numbers) == 2 && r.Low > 0 { // 97-0, or 9-0 on a d10
			r.High = Number(strings.Repeat("0", len(first)+1)) / 10
		}
		return []Range{r}, r.Low <= r.High
	}
	return nil, false
}

// Number reads up to 18 digits as dice show them, so that 00 is 100.
func Number(digits string) int {
	if len(digits) > 1 && strings.Trim(digits, "0") == "" {
		digits = "1" + digits
	}
	n, _ := strconv.Atoi(digits) //nolint:errcheck // a form matches no more digits than fit
	return n
}
