package notation

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// tell gives the modifiers in plain words, in the order that they apply. Two readings with the same words mean the same.
func (m modified) tell() []string {
	var words []string
	if m.every != nil {
		words = append(words, tellModifier(*m.every))
	}
	for _, s := range m.modifiers {
		if words = append(words, tellModifier(s)); m.every != nil && !s.Keeps() {
			words[len(words)-1] += " (extra throws are rerolled too)"
		}
	}
	return append(words, generic.Map(m.score, mark.String)...)
}

// describe gives a pool or a group as a formula: its own words, and then its modifiers'.
func (m modified) describe(n node, words string, clauses bool) formula {
	f := whole(n, strings.Join(append([]string{words}, m.words...), ", "))
	f.loose, f.clauses = clauses, clauses
	return f
}

func tellCondition(c dice.Condition) string {
	return english.Join(generic.Map(c, func(s dice.Span) string {
		switch {
		case s.Low == math.MinInt:
			return fmt.Sprintf("%d or less", s.High)
		case s.High == math.MaxInt:
			return fmt.Sprintf("%d or more", s.Low)
		}
		return strconv.Itoa(s.Low)
	}), "or")
}

func tellModifier(s dice.Modifier) string {
	if s.Keeps() {
		return fmt.Sprintf("%s %d", map[dice.Action]string{
			dice.KeepHighest: "keeping the highest", dice.KeepLowest: "keeping the lowest",
			dice.DropHighest: "dropping the highest", dice.DropLowest: "dropping the lowest",
		}[s.Action], s.N)
	}
	return fmt.Sprintf(map[dice.Action]string{
		dice.RerollOnce:        "rerolling any %s once",
		dice.RerollAlways:      "rerolling any %s as often as it comes up",
		dice.Explode:           "with an extra die for every %s, extra dice included",
		dice.ExplodeOnce:       "with an extra die for every %s, but none for extra dice",
		dice.Compound:          "rolling again on every %s and adding it to the same die",
		dice.CompoundPenetrate: "rolling again on every %s and adding it, less 1, to the same die",
		dice.Penetrate:         "with an extra die worth 1 less for every %s, extra dice included",
	}[s.Action], tellCondition(s.On))
}

func (m mark) String() string {
	faces := "failure"
	if m.on != nil {
		faces = tellCondition(m.on)
	}
	switch m.kind {
	case success:
		return "counting a success for each " + faces
	case failure:
		return "counting a failure for each " + faces
	case parity:
		return "counting the " + []string{"even", "odd"}[m.n] + " dice"
	case cancel:
		return "less one for each " + faces
	case deduct:
		return "counting each " + faces + " as -1"
	case subtract:
		return "counting each " + faces + " as minus its face"
	case atLeast:
		return fmt.Sprintf("counting any face under %d as %[1]d", m.n)
	default:
		return fmt.Sprintf("counting any face over %d as %[1]d", m.n)
	}
}
