package divineblood

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
)

var block = &rules.Mechanic{
	Name:    "divineblood.block",
	Title:   "A block",
	Summary: "You activate a block and roll its Potency. Then an opponent tries to get past it, once a round.",
	Params: castingParams([]rules.Param{
		useParam("use_ability", "Ability in use", "once the power is active"),
		rank("opponent", "Opponent's rank", 2, "The rank that is rolled against the block's Potency."),
		rules.IntParam("tries", "Tries against it", 3, 1, 30, "How many rounds you keep the block up. It is tested once in each."),
		spinBoostParam, workedParam,
	}, sourceParams, spellParams("block"), "boost", "zones", "opponent", "tries"),
	Measures: castingMeasures(
		outcomes("Whether anything gets past.",
			rules.Label{Name: "held", Success: true}, rules.Label{Name: "breached", Text: "something got past"},
			rules.Label{Name: "broken", Text: "broken by spin"}, fizzledLabel),
		rules.Measure{Name: "breaches", Title: "breaches", One: "breach", Tally: true, Help: "Tries that get past, with all those left once the block is gone."},
		rules.Measure{Name: "upkeep", Title: "rounds of upkeep", One: "round of upkeep", Tally: true, Help: "Rounds in which keeping the block up costs you -2 on other actions."},
	),
	Notes: []rules.Note{
		{Source: rules.Outside, Text: "Potency is rolled once. A try that meets it gets past, and the block stays up."},
		{Source: rules.Ruling, Text: "By habit you invoke to bring the Potency 3 over the opponent's rank, or failing that 2 or 1 over."},
		{Source: rules.FromText, Text: "A block on whole zones ends when anyone beats it with spin."},
		{Source: rules.FromText, Text: "Keeping a block up is -2 on your other actions, unless a Fate Point extends it for the scene. Set “Keeping up a block” to see what that does to another casting."},
	},
	Works:     rules.Figure{Title: "The block stops every try", Ask: "success"},
	Dangers:   castingDangers(rules.Danger{Name: "broken", Title: "the whole block broken", Ask: "outcome == broken"}),
	Headlines: []rules.Figure{{Title: "Held", Ask: "success"}, meanStress, {Title: "Mean breaches", Ask: "breaches"}, anyConsequence},
	Charts:    []rules.Chart{successCurve, outcomeStack, stressBars},
	Cost:      "stress",
	Between:   between,
	Parts:     castingParts(activationPart, stretchPart),
	Build:     instant(buildBlock),
}

// The outcomes of a block.
const (
	held = iota
	breached
	broken
	blockFizzled
)

type blockRule struct {
	casting
	potency  *check // its margin is over the opponent's rank
	try      *dice.Roll[int]
	tries    int16
	zoneWide bool
}

func buildBlock(c casting, v rules.Setup) (*rules.Process, error) {
	r := &blockRule{casting: c, tries: int16(v.Int("tries")), zoneWide: v.Int("zones") > 0}
	r.setActivation("Activation", toActivate)
	r.potency = r.against("Potency", c.boosted(v), v.Int("opponent"), goal{aims: []int{3, 2, 1}, enough: c.best[theirs] + 1})
	r.try = diceRoll(fmt.Sprintf("Opponent's roll at %+d", v.Int("opponent")), c.own.dice, theirs, tellDice)
	r.try.ReadTotal = func(text string, _ []rules.Fact) (int, bool) { return diceOfTotal(text, v.Int("opponent")) }
	p := process(&r.casting, r, v, "boost", "zones")
	p.Assume("It is tested once a round, up to round %d%v.", r.tries, rules.See("tries"))
	return p, nil
}

type blockState struct {
	use
	round    int16 // 0 until the Potency is rolled
	need     int16 // what the opponent's dice must show to get past
	breached bool
}

func (r *blockRule) Start() blockState { return blockState{use: r.startUse()} }

func (r *blockRule) Facts(s blockState) []rules.Fact {
	if s.round == 0 {
		return r.facts(s.invokeState)
	}
	return []rules.Fact{
		{Name: "round", Value: int(s.round)},
		{Name: "gets past on dice of", Value: int(s.need), Text: fmt.Sprintf("%+d or more", s.need)},
	}
}

func (r *blockRule) Step(s *blockState, t *rules.Table) rules.Status {
	switch {
	case !s.activated:
		if r.activate(&s.use, t); s.failed {
			return r.finish(s, t, blockFizzled)
		}
	case s.round == 0:
		if margin, settled := r.roll(&s.invokeState, t, r.potency, 0); settled {
			s.round, s.need = 1, int16(margin)
		}
	default:
		return r.test(s, t)
	}
	return rules.Next
}

// test plays the opponent's try in one round.
func (r *blockRule) test(s *blockState, t *rules.Table) rules.Status {
	margin := r.try.Throw(t) - int(s.need)
	if margin >= 0 {
		s.breached = true
		t.Add("breaches", 1)
	}
	if !r.spell.extended {
		t.Add("upkeep", 1)
	}
	switch {
	case r.zoneWide && margin >= spin:
		return r.finish(s, t, broken)
	case s.round < r.tries:
		s.round++
		return rules.Next
	case s.breached:
		return r.finish(s, t, breached)
	default:
		return r.finish(s, t, held)
	}
}

func (r *blockRule) finish(s *blockState, t *rules.Table, outcome int) rules.Status {
	t.Add("breaches", int(r.tries-s.round)) // nothing stops the tries that are left
	return r.end(t, &s.invokeState, outcome, s.costs())
}
