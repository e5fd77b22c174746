package twentybelow

import "portent/rules"

// The Action Brackets.
const (
	slow = iota
	normal
	fast
)

// When a player spends Ki on something.
const (
	always = iota
	atNeed
	never
)

// What comes between two fights.
const (
	noRest = iota
	shortRest
	nightsRest
)

var (
	brackets = []rules.Option{slow: {Name: "slow", Text: "Slow"}, normal: {Name: "normal", Text: "Normal"}, fast: {Name: "fast", Text: "Fast"}}

	bracketParam    = rules.EnumParam("bracket", "Action Bracket", brackets, "The bracket of the character's attack.", rules.Usually("normal"))
	foeBracketParam = rules.EnumParam("foe_bracket", "Foe's bracket", brackets, "The bracket of the foe's attacks.", rules.Usually("normal"))
	preserveParam   = rules.EnumParam("preserve", "Preserve levels",
		[]rules.Option{always: {Name: "always"}, atNeed: {Name: "last", Text: "only the last one"}, never: {Name: "never"}},
		"When the player spends Ki to keep a Vital Level. Under \"only the last one\", Poise and Sanity are left to fall, as restoring them is cheaper.", rules.Lever)
	infuseParam = rules.EnumParam("infuse", "Infuse dice",
		[]rules.Option{always: {Name: "always"}, atNeed: {Name: "finish", Text: "only to finish the foe"}, never: {Name: "never"}},
		"When the player spends Ki on a die that Infusion would lift over the wall.", rules.Main, rules.Lever)
	restParam = rules.EnumParam("rest", "Rest",
		[]rules.Option{noRest: {Name: "none"}, shortRest: {Name: "short", Text: "a Short Rest"}, nightsRest: {Name: "night", Text: "a full night"}},
		"What comes between two fights.", rules.Usually("short"))
)

var fightParams = []rules.Param{
	strongestParam,
	kiParam,
	rules.BoolParam("ordinary", "Ordinary person", "The character is no hero: a full pool is 1 Ki, and there are no Fate Tokens."),
	rules.EnumParam("kind", "Kind of fight", []rules.Option{
		{Name: "physical", Text: "physical (Health)"}, {Name: "social", Text: "social (Poise)"}, {Name: "mental", Text: "mental (Sanity)"},
	}, "Which Vital is attacked."),
	rules.IntParam("health", "Health", 2, 0, maxStat,
		"The character has 5 more Vital Levels than this. For Poise or Sanity, give that score.", rules.Skill, rules.Outside.Mark),
	rules.IntParam("wall", "Wall", 3, 0, maxStat, "What a die must beat to take one of the character's levels.", rules.Main, rules.Skill, rules.Outside.Mark),
	rules.IntParam("attack", "Attack", 12, 1, 20, "Element + Difficulty for the character's attacks.", rules.Skill, rules.Outside.Mark),
	rules.IntParam("dice", "Attack dice", 3, 1, maxDice, "The dice that the character rolls on a hit.", rules.Skill, rules.Outside.Mark),
	rules.IntParam("ferocity", "Ferocity", 2, 0, maxStat,
		"What Infusion adds to a die: Presence in a social fight, Psyche in a mental one.", rules.Skill, rules.Outside.Mark),
	bracketParam, staminaParam.With(noSkill),
	klothoParam.With(help("The Lucky Number, and the Ki that a Short Rest restores.")),
	tokensParam.With(rules.Main), exhaustedParam,

	rules.IntParam("foe_levels", "Foe's Vital Levels", 5, 1, 100, "What the foe, or a whole group of foes, can lose.", rules.Main, rules.Outside.Mark),
	rules.IntParam("foe_wall", "Foe's wall", 5, 0, maxStat, "What a die must beat to take one of the foe's levels.", rules.Outside.Mark),
	rules.IntParam("foe_attack", "Foe's attack", 14, 1, 20, "Element + Difficulty for the foe's attacks.", rules.Outside.Mark),
	rules.IntParam("foe_dice", "Foe's dice", 5, 1, maxDice, "The dice that the foe rolls on a hit.", rules.Outside.Mark),
	rules.IntParam("foe_attacks", "Foe's attacks", 2, 1, 6, "The attacks on the character in each round."),
	foeBracketParam,

	preserveParam, infuseParam,
	rules.BoolParam("hasten", "Move up brackets", "The player spends Ki each round to strike before the foe, or failing that to tie.", rules.Lever),
	rules.BoolParam("refill", "Refill Ki", "The player spends a Fate Token when Ki runs out, instead of keeping it for Get Back Up.", rules.On, rules.Lever),

	rules.IntParam("round_limit", "Round limit", 5, 1, 100, "The rounds after which a fight breaks off."),
	rules.IntParam("fights", "Fights", 1, 1, 10, "The fights in a row."),
	restParam,
	rules.IntParam("mend", "Levels mended", 1, 0, 5+maxStat, "The Vital Levels that a Short Rest gives back.", rules.Ruling.Mark),
}

var kiParam = rules.OptionalIntParam("ki", "Ki", "a full pool", 0, maxStat+kiBonus, "The Ki at the start. A refill or a rest can raise it to a full pool.")
