package twentybelow

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
)

// The outcomes of saving for a claim.
const (
	afforded = iota
	stillSaving
	needsHelp
	outOfReach
)

// Kotodama prices a claim, and saves up for it.
var Kotodama = &rules.Mechanic{
	Name:    "twentybelow.kotodama",
	Title:   "Pricing a Kotodama, and saving for it",
	Summary: "What a claim costs in Fate Tokens, and how many days its casters need to gather that many.",
	Params: slices.Concat(priceParams, []rules.Param{
		rules.OptionalIntParam("casters", "Casters", "1, or 2 from Magnitude 5", 1, maxParty,
			"The characters, all alike, who pool their Tokens.", rules.Main, rules.Skill, rules.LeverTaking("another caster")),
		staminaParam.With(rules.Main), klothoParam, tokensParam,
		rules.IntParam("within", "Days to save", 3, 0, 365, "The days until the claim is needed; 0 is now.", rules.Main),
	}, paceParams, incomeParams),
	Measures: []rules.Measure{
		{Name: rules.Outcome, Title: "outcome", Help: "Whether the casters have the Tokens in time.", Labels: []rules.Label{
			afforded:    {Name: "afforded", Text: "afforded in time", Success: true},
			stillSaving: {Name: "late", Text: "afforded too late"},
			needsHelp:   {Name: "needs_help", Text: "needs a second caster", Worst: true},
			outOfReach:  {Name: "out_of_reach", Text: "past the holding cap", Worst: true},
		}},
		{Name: "cost", Title: "Fate Tokens", One: "Fate Token", Help: "The claim's price, which then goes to the GM's pool.", Price: 1},
		{Name: "days", Title: "days of saving", One: "day of saving",
			Help: "The days until the casters have the Tokens, in time or not. It is 0 if they have them now, and also if they never can."},
	},
	Notes: slices.Concat([]rules.Note{
		{Source: rules.FromText, Text: "The price adds Magnitude, Range, Plausibility (Whisper 0, Murmur 1, Shout 3, a tier lower if " +
			"unseen), Duration and the GM's Hardening, less any discount for a thin place. Magnitude 5 and up takes more than one caster."},
		{Source: rules.Outside, Text: "The surcharges for Duration, whose table the chapter lacks."},
		{Source: rules.Ruling, Text: "A claim costs at least 1. While saving, the casters spend nothing, and count their Tokens at " +
			"the end of each day. For a mixed party that also spends, see “The tide of Fate Tokens”."},
	}, incomeNotes),
	Works: rules.Figure{Title: "You can pay by the deadline", Ask: "success"},
	Headlines: []rules.Figure{
		{Title: "Afforded in time", Ask: "success"},
		{Title: "Cost", Ask: "cost"},
		{Title: "Mean days", Ask: "days given outcome in [afforded, late]"},
		{Title: "Out of reach", Ask: "outcome in [needs_help, out_of_reach]"},
	},
	Lists:   []rules.List{readyBy},
	Charts:  []rules.Chart{{Kind: rules.Curve, Figure: "success"}, {Kind: rules.Odds, Figure: readyBy.Name}},
	Cost:    "cost",
	Between: betweenKotodamas,
	Parts:   []*rules.Part{pricePart, capPart, corePart},
	Build:   buildKotodama,
}

// readyBy tells the days of saving without mistaking a claim that is out of reach for one that is ready at once.
var readyBy = rules.List{Name: "ready", Title: "Chance of having the Tokens", Rows: []rules.Figure{
	ready("Now", 0), ready("After 1 day", 1), ready("After 2 days", 2), ready("After 3 days", 3),
	ready("After 5 days", 5), ready("After a week", 7), ready("Ever", mostOwnPrice),
}}

func ready(title string, days int) rules.Figure {
	return rules.Figure{Title: title, Ask: fmt.Sprint("outcome in [afforded, late] and days <= ", days)}
}

type kotodama struct {
	cost, casters, within int
	never                 int // the outcome if no saving can help, else 0
	start                 savings
	milestones, earnings  *rules.Roll // of one day
}

// savings keeps only what is missing. The casters are alike, so those who have had their day, and those who have not,
// are each kept in order of room.
type savings struct {
	days    uint8
	turn    uint8           // the casters who have had their day
	missing uint8           // Tokens
	room    [maxParty]uint8 // what each caster can still bank; room for more than is missing does not matter
}

func fewestCasters(v rules.Values) int {
	if v.Int("magnitude") >= pooledFrom {
		return 2
	}
	return 1
}

