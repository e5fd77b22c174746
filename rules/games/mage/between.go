package mage

import "portent/rules"

var between = rules.Between{
	Params: []rules.Param{
		rules.OptionalIntParam("willpower", "Willpower", "points never run out", 1, 10, "Permanent Willpower, and so the points to spend at the start."),
	},
	Carries: []rules.Carry{
		{
			Param: paradoxPoolParam, Noun: "Paradox in the pool",
			Rule: "The Paradox pool gains a casting's Paradox and loses its backlash's successes, and a discharge empties it.",
			After: func(c rules.Casting) int {
				if c.Is("backlash", "discharged") {
					return 0
				}
				return max(0, c.Int("paradox_pool")+c.Got("paradox")-c.Got("backlash_successes"))
			},
		},
		{
			Param: willpowerPointsParam, Noun: "Willpower points left", Rule: "Willpower points that are spent stay spent.",
			First: func(v rules.Setup) rules.Value { return v.Values["willpower"] },
			After: func(c rules.Casting) int { return c.Int("willpower_points") - c.Got("willpower_spent") },
		},
	},
}
