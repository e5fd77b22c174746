package divineblood

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/house"
)

// sacrifices are the mildest consequences that give each bonus, by a third of it.
var sacrifices = [][]int{
	{}, {major}, {severe}, {major, severe}, {major, extreme}, {severe, extreme}, {major, severe, extreme},
	{extreme, defeated}, {major, extreme, defeated}, {severe, extreme, defeated}, {major, severe, extreme, defeated},
}

// lifeBonus is what giving one's life adds to a ritual.
const lifeBonus = 12

var ritualChanneling = rules.BoolParam("ritual_channeling", "Ritual Channeling", "The advantage without which Channeling cannot be done as a ritual.")

var ritual = &rules.Mechanic{
	Name:    "divineblood.ritual",
	Title:   "A Ritual Control",
	Summary: "You spend time, materials, a circle and perhaps your own health on a bonus to one activation roll. There is no backlash, only the usual stress.",
	Params: castingParams([]rules.Param{
		rules.IntParam("minutes", "Minutes spent", 60, 0, 10_080,
			"At Ability 3 or more, +1 for each full ten minutes. Below that, +2 for each full hour, or +1 for Low Magic. It cannot give more than your Ability."),
		rules.IntParam("recipe_rank", "Recipe advantages", 0, 0, 3,
			"Raises the most that time can give: 1 for Recipe Specialist, 2 for Recipe Expertise, 3 for both."),
		rules.IntParam("materials", "Cost of materials", 0, 0, 20, "The bonus that you shop for, and the difficulty of the Resources roll. 0 is none.", rules.Lever),
		rank("resources", "Resources", 2, "Rolled to get the materials.", rules.Skill),
		rules.IntParam("circle", "Circle's Potency", 0, 0, 20, "The bonus that you try to draw, and the difficulty of the Craft roll. 0 is none.", rules.Lever),
		rank("craft", "Craft", 2, "Rolled to draw the circle.", rules.Skill),
		rules.IntParam("sacrifice", "Sacrifice", 0, 0, 3*(len(sacrifices)-1),
			"The bonus for consequences that you take on purpose: the sum of 3 for a major one, 6 for severe, 9 for extreme and 12 for your life. "+
				"It is made up of the mildest that give it, so it takes your life only from 21 on."),
		rules.BoolParam("give_life", "Give your life", "You die to complete the ritual, for +12 on top of any other sacrifice."),
		ritualChanneling,
	}, sourceParams, spellParams(), "difficulty", "minutes", "circle", "materials"),
	Measures: castingMeasures(powerOutcome),
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "A ritual costs a Fate Point, and trying for materials or a circle one more each. Each adds its rating if your roll meets it, and nothing if not."},
		{Source: rules.Ruling, Text: "A sacrifice is made of the mildest consequences that give its bonus. They count toward the worst consequence, and can absorb no stress."},
		{Source: rules.LeftOut, Text: "Perfected Recipes, whose rules lie outside the chapter on powers."},
	},
	Works:     powerGoesOff,
	Dangers:   castingDangers(),
	Headlines: []rules.Figure{meanStress, anyConsequence, noStress, works},
	Charts:    []rules.Chart{{Kind: rules.Curve, Figure: "stress"}, stressBars, consequenceOdds},
	Cost:      "stress",
	Between:   between,
	Parts:     castingParts(activationPart, timePart, stretchPart),
	Build:     buildRitual,
}

// A preparation adds its rating to the activation if its roll succeeds.
type preparation struct {
	roll   *check
	rating int16
}

type ritualRule struct {
	casting
	preparations []preparation
}

