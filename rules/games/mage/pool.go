package mage

import (
	"fmt"
	"strings"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/house"
	"portent/rules/core/spelling"
)

// A roll gives its net successes, or botch.
type roll = dice.Roll[int]

const (
	botch     = -1
	notRolled = -2 // of a backlash
)

const (
	minDifficulty      = 3
	standardDifficulty = 6
	topDifficulty      = 10
)

// A pool is some d10s, and how they are read.
type pool struct {
	name       string
	dice       int
	difficulty int
	canBotch   bool // otherwise a botch is a plain 0
	specialty  bool
	willpower  bool
}

// A score is what some dice show.
type score struct {
	sum int  // hits less 1s
	hit bool // any die hit
}

func (p pool) score(face int) score {
	switch {
	case face == 1:
		return score{sum: -1}
	case face == 10 && p.specialty:
		return score{sum: 2, hit: true}
	case face >= p.difficulty:
		return score{sum: 1, hit: true}
	}
	return score{}
}

func (p pool) net(s score) int {
	switch {
	case p.willpower:
		return max(0, s.sum) + 1
	case p.canBotch && !s.hit && s.sum < 0:
		return botch
	}
	return max(0, s.sum)
}

var scoresOf = generic.Memo(func(p pool) *dice.Dist[score] {
	add := func(a, b score) score { return score{a.sum + b.sum, a.hit || b.hit} }
	return dice.Pool[score]{Dice: p.dice, Die: rules.Die(10), Score: p.score, Add: add}.Dist()
})

// rollOf gives a pool's roll, or nil if it has no dice.
var rollOf = generic.Memo(func(p pool) *roll {
	if p.dice == 0 {
		return nil
	}
	scores := scoresOf(pool{dice: p.dice, difficulty: p.difficulty, specialty: p.specialty})
	return dice.Map(scores, p.net).Or("the net as a bare number", p.readNet).Roll(p.title(), netText)
})

func (p pool) title() string {
	name := fmt.Sprintf("%s at difficulty %d", p.name, p.difficulty)
	if p.willpower {
		name += " with Willpower"
	}
	return name
}

// areteRoll is the caster's own roll.
func (c *caster) areteRoll(arete, difficulty int, specialty, willpower bool) *roll {
	p := pool{name: "Arete roll", dice: arete, difficulty: difficulty, canBotch: true, specialty: specialty, willpower: willpower}
	if c.own.arete == nil {
		return rollOf(p)
	}
	return house.Fold(p.title(), netText, func(t *rules.Table) int {
		net := c.own.arete.Play(t, arete, difficulty)
		if willpower {
			return max(0, net) + 1
		}
		return net
	})
}

// backlashRoll rolls a Paradox pool.
func backlashRoll(paradox int) *roll {
	return rollOf(pool{name: "Backlash roll", dice: paradox, difficulty: standardDifficulty, canBotch: true})
}

// The purposes of the other rolls. The defenses come first.
const (
	focusing = reflect + iota + 1
	hindering
	steadying
	hitting
	innate
	noticing
	soakingPhysical
	soakingMental
	damaging
)

// purposes gives each its word in a house rule, and its roll's name.
var purposes = []rules.Option{
	dodge: {Name: "dodge", Text: "Dodge"}, resist: {Name: "resist", Text: "Resistance"},
	countermagick: {Name: "countermagick", Text: "Countermagick"}, intercept: {Name: "intercept", Text: "Interception"},
	reflect: {Name: "reflect", Text: "Reflection"}, focusing: {Name: "focus", Text: "Focus roll"},
	hindering: {Name: "anti_magick", Text: "Anti-magick roll"}, steadying: {Name: "willpower", Text: "Willpower roll"},
	hitting: {Name: "hit", Text: "Roll to hit"}, innate: {Name: "innate", Text: "Innate countermagick"},
	noticing: {Name: "notice", Text: "Roll to notice"}, soakingPhysical: {Name: "soak", Text: "Soak"},
	soakingMental: {Name: "mental_soak", Text: "Willpower soak"}, damaging: {Name: "damage", Text: "Damage roll"},
}

// plainRoll is any other roll.
func (c *caster) plainRoll(purpose, dice, difficulty int) *roll {
	p := pool{name: purposes[purpose].Text, dice: dice, difficulty: difficulty}
	if c.own.plain == nil || dice == 0 {
		return rollOf(p)
	}
	return c.own.plain.Roll(p.title(), netText, purpose-dodge, dice, difficulty)
}

// successes makes a plain roll. With no dice there are none.
func successes(r *roll, t *rules.Table) int {
	if r == nil {
		return 0
	}
	return r.Throw(t)
}

func netText(net int) string {
	if net == botch {
		return "botch"
	}
	return fmt.Sprintf("net %d", net)
}

// readNet reads "2" and "2 successes", and "botch" where that is a plain 0.
func (p pool) readNet(text string) (int, bool) {
	text = strings.ToLower(spelling.Plain(text))
	if text == "botch" {
		return p.net(score{sum: -1}), !p.willpower
	}
	net, ok := spelling.ParseInt(strings.TrimSuffix(strings.TrimSuffix(text, " successes"), " success"))
	return net, ok && net >= 0
}
