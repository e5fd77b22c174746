package divineblood

import "portent/rules"

// afterWorstReroll is the margin of an unopposed roll if a reroll goes as badly as it can, and all other invokes are added.
func (a *aspects) afterWorstReroll(s *invokeState) int {
	return int(s.baseMargin) + a.worst[yours] + invokeBonus*(s.invokes()-1)
}

// habit is the option that a sensible player takes, as the game's notes describe it.
func (a *aspects) habit(s *invokeState, c *check) int {
	costless := min(int(s.persistent), s.invokesToReach(c.enough))
	if a.never {
		return c.adding(costless)
	}
	best := s.margin() + invokeBonus*s.invokes()
	if a.forSpin && c.enough >= spin && best >= spin {
		return c.adding(max(costless, s.invokesToReach(spin)))
	}
	for i, aim := range c.aims {
		switch {
		case best < aim:
		case !c.shortfallHurts:
			return c.adding(max(costless, s.invokesToReach(aim)))
		case i == 0 || min(s.margin(), a.afterWorstReroll(s)) < aim:
			return c.adding(max(costless, s.invokesToReach(c.aims[0])))
		}
	}
	worst, again, atBest := int(s.own), reroll, a.best[yours]
	if s.opposed && -s.other < s.own {
		worst, again, atBest = -int(s.other), forceReroll, -a.worst[theirs]
	}
	switch {
	case c.shortfallHurts && worst > -3:
		return c.adding(s.invokes())
	case c.shortfallHurts, worst <= -2 && best-invokeBonus-worst+atBest >= c.aims[len(c.aims)-1]:
		return again
	default:
		return c.adding(costless)
	}
}

// explainInvokes states the habit, and the settings of invokes that do nothing.
func (a *aspects) explainInvokes(p *rules.Process) {
	switch {
	case !a.canInvoke():
	case a.never:
		addHabit(p, "You invoke only persistent Aspects%v.", rules.Asidef("%v", rules.Set("invoke", "never")))
	case a.forSpin:
		addHabit(p, "You invoke to rescue a roll, to cut its stress or to reach spin.")
	default:
		addHabit(p, "You invoke whenever that rescues a roll or cuts its stress.")
	}
	if a.canInvoke() && (a.own.activation != nil || a.own.victories != nil || a.own.harm != nil) {
		addHabit(p, "You aim for the margins that the book's tables reward.")
	}
	if a.fate > a.payable {
		p.Assume("You can pay for at most %d of your Aspects on one roll%v.", a.payable, rules.See("aspects"))
	}
	p.IdleIf(!a.canInvoke() && !a.conjuresWithBoost,
		rules.Messagef("something to invoke: %v, %v or %v", rules.Named("fate"), rules.Named("free_invokes"), rules.Named("persistent_aspects")), "invoke")
	p.IdleIf(a.fate < 2, rules.AtLeast("fate", 2), "aspects")
	p.IdleIf(a.never, rules.Messagef("best play, or another habit than %v", rules.Set("invoke", "never")), "fate", "aspects")
}

// addHabit adds a sentence to a process's habit.
func addHabit(p *rules.Process, format string, args ...any) {
	habit := rules.Messagef(format, args...)
	if p.Habit.IsSet() {
		habit = rules.Messagef("%v %v", p.Habit, habit)
	}
	p.Habit = habit
}

// takes asks a question of two options, no and then yes, and reports whether the answer is yes.
func takes(t *rules.Table, question *rules.Choice, habit bool) bool {
	return t.Choose(question, rules.Count(habit)) == 1
}