func buildRitual(v rules.Setup) (*rules.Process, error) {
	c, err := readCasting(v)
	if err != nil {
		return nil, err
	}
	if err := onlyIf(channeled(v), v, []rules.Param{ritualChanneling}, rules.AnyOf("source", "channeling")); err != nil {
		return nil, err
	}
	sacrifice := v.Int("sacrifice")
	switch {
	case channeled(v) && !v.Bool("ritual_channeling"):
		return nil, rules.Invalid("source", "%v cannot be done as a ritual without its advantage; add %v",
			rules.Set("source", "channeling"), rules.Set("ritual_channeling", "true"))
	case sacrifice%3 != 0:
		return nil, rules.Refuse("sacrifice", "is %d, but must be a sum of 3, 6, 9 and 12, each at most once", sacrifice)
	}
	r := &ritualRule{casting: c}
	for _, level := range sacrifices[sacrifice/3] {
		if r.track.taken[level] {
			return nil, rules.Invalid("sacrifice", "a %v of %d takes a consequence that an earlier ritual has already sacrificed",
				rules.Named("sacrifice"), sacrifice)
		}
		r.track.taken[level] = true
	}
	if v.Bool("give_life") {
		if r.track.taken[defeated] {
			return nil, rules.Invalid("give_life", "a %v of %d already takes your life; with %v it can be 18 at most",
				rules.Named("sacrifice"), sacrifice, rules.Set("give_life", "true"))
		}
		r.track.taken[defeated] = true
		sacrifice += lifeBonus
	}
	for _, p := range [...]struct{ title, rating, skill string }{{"Resources", "materials", "resources"}, {"Craft", "circle", "craft"}} {
		if rating := v.Int(p.rating); rating > 0 {
			r.preparations = append(r.preparations, preparation{r.against(p.title, v.Int(p.skill)-c.penalty, rating, toPass), int16(rating)})
		}
	}
	earned, most := timeBonus(v.Int("minutes"), v.Int("ability"), v.Text("source") == "low_magic"), v.Int("ability")+v.Int("recipe_rank")
	bonus := house.Int(v, timePart).Fixed(min(earned, most))
	if r.rank += bonus + sacrifice; house.Replaces(v, timePart) {
		r.spell.remark("Time gives %+d.", bonus)
	} else {
		r.spell.remark("Time gives %+d, of at most %+d.", bonus, most)
	}
	if r.setActivation("Activation", toActivate); r.preparations != nil {
		r.activation.toldAsDice(fmt.Sprintf("Activation roll at %+d, plus what was prepared, against %d", r.rank+r.activationBonus, r.spell.difficulty),
			shiftedBy{added: preparedFact})
	}
	p := process(&r.casting, r, v)
	r.explain(p, v)
	p.Picks = []string{"circle", "materials"}
	p.IdleIf(earned <= v.Int("ability"), rules.Messagef("more %v, since it only raises the most that time can give", rules.Named("minutes")), "recipe_rank")
	return p, nil
}

// timeBonus is what the time spent earns, before it is held to the caster's Ability.
func timeBonus(minutes, ability int, lowMagic bool) int {
	switch {
	case ability >= 3:
		return minutes / 10
	case lowMagic:
		return minutes / 60
	default:
		return minutes / 60 * 2
	}
}

// explain states what a ritual assumes and what its sacrifice takes, and the settings that do nothing.
func (r *ritualRule) explain(p *rules.Process, v rules.Setup) {
	var given []string
	for level, name := range [...]string{major: "a major consequence", severe: "a severe consequence", extreme: "an extreme consequence", defeated: "your life"} {
		if r.track.taken[level] {
			given = append(given, name)
		}
	}
	if given != nil {
		p.Assume("You sacrifice %s.", english.Join(given, "and"))
	}
	if r.track.taken[defeated] {
		p.Measures = fatalRitualMeasures()
	}
	if v.Int("materials") > 0 {
		p.Assume("You shop for the materials with Resources %+d%v.", v.Int("resources"), rules.See("resources"))
	}
	if v.Int("circle") > 0 {
		p.Assume("You draw the circle with Craft %+d%v.", v.Int("craft"), rules.See("craft"))
	}
	p.IdleIf(v.Int("materials") == 0, rules.AtLeast("materials", 1), "resources")
	p.IdleIf(v.Int("circle") == 0, rules.Messagef("a %v of 1 or more", rules.Named("circle")), "craft")
	p.IdleIf(r.track.taken[defeated], rules.Messagef("a ritual that you live through"), "stress_track")
}

// fatalRitualMeasures tell the defeat of a caster who gives their life as the death that it is.
func fatalRitualMeasures() []rules.Measure {
	measures := castingMeasures(powerOutcome)
	consequence := &measures[rules.FindMeasure(measures, consequenceMeasure.Name)]
	consequence.Labels = slices.Clone(consequence.Labels)
	consequence.Labels[defeated].Text = "your death"
	return measures
}

type ritualState struct {
	invokeState
	tried, bonus int16 // of the preparations
}

func (r *ritualRule) Start() ritualState { return ritualState{invokeState: r.startInvokes()} }

func (r *ritualRule) Facts(s ritualState) []rules.Fact {
	if r.preparations == nil {
		return r.facts(s.invokeState)
	}
	return r.facts(s.invokeState, rules.Fact{Name: preparedFact, Value: int(s.bonus)})
}

func (r *ritualRule) Step(s *ritualState, t *rules.Table) rules.Status {
	if int(s.tried) < len(r.preparations) {
		p := r.preparations[s.tried]
		if margin, settled := r.roll(&s.invokeState, t, p.roll, 0); settled {
			s.tried++
			if margin >= 0 {
				s.bonus += p.rating
			}
		}
		return rules.Next
	}
	margin, settled := r.roll(&s.invokeState, t, r.activation, int(s.bonus))
	if !settled {
		return rules.Next
	}
	power, stress := r.power(margin, t)
	return r.end(t, &s.invokeState, power, costs{worked: power != fizzled, stress: stress, fate: 1 + len(r.preparations)})
}
