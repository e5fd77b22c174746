package twentybelow

import (
	"fmt"
	"strings"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/house"
	"portent/rules/core/spelling"
)

var d10 = rules.Die(10)

// An edge is Advantage, Disadvantage or neither.
type edge int

const (
	noEdge edge = iota
	advantage
	disadvantage
)

// suffix ends a roll's name.
func (e edge) suffix() string {
	return [...]string{noEdge: "", advantage: " with Advantage", disadvantage: " with Disadvantage"}[e]
}

// coreRoll gives the total of a core roll.
var coreRoll = generic.Memo(func(e edge) *dice.Dist[int] {
	pool := dice.Sum(2, d10)
	switch e {
	case advantage:
		pool.Dice, pool.Keeps = 3, []dice.Modifier{{Action: dice.KeepLowest, N: 2}}
	case disadvantage:
		pool.Dice, pool.Keeps = 3, []dice.Modifier{{Action: dice.KeepHighest, N: 2}}
	case noEdge:
	}
	return pool.Dist().Or("the total", spelling.ParseInt)
})

func (own *houseRule) coreRoll(name string, e edge) *dice.Roll[int] {
	if own.core != nil {
		return own.core.Roll(name, nil, int(e))
	}
	return coreRoll(e).Roll(name, nil)
}

// outcomeOf judges a core roll's total.
func (own *houseRule) outcomeOf(total, target int, t *rules.Table) int {
	return own.outcome.Or(rollOutcome(total, target), t, total, target)
}

// A check is a roll of which only passing matters.
type check struct {
	name   string
	target int
	edge   edge
	plain  bool // 2 and 20 are totals like any other
}

func (c check) title() string {
	return fmt.Sprintf("%s against %d%s", c.name, c.target, c.edge.suffix())
}

// passes judges a total. Only a house rule needs the table.
func (c check) passes(total int, own *houseRule, t *rules.Table) bool {
	if c.plain {
		return total <= c.target
	}
	return own.outcomeOf(total, c.target, t) <= success
}

var checkRoll = generic.Memo(func(c check) *dice.Roll[bool] {
	return dice.Map(coreRoll(c.edge), func(total int) bool { return c.passes(total, &houseRule{}, nil) }).Roll(c.title(), either("pass", "fail"))
})

func (c check) roll(own *houseRule) *dice.Roll[bool] {
	if own.core == nil && own.outcome == nil {
		return checkRoll(c)
	}
	core := own.coreRoll(c.title(), c.edge)
	return house.Fold(c.title(), either("pass", "fail"), func(t *rules.Table) bool { return c.passes(core.Throw(t), own, t) })
}

// either tells true and false.
func either(yes, no string) func(bool) string {
	return func(b bool) string {
		if b {
			return yes
		}
		return no
	}
}

// A phrase is the text of a result, in parts.
type phrase []string

func (p *phrase) addIf(happened bool, part string) {
	if happened {
		*p = append(*p, part)
	}
}

// or joins the parts, or gives none if there are none.
func (p *phrase) or(none string) string {
	if len(*p) == 0 {
		return none
	}
	return strings.Join(*p, " and ")
}
