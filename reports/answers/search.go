package answers

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

type searchWords struct {
	*analysis.Designs
	reports.Options
}

// searchReport tells the designs that meet a scenario's goals or, if none does, the nearest and why. The answer
// needs no study.
func searchReport(a *analysis.Answer, o reports.Options) *reports.Report {
	r, w := &reports.Report{Title: a.Designs.Searched.Title}, searchWords{a.Designs, o}
	if a.Study != nil {
		r = reports.Frame(a.Study, o.Voice)
	}
	r.SetMethod(w.Searched, w.Played, o.Voice)
	for i, s := range r.Sentences {
		if s.Role == prose.Reading {
			r.Sentences[i].Text = "(The first design) " + s.Text
		}
	}
	r.Drop(prose.Setting)
	r.Add(prose.Setting, o.Played(&analysis.Study{Scenario: w.Searched})...)
	for line := range w.Searched.Expect {
		r.Add(prose.Setting, fmt.Sprintf("Goal %d: %s.", line+1, Goal(w.Searched, line, o.Voice)))
	}
	r.Add(prose.Finding, w.finding()...)
	r.Tables = []reports.ResultTable{w.list()}
	if !o.Typed && !whole(o) { // the map is drawn
		return r
	}
	if grid, ok := w.grid(); ok && !o.Full {
		r.Tables = append(r.Tables, grid)
	} else if len(w.Dials) > 1 && !o.Full {
		r.Add(prose.Finding, o.Hinted("The map has too many rows to show here", reports.WholeTable, ""))
	}
	return r
}

// Goal words one of a scenario's expect lines.
func Goal(s *scenarios.Scenario, line int, v reports.Voice) string {
	e := s.Expect[line]
	if !v.Typed {
		e.Ask = goalTitle(s, e.Ask)
	}
	text := expected(e, v) + prefixed(", where ", e.Where)
	if len(e.Points) == 0 {
		text += " (skipped, as it has no point to test here)"
	}
	return text
}

func goalTitle(s *scenarios.Scenario, ask string) string {
	return scenarios.Titled(ask, s.AskTitles, s.Mechanic().Headlines).Title
}

// DesignSettings gives each dial with a design's value.
func DesignSettings(all *analysis.Designs, d *analysis.Design, v reports.Voice) []string {
	var settings []string
	for i, dial := range all.Dials {
		settings = append(settings, v.Setting(dial.Param, dial.Values[d.At[i]]))
	}
	return settings
}

// goalNames gives some lines as "goal 1" or "goals 1 and 3".
func goalNames(lines []int) string {
	numbers := english.Join(generic.Map(lines, func(line int) string { return strconv.Itoa(line + 1) }), "and")
	if len(lines) == 1 {
		return "goal " + numbers
	}
	return "goals " + numbers
}

func (w searchWords) finding() []string {
	held, unsure, first := w.Count(analysis.Holds), w.Count(analysis.Unsure), strings.Join(DesignSettings(w.Designs, w.Listed[0], w.Voice), ", ")
	of := "Of " + english.Count(len(w.All), "design", "designs") + ", "
	var lines []string
	switch {
	case held == 1:
		lines = []string{of + "one meets every goal: " + first + "."}
	case held > 1:
		lines = []string{of + english.Count(held, "meets", "meet") + " every goal. The safest is " + first + "."}
	case unsure > 0:
		lines = []string{of + "none is known to meet every goal."}
	default:
		lines = []string{of + "none meets every goal. The nearest is " + first + "."}
	}
	switch {
	case unsure > 0 && w.Stopped:
		lines = append(lines, "The search was stopped with "+english.Count(unsure, "design", "designs")+" undecided.")
	case unsure > 0 && w.OutOfWork:
		lines = append(lines, english.Count(unsure, "design is", "designs are")+" undecided, as the likeliest took all the work. "+whyUnsure(w.Voice))
	case unsure > 0:
		lines = append(lines, english.Count(unsure, "design", "designs")+" can't be told. "+whyUnsure(w.Voice))
	case len(w.Conflict) == 1:
		lines = append(lines, fmt.Sprintf("No design meets %s, even alone. Ease it, or try other values.", goalNames(w.Conflict)))
	case len(w.Conflict) > 1:
		lines = append(lines, fmt.Sprintf("%s conflict: no design meets them together. Ease one, or try other values.", english.Capital(goalNames(w.Conflict))))
	}
	if i := slices.IndexFunc(w.All, func(d *analysis.Design) bool { return d.Refusal != nil }); i >= 0 {
		skipped := english.Count(w.Count(analysis.Refused), "design was", "designs were")
		lines = append(lines, fmt.Sprintf("%s skipped, as the mechanic refuses them. The first: %v", skipped, w.All[i].Refusal))
	}
	return lines
}

