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

	bracketParam = rules.Param{Name: "bracket", Title: "Action Bracket", Help: "The bracket of the character's attack.",
		Kind: rules.Enum, Default: rules.TextValue("normal"), Options: brackets}
	foeBracketParam = rules.Param{Name: "foe_bracket", Title: "Foe's bracket", Help: "The bracket of the foe's attacks.",
		Kind: rules.Enum, Default: rules.TextValue("normal"), Options: brackets}
	preserveParam = rules.Param{Name: "preserve", Title: "Preserve levels", Kind: rules.Enum, Default: rules.TextValue("always"), Lever: true,
		Help:    "When the player spends Ki to keep a Vital Level. Under \"only the last one\", Poise and Sanity are left to fall, as restoring them is cheaper.",
		Options: []rules.Option{always: {Name: "always"}, atNeed: {Name: "last", Text: "only the last one"}, never: {Name: "never"}}}
	infuseParam = rules.Param{Name: "infuse", Title: "Infuse dice", Kind: rules.Enum, Default: rules.TextValue("always"), Main: true, Lever: true,
		Help:    "When the player spends Ki on a die that Infusion would lift over the wall.",
		Options: []rules.Option{always: {Name: "always"}, atNeed: {Name: "finish", Text: "only to finish the foe"}, never: {Name: "never"}}}
	restParam = rules.Param{Name: "rest", Title: "Rest", Help: "What comes between two fights.", Kind: rules.Enum, Default: rules.TextValue("short"),
		Options: []rules.Option{noRest: {Name: "none"}, shortRest: {Name: "short", Text: "a Short Rest"}, nightsRest: {Name: "night", Text: "a full night"}}}
)

var fightParams = []rules.Param{
	strongestParam,
	kiParam,
	{Name: "ordinary", Title: "Ordinary person", Help: "The character is no hero: a full pool is 1 Ki, and there are no Fate Tokens.",
		Kind: rules.Bool, Default: rules.BoolValue(false)},
	{Name: "kind", Title: "Kind of fight", Help: "Which Vital is attacked.", Kind: rules.Enum, Default: rules.TextValue("physical"), Options: []rules.Option{
		{Name: "physical", Text: "physical (Health)"}, {Name: "social", Text: "social (Poise)"}, {Name: "mental", Text: "mental (Sanity)"},
	}},
	{Name: "health", Title: "Health", Help: "The character has 5 more Vital Levels than this. For Poise or Sanity, give that score.",
		Max: maxStat, Default: rules.IntValue(2), Source: rules.Outside, Skill: true},
	{Name: "wall", Title: "Wall", Help: "What a die must beat to take one of the character's levels.",
		Max: maxStat, Default: rules.IntValue(3), Source: rules.Outside, Main: true, Skill: true},
	{Name: "attack", Title: "Attack", Help: "Element + Difficulty for the character's attacks.",
		Min: 1, Max: 20, Default: rules.IntValue(12), Source: rules.Outside, Skill: true},
	{Name: "dice", Title: "Attack dice", Help: "The dice that the character rolls on a hit.",
		Min: 1, Max: maxDice, Default: rules.IntValue(3), Source: rules.Outside, Skill: true},
	{Name: "ferocity", Title: "Ferocity", Help: "What Infusion adds to a die: Presence in a social fight, Psyche in a mental one.",
		Max: maxStat, Default: rules.IntValue(2), Source: rules.Outside, Skill: true},
	bracketParam, noSkill(staminaParam),
	withHelp(klothoParam, "The Lucky Number, and the Ki that a Short Rest restores."),
	asMain(tokensParam), exhaustedParam,

	{Name: "foe_levels", Title: "Foe's Vital Levels", Help: "What the foe, or a whole group of foes, can lose.",
		Min: 1, Max: 100, Default: rules.IntValue(5), Source: rules.Outside, Main: true},
	{Name: "foe_wall", Title: "Foe's wall", Help: "What a die must beat to take one of the foe's levels.",
		Max: maxStat, Default: rules.IntValue(5), Source: rules.Outside},
	{Name: "foe_attack", Title: "Foe's attack", Help: "Element + Difficulty for the foe's attacks.",
		Min: 1, Max: 20, Default: rules.IntValue(14), Source: rules.Outside},
	{Name: "foe_dice", Title: "Foe's dice", Help: "The dice that the foe rolls on a hit.",
		Min: 1, Max: maxDice, Default: rules.IntValue(5), Source: rules.Outside},
	{Name: "foe_attacks", Title: "Foe's attacks", Help: "The attacks on the character in each round.",
		Min: 1, Max: 6, Default: rules.IntValue(2)},
	foeBracketParam,

	preserveParam, infuseParam,
	{Name: "hasten", Title: "Move up brackets", Help: "The player spends Ki each round to strike before the foe, or failing that to tie.",
		Kind: rules.Bool, Default: rules.BoolValue(false), Lever: true},
	{Name: "refill", Title: "Refill Ki", Help: "The player spends a Fate Token when Ki runs out, instead of keeping it for Get Back Up.",
		Kind: rules.Bool, Default: rules.BoolValue(true), Lever: true},

	{Name: "round_limit", Title: "Round limit", Help: "The rounds after which a fight breaks off.", Min: 1, Max: 100, Default: rules.IntValue(5)},
	{Name: "fights", Title: "Fights", Help: "The fights in a row.", Min: 1, Max: 10, Default: rules.IntValue(1)},
	restParam,
	{Name: "mend", Title: "Levels mended", Help: "The Vital Levels that a Short Rest gives back.",
		Max: 5 + maxStat, Default: rules.IntValue(1), Source: rules.Ruling},
}

var kiParam = rules.Param{Name: "ki", Title: "Ki", Help: "The Ki at the start. A refill or a rest can raise it to a full pool.", Max: maxStat + kiBonus, Unset: "a full pool"}
