package scion

import (
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
)

// Roll is one action.
var Roll = &rules.Mechanic{
	Name:    "scion.roll",
	Title:   "A roll with Divinity Dice",
	Summary: "One action: whether it succeeds, what is left for Divine Stunts, and the Calamity that it may bring.",
	Params: slices.Concat(poolParams, []rules.Param{
		rules.BoolParam("flood", "Flood the Pool", "Turn every die into a Divinity Die. It needs Legend.", rules.Main, rules.LeverTaking(oneFlood)),
	}, circumstanceParams),
	Measures: rollMeasures,
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "Flooding the Pool turns all its dice into Divinity Dice. Divinity successes beyond the " +
			"difficulty pay for Divine Stunts; the table of stunts gives each at its lowest price."},
		{Source: rules.Outside, Text: "A roll with no success and a 1 on any die is a botch."},
		{Source: rules.Ruling, Text: "The complication is bought off whenever the surplus allows. Ordinary successes and " +
			"Enhancement pay first, so stunts get the lesser of the Divinity successes and the surplus that remains."},
	},
	Headlines: []rules.Figure{
		{Title: "Success", Ask: "success"},
		{Title: "Calamity", Ask: "fallout == calamitous"},
		{Title: "Level 3+", Ask: "calamity >= 3"},
		{Title: "Any stunt", Ask: "stunt >= 1"},
	},
	Dangers: append(graveCalamities("calamity"),
		rules.Danger{Name: "complication", Title: "an unpaid complication", Ask: "complicated == 1", Price: complicationPrice},
		rules.Danger{Name: "botched", Title: "a botch", Ask: "botch == 1"}),
	Lists: []rules.List{stunts, collateral("Chance of each Calamity level, and its collateral effects", "calamity")},
	Charts: []rules.Chart{
		{Kind: rules.Curve, Figure: "fallout == calamitous"},
		{Kind: rules.Stack, Figure: rules.Outcome},
		{Kind: rules.Distribution, Figure: "calamity"},
		{Kind: rules.Odds, Figure: stunts.Name},
	},
	Cost:    "calamity",
	Yield:   "stunt",
	Between: between,
	Parts:   parts,
	Build:   buildRoll,
}

// The outcomes, in the order of their labels.
const (
	success = iota
	calamitousSuccess
	failure
	calamitousFailure
	mortalFailure
)

var rollMeasures = []rules.Measure{
	{Name: rules.Outcome, Title: "outcome", Help: "How the action went.", Labels: []rules.Label{
		success:           {Name: "success", Text: "clean success", Success: true},
		calamitousSuccess: {Name: "calamitous_success", Text: "calamitous success", Success: true},
		failure:           {Name: "failure", Text: "plain failure"},
		calamitousFailure: {Name: "calamitous_failure", Text: "calamitous failure"},
		mortalFailure:     {Name: "mortal_failure", Text: "Mortal Failure"},
	}},
	{Name: "calamity", Title: "Calamity levels", One: "Calamity level", Help: "The Calamity's level, up to 6; 0 is none.", Price: 1},
	{Name: "successes", Title: "successes", One: "success", Help: "The total, with Enhancement."},
	{Name: "stunt", Title: "stunt successes", One: "stunt success", Help: "Divinity successes left to spend on Divine Stunts."},
	{Name: "botch", Title: "botches", One: "botch", YesNo: true, Help: "1 when no die succeeded and any shows a 1."},
	{Name: "complicated", Title: "complications", One: "complication", YesNo: true, Help: "1 when the roll succeeded without buying off its complication."},
	{Name: "fallout", Title: "fallout", Help: "A Calamity of any level, on a success or a failure; or, with a Dominion Purview, a Mortal Failure.", Labels: fallouts},
}

// The kinds of fallout.
const (
	noFallout = iota
	calamitous
	mortal
)

// fallouts name the dangers, whichever outcome they come with.
var fallouts = []rules.Label{
	noFallout:  {Name: "none"},
	calamitous: {Name: "calamitous", Text: "a Calamity", Worst: true},
	mortal:     {Name: "mortal", Text: "a Mortal Failure", Worst: true, Price: mortalPrice},
}

// A pool is the dice as they are picked up: each kind is one roll, or nil if there are none of it.
type pool struct {
	divinity         int
	divine, ordinary *dice.Roll[throw]
}

func (a *action) pickUp(count int) pool {
	return a.poolOf(a.split(a.rolled(count)))
}

func (a *action) poolOf(divine, ordinary tenSided) pool {
	return pool{divine.count, divine.roll("Divinity", a.own.divine), ordinary.roll("ordinary", a.own.ordinary)}
}

func (p *pool) throw(t *rules.Table) (divine, ordinary throw) {
	if p.divine != nil {
		divine = p.divine.Throw(t)
	}
	if p.ordinary != nil {
		ordinary = p.ordinary.Throw(t)
	}
	return divine, ordinary
}

