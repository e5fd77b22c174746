package divineblood

import "portent/rules"

var maneuver = &rules.Mechanic{
	Name:    "divineblood.maneuver",
	Title:   "A resisted maneuver",
	Summary: "You activate a maneuver, then roll against one target to make its Aspect stick. For a maneuver that nobody resists, activating the power is all there is.",
	Params: castingParams([]rules.Param{
		useParam("use_ability", "Ability in use", "once the power is active"),
		rank("target_defense", "Target's defense", 2, "The rank that the target rolls to shake it off, such as Willpower."),
		spinBoostParam, workedParam,
	}, sourceParams, spellParams("maneuver"), "boost", "duration", "target_defense"),
	Measures: castingMeasures(outcomes("Whether the Aspect is placed.",
		rules.Label{Name: "spin", Text: "placed with spin", Success: true}, rules.Label{Name: "placed", Success: true},
		rules.Label{Name: "resisted"}, fizzledLabel)),
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "The target must win the roll to shake the maneuver off, so a tie places it."},
	},
	Works:     rules.Figure{Title: "The Aspect is placed", Ask: "success"},
	Dangers:   castingDangers(),
	Headlines: []rules.Figure{{Title: "Placed", Ask: "success"}, meanStress, {Title: "With spin", Ask: "outcome == spin"}, anyConsequence},
	Charts:    []rules.Chart{successCurve, outcomeStack, stressBars},
	Cost:      "stress",
	Between:   between,
	Parts:     castingParts(activationPart, stretchPart),
	Build:     instant(buildManeuver),
}

// The outcomes of a maneuver.
const (
	placedWithSpin = iota
	placed
	resisted
	maneuverFizzled
)

type maneuverRule struct {
	casting
	maneuver *check
}

func buildManeuver(c casting, v rules.Setup) (*rules.Process, error) {
	r := &maneuverRule{casting: c}
	r.setActivation("Activation", toActivate)
	r.maneuver = r.versus("Maneuver", c.boosted(v), v.Int("target_defense"), goal{aims: []int{0}, enough: spin})
	return process(&r.casting, r, v, "boost"), nil
}

// boosted is the rank of a maneuver's or a block's own roll.
func (c *casting) boosted(v rules.Setup) int {
	return v.Imply("use_ability", v.Int("ability")) + v.Int("boost") - c.penalty
}

func (r *maneuverRule) Start() use               { return r.startUse() }
func (r *maneuverRule) Facts(u use) []rules.Fact { return r.facts(u.invokeState) }

func (r *maneuverRule) Step(u *use, t *rules.Table) rules.Status {
	if !u.activated {
		if r.activate(u, t); u.failed {
			return r.end(t, &u.invokeState, maneuverFizzled, u.costs())
		}
		return rules.Next
	}
	switch margin, settled := r.roll(&u.invokeState, t, r.maneuver, 0); {
	case !settled:
		return rules.Next
	case margin >= spin:
		return r.end(t, &u.invokeState, placedWithSpin, u.costs())
	case margin >= 0:
		return r.end(t, &u.invokeState, placed, u.costs())
	default:
		return r.end(t, &u.invokeState, resisted, u.costs())
	}
}
