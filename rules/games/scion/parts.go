package scion

import (
	"portent/rules"
	"portent/rules/core/house"
)

var parts = []*rules.Part{divinityPart, ordinaryPart, calamityPart, growthPart}

// A houseRule holds the parts that are replaced.
type houseRule struct {
	divine, ordinary *house.Own[throw]
	calamity         *house.Own[int]
	growth           *house.Own[bool]
}

func readHouseRule(v rules.Setup) houseRule {
	read := func(f []int) throw { return throw{hits: f[0], ones: f[1]} }
	return houseRule{house.Find(v, divinityPart, read), house.Find(v, ordinaryPart, read), house.Int(v, calamityPart), house.Bool(v, growthPart)}
}

var successesField = rules.Field{Name: "successes", Max: 1000}

var divinityPart = &rules.Part{
	Name: "divinity_roll", Help: "One Divinity Die or more: their successes, and the 1s that count toward a Calamity.",
	Takes: []rules.Field{{Name: "dice"}}, Gives: []rules.Field{successesField, {Name: "ones", Max: 1000}},
	Settings: []string{"divinity_explodes"},
	Book: `
successes, ones = 0, 0
for _ in range(dice):
    die = roll("1d10")
    if die == 1:
        ones += 1
    while die == 10 and p.divinity_explodes:
        successes += 2
        die = roll("1d10")
    if die >= 7:
        successes += 2 if die == 10 else 1
return struct(successes = successes, ones = ones)`,
}

var ordinaryPart = &rules.Part{
	Name: "ordinary_roll", Help: "One ordinary die or more: their successes, and whether they botch if no die of the pool succeeds.",
	Takes: []rules.Field{{Name: "dice"}}, Gives: []rules.Field{successesField, {Name: "botches", Kind: rules.Bool}},
	Settings: []string{"target"},
	Book: `
successes = roll("%dd10x10cs>=%d" % (dice, p.target))
if successes > 0:
    return struct(successes = successes, botches = False)
ones = roll("%dd%dcs<=1" % (dice, p.target - 1))  # every die is under the target
return struct(successes = 0, botches = ones > 0)`,
}

// mortalLevel is what calamityPart gives for a Mortal Failure.
const mortalLevel = -1

var calamityPart = &rules.Part{
	Name: "calamity",
	Help: "The level of any Calamity from a roll with Divinity Dice, given whether one of them succeeded, their 1s, whether they " +
		`were the whole pool and whether the roll met its difficulty. A "mortal" result makes the roll a Mortal Failure.`,
	Takes:    []rules.Field{{Name: "hit", Kind: rules.Bool}, {Name: "ones"}, {Name: "full", Kind: rules.Bool}, {Name: "won", Kind: rules.Bool}},
	Gives:    []rules.Field{{Max: maxLevel, Words: []string{"mortal"}}},
	Settings: []string{"dominion", "realm", "connected", "calamity_modifier", "abandon", "full_pool_calamity", "otherworld_relief"},
	Book: `
if hit and not (full and won and p.full_pool_calamity):
    return 0
if not won and p.dominion:
    return "mortal"
level = ones + (p.calamity_modifier if ones > 0 else 0)
if full:
    level += 2
if p.abandon:
    level += 1
if not won:
    level -= 1
if p.realm != "none":
    level -= (p.otherworld_relief if p.realm == "otherworld" else 1) + int(p.connected)
return min(max(level, 0), 6)`,
}

var growthPart = &rules.Part{
	Name: "growth_roll", Help: "Whether a Divinity Die is gained between two rolls of a scene or a sequence.",
	Gives: []rules.Field{{Kind: rules.Bool}}, Settings: []string{"growth"},
	Book: `return chance(p.growth)`,
}
