package divineblood

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
)

var defend = &rules.Mechanic{
	Name:  "divineblood.defend",
	Title: "A defense or protection",
	Summary: "You meet one attack with your power: a defense lets you roll a psychic Ability against it, and a protection gives you armor. " +
		"Is the harm that it saves worth the stress that it costs?",
	Params: castingParams([]rules.Param{
		rank("attacker", "Attacker's rank", 3, "The rank that the attacker rolls."),
		rules.IntParam("attacker_weapon", "Attacker's weapon", 0, 0, maxBought, "Its Weapon Rating, added to the harm of a hit."),
		useParam("use_ability", "Ability in use", "once the power is active"),
		rank("plain_defense", "Ordinary defense", 2, "The rank that you defend with under a protection, or if a defense fizzles.", rules.Skill),
		rules.IntParam("worn_armor", "Armor worn", 0, 0, maxBought, "Your Armor Rating without the power."),
		spinBoostParam, workedParam,
	}, sourceParams, spellParams("defense", "protection"), "application", "boost", "attacker", "attacker_weapon"),
	Measures: castingMeasures(
		outcomes("What becomes of the attack.",
			rules.Label{Name: "avoided", Success: true},
			rules.Label{Name: "absorbed", Text: "hit for no harm", Success: true},
			rules.Label{Name: "hurt", Text: "hurt by the attack", Worst: true}),
		rules.Measure{Name: "harm", Title: "harm", Price: 1, Help: "Stress that the attack deals you. It is apart from the casting's own stress and consequence."},
		rules.Measure{Name: "total_stress", Title: "total stress", Help: "The attack's harm plus the casting's stress, though they may fall on different tracks."},
		rules.Measure{Name: "fizzles", Title: "fizzles", One: "fizzle", YesNo: true, Help: "1 if the power fizzled, and otherwise 0."},
		rules.Measure{Name: "harm_consequence", Title: "worst consequence of the harm", Help: "The worst consequence that the attack's harm leaves you with.",
			Labels: generic.Map(consequenceMeasure.Labels, func(l rules.Label) rules.Label { return rules.Label{Name: l.Name} })},
	),
	Notes: []rules.Note{
		{Source: rules.Outside, Text: "The attacker hits on a tie, for the margin plus Weapon Rating less your armor. Of armors that do not stack, the better counts."},
		{Source: rules.Ruling, Text: "If the power fizzles you still make your ordinary defense, since activating it is a free action."},
		{Source: rules.Ruling, Text: "The attack's harm and the casting's stress fall on two tracks of one size, each with its own consequences."},
	},
	Works: rules.Figure{Title: "The attack does you no harm", Ask: "success"},
	Dangers: slices.Concat(
		[]rules.Danger{{Name: "struck_down", Title: "defeated by the attack", Ask: "harm_consequence == defeated", Dire: true, Price: defeatPrice}},
		consequenceDangers("consequence %[1]s or harm_consequence %[1]s"),
		[]rules.Danger{{Name: "fizzled", Title: "a fizzle", Ask: "fizzles == 1"}}),
	Headlines: []rules.Figure{
		{Title: "Harm plus stress", Ask: "total_stress"}, {Title: "Unharmed", Ask: "success"}, {Title: "Mean harm", Ask: "harm"}, meanStress,
	},
	Charts:  []rules.Chart{{Kind: rules.Curve, Figure: "total_stress"}, outcomeStack, {Kind: rules.Distribution, Figure: "harm"}},
	Cost:    "total_stress",
	Between: betweenDefenses,
	Parts:   castingParts(activationPart, harmPart, stretchPart),
	Build:   instant(buildDefend),
}

// The outcomes of a defense.
const (
	avoided = iota
	absorbed
	hurt
)

// A guard is a way of meeting an attack.
type guard struct {
	defense   *check
	pastArmor int // the attacker's Weapon Rating less your armor
}

type defendRule struct {
	casting
	powered, plain guard
	earlierHarm    int
}

func buildDefend(c casting, v rules.Setup) (*rules.Process, error) {
	r := &defendRule{casting: c, earlierHarm: v.Int("harm_taken")}
	r.setActivation("Activation", toActivate)
	meet := func(rank, armor int) guard {
		pastArmor := v.Int("attacker_weapon") - armor
		harmless := min(1, pastArmor) // the least margin that takes no harm
		return guard{r.versus("Defense", rank, v.Int("attacker"), goal{aims: []int{harmless}, enough: harmless, shortfallHurts: true, ownTable: c.own.harm != nil}), pastArmor}
	}
	rank, worn := v.Int("plain_defense"), v.Int("worn_armor")
	r.plain = meet(rank, worn)
	switch {
	case v.Text("application") == "defense":
		r.powered = meet(v.Imply("use_ability", v.Int("ability"))+v.Int("boost"), worn)
	case v.Has("use_ability"):
		return nil, rules.Invalid("use_ability", "under %v you roll %v; %v needs %v",
			rules.Set("application", "protection"), rules.Named("plain_defense"), rules.Named("use_ability"), rules.Set("application", "defense"))
	case v.Bool("stacks"):
		r.powered = meet(rank, worn+v.Int("armor"))
	default:
		r.powered = meet(rank, max(worn, v.Int("armor")))
	}
	p := process(&r.casting, r, v, "application", "boost", "armor", "stacks")
	p.Committed = true
	p.Assume("The attack's harm falls on another track of the same size. On the same track, the consequences would be worse.")
	if v.Text("application") == "protection" || r.canFizzle() {
		p.Assume("Your ordinary defense is %+d%v.", rank, rules.See("plain_defense"))
	} else {
		p.IdleIf(true, rules.Messagef("%v, or a power that can fizzle", rules.Set("application", "protection")), "plain_defense")
	}
	p.IdleIf(v.Has("difficulty") && worn == 0, rules.AtLeast("worn_armor", 1), "stacks")
	return p, nil
}

func (r *defendRule) Start() use               { return r.startUse() }
func (r *defendRule) Facts(u use) []rules.Fact { return r.facts(u.invokeState) }

func (r *defendRule) Step(u *use, t *rules.Table) rules.Status {
	if !u.activated {
		r.activate(u, t)
		return rules.Next
	}
	g := r.powered
	if u.failed {
		g = r.plain
	}
	margin, settled := r.roll(&u.invokeState, t, g.defense, 0)
	if !settled {
		return rules.Next
	}
	outcome, harm := avoided, 0
	if margin <= 0 {
		outcome, harm = absorbed, r.own.harm.Or(max(0, g.pastArmor-margin), t, -margin, g.pastArmor)
	}
	if harm > 0 {
		outcome = hurt
	}
	t.Set("harm", harm)
	t.Set("total_stress", harm+int(u.stress))
	t.Set("fizzles", rules.Count(u.failed))
	t.Set("harm_consequence", (&track{boxes: r.track.boxes, absorbs: r.track.absorbs}).worstConsequence(r.earlierHarm+harm))
	return r.end(t, &u.invokeState, outcome, u.costs())
}
