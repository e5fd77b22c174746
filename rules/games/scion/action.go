package scion

import "portent/rules"

// An action is a task and all that bears on it, but for how many of its dice are Divinity Dice.
type action struct {
	pool, target                          int
	difficulty, enhancement, complication int
	modifier, relief                      int // levels from Relics, and levels that the realm takes off
	legend, dominion, abandon             bool
	fullPoolCalamity, divinityExplodes    bool
	own                                   houseRule
}

func readAction(v rules.Setup) action {
	return action{
		pool: v.Int("pool"), target: v.Int("target"),
		difficulty: v.Int("difficulty"), enhancement: v.Int("enhancement"), complication: v.Int("complication"),
		modifier: v.Int("calamity_modifier"), relief: realmRelief(v.Text("realm"), v.Int("otherworld_relief"), v.Bool("connected")),
		legend: v.Int("legend") > 0, dominion: v.Bool("dominion"), abandon: v.Bool("abandon"),
		fullPoolCalamity: v.Bool("full_pool_calamity"), divinityExplodes: v.Bool("divinity_explodes"), own: readHouseRule(v),
	}
}

// realmRelief is the levels that a realm, and a tie to it, take off a Calamity.
func realmRelief(realm string, otherworld int, tied bool) int {
	relief := 1
	switch realm {
	case "none":
		return 0
	case "otherworld":
		relief = otherworld
	}
	if tied {
		relief++
	}
	return relief
}

// rolled is how many Divinity Dice are rolled by a Scion who has gathered count of them.
func (a *action) rolled(count int) int {
	if !a.legend {
		return 0
	}
	return min(max(count, 1), a.pool)
}

// split parts the pool, given the number of Divinity Dice rolled.
func (a *action) split(divinity int) (divine, ordinary tenSided) {
	divine = divinityDice(divinity, a.divinityExplodes)
	if divinity == a.pool && a.fullPoolCalamity || a.own.calamity != nil {
		divine.ones = onesAlways
	}
	return divine, ordinaryDice(a.pool-divinity, a.target)
}

// A verdict is what a roll comes to.
type verdict struct {
	result
	successes, stunt int
	botch            bool
}

// judge reads the dice of a pool that held the given number of Divinity Dice. Only a house rule needs the table.
func (a *action) judge(divinity int, divine, ordinary throw, t *rules.Table) verdict {
	v := verdict{successes: divine.hits + ordinary.hits}
	if v.successes > 0 {
		v.successes += a.enhancement
	} else {
		v.botch = divine.ones+ordinary.ones > 0
	}
	if surplus := v.successes - a.difficulty; surplus >= 0 {
		v.won, v.complicated = true, surplus < a.complication
		if !v.complicated {
			surplus -= a.complication
		}
		v.stunt = min(divine.hits, surplus)
	}

	full := divinity == a.pool
	missed := divinity > 0 && divine.hits == 0
	switch {
	case divinity > 0 && a.own.calamity != nil:
		if v.level = a.own.calamity.Play(t, rules.Count(!missed), divine.ones, rules.Count(full), rules.Count(v.won)); v.level == mortalLevel {
			v.result, v.stunt = result{mortal: true}, 0
		}
	case missed && !v.won && a.dominion:
		v.mortal = true
	case missed, full && v.won && a.fullPoolCalamity:
		v.level = a.calamityLevel(divine.ones, full, v.won)
	}
	return v
}

// calamityLevel is that of a Calamity that has been triggered, from the 1s on Divinity Dice.
func (a *action) calamityLevel(ones int, full, won bool) int {
	level := ones - a.relief
	if ones > 0 {
		level += a.modifier
	}
	if full {
		level += 2
	}
	if a.abandon {
		level++
	}
	if !won {
		level--
	}
	return min(max(level, 0), maxLevel)
}

// listIdle lists the settings that do nothing, when the most Divinity Dice that a roll can have by habit are so many.
func (a *action) listIdle(p *rules.Process, v rules.Setup, mostDivinity int) {
	p.IdleIf(!a.legend, rules.AtLeast("legend", 1), "divinity", "dominion", "realm", "connected", "calamity_modifier", "abandon", "full_pool_calamity",
		"divinity_explodes", "otherworld_relief")
	p.IdleIf(v.Int("legend") > 1, rules.Messagef("to be 0 to change anything, since any Legend at all plays alike"), "legend")
	p.IdleIf(v.Text("realm") == "none", rules.Messagef("a %v", rules.Named("realm")), "connected")
	p.IdleIf(v.Text("realm") != "otherworld", rules.AnyOf("realm", "otherworld"), "otherworld_relief")
	p.IdleIf(mostDivinity < a.pool, rules.Messagef("a pool of only Divinity Dice, as in a flood"), "full_pool_calamity")
}

const (
	hold = iota
	flood
)

var floodChoice = &rules.Choice{Name: "Flood the Pool?", Param: "flood", Options: []rules.Option{
	hold:  {Name: "hold", Text: "roll the pool as it is"},
	flood: {Name: "flood", Text: "flood the pool"},
}}
