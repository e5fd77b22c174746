package twentybelow

import (
	"portent/rules"
	"portent/rules/core/house"
)

const (
	maxStat    = 10
	maxTokens  = 3*maxStat + 1
	maxParty   = 6
	kiBonus    = 8 // Ki is the strongest Element and this
	collapseAt = 5 // the level of Exhausted at which a character passes out
)

// The lines of a character sheet that several mechanics read.
var (
	staminaParam   = rules.IntParam("stamina", "Stamina", 3, 0, maxStat, "It sets the most Fate Tokens held, 3 × Stamina + 1.", rules.Skill)
	klothoParam    = rules.IntParam("klotho", "Klotho", 5, 0, maxStat, "The Lucky Number: a core roll of exactly this total earns a Fate Token.", rules.Skill)
	tokensParam    = rules.IntParam("tokens", "Fate Tokens", 1, 0, maxTokens, "The Fate Tokens that a character holds at the start.")
	strongestParam = rules.IntParam("element", "Strongest Element", 7, 1, maxStat, "A full pool of Ki is this plus 8.", rules.Main, rules.Skill)
	exhaustedParam = rules.IntParam("exhausted", "Exhausted", 0, 0, collapseAt-1, "The level of Exhausted at the start.")
)

// noSkill keeps an audit from trying a shared parameter where it decides no success.
func noSkill(p *rules.Param) { p.Skill = false }

// help gives a shared parameter the help that suits one mechanic.
func help(text string) rules.Mark { return func(p *rules.Param) { p.Help = text } }

// fullKi is the most Ki that a character has.
func fullKi(v rules.Setup) int {
	if v.Bool("ordinary") {
		return 1
	}
	return house.Int(v, kiPart).Fixed(v.Int("element") + kiBonus)
}

func mostTokens(v rules.Setup) int {
	return house.Int(v, capPart).Fixed(3*v.Int("stamina")+1, v.Int("stamina"))
}

// holdingCap is the most Fate Tokens that a character can hold. Starting with more is an error.
func holdingCap(v rules.Setup) (int, error) {
	most := mostTokens(v)
	if v.Int("tokens") > most {
		return 0, rules.Refuse("tokens", "is %d, but a character with %v %d can hold at most %d", v.Int("tokens"), rules.Named("stamina"), v.Int("stamina"), most)
	}
	return most, nil
}

// kiCost is what a spend of Ki comes to at a level of Exhausted.
func kiCost(cost, exhausted int) int {
	if exhausted >= 4 {
		return cost + 1
	}
	return cost
}

// edgeAt is the edge of a roll at a level of Exhausted.
func (own *houseRule) edgeAt(exhausted int, physical bool) edge {
	e := noEdge
	if exhausted >= 2 || exhausted == 1 && physical {
		e = disadvantage
	}
	return edge(own.edge.Fixed(int(e), exhausted, rules.Count(physical)))
}
