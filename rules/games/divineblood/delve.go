package divineblood

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/house"
)

// capacities are the total difficulty of delved spells that a magus can hold, for each rank of Ability.
var capacities = map[string]int{"none": 4, "adept": 5, "master": 6}

var delve = &rules.Mechanic{
	Name:    "divineblood.delve",
	Title:   "Delving for a spell",
	Summary: "You connect to a mindscape and hunt for a spell that you never learned, in a contest of an hour a roll.",
	Params: castingParams(slices.Concat([]rules.Param{
		rules.BoolParam("doubled", "Difficulty doubled", "The difficulty is doubled before it is quartered.", rules.Ruling.Mark,
			because("The text's example does so, but its rule does not.")),
		rules.BoolParam("hurried", "Hurried", "Each roll takes ten minutes, not an hour, and the spell has a +2 boost against you.", rules.Lever),
		rules.EnumParam("delving_advantage", "Delving advantage", options("none", "none", "adept", "Delving Adept", "master", "Delving Master"),
			"You can hold delved spells whose difficulties total 4 times your Ability, or 5 times as an Adept and 6 as a Master."),
		rules.IntParam("already_held", "Already held", 0, 0, 6*maxRank, "The total difficulty of the delved spells that you hold now."),
		rules.OptionalIntParam("free_rounds", "Free rounds left", "none", 0, 30, "For a delve under way: the rounds that you can still stay without stress."),
	}, connectParams, circleParams, scoreParams), nil, contestSpellParams(), "difficulty", "bonus", "connected", "hurried"),
	Measures: castingMeasures(
		outcomes("Whether you find the spell.", rules.Label{Name: "success", Success: true}, rules.Label{Name: "failure", Worst: true}),
		rules.Measure{Name: "rolls", Title: "rolls", One: "roll", Tally: true, Help: "Rounds of the contest, plus the connection, from here on."},
		rules.Measure{Name: "minutes", Title: "minutes", One: "minute", Tally: true, Help: "The time taken from here on."},
		rules.Measure{Name: "room", Title: "room left", Help: "Your capacity left once this spell is added. Below 0 you cannot hold it, and must cast it at once."},
	),
	Notes: slices.Concat(connectNotes, []rules.Note{
		{Source: rules.FromText, Text: "Here a round is one roll of the delve, however long it takes."},
		{Source: rules.Ruling, Text: "The spell opposes you at a quarter of its difficulty, rounded up. Your boost goes on the first contest roll, and so does the spell's if you hurry."},
		circleNote,
		{Source: rules.LeftOut, Text: "An extreme hurry, since the text gives it no shorter time and its free invoke is the same +2. The cost of losing is the GM's to invent."},
	}),
	Works:   rules.Figure{Title: "You find the spell", Ask: "success"},
	Dangers: castingDangers(),
	Headlines: []rules.Figure{
		{Title: "Found", Ask: "success"}, meanStress, {Title: "Mean minutes", Ask: "minutes"}, {Title: "Found and can be held", Ask: "success and room >= 0"},
	},
	Charts:  []rules.Chart{successCurve, {Kind: rules.Distribution, Figure: "rolls"}, stressBars},
	Cost:    "stress",
	Between: between,
	Parts:   castingParts(connectionPart, opposingPart, victoriesPart, capacityPart),
	Build:   instant(buildDelve),
}

// The outcomes of a delve.
const (
	found = iota
	notFound
)

type delveRule struct {
	casting
	mindscape mindscape
	contest   contest
	handicap  int8 // on the first contest roll
	pace      int  // minutes a roll
	room      int
	entry     visit
}

func buildDelve(c casting, v rules.Setup) (*rules.Process, error) {
	capacity, holding := house.Int(v, capacityPart).Fixed(v.Int("ability")*capacities[v.Text("delving_advantage")]), v.Int("already_held")
	if holding > capacity {
		return nil, rules.Refuse("already_held", "is %d, but this magus can hold %d at most", holding, capacity)
	}
	r := &delveRule{casting: c, pace: 60, room: capacity - holding - c.spell.difficulty}
	if v.Bool("hurried") {
		r.pace, r.handicap = 10, boostBonus
	}
	var err error
	if r.mindscape, err = newMindscape(&r.casting, v); err != nil {
		return nil, err
	}
	difficulty := c.spell.difficulty
	if v.Bool("doubled") {
		difficulty *= 2
	}
	if r.contest, err = newContest(&r.casting, v, c.rank, difficulty); err != nil {
		return nil, err
	}
	if r.entry = r.mindscape.visit(); r.contest.played > 0 || v.Has("free_rounds") {
		r.entry = visit{inside: true, freeRounds: int16(v.Int("free_rounds"))}
	}
	if r.contest.played > 0 {
		r.handicap = 0
	}
	if !r.entry.inside || r.handicap != 0 {
		r.contest.round.toldAsDice(fmt.Sprintf("Contest roll at %+d, with any boost, against %+d", c.rank, r.contest.opposition), shiftedBy{added: boostFact})
	}
	if r.room < 0 {
		r.spell.remark("It is more than you can hold, so you must cast it at once.")
	}
	p := process(&r.casting, r, v)
	if r.entry.inside && !r.mindscape.native {
		p.Assume("You are connected, with %d more rounds free of stress%v and no boost.", r.entry.freeRounds, rules.See("free_rounds"))
		p.IdleIf(true, rules.Messagef("a delve that has not begun"), "connect_bonus", "white_magic", "avatar", "avatar_rounds", "failed_connection")
	} else {
		r.mindscape.explain(p)
	}
	p.IdleIf(r.mindscape.native, rules.Messagef("a caster whom time costs stress: %v", rules.Set("connected", "false")), "free_rounds")
	r.contest.explain(p)
	p.Assume("Whatever the GM makes a lost contest cost is not counted.")
	p.IdleIf(r.mindscape.native, rules.Messagef("a caster whom time costs stress: %v", rules.Set("connected", "false")), "stress_track")
	return p, nil
}

type delveState struct {
	invokeState
	visit
	score
}

func (r *delveRule) Start() delveState {
	s := delveState{r.startInvokes(), r.entry, r.contest.entry}
	s.lead = -r.handicap
	return s
}

func (r *delveRule) Facts(s delveState) []rules.Fact {
	facts := []rules.Fact{
		{Name: "stress so far", Value: int(s.stress)},
		{Name: boostFact, Value: int(s.lead), Text: fmt.Sprintf("%+d", s.lead)},
	}
	return r.mindscape.visitFacts(s.visit, s.invokeState, append(facts, s.standing()...)...)
}

func (r *delveRule) Step(s *delveState, t *rules.Table) rules.Status {
	switch {
	case !s.inside:
		if r.mindscape.connect(&s.visit, &s.invokeState, t) {
			r.countRoll(t)
		}
		if s.boost {
			s.boost, s.lead = false, s.lead+boostBonus
		}
	case r.contest.play(&s.score, &s.invokeState, t):
		r.mindscape.stay(&s.visit, 1)
		r.countRoll(t)
	}
	outcome := found
	switch {
	case s.won():
	case s.lost(), s.shutOut:
		outcome = notFound
	default:
		return rules.Next
	}
	t.Set("room", r.room)
	return r.end(t, &s.invokeState, outcome, s.costs(s.won()))
}

func (r *delveRule) countRoll(t *rules.Table) {
	t.Add("rolls", 1)
	t.Add("minutes", r.pace)
}
