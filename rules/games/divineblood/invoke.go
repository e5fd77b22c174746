package divineblood

import (
	"fmt"
	"strings"
	"sync"

	"portent/rules"
	"portent/rules/core/house"
)

const (
	invokeBonus = 2
	maxFate     = 10
	maxFree     = 10 // a circle is not worked once this many are in hand
	maxAspects  = 5
	maxInvokes  = 2*maxAspects + maxFree + 1 // on one roll; a spin can pass maxFree by one
)

var invokeParams = []rules.Param{
	rules.IntParam("fate", "Fate Points", 0, 0, maxFate,
		"Fate Points that you are willing to spend on invokes, beyond any that the casting itself costs.", rules.Lever),
	rules.IntParam("aspects", "Aspects to pay for", 2, 1, maxAspects,
		"How many of your ordinary Aspects fit. Each can be paid for once a roll.", rules.Outside.Mark),
	rules.IntParam("free_invokes", "Free invokes", 0, 0, maxFree,
		"Free invokes and boosts in hand at the start. Any number can go on one roll."),
	rules.IntParam("persistent_aspects", "Persistent Aspects", 0, 0, maxAspects,
		"Persistent Aspects that fit, such as a Close Relationship with a patron. Each is invoked for nothing, once on every roll."),
	rules.EnumParam("invoke", "When to invoke", options(
		"when_short", "to rescue a roll or to cut its stress",
		"for_spin", "also to reach spin",
		"never", "never, but for persistent Aspects",
	), "Your habit with Fate Points and free invokes."),
}

// aspects are what the caster can invoke, and the habit of doing so.
type aspects struct {
	fate, payable, free, persistent int8
	gains                           bool // free invokes can be won during play
	conjuresWithBoost               bool // the habit also says how a boost from connecting is spent
	never, forSpin                  bool
	own                             houseRule
	best, worst                     [2]int // of the dice, by side
}

func readAspects(v rules.Setup) aspects {
	a := aspects{
		fate: int8(v.Int("fate")), payable: int8(v.Int("aspects")),
		free: int8(v.Int("free_invokes")), persistent: int8(v.Int("persistent_aspects")),
		gains: hasCircle(v) || v.Bool("spin_boost"),
		never: v.Text("invoke") == "never", forSpin: v.Text("invoke") == "for_spin",
		own: readHouseRule(v), best: [2]int{bestDice, bestDice}, worst: [2]int{-bestDice, -bestDice},
	}
	for side := yours; a.own.dice != nil && side <= theirs; side++ {
		a.worst[side], a.best[side] = house.Span(a.own.dice, side)
	}
	return a
}

func (a *aspects) canInvoke() bool { return a.fate+a.free+a.persistent > 0 || a.gains }

// An invokeState is the part of a state that invokes need. Between rolls only spent and free are set.
type invokeState struct {
	baseMargin          int16 // the margin on blank dice
	spent, free         int8  // Fate Points spent, and free invokes left
	own, other          int8  // the dice showing
	persistent, payable int8  // invokes of each kind still open on this roll
	open, opposed       bool  // dice are on the table; the other side's too
}

func (a *aspects) startInvokes() invokeState { return invokeState{free: a.free} }

func (s *invokeState) margin() int  { return int(s.baseMargin) + int(s.own) - int(s.other) }
func (s *invokeState) invokes() int { return int(s.persistent + s.free + s.payable) }

// invoke uses up the cheapest invoke.
func (s *invokeState) invoke() {
	switch {
	case s.persistent > 0:
		s.persistent--
	case s.free > 0:
		s.free--
	default:
		s.payable--
		s.spent++
	}
}

// The options after a roll. Those that add +2, +4 and so on follow them; a fixed difficulty has no forceReroll.
const (
	keep = iota
	reroll
	forceReroll
)

// adding is the option that spends n invokes on +2 each.
func (c *check) adding(n int) int {
	switch {
	case n == 0:
		return keep
	case c.opposed:
		return forceReroll + n
	default:
		return reroll + n
	}
}

