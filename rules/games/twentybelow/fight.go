package twentybelow

import "portent/rules"

// The outcomes of a run of fights.
const (
	won = iota
	standing
	down
)

// Fight is one character against a foe, once or several times.
var Fight = &rules.Mechanic{
	Name:    "twentybelow.fight",
	Title:   "Ki in a fight",
	Summary: "One character trades attacks with a foe, spending Ki and Fate Tokens to stay standing, through one fight or several.",
	Params:  fightParams,
	Measures: []rules.Measure{
		{Name: rules.Outcome, Title: "outcome", Help: "How the character came out of it.", Labels: []rules.Label{
			won:      {Name: "won", Text: "beat every foe", Success: true},
			standing: {Name: "standing", Text: "held out to the last round"},
			down:     {Name: "down", Text: "going down", Worst: true, Price: 30},
		}},
		{Name: "rounds", Title: "rounds", One: "round", Help: "The rounds begun, in all the fights.", Tally: true},
		{Name: "wins", Title: "foes beaten", One: "foe beaten", Help: "The fights that ended with the foe down.", Tally: true},
		{Name: "ki_spent", Title: "Ki spent", Unit: "Ki", Help: "All the Ki spent, refills included.", Tally: true, Price: 0.1},
		{Name: "tokens_spent", Title: "Fate Tokens spent", One: "Fate Token spent", Unit: "Fate Tokens", OneUnit: "Fate Token",
			Help: "Those spent on Refill Ki and Get Back Up.", Tally: true, Price: 1},
		{Name: "wounds", Level: true, Title: "Vital Levels missing", One: "Vital Level missing", Help: "The character's lost levels at the end.", Price: 0.2},
	},
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "One Ki preserves a Vital Level, restores Poise or Sanity from 0 to 1, moves up an Action " +
			"Bracket, or boosts an attack die. One Fate Token refills Ki, or brings a Dying character back at 1 Health."},
		{Source: rules.FromText, Text: "Resting briefly gives back as much Ki as Klotho, at least 1, and takes off a level of Exhausted. A night's rest " +
			"restores all Ki and clears Exhausted, and its sunrise brings a Fate Token."},
		{Source: rules.Outside, Text: "An attack that hits rolls 1 to 5 d10, and each die above the defender's wall takes one of " +
			"their 5 + Health Vital Levels. Ki Infusion adds Ferocity to a die, after the dice are seen."},
		{Source: rules.Ruling, Text: "Each round the character attacks once and the foe as often as you set. The faster bracket " +
			"strikes first, a tie is an even chance, and brackets change nothing else. A die takes one Infusion. " +
			"A critical is only a hit, and a fumble only a miss."},
		{Source: rules.Ruling, Text: "Both sides' attacks are of one kind. At 0 Vital Levels a side is out, unless the character " +
			"is at once restored or gets back up, which loses no turn. Each preserved level and each boosted die is a spend " +
			"of its own, for Exhausted 4. Every fight has a fresh foe."},
		{Source: rules.Ruling, Text: "The chapter likens healing to the way that rests clear Exhausted: a Short Rest mends one " +
			"Vital Level unless you set more, and a night all of them."},
		{Source: rules.FromText, Text: "An ordinary person has a single point of Ki."},
		{Source: rules.Ruling, Text: "An ordinary person neither holds nor earns Fate Tokens, so only a rest brings that point back."},
		{Source: rules.Ruling, Text: "Only beating every foe is a success. Advice counts going down as costing 30, a Fate Token 1, " +
			"a missing Vital Level 0.2 and a point of Ki 0.1."},
		{Source: rules.LeftOut, Text: "Gifts, allies, the foe's own Ki, Automatic Success, Shrug Off an Effect, and Tokens from " +
			"anything but Lucky Numbers and sunrises: they turn on the story, or on tactics and powers that the " +
			"chapter does not give."},
	},
	Works: rules.Figure{Title: "You win", Ask: "success"},
	Dangers: []rules.Danger{
		{Name: "undecided", Title: "a foe still standing when the rounds run out", Ask: "outcome == standing"},
		{Name: "token_spent", Title: "having to spend a Fate Token", Ask: "tokens_spent >= 1"},
	},
	Headlines: []rules.Figure{
		{Title: "Wins", Ask: "success"},
		{Title: "Stays up", Ask: "outcome != down"},
		{Title: "Mean rounds", Ask: "rounds"},
		{Title: "Mean Ki spent", Ask: "ki_spent"},
		{Title: "Mean Tokens spent", Ask: "tokens_spent"},
	},
	Charts: []rules.Chart{
		{Kind: rules.Curve, Figure: "success"},
		{Kind: rules.Distribution, Figure: "rounds"},
		{Kind: rules.Distribution, Figure: "ki_spent"},
	},
	Cost:    "ki_spent",
	Between: betweenFights,
	Parts:   []*rules.Part{corePart, outcomePart, attackDiePart, tiePart, edgePart, kiPart, restPart, capPart},
	Build:   buildFight,
}

