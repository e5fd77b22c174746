package ritecard

import (
	"portent/rules"
)

// Day is a run of casts with no rest between them.
var Day = &rules.Mechanic{
	Name:    "ritecard.day",
	Title:   "A day of rites",
	Summary: "Several casts with no rest. Fatigue fills the free slots that Focus Dice come from, and feedback lingers to touch the later casts.",
	Params: params(
		rules.IntParam("free_slots", "Free slots", 4, 0, maxSlots,
			"Empty inventory slots at the start. A cast cannot take more dice than are free.", rules.Main, rules.LeverTaking("gear left behind")),
		rules.IntParam("casts", "Casts", 3, 1, 10, "The charges that the caster means to spend.", rules.Main),
		spreadOutParam,
		strainedParam,
	),
	Measures: []rules.Measure{
		{Name: rules.Outcome, Title: "outcome", Help: "Whether every cast was made, whatever came of each, or what cut the day short.", Labels: []rules.Label{
			completed: {Name: "completed", Success: true},
			lockedOut: {Name: "locked_out", Text: "locked out"},
			exhausted: {Name: "exhausted"},
			dead:      {Name: "dead", Text: "death", Worst: true, Price: deathPrice},
		}},
		{Name: "casts_made", Title: "casts made", One: "cast made", Help: "The charges spent."},
		{Name: "effects", Title: "effects", One: "effect", Help: "The casts that took effect.", Tally: true},
		{Name: "fatigue", Title: "Fatigue", Help: "All the Fatigue gained, even past the free slots.", Tally: true, Price: 1},
		wilMeasure,
		{Name: "scars", Title: "scars", One: "scar", Help: "The times that rows 19 to 22 came up, each with lasting harm.", Tally: true, Price: 5},
		{Name: "effect_dice", Title: "dice of effect", One: "die of effect", Help: "The Focus Dice of all the casts that took effect: how much magic the day yields.", Tally: true, Price: -1},
		harmMeasure("The worst that the day's feedback does to the caster, short of death: it passes on rows 7 to 15 and 18, and lasts on rows 19 to 22."),
	},
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "A caster has one Focus Die for each free slot. A cast takes the dice asked for, or all that are left."},
		{Source: rules.FromText, Text: "After row 11 each cast deals 1d4 WIL damage, and after row 14-15 a 3 gives Fatigue too. Row 20 takes a slot."},
		{Source: rules.Outside, Text: "A character has ten slots, each Fatigue fills one, and a card holds one to three charges."},
		{Source: rules.Ruling, Text: "Lingering rows touch only later casts, and do not stack. The dice of WIL damage are rolled together when the day ends."},
		{Source: rules.Ruling, Text: "After each cast the day ends on the first of these that holds: death, every cast made, a lockout, no free slot."},
		{Source: rules.Ruling, Text: "Advice also counts a point of WIL damage as costing 1, and each scar 5 on top of the day's lasting harm."},
		{Source: rules.LeftOut, Text: "A cast's minutes, doubling and chance of more HP. They touch no later cast, and “One rite” gives them."},
		{Source: rules.LeftOut, Text: "The 1d6 hours of a lockout. The day has no clock, so a lockout either ends it or is waited out."},
		{Source: rules.LeftOut, Text: "Dropping gear to free a slot, and collapsing at 0 WIL. Raise the free slots for the one, and look at the WIL damage for the other."},
	},
	Works: rules.Figure{Title: "All the rites work", Ask: "success and effects == casts_made"},
	Dangers: []rules.Danger{
		hampered,
		{Name: "wil_lost", Title: "WIL damage", Ask: "wil_damage >= 1"},
		{Name: "locked_out", Title: "locked out with casts still to make", Ask: "outcome == locked_out"},
		{Name: "exhausted", Title: "out of free slots with casts still to make", Ask: "outcome == exhausted"},
	},
	Headlines: []rules.Figure{
		{Title: "All casts made", Ask: "success"},
		{Title: "Mean effects", Ask: "effects"},
		{Title: "Mean dice of effect", Ask: "effect_dice"},
		{Title: "Mean Fatigue", Ask: "fatigue"},
		{Title: "Scarred or dead", Ask: "scars >= 1 or outcome == dead"},
	},
	Charts: []rules.Chart{
		{Kind: rules.Curve, Figure: "success"},
		{Kind: rules.Stack, Figure: rules.Outcome},
		{Kind: rules.Distribution, Figure: "fatigue"},
	},
	Cost:    "fatigue",
	Yield:   "effect_dice",
	Between: rules.Between{Stops: []rules.Stop{dayEndsInDeath}},
	Parts:   []*rules.Part{focusPart, feedbackPart, wilPart},
	Build:   buildDay,
}

