package scion

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/house"
	"portent/rules/core/spelling"
)

// A result is all that a scene needs to know of one roll.
type result struct {
	level                    int
	won, complicated, mortal bool
}

// attempt is the whole pool as one roll.
func (a *action) attempt(divinity int) *dice.Roll[result] {
	divine, ordinary := a.split(divinity)
	divine.most, ordinary.most = a.enough(), a.enough()
	name := fmt.Sprintf("Pool of %d with %s", a.pool, english.Count(divinity, "Divinity Die", "Divinity Dice"))
	if a.own.divine != nil || a.own.ordinary != nil || a.own.calamity != nil {
		p := a.poolOf(divine, ordinary)
		return house.Fold(name, tellResult, func(t *rules.Table) result {
			d, o := p.throw(t)
			return a.judge(divinity, d, o, t).result
		})
	}
	results := dice.Combine(throws(divine), throws(ordinary), func(d, o throw) result { return a.judge(divinity, d, o, nil).result })
	// Where every failure is mortal, the shorter word will do. Elsewhere it is a result's own text, which comes first.
	results = results.Or("", func(text string) (result, bool) { return result{mortal: true}, spelling.Fold(text) == "failure" })
	return results.Roll(name, tellResult)
}

// enough is the successes rolled that win and buy off the complication. More change nothing in a scene, so they are
// not counted, and an attempt has a last result although its dice explode.
func (a *action) enough() int { return max(1, a.difficulty+a.complication-a.enhancement) }

func tellResult(r result) string {
	text := "failure"
	switch {
	case r.mortal:
		text = "Mortal Failure"
	case r.complicated:
		text = "complicated success"
	case r.won:
		text = "success"
	}
	if r.level > 0 {
		text += fmt.Sprintf(" with Calamity %d", r.level)
	}
	return text
}