// SoFar tells in a few words how a search stands.
func SoFar(s analysis.Standing, v reports.Voice) string {
	text := fmt.Sprintf("%d hold, %d in doubt", s.Count(analysis.Holds), s.Count(analysis.Unsure))
	if math.IsInf(s.Best.Room, -1) {
		return text
	}
	return text + "; best so far " + strings.Join(DesignSettings(s.Designs, s.Best, v), v.Either(" ", ", "))
}

// list gives the first of the designs that may hold and, if those are few, the nearest misses.
func (w searchWords) list() reports.ResultTable {
	const many = 20
	t := reports.NewTable("designs", generic.Map(w.Dials, func(dial scenarios.Axis) string { return reports.ParamTitle(dial.Param) }))
	for line, e := range w.Searched.Expect {
		title := english.Capital(goalNames([]int{line}))
		if !w.Typed {
			title += ": " + goalTitle(w.Searched, e.Ask)
		}
		t.Columns = append(t.Columns, table.Column{Title: title, Numeric: true})
	}
	room, note := "Room", "Each goal's figure is from the point where it is tightest. "+
		"Room is the least by which a figure clears its bound, or the step before it, as a share of the bound or of the larger figure."
	if !w.Typed {
		room, note = "To spare", "Each figure is from where its goal is tightest. “To spare” is how far the tightest clears its limit, as a share of that limit."
	}
	t.Columns, t.Notes = append(t.Columns, table.Column{Title: room, Numeric: true}, table.Column{Title: "Verdict"}), []string{note}
	listed := w.Listed
	if len(listed) > many && !whole(w.Options) {
		listed = listed[:many]
		t.Notes = append(t.Notes, w.Hinted(fmt.Sprintf("These are the first %d designs", many), reports.WholeTable, ""))
	}
	for _, d := range listed {
		var settings []string
		for i, dial := range w.Dials {
			settings = append(settings, reports.ValueText(dial.Param, dial.Values[d.At[i]]))
		}
		goals := make([]reports.Cell, len(d.Goals))
		for line, test := range d.Goals {
			if test != nil {
				goals[line] = found(test, w.Searched.Expect[line], w.Options)
			}
		}
		verdict := d.Verdict.String()
		if d.Failed != nil {
			verdict += " " + goalNames(d.Failed)
		}
		t.AddRow(settings, append(goals, reports.TextCells(w.room(d), verdict)...)...)
	}
	return t
}

func (w searchWords) room(d *analysis.Design) string {
	switch room := number(d.Room); {
	case room == nil || d.Verdict == analysis.Unsure:
		return ""
	case w.Full:
		return reports.Full(*room)
	}
	return strings.Replace(fmt.Sprintf("%.0f%%", 100*d.Room), "-", "−", 1)
}

// MapCell marks a design on a map.
func MapCell(d *analysis.Design) string {
	return [...]string{analysis.Holds: "yes", analysis.Unsure: "?", analysis.Fails: "no", analysis.Refused: "n/a"}[d.Verdict]
}

// MapKey explains the marks among the rows of a map.
func MapKey(rows [][]*analysis.Design) string {
	key := "A design marked yes meets every goal."
	if slices.ContainsFunc(slices.Concat(rows...), func(d *analysis.Design) bool { return d.Verdict == analysis.Unsure }) {
		key += " A question mark can't be told."
	}
	if slices.ContainsFunc(slices.Concat(rows...), func(d *analysis.Design) bool { return d.Verdict == analysis.Refused }) {
		key += " The mechanic refuses those marked n/a."
	}
	return key
}

// MapSlice tells the values that a map holds the other dials at, or is "" if there are none.
func MapSlice(all *analysis.Designs, v reports.Voice) string {
	down, across, _ := all.Map()
	var others []string
	for i, setting := range DesignSettings(all, all.Listed[0], v) {
		if i != down && i != across {
			others = append(others, setting)
		}
	}
	return prefixed(", at ", strings.Join(others, ", "))
}

// grid is the map as a table. One that would not fit a screen is given only if asked for.
func (w searchWords) grid() (reports.ResultTable, bool) {
	const screen = 30
	down, across, rows := w.Map()
	if rows == nil || len(rows) > screen && !whole(w.Options) {
		return reports.ResultTable{}, false
	}
	y, x := w.Dials[down], w.Dials[across]
	t := reports.NewTable("map", []string{reports.ParamTitle(y.Param)}, generic.Map(x.Values, func(v rules.Value) string { return reports.ValueText(x.Param, v) })...)
	t.Title = fmt.Sprintf("Where every goal holds, with %s across%s", reports.ParamTitle(x.Param), MapSlice(w.Designs, w.Voice))
	t.Notes = []string{MapKey(rows)}
	for i, row := range rows {
		t.AddRow(append([]string{reports.ValueText(y.Param, y.Values[i])}, generic.Map(row, MapCell)...))
	}
	return t, true
}