func buildDay(v rules.Setup) (*rules.Process, error) {
	r, err := newRite(v, true)
	if err != nil {
		return nil, err
	}
	dawn := dayState{outcome: underWay, slots: uint8(v.Int("free_slots")), strained: v.Bool("strained")}
	if dawn.slots == 0 {
		dawn.outcome = exhausted
	}
	d := &day{rite: r, dawn: dawn, casts: v.Int("casts"), spreadOut: v.Bool("spread_out")}
	p := r.describe(rules.NewProcess(d))
	p.Habit = rules.Messagef("You invest %s in each cast%v, or as many as you have free slots.", diceName(r.dice), rules.See("dice"))
	slots := v.Int("free_slots")
	p.IdleIf(slots <= 1, rules.AtLeast("free_slots", 2), "dice")
	p.IdleIf(d.casts == 1, rules.AtLeast("casts", 2), "spread_out")
	p.IdleUnderHabitIf(!r.canBring(lockout, min(r.dice, slots)), rules.Messagef("enough dice to reach a row that locks the caster out"), "spread_out")
	return p, nil
}

// How a day ends, as its outcome lists it.
const (
	completed = iota
	lockedOut
	exhausted
	dead
	underWay
)

type day struct {
	rite
	dawn      dayState
	casts     int
	spreadOut bool
}

type dayState struct {
	outcome, slots, casts uint8
	harm                  uint8 // the worst so far
	wilCasts              uint8 // those whose WIL damage is still to be rolled
	strained, costsWIL    bool
}

func (d *day) Start() dayState { return d.dawn }

// Step plays one cast.
func (d *day) Step(s *dayState, t *rules.Table) rules.Status {
	if s.outcome != underWay {
		return d.settle(s, t)
	}
	invested, thrown := d.roll(min(d.maxDice, int(s.slots)), s.strained, t)
	feedback := d.feedback(thrown, t)
	s.casts++
	if s.costsWIL {
		s.wilCasts++
	}
	if feedback.outcome == effect {
		t.Add("effects", 1)
		t.Add("effect_dice", invested)
	}
	if feedback.harm() == lasting {
		t.Add("scars", 1)
	}
	s.harm = max(s.harm, uint8(feedback.harm()))

	fatigue := d.fatigue(thrown, feedback)
	t.Add("fatigue", fatigue)
	s.slots = uint8(feedback.slotsLeft(int(s.slots), fatigue))
	s.strained = s.strained || feedback.rider == strain
	s.costsWIL = s.costsWIL || feedback.rider == wilDamage
	switch {
	case feedback.outcome == death:
		return d.end(s, dead, t)
	case int(s.casts) == d.casts:
		return d.end(s, completed, t)
	case feedback.rider == lockout && !d.spreadOut:
		return d.end(s, lockedOut, t)
	case s.slots == 0:
		return d.end(s, exhausted, t)
	}
	return rules.Next
}

// end closes the day. WIL damage is a step of its own, since many days share it.
func (d *day) end(s *dayState, outcome uint8, t *rules.Table) rules.Status {
	*s = dayState{outcome: outcome, casts: s.casts, harm: s.harm, wilCasts: s.wilCasts}
	if s.wilCasts > 0 {
		return rules.Next
	}
	return d.settle(s, t)
}

func (d *day) settle(s *dayState, t *rules.Table) rules.Status {
	damage := d.wilDamage(int(s.wilCasts), t)
	t.Set(rules.Outcome, int(s.outcome))
	t.Set("casts_made", int(s.casts))
	t.Set("wil_damage", damage)
	t.Set("harm", int(s.harm))
	return t.End()
}

func (d *day) Facts(s dayState) []rules.Fact {
	return []rules.Fact{
		rules.Whether("strained", s.strained, "yes", "no"),
		rules.Whether("rites cost WIL", s.costsWIL, "yes", "no"),
		{Name: "casts left", Value: d.casts - int(s.casts)},
		{Name: "free slots", Value: int(s.slots)},
	}
}

var spreadOutParam = rules.BoolParam("spread_out", "Casts spread out",
	"The casts are hours apart, so that the lockout of row 12-13 is waited out and does not end the day.",
	rules.LeverTaking("hours between the casts"), rules.Ruling.Mark)
