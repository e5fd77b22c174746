package divineblood

import (
	"fmt"
	"slices"

	"portent/rules"
)

var focus = &rules.Mechanic{
	Name:  "divineblood.focus",
	Title: "A Focused Control",
	Summary: "You take several rounds over a great effect, in a contest against your own power. " +
		"Win, and it goes off at no cost; lose or be distracted, and it lashes back.",
	Params: castingParams(slices.Concat([]rules.Param{
		rank("resist", "Resisting Ability", 2, "The rank that you roll against a backlash: Endurance, Willpower or a psychic Ability.", rules.Skill),
		rank("willpower", "Willpower", 2, "Rolled to keep your focus through a distraction or a wound.", rules.Skill),
		rules.IntParam("distraction", "Distraction", 0, 0, 20, "The difficulty of a Willpower roll before every round. 0 is no distraction."),
		rules.IntParam("wound", "Wound", 0, 0, 30,
			"The stress of one hit that you take while focusing, and so the difficulty of one more Willpower roll. 0 is no hit."),
		rules.IntParam("wound_round", "Round of the wound", 2, 1, 20, "The round before which that hit lands."),
		rules.BoolParam("share_backlash", "Share a backlash",
			"You keep a Fate Point ready to halve a backlash, and the rest strikes those around you.", rules.Lever),
		rules.BoolParam("backlash_grows", "Backlash grows", "A backlash is 1 stronger for each round after the first.", rules.On, rules.Ruling.Mark),
		rules.BoolParam("fate_per_round", "A Fate Point a round", "Each round of focusing costs a Fate Point.", rules.Ruling.Mark,
			because("The text says so in passing, but its example pays none.")),
		rules.BoolParam("rote_in_contests", "Rotes count in contests",
			"What a rote or a specialization does to activation rolls, it does to contest rolls too.", rules.Ruling.Mark),
	}, circleParams, scoreParams), sourceParams, contestSpellParams(), "difficulty", "bonus", "resist", "fate"),
	Measures: castingMeasures(
		outcomes("Whether you master the power.",
			rules.Label{Name: "success", Success: true}, rules.Label{Name: "backlash", Worst: true}),
		rules.Measure{Name: "rounds", Title: "rounds", One: "round", Help: "Rounds spent focusing, with the one in which the focus breaks."},
		rules.Measure{Name: "spill", Title: "spilled attack rank", Help: "The rank of the attack on everyone nearby when a backlash is shared: your Ability plus the stress shed. Otherwise 0."},
	),
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "The power opposes you at a quarter of its difficulty, rounded up."},
		{Source: rules.Ruling, Text: "A distraction calls for a Willpower roll before every round. A failure breaks the focus, and that round counts."},
		{Source: rules.FromText, Text: "A hit taken while focusing calls for a Willpower roll against its stress. The hit's own stress is not in these figures."},
		{Source: rules.Ruling, Text: "A backlash attacks at the opposing rank, and its margin over your resisting roll is stress. " +
			"The text rates it by a running total, which a contest does not have, so it grows by 1 a round instead."},
		{Source: rules.Ruling, Text: "You choose whether to share a backlash once its stress is known, so the Fate Point is paid only against 2 or more. You keep half, rounded up."},
		circleNote,
		{Source: rules.LeftOut, Text: "The Willpower roll for a consequence caused by a focus roll, since no roll of a contest deals stress."},
	},
	Works:     powerGoesOff,
	Dangers:   castingDangers(rules.Danger{Name: "spilled", Title: "a backlash spilled on those around you", Ask: "spill > 0", Dire: true, Price: 2}),
	Headlines: []rules.Figure{{Title: "Success", Ask: "success"}, meanStress, anyConsequence, {Title: "Mean rounds", Ask: "rounds"}},
	Charts:    []rules.Chart{successCurve, stressBars, consequenceOdds},
	Cost:      "stress",
	Between:   between,
	Parts:     castingParts(opposingPart, victoriesPart, backlashPart, stretchPart),
	Build:     instant(buildFocus),
}

