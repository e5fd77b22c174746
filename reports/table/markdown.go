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
		return paged(typeset(t.Width, typeSize(Markdown)).fitPage(t))
	}
	return []part{{Table: t.underSpans()}}
}

func (f markdown) piece(p part) string {
	var b strings.Builder
	row := func(cells []string) { b.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	header := generic.Map(p.header(), escapeMarkdown)
	if f.spanning && p.grouped() {
		for _, s := range p.spans() {
			b.WriteString("| " + centred(s.heading) + " " + strings.Repeat("|", s.size-1))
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
	for _, whole := range p.Rows {
		cells, note := p.cells(whole)
		row(generic.Map(cells, escapeMarkdown))
		if note != "" { // further bars make a cell span columns in Homebrewery, and are empty cells elsewhere
			b.WriteString("| *" + escapeMarkdown(note) + "* " + strings.Repeat("|", len(cells)) + "\n")
		}
	}
	return b.String()
}

// centred gives a spanning heading, which Homebrewery would align as the first of its columns.
func centred(heading string) string {
	if heading == "" {
		return ""
	}
	return `<span style="display:block;text-align:center">` + escapeMarkdown(heading) + "</span>"
}

// escapeMarkdown covers CommonMark; GitHub's tables, mathematics and bare links; and Homebrewery's braces, carets, dashes,
// icons and other uses of the colon. It spares "<0.1%", "max_difficulty" and "Note: this", which are no markup, so that
// the source reads well too.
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
			r == ':' && (after != ' ' || before == ':' || before == '-'),
			r == '-' && (before == '-' || before == ':'),
			r == '>' && before == ':',
			r == '.' && i > 3 && strings.EqualFold(string(runes[i-3:i]), "www"):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
