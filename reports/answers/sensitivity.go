package answers

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/sim"
	"portent/sim/analysis"
)

// SwingPoints is the most points of a sweep whose swings are shown, unless all are asked for.
const SwingPoints = 6

// sensitivityReport tells which settings move a figure most, with a table for each point.
func sensitivityReport(a *analysis.Answer, o reports.Options) *reports.Report {
	r := reports.Frame(a.Study, o.Voice)
	r.SetMethod(a.Scenario, a.Swings.Played, o.Voice)
	r.Prepend(prose.Method, stepSizes(slices.Concat(a.Swings.Points...)))
	for i, swings := range a.Swings.Points {
		if i == SwingPoints && !whole(o) {
			r.Add(prose.Finding, o.Hinted(fmt.Sprintf("Those are the first %d of %d %s", i, a.Scenario.Size(), o.Either("points", "cases")), reports.WholeTable, ""))
			break
		}
		own, answered := a.Results[i].Answer(a.Swings.Figure.Ask)
		w, where := swingWords{a.Swings.Figure, own, swings, o}, reports.PointName(a.Scenario.Point(i))
		r.Add(prose.Finding, reports.Joined(": ", where, w.finding(answered)))
		if swings != nil {
			t := w.table(unset(a, i, o.Voice))
			t.Title = reports.Joined("; ", w.figure.Title+" at each value", where)
			r.Tables = append(r.Tables, t)
		}
	}
	return r
}

// stepSizes says what a step is, for the kinds of setting that were moved.
func stepSizes(swings []analysis.Swing) string {
	var sizes []string
	for kind, size := range []string{
		rules.Int: "1 for a whole number", rules.Bool: "a switch's other position", rules.Enum: "any other option in a list",
		rules.Chance: reports.Plain(100*analysis.ChanceStep) + " percentage points for a chance",
		rules.Number: reports.Plain(100*analysis.NumberStep) + "% of a number that can have a fraction",
	} {
		if slices.ContainsFunc(swings, func(s analysis.Swing) bool { return s.Param.Kind == rules.Kind(kind) }) {
			sizes = append(sizes, size)
		}
	}
	return sentence("Each setting is moved alone. A step is ", english.Join(sizes, "or"))
}

// unset names a point's settings that have no value to step from.
func unset(a *analysis.Answer, point int, v reports.Voice) (names []string) {
	params, values := a.Scenario.Point(point).InForce()
	for _, param := range params {
		if !values.Has(param.Name) && param.Kind != rules.Text && param.Kind != rules.Rows {
			names = append(names, paramName(param, v))
		}
	}
	return names
}

type swingWords struct {
	figure rules.Figure
	own    sim.Estimate
	swings []analysis.Swing
	reports.Options
}

func (w swingWords) finding(answered bool) string {
	if !answered || !w.own.Known() {
		return w.figure.Title + " has no value."
	}
	now := fmt.Sprintf("%s is %s.", w.figure.Title, reports.Phrase(w.own))
	i := slices.IndexFunc(w.swings, func(s analysis.Swing) bool { return s.Width.Value > 0 && !s.Noise })
	switch {
	case w.swings == nil:
		return now + " There is no setting to move."
	case i < 0 && slices.ContainsFunc(w.swings, func(s analysis.Swing) bool { return s.Noise }):
		return now + " No setting moves it by more than luck could."
	case i < 0:
		return now + " No step in one setting moves it."
	}
	s := w.swings[i]
	at := func(side analysis.Side) string {
		return reports.Phrase(side.Answer) + " with " + w.Setting(s.Param, side.Value)
	}
	width := reports.Unsigned(s.Width)
	if w.own.Kind == ask.Chance {
		width += w.Either(" points", " percentage points")
	}
	return fmt.Sprintf("%s matters most, by %s: from %s to %s. %s", reports.ParamTitle(s.Param), width, at(s.Least), at(s.Greatest), now)
}

func (w swingWords) table(unset []string) reports.ResultTable {
	swing := "Swing"
	if w.own.Kind == ask.Chance {
		swing += w.Either(", in points", ", in percentage points")
	}
	t := reports.NewTable("sensitivity", []string{"Setting", "Now"}, "A step down", "A step up", swing)
	t.Columns = append(t.Columns, table.Column{})
	if w.Full {
		t = reports.NewTable("sensitivity", []string{"Setting", "Now"}, "Down", w.figure.Title+" down", "Up", w.figure.Title+" up", "Swing", "Noise")
	}
	var still, noise []string
	for _, s := range w.swings {
		switch name := paramName(s.Param, w.Voice); {
		case s.Still() && !whole(w.Options):
			still = append(still, name)
		case s.Noise && !whole(w.Options):
			noise = append(noise, name)
		default:
			t.Rows = append(t.Rows, w.rows(name, s)...)
		}
	}
	if still != nil {
		t.Notes = append(t.Notes, "A step changes nothing in: "+strings.Join(still, ", ")+".")
	}
	if noise != nil {
		t.Notes = append(t.Notes, w.Hinted("The swing may be noise in: "+strings.Join(noise, ", "), reports.WholeTable, ""))
	}
	if unset != nil {
		t.Notes = append(t.Notes, "Not moved, since no value is given: "+strings.Join(unset, ", ")+".")
	}
	return t
}

// rows gives a setting's row, and more for the further options of a list.
func (w swingWords) rows(name string, s analysis.Swing) (rows [][]reports.Cell) {
	setting, swing := reports.TextCells(name, reports.ValueText(s.Param, s.Now)), w.swing(s)
	for by := 1; by <= max(-s.Sides[0].By, s.Sides[len(s.Sides)-1].By); by++ {
		down, up := s.At(-by), s.At(by)
		if down == nil && up == nil {
			continue
		}
		rows = append(rows, slices.Concat(setting, w.side(s.Param, down), w.side(s.Param, up), swing))
		if !w.Full {
			setting, swing = make([]reports.Cell, len(setting)), make([]reports.Cell, len(swing))
		}
	}
	return rows
}

// side gives a setting's value and the figure there: in one cell or, for a spreadsheet, in two.
func (w swingWords) side(p rules.Param, side *analysis.Side) []reports.Cell {
	switch {
	case side == nil:
		return make([]reports.Cell, 1+rules.Count(w.Full))
	case w.Full:
		return reports.TextCells(side.Value.String(), reports.Full(side.Answer.Value))
	}
	return reports.TextCells(reports.ValueText(p, side.Value) + ": " + reports.Phrase(side.Answer))
}

// swing gives a width, and then a bar of it or the warning that it may be noise.
func (w swingWords) swing(s analysis.Swing) []reports.Cell {
	const longest = 12
	width := w.ChangeCell(s.Width)
	if w.Full {
		return []reports.Cell{width, {Text: strconv.FormatBool(s.Noise)}}
	}
	width.Text = reports.Unsigned(s.Width)
	if s.Noise {
		return []reports.Cell{width, {Text: "may be noise"}}
	}
	share := s.Width.Value / cmp.Or(w.swings[0].Width.Value, 1)
	return []reports.Cell{width, {Text: strings.Repeat("■", int(math.Round(longest*share)))}}
}
