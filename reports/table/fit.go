package table

import (
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"portent/rules/core/generic"
)

// A measure is the room on a page, and between columns, in the unit of its width.
type measure struct {
	page, gap, digit int
	width            func(text string) int
}

// inDigits is a measure in which every letter is as wide as a digit.
func inDigits(page, gap int) measure { return measure{page, gap, 1, width} }

// A part is some of a table's columns, which fit the page when wrapped to their widths.
type part struct {
	Table
	measure
	widths []int
	// noted means that each row ends in a further cell, which is set under it at the full width unless it is empty.
	noted bool
}

// fit wraps headers, then long text, and then splits the table, repeating its leading text columns in each part.
func (m measure) fit(t Table) []part {
	t = t.underSpans()
	least, body, full := m.columnWidths(t)
	if tight := m.tightened(t, least, body); m.total(least) > m.page && m.total(tight) <= m.page {
		least = tight
	}
	keys := 0
	for keys < len(least)-1 && !t.Columns[keys].Numeric && m.total(least[:keys+1]) <= m.page*3/5 {
		keys++
	}
	var parts []part
	for _, columns := range m.split(t.spans(), least, keys) {
		p := part{Table: Table{Columns: pick(t.Columns, columns)}, measure: m, widths: pick(least, columns)}
		p.Rows = generic.Map(t.Rows, func(row []string) []string { return pick(row, columns) })
		m.grow(p.widths, pick(body, columns))
		m.grow(p.widths, pick(full, columns))
		parts = append(parts, p)
	}
	return parts
}

// tightened gives least widths in which all movable columns but the widest are wrapped down to their words.
func (m measure) tightened(t Table, least, body []int) []int {
	tight, longest := slices.Clone(least), widestMovable(t, body)
	for i, c := range t.Columns {
		if !c.Movable || c.Numeric || i == longest {
			continue
		}
		words := 1
		for _, text := range append(generic.Map(t.Rows, func(row []string) string { return row[i] }), c.Title) {
			for word := range strings.FieldsSeq(text) {
				words = max(words, m.width(word))
			}
		}
		tight[i] = min(tight[i], words)
	}
	return tight
}

// widestMovable gives the widest such column, or -1.
func widestMovable(t Table, widths []int) int {
	longest := -1
	for i, c := range t.Columns {
		if c.Movable && (longest < 0 || widths[i] > widths[longest]) {
			longest = i
		}
	}
	return longest
}

// columnWidths gives each column's least width, that which wraps only its header, and that which wraps nothing.
func (m measure) columnWidths(t Table) (least, body, full []int) {
	// Text is wrapped down to snug before a table is split. A figure or a word is broken only if it is past widest.
	snug, widest := min(24*m.digit, m.page/3), min(40*m.digit, m.page/2-m.gap)
	wrapped := func(text string, lines int) int {
		room := min(m.width(text)/lines, snug)
		for word := range strings.FieldsSeq(text) {
			room = max(room, m.width(word))
		}
		return min(room, widest)
	}
	for _, s := range t.spans() {
		share := func(room int) int { return (room - m.gap*(s.size-1) + s.size - 1) / s.size }
		for i := s.first; i < s.first+s.size; i++ {
			c, cells, tight := t.Columns[i], 1, 1
			for _, row := range t.Rows {
				if cells = max(cells, m.width(row[i])); !c.Numeric {
					tight = max(tight, wrapped(row[i], 1))
				}
			}
			if c.Numeric {
				tight = min(cells, widest)
			}
			header := max(wrapped(c.Title, 3), share(wrapped(s.heading, 2)))
			least = append(least, max(header, tight))
			body = append(body, max(header, cells))
			full = append(full, max(m.width(c.Title), share(m.width(s.heading)), cells))
		}
	}
	return least, body, full
}

// split shares the columns among the fewest parts, as evenly as it can. Each part starts with the first keys columns.
func (m measure) split(spans []span, widths []int, keys int) [][]int {
	groups := m.pack(spans, widths, keys, m.page)
	for room := m.page - m.digit; len(groups) > 1 && room > 0; room -= m.digit {
		tighter := m.pack(spans, widths, keys, room)
		if len(tighter) > len(groups) {
			break
		}
		groups = tighter
	}
	return groups
}

// pack fills each part in turn, up to some room. It keeps a span's columns together if one part can hold them.
func (m measure) pack(spans []span, widths []int, keys, room int) [][]int {
	var groups [][]int
	var group []int
	for _, s := range spans {
		whole := m.total(slices.Concat(widths[:keys], widths[s.first:s.first+s.size])) <= m.page
		for i := s.first; i < s.first+s.size; i++ {
			needed := widths[i]
			if whole {
				needed = m.total(widths[i : s.first+s.size])
			}
			if len(group) > keys && (!whole || i == s.first) && m.total(pick(widths, group))+m.gap+needed > room {
				groups = append(groups, group)
				group = slices.Clone(group[:keys])
			}
			group = append(group, i)
		}
	}
	if group == nil {
		return nil
	}
	return append(groups, group)
}

// grow widens columns toward their wanted widths while the page has room: all in step, so that like ones wrap alike.
func (m measure) grow(widths, wanted []int) {
	for {
		var short []int
		for i := range widths {
			if widths[i] < wanted[i] {
				short = append(short, i)
			}
		}
		if len(short) == 0 || m.total(widths)+len(short) > m.page {
			return
		}
		for _, i := range short {
			widths[i]++
		}
	}
}

func (m measure) total(widths []int) int {
	total := m.gap * (len(widths) - 1)
	for _, w := range widths {
		total += w
	}
	return total
}

func pick[T any](items []T, indexes []int) []T {
	return generic.Map(indexes, func(i int) T { return items[i] })
}

func width(text string) int {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return twwidth.Width(text)
		}
	}
	return len(text)
}

// wrap breaks text into lines of at most some width, at spaces where it can.
func (m measure) wrap(text string, limit int) []string {
	if m.width(text) <= limit {
		return []string{text}
	}
	var lines []string
	line := ""
	for word := range strings.SplitSeq(text, " ") {
		if line != "" && m.width(line)+m.width(" ")+m.width(word) <= limit {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		pieces := m.chop(word, limit)
		lines = append(lines, pieces[:len(pieces)-1]...)
		line = pieces[len(pieces)-1]
	}
	return append(lines, line)
}

// chop cuts a word into pieces of at most some width.
func (m measure) chop(word string, limit int) []string {
	var pieces []string
	start, used := 0, 0
	for i, r := range word {
		w := m.width(string(r))
		if used > 0 && used+w > limit {
			pieces = append(pieces, word[start:i])
			start, used = i, 0
		}
		used += w
	}
	return append(pieces, word[start:])
}
