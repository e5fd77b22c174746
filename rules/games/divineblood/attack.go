package divineblood

import (
	"slices"

	"portent/rules"
)

var attackOutcome = outcomes("Whether the attack goes off, and lands.", rules.Label{Name: "hit", Success: true}, rules.Label{Name: "missed"}, fizzledLabel)

var attack = &rules.Mechanic{
	Name:    "divineblood.attack",
	Title:   "An attack",
	Summary: "You activate an attack, then roll it against a target's defense, or several. Each point of Weapon Rating hurts the target, and may hurt you.",
	Params: castingParams(append(slices.Clone(strikeParams), spinBoostParam, workedParam),
		sourceParams, spellParams("attack"), "weapon", "ranged", "target_defense", "target_armor"),
	Measures: castingMeasures(attackOutcome, rules.Measure{Name: "damage", Title: "damage", Help: "Stress dealt to the targets, with all its repeats."}),
	Notes:    strikeNotes,
	Works:    doesDamage,
	Dangers:  castingDangers(),
	Headlines: []rules.Figure{
		{Title: "Mean damage", Ask: "damage"}, meanStress, {Title: "Hit", Ask: "success"}, anyConsequence, {Title: "Does damage", Ask: "damage > 0"},
	},
	Charts:  []rules.Chart{{Kind: rules.Curve, Figure: "damage"}, {Kind: rules.Distribution, Figure: "damage"}, stressBars},
	Cost:    "stress",
	Yield:   "damage",
	Between: between,
	Parts:   castingParts(activationPart, damagePart, stretchPart),
	Build:   instant(buildAttack),
}

// The outcomes of an attack.
const (
	hit = iota
	missed
	attackFizzled
	attackLost // only in High Magic
)

// An attackRule is an attack whose targets are not counted.
type attackRule struct {
	casting
	strike strike
}

func buildAttack(c casting, v rules.Setup) (*rules.Process, error) {
	r := &attackRule{casting: c}
	r.setActivation("Activation", toActivate)
	var err error
	if r.strike, err = newStrike(&r.casting, v); err != nil {
		return nil, err
	}
	if !v.Has("targets") {
		return r.strike.explain(process(&r.casting, r, v, strikeModifiers...), v), nil
	}
	p := process(&r.casting, blastRule{r}, v, strikeModifiers...)
	p.Measures = blastMeasures
	return r.strike.explain(p, v), nil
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
	switch margin, settled := r.roll(&u.invokeState, t, r.strike.attack, 0); {
	case !settled:
		return rules.Next
	case margin < 0:
		return r.finish(u, t, missed, 0)
	default:
		return r.finish(u, t, hit, r.strike.damage(margin, t))
	}
}

func (r *attackRule) finish(u *use, t *rules.Table, outcome, damage int) rules.Status {
	t.Set("damage", damage)
	return r.end(t, &u.invokeState, outcome, u.costs())
}

var blastMeasures = castingMeasures(append([]rules.Measure{attackOutcome}, strikeMeasures...)...)

// A blastRule is an attack whose targets are counted.
type blastRule struct{ *attackRule }

type blastState struct {
	use
	volley
}

func (r blastRule) Start() blastState { return blastState{use: r.startUse()} }

func (r blastRule) Facts(s blastState) []rules.Fact { return r.strike.facts(s.volley, s.invokeState) }

func (r blastRule) Step(s *blastState, t *rules.Table) rules.Status {
	switch {
	case !s.activated:
		if r.activate(&s.use, t); s.failed {
			return r.end(t, &s.invokeState, attackFizzled, s.costs())
		}
	case r.strike.play(&s.volley, &s.invokeState, t):
		return r.end(t, &s.invokeState, s.outcome(), s.costs())
	}
	return rules.Next
}
