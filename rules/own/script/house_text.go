package script

import (
	"fmt"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
)

// HouseRule writes a script that extends a game's mechanic, with each of its parts as the book has it.
func HouseRule(m *rules.Mechanic) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\"\"\"A house rule for %s.\"\"\"\n", m.Name)
	comment(&b, catalog.GameOf(m).Notice())
	fmt.Fprintf(&b, "\nextends = %q\n\n", m.Name)
	comment(&b, "Each function below is one part, as the book has it. Change those that your table plays otherwise, and delete "+
		"the rest. In each, p holds the mechanic's parameters, with None for one that is unset, and any that you add like this:")
	b.WriteString("# params = {\"house_bonus\": 1}\n")
	for _, part := range m.Parts {
		b.WriteString("\n")
		comment(&b, part.Describe())
		fmt.Fprintf(&b, "def %s:\n", part.Signature())
		for line := range strings.Lines(strings.TrimSpace(part.Book) + "\n") {
			b.WriteString("    " + line)
		}
	}
	return b.String()
}

// comment writes text in lines of about 100 characters.
func comment(b *strings.Builder, text string) {
	line := "#"
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) >= 100 {
			b.WriteString(line + "\n")
			line = "#"
		}
		line += " " + word
	}
	b.WriteString(line + "\n")
}
