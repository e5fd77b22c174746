package web

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/reports/answers"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim/analysis"
)

// The keys of a search. Each is followed by a number from 1.
const (
	keyDial = "dial" // a parameter's name; keyTry, with the same number, has its values
	keyGoal = "goal" // then one of the endings below
)

// The endings of a goal's keys.
const goalAsk, goalLeast, goalMost, goalWhere, goalTrend = "-ask", "-least", "-most", "-where", "-trend"

// A trend is one of these, and a parameter's name.
const rises, falls = "rises with ", "falls with "

const maxDials = 4

func goalKey(n int, ending string) string { return keyGoal + strconv.Itoa(n) + ending }

// goalCount is the number of the last goal that has an ask.
func goalCount(a address) int {
	n := limits.PageGoals
	for n > 0 && !a.text(goalKey(n, goalAsk)).Given() {
		n--
	}
	return n
}

func goalsOf(a address) []scenarios.ExpectDraft {
	var goals []scenarios.ExpectDraft
	for n := 1; n <= goalCount(a); n++ {
		text := func(ending string) scenarios.Text { return a.text(goalKey(n, ending)) }
		trend := func(way string) scenarios.Text {
			if name, ok := strings.CutPrefix(text(goalTrend).Text, way); ok {
				return scenarios.Text{Text: name, Place: text(goalTrend).Place}
			}
			return scenarios.Text{}
		}
		if text(goalAsk).Given() {
			goals = append(goals, scenarios.ExpectDraft{
				Place: text(goalAsk).Place, Ask: text(goalAsk), Where: text(goalWhere), AtLeast: text(goalLeast), AtMost: text(goalMost),
				RisesWith: trend(rises), FallsWith: trend(falls),
			})
		}
	}
	return goals
}

// checkGoals words, for the page's fields, what a scenario's file would be told of its keys.
func checkGoals(a address) error {
	goals := goalsOf(a)
	if goals == nil {
		return a.text(goalKey(1, goalAsk)).Place.Errorf("pick a figure for the first goal")
	}
	for _, g := range goals {
		if !slices.ContainsFunc([]scenarios.Text{g.AtLeast, g.AtMost, g.RisesWith, g.FallsWith}, scenarios.Text.Given) {
			return g.AtLeast.Place.Errorf("give this goal a least value, a most, or a trend")
		}
	}
	return nil
}

// inGoals reports whether a goal picks its points by a parameter, or follows it.
func inGoals(r *request, name string) bool {
	return r.tab == "search" && slices.ContainsFunc(goalsOf(r.address), func(g scenarios.ExpectDraft) bool {
		return strings.Contains(g.Where.Text, name) || g.RisesWith.Text == name || g.FallsWith.Text == name
	})
}

// suggestGoals takes the goals of the scenario that was opened, or else makes one of the first figure.
func suggestGoals(r *request) {
	if len(r.keys(keyGoal)) > 0 {
		return
	}
	var goals []scenarios.ExpectDraft
	if r.unchanged {
		goals = r.opened.draft.Expect
	}
	if figures := askedFigures(r); goals == nil && figures != nil {
		goals = []scenarios.ExpectDraft{{Ask: scenarios.Text{Text: figures[0].Ask}, AtLeast: scenarios.Text{Text: fairValue(r, figures[0])}}}
	}
	n := 0
	for _, g := range goals {
		trends := without(without([]string{rises + g.RisesWith.Text, falls + g.FallsWith.Text}, rises), falls)
		if len(trends) == 0 {
			trends = []string{""}
		}
		for _, trend := range trends {
			n++
			for ending, text := range map[string]string{goalAsk: g.Ask.Text, goalLeast: g.AtLeast.Text, goalMost: g.AtMost.Text, goalWhere: g.Where.Text, goalTrend: trend} {
				suggest(r, goalKey(n, ending), text)
			}
		}
	}
}

// goalFields gives the fields of each goal, and a menu that begins another.
func goalFields(r *request) []field {
	var fields []field
	figures, trends := askedFigures(r), []option{{Text: "Any"}}
	for _, name := range r.swept {
		if title := reports.ParamTitle(r.plainParam(name)); !r.turns(name) {
			trends = append(trends, option{Name: rises + name, Text: english.Capital(rises + title)}, option{Name: falls + name, Text: english.Capital(falls + title)})
		}
	}
	for n := 1; n <= min(limits.PageGoals, goalCount(r.address)+1); n++ {
		f := field{Key: goalKey(n, goalAsk), Title: fmt.Sprint("Goal ", n), Kind: "menu", Wide: true, Options: []option{{Text: "None"}}}
		now := slices.IndexFunc(figures, func(figure figure) bool { return figure.Ask == r.text(f.Key).Text })
		for _, figure := range figures {
			o := option{Name: figure.Ask, Text: figure.Title}
			if now < 0 || figure.chance != figures[now].chance { // the bounds of a chance are none for a number
				o.Edit = edit{goalKey(n, goalLeast): {map[bool]string{true: "50%", false: "1"}[figure.chance]}, goalKey(n, goalMost): nil}
			}
			f.Options = append(f.Options, o)
		}
		if !r.text(f.Key).Given() {
			if n > goalCount(r.address) {
				fields = append(fields, f)
			}
			continue
		}
		fields = append(fields, f,
			field{Key: goalKey(n, goalLeast), Title: "At least", Kind: "number"}, field{Key: goalKey(n, goalMost), Title: "At most", Kind: "number"})
		if where := goalKey(n, goalWhere); len(trends) > 1 || r.text(where).Given() || r.text(goalKey(n, goalTrend)).Given() {
			fields = append(fields, field{Key: goalKey(n, goalTrend), Title: "Trend", Kind: "menu", Options: trends},
				field{Key: where, Title: "Only where", Kind: "text", Unset: "everywhere"})
		}
	}
	return fields
}

// designButtons gives a button for each of the safest designs, or else for the nearest miss, which plays it.
func designButtons(r *request, all *analysis.Designs) []action {
	const few = 3
	return generic.Map(all.Listed[:max(1, min(few, all.Count(analysis.Holds)))], func(d *analysis.Design) action {
		take := edit{keyTab: nil, keySweep: r.swept}
		for i, dial := range all.Dials {
			take[prefix(0)+dial.Name], take[keySweep] = []string{typed(dial.Param, dial.Values[d.At[i]])}, without(take[keySweep], dial.Name)
		}
		maps.Copy(take, r.suggested)
		return action{Text: "Play " + strings.Join(answers.DesignSettings(all, d, voice), ", "), Edit: overrideParty(r.setup, take)}
	})
}
