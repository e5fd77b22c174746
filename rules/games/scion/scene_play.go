package scion

import (
	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/spelling"
)

// growthRoll is whether a marvel, Deed or the like adds a Divinity Die between two rolls.
func (a *action) growthRoll(chance float64) *dice.Roll[bool] {
	const name = "Divinity between rolls"
	if a.own.growth != nil {
		return a.own.growth.Roll(name, tellGrowth)
	}
	typedAsNumber := dice.Chance(chance).Or("", func(text string) (bool, bool) {
		n, ok := spelling.ParseInt(text)
		return n == 1, ok && (n == 0 || n == 1)
	})
	return typedAsNumber.Roll(name, tellGrowth)
}

func tellGrowth(grew bool) string {
	if grew {
		return "one more die"
	}
	return "no change"
}

func (c *scene) Start() sceneState { return sceneState{divinity: uint8(c.divinity)} }

func (c *scene) Step(s *sceneState, t *rules.Table) rules.Status {
	s.made++
	divinity, habit := int(s.divinity), hold
	if int(s.made) == c.floodOn {
		habit = flood
	}
	if c.legend && !s.flooded && t.Choose(floodChoice, habit) == flood {
		divinity, s.divinity, s.flooded = c.pool, 1, true
	}

	got := c.attempts[divinity].Throw(t)
	if got.won {
		s.wins++
	}
	if got.complicated {
		t.Add("complications", 1)
	}
	if got.mortal {
		t.Add("mortal_failures", 1)
	}
	if got.level > 0 {
		t.Add("calamities", 1)
		s.worst = max(s.worst, uint8(got.level))
	}

	if int(s.made) == c.rolls {
		return c.end(s, t)
	}
	if c.legend && (c.growth > 0 || c.own.growth != nil) && int(s.divinity) < c.pool && c.grow.Throw(t) {
		s.divinity++
	}
	return rules.Next
}

func (c *scene) end(s *sceneState, t *rules.Table) rules.Status {
	outcome, fallout := sceneLost, noFallout
	if int(s.wins) >= c.needed {
		outcome = sceneWon
	}
	if s.worst > 0 {
		fallout = calamitous
	}
	t.Set(rules.Outcome, outcome)
	t.Set("wins", int(s.wins))
	t.Set("worst", int(s.worst))
	t.Set("fallout", fallout)
	return t.End()
}

func (c *scene) Facts(s sceneState) []rules.Fact {
	return []rules.Fact{
		{Name: "rolls left", Value: c.rolls - int(s.made)},
		rules.Whether("flood", s.flooded, "used", "unused"),
		{Name: "worst level", Value: int(s.worst)},
		{Name: "Divinity Dice", Value: int(s.divinity)},
		{Name: "wins", Value: int(s.wins)},
	}
}
