package randomtable

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
)

// A column is one of a table's, as a measure.
type column struct {
	heading string
	texts   []string // by row
}

// blank labels a cell with nothing in it.
const blank = "blank"

// columns lists those that have a heading and some text, but for that of the results.
func (t *table) columns() []column {
	var all []column
	for c, heading := range t.header {
		texts := generic.Map(t.rows, func(r row) string { return strings.Join(strings.Fields(r.cells.At(c).Text), " ") })
		if c != t.column && spelling.Slug(heading.Text) != "" && slices.ContainsFunc(texts, func(text string) bool { return text != "" }) {
			all = append(all, column{heading.Text, texts})
		}
	}
	return all
}

// measure gives the column as a measure whose name is not among those taken, and its value for each row. If a roll can
// miss every row, that has a value after theirs.
func (c column) measure(taken []string, hasGap bool) (rules.Measure, []int) {
	m := rules.Measure{Name: spelling.Slug(c.heading), Title: c.heading, Column: true, Help: "What the row has in the column of that name."}
	if m.Name[0] >= '0' && m.Name[0] <= '9' {
		m.Name = "column_" + m.Name
	}
	for slices.Contains(taken, m.Name) {
		m.Name += "_column"
	}
	texts := generic.Map(c.texts, func(text string) string { return cmp.Or(text, blank) })
	if hasGap {
		texts = append(texts, tablerow.Unlisted.Name)
	}
	if numbers, ok := wholeNumbers(texts); ok {
		return m, numbers
	}
	var labels numbering
	if m.Guessed = slices.ContainsFunc(c.texts, hasNoOrder); !m.Guessed {
		for _, text := range generic.Sorted(slices.Values(texts), byNumber) {
			labels.number(text)
		}
	}
	values := generic.Map(texts, labels.number)
	m.Labels = generic.Map(labels.List, func(text string) rules.Label { return rules.Label{Name: text} })
	return m, values
}

func wholeNumbers(texts []string) ([]int, bool) {
	numbers := make([]int, len(texts))
	for i, text := range texts {
		n, ok := spelling.ParseInt(text)
		if numbers[i] = n; !ok || strings.ContainsAny(text, "%/") {
			return nil, false
		}
	}
	return numbers, true
}

// hasNoOrder reports whether a cell is neither a number, nor empty, nor a dash.
func hasNoOrder(text string) bool {
	_, isNumber := spelling.ParseNumber(text)
	return !isNumber && strings.Trim(spelling.Plain(text), "-") != ""
}

// byNumber puts numbers in rising order, after the texts that are none.
func byNumber(a, b string) int {
	x, isX := spelling.ParseNumber(a)
	y, isY := spelling.ParseNumber(b)
	return cmp.Or(rules.Count(isX)-rules.Count(isY), cmp.Compare(x, y))
}
