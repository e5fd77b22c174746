package reports

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// SetMethod says how results were made, and the rulings in force, in place of any method that the report has.
func (r *Report) SetMethod(s *scenarios.Scenario, results []*sim.Result, v Voice) {
	r.Drop(prose.Method)
	r.Add(prose.Engine, v.Engines(s, results))
	r.Add(prose.Method, v.rulings(s)...)
}

func (v Voice) rulings(s *scenarios.Scenario) []string {
	var lines []string
	var told []*rules.Mechanic
	for i, variant := range s.Variants {
		m := variant.Mechanic
		if slices.Contains(told, m) {
			continue
		}
		told = append(told, m)
		text := ""
		if switches := v.fixedSettings(s, i, func(p rules.Param) bool { return p.Source == rules.Ruling }); switches != nil {
			text = "Rulings: " + strings.Join(switches, ", ")
		} else if slices.ContainsFunc(m.Notes, func(n rules.Note) bool { return n.Source == rules.Ruling }) {
			text = "It follows our rulings"
		}
		if text != "" {
			for len(m.Plays) > 0 {
				m = m.Plays[0]
			}
			lines = append(lines, v.Hinted(text, SeeRulings, m.Name))
		}
	}
	return generic.Unique(lines) // a house rule shares the book's
}

// Engines tells the engines that gave some results, with the trials, seed and version.
func (v Voice) Engines(s *scenarios.Scenario, results []*sim.Result) string {
	results = played(results)
	var counts []int64 // of trials, at each point that was simulated
	unresolved, how := 0.0, "simulated"
	for _, r := range results {
		unresolved = max(unresolved, r.Unresolved)
		if r.Engine == sim.Direct {
			how = "simulated directly"
		}
		if r.Engine != sim.Exact {
			counts = append(counts, r.Trials)
		}
	}
	var parts []string
	simulated := len(counts)
	if exact := len(results) - simulated; exact > 0 {
		text := "Solved exactly"
		if simulated > 0 {
			text += " " + v.Points(exact)
		}
		if unresolved > 0 {
			text += ", leaving out only what is rarer than 1 in " + largestPower(1/unresolved)
		}
		parts = append(parts, text+".")
	}
	if simulated > 0 {
		fewest, most := slices.Min(counts), slices.Max(counts)
		trials := english.Count(most, "trial", "trials")
		if fewest < most {
			trials = Plain(float64(fewest)) + " to " + trials
		}
		if simulated > 1 {
			trials += fmt.Sprintf(v.Either(" at each of %s points", " in each of %s cases"), Plain(float64(simulated)))
		} else if len(results) > 1 {
			trials += " " + v.Points(1)
		}
		parts = append(parts, fmt.Sprintf("%s: %s, %s %d. A last digit may be off by one (95%% intervals).",
			english.Capital(how), trials, v.Either("seed", "set of rolls"), s.Seed))
	}
	parts = append(v.plays(results), parts...)
	return strings.Join(append(parts, "Portent "+Version+"."), " ")
}

// LearnedNote explains the word beside a figure of learned play.
const LearnedNote = "Learned play comes of trial and error where best play is too large to solve, and may fall short of it"

// plays tells where play was best, and where it was only learned.
func (v Voice) plays(results []*sim.Result) (sentences []string) {
	counts := map[sim.Play]int{}
	for _, r := range results {
		counts[r.Play]++
	}
	if n := counts[sim.BestPlay]; n > 0 && n == len(results) {
		sentences = append(sentences, "Best play.")
	} else if n > 0 {
		sentences = append(sentences, "Best play "+v.Points(n)+".")
	}
	if counts[sim.LearnedPlay] > 0 {
		sentences = append(sentences, LearnedNote+".")
	}
	return sentences
}

// largestPower names the largest of a thousand, a million and so on that is at most n.
func largestPower(n float64) string {
	names := []string{"1", "a thousand", "a million", "a billion", "a trillion"}
	return names[int(math.Log10(min(n, 2e12)))/3]
}
