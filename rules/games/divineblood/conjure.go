package divineblood

import "portent/rules"

// The outcomes of High Magic.
const (
	cast = iota
	spellFizzled
	lost
)

// The stages of High Magic once connected.
const (
	conjuring int16 = iota
	boosting
	retrying
	incanting
	striking // only in an attack
)

var (
	boostChoice  = rules.Choice{Name: "Spend the boost on the conjuration?", Options: options("save", "save it", "boost", "spend it for +2")}
	giveUpChoice = rules.Choice{Name: "Conjure again?", Options: options("retry", "try again", "stop", "give the spell up")}
)

type highMagicRule struct {
	casting
	mindscape           mindscape
	conjuration         *check
	attempts, relief    int16
	atMajorCost, delays bool // after a failed conjuration, and a failed incantation
	attacks             bool // a spell that is cast goes on to strike
}

type highMagicState struct {
	invokeState
	visit
	stage, failures int16
	over            int16 // the conjuration's margin while boosting, then what is added to the incantation
}

func (r *highMagicRule) Start() highMagicState {
	return highMagicState{invokeState: r.startInvokes(), visit: r.mindscape.visit()}
}

func (r *highMagicRule) Step(s *highMagicState, t *rules.Table) rules.Status {
	if !s.inside {
		if r.mindscape.connect(&s.visit, &s.invokeState, t) {
			t.Add("rounds", 1)
		}
		if s.shutOut {
			return r.finish(s, t, lost)
		}
		return rules.Next
	}
	switch s.stage {
	case boosting:
		margin := int(s.over)
		if takes(t, &boostChoice, lifts(margin, 0) || r.forSpin && lifts(margin, spin)) {
			s.boost, margin = false, margin+boostBonus
		}
		return r.conjured(s, t, margin)
	case incanting:
		return r.incant(s, t)
	case retrying:
		if takes(t, &giveUpChoice, false) {
			return r.finish(s, t, lost)
		}
		s.stage = conjuring
	}
	// Invokes are weighed as if the boost were spent, so that none is paid for what the boost can do.
	boost := s.heldBoost()
	margin, settled := r.roll(&s.invokeState, t, r.conjuration, boost)
	switch {
	case !settled:
		return rules.Next
	case s.boost:
		s.stage, s.over = boosting, int16(margin-boost)
		return rules.Next
	default:
		return r.conjured(s, t, margin)
	}
}

// heldBoost is what the boost from connecting adds, if it is still held.
func (s *highMagicState) heldBoost() int { return boostBonus * rules.Count(s.boost) }

// pass lets rounds go by.
func (r *highMagicRule) pass(s *highMagicState, t *rules.Table, rounds int) {
	r.mindscape.stay(&s.visit, rounds)
	t.Add("rounds", rounds)
}

// lifts reports whether the boost is what takes a margin to an aim.
func lifts(margin, aim int) bool { return margin < aim && margin+boostBonus >= aim }

// conjured goes on from a conjuration's final margin.
func (r *highMagicRule) conjured(s *highMagicState, t *rules.Table, margin int) rules.Status {
	r.pass(s, t, 1)
	s.over = 0
	switch {
	case margin < 0 && !r.atMajorCost:
		if s.failures++; s.failures == r.attempts {
			return r.finish(s, t, lost)
		}
		s.stage = retrying
		return rules.Next
	case margin <= 0: // a tie, or a failure at a major cost
		s.stress += int16(1 - margin)
	case margin >= max(spin, r.spell.difficulty):
		r.earnBoost(s, margin-r.spell.difficulty)
		return r.finish(s, t, cast)
	case margin >= spin:
		s.over = int16(margin)
	}
	s.over += int16(s.heldBoost())
	s.stage, s.failures, s.boost = incanting, 0, false
	r.pass(s, t, 1)
	if !r.delays {
		s.freeRounds = 0 // no more rounds can pass
	}
	return rules.Next
}

func (r *highMagicRule) incant(s *highMagicState, t *rules.Table) rules.Status {
	margin, settled := r.roll(&s.invokeState, t, r.activation, int(s.over))
	if !settled {
		return rules.Next
	}
	r.earnBoost(s, margin)
	power, stress := r.power(margin, t)
	if power == strained && r.delays {
		r.pass(s, t, stress)
		return r.finish(s, t, cast)
	}
	if s.stress += int16(stress); power == fizzled {
		return r.finish(s, t, spellFizzled)
	}
	return r.finish(s, t, cast)
}

// earnBoost gives a free invoke for the use of a spell that is cast with spin.
func (r *highMagicRule) earnBoost(s *highMagicState, margin int) {
	if r.spinBoost && margin >= spin {
		s.free++
	}
}

func (r *highMagicRule) finish(s *highMagicState, t *rules.Table, outcome int) rules.Status {
	s.stress = max(0, s.stress-r.relief)
	paid := s.costs(outcome == cast)
	switch {
	case !r.attacks:
	case outcome == cast:
		*s = highMagicState{invokeState: s.invokeState, visit: visit{stress: s.stress, paid: s.paid}, stage: striking}
		return rules.Next
	case outcome == spellFizzled:
		outcome = attackFizzled
	default:
		outcome = attackLost
	}
	return r.end(t, &s.invokeState, outcome, paid)
}

func (r *highMagicRule) Facts(s highMagicState) []rules.Fact {
	left := rules.Fact{Name: "attempts left", Value: int(r.attempts - s.failures)}
	boost := rules.Fact{Name: "boosts held", Value: rules.Count(s.boost)}
	carried := rules.Fact{Name: carriedFact, Value: int(s.over)}
	switch {
	case s.stage == boosting:
		return append(r.mindscape.visitFacts(s.visit, s.invokeState, left), rules.Fact{Name: "margin", Value: int(s.over)})
	case s.stage != incanting:
		s.baseMargin -= int16(s.heldBoost()) // the margin as rolled, since the boost is not yet spent
		return r.mindscape.visitFacts(s.visit, s.invokeState, boost, left)
	case r.delays:
		return r.mindscape.visitFacts(s.visit, s.invokeState, carried)
	default:
		return r.facts(s.invokeState, carried)
	}
}
