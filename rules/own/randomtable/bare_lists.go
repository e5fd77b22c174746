package randomtable

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/tablerow"
)

var plainHeading = generic.Pattern(`(?i)^(result|name|item|outcome|effect|entry|text|event|encounter)s?$|:$`)

// bareLists finds runs of bullets, or else a paragraph with a line for each result.
func bareLists(g grid.Grid) []*table {
	lines := g.Above
	if !slices.ContainsFunc(lines, func(l grid.Line) bool { return l.Bullet }) {
		lines = asBullets(lines)
	}
	var tables []*table
	var between []grid.Line
	t := &table{}
	for _, line := range lines {
		if !line.Bullet || line.Nested {
			between = append(between, line)
			continue
		}
		if t.describeLast(between, false); t.rows == nil || slices.ContainsFunc(between, opensParagraph) {
			t = newList(g, between)
			tables = append(tables, t)
		}
		if between = nil; line.Text != "" {
			t.rows = append(t.rows, row{cells: grid.Row{{Place: line.Place}, line.Cell}})
		}
	}
	t.describeLast(between, false)
	tables = slices.DeleteFunc(tables, func(t *table) bool { return len(t.rows) < 2 })
	for _, t := range tables {
		t.number()
	}
	return tables
}

// asBullets marks each line of a passage's last paragraph as an item, unless they are the wrapped lines of prose.
func asBullets(lines []grid.Line) []grid.Line {
	const fewest, longLine = 3, 40
	first := len(lines) - 1
	for first > 0 && !lines[first].Opens {
		first--
	}
	if first < 0 || len(lines)-first < fewest {
		return nil
	}
	lines = slices.Clone(lines)
	if text := lines[first].Text; plainHeading().MatchString(text) || beginsWithDice().MatchString(text) && !beginsWithDice().MatchString(lines[first+1].Text) {
		first++
	}
	for i := first; i < len(lines); i++ {
		isWrapped := i > first && len(lines[i-1].Text) > longLine && beginsWith(lines[i].Text, unicode.IsLower) && !beginsWith(lines[first].Text, unicode.IsLower)
		if isWrapped || !strings.ContainsFunc(lines[i].Text, unicode.IsLetter) {
			return nil
		}
		lines[i].Bullet, lines[i].Opens = true, true
	}
	return lines
}

var beginsWithDice = generic.Pattern(`(?i)^(roll\b|1?d(4|6|8|10|12|20|66|100)\b)|\(\d?d\d+\)$`)

func beginsWith(text string, is func(rune) bool) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return is(first)
}

// number gives each row of a bare list one result: of the dice that it names, if they have as many, and else of one die.
func (t *table) number() {
	results := make([]int, len(t.rows))
	for i := range results {
		results[i] = i + 1
	}
	first, last := t.rows[0].cells[1].Text, t.rows[len(t.rows)-1].cells[1].Text
	t.dice = roll{text: oneDie(len(results)), assumed: []rules.Message{
		rules.Messagef("The list has no numbers, so each of its %d lines is as likely, from %s to %s.", len(results), english.Quote(first), english.Quote(last)),
	}}
	for _, text := range append([]string{t.title}, t.above...) {
		for _, named := range diceIn(text) {
			if totals := totalsOf(named.text); totals != nil && len(totals.Faces()) == len(results) {
				results = generic.Map(totals.Faces(), func(f rules.Face) int { return f.Value })
				t.dice = roll{text: named.text, source: ", as the text above it says"}
			}
		}
	}
	for i, n := range results {
		t.rows[i].ranges, t.rows[i].cells[0].Text = []tablerow.Range{{Low: n, High: n}}, strconv.Itoa(n)
	}
}

// readColumn reads a table of Markdown that has one column, and no numbers, as a bare list under its header.
func readColumn(g grid.Grid) []*table {
	if len(g.Rows) < 3 || slices.ContainsFunc(g.Rows, func(r grid.Row) bool { return len(r.Filled()) > 1 }) {
		return nil
	}
	lines := generic.Map(g.Rows, func(r grid.Row) grid.Line {
		return grid.Line{Cell: r.Filled()[0], Opens: true, Bullet: true}
	})
	lines[0].Bullet = false
	tables := readLists(grid.Grid{Title: g.Title, Above: lines})
	for _, t := range tables {
		t.listed, t.aside = false, true
		t.above = append(prose(g.Above), t.above...)
	}
	return tables
}
