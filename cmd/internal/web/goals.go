package web

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/rules"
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

// boundParams give the page's labels to the keys that a message about a goal or a target names.
var boundParams = []rules.Param{{Name: "at_least", Title: "At least"}, {Name: "at_most", Title: "At most"}, {Name: "the target", Title: "Target"}}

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
			return g.AtLeast.Place.Errorf("fill in “At least” or “At most” for this goal")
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

// suggestGoals gives a search its first goals, and a bound to each that has never had one: a most for a danger, and else a least.
func suggestGoals(r *request) {
	if len(r.keys(keyGoal)) == 0 {
		suggestFirstGoals(r)
	}
	for n := 1; n <= goalCount(r.address); n++ {
		bounded := slices.ContainsFunc([]string{goalLeast, goalMost, goalTrend}, func(ending string) bool { return r.Has(goalKey(n, ending)) })
		if f, ok := findFigure(r, r.text(goalKey(n, goalAsk)).Text); ok && !bounded {
			ending := goalLeast
			if isDanger(r, f.Ask) {
				ending = goalMost
			}
			suggest(r, goalKey(n, ending), fairValue(r, f))
		}
	}
}

// suggestFirstGoals takes the goals of the scenario that was opened, and makes one of the figure if that was picked or there are none.
func suggestFirstGoals(r *request) {
	var goals []scenarios.ExpectDraft
	if r.unchanged {
		goals = slices.Clone(r.opened.draft.Expect)
	}
	chief := chiefAsk(r)
	if goals == nil || r.figure.Given() && !slices.ContainsFunc(goals, func(g scenarios.ExpectDraft) bool { return g.Ask.Text == chief.Text }) {
		goals = append(goals, scenarios.ExpectDraft{Ask: chief})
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
		for _, figure := range figures {
			f.Options = append(f.Options, option{figure.Ask, figure.Title, edit{goalKey(n, goalLeast): nil, goalKey(n, goalMost): nil}})
		}
		if !r.text(f.Key).Given() {
			if n > goalCount(r.address) {
				f.Title = "Another goal"
				fields = append(fields, f)
			}
			continue
		}
		fields = append(fields, f,
			field{Key: goalKey(n, goalLeast), Title: boundParams[0].Title, Kind: "number", Unset: "any", Needed: true},
			field{Key: goalKey(n, goalMost), Title: boundParams[1].Title, Kind: "number", Unset: "any", Needed: true})
		if len(trends) > 1 || r.text(goalKey(n, goalTrend)).Given() {
			fields = append(fields, field{Key: goalKey(n, goalTrend), Title: "Trend", Kind: "menu", Wide: true, Options: trends})
		}
		if where := whereField(r, goalKey(n, goalWhere)); len(where.Options) > 2 || r.text(where.Key).Given() {
			fields = append(fields, where)
		}
	}
	return fields
}

// designButtons gives a button for each of the safest designs, or else for the nearest miss, which plays it.
func designButtons(r *request, all *analysis.Designs) []action {
	const few = 3
	shown := all.Listed[:max(1, min(few, all.Count(analysis.Holds)))]
	return generic.Map(shown, func(d *analysis.Design) action { return playButton(r, all.Dials, d.At) })
}

// playButton gives each of some dials the value at an index, and goes to the results.
func playButton(r *request, dials []scenarios.Axis, at []int) action {
	take, settings := edit{keyTab: nil, keySweep: r.swept}, []string{}
	for i, dial := range dials {
		value := dial.Values[at[i]]
		take[prefix(0)+dial.Name], take[keySweep] = []string{typed(dial.Param, value)}, without(take[keySweep], dial.Name)
		settings = append(settings, reports.Setting(dial.Param, value))
	}
	maps.Copy(take, r.suggested)
	return action{Text: "Play " + strings.Join(settings, ", "), Edit: overrideParty(r.setup, take)}
}
