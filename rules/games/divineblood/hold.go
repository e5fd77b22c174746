package divineblood

import (
	"fmt"
	"slices"

	"portent/rules"
)

// holdDifficulty is that of keeping a delved spell after so many casts: 3 after the first, and 1 more after each.
func holdDifficulty(casts int16) int { return 2 + int(casts) }

var castsMadeParam = rules.OptionalIntParam("casts_made", "Casts made", "1", 1, 30, "The casts so far, with the one that you now roll for.")

var hold = &rules.Mechanic{
	Name:    "divineblood.hold",
	Title:   "Holding a delved spell",
	Summary: "After each cast of a delved spell you roll to keep it, against 3, then 4, then 5 and so on. How many casts will you get?",
	Params:  featuring(slices.Concat([]rules.Param{abilityParam, bonusParam, castsMadeParam}, invokeParams), "fate", "persistent_aspects"),
	Measures: []rules.Measure{
		{Name: "casts", Title: "casts", One: "cast", Help: "Casts before the spell slips away, the first included."},
		fateMeasure, freeMeasure,
	},
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "The roll is your Sensitive alone, so a bonus does not count on it."},
		{Source: rules.LeftOut, Text: "Losing the spell to sleep or the passing of a day, which takes no roll."},
	},
	Headlines: []rules.Figure{
		{Title: "Mean casts", Ask: "casts"}, {Title: "A second cast", Ask: "casts >= 2"}, {Title: "A fourth cast", Ask: "casts >= 4"},
	},
	Charts:  []rules.Chart{{Kind: rules.Curve, Figure: "casts"}, {Kind: rules.Distribution, Figure: "casts"}},
	Yield:   "casts",
	Between: rules.Between{Carries: invokeCarries},
	Parts:   []*rules.Part{dicePart, holdPart},
	Build: func(v rules.Setup) (*rules.Process, error) {
		r := &holdRule{aspects: readAspects(v), made: int16(v.IntOr("casts_made", 1))}
		r.holding = r.against("Holding", v.Int("ability"), 0, toPass).
			toldAsDice(fmt.Sprintf("Holding roll at %+d against the rising difficulty", v.Int("ability")), shiftedBy{})
		p := rules.NewProcess(r)
		r.explainInvokes(p)
		p.IdleIf(true, rules.Messagef("another kind of roll, since a spell is held with Ability alone"), "bonus")
		return p, nil
	},
}

type holdRule struct {
	aspects
	holding *check
	made    int16
}

type holdState struct {
	invokeState
	casts int16
}

func (r *holdRule) Start() holdState { return holdState{r.startInvokes(), r.made} }

func (r *holdRule) Facts(s holdState) []rules.Fact {
	difficulty := r.own.hold.Fixed(holdDifficulty(s.casts), int(s.casts))
	return r.facts(s.invokeState, rules.Fact{Name: "casts so far", Value: int(s.casts)}, rules.Fact{Name: "difficulty", Value: difficulty})
}

func (r *holdRule) Step(s *holdState, t *rules.Table) rules.Status {
	difficulty := r.own.hold.Or(holdDifficulty(s.casts), t, int(s.casts))
	switch margin, settled := r.roll(&s.invokeState, t, r.holding, -difficulty); {
	case !settled:
	case margin < 0:
		t.Set("casts", int(s.casts))
		t.Set("fate_points", int(s.spent))
		t.Set("free_left", int(s.free))
		return t.End()
	default:
		s.casts++
	}
	return rules.Next
}
