package randomtable

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/explore"
)

const gets = "gets"

const (
	standingShare = 8 // divides the usual budget, for all of a table's results together
	// standingSlowness keeps each of many small solutions from looking far past the states that matter.
	standingSlowness = 100
)

// holding lists, by result, the outcomes that have it, once for each time that they do.
func (c *course) holding() [][]int {
	holding := make([][]int, len(c.results.list))
	for i, o := range c.outcomes {
		for _, result := range o.results {
			holding[result] = append(holding[result], i)
		}
	}
	return holding
}

// addCounts lets a process count any of the results that can stand in the end.
func (p play) addCounts(process *rules.Process, counts *rules.Tallies) {
	holding := p.course.holding()
	process.Counting = func(results []int) (*rules.Process, error) {
		counting := *process
		counting.Measures = slices.Concat(process.Measures, rules.Map(results, counts.Measure))
		counting.New = rules.NewProcess(p.counting(results, len(process.Measures), holding)).New
		return &counting, nil
	}
	goesOn := p.course.draws != nil || p.table.export != nil && p.table.export.together != nil
	if goesOn && p.course.stages[0].roll != nil {
		process.Standing = func(ctx context.Context) ([]rules.Standing, error) { return p.standing(ctx, counts, holding) }
	}
}

// standing solves the rule for each result that can stand, but only once for those that the course cannot tell apart.
func (p play) standing(ctx context.Context, counts *rules.Tallies, holding [][]int) ([]rules.Standing, error) {
	var all []rules.Standing
	solved, places := map[string]rules.Standing{}, p.course.places()
	p.dice = nil
	budget := explore.Limits(new(rules.Process)).Share(standingShare)
	for result := range holding {
		var key strings.Builder
		for i, o := range holding[result] {
			fmt.Fprint(&key, places[o], i > 0 && o == holding[result][i-1])
		}
		one, known := solved[key.String()]
		if !known {
			process := rules.NewProcess(p.counting([]int{result}, 0, holding))
			process.Measures, process.Slowness = []rules.Measure{counts.Measure(result)}, standingSlowness
			joint, err := explore.Solve(ctx, process, budget)
			if err != nil {
				return nil, err
			}
			one, budget.Work = summary(joint), budget.Work-joint.Work
			solved[key.String()] = one
		}
		if one.Result = result; one.Chance > 0 {
			all = append(all, one)
		}
	}
	return all, nil
}

// places tells, by outcome, its kind and its chance at each stage.
func (c *course) places() []string {
	places := make([]string, len(c.outcomes))
	for i, s := range c.stages {
		for k, one := range s.kinds {
			for _, face := range one.outcomes {
				places[face.Value] += fmt.Sprintf("%d %d %.14g;", i, k, face.P)
			}
		}
	}
	return places
}

func summary(times *explore.Joint) rules.Standing {
	one := rules.Standing{Certain: true}
	for _, face := range times.Dist.Faces() {
		n := times.Endings[face.Value][0]
		one.Chance += float64(face.P * float64(min(n, 1)))
		one.Mean += float64(face.P * float64(n))
		one.Certain, one.Repeats = one.Certain && n > 0, one.Repeats || n > 1
	}
	return one
}
