package dice

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
)

// A Hand is the total of the dice that stay on the table, of one kind or several. It is the recipe for all keeping.
type Hand struct {
	Sets  []Set
	Keeps []Modifier // among the dice of all the sets
	// Score is what a kept die adds. If nil, that is its face.
	Score func(face int) int
	// Weights, if not nil, says how many times each kept die counts, from the lowest up. None is negative.
	Weights []int
}

// A Set is some like dice.
type Set struct {
	Count int
	Die   Die
}

// A Die is a *Modified, or a *Node whose whole result counts as one face.
type Die interface {
	// listing gives one throw, and what is then done to a set of them.
	listing(w *Worker) (*Listing, []Modifier)
	// AppendFaces throws n dice, and appends those that stay on the table. It reports false if one has no result.
	AppendFaces(faces []int, w *Worker, n int) ([]int, bool)
}

//nolint:unparam // it implements Die
func (n *Node) listing(w *Worker) (*Listing, []Modifier) { return w.List(n), nil }

// AppendFaces implements Die.
func (n *Node) AppendFaces(faces []int, w *Worker, count int) ([]int, bool) {
	for range count {
		face, ok := w.Throw(n)
		if !ok {
			return faces, false
		}
		faces = append(faces, face)
	}
	return faces, true
}

// Ranked gives the hand in which the lowest die counts weights[0] times, the next weights[1] times, and so on.
func Ranked(sets []Set, weights []int) *Hand {
	from, to := 0, len(weights)
	for from < to && weights[from] == 0 {
		from++
	}
	for from < to && weights[to-1] == 0 {
		to--
	}
	keeps := []Modifier{{Action: DropLowest, N: from}, {Action: KeepLowest, N: to - from}}
	return &Hand{Sets: sets, Keeps: keeps, Weights: weights[from:to]}
}

// List implements Recipe.
func (h *Hand) List(w *Worker) (*rules.Dist, Cut) {
	var sets []listedSet
	var cut Cut
	for _, s := range h.Sets {
		die, modifiers := s.Die.listing(w)
		if cut = cut.Or(die.Cut.Times(s.Count)); die.Dist == nil {
			return nil, cut
		}
		Times.Apply(sum(h.Weights), Reach(die.Dist))
		sets = addSet(sets, listedSet{s.Count, die.Dist, modifiers})
	}
	if len(sets) == 1 && h.Keeps == nil && h.Weights == nil {
		return w.total(sets[0], h.Score), cut
	}
	return w.keep(w.mixture(sets), h.Keeps, h.Weights, func(face int) *rules.Dist { return rules.Constant(h.score(face)) }), cut
}

// A listedSet is some like dice whose one throw is known, and what is done to them in turn.
type listedSet struct {
	count     int
	die       *rules.Dist
	modifiers []Modifier
}

// addSet joins plain dice to any that are like them, since each kind multiplies the work of keeping.
func addSet(sets []listedSet, s listedSet) []listedSet {
	for i, other := range sets {
		if len(s.modifiers)+len(other.modifiers) == 0 && slices.Equal(s.die.Faces(), other.die.Faces()) {
			sets[i].count += s.count
			return sets
		}
	}
	return append(sets, s)
}

func (h *Hand) score(face int) int {
	if h.Score == nil {
		return face
	}
	return h.Score(face)
}

// Throw throws the dice one by one.
func (h *Hand) Throw(w *Worker) (total int, ok bool) {
	faces := make([]int, 0, generic.Sum(h.Sets, func(s Set) int { return s.Count }))
	for _, s := range h.Sets {
		if faces, ok = s.Die.AppendFaces(faces, w, s.Count); !ok {
			return 0, false
		}
	}
	if h.Keeps != nil || h.Weights != nil {
		faces = Kept(faces, h.Keeps)
	}
	for i, face := range faces {
		worth := h.score(face)
		if h.Weights != nil {
			worth = Times.Apply(h.Weights[i], worth)
		}
		total = Checked(total + worth)
	}
	return total, true
}

// A Varying hand has as many dice as a roll says, which is never negative.
type Varying struct {
	Count *Node
	Of    func(count int) *Hand
}

// List implements Recipe.
func (v Varying) List(w *Worker) (*rules.Dist, Cut) {
	count := w.List(v.Count)
	var shares []Share
	cut := count.Cut
	for _, f := range count.Faces() {
		total, handCut := v.Of(f.Value).List(w)
		shares, cut = append(shares, Share{Dist: total, P: f.P}), cut.Plus(handCut, f.P)
	}
	return w.Mix(shares, count.Dist.Rest()), cut
}

// Throw throws the count, and then the dice. Neither may be empty.
func (v Varying) Throw(w *Worker) (int, bool) {
	count, _ := w.Throw(v.Count)
	return v.Of(count).Throw(w)
}
