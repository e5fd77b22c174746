package ritecard

import "portent/rules"

var wilMeasure = rules.Measure{Name: "wil_damage", Title: "WIL damage", Help: "Damage from casting after row 11.", Price: 1}

var between = rules.Between{
	Params: []rules.Param{spreadOutParam},
	Carries: []rules.Carry{
		{
			Param: rules.IntParam("free_slots", "Free slots", 4, 1, maxSlots,
				"Empty inventory slots. A cast cannot take more dice than are free.", rules.Main, rules.LeverTaking("gear left behind")),
			Noun: "free slots", Rule: "Each Fatigue fills a free slot, and so does row 20. A cast takes no more dice than there are free slots.",
		},
		{Param: strainedParam, Noun: "strains in force", Rule: "After row 14-15, a 3 gives Fatigue too."},
		{
			Param: rules.BoolParam("rites_cost_wil", "Rites cost WIL", "Row 11 is already in force."),
			Noun:  "WIL tolls in force", Rule: "After row 11, each cast deals 1d4 WIL damage.",
		},
		{
			Param: rules.BoolParam("locked_out", "Locked out", "The last cast brought row 12-13."),
			Noun:  "lockouts in force", Rule: "Row 12-13 ends the run, unless the casts are spread out.",
		},
	},
	Stops: []rules.Stop{
		{Label: deadLabel, After: func(c rules.Casting) bool { return c.Got(rules.Outcome) == death }},
		{Label: rules.Label{Name: "locked_out", Text: "locked out"}, After: func(c rules.Casting) bool { return c.Got("locked_out") == 1 }},
		{Label: rules.Label{Name: "exhausted", Text: "with no free slot"}, After: func(c rules.Casting) bool { return c.Got("free_slots") == 0 }},
	},
}

var (
	deadLabel      = rules.Label{Name: "dead", Worst: true}
	dayEndsInDeath = rules.Stop{Label: deadLabel, After: func(c rules.Casting) bool { return c.Is(rules.Outcome, "dead") }}
)

// lingering is what earlier casts have left, besides a strain.
type lingering struct {
	freeSlots           int
	costsWIL, spreadOut bool
}

func readLingering(v rules.Setup) *lingering {
	if !v.Has("free_slots") && !v.Has("rites_cost_wil") {
		return nil
	}
	return &lingering{v.IntOr("free_slots", maxSlots), v.Bool("rites_cost_wil"), v.Bool("spread_out")}
}

// leave plays what lingers from earlier casts, and passes on what this one adds.
func (c *cast) leave(thrown throw, feedback result, t *rules.Table) {
	t.Set("wil_damage", c.wilDamage(rules.Count(c.before.costsWIL), t))
	t.Leave("free_slots", feedback.slotsLeft(c.before.freeSlots, c.fatigue(thrown, feedback)))
	t.Leave("strained", rules.Count(c.isStrained || feedback.rider == strain))
	t.Leave("rites_cost_wil", rules.Count(c.before.costsWIL || feedback.rider == wilDamage))
	t.Leave("locked_out", rules.Count(feedback.rider == lockout && !c.before.spreadOut))
}
