package analysis

import (
	"slices"

	"portent/rules/core/generic"
	"portent/scenarios"
)

// A Fate is what a new version did to a goal.
type Fate int

// The fates, in the order in which they are told.
const (
	Broke         Fate = iota
	MayHaveBroken      // it held and now can't be told, or could not be told and now fails
	NowHolds
	StillFails
	StillUnsure // it did not hold, and now can't be told
	Untested    // one version cannot test it, or no longer plays the points where it failed
	Dropped     // only the old version has it
	StillHolds
)

// A GoalChange is one goal, tested in both versions.
type GoalChange struct {
	scenarios.Expectation
	Fate    Fate
	Added   bool               // the old version does not have it, but was held to it all the same
	Variant *scenarios.Variant // only among a scenario's variants
	// Before and After are its tests at the point that tells most. Either is nil if that version does not test it there.
	Before, After *Test
}

// judgeStudy gives the verdicts that a study's results allow. They must answer the goals' asks.
func (r *runner) judgeStudy(st *Study) []Line {
	t := r.newTester(firstCheck, 2)
	for i, result := range st.Results {
		t.latest[i] = t.newLook(result, i, 0)
	}
	lines := linesOf(st.Scenario)
	for _, test := range allTests(lines) {
		t.judge(test)
	}
	return lines
}

// in gives the line with only one variant's tests.
func (l Line) in(s *scenarios.Scenario, v *scenarios.Variant) Line {
	l.Tests = slices.DeleteFunc(slices.Clone(l.Tests), func(t *Test) bool { return s.VariantOf(t.Point) != v })
	return l
}

// goalChanges tells the fate of some goals, from the lines that each version could test, and then of the old version's others.
func (c *Comparison) goalChanges(goals, oldGoals []scenarios.Expectation, was, now []Line) []GoalChange {
	var all []GoalChange
	for _, goal := range goals {
		find := func(lines []Line) Line {
			if i := slices.IndexFunc(lines, func(l Line) bool { return l.SameGoal(goal) }); i >= 0 {
				return lines[i]
			}
			return Line{Expectation: goal}
		}
		g := c.goalChange(find(was), find(now))
		g.Added = !slices.ContainsFunc(oldGoals, goal.SameGoal)
		all = append(all, g)
	}
	for _, goal := range oldGoals {
		if !slices.ContainsFunc(goals, goal.SameGoal) {
			all = append(all, GoalChange{Expectation: goal, Fate: Dropped})
		}
	}
	generic.SortStable(all, func(a, b GoalChange) int { return int(a.Fate - b.Fate) })
	return all
}

// fates are by the old verdict, and then the new.
var fates = [...][Fails + 1]Fate{
	Holds:  {Holds: StillHolds, Unsure: MayHaveBroken, Fails: Broke},
	Unsure: {Holds: NowHolds, Unsure: StillUnsure, Fails: MayHaveBroken},
	Fails:  {Holds: NowHolds, Unsure: StillUnsure, Fails: StillFails},
}

func (c *Comparison) goalChange(was, now Line) GoalChange {
	g := GoalChange{Expectation: now.Expectation, Fate: Untested}
	if len(now.Tests) == 0 {
		return g
	}
	if g.After = Tightest(now.Tests); len(was.Tests) == 0 {
		return g
	}
	paired := map[Pair]bool{}
	for _, p := range c.Pairs {
		paired[p] = true
	}
	same := func(before, after *Test) bool {
		return paired[Pair{before.Point, after.Point}] && paired[Pair{before.From, after.From}]
	}
	if g.Fate = fates[was.Verdict()][now.Verdict()]; g.Fate != NowHolds {
		g.Before, _ = generic.Find(was.Tests, func(t *Test) bool { return same(t, g.After) })
		return g
	}
	g.Before = Tightest(was.Tests)
	if g.After, _ = generic.Find(now.Tests, func(t *Test) bool { return same(g.Before, t) }); g.After == nil {
		g.Fate = Untested
	}
	return g
}
