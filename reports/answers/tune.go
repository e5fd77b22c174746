package answers

import (
	"fmt"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim/analysis"
)

// farMark follows a setting that is the nearest, but not near.
const farMark = "*"

// tuneReport tells the setting nearest a target: for one point with its curve, and for a sweep as a grid.
func tuneReport(a *analysis.Answer, o reports.Options) *reports.Report {
	r, w := reports.Frame(a.Study, o.Voice), tuneWords{a.Tuning, o}
	r.Drop(prose.Assumption)
	r.Add(prose.Assumption, assumptions(a, o.Voice)...)
	r.SetMethod(a.Scenario, w.Tried.Results, o.Voice)
	if a.Scenario.Size() == 1 {
		r.Add(prose.Finding, w.sentences(w.Points[0])...)
		r.Tables = []reports.ResultTable{w.curve(w.Points[0])}
	} else {
		r.Add(prose.Finding, w.summary()...)
		r.Tables = w.grids(a.Study)
	}
	return r
}

type tuneWords struct {
	*analysis.Tuning
	reports.Options
}

// Bound gives a target or a limit as it was meant.
func Bound(x float64, kind ask.Kind) string {
	if kind == ask.Chance {
		return reports.Plain(float64(100*x)) + "%"
	}
	return reports.Plain(x)
}

func (w tuneWords) setting(i int) string { return reports.ValueText(w.Axis.Param, w.Axis.Values[i]) }

func (w tuneWords) margin() string {
	if w.Kind == ask.Chance {
		return reports.Plain(float64(100*w.Within)) + " percentage points"
	}
	return reports.Plain(w.Within)
}

func (w tuneWords) sentences(p analysis.Tuned) []string {
	nearest := fmt.Sprintf("%s, where %s is %s", reports.Setting(w.Axis.Param, w.Axis.Values[p.Nearest]), w.Figure.Title, reports.Phrase(p.Answers[p.Nearest]))
	lines := []string{fmt.Sprintf("Nearest to %s: %s.", Bound(w.Target, w.Kind), nearest)}
	if !p.Near {
		lines[0] = fmt.Sprintf("No setting comes near %s (within %s). The nearest is %s.", Bound(w.Target, w.Kind), w.margin(), nearest)
	}
	if rivals := english.Join(generic.Map(p.Rivals, w.setting), "and"); rivals != "" && p.Answers[p.Nearest].Exact {
		lines = append(lines, "Just as near: "+rivals+".")
	} else if rivals != "" {
		lines = append(lines, "Too close to tell from it with these trials: "+rivals+".")
	}
	if crossings := w.crossings(p); len(crossings) > 1 {
		lines = append(lines, fmt.Sprintf("The curve is not monotone: it passes the target after each of %s.", english.Join(generic.Map(crossings, w.setting), "and")))
	}
	return lines
}

// crossings lists the settings after which the answer goes to the other side of the target.
func (w tuneWords) crossings(p analysis.Tuned) []int {
	var after []int
	for i := 1; i < len(p.Answers) && w.Axis.Kind != rules.Enum; i++ {
		if a, b := p.Answers[i-1], p.Answers[i]; a.Known() && b.Known() && a.Value < w.Target != (b.Value < w.Target) {
			after = append(after, i-1)
		}
	}
	return after
}

// curve gives the answer at each setting or, if they are many, at those around the nearest and the crossings.
func (w tuneWords) curve(p analysis.Tuned) reports.ResultTable {
	const many, around = 20, 3
	t := reports.ResultTable{Name: "settings", Columns: []table.Column{{Title: reports.ParamTitle(w.Axis.Param)}, {Title: w.Figure.Title, Numeric: true}, {}}}
	centres := append(w.crossings(p), p.Nearest)
	for i, e := range p.Answers {
		near := slices.ContainsFunc(centres, func(c int) bool { return max(i-c, c-i) <= around })
		if near || len(p.Answers) <= many || whole(w.Options) {
			t.AddRow([]string{w.setting(i)}, w.Cell(e), reports.Cell{Text: map[bool]string{true: "nearest"}[i == p.Nearest]})
		}
	}
	if len(t.Rows) < len(p.Answers) {
		t.Notes = []string{w.Hinted(fmt.Sprintf("These are %d of the %d settings tried", len(t.Rows), len(p.Answers)), reports.WholeTable, "")}
	}
	return t
}

func (w tuneWords) summary() []string {
	far, doubtful := 0, 0
	for _, p := range w.Points {
		far += rules.Count(!p.Near)
		doubtful += rules.Count(len(p.Rivals) > 0)
	}
	verdict := fmt.Sprintf("%s can bring %s within %s of %s", reports.ParamTitle(w.Axis.Param), w.Figure.Title, w.margin(), Bound(w.Target, w.Kind))
	lines := []string{verdict + w.Either(" at every point.", " in every case.")}
	if far > 0 {
		some := fmt.Sprintf(w.Either("at %d of %d points. At", "in %d of %d cases. In"), len(w.Points)-far, len(w.Points))
		lines[0] = fmt.Sprintf("%s %s the rest (%s), no setting comes near.", verdict, some, farMark)
	}
	if doubtful > 0 {
		lines = append(lines, english.Capital(w.Voice.Points(doubtful))+", another setting is as near, or too close to tell.")
	}
	return lines
}

// grids gives the settings as a rulebook would, and then each with its neighbours.
func (w tuneWords) grids(st *analysis.Study) []reports.ResultTable {
	answer := func(title string, step int) reports.Series {
		return reports.Series{Title: title, Cell: func(i int) reports.Cell {
			p, at := w.Points[i], w.Points[i].Nearest+step
			if at < 0 || at >= len(p.Answers) {
				return reports.Cell{}
			}
			cell := w.Cell(p.Answers[at])
			if step != 0 {
				cell.Text += " (" + w.setting(at) + ")"
			}
			return cell
		}}
	}
	setting := textSeries(reports.ParamTitle(w.Axis.Param), func(i int) string {
		return w.setting(w.Points[i].Nearest) + map[bool]string{true: farMark}[!w.Points[i].Near && !w.Full]
	})
	series := []reports.Series{setting, answer(w.Figure.Title, 0), answer("Setting before", -1), answer("Setting after", 1)}
	if slices.ContainsFunc(w.Points, func(p analysis.Tuned) bool { return len(p.Rivals) > 0 }) {
		series = append(series, textSeries("As near", func(i int) string { return strings.Join(generic.Map(w.Points[i].Rivals, w.setting), ", ") }))
	}
	if w.Full {
		series = append(series, textSeries("Near", func(i int) string { return fmt.Sprint(w.Points[i].Near) }))
	}
	var tables []reports.ResultTable
	if len(st.Scenario.Axes) > 1 && !w.Full {
		tables = reports.Spread(st, "grid", setting)
		tables[0].Name = "grid"
	}
	return append(tables, reports.ByPoint(st, "settings", nil, series...))
}
