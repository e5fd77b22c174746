package scenarios

import (
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

var (
	// joinedNumbers finds numbers with nothing but commas between them.
	joinedNumbers = generic.Pattern(`\d+([./]\d+)?(,\d+([./]\d+)?)+%?`)
	// These lists read just as well as one number: 1,000 and 2,500, or the chance 0,25.
	likeThousands = generic.Pattern(`^([1-9](,\d{3})+|[1-9]\d{0,2}(,\d{3})*,0\d\d(,\d{3})*)$`)
	likeDecimal   = generic.Pattern(`(^|,)\d+,\d+(%|,|$)`)
	// plainList is three or more numbers and nothing else, which nobody would write with decimal commas.
	plainList = generic.Pattern(`^-?\d+(\.\d+)?(,-?\d+(\.\d+)?){2,}$`)
)

// checkCommas refuses a sweep in which a comma could be part of a number as well as part two values.
func checkCommas(p rules.Param, text string) error {
	fractional := p.Kind == rules.Chance || p.Kind == rules.Number
	if p.Kind != rules.Int && !fractional {
		return nil
	}
	text = spelling.Plain(text)
	for _, numbers := range joinedNumbers().FindAllString(text, -1) {
		if likeThousands().MatchString(numbers) || fractional && likeDecimal().MatchString(numbers) && !plainList().MatchString(text) {
			return Text{}.invalid(p.Name, "%s has %s, where the comma could be part of a number or make a list; "+
				"write one number without a comma (1000, 0.25), or a list with a space after each comma", english.Quote(numbers))
		}
	}
	return nil
}

// asWritten joins the items of a list again, with a space after a comma only where the file had one.
func asWritten(items []Text) string {
	var text strings.Builder
	for i, item := range items {
		if i > 0 {
			text.WriteString(",")
			if before := items[i-1]; item.Place != before.Place.At(before.Place.Line, before.Place.Column+len([]rune(before.Text))+1) {
				text.WriteString(" ")
			}
		}
		text.WriteString(item.Text)
	}
	return text.String()
}
