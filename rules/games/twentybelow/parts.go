package twentybelow

import (
	"portent/rules"
	"portent/rules/core/house"
)

// The most that a house rule may give. With these, Ki, Tokens and days of saving fit in a byte.
const (
	mostOwnPool  = 100
	mostOwnPrice = 200
)

// A houseRule holds those of the replaced parts that steps and rolls need.
type houseRule struct {
	core, outcome, edge, attackDie, rest *house.Own[int]
	tie                                  *house.Own[bool]
}

func readHouseRule(v rules.Setup) *houseRule {
	return &houseRule{
		core: house.Int(v, corePart), outcome: house.Int(v, outcomePart), edge: house.Int(v, edgePart),
		attackDie: house.Int(v, attackDiePart), rest: house.Int(v, restPart), tie: house.Bool(v, tiePart),
	}
}

var (
	edgeField    = rules.Field{Name: "edge", Kind: rules.Enum, Words: []string{noEdge: "none", advantage: "advantage", disadvantage: "disadvantage"}}
	staminaField = []rules.Field{{Name: "stamina"}}
)

var corePart = &rules.Part{
	Name: "core_roll", Help: "The total of a core roll or a Gift Check, where lower is better. It also sets how often a Lucky Number comes.",
	Takes: []rules.Field{edgeField}, Gives: []rules.Field{{Min: 1, Max: 1000}},
	Book: `return roll({"none": "2d10", "advantage": "3d10kl2", "disadvantage": "3d10kh2"}[edge])`,
}

var outcomePart = &rules.Part{
	Name: "outcome", Help: "How a core roll went, against Element + Difficulty. A critical or a success passes, or hits.",
	Takes: []rules.Field{{Name: "total"}, {Name: "target"}},
	Gives: []rules.Field{{Kind: rules.Enum, Words: []string{critical: "critical", success: "success", failure: "failure", fumble: "fumble"}}},
	Book: `
if total == 2:
    return "critical"
if total == 20:
    return "fumble"
return "success" if total <= target else "failure"`,
}

var edgePart = &rules.Part{
	Name: "exhausted_edge", Help: "The edge of a character's roll, physical or not, at a level of Exhausted from 0 to 4.",
	Takes: []rules.Field{{Name: "level"}, {Name: "physical", Kind: rules.Bool}}, Gives: []rules.Field{edgeField}, Fixed: true,
	Book: `return "disadvantage" if level >= 2 or (level == 1 and physical) else "none"`,
}

var attackDiePart = &rules.Part{
	Name: "attack_die", Help: "One die of a hit, from either side. It takes a Vital Level if it is above the wall.",
	Gives: []rules.Field{{Min: -1000, Max: 1000}},
	Book:  `return roll("1d10")`,
}

var tiePart = &rules.Part{
	Name: "strikes_first", Help: "Whether the character strikes before a foe in the same Action Bracket.",
	Gives: []rules.Field{{Kind: rules.Bool}},
	Book:  `return chance(0.5)`,
}

var kiPart = &rules.Part{
	Name: "full_ki", Help: "A hero's full pool of Ki.",
	Gives: []rules.Field{{Min: 1, Max: mostOwnPool}}, Fixed: true, Settings: []string{"element"},
	Book: `return p.element + 8`,
}

var restPart = &rules.Part{
	Name: "short_rest_ki", Help: "The Ki that a Short Rest gives back, up to a full pool.",
	Gives: []rules.Field{{Max: mostOwnPool}},
	Book:  `return max(1, p.klotho)`,
}

var capPart = &rules.Part{
	Name: "holding_cap", Help: "The most Fate Tokens that a character can hold.",
	Takes: staminaField, Gives: []rules.Field{{Max: mostOwnPool}}, Fixed: true,
	Book: `return 3 * stamina + 1`,
}

var spendsPart = &rules.Part{
	Name: "counted_spends", Help: "The most counted spends that a character makes in a scene.",
	Takes: staminaField, Gives: []rules.Field{{Max: mostOwnPool}}, Fixed: true,
	Book: `return stamina + 1`,
}

var twistPart = &rules.Part{
	Name: "twist_price", Help: "What the GM pays for a Twist, with so many Tokens to spend on it. One that costs more is not bought.",
	Takes: []rules.Field{{Name: "tokens"}}, Gives: []rules.Field{{Max: mostOwnPrice}},
	Book: `return {2: 1, 4: 3}.get(tokens, tokens)`,
}

var pricePart = &rules.Part{
	Name: "price", Help: "What a claim costs in Fate Tokens.",
	Gives: []rules.Field{{Max: mostOwnPrice}}, Fixed: true,
	Settings: []string{"range", "plausibility", "unseen", "duration", "hardening", "thin_place"},
	Book: `
seen = {"whisper": 0, "murmur": 1, "shout": 3}
unseen = {"whisper": 0, "murmur": 0, "shout": 1}
plausibility = (unseen if p.unseen else seen)[p.plausibility]
duration = {"permanent": 0, "transient": 1, "intermittent": 2, "cyclic": 2}[p.duration]
return max(1, p.magnitude + p.range + plausibility + duration + p.hardening - p.thin_place)`,
}
