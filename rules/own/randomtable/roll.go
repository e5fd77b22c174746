package randomtable

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
	"portent/rules/own/notation"
)

const die = `\d*d(?:\d+|%|f)(?:[kd][hl]?\d+|k[hl]|!+)*`

var (
	// namesDice finds a roll in a heading, such as the one in "Reaction (2d6+1)".
	namesDice = generic.Pattern(`(?i)(?:^|[^\pL\d])(` + die + `(?:\s*[-+*]\s*(?:` + die + `|\d+|@\w+))*)(?:$|[^\pL\d])`)
	// modifier finds a named one after a roll, such as "+ Stress".
	modifier   = generic.Pattern(`^\s*(\+\s*|-)(\pL[\pL ]*)`)
	beforeWord = generic.Pattern(`^\s*\pL`)
	tenSided   = generic.Pattern(`(?i)^1?d(10+)$`)
	germanDie  = generic.Pattern(`(?i)^(\d*)w(\d)`)
	// digitDice finds such as d66, which may be one die for each digit.
	digitDice = generic.Pattern(`(?i)\b1?d(33|44|55|66|88|444|666|888|6666)\b`)
)

// A roll is the notation that a table is rolled with.
type roll struct {
	text     string
	source   string // where it is from, as it follows the roll in a sentence
	assumed  []rules.Message
	modified bool // the table adds something to it, which is taken as 0
}

// roll gives what was typed, or else what the table names, or else the dice that fit its rows.
func (t *table) roll(typed string) (roll, error) {
	switch {
	case typed != "":
		return roll{text: t.withDigitDice(typed)}, nil
	case t.export != nil:
		return t.exportedRoll(), nil
	}
	if err := t.doubt(); err != nil {
		return roll{}, err
	}
	r, err := t.namedRoll()
	if err != nil {
		return r, err
	}
	if r.text == "" {
		r = t.fittingDice()
	}
	return r, t.checkSense(r)
}

// namedRoll gives the dice of a table's layout, heading or title, or of the text above it. Their text is empty if there are none.
func (t *table) namedRoll() (r roll, err error) {
	switch heading := germanDie().ReplaceAllString(t.header.At(t.column).Text, "${1}d$2"); {
	case t.dice.text != "":
		return t.dice, nil
	case namesDice().MatchString(heading):
		r, err = rollIn(heading)
	case t.titleNamesRoll():
		r, err = rollIn(t.title)
	default:
		r = t.rollAbove()
	}
	if err != nil {
		return r, err
	}
	r.text = t.withDigitDice(r.text)
	if sides := tenSided().FindStringSubmatch(r.text); sides != nil && t.span() == (tablerow.Range{Low: 0, High: tablerow.Number(sides[1]) - 1}) {
		r.text, r.source = r.text+"-1", r.source+", read from 0"
	}
	return r, nil
}

// withDigitDice writes out such as d66: as a die for each digit if the rows allow, and else as one die.
func (t *table) withDigitDice(text string) string {
	return digitDice().ReplaceAllStringFunc(text, func(text string) string {
		sides := digitDice().FindStringSubmatch(text)[1]
		if sides == "66" && t.rows[0].ranges[0].Low != 1 || t.span().Low >= least(sides) && t.hasOnlyDigitsTo(sides[0]) {
			return digitRoll(sides)
		}
		return strings.TrimSuffix(text, sides) + notation.Sides(sides)
	})
}

// totalsOf gives the chance of each total of a roll, or nil if they cannot be listed. It takes no context, since what is
// read of a file is kept for later requests.
func totalsOf(text string) *rules.Dist { return totalsWithin(notation.MaxWork, text) }

func totalsWithin(work budget.Work, text string) *rules.Dist {
	roll, err := notation.ReadWithin(dice.NewBudget(work), text, notation.Either, nil)
	if err != nil {
		return nil
	}
	return roll.Totals()
}

// titleNamesRoll reports whether dice in the title are the table's. Before a word they may count something else, as in
// "Loot (1d4 items)", so there they must end where the rows do.
func (t *table) titleNamesRoll() bool {
	found := diceIn(t.title)
	if found == nil {
		return false
	}
	if !beforeWord().MatchString(found[0].after) || digitDice().MatchString(spelling.Plain(t.title)) {
		return true
	}
	totals := totalsOf(found[0].text)
	if totals == nil {
		return true
	}
	_, high := totals.Ends()
	return high == t.span().High
}

