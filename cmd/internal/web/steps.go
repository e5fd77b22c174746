package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/sequence"
	"portent/scenarios"
)

var stepParams = []rules.Param{
	rules.IntParam("times", "Times", 1, 1, limits.Castings, ""),
	{Name: "name", Title: "Name", Kind: rules.Text, Unset: "none"},
	{Name: "if", Title: "When", Kind: rules.Text, Unset: "always",
		Help: "A condition on what came before, such as “wins == 0”. A step named storm gives “storm.success”."},
}

var worksParam = rules.Param{Name: keyWorks, Title: "It works if", Kind: rules.Text, Unset: "every casting does, or is tried again",
	Help: "A condition on the whole sequence, such as “wins >= 2”."}

// readSequence gives a variant's sequence, in its version of the files. If the plain one's steps have faults, it is that
// of their mechanics alone, so that there is a form to mend them in.
func readSequence(r *request, variant int) (*rules.Mechanic, error) {
	if r.draft.Steps == nil {
		return nil, errNoMechanic
	}
	own := r.setup
	own.steps = nil
	var bare scenarios.Draft
	for _, step := range r.draft.Steps {
		m, err := pinnedMechanic(r, variant, step.Mechanic.Text)
		if err != nil {
			return nil, err
		}
		own.steps, bare.Steps = append(own.steps, m), append(bare.Steps, scenarios.StepDraft{Loaded: m})
	}
	if variant == 0 {
		r.steps = own.steps
	} else if slices.Equal(own.steps, r.steps) {
		return r.mechanics[0], nil
	}
	m, err := sequenceOf(r.ctx, own)
	if err != nil && variant == 0 {
		return bare.FindMechanic(r.ctx)
	}
	return m, err
}

// sequenceOf gives the mechanic of the steps, with the cells that the address names.
func sequenceOf(ctx context.Context, s setup) (*rules.Mechanic, error) {
	steps, err := stepDrafts(s)
	if err != nil {
		return nil, err
	}
	named := generic.Map(s.cells, func(name string) scenarios.Setting { return scenarios.Setting{Name: scenarios.Text{Text: name}} })
	return (&scenarios.Draft{Steps: steps, Works: s.draft.Works, Settings: named}).FindMechanic(ctx)
}

// stepSettings lists the parameters of step n, with those that its values bring about.
func stepSettings(s setup, n int) []rules.Param { return stepAlone(s, n).Params() }

// stepAlone gives step n's mechanic, and those of its values that can be read.
func stepAlone(s setup, n int) sequence.Step {
	step := sequence.Step{Mechanic: s.steps[n-1].WithCells(s.cells)}
	step.Values = readable(step.Mechanic, func(name string) string {
		own, _ := fixedText(s.draft.Steps[n-1].Settings, name)
		return cmp.Or(own, s.given(0, name))
	})
	return step
}

// stepDrafts gives the steps as they are played, without the settings that a step's mechanic has ceased to use.
func stepDrafts(s setup) ([]scenarios.StepDraft, error) {
	var steps []scenarios.StepDraft
	var faults []error
	for i, step := range s.draft.Steps {
		written := step.Settings
		step.Place, step.Loaded, step.Settings = step.Name.Place, s.steps[i], nil
		if _, found := fixedText(written, "times"); found && !step.Times.Given() {
			faults = append(faults, emptied(step.Times.Place.Field, "Times"))
		}
		for _, p := range stepSettings(s, i+1) {
			if text, found := fixedText(written, p.Name); found && spelling.Find(rules.ParamNames(stepParams), p.Name) < 0 {
				setting, err := readSetting(p, textAt(stepPrefix(i+1)+p.Name, text))
				step.Settings, faults = append(step.Settings, setting), append(faults, err)
			}
		}
		steps = append(steps, step)
	}
	return steps, errors.Join(faults...)
}

// stepField gives the field of a parameter of the step that the form shows.
func stepField(r *request, p rules.Param) field {
	fallback, carried := cmp.Or(r.given(0, p.Name), typed(p, p.Default)), false
	usual, unset := fallback, p.Unset
	for _, earlier := range r.steps[:r.step-1] {
		carried = carried || slices.ContainsFunc(earlier.Between.Carries, func(c rules.Carry) bool { return c.Param.Name == p.Name })
	}
	switch {
	case carried:
		fallback, p.Default, p.Unset = "", rules.Value{}, "as it was left"
	case r.valuesKey(p.Name) != "":
		fallback, p.Default, p.Unset = "", rules.Value{}, "as it is varied"
	case characterValue(r.setup, p) != "":
		fallback, p.Default, p.Unset = "", rules.Value{}, "by character"
	}
	f := newField(r.address, p, stepPrefix(r.step)+p.Name, fallback)
	if f.Start = usual; usual == "" && p.Unset == unset {
		f.showImplied(p, shownProcess(r).Implied[p.Name])
	}
	if r.Has(f.Key) && fallback == "" && p.Unset != "" {
		f.Offers = []action{{Text: english.Capital(p.Unset), Edit: edit{f.Key: nil}}}
	}
	return f
}

