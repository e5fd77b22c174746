package twentybelow

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/english"
)

// A kiUse is the choice of how many times to make one kind of spend, by the most that can be made.
type kiUse [maxDice + 1]rules.Choice

var (
	preserving = newKiUse("Preserve Vital Levels?", "preserve no level", "preserve", "level", "levels")
	infusing   = newKiUse("Infuse dice?", "infuse no die", "infuse", "die", "dice")
	hastening  = newKiUse("Move up a bracket?", "stay in your bracket", "hasten", "step", "steps")
	restoring  = newKiUse("Restore Poise or Sanity?", "stay at 0", "restore", "level", "levels")

	refilling = &rules.Choice{Name: "Refill Ki?", Options: []rules.Option{
		{Name: "go_without", Text: "go without Ki"}, {Name: "refill", Text: "spend a Fate Token to refill Ki"},
	}}
	gettingUp = &rules.Choice{Name: "Get Back Up?", Options: []rules.Option{
		{Name: "stay_down", Text: "stay down"}, {Name: "get_up", Text: "spend a Fate Token to get back up"},
	}}
)

func newKiUse(question, decline, verb, one, many string) kiUse {
	options := []rules.Option{{Name: verb + "_0", Text: decline}}
	for n := 1; n <= maxDice; n++ {
		options = append(options, rules.Option{Name: fmt.Sprint(verb, "_", n), Text: verb + " " + english.Count(n, one, many)})
	}
	var use kiUse
	for most := range use {
		use[most] = rules.Choice{Name: question, Options: options[:most+1]}
	}
	return use
}

// spends is how many spends some Ki pays for, at the character's level of Exhausted.
func (s *fightState) spends(ki uint8) int { return int(ki) / kiCost(1, int(s.exhausted)) }

// affordable is how many spends the character could make now, with the refills that they are willing to buy.
func (f *fight) affordable(s *fightState) int {
	if f.refill {
		return s.spends(s.ki) + int(s.tokens)*s.spends(f.fullKi)
	}
	return s.spends(s.ki)
}

// spendKi offers up to most spends, of which the habit wants some, and returns how many were made.
// Refill Ki is offered when the pool cannot pay for the next one: an earlier refill would only waste Ki.
func (f *fight) spendKi(s *fightState, t *rules.Table, use *kiUse, most, want int) (made int) {
	each := kiCost(1, int(s.exhausted))
	for made < most {
		if int(s.ki) < each {
			if !s.offerToken(t, refilling, f.refill && made < want) {
				break
			}
			s.ki = f.fullKi
		}
		offered := min(most-made, s.spends(s.ki))
		taken := t.Choose(&use[offered], max(0, min(offered, want-made)))
		s.ki -= uint8(taken * each)
		t.Add("ki_spent", taken*each)
		if made += taken; taken < offered {
			break
		}
	}
	return made
}

// offerToken reports whether a Fate Token is spent. The choice's options are to keep it and to spend it.
func (s *fightState) offerToken(t *rules.Table, c *rules.Choice, habit bool) bool {
	if s.tokens == 0 || t.Choose(c, rules.Count(habit)) == 0 {
		return false
	}
	s.tokens--
	t.Add("tokens_spent", 1)
	return true
}
