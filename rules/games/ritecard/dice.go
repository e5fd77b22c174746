package ritecard

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/house"
	"portent/rules/core/spelling"
)

// A throw is all that matters about a roll of Focus Dice.
type throw struct {
	sum, fatigue int
	match        bool
}

func (t throw) String() string {
	switch {
	case t.match:
		return fmt.Sprintf("match sum %d fatigue %d", t.sum, t.fatigue)
	case t.sum == 0:
		return fmt.Sprintf("no match fatigue %d", t.fatigue)
	default:
		return fmt.Sprintf("sum %d fatigue %d", t.sum, t.fatigue)
	}
}

// focusDice are those of one cast.
type focusDice struct {
	dice, sides int
	fatigueOn   int  // the lowest face that gives Fatigue
	matchesOnly bool // the sum matters only to the feedback table, so other throws merge with a sum of 0
}

// showing is what so many dice with the same face come to.
func (f focusDice) showing(face, count int) throw {
	t := throw{sum: face * count, match: count > 1}
	if face >= f.fatigueOn {
		t.fatigue = count
	}
	return t
}

var focusRoll = generic.Memo(func(f focusDice) *dice.Roll[throw] {
	add := func(a, b throw) throw { return throw{a.sum + b.sum, a.fatigue + b.fatigue, a.match || b.match} }
	all := dice.Pool[throw]{Dice: f.dice, Die: rules.Die(f.sides), ScoreAlike: f.showing, Add: add}.Dist()
	throws := all.Or("the sum where no other throw has it", func(text string) (throw, bool) { return withSum(all, text) })
	return dice.Map(throws, f.merged).Roll(f.name(), throw.String)
})

func (f focusDice) name() string { return fmt.Sprintf("Focus Dice (%dd%d)", f.dice, f.sides) }

func (f focusDice) merged(t throw) throw {
	if f.matchesOnly && !t.match {
		t.sum = 0
	}
	return t
}

// roll is the book's, or else a house rule's.
func (f focusDice) roll(own *house.Own[throw]) *dice.Roll[throw] {
	if own == nil {
		return focusRoll(f)
	}
	return house.Fold(f.name(), throw.String, func(t *rules.Table) throw { return f.merged(own.Play(t, f.dice, f.fatigueOn)) })
}

// withSum finds the only throw that has a typed sum.
func withSum(throws *dice.Dist[throw], text string) (only throw, ok bool) {
	sum, ok := spelling.ParseInt(text)
	found := 0
	for t := range throws.All() {
		if t.sum == sum {
			only = t
			found++
		}
	}
	return only, ok && found == 1
}

var recoveryRoll = &rules.Roll{Name: "Recovery (1d6)", Dist: rules.Die(6)}

// wilDamage rolls that of so many casts after row 11.
func (r *rite) wilDamage(casts int, t *rules.Table) int {
	switch {
	case casts == 0:
		return 0
	case r.own.wil == nil:
		return t.Roll(wilDamageRoll(casts))
	}
	return r.own.wil.Play(t, casts)
}

// recovery rolls against the maximum HP, after row 18.
func (r *rite) recovery(t *rules.Table) int {
	if r.own.recovery != nil {
		return r.own.recovery.Play(t)
	}
	return t.Roll(recoveryRoll)
}

// wilDamageRoll is for so many casts after row 11.
var wilDamageRoll = generic.Memo(func(casts int) *rules.Roll {
	return &rules.Roll{Name: fmt.Sprintf("WIL damage (%dd4)", casts), Dist: dice.Total(casts, rules.Die(4))}
})
