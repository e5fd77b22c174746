package mage

import "portent/rules"

// Attack is an Effect that does harm, against whatever its target can do about it.
var Attack = &rules.Mechanic{
	Name:    "mage.attack",
	Title:   "A magickal attack",
	Summary: "One Arete roll to do harm, against a dodge, resistance or countermagick, and then the target's soak.",
	Params: params(
		rules.EnumParam("defense", "Defense", defenses, "What is done to oppose the attack.", rules.Main),
		rules.IntParam("defense_dice", "Defense dice", 3, 0, maxDice,
			"Dexterity plus Athletics to dodge, Willpower to resist, or Arete for any countermagick. They count only with a defense.", rules.Main),
		rules.IntParam("innate_dice", "Innate countermagick", 0, 0, maxDice,
			"Dice from Primium and the like, at difficulty 7. They need no action and no warning."),
		rules.IntParam("soak_dice", "Soak dice", 0, 0, maxDice,
			"Dice that soak physical damage, at difficulty 6. They are no help against an attack of another nature."),
		rules.EnumParam("nature", "Nature of the attack", natures, "It decides what can soak the damage."),
		rules.OptionalIntParam("target_willpower", "Target's Willpower", "the attack is not mental", 0, 10,
			"The dice that soak a mental attack, at difficulty 6."),
		rules.OptionalIntParam("notice_dice", "Dice to notice", "the attack is obvious", 0, maxDice,
			"For an unseen attack: Perception plus Awareness, at difficulty 8. Without a success there is no defense."),
		rules.OptionalIntParam("attack_dice", "Dice to hit", "no roll to hit", 1, maxDice,
			"For an Effect that a blow or a shot must deliver: the dice of that roll."),
		rules.OptionalIntParam("attack_difficulty", "Difficulty to hit", "6", minDifficulty, topDifficulty, "The difficulty of the roll to hit."),
	),
	Measures: measures(
		rules.Measure{Name: rules.Outcome, Title: "outcome", Help: "A hit has two or more successes left after every defense, and a graze one, which does no damage. Soak comes afterwards.",
			Labels: []rules.Label{
				hit: {Name: "hit", Success: true}, grazed: {Name: "grazed"}, stopped: {Name: "stopped"}, missed: {Name: "missed"},
				fizzled: failureLabel, miscast: botchLabel,
			}},
		damageMeasure,
		rules.Measure{Name: "reflected", Title: "levels reflected", One: "level reflected", Help: "Damage sent back at the caster, before any soak."},
		rules.Measure{Name: "remaining", Title: "successes remaining", One: "success remaining",
			Help: "What is left of the Effect after every defense. For one that needs three successes and does no damage, ask remaining >= 3."},
		durationMeasure,
	),
	Notes: []rules.Note{
		fromText("A defense's successes come off the attack's. Dodging and resisting are at difficulty 6, countermagick at 7, " +
			"intercepting for an ally at 8, and reflecting at 9. The last two cost a point of Quintessence."),
		fromText("A reflection's successes beyond those of the whole Effect go back at the caster."),
		fromText("An unseen attack must first be noticed, at difficulty 8."),
		fromText("Physical damage is soaked as usual, mental damage by Willpower alone, and an attack that alters reality not at all."),
		fromText("With violence as the focus, a roll to hit follows the Arete roll, and the damage still comes from the Effect."),
		outside("One success does no damage, two do 2 levels, and three or more do twice their number."),
		ruling("An Effect of one success or more, past any thresholds, earns the Paradox of a success, even if it is then stopped."),
		ruling("Innate countermagick comes first. Each success of soak takes off one level."),
		ruling("A dodge opposes the roll to hit if there is one, and any success left on that roll delivers the whole Effect. " +
			"Nothing is rolled or spent against a blow that misses, or against an Effect that is already gone, unless to reflect it."),
		ruling("An attack that goes unnoticed gets past countermagick too, since that takes an action."),
		leftOut("Whether damage is bashing, lethal or aggravated. It depends on the Spheres: give only the soak dice that apply."),
		leftOut("The actions that a defense takes, and the Spheres that countermagick needs. They decide whether it can be tried, not how it goes."),
	},
	Works:   rules.Figure{Title: "It does damage", Ask: "damage >= 1"},
	Dangers: []rules.Danger{{Name: "reflected_damage", Title: "damage reflected at you", Ask: "reflected >= 1", Dire: true}},
	Headlines: []rules.Figure{
		{Title: "Hit", Ask: "success"}, damageFigure, {Title: "Wounds", Ask: "damage >= 1"}, botchFigure, paradoxFigure,
	},
	Charts:  damageCharts,
	Cost:    "paradox",
	Yield:   "damage",
	Between: between,
	Parts:   parts(damagePart, durationPart),
	Build:   buildAttack,
}

