package twentybelow

import (
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/house"
)

// A tide is a campaign: the party, the pace and the prices.
type tide struct {
	party                               []character
	days, scenes                        int
	pooledCost, burnCost                int
	gmTokens                            int
	twistCost, gmClaimCost, mostHardens int
	events                              *dice.Roll[events]
	ownTwist                            *house.Own[int]
}

type tideState struct {
	gm, gmPeak int32
	played     int16 // scenes that are over
	held       [maxParty]holding
	scene      sceneState
}

// A holding is what one character carries from scene to scene.
type holding struct{ tokens, corruption int16 }

// A sceneState is what matters only until a scene ends.
type sceneState struct {
	turn              int8 // 0 for the GM, and then each character's, from 1
	hardening         int8
	pooled, milestone bool           // still to come
	canShare          [maxParty]bool // has a counted spend left for that pooled Kotodama
}

func (c *tide) Start() tideState {
	s := tideState{gm: int32(c.gmTokens), gmPeak: int32(c.gmTokens)}
	for i, who := range c.party {
		s.held[i].tokens = int16(who.tokens)
	}
	return s
}

// Step opens a scene, or plays one character's part in it.
func (c *tide) Step(s *tideState, t *rules.Table) rules.Status {
	if s.scene.turn == 0 {
		c.openScene(s, t)
	} else {
		c.act(int(s.scene.turn)-1, s, t)
	}
	if s.scene.turn++; int(s.scene.turn) <= len(c.party) {
		return rules.Next
	}

	if s.scene.pooled {
		c.pool(c.pooledCost+int(s.scene.hardening), s, t)
	}
	if s.scene.milestone {
		c.payAll(s, t)
	}
	s.gmPeak = max(s.gmPeak, s.gm)
	s.scene = sceneState{}
	if s.played++; int(s.played) == c.days*c.scenes {
		return c.end(s, t)
	}
	return rules.Next
}

// openScene brings any sunrise, and has the GM spend.
func (c *tide) openScene(s *tideState, t *rules.Table) {
	if int(s.played)%c.scenes == 0 {
		c.payAll(s, t)
	}
	called, left := c.events.Throw(t), int(s.gm)
	s.scene.pooled, s.scene.milestone = called.pooled, called.milestone
	if called.gmClaim && left >= c.gmClaimCost {
		left -= c.gmClaimCost
	}
	if called.twist {
		offered := min(left, c.twistCost)
		if price := c.ownTwist.Or(twistPrice(offered), t, offered); price <= offered {
			left -= price
		}
	}
	if called.harden {
		s.scene.hardening = int8(min(left, c.mostHardens))
		left -= int(s.scene.hardening)
	}
	t.AddAt(gmSpent, int(s.gm)-left)
	s.gm = int32(left)
}

// twistPrice is that of the largest Twist that so many Tokens buy. Twists cost 1, 3, or 5 and up.
func twistPrice(tokens int) int {
	switch tokens {
	case 2:
		return 1
	case 4:
		return 3
	}
	return tokens
}

// act has one character earn, buy flat triggers, burn Corruption, and make their own Kotodama.
func (c *tide) act(i int, s *tideState, t *rules.Table) {
	who, held := &c.party[i], &s.held[i]
	got, spends := who.scene.Throw(t), who.spends
	if held.tokens == 0 {
		who.count(emptyScenes, 1, t)
	}
	who.earn(got.earned, held, t)

	bought := min(got.triggers, int(held.tokens))
	c.pay(i, bought, s, t)
	who.count(wishesGranted, bought, t)
	who.count(wishesMissed, got.triggers-bought, t)

	held.corruption += int16(got.corruption)
	for held.corruption > 0 && spends > 0 && who.spare(held) >= c.burnCost {
		c.pay(i, c.burnCost, s, t)
		held.corruption--
		spends--
	}

	for range got.claims {
		cost := who.claimCost + int(s.scene.hardening)
		if spends == 0 || who.spare(held) < cost {
			who.count(wishesMissed, 1, t)
			continue
		}
		c.pay(i, cost, s, t)
		s.scene.hardening = 0
		spends--
		who.count(ownClaims, 1, t)
		who.count(wishesGranted, 1, t)
	}
	s.scene.canShare[i] = s.scene.pooled && spends > 0
}

// count adds to a tally, if the character is followed.
func (who *character) count(tally, amount int, t *rules.Table) {
	if who.followed {
		t.AddAt(tally, amount)
	}
}

// spare is the Tokens held beyond the reserve.
func (who *character) spare(held *holding) int { return max(0, int(held.tokens)-who.reserve) }

func (who *character) earn(tokens int, held *holding, t *rules.Table) {
	who.count(tokensEarned, tokens, t)
	held.tokens += int16(tokens)
	if over := int(held.tokens) - who.most; over > 0 {
		who.count(tokensLost, over, t)
		held.tokens = int16(who.most)
	}
}

// payAll gives every character a Token.
func (c *tide) payAll(s *tideState, t *rules.Table) {
	for i := range c.party {
		c.party[i].earn(1, &s.held[i], t)
	}
}

// pay moves a character's Tokens to the GM's pool.
func (c *tide) pay(i, tokens int, s *tideState, t *rules.Table) {
	s.held[i].tokens -= int16(tokens)
	s.gm += int32(tokens)
	c.party[i].count(tokensSpent, tokens, t)
}

// pool makes a pooled Kotodama, if the characters with a counted spend left can pay for it. The richest pay first, and
// nobody pays it all.
func (c *tide) pool(cost int, s *tideState, t *rules.Table) {
	var offers [maxParty]int
	total := 0
	for i := range c.party {
		if s.scene.canShare[i] {
			offers[i] = c.party[i].spare(&s.held[i])
			total += min(offers[i], cost-1)
		}
	}
	if total < cost {
		t.AddAt(pooledMissed, 1)
		return
	}
	t.AddAt(pooledMade, 1)
	for owed := cost; owed > 0; {
		richest := slices.Index(offers[:], slices.Max(offers[:]))
		paid := min(offers[richest], owed, cost-1)
		c.pay(richest, paid, s, t)
		offers[richest], owed = 0, owed-paid
	}
}

func (c *tide) end(s *tideState, t *rules.Table) rules.Status {
	tokens, corruption := 0, 0
	for i := range c.party {
		if c.party[i].followed {
			tokens += int(s.held[i].tokens)
			corruption += int(s.held[i].corruption)
		}
	}
	t.SetAt(tokensHeld, tokens)
	t.SetAt(corruptionLeft, corruption)
	t.SetAt(gmPool, int(s.gm))
	t.SetAt(gmPeak, int(s.gmPeak))
	return t.End()
}

func (c *tide) Facts(s tideState) []rules.Fact {
	facts := []rules.Fact{{Name: "day", Value: int(s.played)/c.scenes + 1}, {Name: "scene", Value: int(s.played)%c.scenes + 1}}
	for i, who := range c.party {
		facts = append(facts, rules.Fact{Name: who.name + "'s Tokens", Value: int(s.held[i].tokens)})
	}
	return append(facts, rules.Fact{Name: "GM's pool", Value: int(s.gm)})
}
