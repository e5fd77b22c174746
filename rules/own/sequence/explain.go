package sequence

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
)

// explain tells the steps, and passes on what their own first processes say of themselves.
func (p *plan) explain(process *rules.Process, own []*rules.Process, v rules.Values) {
	process.Reading = strings.Join(generic.Map(p.steps, planned.String), "; then ")
	process.Committed, process.Held = slices.ContainsFunc(own, func(one *rules.Process) bool { return one.Committed }), own[0].Held
	if p.overall >= 0 {
		process.Assume("%s", overallRule)
	}
	if len(p.carries) > 0 {
		process.Assume("Nothing is restored between castings. %s", strings.Join(rulesOf(generic.Map(p.steps, func(s planned) Step { return s.Step })), " "))
	}
	var habits []rules.Message
	fresh := func(all []rules.Message, m rules.Message) bool {
		return m.IsSet() && !slices.ContainsFunc(all, func(known rules.Message) bool { return known.String() == m.String() })
	}
	for i, one := range own {
		for _, text := range one.Assumptions {
			if fresh(process.Assumptions, text) {
				process.Assumptions = append(process.Assumptions, text)
			}
		}
		if fresh(habits, one.Habit) {
			if habits = append(habits, one.Habit); process.Habit.IsSet() {
				process.Habit = rules.Messagef("%v In %s: %v", process.Habit, p.steps[i].title, one.Habit)
			} else {
				process.Habit = one.Habit
			}
		}
		for _, idle := range one.Idle {
			if s := p.steps[i]; s.own.Has(idle.Param) && p.find(idle.Param) < 0 && !s.own[idle.Param].Equal(s.Mechanic.Complete(nil)[idle.Param]) {
				process.Assume("In %s, %v has no effect: it needs %v.", s.title, rules.Named(idle.Param), idle.Needs)
			}
		}
		if s := p.steps[i]; s.Mechanic.Between.Carries == nil && len(p.carries) > 0 && i+1 < len(own) {
			process.Assume("In %s, what is spent does not carry over.", s.title)
		}
		process.Flaws = append(process.Flaws, one.Flaws...)
	}
	for _, name := range slices.Sorted(maps.Keys(v)) {
		if idle, ok := p.idle(name, own); ok {
			process.Idle = append(process.Idle, idle)
		}
	}
}

// idle reports whether every step that has a parameter either sets it itself or has no use for it.
func (p *plan) idle(name string, own []*rules.Process) (rules.Idle, bool) {
	found, had := rules.Idle{Param: name, Needs: rules.Messagef("a step that does not set it itself")}, false
	for i, s := range p.steps {
		if had = had || s.values.Has(name); !s.values.Has(name) || s.own.Has(name) {
			continue
		}
		at := slices.IndexFunc(own[i].Idle, func(idle rules.Idle) bool { return idle.Param == name })
		if at < 0 || p.isCarried(name) {
			return found, false
		}
		found = own[i].Idle[at]
	}
	return found, had
}

// String tells a step in the game's words.
func (s planned) String() string {
	text, details := s.Mechanic.Title, []string{}
	if s.Name != "" {
		text = s.Name + ": " + text
	}
	for _, p := range s.Params() {
		if value := s.own[p.Name]; value.IsSet() && p.Kind != rules.Rows {
			details = append(details, setting(p, value))
		}
	}
	if len(details) > 0 {
		text += " (" + strings.Join(details, ", ") + ")"
	}
	if s.Times > 1 {
		text += fmt.Sprintf(", %d times", s.Times)
	}
	if s.If != "" {
		text += ", if " + s.If
	}
	return text
}

func setting(p rules.Param, value rules.Value) string {
	switch {
	case p.Kind != rules.Bool:
		return p.Title + " " + strings.ReplaceAll(value.String(), "_", " ")
	case value.Float() == 0:
		return p.Title + ": no"
	}
	return p.Title
}
