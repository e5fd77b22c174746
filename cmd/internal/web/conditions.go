package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// keyTyping is the key of the condition that is being typed, and not picked from its list.
const keyTyping = "typing"

const (
	usualTries     = "3"
	typedCondition = "wins > 0" // what a step's box starts with
)

// conditionField gives a list of the usual conditions, or a box for one that is not among them. The box starts with a
// text that the list lacks.
func conditionField(a address, p rules.Param, key string, usual []option, start string) field {
	f := newField(a, p, key, "")
	f.Wide = true
	if a.Get(keyTyping) == key || !slices.ContainsFunc(usual, func(o option) bool { return o.Name == a.Get(key) }) {
		f.Also, f.Offers = edit{keyTyping: {key}}, []action{{Text: "Pick from a list", Edit: edit{key: nil, keyTyping: nil}}}
		return f
	}
	f.Kind, f.Help = "menu", ""
	f.Options = slices.Concat(usual, []option{{Name: start, Text: "Write my own condition…", Edit: edit{keyTyping: {key}}}})
	return f
}

// stepConditions lists the usual conditions of step n. One that asks about a step gives that a name, if it has none.
func stepConditions(s setup, n int) []option {
	again := func(e edit) edit {
		if times := s.draft.Steps[n-1].Times.Text; times == "" || times == "1" {
			e[stepPrefix(n)+"times"] = []string{usualTries}
		}
		return e
	}
	options := []option{{Text: "Always"}}
	if n == 1 {
		return append(options, option{"wins == 0", "Until one works", again(edit{})})
	}
	last, naming := stepName(s, n-1)
	own, namingOwn := stepName(s, n)
	return append(options,
		option{last + ".success == 0", fmt.Sprintf("If step %d failed", n-1), naming},
		option{last + ".success", fmt.Sprintf("If step %d worked", n-1), naming},
		option{own + ".success == 0", "Until this one works", again(namingOwn)},
		option{"wins == 0", "If nothing has worked yet", nil})
}

// stepName gives step n's name, or else one that is free and the edit that gives it that.
func stepName(s setup, n int) (string, edit) {
	if name := s.draft.Steps[n-1].Name.Text; name != "" {
		return name, edit{}
	}
	name := "step" + strconv.Itoa(n)
	for slices.ContainsFunc(s.draft.Steps, func(step scenarios.StepDraft) bool { return step.Name.Text == name }) {
		name += "b"
	}
	return name, edit{stepPrefix(n) + "name": {name}}
}

// conditionText words a step's condition as its list does, if that has it.
func conditionText(s setup, n int, text string) string {
	if o, listed := generic.Find(stepConditions(s, n), func(o option) bool { return o.Name == text }); listed {
		return o.Text
	}
	return "Only if " + text
}

// worksConditions lists the usual ways for a whole sequence to work.
func worksConditions(s setup) []option {
	const most = 5
	castings := 0
	for _, step := range s.draft.Steps {
		times, _ := spelling.ParseInt(cmp.Or(step.Times.Text, "1"))
		castings += times
	}
	options := []option{{Text: "Each works, or is made up for"}, {Name: "wins >= 1", Text: "Any casting works"}}
	for n := 2; n <= min(castings, most); n++ {
		options = append(options, option{Name: fmt.Sprint("wins >= ", n), Text: fmt.Sprint("At least ", n, " work")})
	}
	return options
}

// whereField gives the field that holds a goal to some values of a range, or to one change.
func whereField(r *request, key string) field {
	const mostValues = 40
	options, start := []option{{Text: "Everywhere"}}, "variant != "+scenarios.Plain
	add := func(condition, text string) { options = append(options, option{Name: condition, Text: text}) }
	var axes []scenarios.Axis
	if s, err := r.scenario(); err == nil {
		axes = generic.Filter(s.Axes, func(axis scenarios.Axis) bool { return !r.turns(axis.Name) && len(axis.Values) <= mostValues })
		for _, v := range s.Variants {
			if len(s.Variants) > 1 {
				add("variant == "+rules.Label{Name: v.Label()}.Typed(), english.Capital(v.Title()))
			}
		}
	}
	for _, axis := range axes {
		for i, v := range axis.Values {
			value, title := strconv.FormatFloat(v.Float(), 'f', -1, 64), reports.Setting(axis.Param, v)
			if axis.Kind == rules.Enum || axis.Kind == rules.Text {
				value = rules.Label{Name: v.String()}.Typed()
			}
			add(axis.Name+" == "+value, title)
			if start = axis.Name + " != " + value; axis.Kind == rules.Int && i > 0 && i < len(axis.Values)-1 {
				add(axis.Name+" >= "+value, title+" or more")
				add(axis.Name+" <= "+value, title+" or less")
			}
		}
	}
	return conditionField(r.address, rules.Param{Title: "Only where", Kind: rules.Text, Unset: "everywhere"}, key, options, start)
}
