package scion

import (
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
)

// Scene is a run of actions, through which Divinity Dice gather.
var Scene = &rules.Mechanic{
	Name:    "scion.scene",
	Title:   "A scene of rising Divinity",
	Summary: "Several rolls of one kind, with Divinity Dice gathering between them and one chance to Flood the Pool.",
	Params: slices.Concat(poolParams, []rules.Param{
		rules.IntParam("rolls", "Rolls", 5, 1, 50, "The rolls made in the scene.", rules.Main, rules.Ruling.Mark),
		growthParam,
		rules.IntParam("flood_on", "Flood on roll", 0, 0, 50,
			"The roll on which the player Floods the Pool unless advised otherwise; 0 is never.", rules.LeverTaking(oneFlood), rules.Ruling.Mark),
		rules.OptionalIntParam("needed", "Wins needed", "more than half of the rolls", 1, 50, "The successful rolls that win the scene.", rules.Ruling.Mark),
	}, circumstanceParams),
	Measures: []rules.Measure{
		{Name: rules.Outcome, Title: "outcome", Help: "Whether enough rolls succeeded.", Labels: []rules.Label{
			sceneWon:  {Name: "won", Text: "scene won", Success: true},
			sceneLost: {Name: "lost", Text: "scene lost"},
		}},
		{Name: "wins", Title: "wins", One: "win", Help: "The rolls that succeeded."},
		{Name: "calamities", Title: "Calamities", One: "Calamity", Help: "The rolls with a Calamity of level 1 or more.", Price: 1, Tally: true},
		{Name: "worst", Level: true, Title: "levels in the worst Calamity", One: "level in the worst Calamity", Help: "The highest Calamity level; 0 is none.", Price: 1},
		{Name: "complications", Title: "complications", One: "complication", Price: complicationPrice, Tally: true,
			Help: "The rolls that succeeded without buying off their complication."},
		{Name: "fallout", Title: "fallout", Help: "Whether any roll of the scene brings a Calamity.", Labels: fallouts[:mortal]},
		{Name: "mortal_failures", Title: "Mortal Failures", One: "Mortal Failure", Price: mortalPrice, Tally: true,
			Help: "With a Dominion Purview, the rolls that failed with no success on a Divinity Die."},
	},
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "Marvels, Feats of Scale, Deeds, Virtues and the like each add a Divinity Die. " +
			"The pool can be flooded once a session."},
		{Source: rules.Ruling, Text: "One chance, growth, stands for all that adds a die, and adds at most one between two rolls. " +
			"Every roll has the same pool, difficulty and Enhancement, and all are made even once the scene is decided."},
		{Source: rules.Ruling, Text: "The text resets the count to zero after a flood, but a Scion with Legend always rolls one " +
			"Divinity Die, so it starts again from 1."},
		{Source: rules.LeftOut, Text: "Legend gained or spent during the scene, and stunts that help a later roll: they hang on " +
			"the story. A botch counts here as any other failure."},
	},
	Works: rules.Figure{Title: "You win the scene", Ask: "success"},
	Headlines: []rules.Figure{
		{Title: "Scene won", Ask: "success"},
		{Title: "Calamity", Ask: "fallout == calamitous"},
		{Title: "Mean wins", Ask: "wins"},
		{Title: "Level 3+", Ask: "worst >= 3"},
	},
	Dangers: append(graveCalamities("worst"),
		rules.Danger{Name: "mortal", Title: "a Mortal Failure", Ask: "mortal_failures >= 1", Dire: true},
		rules.Danger{Name: "complication", Title: "an unpaid complication", Ask: "complications >= 1"}),
	Lists: []rules.List{collateral("The scene's worst Calamity, and its collateral effects", "worst")},
	Charts: []rules.Chart{
		{Kind: rules.Curve, Figure: "calamities >= 1"},
		{Kind: rules.Distribution, Figure: "wins"},
		{Kind: rules.Distribution, Figure: "worst"},
	},
	Cost:  "calamities",
	Yield: "wins",
	Parts: parts,
	Build: buildScene,
}

