package twentybelow

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/house"
	"portent/rules/core/spelling"
)

const maxDice = 5

// An attack is a core roll to hit, and the dice that then go against a wall.
type attack struct {
	target, dice, wall int
	ferocity, klotho   int // 0 for a foe
}

// A blow is what an attack comes to. A miss is a blow with no dice.
type blow struct {
	through int  // dice above the wall
	near    int  // dice that Infusion would lift above it
	lucky   bool // the core roll was the Lucky Number
}

// attackDie is what one die of a hit comes to.
func (a attack) attackDie(face int) blow {
	switch {
	case face > a.wall:
		return blow{through: 1}
	case face+a.ferocity > a.wall:
		return blow{near: 1}
	}
	return blow{}
}

func (b blow) plus(other blow) blow {
	return blow{through: b.through + other.through, near: b.near + other.near, lucky: b.lucky}
}

// A toHit is what an attack's core roll comes to.
type toHit struct{ hit, lucky bool }

// toHit judges a total. Only a house rule needs the table.
func (a attack) toHit(total int, own *houseRule, t *rules.Table) toHit {
	return toHit{own.outcomeOf(total, a.target, t) <= success, total == a.klotho}
}

// ownRoll is roll under a house rule that changes its dice.
func (a attack) ownRoll(name string, e edge, own *houseRule) *dice.Roll[blow] {
	core, face := own.coreRoll(name, e), dice.Of(d10).Roll("Attack die", nil)
	if own.attackDie != nil {
		face = own.attackDie.Roll(face.Name, nil)
	}
	aim := house.Fold(name, func(h toHit) string { return either("hit", "miss")(h.hit) + either(" and lucky", "")(h.lucky) },
		func(t *rules.Table) toHit { return a.toHit(core.Throw(t), own, t) })
	die := house.Fold(face.Name, blow.String, func(t *rules.Table) blow { return a.attackDie(face.Throw(t)) })
	return house.Fold(name, blow.String, func(t *rules.Table) blow {
		h := aim.Throw(t)
		b := blow{lucky: h.lucky}
		for range a.dice * rules.Count(h.hit) {
			b = b.plus(die.Throw(t))
		}
		return b
	})
}

func (a attack) roll(name string, e edge, own *houseRule) *dice.Roll[blow] {
	if name += e.suffix(); own.core != nil || own.outcome != nil || own.attackDie != nil {
		return a.ownRoll(name, e, own)
	}
	core := dice.Map(coreRoll(e), func(total int) toHit { return a.toHit(total, own, nil) })
	pool := dice.Pool[blow]{Dice: a.dice, Die: d10, Score: a.attackDie, Add: blow.plus}
	blows := dice.Combine(core, pool.Dist(), func(c toHit, b blow) blow {
		if !c.hit {
			b = blow{}
		}
		b.lucky = c.lucky
		return b
	})
	blows = blows.Or("the total of a miss", func(text string) (blow, bool) {
		total, ok := spelling.ParseInt(text)
		aimed := a.toHit(total, own, nil)
		return blow{lucky: aimed.lucky}, ok && !aimed.hit && total > maxDice && coreRoll(e).Chance(total) > 0
	})
	if a.ferocity == 0 && a.klotho == 0 {
		blows = blows.Or("the number of dice through", func(text string) (blow, bool) {
			through, ok := spelling.ParseInt(text)
			return blow{through: through}, ok
		})
	}
	return blows.Roll(name, blow.String)
}

func (b blow) String() string {
	p := phrase{fmt.Sprint(b.through, " through")}
	p.addIf(b.near > 0, fmt.Sprint(b.near, " near"))
	p.addIf(b.lucky, "lucky")
	return p.or("")
}

// tieRoll is true if the character strikes first.
func (own *houseRule) tieRoll() *dice.Roll[bool] {
	name, text := "Tied brackets", either("character first", "foe first")
	if own.tie != nil {
		return own.tie.Roll(name, text)
	}
	return dice.Chance(0.5).Roll(name, text)
}
