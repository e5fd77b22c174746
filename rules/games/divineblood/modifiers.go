package divineblood

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
)

const (
	maxBought     = 30 // of any one modifier
	usualEmulated = 4
)

// Places among durations.
const aRound, aScene, aDay = 0, 1, 3

var durations = options("round", "a round", "scene", "a scene", "hour", "an hour", "day", "a day")

// recurrences run from the cheapest to the dearest, and each costs its place in the list.
var recurrences = options("never", "never", "hour", "every hour", "scene", "every scene",
	"4_rounds", "every 4 rounds", "3_rounds", "every 3 rounds", "2_rounds", "every 2 rounds", "round", "every round")

func bought(name, title, help string) rules.Param {
	return rules.IntParam(name, title, 0, 0, maxBought, help)
}

// modifiers are all that some application can buy.
var modifiers = []rules.Param{
	bought("weapon", "Weapon Rating", "Attack: added to the damage of a hit, at +1 a point."),
	rules.BoolParam("ranged", "Ranged", "Attack or block: it works at a distance, for +2, or +3 if channeled."),
	bought("extra_range", "Extra range", "Ranged attack or block: range beyond your Ability, at +2 a point."),
	bought("zones", "Zones", "Whole zones covered. An attack pays +4 for the first and +1 for each more, a block +3 each, a maneuver +2 each."),
	bought("spared", "People spared", "Attack on zones: people left unharmed, yourself included, at +1 each."),
	rules.EnumParam("recurs", "Damage recurs", recurrences, "Attack: the damage comes again, 3 less each time. From +1 for every hour to +6 for every round."),
	rules.BoolParam("ignores_armor", "Ignores armor", "Attack: the target's armor does not count, for +2."),
	bought("boost", "Bonus bought", "Added to the roll that follows the activation. A defense or maneuver pays +2 a point, a block +1."),
	rules.IntParam("armor", "Armor Rating", 2, 0, maxBought, "Protection: its Armor Rating, at +1 a point above 2."),
	rules.BoolParam("stacks", "Stacks with armor", "Protection: it adds to other armor, for +2."),
	bought("extra_targets", "Extra targets", "Block: people blocked beyond the first, at +2 each."),
	rules.EnumParam("duration", "Duration", durations,
		"+2 for each step past the usual. A defense or protection can last a scene at most.", rules.Unset("a round, or a scene for a mold or minion")),
	bought("size", "Size", "The Size rating of a maneuver's area, at +1 a point, or of a molded object, at +2. Use 0 for a rating below 0."),
	rules.BoolParam("selective", "Selective", "Maneuver: you pick who in the area is affected, for +1."),
	rules.BoolParam("persistent", "Persistent", "Maneuver: the Aspect that it makes is persistent, for +3."),
	rules.IntParam("complexity", "Complexity", 1, 1, 5,
		"Mold: its base difficulty. 1 is Stone Age, 2 Iron Age, 3 Renaissance, 4 our own day and 5 the setting's."),
	rules.BoolParam("from_nothing", "From nothing", "Mold or minion: made with no material at hand, for +2."),
	bought("extra_points", "Extra Ability points", "Minion: points beyond twice your Ability, at +1 each."),
	rules.BoolParam("shared_senses", "Shared senses", "Minion: you perceive what it does, for +2."),
	rules.IntParam("emulated", "Emulated difficulty", usualEmulated, 0, maxBought, "Emulate: the difficulty of the power copied. The base is 2 more."),
	rank("emulated_cost", "Emulated AP cost", 0, "Emulate: the Advantage Point cost of the power copied, which your Ability must match. 0 leaves it unchecked."),
	rules.BoolParam("no_roll", "Emulated power has no roll", "Emulate: the power copied needs no roll, so twice its AP cost stands in for its difficulty."),
	rules.BoolParam("extended", "Extended by a Fate Point", "A Fate Point keeps a block up for the scene with no upkeep, or an emulated power for the day."),
}

// A price is what an application pays for a modifier: each for every point or step, and entry on top for the first.
type price struct {
	modifier    string
	each, entry int
}

