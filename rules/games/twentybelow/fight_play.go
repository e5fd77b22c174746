package twentybelow

import (
	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/house"
)

// A fight is the two sides, the player's habits, and how long it all goes on.
type fight struct {
	start                                        fightState
	fullLevels, fullKi, mostTokens, klotho, mend uint8
	foeAttacks, rounds, fights                   uint8
	physical, hasten, refill                     bool
	bracket, foeBracket                          int
	preserve, infuse, between                    int
	attacks                                      []*dice.Roll[blow] // by the level of Exhausted
	foeAttack                                    *dice.Roll[blow]
	tie                                          *dice.Roll[bool]
	ownRest                                      *house.Own[int]
}

type fightState struct {
	fought                  uint8 // fights that are over
	undecided               bool  // one of them left its foe standing
	round                   uint8 // of this fight
	levels, ki, tokens, foe uint8
	exhausted               uint8
	foeAttacks              uint8 // still to come this round
	ownAttack               bool  // the same
}

func (s *fightState) roundIsOver() bool { return s.foeAttacks == 0 && !s.ownAttack }

func (s *fightState) attacksLeft() int { return int(s.foeAttacks) + rules.Count(s.ownAttack) }

// fastest is the highest Action Bracket that the character can take.
func (s *fightState) fastest() int {
	if s.exhausted >= 3 {
		return normal
	}
	return fast
}

func (f *fight) Start() fightState { return f.start }

// Step plays one attack.
func (f *fight) Step(s *fightState, t *rules.Table) rules.Status {
	first := false
	if s.roundIsOver() {
		s.round++
		t.Add("rounds", 1)
		s.foeAttacks, s.ownAttack = f.foeAttacks, true
		first = f.strikesFirst(s, t)
	}
	if first || s.foeAttacks == 0 {
		s.ownAttack = false
		f.attack(s, t)
	} else {
		s.foeAttacks--
		f.defend(s, t)
	}

	switch {
	case s.levels == 0:
		return f.end(down, s, t)
	case s.foe == 0:
		t.Add("wins", 1)
	case s.round == f.rounds && s.roundIsOver():
		s.undecided = true
	default:
		return rules.Next
	}

	s.fought++
	switch {
	case s.fought < f.fights:
		f.rest(s, t)
		s.round, s.foe, s.foeAttacks, s.ownAttack = 0, f.start.foe, 0, false
		return rules.Next
	case s.undecided:
		return f.end(standing, s, t)
	default:
		return f.end(won, s, t)
	}
}

func (f *fight) end(outcome int, s *fightState, t *rules.Table) rules.Status {
	t.Set(rules.Outcome, outcome)
	t.Set("wounds", int(f.fullLevels-s.levels))
	t.Leave("ki", int(s.ki))
	t.Leave("tokens", int(s.tokens))
	t.Leave("exhausted", int(s.exhausted))
	return t.End()
}

// strikesFirst settles the order of a round.
func (f *fight) strikesFirst(s *fightState, t *rules.Table) bool {
	useful := max(0, min(f.foeBracket+1, s.fastest())-f.bracket) // steps up
	if f.bracket+useful < f.foeBracket {
		return false
	}
	want := 0
	if f.hasten {
		if steps := min(useful, f.affordable(s)); f.bracket+steps >= f.foeBracket {
			want = steps
		}
	}
	bracket := f.bracket + f.spendKi(s, t, &hastening, useful, want)
	if bracket == f.foeBracket {
		return f.tie.Throw(t)
	}
	return bracket > f.foeBracket
}

func (f *fight) attack(s *fightState, t *rules.Table) {
	b := f.attacks[s.exhausted].Throw(t)
	if b.lucky {
		f.earnToken(s)
	}
	left := max(0, int(s.foe)-b.through)
	useful, want := min(b.near, left), 0
	switch {
	case f.infuse == always:
		want = useful
	case f.infuse == atNeed && useful == left && useful <= f.affordable(s):
		want = useful
	}
	s.foe = uint8(left - f.spendKi(s, t, &infusing, useful, want))
}

func (f *fight) defend(s *fightState, t *rules.Table) {
	lost, want := f.foeAttack.Throw(t).through, 0
	switch need := lost - int(s.levels) + 1; {
	case f.preserve == always:
		want = lost
	case f.preserve == atNeed && f.physical && need > 0 && need <= f.affordable(s):
		want = need
	}
	lost -= f.spendKi(s, t, &preserving, lost, want)
	switch {
	case lost < int(s.levels):
		s.levels -= uint8(lost)
	case !f.physical:
		s.levels = uint8(f.spendKi(s, t, &restoring, 1, 1))
	case s.offerToken(t, gettingUp, true):
		s.levels = 1
	default:
		s.levels = 0
	}
}

func (f *fight) rest(s *fightState, t *rules.Table) {
	switch f.between {
	case shortRest:
		s.ki = min(s.ki+uint8(f.ownRest.Or(max(1, int(f.klotho)), t)), f.fullKi)
		s.levels = min(s.levels+f.mend, f.fullLevels)
		if s.exhausted > 0 {
			s.exhausted--
		}
	case nightsRest:
		s.ki, s.levels, s.exhausted = f.fullKi, f.fullLevels, 0
		f.earnToken(s)
	}
}

func (f *fight) earnToken(s *fightState) { s.tokens = min(s.tokens+1, f.mostTokens) }

func (f *fight) Facts(s fightState) []rules.Fact {
	var facts []rules.Fact
	if f.fights > 1 {
		facts = append(facts,
			rules.Fact{Name: "fights left", Value: int(f.fights - s.fought)},
			rules.Whether("foes so far", s.undecided, "not all beaten", "all beaten"))
	}
	return append(facts,
		rules.Fact{Name: "rounds left", Value: int(f.rounds - s.round)},
		rules.Fact{Name: "attacks left this round", Value: s.attacksLeft()},
		rules.Fact{Name: "Fate Tokens", Value: int(s.tokens)},
		rules.Fact{Name: "foe's levels", Value: int(s.foe)},
		rules.Fact{Name: "Vital Levels", Value: int(s.levels)},
		rules.Fact{Name: "Ki", Value: int(s.ki)})
}
