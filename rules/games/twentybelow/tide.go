package twentybelow

import (
	"slices"

	"portent/rules"
	"portent/rules/core/house"
)

// The tide's measures. A campaign adds to them hundreds of times, which is much quicker by number than by name.
const (
	tokensEarned = iota
	tokensLost
	tokensSpent
	tokensHeld
	emptyScenes
	ownClaims
	wishesGranted
	wishesMissed
	corruptionLeft
	pooledMade
	pooledMissed
	gmPool
	gmPeak
	gmSpent
)

// Tide is the flow of Fate Tokens between a party and the GM.
var Tide = &rules.Mechanic{
	Name:    "twentybelow.tide",
	Title:   "The tide of Fate Tokens",
	Summary: "A party earns and spends Fate Tokens through days of scenes, and all that it spends fills the GM's pool.",
	Params: slices.Concat([]rules.Param{
		rules.IntParam("days", "Days", 7, 1, 365, "The length of the campaign.", rules.Main),
	}, partyParams, paceParams, sheetParams, []rules.Param{
		rules.ChanceParam("pooled", "Pooled Kotodama", 0.05, "The chance that the party wants a pooled Kotodama in a scene."),
		rules.IntParam("pooled_cost", "Pooled Kotodama's cost", 8, 2, 100, "Its price in Tokens, before Hardening."),
		rules.IntParam("burn_cost", "Cost of burning Corruption", 1, 1, 10, "The Tokens that burn off one level.", rules.Ruling.Mark),
		rules.IntParam("gm_tokens", "GM's Tokens", 0, 0, 1000, "The GM's pool at the start.", rules.Ruling.Mark),
		rules.ChanceParam("twist", "Twist", 0.5, "The chance that the GM wants a Twist in a scene.", rules.Main),
		rules.IntParam("twist_cost", "Largest Twist", 3, 1, 100, "The most that the GM spends on one. Twists cost 1, 3, or 5 and up."),
		rules.ChanceParam("gm_claim", "GM's Claim", 0.3, "The chance that the GM wants a Claim in a scene."),
		rules.IntParam("gm_claim_cost", "Cost of the GM's Claim", 4, 1, 100, "Its price, worked out as for a Kotodama."),
		rules.ChanceParam("harden", "Hardened scenes", 0.15, "The chance that the GM hardens a scene."),
		rules.IntParam("hardening", "Hardening", 2, 0, 20, "The most Tokens that the GM then spends on it."),
	}),
	Measures: []rules.Measure{
		tokensEarned: {Name: "earned", Title: "Tokens earned", One: "Token earned", Help: "From every source, those lost to the cap included.", Tally: true},
		tokensLost:   {Name: "lost", Title: "Tokens lost to the cap", One: "Token lost to the cap", Help: "Those earned while holding the most allowed.", Tally: true},
		tokensSpent: {Name: "spent", Title: "Tokens spent", One: "Token spent", Unit: "Tokens", OneUnit: "Token",
			Help: "On flat triggers, Kotodama and Corruption.", Price: 1, Tally: true},
		tokensHeld:     {Name: "held", Title: "Tokens held", One: "Token held", Help: "What the characters hold at the end."},
		emptyScenes:    {Name: "empty", Title: "scenes begun with none", One: "scene begun with none", Help: "Counted once for each character who begins a scene with no Token.", Tally: true},
		ownClaims:      {Name: "claims", Title: "own Kotodama", Help: "The Kotodama that characters made alone.", Tally: true},
		wishesGranted:  {Name: "granted", Title: "wishes granted", One: "wish granted", Help: "Flat triggers and own Kotodama that were wanted and bought.", Tally: true},
		wishesMissed:   {Name: "missed", Title: "wishes missed", One: "wish missed", Help: "Flat triggers and own Kotodama that were wanted, and not bought for lack of Tokens or counted spends.", Tally: true},
		corruptionLeft: {Name: "corruption", Title: "levels of Corruption", One: "level of Corruption", Help: "Those not burned off by the end."},
		pooledMade:     {Name: "pooled", Title: "pooled Kotodama", Help: "The Kotodama that the party made together.", Tally: true},
		pooledMissed:   {Name: "pooled_missed", Title: "pooled Kotodama missed", Help: "Those that the party wanted and could not make.", Tally: true},
		gmPool:         {Name: "gm_pool", Title: "Tokens in the GM's pool", One: "Token in the GM's pool", Help: "The pool at the end."},
		gmPeak:         {Name: "gm_peak", Title: "Tokens at high tide", One: "Token at high tide", Help: "The most that the GM's pool ever held."},
		gmSpent:        {Name: "gm_spent", Title: "Tokens spent by the GM", One: "Token spent by the GM", Help: "On Twists, Claims and Hardening.", Tally: true},
	},
	Notes: slices.Concat(incomeNotes, []rules.Note{
		{Source: rules.FromText, Text: "A character makes at most Stamina + 1 counted spends in a scene: a Kotodama, a share in a " +
			"pooled one, or a level of Corruption burned off. Flat triggers cost 1 and are not counted."},
		{Source: rules.FromText, Text: "Each Token that a player spends goes to the GM's pool, which buys Twists, Claims and " +
			"Hardening. Hardening is added to the price of whichever Kotodama the party next makes in that scene."},
		{Source: rules.Ruling, Text: "The GM's pool starts at 0. In a scene the GM spends first: a Claim, the largest Twist that " +
			"the pool and its limit allow, then Hardening. Each character in turn earns, buys flat triggers, burns Corruption " +
			"and makes their own Kotodama. Then comes the pooled Kotodama, and last the Milestone."},
		{Source: rules.Ruling, Text: "A pooled Kotodama takes at least two characters, and the richest pay first. A wish that " +
			"cannot be paid for is dropped, and leaves any Hardening in place. Corruption stays until it is burned."},
		{Source: rules.LeftOut, Text: "What each flat trigger does, since all six cost the same: rolls counts only those that " +
			"are really rolled. An NPC's own Tokens, which never reach the pool. Thin places: lower the costs instead."},
	}),
	Dangers: []rules.Danger{
		{Name: "corrupted", Title: "Corruption left unburned at the end", Ask: "corruption >= 1"},
		{Name: "caught_short", Title: "a scene begun with no Token", Ask: "empty >= 1"},
		{Name: "pool_short", Title: "a pooled Kotodama that the party cannot pay for", Ask: "pooled_missed >= 1"},
	},
	Headlines: []rules.Figure{
		{Title: "Tokens earned", Ask: "earned"},
		{Title: "Lost to cap", Ask: "lost"},
		{Title: "Tokens spent", Ask: "spent"},
		{Title: "Scenes begun with none", Ask: "empty"},
		{Title: "GM's pool", Ask: "gm_pool"},
	},
	Charts: []rules.Chart{
		{Kind: rules.Curve, Figure: "lost"},
		{Kind: rules.Curve, Figure: "empty"},
		{Kind: rules.Distribution, Figure: "gm_pool"},
	},
	Cost:  "lost",
	Yield: "granted",
	Parts: []*rules.Part{capPart, spendsPart, twistPart, corePart},
	Build: buildTide,
}