var (
	damageMeasure = rules.Measure{Name: "damage", Title: "levels of damage", One: "level of damage", Help: "Health levels that the target takes, after soak."}
	damageFigure  = rules.Figure{Title: "Mean damage", Ask: "damage"}
	damageCharts  = []rules.Chart{
		{Kind: rules.Curve, Figure: "damage"},
		{Kind: rules.Stack, Figure: rules.Outcome},
		{Kind: rules.Distribution, Figure: "damage"},
	}
)

// The defenses, as defenses lists them.
const (
	noDefense = iota
	dodge
	resist
	countermagick
	intercept
	reflect
)

var defenses = []rules.Option{
	{Name: "none"}, {Name: "dodge"}, {Name: "resist"}, {Name: "countermagick"}, {Name: "intercept"}, {Name: "reflect"},
}

var defenseDifficulties = [...]int{dodge: standardDifficulty, resist: standardDifficulty, countermagick: 7, intercept: 8, reflect: 9}

// The natures of an attack, as natures lists them.
const (
	physical = iota
	mental
	realityAltering
)

var natures = []rules.Option{
	physical: {Name: "physical"}, mental: {Name: "mental"}, realityAltering: {Name: "reality", Text: "reality-altering"},
}

func buildAttack(v rules.Setup) (*rules.Process, error) {
	defense, nature := v.Option("defense", defenses), v.Option("nature", natures)
	switch {
	case v.Has("attack_difficulty") && !v.Has("attack_dice"):
		return nil, rules.Refuse("attack_difficulty", "is given, but there is no roll to hit; add %v, or use %v for the Arete roll",
			rules.Named("attack_dice"), rules.Named("difficulty"))
	case nature == mental && !v.Has("target_willpower"):
		return nil, rules.Invalid("nature", "a mental attack is soaked by Willpower alone; give %v, or 0 for no soak", rules.Named("target_willpower"))
	case nature != mental && v.Has("target_willpower"):
		return nil, rules.Refuse("target_willpower", "soaks only a mental attack; add %v, or give Willpower to resist as %v",
			rules.Set("nature", "mental"), rules.Named("defense_dice"))
	case nature == mental && defense == dodge && !v.Has("attack_dice"):
		return nil, rules.Invalid("defense", "a mental attack cannot be dodged; use %v, or give %v if a blow delivers it",
			rules.Set("defense", "resist"), rules.Named("attack_dice"))
	}
	c := newCaster(v, 1)
	a := &attack{
		caster:  c,
		toHit:   c.plainRoll(hitting, v.Int("attack_dice"), v.Imply("attack_difficulty", standardDifficulty)),
		innate:  c.plainRoll(innate, v.Int("innate_dice"), 7),
		defense: defense,
		unseen:  v.Has("notice_dice"),
		notice:  c.plainRoll(noticing, v.Int("notice_dice"), 8),
	}
	if defense != noDefense {
		a.oppose = c.plainRoll(defense, v.Int("defense_dice"), defenseDifficulties[defense])
	}
	switch nature {
	case physical:
		a.soak = c.plainRoll(soakingPhysical, v.Int("soak_dice"), standardDifficulty)
	case mental:
		a.soak = c.plainRoll(soakingMental, v.Int("target_willpower"), standardDifficulty)
	}
	return a.describe(rules.NewProcess(a), v), nil
}
