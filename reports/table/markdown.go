package table

import (
	"strings"
	"unicode"

	"portent/rules/core/generic"
)

// markdown has headings that span columns only where it is known to be for Homebrewery.
type markdown struct{ spanning bool }

func (markdown) heading(text string) string { return "## " + escapeMarkdown(text) + "\n" }

// paragraph also escapes what would open a list, a quotation or a rule at the start of a line.
func (markdown) paragraph(text string) string {
	text = escapeMarkdown(text)
	rest := strings.TrimLeft(text, "0123456789")
	number := text[:len(text)-len(rest)]
	switch {
	case number != "" && (strings.HasPrefix(rest+" ", ". ") || strings.HasPrefix(rest+" ", ") ")):
		text = number + `\` + rest
	case text != "" && strings.ContainsAny(text[:1], "-+>=:"):
		text = `\` + text
	}
	return text + "\n"
}

func (f markdown) table(t Table) string {
	var b strings.Builder
	if t.Title != "" {
		b.WriteString("##### " + escapeMarkdown(t.Title) + "\n\n") // Homebrewery's heading for a table
	}
	b.WriteString(strings.Join(generic.Map(f.parts(t), f.piece), "\n"))
	for _, note := range t.Notes {
		b.WriteString("\n" + f.paragraph(note))
	}
	return b.String()
}

func (markdown) parts(t Table) []part {
	if t.Width > 0 {
		return paged(typeset(t.Width, 9).fitPage(t)) // Homebrewery's tables are in 9 pt
	}
	return []part{{Table: t.underSpans()}}
}

func (f markdown) piece(p part) string {
	var b strings.Builder
	row := func(cells []string) { b.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	header := generic.Map(p.header(), escapeMarkdown)
	if f.spanning && p.grouped() {
		for _, s := range p.spans() {
			b.WriteString("| " + escapeMarkdown(s.heading) + " " + strings.Repeat("|", s.size-1))
		}
		b.WriteString("|\n")
	} else {
		for _, s := range p.spans() {
			if s.heading != "" {
				header[s.first] = escapeMarkdown(s.heading) + ": " + header[s.first]
			}
		}
	}
	row(header)
	row(alignments(p.Table, ":--", "--:"))
	for _, cells := range p.Rows {
		row(generic.Map(cells, escapeMarkdown))
	}
	return b.String()
}

// escapeMarkdown covers CommonMark, GitHub's tables and mathematics, and Homebrewery's braces, carets and double
// colons. It spares "<0.1%" and "max_difficulty", which are no markup, so that the source reads well too.
func escapeMarkdown(text string) string {
	runes := []rune(" " + text + " ")
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	var b strings.Builder
	for i := 1; i < len(runes)-1; i++ {
		before, r, after := runes[i-1], runes[i], runes[i+1]
		switch {
		case r == '<' && !strings.ContainsRune("0123456789= ", after):
			b.WriteString("&lt;")
		case r == '&' && after != ' ':
			b.WriteString("&amp;")
		case strings.ContainsRune("\\`*[]|~#${}^@", r),
			r == '_' && (!inWord(before) || !inWord(after)),
			r == ':' && before == ':':
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
