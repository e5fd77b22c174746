package divineblood

import (
	"portent/rules"
	"portent/rules/core/house"
)

// toWin is the victories that end a contest.
const toWin = 3

var circleParams = []rules.Param{
	rules.EnumParam("work_circle", "Maneuvers on a circle", options(
		"no_circle", "there is no circle",
		"never", "there is one, but you leave it be",
		"when_out", "whenever you hold no free invoke",
		"always", "every round",
	), "When you try to draw free invokes from a circle, before a round's roll. A failed try forfeits the round."),
	rank("circle_ability", "Ability for the circle", 0, "The rank that you roll to work the circle.", rules.Unset("equal to ability")),
}

// scoreParams start a contest from how it stands.
var scoreParams = []rules.Param{
	rules.OptionalIntParam("victories", "Your victories", "none", 0, toWin-1, "For a contest under way: those that you have taken."),
	rules.OptionalIntParam("its_victories", "Its victories", "none", 0, toWin-1, "For a contest under way: those that the spell has taken."),
	rules.OptionalIntParam("rounds_played", "Rounds played", "the fewest that give the score", 0, 100,
		"For a contest under way: its rounds so far, ties included."),
}

var circleNote = rules.Note{Source: rules.Ruling, Text: "A maneuver on a circle is rolled against the opposing rank. A tie or better gives a free invoke, " +
	"and spin two. A failure forfeits your roll, which gives the other side one victory. Nobody works a circle with ten free invokes in hand."}

func hasCircle(v rules.Setup) bool {
	return v.Has("work_circle") && v.Text("work_circle") != "no_circle"
}

var workChoice = rules.Choice{Name: "Work the circle first?", Options: options("contest", "go straight to the contest roll", "work", "try the maneuver")}

// A contest is a race to three victories against the power itself.
type contest struct {
	*aspects
	opposition int
	round      *check
	maneuver   *check // nil without a circle
	workUnder  int8   // the habit: work the circle with fewer free invokes than this
	entry      score
	played     int // rounds, before the entry
}

func newContest(c *casting, v rules.Setup, rank, difficulty int) (contest, error) {
	k := contest{aspects: &c.aspects, opposition: house.Int(v, opposingPart).Fixed(opposingRank(difficulty), difficulty)}
	k.round = c.versus("Contest", rank, k.opposition, goal{aims: []int{1, 0}, enough: spin, ownTable: c.own.victories != nil})
	c.spell.remark("It opposes you at %+d.", k.opposition)
	if err := k.readScore(v); err != nil {
		return k, err
	}
	if !hasCircle(v) {
		if v.Has("circle_ability") {
			return k, rules.Refuse("circle_ability", "needs a circle: %v", rules.AnyOf("work_circle", "never", "when_out", "always"))
		}
		return k, nil
	}
	k.maneuver = c.against("Circle", v.Imply("circle_ability", v.Int("ability"))-c.penalty, k.opposition, goal{aims: []int{0}, enough: spin})
	switch v.Text("work_circle") {
	case "when_out":
		k.workUnder = 1
	case "always":
		k.workUnder = maxFree
	}
	return k, nil
}

// readScore reads how a contest under way stands. A round gives victories to one side only, and two at most.
func (k *contest) readScore(v rules.Setup) error {
	k.entry = score{mine: int8(v.Int("victories")), theirs: int8(v.Int("its_victories"))}
	fewest := rules.Count(k.entry.mine > 0) + rules.Count(k.entry.theirs > 0)
	if k.own.victories != nil {
		fewest = min(fewest, 1)
	}
	if k.played = v.IntOr("rounds_played", fewest); k.played < fewest {
		return rules.Refuse("rounds_played", "is %d, but a score of %d to %d takes at least %d", k.played, k.entry.mine, k.entry.theirs, fewest)
	}
	return nil
}

// opposingRank is the rank at which a spell resists in a contest.
func opposingRank(difficulty int) int { return divideUp(difficulty, 4) }

// explain states the habit with a circle, and whether the contest is under way.
func (k *contest) explain(p *rules.Process) {
	p.Committed = k.played > 0
	switch {
	case k.maneuver == nil:
	case k.workUnder == 0:
		addHabit(p, "You never work the circle.")
		p.IdleIf(true, rules.Messagef("best play, or another habit than %v", rules.Set("work_circle", "never")), "circle_ability")
	case k.workUnder == 1:
		addHabit(p, "You work the circle whenever you hold no free invoke.")
	default:
		addHabit(p, "You work the circle every round.")
	}
}

// The parts of a round.
const (
	opening int8 = iota
	working
	contesting
)

// A score is how a contest stands.
type score struct {
	mine, theirs int8
	part         int8
	lead         int8 // added to the next contest roll
}

func (s score) won() bool  { return s.mine >= toWin }
func (s score) lost() bool { return s.theirs >= toWin }

func (s score) standing() []rules.Fact {
	return []rules.Fact{{Name: "your victories", Value: int(s.mine)}, {Name: "its victories", Value: int(s.theirs)}}
}

// play plays one step of a round, and reports whether the round is over.
func (k *contest) play(s *score, in *invokeState, t *rules.Table) bool {
	if s.part == opening {
		s.part = contesting
		if k.maneuver != nil && in.free < maxFree && takes(t, &workChoice, in.free < k.workUnder) {
			s.part = working
		}
	}
	if s.part == working {
		return k.work(s, in, t)
	}
	margin, settled := k.roll(in, t, k.round, int(s.lead))
	if settled {
		won := k.own.victories.Or(victories(margin), t, margin)
		lost := k.own.victories.Or(victories(-margin), t, -margin)
		*s = score{mine: s.mine + int8(won), theirs: s.theirs + int8(lost)}
	}
	return settled
}

// work plays the maneuver, and reports whether it forfeited the round.
func (k *contest) work(s *score, in *invokeState, t *rules.Table) bool {
	margin, settled := k.roll(in, t, k.maneuver, 0)
	switch {
	case !settled:
		return false
	case margin < 0:
		s.theirs++
		s.part = opening
		return true
	case margin >= spin:
		in.free += 2
	default:
		in.free++
	}
	s.part = contesting
	return false
}

// victories is what one side takes from a round, by its margin.
func victories(margin int) int {
	switch {
	case margin >= spin:
		return 2
	case margin > 0:
		return 1
	default:
		return 0
	}
}
