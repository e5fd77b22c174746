package mage

import (
	"maps"

	"portent/rules"
)

// describe tells what every casting has to: the habit of spending Willpower, and the settings that can do nothing.
// The penalties are the most that can be added to the difficulty as the casting goes on.
func (c *caster) describe(p *rules.Process, v rules.Setup, penalties int) *rules.Process {
	p.Habit = rules.Messagef("You spend no Willpower on the roll%v.", rules.See("spend_willpower"))
	if c.planned > 0 {
		p.Habit = rules.Messagef("You spend a Willpower point on the roll%v.", rules.See("spend_willpower"))
	}
	if c.outOfWillpower {
		p.Habit = rules.Messagef("You have no Willpower left to spend%v.", rules.See("willpower_points"))
	}
	p.Picks = []string{"quintessence"}
	for _, modifier := range []string{"modifier", "fringe", "focus_dice"} {
		if v.Float(modifier) == 0 {
			continue
		}
		without := maps.Clone(v.Values)
		delete(without, modifier)
		p.IdleIf(difficulties(v.With(without)) == c.difficulties,
			rules.Messagef("room to count, as modifiers together move the difficulty by 3 at most, and never below 3"), modifier)
	}
	p.IdleIf(c.difficulties[0]+v.Int("anti_magick")+penalties <= 9, rules.Messagef("a difficulty that can pass 9"), "max_difficulty")
	p.IdleIf(v.Text("casting") == "coincidental", rules.AnyOf("casting", "vulgar", "witnessed"), "failure_paradox")
	p.IdleIf(len(c.backlashes) <= safeParadox+1, rules.Messagef("a casting that can earn more than 5 Paradox"), "backlash", "paradox_pool")
	p.IdleIf(c.outOfWillpower, rules.AtLeast("willpower_points", 1), "spend_willpower")
	if oneRoll := !v.Has("rolled"); oneRoll && v.Has("willpower_points") {
		p.IdleIf(!c.outOfWillpower, rules.Messagef("to be 0 to change anything, since a roll takes only one point"), "willpower_points")
		p.IdleUnderHabitIf(c.planned == 0, rules.AtLeast("spend_willpower", 1), "willpower_points")
	}
	p.IdleIf(!v.Bool("backlash"), rules.AnyOf("backlash", "true"), "paradox_pool")
	return p
}

// describe tells the ritual's habits, and the settings that can do nothing.
func (r *ritual) describe(p *rules.Process, v rules.Setup) *rules.Process {
	left := r.maxRolls - v.Int("rolled")
	r.caster.describe(p, v, int(r.penalty)+left)
	spending := rules.Messagef("no Willpower on successes")
	if points := min(r.planned, int(r.entry.points)); points > 0 {
		spending = rules.Messagef("a Willpower point on each roll until you have spent %d", points)
	}
	p.Habit = rules.Messagef("You %s%v, and spend %v%v.", givingUp[r.giveUp], rules.See("give_up"), spending, rules.See("spend_willpower"))
	if best := r.begin(difficulty(r.difficulties[maxModifier]), 0); best.phase == deciding && r.habit(&best) == stop {
		p.Habit = rules.Messagef("You make no roll from here, since you %s%v.", givingUp[r.giveUp], rules.See("give_up"))
	}
	if v.Int("failed") > v.Int("rolled") {
		p.Assume("The failed rolls add %d to the difficulty, with %d of the %d rolls still to make. If they used some up, count them in %v too.",
			v.Int("failed"), left, r.maxRolls, rules.Named("rolled"))
	}
	if p.Committed = r.entry.rolls > 0 || r.entry.banked > 0; p.Committed {
		p.Picks = nil
	}
	r.describeCounter(p, v, ritualMeasures)
	p.IdleIf(v.Int("successes") == 1, rules.AtLeast("successes", 2), "helpers")
	return p
}

var givingUp = [...]string{
	never:        "roll on to the last roll, however hopeless",
	whenHopeless: "stop only when even perfect rolls would fall short",
	atThreshold:  "stop at the first threshold, or when even perfect rolls would fall short",
	afterRescue:  "stop once the rescue is used, or when even perfect rolls would fall short",
}

// describe tells which of the target's settings can do nothing.
func (a *attack) describe(p *rules.Process, v rules.Setup) *rules.Process {
	p.IdleIf(a.defense == noDefense, rules.Messagef("a defense, such as %v", rules.Set("defense", "dodge")), "defense_dice", "notice_dice")
	p.IdleIf(a.defense != noDefense && a.oppose == nil, rules.AtLeast("defense_dice", 1), "defense", "notice_dice")
	p.IdleIf(a.defense != noDefense && a.unseen && a.notice == nil, rules.AtLeast("notice_dice", 1), "defense", "defense_dice")
	p.IdleIf(v.Text("nature") != "physical", rules.AnyOf("nature", "physical"), "soak_dice")
	p.IdleIf(v.Text("nature") == "reality" && v.Int("soak_dice") == 0, rules.Messagef("%v to get past", rules.Named("soak_dice")), "nature")
	return a.caster.describe(p, v, 0)
}