var addOptions = sync.OnceValue(func() []rules.Option {
	adds := options("add2", "invoke once for +2")
	for n := 2; n <= maxInvokes; n++ {
		adds = append(adds, rules.Option{Name: fmt.Sprint("add", n*invokeBonus), Text: fmt.Sprintf("invoke %d times for %+d", n, n*invokeBonus)})
	}
	return adds
})

// offer readies a check for invokes, if there can be any.
func (a *aspects) offer(name string, c *check) *check {
	if !a.canInvoke() {
		return c
	}
	all := options("keep", "let the roll stand", "reroll", "invoke to reroll your dice")
	if c.opposed {
		all = append(all, rules.Option{Name: "force_reroll", Text: "invoke to make them reroll"})
	}
	all = append(all, addOptions()...)
	question := "Invoke on the " + strings.ToLower(name) + " roll?"
	for n := range maxInvokes + 1 {
		c.choices = append(c.choices, rules.Choice{Name: question, Options: all[:c.adding(n)+1]})
	}
	return c
}

// roll plays a check, with shift added to its margin. While it is not settled, the step must end and the next must call it again.
func (a *aspects) roll(s *invokeState, t *rules.Table, c *check, shift int) (margin int, settled bool) {
	switch {
	case s.open:
		return a.decide(s, t, c)
	case a.persistent == 0 && s.free == 0 && s.spent == a.fate:
		return c.baseMargin + shift + c.whole.Throw(t), true
	}
	s.open, s.opposed, s.baseMargin = true, c.opposed, int16(c.baseMargin+shift)
	s.persistent, s.payable = a.persistent, min(a.payable, a.fate-s.spent)
	s.own = int8(c.mine().Throw(t))
	if c.opposed {
		s.other = int8(c.other.Throw(t))
	}
	return s.settleIfFinal(c)
}

// settleIfFinal settles a roll that invokes cannot better.
func (s *invokeState) settleIfFinal(c *check) (margin int, settled bool) {
	if s.invokes() > 0 && s.margin() < c.matters() {
		return 0, false
	}
	return s.settle(0), true
}

// settle spends n invokes on +2 each, clears the dice and gives the margin.
func (s *invokeState) settle(n int) int {
	for range n {
		s.invoke()
	}
	margin := s.margin() + n*invokeBonus
	*s = invokeState{spent: s.spent, free: s.free}
	return margin
}

// decide plays one decision on the dice showing. A +2 loses nothing by waiting for the last reroll, so adding ends the roll.
func (a *aspects) decide(s *invokeState, t *rules.Table, c *check) (margin int, settled bool) {
	switch option := t.Choose(&c.choices[s.invokesToReach(c.matters())], a.habit(s, c)); {
	case option == keep:
		return s.settle(0), true
	case option >= c.adding(1):
		return s.settle(option - c.adding(1) + 1), true
	case option == reroll:
		s.own = int8(c.mine().Throw(t))
	default:
		s.other = int8(c.other.Throw(t))
	}
	s.invoke()
	return s.settleIfFinal(c)
}

// invokesToReach is how many +2s it takes to reach a margin, or all that there are.
func (s *invokeState) invokesToReach(aim int) int {
	return min(s.invokes(), divideUp(max(0, aim-s.margin()), invokeBonus))
}

// facts tells a state: those given, then what is left to invoke, then any dice on the table.
func (a *aspects) facts(s invokeState, facts ...rules.Fact) []rules.Fact {
	if a.fate > 0 {
		facts = append(facts, rules.Fact{Name: "Fate Points left", Value: int(a.fate - s.spent)})
	}
	if a.free > 0 || a.gains {
		facts = append(facts, rules.Fact{Name: "free invokes", Value: int(s.free)})
	}
	if !s.open {
		return facts
	}
	facts = append(facts, rules.Fact{Name: "invokes open on this roll", Value: s.invokes()}, rules.Fact{Name: "your dice", Value: int(s.own)})
	if s.opposed {
		facts = append(facts, rules.Fact{Name: "their dice", Value: int(s.other)})
	}
	return append(facts, rules.Fact{Name: "margin", Value: s.margin()})
}
