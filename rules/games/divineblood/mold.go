package divineblood

import (
	"portent/rules"
	"portent/rules/core/house"
)

var mold = &rules.Mechanic{
	Name:    "divineblood.mold",
	Title:   "Molding an object or a minion",
	Summary: "One activation shapes the thing, and spin makes it exceptional. A channeler must then roll each round to hold it together.",
	Params: castingParams([]rules.Param{
		rules.IntParam("upkeep_rounds", "Rounds of upkeep", 0, 0, 30, "Channeling: how many more rounds the creation must last. Each takes a roll."),
	}, sourceParams, spellParams("mold", "minion"), "application", "complexity", "size", "source"),
	Measures: castingMeasures(
		outcomes("How the creation turns out.",
			rules.Label{Name: "exceptional", Text: "exceptional, for +1", Success: true},
			rules.Label{Name: "clean", Success: true},
			rules.Label{Name: "tied", Text: "tied, with a boost against you", Success: true},
			rules.Label{Name: "strained", Success: true},
			rules.Label{Name: "dissipated", Text: "dissipated too soon"}, fizzledLabel),
		rules.Measure{Name: "kept", Title: "rounds kept up", One: "round kept up", Help: "Upkeep rolls passed."},
	),
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "With spin a creation gives +1 to the rolls that it was made for. On a tie it is made, but a boost is held against you."},
		{Source: rules.Ruling, Text: "A minion is read on the same table as an object."},
		{Source: rules.Ruling, Text: "A channeler's upkeep is an activation roll against half the difficulty, rounded up. A failure ends the creation, and deals no stress."},
		{Source: rules.LeftOut, Text: "What a minion does once made, since it acts as a character of its own."},
	},
	Works: rules.Figure{Title: "It is made to last", Ask: "success"},
	Dangers: castingDangers(
		rules.Danger{Name: "tied", Title: "a boost held against you", Ask: "outcome == tied"},
		rules.Danger{Name: "dissipated", Title: "dissipated too soon", Ask: "outcome == dissipated"}),
	Headlines: []rules.Figure{{Title: "Success", Ask: "success"}, meanStress, {Title: "Exceptional", Ask: "outcome == exceptional"}, anyConsequence},
	Charts:    []rules.Chart{outcomeStack, stressBars},
	Cost:      "stress",
	Between:   between,
	Parts:     castingParts(activationPart, upkeepPart, stretchPart),
	Build:     instant(buildMold),
}

// The outcomes of molding.
const (
	exceptional int16 = iota
	wellMade
	tied
	madeWithStrain
	dissipated
	moldFizzled
	unmade // not an outcome: the activation is still to come
)

type moldRule struct {
	casting
	upkeep *check
	rounds int16
}

func buildMold(c casting, v rules.Setup) (*rules.Process, error) {
	r := &moldRule{casting: c, rounds: int16(v.Int("upkeep_rounds"))}
	if r.rounds > 0 && !channeled(v) {
		return nil, rules.Refuse("upkeep_rounds", "needs %v; other creations last without rolls", rules.Set("source", "channeling"))
	}
	r.setActivation("Activation", goal{aims: []int{1}, enough: spin, shortfallHurts: true})
	difficulty := house.Int(v, upkeepPart).Fixed(upkeepDifficulty(c.spell.difficulty), c.spell.difficulty)
	r.upkeep = r.against("Upkeep", c.rank+c.activationBonus, difficulty, toPass)
	p := process(&r.casting, r, v)
	if channeled(v) && r.rounds == 0 {
		p.Assume("It need not last past this round%v. Each round more takes a roll.", rules.See("upkeep_rounds"))
	}
	return p, nil
}

// upkeepDifficulty is what a channeler rolls against each round to hold a creation together.
func upkeepDifficulty(difficulty int) int { return divideUp(difficulty, 2) }

type moldState struct {
	invokeState
	outcome, stress, kept int16
}

func (r *moldRule) Start() moldState {
	return moldState{invokeState: r.startInvokes(), outcome: unmade}
}

func (r *moldRule) Facts(s moldState) []rules.Fact {
	if s.outcome == unmade {
		return r.facts(s.invokeState)
	}
	return r.facts(s.invokeState, rules.Fact{Name: "rounds left", Value: int(r.rounds - s.kept)})
}

func (r *moldRule) Step(s *moldState, t *rules.Table) rules.Status {
	if s.outcome == unmade {
		r.shape(s, t)
	} else {
		r.keepUp(s, t)
	}
	standing := s.outcome != dissipated && s.outcome != moldFizzled
	if s.outcome == unmade || standing && s.kept < r.rounds {
		return rules.Next
	}
	t.Set("kept", int(s.kept))
	return r.end(t, &s.invokeState, int(s.outcome), costs{worked: s.outcome != moldFizzled, stress: int(s.stress)})
}

func (r *moldRule) keepUp(s *moldState, t *rules.Table) {
	switch margin, settled := r.roll(&s.invokeState, t, r.upkeep, 0); {
	case !settled:
	case margin < 0:
		s.outcome = dissipated
	default:
		s.kept++
	}
}

func (r *moldRule) shape(s *moldState, t *rules.Table) {
	margin, settled := r.roll(&s.invokeState, t, r.activation, 0)
	if !settled {
		return
	}
	power, stress := r.power(margin, t)
	switch s.stress = int16(stress); {
	case power == fizzled:
		s.outcome = moldFizzled
	case power == strained:
		s.outcome = madeWithStrain
	case margin >= spin:
		s.outcome = exceptional
	case margin == 0:
		s.outcome = tied
	default:
		s.outcome = wellMade
	}
}
