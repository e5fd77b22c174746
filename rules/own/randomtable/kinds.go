package randomtable

import (
	"cmp"
	"fmt"
	"slices"

	"portent/rules"
)

// A kind is outcomes of a stage that lead to the same further rolls, so that one can stand for all that are not counted.
// Where duplicates are rolled again, they are also as likely as each other.
type kind struct {
	outcomes []rules.Face
	chance   float64
}

func (c *course) sortIntoKinds(s *stage) {
	numbers := map[string]int{}
	for _, face := range s.roll.Dist.Faces() {
		key := c.outcomes[face.Value].callsKey()
		if c.distinct {
			key += c.stagesWith(face.Value)
		}
		i, known := numbers[key]
		if !known {
			i, numbers[key], s.kinds = len(s.kinds), len(s.kinds), append(s.kinds, kind{})
		}
		s.kinds[i].outcomes, s.kinds[i].chance = append(s.kinds[i].outcomes, face), s.kinds[i].chance+face.P
	}
}

// stagesWith tells an outcome's chance at every stage, since one that was drawn is a duplicate at all of them.
func (c *course) stagesWith(outcome int) (key string) {
	for i, s := range c.stages {
		if face, found := findFace(s.roll.Dist.Faces(), outcome); found {
			key += fmt.Sprintf(" %d:%.12g", i, face.P)
		}
	}
	return key
}

func findFace(faces []rules.Face, value int) (rules.Face, bool) {
	if i, found := slices.BinarySearchFunc(faces, value, func(f rules.Face, v int) int { return cmp.Compare(f.Value, v) }); found {
		return faces[i], true
	}
	return rules.Face{}, false
}

// merged is a stage's roll in which the outcomes that are not set apart are one for each kind.
func (s *stage) merged(apart []int) *rules.Roll {
	b := rules.Builder{Rest: s.roll.Dist.Rest()}
	for _, k := range s.kinds {
		left := k.chance
		for _, o := range apart {
			if face, found := findFace(k.outcomes, o); found {
				b.Add(o, face.P)
				left -= face.P
			}
		}
		isMerged := func(f rules.Face) bool { _, found := slices.BinarySearch(apart, f.Value); return !found }
		if first := slices.IndexFunc(k.outcomes, isMerged); first >= 0 {
			b.Add(k.outcomes[first].Value, max(left, k.outcomes[first].P))
		}
	}
	return &rules.Roll{Name: s.roll.Name, Dist: b.Dist()}
}
