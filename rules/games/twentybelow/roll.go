package twentybelow

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
)

// The outcomes of a core roll.
const (
	critical = iota
	success
	failure
	fumble
)

var edgeParam = rules.EnumParam("edge", "Edge", []rules.Option{
	noEdge:       {Name: "none"},
	advantage:    {Name: "advantage", Text: "Advantage"},
	disadvantage: {Name: "disadvantage", Text: "Disadvantage"},
}, "Advantage keeps the lower two of three dice, Disadvantage the higher two.", rules.Main, rules.Outside.Mark)

// Roll is one core roll.
var Roll = &rules.Mechanic{
	Name:    "twentybelow.roll",
	Title:   "A core roll",
	Summary: "2d10 at or under Element + Difficulty, and the Fate Token that a Lucky Number brings.",
	Params: []rules.Param{
		rules.IntParam("element", "Element", 5, 1, maxStat, "The Element that is rolled.", rules.Main, rules.Skill, rules.Outside.Mark),
		rules.IntParam("difficulty", "Difficulty", 5, 0, 10, "Added to the Element: 0 is the hardest, 10 the easiest.", rules.Main, rules.Outside.Mark),
		edgeParam,
		klothoParam,
	},
	Measures: []rules.Measure{
		{Name: rules.Outcome, Title: "outcome", Help: "How the roll went.", Labels: []rules.Label{
			critical: {Name: "critical", Success: true},
			success:  {Name: "success", Text: "plain success", Success: true},
			failure:  {Name: "failure", Text: "plain failure"},
			fumble:   {Name: "fumble", Worst: true},
		}},
		{Name: "total", Title: "total", Help: "The sum of the two dice that count."},
		{Name: "lucky", Title: "Lucky Numbers", One: "Lucky Number", YesNo: true, Help: "1 when the total equals Klotho, which earns a Fate Token."},
	},
	Notes: []rules.Note{
		{Source: rules.Outside, Text: "A total of 2 is a critical, and a 20 is a fumble."},
		{Source: rules.LeftOut, Text: "Automatic Success, which costs one Fate Token and leaves nothing to roll."},
	},
	Headlines: []rules.Figure{
		{Title: "Success", Ask: "success"},
		{Title: "Critical", Ask: "outcome == critical"},
		{Title: "Fumble", Ask: "outcome == fumble"},
		{Title: "Lucky Number", Ask: "lucky == 1"},
	},
	Charts:  []rules.Chart{{Kind: rules.Curve, Figure: "success"}, {Kind: rules.Distribution, Figure: "total"}},
	Between: betweenRolls,
	Parts:   []*rules.Part{corePart, outcomePart, capPart},
	Build:   buildRoll,
}

type roll struct {
	target, klotho     int
	dice               *dice.Roll[int]
	own                *houseRule
	tokens, mostTokens int // in a sequence
}

func buildRoll(v rules.Setup) (*rules.Process, error) {
	r, e := &roll{target: v.Int("element") + v.Int("difficulty"), klotho: v.Int("klotho"), own: readHouseRule(v)}, edge(v.Option("edge", edgeParam.Options))
	r.dice = r.own.coreRoll(fmt.Sprintf("Core roll against %d%s", r.target, e.suffix()), e)
	if v.Has("tokens") {
		r.tokens, r.mostTokens = v.Int("tokens"), mostTokens(v)
	}
	p := rules.NewProcess[struct{}](r)
	p.IdleIf(v.Has("tokens"), rules.Messagef("a later casting of a sequence, since a core roll spends none"), "tokens")
	return p, nil
}

func (r *roll) Start() struct{} { return struct{}{} }

func (r *roll) Step(_ *struct{}, t *rules.Table) rules.Status {
	total := r.dice.Throw(t)
	t.Set(rules.Outcome, r.own.outcomeOf(total, r.target, t))
	t.Set("total", total)
	lucky := rules.Count(total == r.klotho)
	t.Set("lucky", lucky)
	t.Leave("tokens", min(r.tokens+lucky, r.mostTokens))
	return t.End()
}

func rollOutcome(total, target int) int {
	switch {
	case total == 2:
		return critical
	case total == 20:
		return fumble
	case total <= target:
		return success
	}
	return failure
}