// The outcomes of a scene.
const (
	sceneWon = iota
	sceneLost
)

type scene struct {
	action
	divinity, rolls, floodOn, needed int
	growth                           float64
	grow                             *dice.Roll[bool]
	attempts                         []*dice.Roll[result] // by the number of Divinity Dice; nil for those never rolled
}

type sceneState struct {
	made, divinity, wins, worst uint8
	flooded                     bool
}

func buildScene(v rules.Setup) (*rules.Process, error) {
	c := &scene{action: readAction(v), rolls: v.Int("rolls"), floodOn: v.Int("flood_on"), growth: v.Float("growth")}
	c.divinity = c.rolled(v.Int("divinity"))
	c.needed = v.Imply("needed", c.rolls/2+1)
	if c.needed > c.rolls {
		return nil, rules.Refuse("needed", "is %d, but must be at most %v, which is %d", c.needed, rules.Named("rolls"), c.rolls)
	}
	if c.floodOn > 0 && !c.legend {
		return nil, rules.Refuse("flood_on", "is %d, but with %v no Divinity Dice are rolled; set %v to 1 or more",
			c.floodOn, rules.Set("legend", "0"), rules.Named("legend"))
	}
	c.grow = c.growthRoll(c.growth)
	c.attempts = make([]*dice.Roll[result], c.pool+1)
	for n := range c.attempts {
		gathered := c.divinity <= n && n < c.divinity+c.rolls
		byFlood := n == c.pool || n <= c.rolls
		if n == c.rolled(n) && (gathered || byFlood) {
			c.attempts[n] = c.attempt(n)
		}
	}
	p := rules.NewProcess[sceneState](c)
	c.explain(p, v)
	return p, nil
}

// explain states what a scene assumes, its habit, and the settings that do nothing.
func (c *scene) explain(p *rules.Process, v rules.Setup) {
	p.Assume("Winning the scene takes %s in %s%v.", english.Count(c.needed, "win", "wins"), english.Count(c.rolls, "roll", "rolls"), rules.See("needed"))
	floods := 0 < c.floodOn && c.floodOn <= c.rolls
	canGrow := c.legend && c.rolls > 1 && (c.divinity < c.pool || floods && c.floodOn < c.rolls)
	most := c.divinity
	if canGrow && (c.growth > 0 || c.own.growth != nil) {
		most = min(c.pool, c.divinity+c.rolls-1)
		p.Assume("Before each roll after the first, you gain a Divinity Die %.4g%% of the time%v.", 100*c.growth, rules.See("growth"))
	}
	switch {
	case floods:
		most = c.pool
		p.Habit = rules.Messagef("You Flood the Pool on roll %d.", c.floodOn)
	case c.legend:
		p.Habit = rules.Messagef("You never Flood the Pool.")
	}
	if most == c.pool && c.fullPoolCalamity {
		p.Assume("%v", fullPoolAssumption)
	}
	c.listIdle(p, v, most)
	p.IdleIf(c.floodOn > c.rolls, rules.Messagef("a roll that the scene reaches: no more than %v", rules.Named("rolls")), "flood_on")
	p.IdleIf(c.floodOn == 1, rules.Messagef("a roll before the flood: %v of 0, or 2 or more", rules.Named("flood_on")), "divinity")
	p.IdleIf(!canGrow, rules.Messagef("a second roll, some %v, and an ordinary die to turn", rules.Named("legend")), "growth")
	p.IdleIf(c.divinity == c.pool && (!floods || c.floodOn == c.rolls), rules.Messagef("an ordinary die in the pool"), "target")
	p.IdleIf(c.enough() <= 2, rules.Messagef("a roll that the two successes of one 10 do not settle: a higher %v", rules.Named("difficulty")), "divinity_explodes")
}

var growthParam = rules.ChanceParam("growth", "Growth", 0.5,
	"The chance that a marvel, Deed or the like adds a Divinity Die before each roll after the first.", rules.Ruling.Mark)
