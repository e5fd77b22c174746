package divineblood

import "portent/rules"

// How an activation goes.
const (
	clean = iota
	strained
	fizzled
)

var (
	fizzledLabel = rules.Label{Name: "fizzled", Worst: true}
	powerOutcome = outcomes("Whether the power works, and whether it costs stress.",
		rules.Label{Name: "clean", Success: true}, rules.Label{Name: "strained", Success: true}, fizzledLabel)

	powerGoesOff = rules.Figure{Title: "The power goes off", Ask: "success"}

	works    = rules.Figure{Title: "Works", Ask: "success"}
	noStress = rules.Figure{Title: "No stress", Ask: "stress == 0"}
)

var activate = &rules.Mechanic{
	Name:      "divineblood.activate",
	Title:     "Activating a power",
	Summary:   "One roll against the spell's difficulty. It nearly always works; the question is how much stress it costs.",
	Params:    castingParams(nil, sourceParams, spellParams(), "application", "difficulty", "source", "bonus"),
	Measures:  castingMeasures(powerOutcome),
	Works:     powerGoesOff,
	Dangers:   castingDangers(),
	Headlines: []rules.Figure{meanStress, anyConsequence, noStress, works},
	Charts:    []rules.Chart{{Kind: rules.Curve, Figure: "stress"}, stressBars, consequenceOdds},
	Cost:      "stress",
	Between:   between,
	Parts:     castingParts(activationPart, stretchPart),
	Build:     instant(buildActivate),
}

func buildActivate(c casting, v rules.Setup) (*rules.Process, error) {
	r := &activateRule{c}
	r.setActivation("Activation", toActivate)
	return process(&r.casting, r, v), nil
}

var toActivate = goal{aims: []int{0}, shortfallHurts: true}

// setActivation sets up the activation roll.
func (c *casting) setActivation(name string, g goal) {
	g.aims = []int{g.aims[0], min(0, c.spell.floor-c.spell.difficulty)}
	g.ownTable = c.own.activation != nil
	if c.spinBoost {
		g.enough = spin
	}
	c.activation = c.against(name, c.rank+c.activationBonus, c.spell.difficulty, g)
}

// power tells how an activation with a margin goes, and its stress.
func (s *spell) power(margin int) (power, stress int) {
	switch {
	case margin >= 0:
		return clean, 0
	case s.difficulty+margin >= s.floor:
		return strained, -margin
	default:
		return fizzled, -margin
	}
}

// power is the spell's, or what a house rule makes of the margin.
func (c *casting) power(margin int, t *rules.Table) (power, stress int) {
	if c.own.activation == nil {
		return c.spell.power(margin)
	}
	got := c.own.activation.Play(t, c.spell.difficulty+margin, c.spell.difficulty, c.spell.floor)
	return got[0], got[1]
}

type activateRule struct{ casting }

func (r *activateRule) Start() invokeState               { return r.startInvokes() }
func (r *activateRule) Facts(s invokeState) []rules.Fact { return r.facts(s) }

func (r *activateRule) Step(s *invokeState, t *rules.Table) rules.Status {
	margin, settled := r.roll(s, t, r.activation, 0)
	if !settled {
		return rules.Next
	}
	power, stress := r.power(margin, t)
	return r.end(t, s, power, costs{worked: power != fizzled, stress: stress})
}
