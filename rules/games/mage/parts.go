package mage

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

// The most that a house rule's rolls may net. With these, successes and difficulties fit in a byte, and no ritual needs 255.
const (
	mostAreteNet = 200
	mostPlainNet = 100
)

// parts lists those that every casting has, and then a mechanic's own.
func parts(own ...*rules.Part) []*rules.Part {
	return slices.Concat([]*rules.Part{aretePart, paradoxPart, difficultyPart, backlashPart, backlashDamagePart, plainPart}, own)
}

// A houseRule holds the parts that are replaced.
type houseRule struct {
	arete, plain, backlash, backlashDamage, paradox, extraParadox, damage, duration *house.Own[int]
}

func readHouseRule(v rules.Setup) houseRule {
	return houseRule{
		arete: house.Int(v, aretePart), plain: house.Int(v, plainPart),
		backlash: house.Int(v, backlashPart), backlashDamage: house.Int(v, backlashDamagePart),
		paradox: house.Int(v, paradoxPart), extraParadox: house.Int(v, extraParadoxPart),
		damage: house.Int(v, damagePart), duration: house.Int(v, durationPart),
	}
}

var (
	outcomeField   = rules.Field{Name: "outcome", Kind: rules.Enum, Words: []string{succeeded: "success", failed: "failure", botched: "botch"}}
	successesField = []rules.Field{{Name: "successes"}}
)

var aretePart = &rules.Part{
	Name: "arete_roll", Help: "The net of the caster's own roll. A Willpower point is applied to what it gives.",
	Takes: []rules.Field{{Name: "dice"}, {Name: "difficulty"}}, Gives: []rules.Field{{Max: mostAreteNet, Words: []string{"botch"}}},
	Settings: []string{"specialty"},
	Book: `
hits, ones = 0, 0
for _ in range(dice):
    die = roll("1d10")
    if die == 1:
        ones += 1
    elif die >= difficulty:
        hits += 2 if die == 10 and p.specialty else 1
if hits == 0 and ones > 0:
    return "botch"
return max(0, hits - ones)`,
}

var paradoxPart = &rules.Part{
	Name: "paradox", Help: "The Paradox that a casting earns. A ritual's extra points come on top.",
	Takes: []rules.Field{outcomeField}, Gives: []rules.Field{{Max: 100}},
	Settings: []string{"failure_paradox"},
	Book: `
table = {
    "coincidental": {"success": 0, "failure": 0, "botch": p.sphere},
    "vulgar": {"success": 1, "failure": p.failure_paradox, "botch": p.sphere + 1},
    "witnessed": {"success": 1, "failure": p.failure_paradox, "botch": 2 * p.sphere + 2},
}
return table[p.casting][outcome]`,
}

var extraParadoxPart = &rules.Part{
	Name: "extra_paradox", Help: "What a ritual of so many rolls earns on top of the Paradox table.",
	Takes: []rules.Field{outcomeField, {Name: "rolls"}}, Gives: []rules.Field{{Max: 100}},
	Settings: []string{"failure_keeps_paradox"},
	Book: `
if outcome == "botch" or (outcome == "failure" and p.failure_keeps_paradox):
    return max(0, rolls - 1)
return 0`,
}

var difficultyPart = &rules.Part{
	Name: "base_difficulty", Help: "The difficulty before modifiers, unless the parameter gives it.",
	Gives: []rules.Field{{Max: 15}}, Fixed: true,
	Book: `return p.sphere + {"coincidental": 3, "vulgar": 4, "witnessed": 5}[p.casting]`,
}

var backlashPart = &rules.Part{
	Name: "backlash_roll", Help: `The net of the backlash after a casting that earned so much Paradox, or "none" if it calls for no roll.`,
	Takes: []rules.Field{{Name: "paradox"}}, Gives: []rules.Field{{Max: 1000, Words: []string{"botch", "none"}}},
	Book: `
if paradox <= 5:
    return "none"
dice = p.paradox_pool + paradox
hits = roll("%dd10cs>=6" % dice)
ones = roll("%dd5cs<=1" % (dice - hits)) if hits < dice else 0  # each of the others shows 1 to 5
if hits == 0 and ones > 0:
    return "botch"
return max(0, hits - ones)`,
}

var backlashDamagePart = &rules.Part{
	Name: "backlash_damage", Help: "The kind of damage from a backlash of one success or more.",
	Takes: successesField, Gives: []rules.Field{{Kind: rules.Enum, Words: []string{unharmed: "none", bashing: "bashing", lethal: "lethal", aggravated: "aggravated"}}},
	Rewords: "backlash",
	Book: `
if successes <= 10:
    return "bashing"
return "lethal" if successes <= 20 else "aggravated"`,
}

var plainPart = &rules.Part{
	Name: "other_roll", Help: "The net of any other roll of one die or more.",
	Takes: []rules.Field{
		{Name: "purpose", Kind: rules.Enum, Words: generic.Map(purposes[dodge:], func(o rules.Option) string { return o.Name })}, {Name: "dice"}, {Name: "difficulty"},
	},
	Gives: []rules.Field{{Max: mostPlainNet}},
	Book: `
net = 0
for _ in range(dice):
    die = roll("1d10")
    if die == 1:
        net -= 1
    elif die >= difficulty:
        net += 1
return max(0, net)`,
}

var damagePart = &rules.Part{
	Name: "damage", Help: "The levels of damage, before soak, from one success or more that remain or are reflected.",
	Takes: successesField, Gives: []rules.Field{{Max: 1000}},
	Book: `return {1: 0, 2: 2}.get(successes, 2 * successes)`,
}

var durationPart = &rules.Part{
	Name: "duration", Help: "How long an Effect of one success or more lasts.",
	Takes: successesField, Gives: []rules.Field{{Kind: rules.Enum, Words: generic.Map(durationMeasure.Labels, func(l rules.Label) string { return l.Name })}},
	Book: `return {1: "turn", 2: "scene", 3: "day", 4: "story"}.get(successes, "six_months")`,
}
