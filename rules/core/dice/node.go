package dice

import (
	"math"
	"slices"
	"sync/atomic"

	"portent/rules"
)

// A Node is a roll that comes to a whole number, in a tree of such rolls. It only describes the roll: a Worker lists
// or throws it. A node that is a part twice is rolled twice.
type Node struct {
	Recipe
	Name   string   // of its roll, if it is listed and a Worker throws it
	At     Position // where it was written
	Parts  []*Node  // those that its recipe lists
	ID     uint64
	Height int
	// MayBeEmpty is set if it may have no results, as AnyDice's empty die has none.
	MayBeEmpty bool
}

var lastID atomic.Uint64

// NewNode makes a node of a recipe and the nodes that are in it.
func NewNode(name string, r Recipe, parts ...*Node) *Node {
	n := &Node{Recipe: r, Name: name, Parts: slices.Clone(parts), ID: lastID.Add(1)}
	for _, part := range parts {
		n.Height = max(n.Height, part.Height+1)
		n.MayBeEmpty = n.MayBeEmpty || part.MayBeEmpty
	}
	return n
}

// A Recipe says how a node's result comes about. A language may add its own to those of this package.
type Recipe interface {
	// List counts all the results, or gives up. It gives nil for none.
	List(w *Worker) (*rules.Dist, Cut)
}

// A composite recipe can also be thrown part by part. Any other is listed to be thrown.
type composite interface {
	// Throw reports false, with 0, if there is no result.
	Throw(w *Worker) (int, bool)
}

// A Listing is all the results of a node.
type Listing struct {
	Dist    *rules.Dist // nil if there are none
	Cut     Cut
	Roll    rules.Roll // of Dist, less any tail that is too rare to be drawn
	deepest int        // as in Worker
}

// Faces gives the results, if there are any.
func (l *Listing) Faces() []rules.Face {
	if l.Dist == nil {
		return nil
	}
	return l.Dist.Faces()
}

// Reach is the greatest size of a result, whatever its sign.
func Reach(d *rules.Dist) int {
	low, high := d.Ends()
	return max(-low, high)
}

// A Cut is the chance that a roll runs into a language's limit on the depth of explosions, and on that of calls.
type Cut struct{ Explode, Call float64 }

// Or is the cut of two independent rolls together.
func (c Cut) Or(other Cut) Cut {
	return Cut{c.Explode + float64(other.Explode*(1-c.Explode)), c.Call + float64(other.Call*(1-c.Call))}
}

// Times is the cut of n such rolls.
func (c Cut) Times(n int) Cut {
	if n == 0 || c == (Cut{}) {
		return Cut{}
	}
	return Cut{-math.Expm1(float64(n) * math.Log1p(-c.Explode)), -math.Expm1(float64(n) * math.Log1p(-c.Call))}
}

// Plus adds another that has the chance p. For rolls that depend on each other, it bounds their cut together.
func (c Cut) Plus(other Cut, p float64) Cut {
	return Cut{min(1, c.Explode+float64(p*other.Explode)), min(1, c.Call+float64(p*other.Call))}
}
