package dice

import (
	"slices"
	"sync"

	"portent/rules"
	"portent/rules/core/generic"
)

// A Modified die is rerolled, explodes or is kept as its modifiers say. It is safe for concurrent use.
type Modified struct {
	modifiers []Modifier
	fresh     *rules.Roll
	again     func() []*rules.Roll // by modifier: the throw that replaces a die, or follows it
}

// NewModified gives a die its modifiers, which apply in turn.
func NewModified(name string, die *rules.Dist, modifiers []Modifier) *Modified {
	d := &Modified{modifiers: modifiers, fresh: &rules.Roll{Name: name, Dist: die}}
	d.again = sync.OnceValue(func() []*rules.Roll {
		return generic.Map(modifiers, func(m Modifier) *rules.Roll {
			if m.Action == RerollAlways { // one throw, of the faces that can stand
				return &rules.Roll{Name: name + " rerolled", Dist: Reroll(die, m)}
			}
			return d.fresh
		})
	})
	return d
}

// Throws is about how many one die leads to.
func (d *Modified) Throws() float64 {
	throws := 1.0
	for _, m := range d.modifiers {
		met := 0.0
		for _, f := range d.fresh.Dist.Faces() {
			if m.On.Met(f.Value) {
				met += f.P
			}
		}
		switch m.Action {
		case Explode, Penetrate, Compound, CompoundPenetrate:
			throws /= max(1-met, 1e-15)
		case ExplodeOnce:
			throws *= 1 + met
		default:
		}
	}
	return throws
}

func (d *Modified) listing(w *Worker) (*Listing, []Modifier) {
	sides := len(d.fresh.Dist.Faces())
	w.Spend(8*sides, sides)
	return &Listing{Dist: d.fresh.Dist}, d.modifiers
}

// Faces is how many results throwing the die keeps in memory.
func (d *Modified) Faces() int {
	rolls := 1 + generic.Sum(d.modifiers, func(m Modifier) int { return rules.Count(m.Action == RerollAlways) })
	return rolls * len(d.fresh.Dist.Faces())
}

// AppendFaces implements Die.
func (d *Modified) AppendFaces(faces []int, w *Worker, n int) ([]int, bool) {
	return d.AppendThrown(faces, w.table, n), true
}

// AppendThrown throws n dice as a player would, and appends those that stay on the table.
func (d *Modified) AppendThrown(earlier []int, t *rules.Table, n int) []int {
	earlier = slices.Grow(earlier, n)
	faces := earlier[len(earlier):][:n]
	for i := range faces {
		faces[i] = t.Roll(d.fresh)
	}
	for i, m := range d.modifiers {
		if m.Keeps() {
			faces = Kept(faces, d.modifiers[i:i+1])
			continue
		}
		for j := range len(faces) {
			for more := m.On.Met(faces[j]); more; {
				face := t.Roll(d.again()[i])
				switch more = m.On.Met(face); {
				case m.Rerolls():
					faces[j], more = face, false
				case m.Compounds():
					faces[j] += face - m.penalty()
				default:
					faces = append(faces, face-m.penalty())
					more = more && m.Action != ExplodeOnce
				}
			}
		}
	}
	if len(earlier) == 0 {
		return faces
	}
	return append(earlier, faces...)
}
