package divineblood

import "portent/rules"

// The stages of a focus. A round passes through the first three.
const (
	wounded int16 = iota
	distracted
	focusing
	resisting
	sharing
)

type focusState struct {
	invokeState
	score
	stage, round, stress int16
}

func (r *focusRule) Start() focusState {
	s := focusState{invokeState: r.startInvokes(), score: r.contest.entry, round: int16(r.contest.played)}
	r.nextRound(&s)
	return s
}

func (r *focusRule) nextRound(s *focusState) {
	s.round++
	if s.stage = wounded; r.wound == nil || s.round != r.woundRound {
		r.nextStage(s)
	}
}

func (r *focusRule) nextStage(s *focusState) {
	if s.stage++; s.stage == distracted && r.distraction == nil {
		s.stage++
	}
}

func (r *focusRule) Step(s *focusState, t *rules.Table) rules.Status {
	switch s.stage {
	case wounded:
		r.keepFocus(s, t, r.wound)
	case distracted:
		r.keepFocus(s, t, r.distraction)
	case focusing:
		switch {
		case !r.contest.play(&s.score, &s.invokeState, t):
		case s.won():
			return r.finish(s, t, mastered, 0)
		case s.lost():
			s.stage, s.score = resisting, score{}
		default:
			r.nextRound(s)
		}
	case resisting:
		return r.resist(s, t)
	case sharing:
		if takes(t, &shareChoice, r.shares) {
			return r.finish(s, t, lashedBack, int(s.stress)/2)
		}
		return r.finish(s, t, lashedBack, 0)
	}
	return rules.Next
}

func (r *focusRule) keepFocus(s *focusState, t *rules.Table, willpower *check) {
	switch margin, settled := r.roll(&s.invokeState, t, willpower, 0); {
	case !settled:
	case margin < 0:
		s.stage, s.score = resisting, score{}
	default:
		r.nextStage(s)
	}
}

// backlashRank is the rank at which a backlash attacks in a round.
func (r *focusRule) backlashRank(round int16) int {
	if r.grows {
		return r.contest.opposition + int(round) - 1
	}
	return r.contest.opposition
}

func (r *focusRule) resist(s *focusState, t *rules.Table) rules.Status {
	growth := r.own.backlash.Or(r.backlashRank(s.round), t, r.contest.opposition, int(s.round)) - r.contest.opposition
	margin, settled := r.roll(&s.invokeState, t, r.backlash, -growth)
	if !settled {
		return rules.Next
	}
	if s.stress = int16(max(0, -margin)); s.stress > 1 && (r.shares || s.spent < r.fate) {
		s.stage = sharing
		return rules.Next
	}
	return r.finish(s, t, lashedBack, 0)
}

// finish ends the focus, with shed of the backlash's stress passed to bystanders.
func (r *focusRule) finish(s *focusState, t *rules.Table, outcome, shed int) rules.Status {
	paid, spill := costs{worked: outcome == mastered, stress: int(s.stress) - shed}, 0
	if shed > 0 {
		paid.fate, spill = 1, r.ability+shed
	}
	if r.paysByRound {
		paid.fate += int(s.round) - r.contest.played
	}
	t.Set("rounds", int(s.round))
	t.Set("spill", spill)
	return r.end(t, &s.invokeState, outcome, paid)
}

func (r *focusRule) Facts(s focusState) []rules.Fact {
	switch s.stage {
	case sharing:
		return []rules.Fact{{Name: "stress", Value: int(s.stress)}}
	case resisting:
		rank := r.own.backlash.Fixed(r.backlashRank(s.round), r.contest.opposition, int(s.round))
		return r.facts(s.invokeState, rules.Fact{Name: backlashFact, Value: rank})
	default:
		return r.facts(s.invokeState, append([]rules.Fact{{Name: "round", Value: int(s.round)}}, s.standing()...)...)
	}
}
