package mage

import "portent/rules"

// Strike is a mundane attack that magick makes easier.
var Strike = &rules.Mechanic{
	Name:    "mage.strike",
	Title:   "A blow aided by magick",
	Summary: "An Arete roll lowers the difficulty of a punch or a shot, and the attack's extra successes add damage dice.",
	Params: params(
		rules.IntParam("attack_dice", "Dice to hit", 5, 1, maxDice, "The attack's dice, such as Dexterity plus Brawl.", rules.Main, rules.Skill),
		rules.IntParam("attack_difficulty", "Difficulty to hit", standardDifficulty, minDifficulty, topDifficulty, "The attack's difficulty without magick."),
		rules.IntParam("damage_dice", "Damage dice", 3, 0, maxDice, "The attack's base damage, such as Strength.", rules.Main),
		rules.BoolParam("damage_outright", "Base damage dealt outright",
			"A blow that lands deals its base damage as levels, and only the extra dice are rolled.", rules.Ruling.Mark),
		rules.IntParam("dodge_dice", "Dodge dice", 0, 0, maxDice, "The target's dice to dodge, at difficulty 6."),
		rules.IntParam("soak_dice", "Soak dice", 0, 0, maxDice, "The target's dice to soak, at difficulty 6."),
	),
	Measures: measures(
		rules.Measure{Name: rules.Outcome, Title: "outcome", Help: "What the blow does, however the magick went.", Labels: []rules.Label{
			wounded: {Name: "wounded", Success: true}, harmless: {Name: "harmless"}, dodged: {Name: "dodged"}, wide: {Name: "missed"},
		}},
		damageMeasure,
		rules.Measure{Name: "magick", Title: "magick", Help: "How the Arete roll went.", Labels: []rules.Label{{Name: "success"}, failureLabel, {Name: "botch", Text: "botched magick", Worst: true}}},
		rules.Measure{Name: "eased", Title: "difficulty removed", Help: "How far the magick lowers the attack's difficulty."},
	),
	Notes: []rules.Note{
		fromText("Each success of the Arete roll lowers the attack's difficulty by 1, and by 3 at most."),
		fromText("A dodge's successes come off the attack's. Each one left after the first adds a die to the damage, which is rolled at difficulty 6."),
		ruling("The attack's difficulty goes no lower than 3. Successes that go to meet thresholds do not lower it."),
		ruling("The blow is struck even if the magick fails or botches, and any backlash comes after it. Each success of soak takes off one level."),
		ruling("The base damage is dice too, rolled with those that the attack adds. The text's example can also mean that Strength is dealt outright, so there is a switch for that."),
		leftOut("Magick that eases a dodge in place of an attack. It takes up to 3 off that roll's difficulty in the same way: see the measure eased."),
		leftOut("Splitting a dice pool to cast and strike in one turn. Give the smaller pools as Arete and the dice to hit."),
	},
	Works:     rules.Figure{Title: "The blow wounds", Ask: "success"},
	Headlines: []rules.Figure{{Title: "Wounds", Ask: "success"}, damageFigure, {Title: "Magick botches", Ask: "magick == botch"}, paradoxFigure},
	Charts:    damageCharts,
	Cost:      "paradox",
	Yield:     "damage",
	Between:   between,
	Parts:     parts(),
	Build:     buildStrike,
}

// What a blow does, as its outcome lists it.
const (
	wounded = iota
	harmless
	dodged
	wide
)

type strike struct {
	caster
	mostEased   int
	outright    int     // levels that need no roll
	toHit       []*roll // by the difficulty removed
	damage      []*roll // by the successes past the first
	dodge, soak *roll
}

func buildStrike(v rules.Setup) (*rules.Process, error) {
	dice, difficulty := v.Int("attack_dice"), v.Int("attack_difficulty")
	c := newCaster(v, 1)
	k := &strike{
		caster:    c,
		mostEased: min(maxModifier, difficulty-minDifficulty),
		dodge:     c.plainRoll(dodge, v.Int("dodge_dice"), standardDifficulty),
		soak:      c.plainRoll(soakingPhysical, v.Int("soak_dice"), standardDifficulty),
	}
	for eased := range k.mostEased + 1 {
		k.toHit = append(k.toHit, c.plainRoll(hitting, dice, difficulty-eased))
	}
	if v.Bool("damage_outright") {
		k.outright = v.Int("damage_dice")
	}
	mostHits := dice
	if c.own.plain != nil {
		mostHits = mostPlainNet
	}
	for extra := range mostHits {
		k.damage = append(k.damage, c.plainRoll(damaging, v.Int("damage_dice")-k.outright+extra, standardDifficulty))
	}
	process := k.describe(rules.NewProcess(k), v, 0)
	process.IdleIf(v.Int("damage_dice") == 0, rules.AtLeast("damage_dice", 1), "damage_outright")
	return process, nil
}

// A strike goes through the stages of an attack, with the damage roll and the soak as one.
type strikeState struct {
	stage         stage
	difficulty    difficulty // while casting
	magick, eased uint8
	extra         uint8 // successes past the first
}

func (k *strike) Start() strikeState { return strikeState{difficulty: k.firstDifficulty()} }

func (k *strike) Step(s *strikeState, t *rules.Table) rules.Status {
	switch {
	case s.stage == casting && s.difficulty == unknown:
		s.difficulty = k.prepareOnce(t)
	case s.stage == casting:
		net, thresholds := k.castOnce(s.difficulty, t), k.thresholds(s.difficulty)
		eased := max(0, min(k.mostEased, net-thresholds))
		*s = strikeState{stage: aiming, magick: uint8(verdict(net, 1+thresholds)), eased: uint8(eased)}
	case s.stage == aiming:
		net := k.toHit[s.eased].Throw(t)
		if net == 0 {
			return k.finish(wide, 0, s, t)
		}
		if net -= successes(k.dodge, t); net <= 0 {
			return k.finish(dodged, 0, s, t)
		}
		s.stage, s.extra = soaking, uint8(net-1)
	default:
		damage := k.outright + successes(k.damage[s.extra], t)
		if damage > 0 {
			damage -= successes(k.soak, t)
		}
		if damage <= 0 {
			return k.finish(harmless, 0, s, t)
		}
		return k.finish(wounded, damage, s, t)
	}
	return rules.Next
}

func (k *strike) finish(outcome, damage int, s *strikeState, t *rules.Table) rules.Status {
	t.Set(rules.Outcome, outcome)
	t.Set("damage", damage)
	t.Set("magick", int(s.magick))
	t.Set("eased", int(s.eased))
	return k.end(k.paradoxFor(int(s.magick), t), t)
}

func (k *strike) Facts(s strikeState) []rules.Fact {
	if s.stage == casting {
		return k.facts(s.difficulty, 1)
	}
	return []rules.Fact{{Name: "difficulty removed", Value: int(s.eased)}}
}
