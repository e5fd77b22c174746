package mage

import (
	"slices"

	"portent/rules"
)

// measures follows a mechanic's own measures with the costs that every casting has.
func measures(own ...rules.Measure) []rules.Measure { return slices.Concat(own, costs) }

// untallied suits a ritual, whose state tells what was spent. Tallies would only slow its exact sweeps.
func untallied(m rules.Measure) rules.Measure {
	m.Tally = false
	return m
}

var costs = []rules.Measure{
	{Name: "paradox", Title: "Paradox", Help: "Paradox earned by this casting.", Price: 1},
	{Name: "backlash", Title: "backlash", Help: "What came of the backlash roll, by its successes.", Labels: []rules.Label{
		noBacklash: {Name: "none"},
		discharged: {Name: "discharged", Text: "discharged harmlessly"},
		held:       {Name: "held", Text: "held in"},
		upTo5:      {Name: "1-5", Text: "1-5 (bashing)"},
		upTo10:     {Name: "6-10", Text: "6-10 (bashing)"},
		upTo15:     {Name: "11-15", Text: "11-15 (lethal)"},
		upTo20:     {Name: "16-20", Text: "16-20 (lethal)"},
		over20:     {Name: "21+", Text: "21+ (aggravated)"},
	}},
	{Name: "backlash_successes", Title: "backlash successes", One: "backlash success", Help: "The net of the backlash roll, or 0 without one."},
	{Name: "backlash_damage", Title: "backlash damage", Help: "The kind of damage that a backlash deals the caster.", Labels: []rules.Label{
		unharmed:   {Name: "none"},
		bashing:    {Name: "bashing", Text: "bashing backlash", Worst: true},
		lethal:     {Name: "lethal", Text: "lethal backlash", Worst: true},
		aggravated: {Name: "aggravated", Text: "aggravated backlash", Worst: true},
	}},
	{Name: "willpower_spent", Title: "Willpower spent", Unit: "Willpower", Help: "Points that the caster spends from here on.", Tally: true, Price: 1},
	{Name: "quintessence_spent", Title: "Quintessence spent", Unit: "Quintessence", Help: "Points that the caster spends from here on.", Tally: true, Price: 1},
	{Name: "foe_quintessence", Title: "Quintessence spent by foes", Help: "Points that others spend against the casting: one for each success of anti-magick, and one to intercept or reflect.", Tally: true},
}

var (
	failureLabel = rules.Label{Name: "failure"}
	botchLabel   = rules.Label{Name: "botch", Worst: true}
	magickLabels = []rules.Label{succeeded: {Name: "success", Success: true}, failed: failureLabel, botched: botchLabel}
)

var durationMeasure = rules.Measure{
	Name: "duration", Title: "duration", Help: "How long the Effect lasts, if all the successes that take hold go to that.",
	Labels: []rules.Label{
		{Name: "none"},
		{Name: "turn", Text: "a turn"},
		{Name: "scene", Text: "a scene"},
		{Name: "day", Text: "a day"},
		{Name: "story", Text: "a story"},
		{Name: "six_months", Text: "six months"},
	},
}

// duration is the label that so many successes earn.
func (c *caster) duration(successes int, t *rules.Table) int {
	if successes == 0 {
		return 0
	}
	return c.own.duration.Or(min(successes, 5), t, successes)
}

var (
	botchFigure   = rules.Figure{Title: "Botch", Ask: "outcome == botch"}
	paradoxFigure = rules.Figure{Title: "Mean Paradox", Ask: "paradox"}
	// A backlash that is discharged or held in does no harm.
	backlashFigure = rules.Figure{Title: "Any harmful backlash", Ask: "backlash_successes >= 1"}
)