func rollIn(heading string) (roll, error) {
	first := diceIn(heading)[0]
	r, rest := roll{text: first.text, source: ", as its heading says"}, first.after
	if namesDice().MatchString(rest) {
		return r, rules.Invalid("roll", "the heading %s names more than one roll; give the one to play as %v", english.Quote(heading), rules.Named("roll"))
	}
	if name := modifier().FindStringSubmatch(rest); name != nil {
		r.modified = true
		r.assumed = append(r.assumed, rules.Messagef("The heading's %s is taken as 0%v.", strings.TrimSpace(name[2]),
			rules.Messagef("; give %v, such as %s, for another", rules.Named("roll"), r.text+name[1][:1]+"2").Aside()))
	}
	return r, nil
}

// span gives the least and greatest numbers that the rows name. A row such as "3 or less" reaches down to 1.
func (t *table) span() tablerow.Range {
	return spanOf(generic.Map(t.ranges(), func(r tablerow.Range) tablerow.Range {
		if r.Low == tablerow.NoLow {
			r.Low = min(1, r.High)
		}
		if r.High == tablerow.NoHigh {
			r.High = r.Low
		}
		return r
	}))
}

// spanOf gives the least and greatest results that some ranges cover.
func spanOf(ranges []tablerow.Range) tablerow.Range {
	span := tablerow.Range{Low: tablerow.NoHigh, High: tablerow.NoLow}
	for _, r := range ranges {
		span = tablerow.Range{Low: min(span.Low, r.Low), High: max(span.High, r.High)}
	}
	return span
}

// namedSpan is as span, but begins at 3 for a row such as "3 or less".
func (t *table) namedSpan() tablerow.Range {
	span := t.span()
	for _, r := range t.ranges() {
		if r.Low == tablerow.NoLow {
			span.Low = r.High
		}
	}
	return span
}

// fittingDice gives the roll for a table that names none.
func (t *table) fittingDice() roll {
	span := t.namedSpan()
	usual := map[tablerow.Range]string{{Low: 2, High: 12}: "2d6", {Low: 3, High: 18}: "3d6"}[span]
	if usual == "" {
		return t.spanningDie()
	}
	return roll{text: usual, assumed: []rules.Message{
		rules.Messagef("The table names no dice, and its rows run from %d to %d, so it is rolled on %s.%v",
			span.Low, span.High, usual, rules.Messagef(" If it takes others, give them as %v.", rules.Named("roll")).Aside()),
	}}
}

// isDigitDice reports whether the rows are those of a die for each digit, such as from 11 to 66.
func (t *table) isDigitDice() bool {
	span := t.span()
	sides := strconv.Itoa(span.High)
	return digitDice().MatchString("d"+sides) && span.Low == least(sides) && t.hasOnlyDigitsTo(sides[0])
}

func (t *table) spanningDie() roll {
	span := t.span()
	r := roll{text: oneDie(span.High - span.Low + 1)}
	if span.Low != 1 {
		r.text += fmt.Sprintf("%+d", span.Low-1)
	}
	what := "one die that spans its rows, with each result from " + strconv.Itoa(span.Low) + " to " + strconv.Itoa(span.High) + " as likely"
	if sides := strconv.Itoa(span.High); t.isDigitDice() {
		r.text, what = digitRoll(sides), "d"+sides+", a die for each digit"
	}
	r.assumed = append(r.assumed, rules.Messagef("The table names no dice that fit it, so it is rolled on %s.%v",
		what, rules.Messagef(" If it takes others, such as 2d6, give them as %v.", rules.Named("roll")).Aside()))
	return r
}

// least is the lowest result of a die for each digit, such as 11 for 66.
func least(sides string) int { return tablerow.Number(strings.Repeat("1", len(sides))) }

// hasOnlyDigitsTo reports whether every number that the rows name could be read off dice with so many sides.
func (t *table) hasOnlyDigitsTo(top byte) bool {
	digits := " 123456789"[:top-'0'+1]
	return !slices.ContainsFunc(t.ranges(), func(r tablerow.Range) bool {
		return r.Low != tablerow.NoLow && r.High != tablerow.NoHigh && strings.Trim(fmt.Sprint(r.Low, r.High), digits) != ""
	})
}

// digitRoll writes such as d66 as notation: (1d6*10+1d6).
func digitRoll(sides string) string { return "(" + notation.DieForEachDigit(sides) + ")" }
