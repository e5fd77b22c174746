package answers

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// traceReport tells one resolution, roll by roll.
func traceReport(a *analysis.Answer, o reports.Options) *reports.Report {
	r, example := reports.Frame(a.Study, o.Voice), a.Example
	r.Finding = search(example)
	r.Method[0] = o.Hinted(fmt.Sprintf("Seed %d", a.Scenario.Seed), reports.AnotherSeed, "") + " " + r.Method[0]
	if example.Process.Reading != "" {
		r.Readings = []string{reports.ReadAs(example.Process.Reading, "")}
	}
	if example.Of > 1 {
		r.Setting = append(r.Setting, o.Hinted(fmt.Sprintf("That is point %d of the scenario's %d", example.Point, example.Of), reports.AnotherPoint, ""))
	}
	if example.Result == nil {
		return r
	}
	ending := table.Table{Columns: columns([]string{"In the end", ""})}
	for i, m := range example.Process.Measures {
		ending.Rows = append(ending.Rows, []string{reports.MeasureTitle(&m), MeasureText(m, example.Result[i])})
	}
	r.Tables = []reports.Table{{Name: "rolls", Table: rollsTable(example)}, {Name: "ending", Table: ending}}
	const oneLine = 88
	results := rolled(a)
	if hint := o.Hinted("", reports.PlayOn, results); results != "" && len(results) <= oneLine && hint != "" {
		r.Method = slices.Insert(r.Method, 0, hint)
	}
	return r
}

// rolled lists the results as a replay takes them. The choices are left out, since all were the habit.
func rolled(a *analysis.Answer) string {
	words, example := slices.Clone(a.Scenario.After), a.Example
	for _, step := range example.Steps {
		for _, e := range step.Events {
			if e.Roll != nil && !e.Foregone() {
				words = append(words, e.Word())
			}
		}
	}
	return strings.Join(words, ",")
}

func search(example *analysis.Example) []string {
	chance := ""
	if example.Chance != nil {
		chance = " Its chance is " + reports.Odds(*example.Chance) + "."
	}
	switch {
	case example.Where == "":
		return nil
	case example.Result != nil:
		return []string{fmt.Sprintf("Resolution %s was the first with %s.%s", reports.Plain(float64(example.Tried)), reports.Quoted(example.Where), chance)}
	case example.Tried == 0 && example.Sought:
		return []string{fmt.Sprintf("No resolution can have %s: it is impossible at every point.", reports.Quoted(example.Where))}
	case example.Tried == 0:
		return []string{fmt.Sprintf("No resolution can have %s: it is impossible.", reports.Quoted(example.Where))}
	}
	return []string{fmt.Sprintf("None of %s had %s.%s", reports.Count(example.Tried, "resolution", "resolutions"), reports.Quoted(example.Where), chance)}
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

func rollsTable(example *analysis.Example) table.Table {
	t := table.Table{Columns: columns([]string{"Step", "Roll or choice", "Result"})}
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
			chosen[e.Name()], t.Rows = e.Word(), append(t.Rows, []string{"", e.Name(), EventText(e)})
		}
		if first == len(t.Rows) {
			continue
		}
		told++
		if t.Rows[first][0] = strconv.Itoa(told); described {
			news := slices.DeleteFunc(slices.Clone(step.Facts), func(f rules.Fact) bool { return slices.Contains(known, f) })
			t.Rows[first], known = append(t.Rows[first], FactsText(news)), step.Facts
		}
	}
	return t
}

type traceData struct {
	Found    bool         `json:"found"`
	Tried    int64        `json:"tried"`
	Events   []eventData  `json:"events"`
	After    []string     `json:"after"` // replays the resolution
	Measures rules.Values `json:"measures"`
}

type eventData struct {
	Roll   string `json:"roll,omitempty"`
	Choice string `json:"choice,omitempty"`
	Result string `json:"result"`
}

func newTraceData(a *analysis.Answer) *traceData {
	example := a.Example
	data := &traceData{example.Result != nil, example.Tried, []eventData{}, append([]string{}, a.Scenario.After...), rules.Values{}}
	for _, step := range example.Steps {
		for _, e := range step.Events {
			event := eventData{Roll: e.Name(), Result: e.Word()}
			if e.Choice != nil {
				event.Roll, event.Choice = "", e.Name()
			}
			if data.Events = append(data.Events, event); !e.Foregone() {
				data.After = append(data.After, e.Word())
			}
		}
	}
	for i, value := range example.Result {
		m := example.Process.Measures[i]
		if data.Measures[m.Name] = rules.IntValue(value); m.Labels != nil {
			data.Measures[m.Name] = rules.TextValue(m.Labels[value].Name)
		}
	}
	return data
}
