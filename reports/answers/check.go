package answers

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/table"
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
	t := table.Table{Columns: columns([]string{"Verdict", "Expected", "Where"}, "Found")}
	for _, l := range a.Checks.Lines {
		t.Rows = append(t.Rows, lineRows(a.Scenario, l, o)...)
	}
	r.Tables = []reports.Table{{Name: "checks", Table: t}}
	r.Finding = []string{lineCounts(a)}
	if slices.ContainsFunc(a.Checks.Lines, func(l analysis.Line) bool { return l.Verdict() == analysis.Unsure }) {
		r.Finding = append(r.Finding, whyUnsure(o.Voice))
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
	text := fmt.Sprintf("Of %s in %s: %d held, %d failed, and %d could not be told", reports.Count(len(a.Checks.Lines), "expect line", "expect lines"),
		target(a.Scenario), counts[analysis.Holds], counts[analysis.Fails], counts[analysis.Unsure])
	if skipped > 0 {
		text += "; " + reports.Count(skipped, "was", "were") + " skipped"
	}
	return text + "."
}

// Checked gives each target's verdict, a line each, and then names those that have no expect lines.
func Checked(all []*analysis.Answer, unchecked []*scenarios.Scenario) []string {
	lines := generic.Map(all, func(a *analysis.Answer) string {
		if !slices.ContainsFunc(a.Checks.Lines, func(l analysis.Line) bool { return len(l.Tests) > 0 }) {
			return target(a.Scenario) + ": skipped."
		}
		return target(a.Scenario) + ": " + a.Verdict.String() + "."
	})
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
	switch low, high := bound(e.AtLeast, e.Kind), bound(e.AtMost, e.Kind); {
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
	if v.Typed {
		return p.Name
	}
	return reports.ParamTitle(p)
}

// found gives a test's answer, or both of a trend's, with digits enough to see which side of a bound it lies.
func found(t *analysis.Test, want scenarios.Expectation, o reports.Options) string {
	if want.Trend == nil {
		e := t.Answer
		if want.Percent && e.Status == sim.Plain && e.Low > 0 && e.High < 1 {
			e.Kind = ask.Chance
		}
		return beside(e, o, want.AtLeast, want.AtMost)
	}
	return beside(t.Before, o, t.Answer.Value) + " to " + beside(t.Answer, o, t.Before.Value)
}

func beside(e sim.Estimate, o reports.Options, bounds ...float64) string {
	rounding := 0.00501 // half the last digit, and a little for floats
	if e.Kind == ask.Chance {
		rounding = 0.000501
	}
	near := func(x float64) bool { return math.Abs(e.Value-x) <= rounding }
	switch {
	case o.Full || !slices.ContainsFunc(bounds, near) || e.Status != sim.Plain:
		return o.Cell(e)
	case e.Exact:
		return bound(e.Value, e.Kind)
	}
	return cmp.Or(strings.ReplaceAll(reports.Interval(e), " to ", "–"), o.Cell(e))
}

// testName tells where a test is.
func testName(s *scenarios.Scenario, t *analysis.Test) string {
	name := reports.PointName(s.Point(t.Point))
	if trend := s.Expect[t.Line].Trend; trend != nil {
		name += ", up from " + reports.ValueText(trend.Param, s.Point(t.From).Values()[trend.Param.Name])
	}
	return name
}

// lineRows gives one row for a line that holds, at the point nearest to failing, and else one for each point that does not.
func lineRows(s *scenarios.Scenario, l analysis.Line, o reports.Options) [][]string {
	want := expected(l.Expectation, o.Voice)
	if len(l.Tests) == 0 && l.Trend != nil {
		return [][]string{{"skipped", want, "no two points to compare", ""}}
	} else if len(l.Tests) == 0 {
		return [][]string{{"skipped", want, "no point has " + l.Where, ""}}
	}
	var rows [][]string
	for _, t := range l.Tests {
		if t.Verdict != analysis.Holds || whole(o) {
			where := testName(s, t)
			if t.Verdict != analysis.Holds && l.Place.Line > 0 {
				where = strings.TrimSpace(fmt.Sprintf("%s (line %d)", where, l.Place.Line))
			}
			rows = append(rows, []string{t.Verdict.String(), want, where, found(t, l.Expectation, o)})
		}
	}
	if rows != nil {
		return rows
	}
	tightest := analysis.Tightest(l.Tests)
	where := testName(s, tightest)
	if len(l.Tests) > 1 {
		where = fmt.Sprintf("%d points; closest at %s", len(l.Tests), where)
	}
	return [][]string{{analysis.Holds.String(), want, where, found(tightest, l.Expectation, o)}}
}

type goalData struct {
	Ask       string   `json:"ask"`
	Where     string   `json:"where,omitempty"`
	AtLeast   *float64 `json:"at_least,omitempty"`
	AtMost    *float64 `json:"at_most,omitempty"`
	RisesWith string   `json:"rises_with,omitempty"`
	FallsWith string   `json:"falls_with,omitempty"`
	Line      int      `json:"line"`
}

func newGoalData(e scenarios.Expectation) goalData {
	d := goalData{Ask: e.Ask, Where: e.Where, AtLeast: number(e.AtLeast), AtMost: number(e.AtMost), Line: e.Place.Line}
	if e.Trend != nil && e.Trend.Falls {
		d.FallsWith = e.Trend.Param.Name
	} else if e.Trend != nil {
		d.RisesWith = e.Trend.Param.Name
	}
	return d
}

type checkData struct {
	goalData
	Verdict string        `json:"verdict"`
	Points  []verdictData `json:"points"`
}

type verdictData struct {
	Point int  `json:"point"` // an index in the scenario's points
	From  *int `json:"from,omitempty"`
	testData
}

type testData struct {
	Verdict string `json:"verdict"`
	Trials  int64  `json:"trials"`
	estimate
	Before *estimate `json:"before,omitempty"`
}

func newTestData(t *analysis.Test) testData {
	d := testData{Verdict: t.Verdict.String(), Trials: t.Answer.Trials, estimate: newEstimate(t.Answer)}
	if t.From != t.Point {
		d.Before = new(newEstimate(t.Before))
	}
	return d
}

func newCheckData(l analysis.Line) checkData {
	return checkData{newGoalData(l.Expectation), l.Verdict().String(), generic.Map(l.Tests, func(t *analysis.Test) verdictData {
		d := verdictData{Point: t.Point, testData: newTestData(t)}
		if l.Trend != nil {
			d.From = &t.From
		}
		return d
	})}
}
