package ritecard

import "portent/rules"

// Cast is one use of a Rite Card.
var Cast = &rules.Mechanic{
	Name:    "ritecard.cast",
	Title:   "One rite",
	Summary: "One roll of Focus Dice: whether the rite takes effect, the Fatigue that it costs, and the row of the feedback table that it lands on.",
	Params: params(
		strainedParam.With(rules.Main),
		rules.IntParam("max_hp", "Maximum HP", 3, 1, 30, "The caster's maximum HP, which row 18 can raise."),
	),
	Measures: castMeasures(rowLabels(bookTable)),
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "An ongoing effect lasts ten minutes for each point of the sum."},
		{Source: rules.FromText, Text: "Row 18 leaves the caster deprived. On recovery a d6 is rolled, and becomes the maximum HP if it is higher."},
		{Source: rules.Ruling, Text: "A rite's potency is the dice invested in it, twice that if row 4 doubles it, and 0 unless it takes effect."},
		{Source: rules.Ruling, Text: "Row 4 doubles the potency but not the minutes. Row 23 makes the effect permanent, which the minutes do not show: ask for feedback == 23."},
	},
	Dangers: []rules.Danger{
		{Name: "backfire", Title: "a backfire", Ask: "outcome == backfire"},
		{Name: "reversed", Title: "the effect reversed", Ask: "outcome == reversed"},
		hampered,
		{Name: "any_feedback", Title: "feedback of any kind", Ask: "feedback != none"},
	},
	Headlines: []rules.Figure{
		{Title: "Takes effect", Ask: "success"},
		{Title: "Feedback", Ask: "feedback != none"},
		{Title: "Backfire or death", Ask: "outcome >= backfire"},
		{Title: "Mean Fatigue", Ask: "fatigue"},
		{Title: "Mean minutes", Ask: "minutes"},
	},
	Charts: []rules.Chart{
		{Kind: rules.Odds, Figure: "feedback"},
		{Kind: rules.Stack, Figure: rules.Outcome},
		{Kind: rules.Distribution, Figure: "fatigue"},
	},
	Cost:    "fatigue",
	Yield:   "potency",
	Between: between,
	Parts:   []*rules.Part{focusPart, feedbackPart, minutesPart, recoveryPart, wilPart},
	Build:   buildCast,
}

func buildCast(v rules.Setup) (*rules.Process, error) {
	r, err := newRite(v, false)
	if err != nil {
		return nil, err
	}
	c := &cast{rite: r, isStrained: v.Bool("strained"), maxHP: v.Int("max_hp"), before: readLingering(v)}
	p := r.describe(rules.NewProcess(c))
	if p.Measures = castMeasures(r.labels); c.before != nil {
		p.Measures = append(p.Measures, wilMeasure)
	}
	p.Habit = rules.Messagef("You invest %s%v.", diceName(r.dice), rules.See("dice"))
	if free := v.IntOr("free_slots", maxSlots); free < r.dice {
		p.Habit = rules.Messagef("You invest %s, one for each free slot%v.", diceName(free), rules.See("free_slots"))
	}
	p.IdleIf(v.Bool("locked_out"), rules.Messagef("a sequence to end; no rite can be cast during a lockout, so these odds are for after it"), "locked_out")
	p.IdleUnderHabitIf(!r.canBring(deprivation, r.dice), rules.Messagef("enough %v to reach a row that leaves the caster deprived", rules.Named("dice")), "max_hp")
	return p, nil
}

func castMeasures(feedback []rules.Label) []rules.Measure {
	return []rules.Measure{
		{Name: rules.Outcome, Title: "outcome", Help: "What becomes of the rite. It can take effect and still bring feedback.", Labels: outcomes},
		{Name: "feedback", Title: "feedback", Help: "The row of the feedback table, or none if no dice match.", Labels: feedback},
		harmMeasure("What feedback does to the caster, short of death: it passes on rows 7 to 15 and 18, and lasts on rows 19 to 22."),
		{Name: "fatigue", Title: "Fatigue", Help: "Fatigue from the dice, the feedback and the rite itself.", Price: 1},
		{Name: "sum", Title: "sum", Help: "The sum of the dice."},
		{Name: "potency", Title: "dice of effect", One: "die of effect", Help: "The dice invested, twice that if doubled, or 0 unless the rite takes effect.", Price: -1},
		{Name: "minutes", Title: "minutes", Help: "How long an ongoing effect lasts: ten times the sum, or 0 unless the rite takes effect. A permanent one counts as its sum would."},
		{Name: "hp_gain", Title: "maximum HP gained", Help: "What row 18 adds to maximum HP, once the caster recovers."},
	}
}

type cast struct {
	rite
	isStrained bool
	maxHP      int
	before     *lingering // nil on a fresh start
}

func (c *cast) Start() struct{} { return struct{}{} }

func (c *cast) Step(_ *struct{}, t *rules.Table) rules.Status {
	most := c.maxDice
	if c.before != nil {
		most = min(most, c.before.freeSlots)
	}
	invested, thrown := c.roll(most, c.isStrained, t)
	feedback := c.feedback(thrown, t)
	minutes, hpGain := 0, 0
	if feedback.outcome == effect {
		minutes = c.own.minutes.Or(10*thrown.sum, t, thrown.sum)
	}
	if feedback.rider == deprivation && feedback.outcome != death {
		hpGain = max(0, c.recovery(t)-c.maxHP)
	}
	t.Set(rules.Outcome, feedback.outcome)
	t.Set("feedback", feedback.label)
	t.Set("harm", feedback.harm())
	t.Set("fatigue", c.fatigue(thrown, feedback))
	t.Set("sum", thrown.sum)
	t.Set("potency", feedback.potency(invested))
	t.Set("minutes", minutes)
	t.Set("hp_gain", hpGain)
	if c.before != nil {
		c.leave(thrown, feedback, t)
	}
	return t.End()
}
