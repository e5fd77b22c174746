package answers

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// checkReport tells each expect line's verdict, and each point at which one does not hold.
func checkReport(a *analysis.Answer, o reports.Options) *reports.Report {
	r := reports.Frame(a.Study, o.Voice)
	t := reports.NewTable("checks", []string{"Verdict", "Expected", "Where"}, "Found")
	lines := slices.Clone(a.Checks.Lines)
	if o.Glance {
		generic.SortStable(lines, func(a, b analysis.Line) int { return int(b.Verdict() - a.Verdict()) })
	}
	for _, l := range lines {
		addLine(&t, a.Scenario, l, o)
	}
	r.Tables = []reports.ResultTable{t}
	r.Add(prose.Finding, english.Capital(verdictOf(a))+". "+lineCounts(a))
	if slices.ContainsFunc(a.Checks.Lines, func(l analysis.Line) bool { return l.Verdict() == analysis.Unsure }) {
		r.Add(prose.Finding, whyUnsure(o.Voice))
	}
	return r
}

// lineCounts tells how many of a scenario's expect lines have each verdict.
func lineCounts(a *analysis.Answer) string {
	var counts [analysis.Fails + 1]int
	skipped := 0
	for _, l := range a.Checks.Lines {
		if len(l.Tests) == 0 {
			skipped++
		} else {
			counts[l.Verdict()]++
		}
	}
	text := fmt.Sprintf("Of %s in %s: %d held, %d failed, and %d could not be told", english.Count(len(a.Checks.Lines), "expect line", "expect lines"),
		target(a.Scenario), counts[analysis.Holds], counts[analysis.Fails], counts[analysis.Unsure])
	if skipped > 0 {
		text += "; " + english.Count(skipped, "was", "were") + " skipped"
	}
	return text + "."
}

func verdictOf(a *analysis.Answer) string {
	if !slices.ContainsFunc(a.Checks.Lines, func(l analysis.Line) bool { return len(l.Tests) > 0 }) {
		return "skipped"
	}
	return a.Verdict.String()
}

// Checked gives each target's verdict, a line each, and then names those that have no expect lines.
func Checked(all []*analysis.Answer, unchecked []*scenarios.Scenario) []string {
	lines := generic.Map(all, func(a *analysis.Answer) string { return target(a.Scenario) + ": " + verdictOf(a) + "." })
	if len(unchecked) > 0 {
		lines = append(lines, "Not checked, for want of expect lines: "+english.Join(generic.Map(unchecked, target), "and")+".")
	}
	return lines
}

func whyUnsure(v reports.Voice) string {
	return v.Hinted("A line can't be told if it has no value, or lies too near its bound for the trials played. Move the bound", reports.MoreTrials, "")
}

func expected(e scenarios.Expectation, v reports.Voice) string {
	if e.Percent {
		e.Kind = ask.Chance
	}
	switch low, high := Bound(e.AtLeast, e.Kind), Bound(e.AtMost, e.Kind); {
	case e.Trend != nil && e.Trend.Falls:
		return e.Ask + " falls with " + paramName(e.Trend.Param, v)
	case e.Trend != nil:
		return e.Ask + " rises with " + paramName(e.Trend.Param, v)
	case math.IsInf(e.AtMost, 0):
		return e.Ask + " at least " + low
	case math.IsInf(e.AtLeast, 0):
		return e.Ask + " at most " + high
	default:
		return e.Ask + " from " + low + " to " + high
	}
}

func paramName(p rules.Param, v reports.Voice) string {
	return v.Either(p.Name, reports.ParamTitle(p))
}

// found gives a test's answer, or both of a trend's, with digits enough to see which side of a bound it lies.
func found(t *analysis.Test, want scenarios.Expectation, o reports.Options) reports.Cell {
	if want.Trend == nil {
		e := t.Answer
		if want.Percent && e.Status == sim.Plain && e.Low > 0 && e.High < 1 {
			e.Kind = ask.Chance
		}
		return beside(e, o, want.AtLeast, want.AtMost)
	}
	before, after := beside(t.Before, o, t.Answer.Value), beside(t.Answer, o, t.Before.Value)
	return reports.Cell{Text: before.Text + " to " + after.Text, Status: max(before.Status, after.Status)}
}

func beside(e sim.Estimate, o reports.Options, bounds ...float64) reports.Cell {
	rounding := 0.00501 // half the last digit, and a little for floats
	if e.Kind == ask.Chance {
		rounding = 0.000501
	}
	near := func(x float64) bool { return math.Abs(e.Value-x) <= rounding }
	switch {
	case o.Full || !slices.ContainsFunc(bounds, near) || e.Status != sim.Plain:
		return o.Cell(e)
	case e.Exact:
		return reports.Cell{Text: Bound(e.Value, e.Kind)}
	}
	return reports.Cell{Text: cmp.Or(reports.DashedInterval(e), o.Cell(e).Text)}
}

// testName tells where a test is.
func testName(s *scenarios.Scenario, t *analysis.Test) string {
	name := reports.PointName(s.Point(t.Point))
	if trend := s.Expect[t.Line].Trend; trend != nil {
		name += ", up from " + reports.ValueText(trend.Param, s.Point(t.From).Values()[trend.Param.Name])
	}
	return name
}

// addLine adds one row for a line that holds, at the point nearest to failing, and else one for each point that does not.
func addLine(t *reports.ResultTable, s *scenarios.Scenario, l analysis.Line, o reports.Options) {
	want := expected(l.Expectation, o.Voice)
	switch {
	case len(l.Tests) == 0 && l.Trend != nil:
		t.AddRow([]string{"skipped", want, "no two points to compare", ""})
	case len(l.Tests) == 0:
		t.AddRow([]string{"skipped", want, "no point has " + l.Where, ""})
	case l.Verdict() == analysis.Holds && !whole(o):
		tightest := analysis.Tightest(l.Tests)
		where := testName(s, tightest)
		if len(l.Tests) > 1 {
			where = fmt.Sprintf("%d points; closest at %s", len(l.Tests), where)
		}
		t.AddRow([]string{analysis.Holds.String(), want, where}, found(tightest, l.Expectation, o))
	default:
		for _, test := range l.Tests {
			where := testName(s, test)
			if test.Verdict != analysis.Holds && l.Place.Line > 0 {
				where = reports.Joined(" ", where, fmt.Sprintf("(line %d)", l.Place.Line))
			}
			if test.Verdict != analysis.Holds || whole(o) {
				t.AddRow([]string{test.Verdict.String(), want, where}, found(test, l.Expectation, o))
			}
		}
	}
}
