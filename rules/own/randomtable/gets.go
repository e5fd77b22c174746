package randomtable

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

const gets = "gets"

// standingWork is the most that goes into listing what stands in the end.
const standingWork = budget.Exact / 8

// holding lists, by result, the outcomes that have it, once for each time that they do.
func (c *course) holding() [][]int {
	holding := make([][]int, len(c.results.List))
	for i, o := range c.outcomes.List {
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
		counting.Measures = slices.Concat(process.Measures, generic.Map(results, counts.Measure))
		counting.New = rules.NewProcess(p.counting(results, len(process.Measures), holding)).New
		return &counting, nil
	}
	goesOn := p.course.draws.List != nil || p.table.export != nil && p.table.export.together != nil
	if goesOn && p.course.stages.List[0].roll != nil {
		process.Standing = func(ctx context.Context) ([]rules.Standing, error) { return p.standing(ctx, counts, holding) }
	}
}

// standing solves the rule for each result that can stand, but only once for those that the course cannot tell apart.
func (p play) standing(ctx context.Context, counts *rules.Tallies, holding [][]int) ([]rules.Standing, error) {
	var all []rules.Standing
	solved, places := map[string]rules.Standing{}, p.course.places()
	p.dice = nil
	work := budget.Work(0)
	for result := range holding {
		var key strings.Builder
		for i, o := range holding[result] {
			fmt.Fprint(&key, places[o], i > 0 && o == holding[result][i-1])
		}
		one, known := solved[key.String()]
		if !known {
			process := rules.NewProcess(p.counting([]int{result}, 0, holding))
			process.Measures = []rules.Measure{counts.Measure(result)}
			times, err := explore.Solve(ctx, nil, process, func(measures []int) int { return measures[0] })
			if err != nil {
				return nil, err
			}
			if work += times.Work(); work > standingWork {
				return nil, explore.ErrTooLarge
			}
			one = summary(times)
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
	places := make([]string, len(c.outcomes.List))
	for i, s := range c.stages.List {
		for k, one := range s.kinds {
			for _, face := range one.outcomes {
				places[face.Value] += fmt.Sprintf("%d %d %.14g;", i, k, face.P)
			}
		}
	}
	return places
}

func summary(times *explore.Call[int]) rules.Standing {
	one := rules.Standing{Certain: true}
	for _, face := range times.Roll.Dist.Faces() {
		n := times.Results[face.Value]
		one.Chance += float64(face.P * float64(min(n, 1)))
		one.Mean += float64(face.P * float64(n))
		one.Certain, one.Repeats = one.Certain && n > 0, one.Repeats || n > 1
	}
	return one
}
