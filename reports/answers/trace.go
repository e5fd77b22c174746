package answers

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// traceReport tells one resolution, roll by roll.
func traceReport(a *analysis.Answer, o reports.Options) *reports.Report {
	r, example := reports.Frame(a.Study, o.Voice), a.Example
	r.Add(prose.Finding, search(example, o.Voice))
	seed := o.Hinted(fmt.Sprintf("%s %d", o.Either("Seed", "Example"), a.Scenario.Seed), reports.AnotherSeed, "")
	r.Drop(prose.Engine)
	r.Prepend(prose.Engine, seed+" "+o.Engines(a.Scenario, a.Results))
	if example.Play != sim.HabitPlay {
		r.Add(prose.Setting, "The choices are those of "+example.Play.String()+" play.")
	}
	if example.Process.Reading != "" {
		r.Drop(prose.Reading)
		r.Add(prose.Reading, reports.ReadAs(example.Process.Reading, ""))
	}
	if example.Of > 1 {
		r.Add(prose.Setting, o.Hinted(fmt.Sprintf(o.Either("That is point %d of the scenario's %d", "That is case %d of %d"), example.Point, example.Of), reports.AnotherPoint, ""))
	}
	if example.Result == nil {
		return r
	}
	ending := reports.NewTable("ending", []string{"In the end", ""})
	for i, m := range example.Process.Measures {
		ending.AddRow([]string{reports.MeasureTitle(&m), MeasureText(m, example.Result[i])})
	}
	r.Tables = []reports.ResultTable{rollsTable(example), ending}
	const oneLine = 88
	if results := rolled(a); results != "" && len(results) <= oneLine {
		r.Prepend(prose.Method, o.Hinted("", reports.PlayOn, results))
	}
	return r
}

// rolled lists the results as a replay takes them. The choices are left out if all were the habit. It gives
// "" under a ban, which can make a choice that is not told.
func rolled(a *analysis.Answer) string {
	words, example := slices.Clone(a.Scenario.After), a.Example
	if len(a.Scenario.PlainPlayer.Bans) > 0 {
		return ""
	}
	for _, step := range example.Steps {
		for _, e := range step.Events {
			if e.Roll != nil && !e.Foregone() || e.Choice != nil && example.Play != sim.HabitPlay {
				words = append(words, e.Word())
			}
		}
	}
	return strings.Join(words, ",")
}

func search(example *analysis.Example, v reports.Voice) string {
	where := v.Either(reports.Quoted(example.Where), "this") // the page has picked it by its title
	chance, one := "", v.Either("resolution", "attempt")
	if example.Chance != nil {
		chance = " Its chance is " + reports.Odds(*example.Chance) + "."
	}
	switch {
	case example.Where == "":
		return ""
	case example.Result != nil:
		return fmt.Sprintf("%s %s was the first with %s.%s", english.Capital(one), reports.Plain(float64(example.Tried)), where, chance)
	case example.Tried == 0 && example.Sought:
		return fmt.Sprintf("No %s can have %s: it is impossible %s.", one, where, v.Either("at every point", "in every case"))
	case example.Tried == 0:
		return fmt.Sprintf("No %s can have %s: it is impossible.", one, where)
	}
	return fmt.Sprintf("None of %s had %s.%s", english.Count(example.Tried, one, one+"s"), where, chance)
}

// MeasureText gives one value of a measure.
func MeasureText(m rules.Measure, value int) string {
	if m.Labels != nil {
		return reports.LabelText(m.Labels[value])
	}
	return reports.Plain(float64(value))
}

// FactsText tells a state, as in "rolls left 3, banked 7".
func FactsText(facts []rules.Fact) string {
	return strings.Join(generic.Map(facts, func(f rules.Fact) string { return f.Name + " " + factText(f) }), ", ")
}

// EventText tells what came of a roll or a choice.
func EventText(e rules.Event) string {
	if e.Choice != nil {
		return taken(e)
	}
	return e.Word()
}

func rollsTable(example *analysis.Example) reports.ResultTable {
	t := reports.NewTable("rolls", []string{"Step", "Roll or choice", "Result"})
	described := slices.ContainsFunc(example.Steps, func(s sim.TraceStep) bool { return len(s.Facts) > 0 })
	if described {
		t.Columns = append(t.Columns, table.Column{Title: "New as the step began"})
	}
	var known []rules.Fact
	told, chosen := 0, map[string]string{}
	for _, step := range example.Steps {
		first := len(t.Rows)
		for _, e := range step.Events {
			if e.Choice != nil && chosen[e.Name()] == e.Word() {
				t.Notes = []string{"A choice is shown only when it differs from the last time."}
				continue
			}
			chosen[e.Name()] = e.Word()
			t.AddRow([]string{"", e.Name(), EventText(e)})
		}
		if first == len(t.Rows) {
			continue
		}
		told++
		if t.Rows[first][0].Text = strconv.Itoa(told); described {
			news := slices.DeleteFunc(slices.Clone(step.Facts), func(f rules.Fact) bool { return slices.Contains(known, f) })
			t.Rows[first], known = append(t.Rows[first], reports.Cell{Text: FactsText(news)}), step.Facts
		}
	}
	return t
}