// shownProcess is the process of the point that the form shows or, in a sequence, of its step played alone.
// It is empty if that has a fault.
func shownProcess(r *request) *rules.Process {
	if r.step == 0 {
		return r.begin().process
	}
	key := stepPrefix(r.step) + r.Encode()
	if _, known := r.starts[key]; !known {
		step := stepAlone(r.setup, r.step)
		process, err := step.Mechanic.Process(r.ctx, step.Values)
		if err != nil {
			process = &rules.Process{}
		}
		r.starts[key] = start{process: process, err: err}
	}
	return r.starts[key].process
}

// stepTabs gives a button for each step, which tells what it plays.
func stepTabs(s setup) []action {
	if s.steps == nil {
		return nil
	}
	tabs := []action{{"Settings for every step", edit{keyAt: nil}, new(s.step == 0)}}
	for i, m := range s.steps {
		parts := []string{fmt.Sprintf("%d. %s", i+1, cmp.Or(m.Title, m.Name))}
		for _, p := range slices.Concat(stepSettings(s, i+1), stepParams) {
			if text, _ := fixedText(s.draft.Steps[i].Settings, p.Name); text != "" && p.Name == "if" {
				parts = append(parts, conditionText(s, i+1, text))
			} else if text != "" && p.Name != "name" {
				parts = append(parts, told(p, text))
			}
		}
		tabs = append(tabs, action{strings.Join(parts, " · "), edit{keyAt: {strconv.Itoa(i + 1)}, keyEdit: nil}, new(s.step == i+1)})
	}
	return tabs
}

// addStepButton gives the button that adds a step like the last. It makes a sequence of a lone mechanic.
func addStepButton(r *request) []action {
	names := r.Values[keyStep]
	if r.steps == nil {
		if r.draft.Variants != nil || r.mechanics[0].Between.Carries == nil {
			return nil
		}
		begin := edit{keyMechanic: {sequence.Name}, keyStep: slices.Repeat(r.Values[keyMechanic][:1], 2), keyAt: {"2"}}
		for _, key := range append(r.keys(keyGoal), keyScenario, keyAsk, keyAim, keyMinimize, keyFigure, keyTarget, keyWhere, keyWorks) { // a sequence has other measures
			begin[key] = nil
		}
		return []action{{Text: "Cast something after this", Edit: begin}}
	}
	if len(names) >= limits.SequenceSteps {
		return nil
	}
	return []action{{Text: "Add a step", Edit: edit{keyStep: append(slices.Clip(names), names[len(names)-1]), keyAt: {strconv.Itoa(len(names) + 1)}, keyEdit: nil}}}
}

// stepFields gives the fields that say what the step on show plays, and when; or else when the whole has worked.
func stepFields(r *request) []field {
	if r.steps == nil {
		return nil
	}
	if r.step == 0 {
		return []field{conditionField(r.address, worksParam, keyWorks, worksConditions(r.setup), typedCondition)}
	}
	names := r.Values[keyStep]
	played := field{Key: keyStep, Nth: new(r.step - 1), Title: fmt.Sprint("Step ", r.step), Kind: "menu", Wide: true}
	for _, name := range r.library.mechanicNames() {
		if m, err := r.library.mechanic(name); err == nil && m.Outputs == nil { // one that does not load cannot be a step
			title := cmp.Or(m.Title, m.Name)
			if game := catalog.GameOf(m); game != nil && game != catalog.GameOf(r.steps[r.step-1]) {
				title = game.Title + ": " + title
			}
			played.Options = append(played.Options, option{Name: name, Text: title})
		}
	}
	order := numbers(len(names))
	if len(names) > 1 {
		played.Remove = reorder(r.address, keyStep, stepPrefix, slices.Delete(slices.Clone(order), r.step-1, r.step))
		played.Remove[keyAt], played.Remove[keyAfter] = nil, nil
	}
	if r.step > 1 {
		slices.Reverse(order[r.step-2 : r.step])
		earlier := reorder(r.address, keyStep, stepPrefix, order)
		earlier[keyAt], earlier[keyAfter] = []string{strconv.Itoa(r.step - 1)}, nil
		played.Offers = []action{{Text: "Move it earlier", Edit: earlier}}
	}
	return append([]field{played}, generic.Map(stepParams, func(p rules.Param) field {
		if p.Name == "if" {
			return conditionField(r.address, p, stepPrefix(r.step)+p.Name, stepConditions(r.setup, r.step), typedCondition)
		}
		f := newField(r.address, p, stepPrefix(r.step)+p.Name, p.Default.String())
		f.Wide = false
		return f
	})...)
}