func buildTide(v rules.Setup) (*rules.Process, error) {
	party, err := readParty(v)
	if err != nil {
		return nil, err
	}
	c := &tide{
		party: party, days: v.Int("days"), scenes: v.Int("scenes"),
		pooledCost: v.Int("pooled_cost"), burnCost: v.Int("burn_cost"), gmTokens: v.Int("gm_tokens"),
		twistCost: v.Int("twist_cost"), gmClaimCost: v.Int("gm_claim_cost"), mostHardens: v.Int("hardening"),
		ownTwist: house.Int(v, twistPart),
		events:   eventsOf(v).Roll("The scene calls for", events.String),
	}
	return c.describe(rules.NewProcess[tideState](c), v), nil
}

// describe tells the rates of earning and spending, and the settings that can do nothing.
func (c *tide) describe(p *rules.Process, v rules.Setup) *rules.Process {
	var earned, triggers, claims, corruption float64 // a character's means in a scene
	size, beats := float64(len(c.party)), v.Float("beats")
	for _, who := range c.party {
		earned += meanIncome(who.sheet) / size
		triggers += who.sheet.Float("trigger") * beats / size
		claims += who.sheet.Float("claim") * beats / size
		corruption += who.sheet.Float("corruption") / size
	}
	assumeIncome(p, v, earned)
	p.Assume("In 10 scenes a character wants about %s flat triggers%v and %s Kotodama%v, and takes %s levels of Corruption%v. "+
		"The party of %d wants %s pooled Kotodama at %d Tokens%v.",
		inTenScenes(triggers), rules.See("trigger"), inTenScenes(claims), rules.See("claim"), inTenScenes(corruption), rules.See("corruption"), len(c.party),
		inTenScenes(v.Float("pooled")), c.pooledCost, rules.See("pooled"))
	p.Assume("In 10 scenes the GM wants about %s Twists at up to %d Tokens%v, %s Claims at %d%v, and to harden %s scenes by up to %d%v.",
		inTenScenes(v.Float("twist")), c.mostTwist(), rules.See("twist"), inTenScenes(v.Float("gm_claim")), c.gmClaimCost, rules.See("gm_claim"),
		inTenScenes(v.Float("harden")), c.mostHardens, rules.See("harden"))

	for _, column := range sheetParams {
		shared := slices.ContainsFunc(v.Rows("party"), func(row rules.Values) bool { return !row.Has(column.Name) })
		p.IdleIf(v.Has("party") && !shared, rules.Messagef("a row of %v that leaves it out", rules.Named("party")), column.Name)
	}
	p.IdleIf(claims == 0, rules.Messagef("%v above 0", rules.Named("claim")), "claim_cost")
	p.IdleIf(corruption == 0, rules.Messagef("%v above 0", rules.Named("corruption")), "burn_cost")
	p.IdleIf(len(c.party) == 1, rules.AtLeast("characters", 2), "pooled_cost")
	p.IdleIf(v.Float("pooled") == 0, rules.Messagef("%v above 0", rules.Named("pooled")), "pooled_cost")
	p.IdleIf(v.Float("twist") == 0, rules.Messagef("%v above 0", rules.Named("twist")), "twist_cost")
	p.IdleIf(v.Float("gm_claim") == 0, rules.Messagef("%v above 0", rules.Named("gm_claim")), "gm_claim_cost")
	p.IdleIf(v.Float("harden") == 0, rules.Messagef("%v above 0", rules.Named("harden")), "hardening")
	p.IdleIf(c.mostHardens == 0, rules.AtLeast("hardening", 1), "harden")
	return p
}

// mostTwist bounds what the GM spends on a Twist.
func (c *tide) mostTwist() int {
	if c.ownTwist != nil {
		return c.twistCost
	}
	return twistPrice(c.twistCost)
}