func (p price) name() string { return p.modifier }

// An application is one use of a Control.
type application struct {
	rules.Option
	base           int
	usual, longest int // among durations
	prices         []price
}

var applications = []application{
	{rules.Option{Name: "attack"}, 3, aRound, aRound, []price{
		{"weapon", 1, 0}, {"ranged", 2, 0}, {"extra_range", 2, 0}, {"zones", 1, 3}, {"spared", 1, 0}, {"recurs", 1, 0}, {"ignores_armor", 2, 0}}},
	{rules.Option{Name: "defense"}, 2, aRound, aScene, []price{{"boost", 2, 0}, {"duration", 2, 0}}},
	{rules.Option{Name: "protection"}, 3, aRound, aScene, []price{{"armor", 1, 0}, {"stacks", 2, 0}, {"duration", 2, 0}}},
	{rules.Option{Name: "block"}, 2, aRound, aRound, []price{
		{"boost", 1, 0}, {"extra_targets", 2, 0}, {"zones", 3, 0}, {"ranged", 2, 0}, {"extra_range", 2, 0}, {"extended", 0, 0}}},
	{rules.Option{Name: "maneuver"}, 3, aRound, aDay, []price{
		{"boost", 2, 0}, {"duration", 2, 0}, {"size", 1, 0}, {"zones", 2, 0}, {"selective", 1, 0}, {"persistent", 3, 0}}},
	{rules.Option{Name: "mold", Text: "mold an object"}, 0, aScene, aDay, []price{
		{"complexity", 0, 0}, {"size", 2, 0}, {"from_nothing", 2, 0}, {"duration", 2, 0}}},
	{rules.Option{Name: "minion", Text: "mold a minion"}, 5, aScene, aDay, []price{
		{"extra_points", 1, 0}, {"shared_senses", 2, 0}, {"from_nothing", 2, 0}, {"duration", 2, 0}}},
	{rules.Option{Name: "emulate", Text: "emulate a power"}, 2, aRound, aRound, []price{
		{"emulated", 0, 0}, {"emulated_cost", 0, 0}, {"no_roll", 0, 0}, {"extended", 0, 0}}},
}

func (a application) takes(modifier string) bool {
	return slices.ContainsFunc(a.prices, func(p price) bool { return p.modifier == modifier })
}

func ofSpell(p *rules.Param) { p.Spell = true }

// spellParams declares the spell builder for the named applications, or for all if none is named.
func spellParams(names ...string) []rules.Param {
	offered := generic.Filter(applications, func(a application) bool { return names == nil || slices.Contains(names, a.Name) })
	kinds := generic.Map(offered, func(a application) rules.Option { return a.Option })
	params := []rules.Param{
		rules.EnumParam("application", "Application", kinds, "What the power does. It sets the base difficulty, and which modifiers can be bought.", ofSpell),
		rules.OptionalIntParam("difficulty", "Difficulty", "worked out from the spell", 0, 200,
			"The activation difficulty, if you know it. It replaces the sum of the base, the modifiers, material and stretch."),
	}
	for _, m := range modifiers {
		for _, a := range offered {
			if a.takes(m.Name) {
				m.For = append(m.For, a.Name)
			}
		}
		if m.For != nil {
			params = append(params, m.With(ofSpell))
		}
	}
	return append(params,
		rules.BoolParam("inappropriate", "Inappropriate material",
			"The material is made to act against its nature, for +2. A channeled mold or minion always pays this.", ofSpell),
		rules.EnumParam("floor", "When a power fizzles", options("base", "under the base difficulty less 3", "total", "under the whole difficulty less 3"),
			"How low an activation roll must be for the power to fail outright.", rules.Ruling.Mark))
}

// contestSpellParams is the spell builder for a contest, where the floor is no ruling in force.
func contestSpellParams() []rules.Param {
	params := spellParams()
	floor := &params[len(params)-1]
	floor.Source, floor.Help = rules.FromText, "A contest has no activation roll, so this changes nothing here. It is taken so that one spell suits every mechanic."
	return params
}
