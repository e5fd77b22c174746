package dice

import (
	"slices"

	"portent/rules"
)

// A Modifier changes which dice are on the table.
type Modifier struct {
	Action Action
	On     Condition // for rerolls and explosions, which must leave a face on which they stop
	N      int       // for keeps and drops
}

// An Action is what a modifier does.
type Action int

// The actions.
const (
	RerollOnce Action = iota
	RerollAlways
	Explode
	ExplodeOnce
	Penetrate         // each extra die counts 1 less
	Compound          // the extra throws add to the die that exploded
	CompoundPenetrate // the same, and each counts 1 less
	KeepHighest
	KeepLowest
	DropHighest
	DropLowest
)

// Rerolls reports whether it replaces dice.
func (m Modifier) Rerolls() bool { return m.Action <= RerollAlways }

// Compounds reports whether it adds to the dice that explode.
func (m Modifier) Compounds() bool { return m.Action == Compound || m.Action == CompoundPenetrate }

// Keeps reports whether it keeps or drops dice.
func (m Modifier) Keeps() bool { return m.Action >= KeepHighest }

// penalty is what each extra throw loses.
func (m Modifier) penalty() int {
	return rules.Count(m.Action == Penetrate || m.Action == CompoundPenetrate)
}

// A Condition is met by a face in any of its spans.
type Condition []Span

// A Span is the faces from Low to High.
type Span struct{ Low, High int }

// Met reports whether a face meets the condition.
func (c Condition) Met(face int) bool {
	for _, s := range c {
		if s.Low <= face && face <= s.High {
			return true
		}
	}
	return false
}

// window gives which of n dice, in rising order, are left by some keeps and drops.
func window(keeps []Modifier, n int) (from, to int) {
	to = n
	for _, s := range keeps {
		switch n := min(s.N, to-from); s.Action {
		case KeepHighest:
			from = to - n
		case KeepLowest:
			to = from + n
		case DropHighest:
			to -= n
		default:
			from += n
		}
	}
	return from, to
}

// Kept sorts faces, and gives those that some keeps and drops leave.
func Kept(faces []int, keeps []Modifier) []int {
	slices.Sort(faces)
	from, to := window(keeps, len(faces))
	return faces[from:to]
}

// Reroll gives one throw of a die with a reroll folded in.
func Reroll(die *rules.Dist, m Modifier) *rules.Dist {
	met, unmet := split(die, m.On)
	if m.Action == RerollAlways {
		return unmet.dist
	}
	faces := slices.Clone(die.Faces())
	for i, f := range faces {
		faces[i].P *= met.p + float64(rules.Count(!m.On.Met(f.Value)))
	}
	return rules.NewDist(faces, 0)
}

// A side is the faces that meet a condition, or those that do not: their chance, and their distribution given it.
type side struct {
	p    float64
	dist *rules.Dist // nil if there are none
}

// split divides one die's faces by a condition.
func split(d *rules.Dist, on Condition) (met, unmet side) {
	met.dist, met.p = d.Given(on.Met)
	unmet.dist, unmet.p = d.Given(func(face int) bool { return !on.Met(face) })
	return met, unmet
}

func (b *Budget) split(d *rules.Dist, on Condition) (met, unmet side) {
	b.Spend(len(d.Faces())*sparseWork, len(d.Faces()))
	return split(d, on)
}
