package divineblood

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

// Bounds on what a house rule gives. With these, dice fit in a byte and margins in two.
const (
	mostDice = 100
	mostOwn  = 200
)

// castingParts lists the dice, a mechanic's own parts, and then those that every casting has.
func castingParts(own ...*rules.Part) []*rules.Part {
	return slices.Concat([]*rules.Part{dicePart}, own, []*rules.Part{basePart, pricePart, absorbsPart})
}

// A houseRule holds those of the replaced parts that steps need.
type houseRule struct {
	dice, damage, harm, victories, backlash, hold *house.Own[int]
	activation                                    *house.Own[[2]int] // the power and the stress
	connection                                    *house.Own[visit]
}

func readHouseRule(v rules.Setup) houseRule {
	return houseRule{
		dice: house.Int(v, dicePart), damage: house.Int(v, damagePart), harm: house.Int(v, harmPart),
		victories: house.Int(v, victoriesPart), backlash: house.Int(v, backlashPart), hold: house.Int(v, holdPart),
		activation: house.Find(v, activationPart, func(f []int) [2]int { return [2]int(f) }),
		connection: house.Find(v, connectionPart, func(f []int) visit {
			return visit{inside: f[0] == 1, shutOut: f[0] == 0, freeRounds: int16(f[1]), stress: int16(f[2]), boost: f[3] == 1}
		}),
	}
}

// numbers are whole numbers that a part takes.
func numbers(names ...string) []rules.Field {
	return generic.Map(names, func(name string) rules.Field { return rules.Field{Name: name} })
}

var (
	givesRank   = []rules.Field{{Min: -mostOwn, Max: mostOwn}}
	givesAmount = []rules.Field{{Max: 1000}}
	stressField = rules.Field{Name: "stress", Max: 1000}
)

var dicePart = &rules.Part{
	Name: "fate_dice", Help: "What the dice add to a rank, on every roll and reroll.",
	Takes: []rules.Field{{Name: "side", Kind: rules.Enum, Words: []string{yours: "you", theirs: "them"}}},
	Gives: []rules.Field{{Min: -mostDice, Max: mostDice}},
	Book:  `return roll("4dF")`,
}

var activationPart = &rules.Part{
	Name: "activation", Help: "How an activation goes, from its total after any invokes, the spell's difficulty and its floor.",
	Takes: numbers("total", "difficulty", "floor"),
	Gives: []rules.Field{{Name: "power", Kind: rules.Enum, Words: []string{clean: "clean", strained: "strained", fizzled: "fizzled"}}, stressField},
	Book: `
if total >= difficulty:
    return struct(power = "clean", stress = 0)
return struct(power = "strained" if total >= floor else "fizzled", stress = difficulty - total)`,
}

var absorbsPart = &rules.Part{
	Name: "absorbs", Help: "The stress that a consequence covers.",
	Takes: []rules.Field{{Name: "consequence", Kind: rules.Enum, Words: []string{"minor", "major", "severe", "extreme"}}},
	Gives: givesAmount, Fixed: true,
	Book: `return {"minor": 2, "major": 4, "severe": 6, "extreme": 8}[consequence]`,
}

var damagePart = &rules.Part{
	Name: "damage", Help: "All that a hit deals, from its margin of 0 or more and the Weapon Rating less armor.",
	Takes: numbers("margin", "past_armor"), Gives: []rules.Field{{Max: 100_000}},
	Book: `
first = max(0, margin + past_armor)
return first if p.recurs == "never" else sum(range(first, 0, -3))`,
}

var harmPart = &rules.Part{
	Name: "harm", Help: "What a hit on you deals, from the attacker's margin of 0 or more and their Weapon Rating less your armor.",
	Takes: numbers("margin", "past_armor"), Gives: givesAmount,
	Book: `return max(0, margin + past_armor)`,
}

var upkeepPart = &rules.Part{
	Name: "upkeep_difficulty", Help: "What a channeler rolls against each round to hold a creation together.",
	Takes: numbers("difficulty"), Gives: givesRank, Fixed: true,
	Book: `return (difficulty + 1) // 2`,
}

var opposingPart = &rules.Part{
	Name: "opposing_rank", Help: "The rank at which a spell of some difficulty resists in a contest.",
	Takes: numbers("difficulty"), Gives: givesRank, Fixed: true,
	Book: `return (difficulty + 3) // 4`,
}

var victoriesPart = &rules.Part{
	Name: "victories", Help: "What one side takes from a round of a contest, by its margin over the other. If both reach three at once, you win.",
	Takes: numbers("margin"), Gives: []rules.Field{{Max: toWin}},
	Book: `
if margin >= 3:
    return 2
return 1 if margin > 0 else 0`,
}

var backlashPart = &rules.Part{
	Name: "backlash_rank", Help: "The rank at which a backlash attacks, from the opposing rank and the round in which the focus broke.",
	Takes: numbers("opposition", "round"), Gives: []rules.Field{{Min: -mostOwn, Max: 1000}}, Fixed: true, Settings: []string{"backlash_grows"},
	Book: `return opposition + (round - 1 if p.backlash_grows else 0)`,
}

var timePart = &rules.Part{
	Name: "time_bonus", Help: "What the time spent on a ritual adds to its activation.",
	Gives: givesRank, Fixed: true, Settings: []string{"minutes", "recipe_rank"},
	Book: `
if p.ability >= 3:
    earned = p.minutes // 10
else:
    earned = p.minutes // 60 * (1 if p.source == "low_magic" else 2)
return min(earned, p.ability + p.recipe_rank)`,
}

var connectionPart = &rules.Part{
	Name: "connection", Help: "What comes of a roll to connect, by its margin over 4. The free rounds are those after its own.",
	Takes:    numbers("margin"),
	Gives:    []rules.Field{{Name: "connects", Kind: rules.Bool}, {Name: "free_rounds", Max: 1000}, stressField, {Name: "boost", Kind: rules.Bool}},
	Settings: []string{"failed_connection"},
	Book: `
if margin >= 0:
    return struct(connects = True, free_rounds = margin, stress = 0, boost = margin >= 3)
pushes = p.failed_connection == "push"
return struct(connects = pushes, free_rounds = 0, stress = int(pushes), boost = False)`,
}

var conjurationPart = &rules.Part{
	Name: "conjuration_difficulty", Help: "The difficulty of finding the spell in its patron's mind.",
	Gives: givesRank, Fixed: true, Settings: []string{"patron", "delved", "newly_learned", "reference", "frequent"},
	Book: `
patron = {"own": 0, "common": 4, "uncommon": 6, "obscure": 8}[p.patron]
return patron + 2 * int(p.delved) + 2 * int(p.newly_learned) - int(p.reference) - 2 * int(p.frequent)`,
}

var capacityPart = &rules.Part{
	Name: "capacity", Help: "The total difficulty of the delved spells that a magus can hold.",
	Gives: givesAmount, Fixed: true, Settings: []string{"delving_advantage"},
	Book: `return p.ability * {"none": 4, "adept": 5, "master": 6}[p.delving_advantage]`,
}

var holdPart = &rules.Part{
	Name: "hold_difficulty", Help: "The difficulty of keeping a delved spell after one cast or more.",
	Takes: numbers("casts"), Gives: []rules.Field{{Min: -mostOwn, Max: 10_000}}, Fixed: true,
	Book: `return 2 + casts`,
}
