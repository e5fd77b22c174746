package divineblood

import (
	"slices"

	"portent/rules"
)

var highMagicAttack = &rules.Mechanic{
	Name:    "divineblood.high_magic_attack",
	Title:   "A High Magic attack",
	Summary: "You cast an attack by High Magic, then roll it against a target's defense, or several.",
	Params: castingParams(slices.Concat(highMagicParams, strikeParams, []rules.Param{spinBoostParam.With(rules.On)}),
		nil, spellParams("attack"), "patron", "weapon", "target_defense", "connected"),
	Measures: castingMeasures(slices.Concat([]rules.Measure{
		outcomes("Whether the spell is found, is cast, and lands.", rules.Label{Name: "hit", Success: true}, rules.Label{Name: "missed"},
			rules.Label{Name: "fizzled"}, rules.Label{Name: "lost", Text: "never found"}),
		roundsMeasure,
	}, strikeMeasures)...),
	Notes: slices.Concat(highMagicNotes, strikeNotes, []rules.Note{
		{Source: rules.FromText, Text: "An incantation with spin gives a boost for the spell's use, as in Chelsea's example. So does a conjuration that carries that much."},
		{Source: rules.Ruling, Text: "The attack is rolled in the round in which the spell is cast, so it takes no more time. A boost from connecting cannot go on it."},
	}),
	Works:     doesDamage,
	Dangers:   highMagic.Dangers,
	Headlines: attack.Headlines,
	Charts:    attack.Charts,
	Cost:      "stress",
	Yield:     "damage",
	Between:   between,
	Parts:     castingParts(connectionPart, conjurationPart, activationPart, damagePart),
	Build:     instant(buildHighMagicAttack),
}

type highMagicAttackRule struct {
	*highMagicRule
	strike strike
}

func buildHighMagicAttack(c casting, v rules.Setup) (*rules.Process, error) {
	spell, err := newHighMagic(c, v)
	if err != nil {
		return nil, err
	}
	spell.attacks = true
	r := &highMagicAttackRule{highMagicRule: spell}
	if r.strike, err = newStrike(&r.casting, v); err != nil {
		return nil, err
	}
	p := process(&r.casting, r, v, strikeModifiers...)
	p.Idle = slices.DeleteFunc(p.Idle, func(i rules.Idle) bool { return i.Param == "spin_boost" }) // what is carried can bring spin too
	r.explain(p)
	return r.strike.explain(p, v), nil
}

type highMagicAttackState struct {
	highMagicState
	volley
}

func (r *highMagicAttackRule) Start() highMagicAttackState {
	return highMagicAttackState{highMagicState: r.highMagicRule.Start()}
}

func (r *highMagicAttackRule) Facts(s highMagicAttackState) []rules.Fact {
	if s.stage == striking {
		return r.strike.facts(s.volley, s.invokeState)
	}
	return r.highMagicRule.Facts(s.highMagicState)
}

func (r *highMagicAttackRule) Step(s *highMagicAttackState, t *rules.Table) rules.Status {
	switch {
	case s.stage != striking:
		return r.highMagicRule.Step(&s.highMagicState, t)
	case !r.strike.play(&s.volley, &s.invokeState, t):
		return rules.Next
	}
	return r.end(t, &s.invokeState, s.outcome(), s.costs(true))
}
