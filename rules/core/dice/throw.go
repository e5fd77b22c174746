package dice

import "portent/rules"

// A Thrower throws like dice one by one, as a player would. It is for those that are too much work to list.
type Thrower struct {
	Throws    float64 // about how many one die leads to
	modifiers []Modifier
	fresh     *rules.Roll
	again     []*rules.Roll // by modifier: the throw that replaces a die, or follows it
}

// NewThrower prepares a die and its modifiers.
func NewThrower(name string, die *rules.Dist, modifiers []Modifier) *Thrower {
	th := &Thrower{modifiers: modifiers, fresh: &rules.Roll{Name: name, Dist: die}, Throws: 1}
	for _, m := range modifiers {
		roll, met := th.fresh, 0.0
		for _, f := range die.Faces() {
			if m.On.Met(f.Value) {
				met += f.P
			}
		}
		switch m.Action {
		case RerollAlways: // one throw, of the faces that can stand
			roll = &rules.Roll{Name: name + " rerolled", Dist: Reroll(die, m)}
		case Explode, Penetrate, Compound, CompoundPenetrate:
			th.Throws /= max(1-met, 1e-15)
		case ExplodeOnce:
			th.Throws *= 1 + met
		}
		th.again = append(th.again, roll)
	}
	return th
}

// Throw throws n dice, and returns those that stay on the table.
func (th *Thrower) Throw(t *rules.Table, n int) []int {
	faces := make([]int, n)
	for i := range faces {
		faces[i] = t.Roll(th.fresh)
	}
	for i, m := range th.modifiers {
		if m.Keeps() {
			faces = Kept(faces, th.modifiers[i:i+1])
			continue
		}
		for j := range len(faces) {
			for more := m.On.Met(faces[j]); more; {
				face := t.Roll(th.again[i])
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
	return faces
}
