package twentybelow

import (
	"strconv"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

const (
	maxBeats = 10
	maxRolls = 20
)

// paceParams are the same for the whole table. Each character can have incomeParams of their own.
var (
	paceParams = []rules.Param{
		rules.IntParam("scenes", "Scenes a day", 3, 1, 20, "The scenes played between two sunrises."),
		rules.IntParam("beats", "Beats a scene", 2, 1, maxBeats, "Each character's moments in the story, in each scene."),
		rules.ChanceParam("milestone", "Milestone", 0.15, "The chance that a scene ends in a Milestone, which pays every character."),
	}
	incomeParams = []rules.Param{
		rules.IntParam("rolls", "Rolls a scene", 2, 0, maxRolls, "A character's core rolls in each scene."),
		rules.ChanceParam("nature", "Nature", 0.08, "The chance that a character plays to their Nature in a beat."),
		rules.ChanceParam("flaw", "Flaw", 0.05, "The chance that one of a character's Flaws is invoked in a beat."),
		rules.ChanceParam("award", "GM award", 0.02, "The chance that the GM rewards a character's play in a beat."),
		rules.ChanceParam("disadvantage", "Voluntary Disadvantage", 0.03, "The chance that a player takes Disadvantage on a roll to earn a Token."),
	}
	incomeNotes = []rules.Note{
		{Source: rules.FromText, Text: "A Fate Token comes from each sunrise, Milestone, Lucky Number and voluntary Disadvantage, " +
			"from playing to a Nature, from an invoked Flaw and from the GM's award. One beat pays at most one."},
		{Source: rules.Ruling, Text: "Nature, Flaws and awards come up independently in each of a character's beats. Each core " +
			"roll is a beat too, so a Lucky Number under voluntary Disadvantage pays once. A Milestone is a beat of its own. " +
			"Each day opens with a sunrise. The text gives no rates: the defaults are only a guess at a table, so set your own."},
	}
)

// earningChances are those of a Token in one beat of the story, and on one core roll.
func earningChances(v rules.Setup) (beat, roll float64) {
	lucky := coreRoll(noEdge).Chance(v.Int("klotho"))
	if own := house.Int(v, corePart); own != nil {
		lucky = own.Chance(v.Int("klotho"), int(noEdge))
	}
	return anyOf(v.Float("nature"), v.Float("flaw"), v.Float("award")), anyOf(v.Float("disadvantage"), lucky)
}

// income is the distribution of the Tokens that one character earns in some scenes, but for Milestones.
func income(v rules.Setup, scenes int) *rules.Dist {
	beat, roll := earningChances(v)
	fromBeats := dice.Of(dice.Total(scenes*v.Int("beats"), rules.Coin(beat)))
	fromRolls := dice.Of(dice.Total(scenes*v.Int("rolls"), rules.Coin(roll)))
	return dice.Numbers(dice.Combine(fromBeats, fromRolls, dice.Plus.Apply))
}

// meanIncome is the mean income of one scene.
func meanIncome(v rules.Setup) float64 {
	beat, roll := earningChances(v)
	return beat*v.Float("beats") + roll*v.Float("rolls")
}

// assumeIncome tells the rates of earning, given a character's mean income in a scene.
func assumeIncome(p *rules.Process, v rules.Setup, earned float64) {
	fromPlay := rules.Asidef("%v, %v, %v, %v and Lucky Numbers", rules.Named("nature"), rules.Named("flaw"), rules.Named("award"), rules.Named("disadvantage"))
	p.Assume("Besides a Token at each sunrise, a character earns about %s in 10 scenes from play%v and %s from Milestones%v. "+
		"A day has %s%v. The text gives no rates, so these are guesses.",
		inTenScenes(earned), fromPlay, inTenScenes(v.Float("milestone")), rules.See("milestone"), english.Count(v.Int("scenes"), "scene", "scenes"),
		rules.See("scenes"))
}

// inTenScenes tells, to two digits, how many of something come in ten scenes.
func inTenScenes(perScene float64) string {
	rounded := generic.Significant(10*perScene, 2)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// anyOf is the chance that at least one of some independent things happens.
func anyOf(chances ...float64) float64 {
	some := 0.0
	for _, p := range chances {
		if p == 1 {
			return 1
		}
		some += float64((1 - some) * p)
	}
	return some
}
