package randomtable

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
)

var (
	toldToRoll = generic.Pattern(`(?i)\b(roll(s|ed|ing)?|throw|dice|die|use)(:| an?| on| with| the)* ?[(\[]?$`)
	// forTable follows dice that are said to be the table's.
	forTable = generic.Pattern(`(?i)^[)\]]?( once)?(\W*$|,? (on|against|and (consult|check|see|compare|refer|look up|use|read))\b[^.;]*\b(table|chart|list|below|following)\b)`)
	addition = generic.Pattern(`(?i)^,?\s*(\+\s*\pL|-\s*\pL+\W*$|(and |then )?(add|plus|minus|subtract|modified))`)
)

// A mention is dice in a sentence.
type mention struct{ before, text, after string }

func diceIn(sentence string) (all []mention) {
	const most = 10
	plain := spelling.Plain(sentence)
	for _, found := range namesDice().FindAllStringSubmatchIndex(plain, most) {
		all = append(all, mention{plain[:found[2]], plain[found[2]:found[3]], plain[found[3]:]})
	}
	return all
}

// rollAbove finds the table's dice in the text above it, or in another column's heading. Such text also has dice for
// damage and the like, so they must fit the rows, or be said to be for the table.
func (t *table) rollAbove() roll {
	const nearest = 10
	texts := slices.Concat([]string{t.title}, t.above[max(0, len(t.above)-nearest):], generic.Map(t.header, func(c grid.Cell) string { return c.Text }))
	var best mention
	bestScore := 0
	for _, text := range texts {
		for _, m := range diceIn(text) {
			if score := t.score(m); score > 0 && score >= bestScore {
				best, bestScore = m, score
			}
		}
	}
	if bestScore == 0 {
		return roll{}
	}
	r := roll{text: best.text, source: ", as the text above it says"}
	if added := addition().FindStringSubmatch(best.after); added != nil {
		r.modified, r.assumed = true, []rules.Message{rules.Messagef("What the text adds to %s is taken as 0%v.",
			r.text, rules.Messagef("; give %v, such as %s+2, for another", rules.Named("roll"), r.text).Aside())}
	}
	return r
}

// score is higher the surer it is that dice are the table's, and 0 if they are not.
func (t *table) score(m mention) int {
	isRolled := toldToRoll().MatchString(m.before) || strings.Trim(m.before+m.after, " ():.") == ""
	open := spanOf(t.ranges())
	hasOpenEnd := open.Low == tablerow.NoLow || open.High == tablerow.NoHigh
	switch fits := t.fits(t.withDigitDice(m.text)); {
	case isRolled && forTable().MatchString(m.after):
		return 3 + rules.Count(fits)
	case isRolled && (fits || addition().MatchString(m.after)):
		return 2
	case fits && !hasOpenEnd:
		return 1
	}
	return 0
}

// fits reports whether a roll ends where the rows do. It reaches into a row such as "12+".
func (t *table) fits(text string) bool {
	totals := totalsOf(text)
	if totals == nil {
		return false
	}
	low, high := totals.Ends()
	open, named := spanOf(t.ranges()), t.namedSpan()
	return (low == named.Low || open.Low == tablerow.NoLow && low < named.Low) && (high == named.High || open.High == tablerow.NoHigh && high > named.High)
}
