package twentybelow

import (
	"portent/rules"
	"portent/rules/core/dice"
)

// Gifts is one Gift, used until the Ki runs out.
var Gifts = &rules.Mechanic{
	Name:    "twentybelow.gifts",
	Title:   "A Gift used until Ki runs out",
	Summary: "How many uses of one Gift a full pool of Ki pays for, as failed Gift Checks drain it.",
	Params: []rules.Param{
		strongestParam,
		rules.IntParam("cost", "Ki cost", 2, 1, 20, "What one use costs.", rules.Main),
		rules.BoolParam("check", "Gift Check", "Each use calls for one, as only some Gifts do.", rules.On, rules.Main),
		exhaustedParam.With(rules.Main),
	},
	Measures: []rules.Measure{
		{Name: "uses", Title: "uses", One: "use", Help: "The uses paid for, whatever their Gift Checks.", Tally: true},
		{Name: "failed", Title: "failed checks", One: "failed check", Help: "The Gift Checks that failed.", Tally: true},
	},
	Notes: []rules.Note{
		{Source: rules.Outside, Text: "A Gift Check is 2d10 at or under current Ki, with no criticals. Failing it costs 1 Ki, if any is left."},
		{Source: rules.Ruling, Text: "The cost is paid first, and the check is against what is left. The Ki lost to a failed " +
			"check is not a spend, so Exhausted 4 does not raise it."},
		{Source: rules.LeftOut, Text: "Refill Ki and rests, which start the count afresh. “Ki in a fight” plays them."},
	},
	Dangers: []rules.Danger{{Name: "no_use", Title: "too little Ki for even one use", Ask: "uses == 0"}},
	Headlines: []rules.Figure{
		{Title: "Mean uses", Ask: "uses"},
		{Title: "Mean failed checks", Ask: "failed"},
	},
	Charts:  []rules.Chart{{Kind: rules.Curve, Figure: "uses"}, {Kind: rules.Distribution, Figure: "uses"}},
	Yield:   "uses",
	Between: betweenGifts,
	Parts:   []*rules.Part{corePart, edgePart, kiPart},
	Build:   buildGifts,
}

// The state of gifts is the Ki left.
type gifts struct {
	ki, cost int
	checks   []*dice.Roll[bool] // by the Ki left; nil if the Gift needs none
}

func buildGifts(v rules.Setup) (*rules.Process, error) {
	exhausted := v.Int("exhausted")
	g := &gifts{ki: v.IntOr("ki", fullKi(v)), cost: kiCost(v.Int("cost"), exhausted)}
	if own := readHouseRule(v); v.Bool("check") {
		for ki := range g.ki {
			g.checks = append(g.checks, check{name: "Gift Check", target: ki, edge: own.edgeAt(exhausted, false), plain: true}.roll(own))
		}
	}
	p := rules.NewProcess[int](g)
	hindered := exhausted >= 2 && g.checks != nil
	p.IdleIf(exhausted > 0 && exhausted < 4 && !hindered, rules.Messagef("a level of 4, or of 2 with a Gift Check"), "exhausted")
	return p, nil
}

func (g *gifts) Start() int { return g.ki }

func (g *gifts) Step(ki *int, t *rules.Table) rules.Status {
	if *ki >= g.cost {
		*ki -= g.cost
		t.Add("uses", 1)
		if g.checks != nil && !g.checks[*ki].Throw(t) {
			t.Add("failed", 1)
			*ki = max(0, *ki-1)
		}
	}
	if *ki < g.cost {
		t.Leave("ki", *ki)
		return t.End()
	}
	return rules.Next
}

func (g *gifts) Facts(ki int) []rules.Fact { return []rules.Fact{{Name: "Ki", Value: ki}} }
