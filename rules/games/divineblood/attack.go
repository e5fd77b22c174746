package divineblood

import "portent/rules"

// fading is how much less a recurring attack deals each time.
const fading = 3

var attack = &rules.Mechanic{
	Name:    "divineblood.attack",
	Title:   "An attack",
	Summary: "You activate an attack, then roll it against one target's defense. Each point of Weapon Rating hurts the target, and may hurt you.",
	Params: castingParams([]rules.Param{
		useParam("attack_ability", "Attack Ability", "to hit"),
		rank("target_defense", "Target's defense", 2, "The rank that the target rolls: Agility, Perception, Endurance or Willpower, as suits the attack."),
		number("target_armor", "Target's armor", 0, 0, maxBought, "Taken off the damage of a hit."),
		spinBoostParam, workedParam,
	}, sourceParams, spellParams("attack"), "weapon", "ranged", "target_defense", "target_armor"),
	Measures: castingMeasures(
		outcomes("Whether the attack goes off, and lands.", rules.Label{Name: "hit", Success: true}, rules.Label{Name: "missed"}, fizzledLabel),
		rules.Measure{Name: "damage", Title: "damage", Help: "Stress dealt to the target, with all its repeats."},
	),
	Notes: []rules.Note{
		{Source: rules.Outside, Text: "A tie or better hits, for the margin plus the Weapon Rating less armor, and never less than 0."},
		{Source: rules.FromText, Text: "Damage that recurs is 3 less each time, until none is left."},
		{Source: rules.LeftOut, Text: "Others caught in a zone, yourself included. Each defends alone, with these same odds."},
	},
	Works:   rules.Figure{Title: "It does damage", Ask: "damage > 0"},
	Dangers: castingDangers(),
	Headlines: []rules.Figure{
		{Title: "Mean damage", Ask: "damage"}, meanStress, {Title: "Hit", Ask: "success"}, anyConsequence, {Title: "Does damage", Ask: "damage > 0"},
	},
	Charts:  []rules.Chart{{Kind: rules.Curve, Figure: "damage"}, {Kind: rules.Distribution, Figure: "damage"}, stressBars},
	Cost:    "stress",
	Yield:   "damage",
	Between: between,
	Parts:   castingParts(activationPart, damagePart, stretchPart),
	Build:   buildAttack,
}

// The outcomes of an attack.
const (
	hit = iota
	missed
	attackFizzled
)

type attackRule struct {
	casting
	attack    *check
	pastArmor int // Weapon Rating less armor
	recurs    bool
}

func buildAttack(v rules.Setup) (*rules.Process, error) {
	c, err := readInstantCasting(v)
	if err != nil {
		return nil, err
	}
	r := &attackRule{casting: c, pastArmor: v.Int("weapon"), recurs: v.Text("recurs") != "never"}
	if !v.Bool("ignores_armor") {
		r.pastArmor -= v.Int("target_armor")
	}
	r.setActivation("Activation", toActivate)
	r.attack = r.versus("Attack", v.Imply("attack_ability", v.Int("ability"))-c.penalty, v.Int("target_defense"), asHighAsCanBe)
	p := process(&r.casting, r, v, "weapon", "recurs", "ignores_armor")
	if v.Int("zones") > 0 {
		p.Assume("These are the odds against one target. Harm to others in the zones, or to you if you stand there unspared, is not counted.")
	}
	p.IdleIf(v.Bool("ignores_armor"), rules.Messagef("an attack that armor can stop: %v", rules.Set("ignores_armor", "false")), "target_armor")
	p.IdleIf(v.Has("difficulty") && v.Int("target_armor") == 0, rules.AtLeast("target_armor", 1), "ignores_armor")
	return p, nil
}

func (r *attackRule) Start() use               { return r.startUse() }
func (r *attackRule) Facts(u use) []rules.Fact { return r.facts(u.invokeState) }

func (r *attackRule) Step(u *use, t *rules.Table) rules.Status {
	if !u.activated {
		if r.activate(u, t); u.failed {
			return r.finish(u, t, attackFizzled, 0)
		}
		return rules.Next
	}
	switch margin, settled := r.roll(&u.invokeState, t, r.attack, 0); {
	case !settled:
		return rules.Next
	case margin < 0:
		return r.finish(u, t, missed, 0)
	default:
		return r.finish(u, t, hit, r.own.damage.Or(attackDamage(margin+r.pastArmor, r.recurs), t, margin, r.pastArmor))
	}
}

func (r *attackRule) finish(u *use, t *rules.Table, outcome, damage int) rules.Status {
	t.Set(rules.Outcome, outcome)
	t.Set("damage", damage)
	return r.end(t, &u.invokeState, u.costs())
}

// attackDamage is all that a hit deals, from its margin plus Weapon Rating less armor.
func attackDamage(first int, recurs bool) int {
	total := max(0, first)
	for again := first - fading; recurs && again > 0; again -= fading {
		total += again
	}
	return total
}
