package reports

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim"
)

// Method says how results were made: the engine, trials, seed and version, and the rulings in force.
func (v Voice) Method(s *scenarios.Scenario, results []*sim.Result) []string {
	lines := []string{strings.TrimSpace(engines(s, played(results)) + " Portent " + Version + ".")}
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
			if line := v.Hinted(text, SeeRulings, m.Name); !slices.Contains(lines, line) { // a house rule shares the book's
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func engines(s *scenarios.Scenario, results []*sim.Result) string {
	var (
		simulated    int
		fewest, most int64 = math.MaxInt64, 0
		unresolved   float64
		how          = "simulated"
	)
	for _, r := range results {
		unresolved = max(unresolved, r.Unresolved)
		if r.Engine == sim.Direct {
			how = "simulated directly"
		}
		if r.Engine != sim.Exact {
			simulated, fewest, most = simulated+1, min(fewest, r.Trials), max(most, r.Trials)
		}
	}
	var parts []string
	if exact := len(results) - simulated; exact > 0 {
		text := "Solved exactly"
		if simulated > 0 {
			text += " at " + Count(exact, "point", "points")
		}
		if unresolved > 0 {
			text += ", leaving out only what is rarer than 1 in " + largestPower(1/unresolved)
		}
		parts = append(parts, text+".")
	}
	if simulated > 0 {
		trials := Count(most, "trial", "trials")
		if fewest < most {
			trials = Plain(float64(fewest)) + " to " + trials
		}
		if simulated > 1 {
			trials += " at each of " + Count(simulated, "point", "points")
		} else if len(results) > 1 {
			trials += " at 1 point"
		}
		parts = append(parts, fmt.Sprintf("%s: %s, seed %d. A last digit may be off by one (95%% intervals).", english.Capital(how), trials, s.Seed))
	}
	return strings.Join(parts, " ")
}

// largestPower names the largest of a thousand, a million and so on that is at most n.
func largestPower(n float64) string {
	names := []string{"1", "a thousand", "a million", "a billion", "a trillion"}
	return names[int(math.Log10(min(n, 2e12)))/3]
}

var marks = []struct {
	status     sim.Status
	shows      func(cell string) bool
	mark, says string
}{
	{sim.Impossible, is(Impossible), Impossible, "is impossible"},
	{sim.NeverSeen, is(NeverSeen), Quoted(NeverSeen), "may yet be possible"},
	{sim.AlwaysSeen, is(AlwaysSeen), Quoted(AlwaysSeen), "may not be certain"},
	{sim.TooRare, is(tooRare), tooRare, "is impossible, or too rare to tell"},
	{sim.AllButCertain, is(allButCertain), allButCertain, "is certain, or too nearly so to tell"},
	{sim.Undefined, is(NoValue), NoValue, "has no value, since nothing met its condition"},
	{sim.Unsettled, is(unsettled), Quoted(unsettled), "keeps changing with ever rarer resolutions"},
	{sim.Unvaried, func(c string) bool { return strings.HasPrefix(c, unvaried) && !strings.HasSuffix(c, "%") }, unvaried, "marks a value that every trial gave"},
	{sim.Unreliable, func(c string) bool { return strings.HasSuffix(c, unreliable) }, unreliable, "marks a figure that rests on a handful of trials"},
}

func is(mark string) func(string) bool { return func(cell string) bool { return cell == mark } }

// Meaning explains the mark that Figure gives for a status, or is "" if it gives none.
func Meaning(status sim.Status) string {
	for _, m := range marks {
		if m.status == status {
			return m.mark + " " + m.says
		}
	}
	return ""
}

// Legend explains the marks that stand among the figures of tables, in at most one sentence.
func Legend(tables ...Table) []string {
	var meanings []string
	for _, m := range marks {
		if slices.ContainsFunc(tables, func(t Table) bool { return t.has(m.shows) }) {
			meanings = append(meanings, Meaning(m.status))
		}
	}
	if meanings == nil {
		return nil
	}
	return []string{"Key: " + strings.Join(meanings, "; ") + "."}
}

func (t Table) has(shows func(cell string) bool) bool {
	for _, row := range t.Rows {
		for i, cell := range row {
			if t.Columns[i].Numeric && shows(cell) {
				return true
			}
		}
	}
	return false
}
