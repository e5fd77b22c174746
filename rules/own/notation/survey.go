package notation

import (
	"errors"
	"fmt"

	"portent/rules/core/dice"
	"portent/rules/core/limits"
)

// A survey finds what it takes to throw a planned tree.
type survey struct {
	all, rolled              dice.Plan                  // rolled has the listings that a throw uses, and none of their parts
	thrown                   map[*dice.Modified]float64 // the throws for each die that is thrown by itself
	listedFaces, thrownFaces int
	err                      error
}

// throws gives how many rolls a node takes, on average.
func (s *survey) throws(n *dice.Node) float64 {
	if listing := s.all[n]; listing != nil {
		if s.rolled[n] == nil {
			s.rolled[n] = listing
			s.listedFaces += len(listing.Roll.Dist.Faces())
		}
		return 1
	}
	switch r := n.Recipe.(type) {
	case dice.Copies:
		return float64(float64(r.N) * s.throws(r.Each))
	case dice.Operation:
		return s.throws(r.A) + s.throws(r.B)
	case dice.Repeated:
		return s.throws(r.Count) + float64(s.mean(r.Count)*s.throws(r.Each))
	case dice.Varying:
		return s.throws(r.Count) + float64(s.mean(r.Count)*s.hand(r.Of(1)))
	case *dice.Hand:
		return s.hand(r)
	}
	return 1
}

func (s *survey) hand(h *dice.Hand) (throws float64) {
	for _, set := range h.Sets {
		switch die := set.Die.(type) {
		case *dice.Node:
			throws += float64(float64(set.Count) * s.throws(die))
		case *dice.Modified:
			if s.thrown[die] == 0 {
				s.thrown[die] = die.Throws()
				s.thrownFaces += die.Faces()
			}
			throws += float64(float64(set.Count) * s.thrown[die])
		}
	}
	return throws
}

// mean is that of a number of dice, which must be listed so that it has been checked.
func (s *survey) mean(count *dice.Node) (mean float64) {
	if s.all[count] == nil {
		s.err = errors.New("the roll for its number of dice is too large; use fewer or smaller dice")
		return 0
	}
	for _, f := range s.all[count].Faces() {
		mean += float64(float64(f.Value) * f.P)
	}
	return mean
}

// checkThrown gives the reason to refuse dice that are thrown one by one, if there is one.
func checkThrown(throws float64, faces int) error {
	switch {
	case faces > dice.Room:
		return errors.New("it rerolls too many large dice; use smaller ones")
	case throws > limits.Throws:
		return fmt.Errorf("it has too many results to list, and takes about %.0f throws to roll, where the limit is %d; use fewer or smaller dice",
			throws, limits.Throws)
	}
	return nil
}
