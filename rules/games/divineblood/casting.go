package divineblood

import (
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// blockUpkeep is the penalty on all other actions while a block is kept up.
const blockUpkeep = 2

var (
	abilityParam = rank("ability", "Ability", 3,
		"Your rank in the psychic Ability that the power uses: Manipulative, Metabolic or Sensitive.", rules.Main, rules.Skill)
	bonusParam = rules.IntParam("bonus", "Bonus", 0, -20, 30, "From runes and the like. It is added to each activation, contest, connection and conjuration roll.")

	casterParams = []rules.Param{
		abilityParam,
		bonusParam.With(rules.LeverTaking("a rune or the like")),
		rules.BoolParam("keeping_block", "Keeping up a block",
			"You are concentrating on an earlier block, for -2 on your actions. Rolls to defend or to keep your head are spared."),
	}
)

// castingParams declares a mechanic's parameters: the caster's, its own, then the source's, the spell's and the invokes'.
func castingParams(own, source, spell []rules.Param, main ...string) []rules.Param {
	return featuring(slices.Concat(casterParams, own, source, spell, invokeParams, []rules.Param{trackParam}), main...)
}

var (
	fateMeasure = rules.Measure{Name: "fate_points", Title: "Fate Points", One: "Fate Point", Price: 2,
		Help: "Fate Points spent, on invokes and on the casting itself."}
	freeMeasure = rules.Measure{Name: "free_left", Title: "free invokes left", One: "free invoke left",
		Help: "Free invokes still in hand at the end."}
)

// castingMeasures declares a mechanic's own measures, then those that casting.end adds.
func castingMeasures(own ...rules.Measure) []rules.Measure {
	return append(own,
		rules.Measure{Name: "stress", Title: "stress", Price: 1, Help: "Stress that the casting deals you."},
		consequenceMeasure, fateMeasure, freeMeasure,
		rules.Measure{Name: "activation", Title: "activation difficulty", Help: "The spell's activation difficulty."})
}

// A casting is a caster and a spell: what all the mechanics but hold begin with.
type casting struct {
	aspects
	spell           spell
	track           track
	rank            int // on activation, contest, connection and conjuration rolls
	activationBonus int // more on activation rolls
	penalty         int // on all actions, and already in rank

	spinBoost  bool
	worked     bool   // by an earlier Focused or Ritual Control, so that only its use is left
	activation *check // nil in a contest
}

// instant gives the Build of a casting that is not a ritual.
func instant(build func(casting, rules.Setup) (*rules.Process, error)) func(rules.Setup) (*rules.Process, error) {
	return func(v rules.Setup) (*rules.Process, error) {
		if v.Text("source") == "low_magic" && !v.Bool("worked") {
			return nil, rules.Invalid("source", "%v works only as a ritual; use %v", rules.Set("source", "low_magic"), rules.Named("divineblood.ritual"))
		}
		c, err := readCasting(v)
		if err != nil {
			return nil, err
		}
		return build(c, v)
	}
}

func readCasting(v rules.Setup) (casting, error) {
	if err := onlyIf(channeled(v), v, channelingParams, rules.AnyOf("source", "channeling")); err != nil {
		return casting{}, err
	}
	s, err := buildSpell(v)
	penalty := blockUpkeep * v.Int("keeping_block")
	return casting{
		aspects:         readAspects(v),
		spell:           s,
		track:           readTrack(v),
		rank:            v.Int("ability") + v.Int("bonus") - penalty,
		activationBonus: activationBonus(v),
		penalty:         penalty,

		spinBoost: v.Bool("spin_boost"),
		worked:    v.Bool("worked"),
	}, err
}

// process wraps a casting's rule, with the spell's sum and all that every casting assumes. Played are the modifiers
// that the rule reads, beside their price.
func process[S comparable](c *casting, rule rules.Rule[S], v rules.Setup, played ...string) *rules.Process {
	p := rules.NewProcess(rule)
	p.Reading = c.spell.reading()
	scale := "2, 4, 6 and 8, as in Fate Core"
	if c.track.absorbs != absorbs {
		scale = english.Join(generic.Map(c.track.absorbs[minor:defeated], strconv.Itoa), "and")
	}
	p.Assume("You have room for %d stress%v. Past that, consequences absorb %s.", c.track.boxes, rules.See("stress_track"), scale)
	switch {
	case c.worked:
		p.Reading = "The spell is already worked, so there is no activation."
		p.IdleIf(true, rules.Messagef("an activation roll: %v", rules.Set("worked", "false")), "floor", "spin_boost", "bonus", "difficulty")
	case c.activation == nil:
		p.IdleIf(true, rules.Messagef("an activation roll, which a contest does not have"), "floor")
	default:
		if c.spell.difficulty != c.spell.base && c.own.activation == nil {
			p.Assume("The power fizzles only on a total under %d%v.", c.spell.floor, rules.See("floor"))
		}
		p.IdleIf(c.spell.difficulty == c.spell.base, rules.Messagef("a difficulty other than the application's base"), "floor")
		p.IdleIf(c.activation.baseMargin+bestDice < spin && c.fate+c.free+c.persistent == 0, rules.Messagef("an activation that can reach spin"), "spin_boost")
	}
	if c.activation != nil && v.Text("floor") == "base" {
		played = append(played, "application", "complexity", "emulated", "emulated_cost", "no_roll") // they set the floor
	}
	if slices.Contains(played, "boost") && c.spell.application.takes("boost") && !v.Has("difficulty") && !c.worked {
		p.Picks = []string{"boost"}
	}
	if c.track.earlier > 0 || slices.Contains(c.track.taken[:], true) {
		p.Held = heldDangers(v)
	}
	c.spell.explain(p, v, played)
	listIdleSource(p, v)
	c.explainInvokes(p)
	p.Idle = slices.DeleteFunc(p.Idle, func(i rules.Idle) bool { return !v.Has(i.Param) }) // those that this mechanic lacks
	return p
}

// canFizzle reports whether the worst dice, with no invoke, fall under the floor.
func (c *casting) canFizzle() bool {
	power, _ := c.spell.power(c.activation.baseMargin + c.worst[yours])
	return (power == fizzled || c.own.activation != nil) && !c.worked
}

// costs are what a casting came to.
type costs struct {
	worked bool // the power went off
	stress int
	fate   int // Fate Points other than those spent on invokes
}

// end sets the measures that all castings have, and finishes.
func (c *casting) end(t *rules.Table, s *invokeState, outcome int, paid costs) rules.Status {
	if paid.worked && c.spell.extended && !c.worked {
		paid.fate++
	}
	t.Set(rules.Outcome, outcome)
	t.Set("stress", paid.stress)
	t.Set("consequence", c.track.worstConsequence(c.track.earlier+paid.stress))
	t.Set("fate_points", int(s.spent)+paid.fate)
	t.Set("free_left", int(s.free))
	t.Set("activation", c.spell.difficulty)
	return t.End()
}
