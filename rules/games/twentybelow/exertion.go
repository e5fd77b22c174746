package twentybelow

import (
	"portent/rules"
	"portent/rules/core/dice"
)

// The outcomes of an exertion.
const (
	endured = iota
	collapsed
)

// Exertion is a sustained effort.
var Exertion = &rules.Mechanic{
	Name:    "twentybelow.exertion",
	Title:   "A sustained exertion",
	Summary: "A forced march, a held breath or the like, kept up past what Stamina gives for free.",
	Params: []rules.Param{
		staminaParam.With(rules.Main, help("The units of time that need no roll.")),
		rules.IntParam("water", "Water", 5, 1, maxStat, "The Element rolled for each further unit.", rules.Main, rules.Skill),
		rules.IntParam("difficulty", "Difficulty", 5, 0, 10, "That of the first roll: 0 is the hardest, 10 the easiest.", rules.Main, rules.Ruling.Mark),
		rules.IntParam("units", "Units of time", 8, 1, 100, "The rounds, minutes or hours to last.", rules.Main),
		exhaustedParam,
	},
	Measures: []rules.Measure{
		{Name: rules.Outcome, Title: "outcome", Help: "Whether the character lasted.", Labels: []rules.Label{
			endured:   {Name: "endured", Success: true},
			collapsed: {Name: "collapsed", Text: "collapse", Worst: true, Price: 20},
		}},
		{Name: "exhausted", Level: true, Title: "levels of Exhausted", One: "level of Exhausted", Help: "The level at the end; 5 is unconscious.", Price: 1},
		{Name: "lasted", Title: "units lasted", One: "unit lasted", Help: "The units of time finished, not counting the one collapsed in."},
	},
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "The first Stamina units are free. Each further one is a roll of Water, at a Difficulty 1 " +
			"lower than the last, and a failure is a level of Exhausted."},
		{Source: rules.Ruling, Text: "The first roll's Difficulty is yours to set, and it never drops below 0. These rolls are physical, so " +
			"they have Disadvantage from Exhausted 1."},
		{Source: rules.Ruling, Text: "Advice counts a level of Exhausted as costing 1, and a collapse 20."},
		{Source: rules.LeftOut, Text: "Fate Tokens earned or spent on the way: the figures are for a character who endures unaided."},
	},
	Works: rules.Figure{Title: "You last it out", Ask: "success"},
	Headlines: []rules.Figure{
		{Title: "Endures", Ask: "success"},
		{Title: "Mean Exhausted", Ask: "exhausted"},
		{Title: "Mean units", Ask: "lasted"},
	},
	Charts:  []rules.Chart{{Kind: rules.Curve, Figure: "success"}, {Kind: rules.Distribution, Figure: "exhausted"}},
	Cost:    "exhausted",
	Between: betweenExertions,
	Parts:   []*rules.Part{corePart, outcomePart, edgePart},
	Build:   buildExertion,
}

type exertion struct {
	free, units, exhausted int
	checks                 [][collapseAt]*dice.Roll[bool] // by the rolls made so far, where the last repeats, and then by Exhausted
}

type exertionState struct{ lasted, exhausted uint8 }

func buildExertion(v rules.Setup) (*rules.Process, error) {
	e := &exertion{free: min(v.Int("stamina"), v.Int("units")), units: v.Int("units"), exhausted: v.Int("exhausted")}
	own := readHouseRule(v)
	for difficulty := v.Int("difficulty"); difficulty >= 0; difficulty-- {
		var rolls [collapseAt]*dice.Roll[bool]
		for exhausted := range rolls {
			rolls[exhausted] = check{name: "Water roll", target: v.Int("water") + difficulty, edge: own.edgeAt(exhausted, true)}.roll(own)
		}
		e.checks = append(e.checks, rolls)
	}
	p := rules.NewProcess[exertionState](e)
	p.IdleIf(e.units == e.free, rules.Messagef("more %v than %v gives for free", rules.Named("units"), rules.Named("stamina")), "water", "difficulty")
	return p, nil
}

func (e *exertion) Start() exertionState { return exertionState{uint8(e.free), uint8(e.exhausted)} }

func (e *exertion) Step(s *exertionState, t *rules.Table) rules.Status {
	if int(s.lasted) < e.units {
		made := min(int(s.lasted)-e.free, len(e.checks)-1)
		if !e.checks[made][s.exhausted].Throw(t) {
			s.exhausted++
		}
		if s.exhausted == collapseAt {
			return s.end(collapsed, t)
		}
		s.lasted++
	}
	if int(s.lasted) == e.units {
		return s.end(endured, t)
	}
	return rules.Next
}

func (s *exertionState) end(outcome int, t *rules.Table) rules.Status {
	t.Set(rules.Outcome, outcome)
	t.Set("exhausted", int(s.exhausted))
	t.Set("lasted", int(s.lasted))
	return t.End()
}

func (e *exertion) Facts(s exertionState) []rules.Fact {
	return []rules.Fact{{Name: "units left", Value: e.units - int(s.lasted)}, {Name: "Exhausted", Value: int(s.exhausted)}}
}
