package script

import (
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// HouseRule writes a script that extends a game's mechanic, with each of its parts as the book has it.
func HouseRule(m *rules.Mechanic) string { return HouseRuleFor(m.Name, []*rules.Mechanic{m}) }

// HouseRuleFor is HouseRule for what Extendable gives.
func HouseRuleFor(extends string, mechanics []*rules.Mechanic) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\"\"\"A house rule for %s.\"\"\"\n", extends)
	fmt.Fprintf(&b, "extends = %q\n", extends)
	if len(mechanics) > 1 {
		comment(&b, fmt.Sprintf("To play a mechanic under this rule, put its name after the file's, as in FILE.star:%s.", shortName(mechanics[0])))
	}
	comment(&b, "Each part is as the book has it. Change some, and delete the rest.")
	for _, part := range partsOf(mechanics) {
		b.WriteString("\n")
		comment(&b, part.Describe())
		if owners := slices.DeleteFunc(slices.Clone(mechanics), func(m *rules.Mechanic) bool { return !slices.Contains(m.Parts, part) }); len(owners) < len(mechanics) {
			comment(&b, "In "+english.Join(generic.Map(owners, shortName), "and")+".")
		}
		fmt.Fprintf(&b, "def %s:\n", part.Signature())
		for line := range strings.Lines(strings.TrimSpace(part.Book) + "\n") {
			b.WriteString("    " + line)
		}
	}
	b.WriteString("\n")
	comment(&b, "In each part, p holds the mechanic's settings, with None for one that is unset, and any that you add like this:")
	b.WriteString("# params = {\"house_bonus\": 1}\n\n")
	comment(&b, catalog.GameOf(mechanics[0]).Notice())
	return b.String()
}

// comment writes text in lines of about 56 characters, which fit the page's editor.
func comment(b *strings.Builder, text string) {
	line := "#"
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) >= 56 {
			b.WriteString(line + "\n")
			line = "#"
		}
		line += " " + word
	}
	b.WriteString(line + "\n")
}
