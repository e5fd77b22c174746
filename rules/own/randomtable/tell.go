package randomtable

import (
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/tablerow"
)

// tell says how the rows' instructions are played, and warns of those that are not.
func (c *course) tell(process *rules.Process, played bool) {
	const mostTold = 6 // of each
	var told []rules.Message
	var doubts []rules.Flaw
	for _, t := range c.played {
		of := ""
		if t != c.played[0] {
			of = " of " + c.name(t)
		}
		for i, one := range t.instructions() {
			if one.doubt == "" && one.rolls == nil {
				continue
			}
			results := tablerow.Name(t.rows[i].ranges)
			if one.doubt != "" {
				doubts = append(doubts, rules.Flaw{Kind: "unplayed", Measure: "row", Value: results, Text: fmt.Sprintf(
					"Row %s%s (%s) %s. It counts as a result, as it is written.", results, of, english.Quote(t.text(t.rows[i])), one.doubt)})
			}
			if one.rolls != nil && played {
				told = append(told, rules.Messagef("Row %s%s is played as %s.", results, of, c.words(one, t)))
			}
		}
	}
	if more := len(told) - mostTold; more > 1 {
		told = append(told[:mostTold], rules.Messagef("%d more rows lead to further rolls.", more))
	}
	if rest := doubts[min(mostTold, len(doubts)):]; len(rest) > 1 {
		rows := generic.Map(rest, func(f rules.Flaw) string { return f.Value })
		doubts = append(doubts[:mostTold], rules.Flaw{Kind: "unplayed", Measure: "row", Value: strings.Join(rows, ", "),
			Text: fmt.Sprintf("%d more rows speak of rolls that are not played: %s.", len(rows), english.Quote(strings.Join(rows, ", ")))})
	}
	process.Assumptions, process.Flaws = append(process.Assumptions, told...), append(process.Flaws, doubts...)
	if played {
		c.tellOfOthers(process)
	}
}

// tellOfOthers passes on what was assumed of the other tables, and warns of their gaps and overlaps.
func (c *course) tellOfOthers(process *rules.Process) {
	for _, t := range c.played[1:] {
		s := c.stages.List[slices.IndexFunc(c.stages.List, func(s *stage) bool { return s.table == t })]
		assumed := t.remarks
		if named, err := t.roll(""); err == nil && named.assumed != nil {
			assumed = append(slices.Clip(assumed), rules.Messagef("It is rolled on %s.", strings.TrimSuffix(s.dice.Reading, ".")))
		}
		for _, text := range assumed {
			process.Assume("Of %s: %v", c.name(t), text)
		}
		flaws, _ := t.flaws(c.name(t), s.dice, false)
		process.Flaws = append(process.Flaws, flaws...)
	}
}

// words tells an instruction, as in "2 more rolls on this table, with 10 rolled again".
func (c *course) words(one instruction, from *table) string {
	var parts []string
	if one.rest != "" {
		parts = append(parts, english.Quote(one.rest))
	}
	for _, r := range one.rolls {
		text := r.howOften + " rolls"
		if r.howOften == "1" {
			text = "a roll"
		}
		if r.dice != "" {
			text += " of " + r.dice
		}
		if r.table == from {
			text += " on the same table"
		} else {
			text += " on " + c.name(r.table)
		}
		again := generic.Map(r.ignored, tablerow.Range.String)
		if r.distinct {
			again = append(again, "duplicates")
		}
		switch {
		case len(again) > 0:
			text += ", with " + english.Join(again, "and") + " rolled again"
		case r.table == from && r.dice == "":
			text += ", where it can come up again"
		}
		parts = append(parts, text)
	}
	return english.Join(parts, "and")
}
