package appendix

import (
	"fmt"
	"slices"

	"portent/rules/core/generic"
)

// A captioned is a chart's or a table's caption, with what could tell it from another.
type captioned struct {
	text          *string
	section, form string
}

// distinct gives a copy of sections in which no two charts have one caption, nor two tables.
func distinct(sections []Section) []Section {
	sections = slices.Clone(sections)
	var charts, tables []captioned
	for i := range sections {
		s := &sections[i]
		s.Charts, s.Tables = slices.Clone(s.Charts), slices.Clone(s.Tables)
		for k, c := range s.Charts {
			charts = append(charts, captioned{&s.Charts[k].Caption, s.Title, c.Form})
		}
		for k := range s.Tables {
			tables = append(tables, captioned{&s.Tables[k].Title, s.Title, ""})
		}
	}
	for _, all := range [][]captioned{charts, tables} {
		tellApart(all, func(c captioned, _ int) string {
			if c.section == *c.text {
				return *c.text
			}
			return c.section + ": " + *c.text
		})
		tellApart(all, func(c captioned, _ int) string { return *c.text + ", " + c.form })
		tellApart(all, func(c captioned, nth int) string { return fmt.Sprintf("%s (%d)", *c.text, nth) })
	}
	return sections
}

// tellApart rewords each set of equal captions, unless they would all still be equal.
func tellApart(all []captioned, reword func(c captioned, nth int) string) {
	for _, set := range generic.Groups(all, func(c captioned) string { return *c.text }) {
		texts := make([]string, len(set))
		for i, c := range set {
			texts[i] = reword(c, i+1)
		}
		if slices.Min(texts) == slices.Max(texts) {
			continue
		}
		for i, c := range set {
			*c.text = texts[i]
		}
	}
}
