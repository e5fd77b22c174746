package mage

import "portent/rules"

// How an attack comes out, as its outcome lists it.
const (
	hit = iota
	grazed
	stopped
	missed
	fizzled
	miscast
)

// An attack's rolls are nil where it has no such dice.
type attack struct {
	caster
	defense                             int
	unseen                              bool
	toHit, innate, notice, oppose, soak *roll
}

// A stage is how far an attack or a strike has come.
type stage uint8

const (
	casting stage = iota
	aiming
	defending
	soaking
)

type attackState struct {
	stage      stage
	difficulty difficulty // while casting
	successes  uint8      // of the Effect, that nothing has stopped yet
}

// damageTable gives the levels that so many successes deal.
func damageTable(successes int) int {
	switch {
	case successes <= 1:
		return 0
	case successes == 2:
		return 2
	}
	return 2 * successes
}

func (a *attack) damage(successes int, t *rules.Table) int {
	return a.own.damage.Or(damageTable(successes), t, successes)
}

func (a *attack) Start() attackState { return attackState{difficulty: a.firstDifficulty()} }

func (a *attack) Step(s *attackState, t *rules.Table) rules.Status {
	switch {
	case s.stage == aiming:
		return a.aim(s, t)
	case s.stage == defending:
		return a.defend(s, t)
	case s.stage == soaking:
		return a.land(int(s.successes), t)
	case s.difficulty == unknown:
		s.difficulty = a.prepareOnce(t)
		return rules.Next
	}
	return a.cast(s, t)
}

func (a *attack) cast(s *attackState, t *rules.Table) rules.Status {
	net, thresholds := a.castOnce(s.difficulty, t), a.thresholds(s.difficulty)
	switch verdict(net, 1+thresholds) {
	case botched:
		return a.finish(attackResult{outcome: miscast, magick: botched}, t)
	case failed:
		return a.finish(attackResult{outcome: fizzled, magick: failed}, t)
	}
	*s = attackState{stage: aiming, successes: uint8(net - thresholds)}
	if a.toHit != nil {
		return rules.Next
	}
	return a.reach(s, t)
}

// aim makes the roll to hit, which a dodge opposes in place of the Effect.
func (a *attack) aim(s *attackState, t *rules.Table) rules.Status {
	blow := a.toHit.Throw(t)
	if blow == 0 {
		return a.finish(attackResult{outcome: missed}, t)
	}
	if a.defense == dodge && a.defended(t) && a.oppose.Throw(t) >= blow {
		return a.finish(attackResult{outcome: stopped}, t)
	}
	return a.reach(s, t)
}

// reach brings the Effect to its target.
func (a *attack) reach(s *attackState, t *rules.Table) rules.Status {
	s.stage = defending
	if a.innate != nil || a.opposesEffect() {
		return rules.Next
	}
	return a.defend(s, t)
}

func (a *attack) opposesEffect() bool {
	return a.oppose != nil && (a.defense != dodge || a.toHit == nil)
}

// defended reports whether there is a defense, and warning enough to make it.
func (a *attack) defended(t *rules.Table) bool {
	return a.oppose != nil && (!a.unseen || successes(a.notice, t) > 0)
}

func (a *attack) defend(s *attackState, t *rules.Table) rules.Status {
	effect := int(s.successes)
	left := effect - successes(a.innate, t)
	if a.opposesEffect() && (left > 0 || a.defense == reflect) && a.defended(t) {
		opposed := a.oppose.Throw(t)
		left -= opposed
		if a.defense == intercept || a.defense == reflect {
			t.Add("foe_quintessence", 1)
		}
		if a.defense == reflect && opposed > effect {
			return a.finish(attackResult{outcome: stopped, reflected: a.damage(opposed-effect, t)}, t)
		}
	}
	switch {
	case left <= 0:
		return a.finish(attackResult{outcome: stopped}, t)
	case left == 1, a.soak == nil:
		return a.land(left, t)
	}
	s.stage, s.successes = soaking, uint8(left)
	return rules.Next
}

func (a *attack) land(remaining int, t *rules.Table) rules.Status {
	r := attackResult{outcome: hit, remaining: remaining, damage: a.damage(remaining, t)}
	if remaining == 1 {
		r.outcome = grazed
	}
	if r.damage > 0 {
		r.damage = max(0, r.damage-successes(a.soak, t))
	}
	return a.finish(r, t)
}

// An attackResult's magick has succeeded unless it says otherwise.
type attackResult struct{ outcome, magick, remaining, damage, reflected int }

func (a *attack) finish(r attackResult, t *rules.Table) rules.Status {
	t.Set(rules.Outcome, r.outcome)
	t.Set("damage", r.damage)
	t.Set("reflected", r.reflected)
	t.Set("remaining", r.remaining)
	t.Set("duration", a.duration(r.remaining, t))
	return a.end(a.paradoxFor(r.magick, t), t)
}

func (a *attack) Facts(s attackState) []rules.Fact {
	if s.stage == casting {
		return a.facts(s.difficulty, 2)
	}
	return []rules.Fact{{Name: "successes", Value: int(s.successes)}}
}
