package divineblood

import (
	"fmt"
	"strings"
	"sync"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/house"
	"portent/rules/core/spelling"
)

// fateDice is what four Fate dice add to a rank.
var fateDice = sync.OnceValue(func() *dice.Dist[int] {
	return dice.Sum(4, rules.Uniform(-1, 1)).Dist().Or("", readDice)
})

// opposedDice is your Fate dice less the other side's.
var opposedDice = sync.OnceValue(func() *dice.Dist[int] {
	lead := dice.Combine(fateDice(), fateDice(), func(own, other int) int { return own - other })
	return lead.Or("", readDice).Or(`both sides' dice, as in "+1 vs -2"`, readBothSides)
})

// Whose dice a roll is of.
const (
	yours = iota
	theirs
	both // yours less theirs
)

func bookDice(side int) *dice.Dist[int] {
	if side == both {
		return opposedDice()
	}
	return fateDice()
}

// diceRoll is of the book's dice, or else of a house rule's.
func diceRoll(name string, own *house.Own[int], side int, text func(int) string) *dice.Roll[int] {
	switch {
	case own == nil:
		return bookDice(side).Roll(name, text)
	case side == both:
		return house.Fold(name, text, func(t *rules.Table) int { return own.Play(t, yours) - own.Play(t, theirs) })
	}
	return own.Roll(name, text, side)
}

func tellDice(shown int) string { return fmt.Sprintf("dice %+d", shown) }

// readDice reads "dice +2" or "+2".
func readDice(text string) (int, bool) {
	return spelling.ParseInt(strings.TrimPrefix(strings.ToLower(spelling.Plain(text)), "dice"))
}

// readBothSides reads "+1 vs -2".
func readBothSides(text string) (int, bool) {
	mine, others, _ := strings.Cut(strings.ToLower(spelling.Plain(text)), "vs")
	own, ownRead := readDice(mine)
	other, otherRead := readDice(others)
	return own - other, ownRead && otherRead && max(own, -own, other, -other) <= bestDice
}

// marginRoll is told as "dice +2: over by 1", and read from either half.
func marginRoll(name string, own *house.Own[int], side, baseMargin int) *dice.Roll[int] {
	text := func(shown int) string { return tellDice(shown) + ": " + tellMargin(shown+baseMargin) }
	if own != nil {
		return diceRoll(name, own, side, text)
	}
	rolled := bookDice(side)
	readMargin := func(text string) (int, bool) {
		for shown := range rolled.All() {
			if spelling.Fold(text) == spelling.Fold(tellMargin(shown+baseMargin)) {
				return shown, true
			}
		}
		return 0, false
	}
	return rolled.Or("", readMargin).Roll(name, text)
}

func tellMargin(margin int) string {
	switch {
	case margin > 0:
		return fmt.Sprintf("over by %d", margin)
	case margin < 0:
		return fmt.Sprintf("short by %d", -margin)
	default:
		return "tie"
	}
}
