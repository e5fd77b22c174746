package mage

import (
	"math"

	"portent/rules"
)

// A phase is where a ritual stands. The endings come first, as their measure lists them.
type phase uint8

const (
	completed phase = iota
	gaveUp
	outOfRolls
	ruined // by a botch
	interrupted
	countered // only where there is countermagick

	preparing // the focus or anti-magick is still to be rolled
	deciding  // the mage may roll on or stop
	steadied  // a disturbance was weathered, and the roll goes ahead
	loosing   // the Effect is ready, and has countermagick to meet
)

var outcomeOf = [...]int{completed: succeeded, gaveUp: failed, outOfRolls: failed, ruined: botched, interrupted: botched, countered: failed}

// The options of rollOnChoice.
const (
	rollOn = iota
	stop
)

var rollOnChoice = &rules.Choice{Name: "Roll on?", Options: []rules.Option{
	rollOn: {Name: "roll", Text: "roll on"},
	stop:   {Name: "stop", Text: "stop the ritual"},
}}

type ritual struct {
	caster
	needed       int // before thresholds
	maxRolls     int
	bestNet      [topDifficulty + 1]int // of one roll without Willpower, by difficulty
	giveUp       int
	keepsParadox bool
	disturbance  *rules.Roll // nil if none can come
	composure    *roll
	counter      *counter    // nil if there is no countermagick
	entry        ritualState // as the parameters give it, without a difficulty
	penalty      difficulty  // on entry
}

type ritualState struct {
	difficulty difficulty // with its penalties
	phase      phase
	rolls      uint8
	foeSpent   uint8 // Quintessence
	banked     uint8
	points     uint8 // of Willpower
	planned    uint8 // points that the mage still means to spend on successes
	rescued    bool
}

func (r *ritual) Start() ritualState {
	if d := r.firstDifficulty(); d != unknown {
		return r.begin(d, 0)
	}
	return ritualState{phase: preparing}
}

func (r *ritual) begin(d difficulty, antiMagick int) ritualState {
	s := r.entry
	s.difficulty, s.foeSpent = d+r.penalty, uint8(antiMagick)
	s.phase = r.standing(&s)
	return s
}

func (r *ritual) Step(s *ritualState, t *rules.Table) rules.Status {
	switch s.phase {
	case deciding:
		if t.Choose(rollOnChoice, r.habit(s)) == stop {
			if r.counter != nil && r.surplus(s) >= 0 {
				return r.loose(s, t)
			}
			return s.stopAt(gaveUp)
		}
		if r.disturbance != nil && t.Roll(r.disturbance) == 1 {
			return r.disturb(s, t)
		}
	case steadied:
	case loosing:
		return r.loose(s, t)
	case preparing:
		*s = r.begin(r.rollDifficulty(t))
		return rules.Next
	default:
		return r.settle(s, t)
	}

	willpower := keep
	if s.points > 0 {
		willpower = t.Choose(willpowerChoice, rules.Count(s.planned > 0))
	}
	if willpower == spend {
		s.points--
		s.planned = lessOne(s.planned)
	}
	s.rolls++
	switch net := r.arete[r.rolledAt(s.difficulty)][willpower].Throw(t); {
	case net != botch:
		s.bank(net)
	case s.rescued || s.banked == 0 || s.points == 0:
		return s.stopAt(ruined)
	default:
		s.rescue()
	}
	if s.phase = r.standing(s); s.phase < preparing {
		return s.stopAt(s.phase)
	}
	return rules.Next
}

// surplus is the successes banked beyond those needed.
func (r *ritual) surplus(s *ritualState) int {
	return int(s.banked) - r.needed - r.thresholds(s.difficulty)
}

// standing tells whether the ritual can go on.
func (r *ritual) standing(s *ritualState) phase {
	switch surplus, last := r.surplus(s), int(s.rolls) == r.maxRolls; {
	case surplus >= 0 && r.counter == nil:
		return completed
	case surplus >= 0 && (surplus >= r.counter.spare || last):
		return loosing
	case last:
		return outOfRolls
	default:
		return deciding
	}
}

// habit is whether the mage rolls on or stops, unless advised.
func (r *ritual) habit(s *ritualState) int {
	if r.giveUp == never {
		return rollOn
	}
	left, thresholds := r.maxRolls-int(s.rolls), r.thresholds(s.difficulty)
	best := int(s.banked) + left*r.bestNet[r.rolledAt(s.difficulty)] + min(left, int(s.planned), int(s.points))
	switch {
	case best < r.needed+thresholds, r.giveUp == atThreshold && thresholds > 0, r.giveUp == afterRescue && s.rescued:
		return stop
	}
	return rollOn
}

func (r *ritual) disturb(s *ritualState, t *rules.Table) rules.Status {
	if s.rescued || r.composure.Throw(t) == 0 {
		return s.stopAt(interrupted)
	}
	s.rescue()
	s.phase = steadied
	return rules.Next
}

// bank adds a roll's successes to those in hand. A roll that nets none raises the difficulty.
func (s *ritualState) bank(net int) {
	s.banked = uint8(min(int(s.banked)+net, math.MaxUint8)) // no ritual needs so many
	s.difficulty += difficulty(rules.Count(net == 0))
}

func (s *ritualState) rescue() {
	s.rescued = true
	s.difficulty++
	s.banked = lessOne(s.banked)
	s.points = lessOne(s.points)
}

// lessOne takes one away, if there is one.
func lessOne(n uint8) uint8 { return max(n, 1) - 1 }

// stopAt closes the ritual. Settling it is a step of its own, since many ways of ending share one.
func (s *ritualState) stopAt(ending phase) rules.Status {
	s.phase, s.difficulty, s.banked, s.planned = ending, unknown, 0, 0
	return rules.Next
}

// earned is the Paradox of a ritual that has ended.
func (r *ritual) earned(outcome, rolls int, t *rules.Table) int {
	extra := 0
	switch {
	case outcome == failed && rolls == 0:
		return 0
	case outcome == botched, outcome == failed && r.keepsParadox:
		extra = max(0, rolls-1)
	}
	return r.paradoxFor(outcome, t) + r.own.extraParadox.Or(extra, t, outcome, rolls)
}

func (r *ritual) settle(s *ritualState, t *rules.Table) rules.Status {
	outcome, rolls := outcomeOf[s.phase], int(s.rolls)
	quintessence := 0
	if r.entry.rolls == 0 && rolls > 0 {
		quintessence = r.quintessence
	}
	t.Set(rules.Outcome, outcome)
	t.Set("ending", int(s.phase))
	t.Set("rolls", rolls)
	t.Set("turns", rolls+rules.Count(s.rescued))
	t.Set("willpower_spent", int(r.entry.points-s.points))
	t.Set("quintessence_spent", quintessence)
	t.Set("foe_quintessence", int(s.foeSpent))
	if s.phase == countered { // the magick itself has worked
		outcome = succeeded
	}
	return r.end(r.earned(outcome, rolls, t), t)
}

func (r *ritual) Facts(s ritualState) []rules.Fact {
	if s.phase != deciding && s.phase != steadied {
		return nil
	}
	return []rules.Fact{
		rules.Whether("rescue", s.rescued, "used", "unused"),
		{Name: "Willpower left", Value: int(s.points)},
		{Name: "rolls left", Value: r.maxRolls - int(s.rolls)},
		{Name: "difficulty", Value: r.rolledAt(s.difficulty)},
		{Name: "successes needed", Value: r.needed + r.thresholds(s.difficulty)},
		{Name: "banked", Value: int(s.banked)},
	}
}
