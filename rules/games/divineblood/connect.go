package divineblood

import (
	"slices"

	"portent/rules"
)

const (
	connectDifficulty = 4
	boostBonus        = 2
)

// mortalParams are for casters who must connect.
var mortalParams = []rules.Param{
	rules.IntParam("white_magic", "White Magic advantages", 0, 0, 3,
		"Added to the connection roll for a White Magic spell: 1 for Specialist, 2 for Expertise, 3 for both.", rules.Skill),
	rules.BoolParam("avatar", "Avatar or apprentice", "You pay a Fate Point to connect through your patron, with no roll and no time spent."),
	rules.EnumParam("failed_connection", "A failed connection", options("push", "pushes through for 1 stress", "lose", "ends the attempt"),
		"The text allows either.", rules.Ruling.Mark),
}

var avatarRounds = rules.IntParam("avatar_rounds", "Free rounds through a patron", 1, 0, 30,
	"How long an avatar or apprentice who skips the roll stays connected without stress. The default is that of a tie.", rules.Ruling.Mark)

var connectParams = slices.Concat([]rules.Param{
	rules.BoolParam("connected", "God or Demon", "You are always connected: there is no connection roll, and time never costs stress."),
	rules.IntParam("connect_bonus", "Connection bonus", 0, -20, 30, "Added to the connection roll alone, if there is one."),
}, mortalParams, []rules.Param{avatarRounds})

var connectNotes = []rules.Note{
	{Source: rules.FromText, Text: "Connecting is a roll against 4. It takes a round, and that round and one more for each point over are free. " +
		"Each round after them is 1 stress. Spin also gives a +2 boost."},
	{Source: rules.Ruling, Text: "A failed connection pushes through for 1 stress, with only its own round free."},
}

var patronChoice = rules.Choice{Name: "Connect through your patron?", Options: options("patron", "pay a Fate Point and skip the roll", "connect", "roll to connect")}

// A mindscape is where spells are found, and the caster's way into it.
type mindscape struct {
	*aspects
	connection     *check
	native, avatar bool
	pushes         bool  // through a failed connection
	avatarRounds   int16 // free
}

func newMindscape(c *casting, v rules.Setup) (mindscape, error) {
	m := mindscape{
		aspects: &c.aspects, native: v.Bool("connected"), avatar: v.Bool("avatar"),
		pushes: v.Text("failed_connection") == "push", avatarRounds: int16(v.Int("avatar_rounds")),
		connection: c.against("Connection", c.rank+v.Int("connect_bonus")+v.Int("white_magic"), connectDifficulty, asHighAsCanBe),
	}
	if err := onlyIf(!m.native, v, mortalParams, rules.Messagef("a caster who must connect: %v", rules.Set("connected", "false"))); err != nil {
		return m, err
	}
	return m, onlyIf(m.avatar, v, []rules.Param{avatarRounds}, rules.AnyOf("avatar", "true"))
}

// explain states what connecting assumes, its habit, and the settings that do nothing.
func (m *mindscape) explain(p *rules.Process) {
	canFail := m.connection.baseMargin+m.worst[yours] < 0
	switch {
	case m.native:
		p.IdleIf(true, rules.Messagef("a caster who must connect: %v", rules.Set("connected", "false")), "connect_bonus")
	case m.avatar:
		addHabit(p, "You pay to connect through your patron.")
		p.Assume("A connection through a patron is free of stress up to round %d%v.", m.avatarRounds, rules.See("avatar_rounds"))
		p.IdleIf(true, rules.Messagef("a connection roll, which by habit %v skips", rules.Set("avatar", "true")), "connect_bonus", "white_magic",
			"failed_connection")
	case canFail && m.pushes:
		p.Assume("A failed connection pushes through for 1 stress%v.", rules.See("failed_connection"))
	}
	p.IdleIf(!canFail, rules.Messagef("a connection roll that can fail"), "failed_connection")
}

// A visit is the state of a stay in a mindscape.
type visit struct {
	freeRounds, stress int16
	inside, shutOut    bool
	paid, boost        bool // a Fate Point bought the way in; a boost is held
}

func (m *mindscape) visit() visit { return visit{inside: m.native} }

func (w *visit) costs(worked bool) costs {
	return costs{worked: worked, stress: int(w.stress), fate: rules.Count(w.paid)}
}

// connect plays one step of connecting, and reports whether that ended a round.
func (m *mindscape) connect(w *visit, s *invokeState, t *rules.Table) bool {
	if m.avatar && !s.open && t.Choose(&patronChoice, 0) == 0 {
		*w = visit{inside: true, paid: true, freeRounds: m.avatarRounds}
		return false
	}
	margin, settled := m.roll(s, t, m.connection, 0)
	switch {
	case !settled:
	case m.own.connection != nil:
		*w = m.own.connection.Play(t, margin)
	case margin >= 0:
		*w = visit{inside: true, freeRounds: int16(margin), boost: margin >= spin}
	case m.pushes:
		*w = visit{inside: true, stress: 1}
	default:
		*w = visit{shutOut: true}
	}
	return settled
}

// stay passes rounds in the mindscape. Each that is not free is 1 stress.
func (m *mindscape) stay(w *visit, rounds int) {
	free := min(w.freeRounds, int16(rounds))
	w.freeRounds -= free
	if !m.native {
		w.stress += int16(rounds) - free
	}
}

// visitFacts puts how long the stay is still free before other facts.
func (m *mindscape) visitFacts(w visit, s invokeState, facts ...rules.Fact) []rules.Fact {
	if !w.inside {
		return m.facts(s)
	}
	if !m.native {
		facts = slices.Insert(facts, 0, rules.Fact{Name: "free rounds left", Value: int(w.freeRounds)})
	}
	return m.facts(s, facts...)
}
