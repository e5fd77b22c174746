package answers

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

// verifyReport tells whether the engines agree, and names what was too large to solve.
func verifyReport(a *analysis.Answer, o reports.Options) *reports.Report {
	s := a.Scenario
	r := &reports.Report{Title: fmt.Sprintf("%s (%s)", s.Title, s.Name)}
	r.Add(prose.Engine, o.Engines(s, a.Results))
	misses := reports.NewTable("disagreements", []string{"Where", "Figure"}, "Exact", "Simulated", "95% interval")
	solved, compared := 0, 0
	for i, c := range a.Verification.Points {
		if a.Results[i] != nil {
			solved, compared = solved+1, compared+c.Compared
		}
		for _, m := range c.Misses {
			misses.AddRow([]string{reports.PointName(s.Point(i)), m.Figure,
				reports.Full(m.Exact.Value), reports.Full(m.Simulated.Value), reports.Interval(m.Simulated)})
		}
	}
	figures := english.Count(compared, "figure", "figures") + " at " + english.Count(solved, "point", "points")
	if misses.Rows != nil {
		r.Add(prose.Finding, fmt.Sprintf("The engines DISAGREE on %d of %s of %s.", len(misses.Rows), figures, target(s)))
	} else if solved > 0 {
		r.Add(prose.Finding, fmt.Sprintf("The engines agree on all %s of %s.", figures, target(s)))
	}
	if solved < s.Size() {
		r.Add(prose.Finding, fmt.Sprintf("Not verified: %s is too large to solve exactly at %d of %s.", target(s), s.Size()-solved,
			english.Count(s.Size(), "point", "points")))
	}
	if misses.Rows != nil || o.Full {
		r.Tables = []reports.ResultTable{misses}
	}
	return r
}

// target names a scenario as its user did: by its file, unless it is shipped or has none.
func target(s *scenarios.Scenario) string {
	for _, file := range s.Files {
		if name := filepath.Base(file.Path); !file.Shipped && strings.TrimSuffix(name, filepath.Ext(name)) == s.Name {
			return file.Path
		}
	}
	return s.Name
}

// Verified gives each target's verdict, a line each.
func Verified(all []*analysis.Answer) []string {
	return generic.Map(all, func(a *analysis.Answer) string {
		verdict := "the engines agree"
		switch {
		case a.Verdict == analysis.Fails:
			verdict = "the engines DISAGREE"
		case a.Verdict == analysis.Unsure:
			verdict = "not verified, since it is too large to solve"
		case slices.Contains(a.Results, nil):
			verdict += ", but some points are too large to solve"
		}
		return target(a.Scenario) + ": " + verdict + "."
	})
}
