package twentybelow

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

// sheetParams are what can differ between the characters of a party.
var sheetParams = slices.Concat([]rules.Param{
	staminaParam.With(rules.Main, noSkill,
		help("It sets the most Fate Tokens held, 3 × Stamina + 1, and the counted spends in a scene, Stamina + 1.")),
	klothoParam.With(noSkill), tokensParam,
}, incomeParams, []rules.Param{
	rules.ChanceParam("trigger", "Flat trigger", 0.12, "The chance that a character wants a one-Token trigger, such as Refill Ki, in a beat."),
	rules.ChanceParam("claim", "Own Kotodama", 0.08, "The chance that a character wants a Kotodama of their own in a beat.", rules.Main),
	rules.IntParam("claim_cost", "Own Kotodama's cost", 2, 1, maxTokens, "Its price in Tokens, before Hardening."),
	rules.ChanceParam("corruption", "Corruption", 0.03, "The chance that a character takes a level of Corruption in a scene."),
	rules.IntParam("reserve", "Reserve", 0, 0, maxTokens, "The Tokens that a character keeps back for flat triggers, and spends on nothing else.", rules.Lever),
})

var partyParams = []rules.Param{
	rules.OptionalIntParam("characters", "Characters", "4, or the party's rows", 1, maxParty, "The size of the party.", rules.Main),
	{Name: "party", Title: "Party", Help: "A row for each character. What a row leaves out comes from the parameter of the same name.",
		Kind: rules.Rows, Max: maxParty, Columns: partyColumns(), Unset: "all are alike"},
	rules.IntParam("follow", "Character followed", 0, 0, maxParty, "Count only this character's Tokens and wishes, by row; 0 counts the whole party's."),
}

func partyColumns() []rules.Param {
	name := rules.Param{Name: "name", Title: "Name", Help: "What traces call the character.", Kind: rules.Text, Unset: "a number"}
	sheet := generic.Map(sheetParams, func(p rules.Param) rules.Param { return p.With(rules.Unset("as for the whole party")) })
	return slices.Insert(sheet, 0, name)
}

// A character is one sheet of a party.
type character struct {
	name                 string
	sheet                rules.Setup
	followed             bool // their Tokens and wishes are counted
	tokens, most, spends int  // at the start; the holding cap; counted spends in a scene
	claimCost, reserve   int
	scene                *dice.Roll[share]
}

func readParty(v rules.Setup) ([]character, error) {
	rows := v.Rows("party")
	if !v.Has("party") {
		rows = make([]rules.Values, v.Imply("characters", 4))
	}
	if size := v.Imply("characters", len(rows)); size != len(rows) {
		return nil, rules.Refuse("characters", "is %d, but %v has %d rows; leave %v out", size, rules.Named("party"), len(rows), rules.Named("characters"))
	}
	if v.Int("follow") > len(rows) {
		return nil, rules.Refuse("follow", "is %d, but must be at most the size of the party, which is %d", v.Int("follow"), len(rows))
	}
	party := make([]character, len(rows))
	var shares *dice.Dist[share]
	for i, row := range rows {
		own := v.With(maps.Clone(v.Values))
		for name, value := range row {
			if value.IsSet() {
				own.Values[name] = value
			}
		}
		name := cmp.Or(own.Text("name"), fmt.Sprint("Character ", i+1))
		most, err := holdingCap(own)
		if err != nil && row != nil {
			return nil, rules.Invalid("party", "in row %d of %v, %v", i+1, rules.Named("party"), err)
		} else if err != nil {
			return nil, err
		}
		if i == 0 || row != nil { // characters who are alike share one table
			shares = sharesOf(own)
		}
		party[i] = character{
			name: name, sheet: own, followed: v.Int("follow") == 0 || v.Int("follow") == i+1,
			tokens: own.Int("tokens"), most: most, spends: house.Int(v, spendsPart).Fixed(own.Int("stamina")+1, own.Int("stamina")),
			claimCost: own.Int("claim_cost"), reserve: own.Int("reserve"),
			scene: shares.Roll(name+"'s scene", share.String),
		}
	}
	return party, nil
}