// The outcomes of a focus.
const (
	mastered = iota
	lashedBack
)

var shareChoice = rules.Choice{Name: "Share the backlash?", Options: options("bear", "take it all", "share", "pay a Fate Point to halve it")}

type focusRule struct {
	casting
	contest                      contest
	distraction, wound, backlash *check // the first two are nil if there is none
	woundRound                   int16
	ability                      int
	grows, shares, paysByRound   bool
}

func buildFocus(c casting, v rules.Setup) (*rules.Process, error) {
	r := &focusRule{
		casting: c, woundRound: int16(v.Int("wound_round")), ability: v.Int("ability"),
		grows: v.Bool("backlash_grows"), shares: v.Bool("share_backlash"), paysByRound: v.Bool("fate_per_round"),
	}
	rank := c.rank
	if v.Bool("rote_in_contests") {
		rank += c.activationBonus
	}
	var err error
	if r.contest, err = newContest(&r.casting, v, rank, c.spell.difficulty); err != nil {
		return nil, err
	}
	if n := v.Int("distraction"); n > 0 {
		r.distraction = r.against("Distraction", v.Int("willpower"), n, toPass)
	}
	if n := v.Int("wound"); n > 0 {
		r.wound = r.against("Wound", v.Int("willpower"), n, toPass)
	}
	r.backlash = r.versus("Backlash", v.Int("resist"), r.contest.opposition, goal{aims: []int{0}, shortfallHurts: true})
	if r.grows || r.own.backlash != nil {
		r.backlash.toldAsDice(fmt.Sprintf("Backlash roll at %+d against its rank", v.Int("resist")), shiftedBy{theirRank: backlashFact})
	}
	p := process(&r.casting, r, v)
	r.explain(p, v)
	return p, nil
}

// explain states what a focus assumes, its habit, and the settings that do nothing.
func (r *focusRule) explain(p *rules.Process, v rules.Setup) {
	r.contest.explain(p)
	switch {
	case r.shares:
		addHabit(p, "You share any backlash of 2 stress or more.")
	case r.fate > 0:
		addHabit(p, "You never share a backlash.")
	}
	if r.grows {
		p.Assume("A backlash attacks at %+d, and 1 more for each round after the first%v.", r.contest.opposition, rules.See("backlash_grows"))
	}
	if played := r.contest.played; played > 0 && !v.Has("rounds_played") {
		p.Assume("This is round %d%v, the earliest that has this score.", played+1, rules.See("rounds_played"))
	}
	p.IdleIf(r.wound != nil && int(r.woundRound) <= r.contest.played, rules.Messagef("a %v that is still to come", rules.Named("wound_round")), "wound")
	if r.distraction != nil {
		p.Assume("The distraction calls for a roll of your Willpower, %+d%v, before every round.", v.Int("willpower"), rules.See("willpower"))
	}
	if r.wound != nil && int(r.woundRound) > r.contest.played {
		p.Assume("The wound lands before round %d%v, and your Willpower is %+d. Its own stress is not counted.",
			r.woundRound, rules.See("wound_round"), v.Int("willpower"))
	}
	p.IdleIf(r.distraction == nil && r.wound == nil, rules.Messagef("a %v or a %v", rules.Named("distraction"), rules.Named("wound")), "willpower")
	p.IdleIf(r.wound == nil, rules.Messagef("a %v", rules.Named("wound")), "wound_round")
	p.IdleIf(r.activationBonus == 0, rules.Messagef("a %v whose rote, or a %v, changes activation rolls", rules.Named("source"), rules.Named("specialization")),
		"rote_in_contests")
	if !v.Bool("rote_in_contests") {
		needs := rules.AnyOf("rote_in_contests", "true")
		p.IdleIf(true, needs, "specialization")
		p.IdleIf(!channeled(v), needs, "rote")
		p.IdleIf(v.Bool("rote"), needs, "indiscriminate")
		p.IdleIf(!sourceCanAddDifficulty(v, r.spell.application), rules.Messagef("%v, or a spell that it makes harder", needs), "source")
	}
}
