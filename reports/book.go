package reports

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/sim/analysis"
)

// BookTitle heads a study in a book. A random table with no other title goes by its own.
func BookTitle(st *analysis.Study) string {
	s := st.Scenario
	if own := UserTable(st); own != nil && s.Title == s.Mechanic().Title {
		return cmp.Or(own.Title, own.Headings[min(1, len(own.Headings)-1)], s.Title)
	}
	return s.Title
}

// BookSetting is Played for a reader who has only the book. It names the mechanic only if that is a published game's and
// the title does not, and never a file.
func BookSetting(st *analysis.Study, published bool) []string {
	var v Voice
	s, lines := st.Scenario, v.Played(st)
	if published && s.Title != s.Mechanic().Title || len(s.After) > 0 || !s.HasPlain() {
		return lines
	}
	fixed := v.fixedSettings(s, 0, func(p rules.Param) bool {
		isText := p.Kind == rules.Rows && p.Columns == nil || UserTable(st) != nil && p.Kind == rules.Text && !p.Main
		return !isText && matters(st, p)
	})
	if fixed == nil {
		return lines[1:]
	}
	lines[0] = strings.Join(fixed, ", ") + "."
	return lines
}

// matters reports whether one of the plain parameters was given, or is a main one that has an effect.
func matters(st *analysis.Study, p rules.Param) bool {
	return p.Main && !slices.Contains(st.Unused, p.Name) || st.Scenario.Variants[0].Given.Has(p.Name)
}
