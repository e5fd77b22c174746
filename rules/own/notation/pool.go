package notation

import (
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
)

// A die has each number from low to high once, unless its faces are listed.
type die struct {
	name      string // such as "d6"
	low, high int
	listed    []int
}

func (d die) sides() int {
	if d.listed != nil {
		return len(d.listed)
	}
	return d.high - d.low + 1
}

// some reports whether any face passes a test.
func (d die) some(test func(face int) bool) bool {
	if d.listed != nil {
		return slices.ContainsFunc(d.listed, test)
	}
	for face := d.low; face <= d.high; face++ {
		if test(face) {
			return true
		}
	}
	return false
}

func (d die) dist() *rules.Dist {
	if d.listed == nil {
		return rules.Uniform(d.low, d.high)
	}
	var b rules.Builder
	for _, face := range d.listed {
		b.Add(face, 1/float64(len(d.listed)))
	}
	return b.Dist()
}

// A pool is some like dice and their modifiers.
type pool struct {
	count     int
	die       die
	every     *dice.Modifier // a reroll that applies to every throw, as Roll20's do
	modifiers []dice.Modifier
	score     score
}

// A group keeps or counts among the totals of its members, and the single dice of its pools.
type group struct {
	members []member
	repeats bool // it is one roll many times, as in 12{3d6}
	pools   []*pool
	keeps   []dice.Modifier
	score   score
}

// A member of a group is rolled so many times.
type member struct {
	node
	times int
	words string
}

// A varying pool has as many dice as another roll says.
type varying struct {
	count   node
	pool    *pool
	dialect Dialect
}

// A score says what a die that stays on the table adds to the total. With no marks, that is its face.
type score []mark

type mark struct {
	kind markKind
	on   dice.Condition
	n    int
}

type markKind int

const (
	success    markKind = iota // 1 if met, else 0
	failure                    // the same, but it is failures that are counted
	parity                     // 1 if the face leaves n when halved
	cancel                     // 1 less if met
	deduct                     // -1 if met; with no condition, if the die has failed
	subtract                   // the same, but minus its face
	atLeast                    // n if the face is lower
	atMost                     // n if the face is higher
	adjustment                 // later marks see the face plus n
)

func (s score) of(face int) int {
	worth, missed, failed := face, false, false
	for _, m := range s {
		switch met := m.on.Met(face); m.kind {
		case success:
			worth, missed, failed = rules.Count(met), !met, failed && !met
		case failure:
			worth, missed, failed = rules.Count(met), missed && !met, met
		case parity:
			worth, missed = rules.Count(face&1 == m.n), face&1 != m.n
		case cancel:
			worth -= rules.Count(met)
		case deduct, subtract:
			if failed = failed || met || m.on == nil && missed; failed && m.kind == deduct {
				worth = -1
			} else if failed {
				worth = -face
			}
		case atLeast, atMost:
			if m.kind == atLeast && face < m.n || m.kind == atMost && face > m.n {
				worth = m.n
			}
		case adjustment:
			face += m.n
		}
	}
	return worth
}