func buildKotodama(v rules.Setup) (*rules.Process, error) {
	most, err := holdingCap(v)
	if err != nil {
		return nil, err
	}
	fewest := fewestCasters(v.Values)
	k := &kotodama{cost: price(v), casters: v.Imply("casters", fewest), within: v.Int("within")}
	switch {
	case k.casters < fewest:
		k.never = needsHelp
	case k.casters*most < k.cost:
		k.never = outOfReach
	}
	k.start.missing = uint8(max(0, k.cost-k.casters*v.Int("tokens")))
	room := min(most-v.Int("tokens"), int(k.start.missing))
	for i := range k.casters {
		k.start.room[i] = uint8(room)
	}
	k.milestones = &rules.Roll{Name: "Milestones in the day, after the sunrise's Token", Dist: dice.Total(v.Int("scenes"), rules.Coin(v.Float("milestone")))}
	k.earnings = &rules.Roll{Name: "Tokens that a caster earns in the day's scenes", Dist: income(v, v.Int("scenes"))}
	return k.describe(rules.NewProcess[savings](k), v), nil
}

// describe tells the rates of earning if they matter, and the settings that can do nothing.
func (k *kotodama) describe(p *rules.Process, v rules.Setup) *rules.Process {
	rates := append(rules.ParamNames(slices.Concat(paceParams, incomeParams)), "klotho")
	p.Price = tellPrice(v)
	if !v.Has("casters") && k.casters > 1 {
		p.Assume("Two %v pool their Tokens, since one alone cannot make a claim of this Magnitude.", rules.Named("casters"))
	}
	switch missing := int(k.start.missing); {
	case k.never != 0:
		p.IdleIf(true, rules.Messagef("a claim that the casters can hold the Tokens for"), append(rates, "within", "tokens")...)
		if k.never == outOfReach {
			p.Assume("No other caster joins in, though more %v could hold more Tokens between them.", rules.Named("casters"))
		}
	case missing == 0:
		p.IdleIf(true, rules.Messagef("a claim that costs more than the casters hold now"), append(rates, "within", "stamina")...)
		p.IdleIf(k.cost <= v.Int("tokens") && v.Int("magnitude") < pooledFrom, rules.Messagef("a claim that one caster cannot pay for now"), "casters")
	case missing <= k.casters:
		p.IdleIf(true, rules.Messagef("a claim that the next sunrise's Tokens do not cover"), rates...)
	default:
		p.Assume("The casters spend nothing while they save.")
		assumeIncome(p, v, meanIncome(v))
	}
	p.IdleIf(v.Int("rolls") == 0, rules.AtLeast("rolls", 1), "klotho", "disadvantage")
	p.IdleIf(v.Text("plausibility") == "whisper", rules.AnyOf("plausibility", "murmur", "shout"), "unseen")
	p.IdleIf(listPrice(v) == 1, rules.Messagef("a claim that costs more than 1"), "thin_place")
	return p
}

func (k *kotodama) Start() savings { return k.start }

// Step plays a sunrise and the day's Milestones, or else one caster's own day. Nothing is spent, so the order in which
// a day's Tokens arrive changes nothing.
func (k *kotodama) Step(s *savings, t *rules.Table) rules.Status {
	switch {
	case k.never != 0:
		return k.end(k.never, s, t)
	case s.missing == 0:
	case s.days == 0 || int(s.turn) == k.casters:
		s.days, s.turn = s.days+1, 0
		shared := 1 + t.Roll(k.milestones)
		for caster := range k.casters {
			s.bank(caster, shared)
		}
	default:
		if s.room[s.turn] > 0 {
			s.bank(int(s.turn), t.Roll(k.earnings))
		}
		s.turn++
	}
	if s.missing == 0 {
		if int(s.days) > k.within {
			return k.end(stillSaving, s, t)
		}
		return k.end(afforded, s, t)
	}
	for caster, room := range s.room {
		s.room[caster] = min(room, s.missing)
	}
	slices.Sort(s.room[:s.turn])
	return rules.Next
}

func (k *kotodama) end(outcome int, s *savings, t *rules.Table) rules.Status {
	t.Set(rules.Outcome, outcome)
	t.Set("cost", k.cost)
	t.Set("days", int(s.days))
	return t.End()
}

func (s *savings) bank(caster, tokens int) {
	banked := uint8(min(tokens, int(s.room[caster]), int(s.missing)))
	s.room[caster] -= banked
	s.missing -= banked
}

func (k *kotodama) Facts(s savings) []rules.Fact {
	return []rules.Fact{{Name: "day", Value: int(s.days)}, {Name: "Tokens missing", Value: int(s.missing)}}
}
