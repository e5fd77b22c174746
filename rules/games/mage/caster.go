package mage

import (
	"portent/rules"
	"portent/rules/core/house"
)

// The options of willpowerChoice: no, and then yes.
const (
	keep = iota
	spend
)

var willpowerChoice = &rules.Choice{Name: "Spend Willpower?", Options: []rules.Option{
	keep:  {Name: "keep", Text: "keep the Willpower"},
	spend: {Name: "spend", Text: "spend a Willpower point"},
}}

// A difficulty is that of an Arete roll, before any of it turns into thresholds.
type difficulty uint8

// unknown is the difficulty while the focus or anti-magick is still to be rolled.
const unknown difficulty = 0

// A caster is a mage about to work one Effect.
type caster struct {
	arete             [topDifficulty + 1][2]*roll // by difficulty, and then by keep or spend
	maxDifficulty     int
	difficulties      [maxModifier + 1]int // before anti-magick, by the focus roll's successes
	focus, antiMagick *roll
	quintessence      int
	planned           int    // Willpower points that the mage means to spend
	outOfWillpower    bool   // earlier castings have spent it all
	paradox           [3]int // by how the magick went
	backlash          bool   // one can be rolled
	pool              int    // Paradox already carried
	backlashes        []*roll
	own               houseRule
}

// newCaster prepares for a casting of up to so many Arete rolls.
func newCaster(v rules.Setup, rolls int) caster {
	c := caster{
		maxDifficulty:  v.Int("max_difficulty"),
		difficulties:   difficulties(v),
		own:            readHouseRule(v),
		backlash:       v.Bool("backlash"),
		pool:           v.Int("paradox_pool"),
		quintessence:   v.Int("quintessence"),
		planned:        v.Int("spend_willpower"),
		outOfWillpower: v.IntOr("willpower_points", 1) == 0,
		paradox:        paradoxTable(v.Option("casting", castings), v.Int("sphere"), v.Int("failure_paradox")),
	}
	c.focus = c.plainRoll(focusing, v.Int("focus_dice"), standardDifficulty)
	c.antiMagick = c.plainRoll(hindering, v.Int("anti_magick"), 8)
	c.backlashes = c.backlashRolls(c.paradox[botched] + rolls - 1)
	arete, specialty := v.Int("arete"), v.Bool("specialty")
	for d := min(c.difficulties[maxModifier], c.maxDifficulty); d <= c.maxDifficulty; d++ {
		c.arete[d] = [2]*roll{keep: c.areteRoll(arete, d, specialty, false), spend: c.areteRoll(arete, d, specialty, true)}
	}
	return c
}

// baseDifficulty is that of an Effect before modifiers.
func baseDifficulty(casting, sphere int) int {
	return sphere + [...]int{coincidental: 3, vulgar: 4, witnessed: 5}[casting]
}

// difficulties gives the difficulty after each number of successes that the focus roll can count for.
func difficulties(v rules.Setup) (byFocus [maxModifier + 1]int) {
	base := v.Imply("difficulty", house.Int(v, difficultyPart).Fixed(baseDifficulty(v.Option("casting", castings), v.Int("sphere"))))
	modifier := v.Int("modifier") - v.Int("quintessence") + v.Int("fringe")
	mostFocus := v.Int("focus_dice")
	if mostFocus > 0 && house.Replaces(v, plainPart) { // a die may then give several successes
		mostFocus = maxModifier
	}
	for focus := range byFocus {
		moved := max(-maxModifier, min(maxModifier, modifier-min(focus, mostFocus)))
		byFocus[focus] = max(minDifficulty, base+moved)
	}
	return byFocus
}

func (c *caster) firstDifficulty() difficulty {
	if c.focus != nil || c.antiMagick != nil {
		return unknown
	}
	return difficulty(c.difficulties[0])
}

// rollDifficulty rolls the focus and the anti-magick.
func (c *caster) rollDifficulty(t *rules.Table) (d difficulty, antiMagick int) {
	focus, antiMagick := successes(c.focus, t), successes(c.antiMagick, t)
	return difficulty(c.difficulties[min(focus, maxModifier)] + antiMagick), antiMagick
}

// prepareOnce is rollDifficulty for a casting of one roll, which tallies what the foe spends.
func (c *caster) prepareOnce(t *rules.Table) difficulty {
	d, antiMagick := c.rollDifficulty(t)
	t.Add("foe_quintessence", antiMagick)
	return d
}

func (c *caster) rolledAt(d difficulty) int   { return min(int(d), c.maxDifficulty) }
func (c *caster) thresholds(d difficulty) int { return max(0, int(d)-c.maxDifficulty) }

// castOnce pays for and makes the only Arete roll of a casting.
func (c *caster) castOnce(d difficulty, t *rules.Table) (net int) {
	t.Add("quintessence_spent", c.quintessence)
	willpower := keep
	if !c.outOfWillpower {
		willpower = t.Choose(willpowerChoice, rules.Count(c.planned > 0))
	}
	if willpower == spend {
		t.Add("willpower_spent", 1)
	}
	return c.arete[c.rolledAt(d)][willpower].Throw(t)
}

// facts tells what the mage knows before that roll, which must reach so many successes.
func (c *caster) facts(d difficulty, needed int) []rules.Fact {
	if d == unknown {
		return nil
	}
	return []rules.Fact{{Name: "successes needed", Value: needed + c.thresholds(d)}, {Name: "difficulty", Value: c.rolledAt(d)}}
}
