package twentybelow

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

// pooledFrom is the least Magnitude that one caster cannot claim alone.
const pooledFrom = 5

var (
	plausibilityParam = rules.EnumParam("plausibility", "Plausibility", []rules.Option{
		{Name: "whisper", Text: "Whisper"}, {Name: "murmur", Text: "Murmur"}, {Name: "shout", Text: "Shout"},
	}, "How hard the claim is for onlookers to explain away.", rules.Main)
	plausibilityPrices = [...]int{0, 1, 3}

	durationParam = rules.EnumParam("duration", "Duration", []rules.Option{
		{Name: "permanent"}, {Name: "transient"}, {Name: "intermittent"}, {Name: "cyclic"},
	}, "Permanent is free; a transient claim costs 1 more, the others 2.", rules.Outside.Mark)
	durationPrices = [...]int{0, 1, 2, 2}
)

// priceParams describe a claim.
var priceParams = []rules.Param{
	rules.IntParam("magnitude", "Magnitude", 1, 1, 30, "From 1, a small coincidence, to 4, the most for one caster. Above that, the GM's price.", rules.Main),
	rules.IntParam("range", "Range", 0, 0, 20, "The Tokens that the GM charges to reach beyond where the caster stands."),
	plausibilityParam,
	rules.BoolParam("unseen", "Unseen", "Nobody sees it happen, so Plausibility is one tier lower.", rules.LeverTaking("a moment with nobody watching")),
	durationParam,
	rules.IntParam("hardening", "Hardening", 0, 0, 20, "The Tokens that the GM spends to raise the price."),
	rules.IntParam("thin_place", "Thin place", 0, 0, 20,
		"The Tokens that the GM takes off where reality is worn.", rules.LeverTaking("a place where reality is worn thin")),
}

// price is a claim's cost in Fate Tokens.
func price(v rules.Setup) int {
	return house.Int(v, pricePart).Fixed(bookPrice(v))
}

func bookPrice(v rules.Setup) int { return max(1, listPrice(v)-v.Int("thin_place")) }

// A surcharge is one part of a claim's price.
type surcharge struct {
	tokens int
	reason string
}

func surcharges(v rules.Setup) []surcharge {
	tier, duration := v.Option("plausibility", plausibilityParam.Options), v.Option("duration", durationParam.Options)
	claim := "a " + plausibilityParam.Options[tier].Text
	if v.Bool("unseen") && tier > 0 {
		tier, claim = tier-1, claim+" that nobody sees"
	}
	return []surcharge{
		{v.Int("magnitude"), "Magnitude"}, {v.Int("range"), "Range"}, {plausibilityPrices[tier], claim},
		{durationPrices[duration], "being " + v.Text("duration")}, {v.Int("hardening"), "Hardening"},
	}
}

// listPrice is the cost before any discount.
func listPrice(v rules.Setup) int {
	return generic.Sum(surcharges(v), func(s surcharge) int { return s.tokens })
}

// tellPrice says how the price adds up.
func tellPrice(v rules.Setup) string {
	if price(v) != bookPrice(v) {
		return fmt.Sprintf("a house rule sets that, in place of the book's %d", bookPrice(v))
	}
	var parts []string
	for _, s := range surcharges(v) {
		if s.tokens > 0 {
			parts = append(parts, fmt.Sprintf("%d for %s", s.tokens, s.reason))
		}
	}
	text := english.Join(parts, "and")
	if discount := v.Int("thin_place"); discount >= listPrice(v) {
		text += fmt.Sprintf(", less %d for a thin place, but never under 1", discount)
	} else if discount > 0 {
		text += fmt.Sprintf(", less %d for a thin place", discount)
	}
	return text
}
