package twentybelow

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
)

// events are what a scene calls for that belongs to no one character.
type events struct{ gmClaim, twist, harden, pooled, milestone bool }

func eventsOf(v rules.Setup) *dice.Dist[events] {
	d := dice.Always(events{})
	d = dice.Combine(d, dice.Chance(v.Float("gm_claim")), func(e events, it bool) events { e.gmClaim = it; return e })
	d = dice.Combine(d, dice.Chance(v.Float("twist")), func(e events, it bool) events { e.twist = it; return e })
	d = dice.Combine(d, dice.Chance(v.Float("harden")), func(e events, it bool) events { e.harden = it; return e })
	d = dice.Combine(d, dice.Chance(v.Float("pooled")), func(e events, it bool) events { e.pooled = it; return e })
	return dice.Combine(d, dice.Chance(v.Float("milestone")), func(e events, it bool) events { e.milestone = it; return e })
}

func (e events) String() string {
	var p phrase
	p.addIf(e.gmClaim, "GM's Claim")
	p.addIf(e.twist, "Twist")
	p.addIf(e.harden, "Hardening")
	p.addIf(e.pooled, "pooled Kotodama")
	p.addIf(e.milestone, "Milestone")
	return p.or("nothing special")
}

// A share is what a scene brings one character.
type share struct{ earned, triggers, claims, corruption int }

func sharesOf(v rules.Setup) *dice.Dist[share] {
	times := func(n int, chance string) *dice.Dist[int] { return dice.Of(dice.Total(n, rules.Coin(v.Float(chance)))) }
	d := dice.Map(dice.Of(income(v, 1)), func(n int) share { return share{earned: n} })
	d = dice.Combine(d, times(v.Int("beats"), "trigger"), func(s share, n int) share { s.triggers = n; return s })
	d = dice.Combine(d, times(v.Int("beats"), "claim"), func(s share, n int) share { s.claims = n; return s })
	return dice.Combine(d, times(1, "corruption"), func(s share, n int) share { s.corruption = n; return s })
}

func (s share) String() string {
	var p phrase
	p.addIf(s.earned > 0, fmt.Sprintf("earns %d", s.earned))
	p.addIf(s.triggers > 0, fmt.Sprintf("wants %d for flat triggers", s.triggers))
	p.addIf(s.claims > 0, fmt.Sprintf("wants %d Kotodama", s.claims))
	p.addIf(s.corruption > 0, fmt.Sprintf("takes %d Corruption", s.corruption))
	return p.or("nothing")
}
