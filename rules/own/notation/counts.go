package notation

import (
	"context"
	"errors"
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
)

// Counts is notation for a pool that is looked at face by face. It is safe for concurrent use.
type Counts struct {
	Cost  Cost
	Faces []int // that its dice can show, in no order, and some more than once
	// Counted is nil if its dice depend on each other, as when one brings another. It must then be thrown as a Pool.
	Counted *dice.Counted
}

// ReadCounts prepares what ReadPool takes, if its dice have a highest face.
func ReadCounts(ctx context.Context, text string, dialect Dialect, values rules.Values) (*Counts, error) {
	sets, keeps, cost, err := readSets(ctx, text, dialect, values)
	if err != nil {
		return nil, err
	}
	c, independent := &Counts{Cost: cost}, true
	var kinds []dice.Kind
	for _, s := range sets {
		if s.die.Rest() > 0 || slices.ContainsFunc(s.modifiers, dice.Modifier.Compounds) {
			return nil, about(text, errors.New("it has no highest face to count down from; use faces, or write 5d6! so that each explosion is a die of its own"))
		}
		die, later := s.die, s.modifiers
		if len(later) > 0 && later[0].Rerolls() {
			die, later = dice.Reroll(die, later[0]), later[1:]
		}
		if len(sets) == 1 && onlyKeeps(later) {
			keeps, later = slices.Concat(later, keeps), nil
		}
		shown := die
		if len(later) > 0 {
			independent, shown = false, s.die
		}
		penetrates := slices.ContainsFunc(later, func(m dice.Modifier) bool { return m.Action == dice.Penetrate })
		for _, face := range shown.Faces() {
			if c.Faces = append(c.Faces, face.Value); penetrates {
				c.Faces = append(c.Faces, face.Value-1)
			}
		}
		kinds = append(kinds, dice.Kind{Count: s.count, Die: die})
	}
	if independent {
		c.Counted = dice.NewCounted(kinds, keeps)
	}
	c.Cost.Work, c.Cost.Faces = c.Cost.Work+160*len(c.Faces), c.Cost.Faces+2*len(c.Faces)
	return c, nil
}
