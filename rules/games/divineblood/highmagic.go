package divineblood

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/house"
)

var (
	patronDifficulty     = map[string]int{"own": 0, "common": 4, "uncommon": 6, "obscure": 8}
	conjurationModifiers = map[string]int{"delved": 2, "newly_learned": 2, "reference": -1, "frequent": -2}
)

var attemptsParam = rules.IntParam("attempts", "Conjuration attempts", 3, 1, 20, "How many conjuration rolls you may make, if failures are retried.", rules.Lever)

var ashvatthaParams = []rules.Param{
	rules.BoolParam("ashvattha_citizen", "Ashvattha Citizen", "For a God or Demon casting White Magic: the casting deals 1 less stress."),
	rules.BoolParam("ashvattha_native", "Ashvattha Native", "For a God or Demon casting White Magic: each consequence absorbs 1 more stress."),
}

var highMagicParams = slices.Concat([]rules.Param{
	rules.EnumParam("patron", "Whose spell", options(
		"common", "a common God or Demon", "own", "your own patron", "uncommon", "an uncommon one", "obscure", "an obscure one",
	), "Sets the conjuration's difficulty: 0 for your own patron, then 4, 6 and 8."),
	rules.BoolParam("delved", "Delved spell", "+2 to the conjuration's difficulty."),
	rules.BoolParam("newly_learned", "Newly learned", "+2 to the conjuration's difficulty."),
	rules.BoolParam("reference", "Using a grimoire", "-1 to the conjuration's difficulty.", rules.LeverTaking("a grimoire with the spell")),
	rules.BoolParam("frequent", "Often cast", "-2 to the conjuration's difficulty."),
	attemptsParam,
	rules.EnumParam("failed_conjuration", "A failed conjuration", options(
		"retry", "can be tried again", "lose", "loses the spell", "major_cost", "goes on, for its shortfall plus 1 in stress",
	), "The text offers outright failure or a major cost, and names no cost.", rules.Ruling.Mark),
	rules.EnumParam("failed_incantation", "A failed incantation", options(
		"stress", "deals its shortfall as stress", "delay", "takes a round more for each point short",
	), "Under the floor, it fizzles and deals its stress either way.", rules.Ruling.Mark),
	rules.IntParam("black_magic", "Black Magic advantages", 0, 0, 3,
		"Added to the incantation of a Black Magic spell: 1 for Specialist, 2 for Expertise, 3 for both.", rules.Skill),
}, connectParams, ashvatthaParams)

var highMagicNotes = slices.Concat(connectNotes, []rules.Note{
	{Source: rules.Ruling, Text: "By habit the boost goes on a conjuration that it lifts to a tie or better, and otherwise on the incantation. A tied conjuration costs 1 stress."},
	{Source: rules.FromText, Text: "A conjuration with spin carries its whole margin to the incantation. If that alone meets the spell's difficulty, the spell is cast at once."},
	{Source: rules.Ruling, Text: "The Black Magic advantages help rolls of invocation, which is not one of the three steps. They are taken to mean the incantation."},
	{Source: rules.LeftOut, Text: "Further spells on the same connection. For one with free rounds to spare, set connected."},
})

var roundsMeasure = rules.Measure{Name: "rounds", Title: "rounds", One: "round", Tally: true, Help: "Rounds taken, at one a roll."}

var highMagic = &rules.Mechanic{
	Name:  "divineblood.high_magic",
	Title: "A High Magic spell",
	Summary: "You borrow an Immortal's spell in three rolls: connect to the mindscape, conjure the patron, and incant. " +
		"Every round past your welcome costs stress.",
	Params: castingParams(highMagicParams, nil, spellParams(), "patron", "difficulty", "bonus", "connected"),
	Measures: castingMeasures(
		outcomes("Whether the spell is found and cast.",
			rules.Label{Name: "cast", Success: true}, rules.Label{Name: "fizzled"}, rules.Label{Name: "lost", Text: "never found"}),
		roundsMeasure,
	),
	Notes: append(slices.Clone(highMagicNotes), rules.Note{Source: rules.LeftOut,
		Text: "The roll that puts the spell to use, which takes the Ability that suits the effect and not Sensitive. For an attack, use “A High Magic attack”."}),
	Works:     rules.Figure{Title: "The spell is cast", Ask: "success"},
	Dangers:   castingDangers(rules.Danger{Name: "fizzled", Title: "a fizzle", Ask: "outcome == fizzled"}),
	Headlines: []rules.Figure{{Title: "Cast", Ask: "success"}, meanStress, anyConsequence, {Title: "Mean rounds", Ask: "rounds"}},
	Charts:    []rules.Chart{successCurve, stressBars, {Kind: rules.Distribution, Figure: "rounds"}},
	Cost:      "stress",
	Between:   between,
	Parts:     castingParts(connectionPart, conjurationPart, activationPart),
	Build:     instant(buildHighMagic),
}