type roll struct {
	action
	habit    int              // hold or flood
	pools    [2]pool          // by the same
	gathered int              // Divinity Dice, even past the pool
	growth   *dice.Roll[bool] // nil outside a sequence
	flooded  bool             // by an earlier roll
	canFlood bool             // there are ordinary dice to turn
}

// listedHits is a number of hits that any one exploding die lists. Once those pay for everything, more change little.
const listedHits = 15

func (r *roll) tails() map[string]rules.Tail {
	tails := map[string]rules.Tail{"successes": rules.NeverLower}
	for _, measure := range []string{rules.Outcome, "fallout", "calamity", "botch", "complicated", "stunt"} {
		tails[measure] = rules.NothingNew
	}
	if r.divinityExplodes {
		tails["stunt"] = rules.NeverLower
	}
	return tails
}

func buildRoll(v rules.Setup) (*rules.Process, error) {
	r := &roll{action: readAction(v), habit: hold}
	if v.Bool("flood") {
		if !r.legend {
			return nil, rules.Refuse("flood", "is true, but with %v no Divinity Dice are rolled; set %v to 1 or more",
				rules.Set("legend", "0"), rules.Named("legend"))
		}
		r.habit = flood
	}
	r.pools = [...]pool{hold: r.pickUp(v.Int("divinity")), flood: r.pickUp(r.pool)}
	r.flooded, r.gathered = v.Bool("flooded"), max(v.Int("divinity"), r.pools[hold].divinity)
	r.canFlood = r.pools[hold].divinity < r.pools[flood].divinity && !r.flooded
	p := rules.NewProcess[struct{}](r)
	if v.Has("growth") {
		r.growth = r.growthRoll(v.Float("growth"))
		p.Assume("After each roll, you gain a Divinity Die %.3g%% of the time%v.", 100*v.Float("growth"), rules.See("growth"))
	}
	if !r.dominion && r.own.calamity == nil { // a Mortal Failure is then no danger to tell of
		p.Measures = slices.Clone(rollMeasures)
		p.Measures[len(rollMeasures)-1].Labels = fallouts[:mortal]
	}
	if r.difficulty+r.complication <= listedHits {
		p.Tails = r.tails()
	}
	r.explain(p, v)
	return p, nil
}

// explain states what a roll assumes, its habit, and the settings that do nothing.
func (r *roll) explain(p *rules.Process, v rules.Setup) {
	switch {
	case r.flooded:
		p.IdleIf(true, rules.Messagef("the session's flood: %v", rules.Set("flooded", "false")), "flood")
	case !r.canFlood:
		p.IdleIf(r.legend, rules.Messagef("an ordinary die to turn: %v under %v", rules.Named("divinity"), rules.Named("pool")), "flood")
	case r.habit == flood:
		p.Habit = rules.Messagef("You Flood the Pool.")
		p.IdleIf(true, rules.Messagef("a pool that is not flooded: %v", rules.Set("flood", "false")), "divinity")
	default:
		p.Habit = rules.Messagef("You do not Flood the Pool.")
	}
	p.IdleUnderHabitIf(r.flooded && r.habit == hold, rules.AnyOf("flood", "true"), "flooded")
	divinity := r.pools[r.habit].divinity
	if divinity == r.pool && r.fullPoolCalamity {
		p.Assume("%v", fullPoolAssumption)
	}
	p.IdleIf(divinity == r.pool, rules.Messagef("an ordinary die in the pool"), "target")
	r.listIdle(p, v, divinity)
}

var fullPoolAssumption = rules.Messagef("Any success on a pool of only Divinity Dice triggers a Calamity%v.", rules.See("full_pool_calamity"))

func (r *roll) Start() struct{} { return struct{}{} }

func (r *roll) Step(_ *struct{}, t *rules.Table) rules.Status {
	chosen := hold
	if r.canFlood {
		chosen = t.Choose(floodChoice, r.habit)
	}
	p := &r.pools[chosen]
	divine, ordinary := p.throw(t)
	v := r.judge(p.divinity, divine, ordinary, t)
	outcome, fallout := v.labels()
	t.Set(rules.Outcome, outcome)
	t.Set("calamity", v.level)
	t.Set("successes", v.successes)
	t.Set("stunt", v.stunt)
	t.Set("botch", rules.Count(v.botch))
	t.Set("complicated", rules.Count(v.complicated))
	t.Set("fallout", fallout)
	if r.growth != nil {
		r.leave(chosen, t)
	}
	return t.End()
}

func (r result) labels() (outcome, fallout int) {
	switch {
	case r.mortal:
		return mortalFailure, mortal
	case r.won && r.level > 0:
		return calamitousSuccess, calamitous
	case r.won:
		return success, noFallout
	case r.level > 0:
		return calamitousFailure, calamitous
	default:
		return failure, noFallout
	}
}