func buildFight(v rules.Setup) (*rules.Process, error) {
	most, err := holdingCap(v)
	if err != nil {
		return nil, err
	}
	small := func(name string) uint8 { return uint8(v.Int(name)) }
	f := &fight{
		fullKi: uint8(fullKi(v)), fullLevels: 5 + small("health"), mostTokens: uint8(most), klotho: small("klotho"), mend: small("mend"),
		foeAttacks: small("foe_attacks"), rounds: small("round_limit"), fights: small("fights"),
		physical: v.Text("kind") == "physical", hasten: v.Bool("hasten"), refill: v.Bool("refill"),
		bracket: v.Option("bracket", brackets), foeBracket: v.Option("foe_bracket", brackets),
		preserve: v.Option("preserve", preserveParam.Options), infuse: v.Option("infuse", infuseParam.Options), between: v.Option("rest", restParam.Options),
		start: fightState{tokens: small("tokens"), exhausted: small("exhausted"), foe: small("foe_levels")},
	}
	if v.Bool("ordinary") {
		f.mostTokens, f.klotho, f.start.tokens = 0, 0, 0
	}
	if small("wounds") >= f.fullLevels {
		return nil, rules.Refuse("wounds", "is %d, which leaves none of the %d Vital Levels", v.Int("wounds"), f.fullLevels)
	}
	f.start.levels = f.fullLevels - small("wounds")
	if f.start.ki = uint8(v.Imply("ki", int(f.fullKi))); f.start.ki > f.fullKi {
		return nil, rules.Refuse("ki", "is %d, but the pool holds at most %d: by the book it is %v plus 8, or 1 for an ordinary person",
			f.start.ki, f.fullKi, rules.Named("element"))
	}
	if f.bracket > f.start.fastest() {
		return nil, rules.Refuse("bracket", "is fast, but %v %d allows no Fast actions; use normal or slow", rules.Named("exhausted"), f.start.exhausted)
	}
	own := readHouseRule(v)
	f.tie, f.ownRest = own.tieRoll(), own.rest
	strike := attack{target: v.Int("attack"), dice: v.Int("dice"), wall: v.Int("foe_wall"), ferocity: v.Int("ferocity"), klotho: int(f.klotho)}
	for exhausted := range v.Int("exhausted") + 1 {
		f.attacks = append(f.attacks, strike.roll("Character's attack", own.edgeAt(exhausted, f.physical), own))
	}
	f.foeAttack = attack{target: v.Int("foe_attack"), dice: v.Int("foe_dice"), wall: v.Int("wall")}.roll("Foe's attack", noEdge, own)
	return f.describe(rules.NewProcess[fightState](f), v), nil
}

// describe tells the round limit, the player's habits, and the settings that can do nothing.
func (f *fight) describe(p *rules.Process, v rules.Setup) *rules.Process {
	p.Assume("A fight breaks off after round %d%v. A foe who still stands then is not beaten.", f.rounds, rules.See("round_limit"))
	p.Habit = rules.Messagef("You spend Ki to preserve %s%v and to infuse %s%v, %s%v. %s%v.",
		[...]string{always: "every level", atNeed: "only your last level", never: "no level"}[f.preserve], rules.See("preserve"),
		[...]string{always: "every die that it lifts", atNeed: "only dice that finish the foe", never: "no die"}[f.infuse], rules.See("infuse"),
		either("and to strike first", "but not to strike first")(f.hasten), rules.See("hasten"),
		either("You refill Ki with any Fate Token", "You keep any Fate Token to get back up")(f.refill), rules.See("refill"))

	p.Committed = true
	mostHeld := int(f.start.tokens)
	if f.klotho >= 2 {
		mostHeld += int(f.rounds) * int(f.fights)
	}
	if f.between == nightsRest {
		mostHeld += int(f.fights) - 1
	}
	p.IdleIf(v.Bool("ordinary"), rules.AnyOf("ordinary", "false"), "element", "stamina", "klotho", "tokens", "refill")
	p.IdleIf(mostHeld <= int(f.mostTokens), rules.Messagef("enough Fate Tokens in reach to pass the most that can be held"), "stamina")
	p.IdleIf(mostHeld == 0, rules.AtLeast("tokens", 1), "refill")
	p.IdleUnderHabitIf(f.preserve == always && f.refill && f.start.exhausted == 0,
		rules.Messagef("%v, %v or %v, without which the three kinds of fight play alike",
			rules.Set("preserve", "last"), rules.Set("refill", "false"), rules.Named("exhausted")), "kind")
	p.IdleIf(f.fights == 1, rules.AtLeast("fights", 2), "rest", "mend")
	p.IdleIf(f.between != shortRest, rules.AnyOf("rest", "short"), "mend")
	p.IdleIf(v.Int("foe_wall") == 0, rules.AtLeast("foe_wall", 1), "infuse", "ferocity")
	p.IdleIf(v.Int("ferocity") == 0, rules.AtLeast("ferocity", 1), "infuse")
	p.IdleUnderHabitIf(f.infuse == never, rules.AnyOf("infuse", "always", "finish"), "ferocity")
	p.IdleIf(f.bracket > f.foeBracket || f.bracket == fast, rules.Messagef("a bracket to move up to that would gain on the foe"), "hasten")
	return p
}