func buildHighMagic(c casting, v rules.Setup) (*rules.Process, error) {
	r, err := newHighMagic(c, v)
	if err != nil {
		return nil, err
	}
	p := process(&r.casting, r, v)
	r.explain(p)
	return p, nil
}

func newHighMagic(c casting, v rules.Setup) (*highMagicRule, error) {
	r := &highMagicRule{
		casting: c, attempts: int16(v.Int("attempts")), relief: int16(v.Int("ashvattha_citizen")),
		atMajorCost: v.Text("failed_conjuration") == "major_cost", delays: v.Text("failed_incantation") == "delay",
	}
	var err error
	if r.mindscape, err = newMindscape(&r.casting, v); err != nil {
		return nil, err
	}
	if err := onlyIf(v.Bool("connected"), v, ashvatthaParams, rules.Messagef("a God or Demon: %v", rules.Set("connected", "true"))); err != nil {
		return nil, err
	}
	if v.Int("black_magic") > 0 && v.Int("white_magic")+v.Int("ashvattha_citizen")+v.Int("ashvattha_native") > 0 {
		return nil, rules.Invalid("black_magic", "a spell is Black or White Magic, so %v cannot go with %v, %v or %v",
			rules.Named("black_magic"), rules.Named("white_magic"), rules.Named("ashvattha_citizen"), rules.Named("ashvattha_native"))
	}
	if v.Text("failed_conjuration") != "retry" {
		if r.attempts > 1 && changed(v, attemptsParam) {
			return nil, rules.Invalid("attempts", "more %v than one need %v", rules.Named("attempts"), rules.Set("failed_conjuration", "retry"))
		}
		r.attempts = 1
	}
	r.conjuration = r.against("Conjuration", c.rank, conjurationDifficulty(v), asHighAsCanBe)
	r.setActivation("Incantation", toActivate)
	r.activation.toldAsDice(fmt.Sprintf("Incantation roll at %+d, plus what is carried, against %d", r.rank+r.activationBonus, r.spell.difficulty),
		shiftedBy{added: carriedFact})
	r.conjuresWithBoost = !r.mindscape.native
	return r, nil
}

// conjurationDifficulty is that of finding the spell in its patron's mind.
func conjurationDifficulty(v rules.Setup) int {
	difficulty := patronDifficulty[v.Text("patron")]
	for name, change := range conjurationModifiers {
		if v.Bool(name) {
			difficulty += change
		}
	}
	return house.Int(v, conjurationPart).Fixed(difficulty)
}

// explain states what High Magic assumes, its habit, and the settings that do nothing.
func (r *highMagicRule) explain(p *rules.Process) {
	r.mindscape.explain(p)
	switch {
	case r.mindscape.native, r.mindscape.avatar:
	case r.forSpin:
		addHabit(p, "A boost from connecting goes on a conjuration that it rescues or lifts to spin, and otherwise on the incantation.")
	default:
		addHabit(p, "A boost from connecting goes on a conjuration that it rescues, and otherwise on the incantation.")
	}
	canFail := r.conjuration.baseMargin+r.worst[yours] < 0
	switch {
	case !canFail:
	case r.atMajorCost:
		p.Assume("A failed conjuration goes on, for its shortfall plus 1 in stress%v. A tied one costs 1.", rules.See("failed_conjuration"))
	case r.attempts > 1:
		addHabit(p, "You conjure again while attempts are left.")
		p.Assume("The spell is lost after %d failed conjurations%v. A tied one costs 1 stress.", r.attempts, rules.See("attempts"))
	default:
		p.Assume("One failed conjuration loses the spell. A tied one costs 1 stress.")
	}
	p.IdleIf(!canFail, rules.Messagef("a conjuration that can fail"), "attempts", "failed_conjuration")
	p.IdleIf(r.activation.baseMargin >= bestDice, rules.Messagef("an incantation that can fall short"), "failed_incantation")
}
