package randomtable

import (
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
)

// shared is what is the same of a table on any roll.
type shared struct {
	// A landing is the rows that one roll draws: one row, or in Foundry all that cover it.
	landings [][]int
	lookup   *tablerow.Lookup // of landings
	labels   []rules.Label    // one for each landing, and then Unlisted
	groups   []rules.Group
	cells    *rules.UserTable
	columns  []column
}

func (t *table) share() shared {
	landed, landings := t.landings()
	s := shared{landings: landings, labels: append(landed.labels(), tablerow.Unlisted), cells: landed.cells()}
	s.lookup = tablerow.NewLookup(landed.rangesByRow())
	s.groups, s.columns = t.groups(landings, s.labels), landed.columns()
	return s
}

// landing gives that of a total, or for one in a gap, the number after the last.
func (s shared) landing(total int) int {
	if landing := s.lookup.Row(total); landing != tablerow.NoRow {
		return landing
	}
	return len(s.landings)
}

// landings gives the table with a row for each landing, and the rows of its own that each holds.
func (t *table) landings() (*table, [][]int) {
	if t.export != nil && t.export.together != nil {
		return t.joined(), t.export.together
	}
	landings := make([][]int, len(t.rows))
	for i := range landings {
		landings[i] = []int{i}
	}
	return t, landings
}

// textColumn finds a row's first text: after its results if there is any, else before. It is -1 if there is none.
func (t *table) textColumn(r row) int {
	for i := range r.cells {
		if c := (t.column + 1 + i) % len(r.cells); c != t.column && r.cells[c].Text != "" {
			return c
		}
	}
	return -1
}

// text is what a row is known by: its first text, or else its results.
func (t *table) text(r row) string {
	if c := t.textColumn(r); c >= 0 {
		return strings.Join(strings.Fields(r.cells[c].Text), " ")
	}
	return tablerow.Name(r.ranges)
}

// labels name each row by its first text. Rows that share one stay apart, by their results.
func (t *table) labels() []rules.Label {
	labels := generic.Map(t.rows, func(r row) rules.Label {
		label := rules.Label{Name: t.text(r)}
		if t.textColumn(r) >= 0 {
			label.Text = tablerow.Name(r.ranges) + ": " + label.Name
		}
		return label
	})
	for _, rename := range []func(i int) rules.Label{
		func(i int) rules.Label { return rules.Label{Name: labels[i].String()} },
		func(i int) rules.Label { return rules.Label{Name: fmt.Sprintf("%s (row %d)", labels[i].Name, i+1)} },
	} {
		count := countFolded(append(generic.Map(labels, func(l rules.Label) string { return l.Name }), tablerow.Unlisted.Name))
		if len(count) > len(labels) {
			break
		}
		for i, label := range labels {
			if count[spelling.Fold(label.Name)] > 1 {
				labels[i] = rename(i)
			}
		}
	}
	return labels
}

// groups gives, for each text that is not simply a label, the landings that hold a row with it.
func (t *table) groups(landings [][]int, labels []rules.Label) []rules.Group {
	var texts numbering
	var groups []rules.Group
	for landing, rows := range landings {
		for _, r := range rows {
			i := texts.number(t.text(t.rows[r]))
			if i == len(groups) {
				groups = append(groups, rules.Group{Name: texts.List[i]})
			}
			groups[i].Labels = append(groups[i].Labels, landing)
		}
	}
	return slices.DeleteFunc(groups, func(g rules.Group) bool {
		return len(g.Labels) == 1 && labels[g.Labels[0]].Name == g.Name || strings.EqualFold(g.Name, tablerow.Unlisted.Name)
	})
}

// A numbering numbers texts in the order met. Those that an ask could not tell apart share a number.
type numbering struct {
	generic.Distinct[string, string]
}

func (n *numbering) number(text string) int { return n.Add(spelling.Fold(text), text) }

// cells gives the table as it was written, but for columns in which no row has anything.
func (t *table) cells() *rules.UserTable {
	own := &rules.UserTable{Title: t.title, Rows: make([][]string, len(t.rows))}
	for c := range t.width() {
		if slices.ContainsFunc(t.rows, func(r row) bool { return hasText(r.cells.At(c)) }) {
			own.Headings = append(own.Headings, t.header.At(c).Text)
			for i, r := range t.rows {
				own.Rows[i] = append(own.Rows[i], r.cells.At(c).Text)
			}
		}
	}
	return own
}
