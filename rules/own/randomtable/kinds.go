package randomtable

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
)

// A kind is outcomes of a stage that lead to the same further rolls, so that one can stand for all that are not counted.
// Where duplicates are rolled again, they are also as likely as each other.
type kind struct {
	outcomes []rules.Face
	chance   float64
}

func (c *course) sortIntoKinds(s *stage) {
	var kinds generic.Distinct[string, *kind]
	distinct := slices.ContainsFunc(c.draws.List, func(d draw) bool { return d.distinct })
	for _, face := range s.roll.Dist.Faces() {
		key := c.outcomes.List[face.Value].callsKey()
		if distinct {
			key += c.stagesWith(face.Value)
		}
		i := kinds.Add(key, &kind{})
		k := kinds.List[i]
		k.outcomes, k.chance = append(k.outcomes, face), k.chance+face.P
	}
	s.kinds = kinds.List
}

// stagesWith tells an outcome's chance at every stage, since one that was drawn is a duplicate at all of them.
func (c *course) stagesWith(outcome int) (key string) {
	for i, s := range c.stages.List {
		if at, found := rules.FindFace(s.roll.Dist.Faces(), outcome); found {
			key += fmt.Sprintf(" %d:%.12g", i, s.roll.Dist.Faces()[at].P)
		}
	}
	return key
}

// merged is a stage's roll in which the outcomes that are not set apart are one for each kind.
func (s *stage) merged(apart []int) *rules.Roll {
	b := rules.Builder{Rest: s.roll.Dist.Rest()}
	for _, k := range s.kinds {
		left := k.chance
		for _, o := range apart {
			if at, found := rules.FindFace(k.outcomes, o); found {
				b.Add(o, k.outcomes[at].P)
				left -= k.outcomes[at].P
			}
		}
		isMerged := func(f rules.Face) bool { _, found := slices.BinarySearch(apart, f.Value); return !found }
		if first := slices.IndexFunc(k.outcomes, isMerged); first >= 0 {
			b.Add(k.outcomes[first].Value, max(left, k.outcomes[first].P))
		}
	}
	return &rules.Roll{Name: s.roll.Name, Dist: b.Dist()}
}
