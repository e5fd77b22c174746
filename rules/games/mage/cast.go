package mage

import "portent/rules"

// Cast is an Effect worked with one roll.
var Cast = &rules.Mechanic{
	Name:    "mage.cast",
	Title:   "A single cast",
	Summary: "One Arete roll for an Effect, with the Paradox and any backlash that follow.",
	Params:  params(rules.IntParam("successes", "Successes needed", 1, 1, 30, "What the Effect calls for, before thresholds.", rules.Main)),
	Measures: measures(
		rules.Measure{Name: rules.Outcome, Title: "outcome", Help: "Whether the roll reached the successes needed.", Labels: magickLabels},
		rules.Measure{Name: "net", Title: "net successes", One: "net success", Help: "The Arete roll's net, before thresholds. A botch is 0."},
		durationMeasure,
	),
	Notes: []rules.Note{
		fromText("A roll that falls short of the successes needed fizzles. To roll on, use “An extended ritual”."),
		ruling("Successes that go to meet thresholds add nothing to the duration."),
	},
	Headlines: []rules.Figure{{Title: "Success", Ask: "success"}, botchFigure, paradoxFigure, backlashFigure},
	Charts: []rules.Chart{
		{Kind: rules.Curve, Figure: "success"},
		{Kind: rules.Stack, Figure: rules.Outcome},
		{Kind: rules.Distribution, Figure: "paradox"},
	},
	Cost:    "paradox",
	Yield:   "net",
	Between: between,
	Parts:   parts(durationPart),
	Build: func(v rules.Setup) (*rules.Process, error) {
		c := &cast{newCaster(v, 1), v.Int("successes")}
		return c.describe(rules.NewProcess(c), v, 0), nil
	},
}

type cast struct {
	caster
	needed int
}

func (c *cast) Start() difficulty { return c.firstDifficulty() }

func (c *cast) Step(d *difficulty, t *rules.Table) rules.Status {
	if *d == unknown {
		*d = c.prepareOnce(t)
		return rules.Next
	}
	net, thresholds := c.castOnce(*d, t), c.thresholds(*d)
	outcome, effect := verdict(net, c.needed+thresholds), 0
	if outcome == succeeded {
		effect = net - thresholds
	}
	t.Set(rules.Outcome, outcome)
	t.Set("net", max(0, net))
	t.Set("duration", c.duration(effect, t))
	return c.end(c.paradoxFor(outcome, t), t)
}

func (c *cast) Facts(d difficulty) []rules.Fact { return c.facts(d, c.needed) }
