package twentybelow

import "portent/rules"

const tokensRule = "Fate Tokens that are spent stay spent, and a Lucky Number adds one, up to the holding cap."

var (
	kiCarry = rules.Carry{
		Param: kiParam, Noun: "Ki left", Rule: "Ki that is spent stays spent; give a step a Ki of its own for a rest.",
		First: func(v rules.Setup) rules.Value { return rules.IntValue(fullKi(v)) },
	}

	betweenFights = rules.Between{
		Carries: []rules.Carry{kiCarry, tokensCarry(tokensRule, nil), exhaustedCarry(nil), {
			Param: rules.IntParam("wounds", "Vital Levels missing", 0, 0, 4+maxStat, "Those lost in earlier fights."),
			Noun:  "Vital Levels missing", Rule: "Vital Levels that are lost stay lost.",
			After: func(c rules.Casting) int { return c.Got("wounds") },
		}},
		Stops: []rules.Stop{endsOn("down")},
	}
	betweenGifts     = rules.Between{Carries: []rules.Carry{kiCarry}}
	betweenExertions = rules.Between{
		Carries: []rules.Carry{exhaustedCarry(func(c rules.Casting) int { return c.Got("exhausted") })},
		Stops:   []rules.Stop{endsOn("collapsed")},
	}
	betweenRolls = rules.Between{
		Params:  []rules.Param{staminaParam.With(noSkill)},
		Carries: []rules.Carry{tokensCarry(tokensRule, nil)},
	}
	betweenKotodamas = rules.Between{Carries: []rules.Carry{tokensCarry(
		"A Kotodama takes the character's share of its price. One that had to be saved for leaves no Token over, and one that is not made changes nothing.",
		tokensAfterKotodama)}}
)

func tokensCarry(rule string, after func(rules.Casting) int) rules.Carry {
	return rules.Carry{Param: tokensParam, Noun: "Fate Tokens left", Rule: rule, After: after}
}

func exhaustedCarry(after func(rules.Casting) int) rules.Carry {
	return rules.Carry{Param: exhaustedParam, Noun: "levels of Exhausted", Rule: "Levels of Exhausted stay.", After: after}
}

func endsOn(outcome string) rules.Stop {
	return rules.Stop{Label: rules.Label{Name: outcome, Worst: true}, After: func(c rules.Casting) bool { return c.Is(rules.Outcome, outcome) }}
}

func tokensAfterKotodama(c rules.Casting) int {
	switch {
	case c.Got(rules.Outcome) != afforded:
		return c.Int("tokens")
	case c.Got("days") > 0:
		return 0
	}
	casters := c.IntOr("casters", fewestCasters(c.Values))
	return c.Int("tokens") - (c.Got("cost")+casters-1)/casters
}
