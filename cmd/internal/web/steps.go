package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/sequence"
	"portent/scenarios"
)

// The keys of a sequence, whose mechanic is sequence.Name. Besides these, a step's prefix and a parameter's name hold
// one of its own settings, or one of stepParams.
const (
	keyStep = "step" // a mechanic's name, for each step
	keyAt   = "at"   // the number of the step that the form shows; without it, the form is for them all
)

var stepParams = []rules.Param{
	{Name: "times", Title: "Times", Min: 1, Max: limits.Castings, Default: rules.IntValue(1)},
	{Name: "name", Title: "Name", Kind: rules.Text, Unset: "none"},
	{Name: "if", Title: "Only if", Kind: rules.Text, Unset: "always",
		Help: "A condition on what came before, such as “wins == 0”. A step named storm gives “storm.success”."},
}

// worksParam is named by its key.
var worksParam = rules.Param{Name: "sequence.works", Title: "It works if", Kind: rules.Text, Unset: "every casting does, or is tried again",
	Help: "A condition on the whole sequence, such as “wins >= 2”."}

func stepPrefix(n int) string { return "s" + strconv.Itoa(n) + "." }

// readSteps gives the mechanic of the state's sequence. If its steps have faults, it is that of their mechanics alone, so
// that there is a form to mend them in.
func (r *request) readSteps() (*rules.Mechanic, error) {
	var err error
	if r.steps, err = r.stepMechanics(0); err != nil {
		return nil, err
	}
	if n, err := strconv.Atoi(r.Get(keyAt)); err == nil && n > 0 && n <= len(r.steps) && r.edited == 0 {
		r.at = n
	}
	if steps, err := r.stepDrafts(); err == nil {
		if m, err := r.sequenceOf(steps); err == nil {
			return m, nil
		}
	}
	bare := scenarios.Draft{Steps: generic.Map(r.steps, func(m *rules.Mechanic) scenarios.StepDraft { return scenarios.StepDraft{Loaded: m} })}
	return bare.FindMechanic(r.ctx)
}

// stepMechanics gives each step's mechanic, in a variant's version of the files.
func (r *request) stepMechanics(variant int) ([]*rules.Mechanic, error) {
	if !r.Has(keyStep) {
		return nil, errNoMechanic
	}
	var all []*rules.Mechanic
	for _, name := range r.Values[keyStep] {
		m, err := r.pinnedMechanic(variant, name)
		if err != nil {
			return nil, err
		}
		all = append(all, m)
	}
	return all, nil
}

// variantSequence gives the sequence of a variant that has other files than the plain one.
func (r *request) variantSequence(variant int) (*rules.Mechanic, error) {
	mechanics, err := r.stepMechanics(variant)
	if err != nil || slices.Equal(mechanics, r.steps) {
		return r.mechanics[0], err
	}
	own := *r
	own.steps = mechanics
	steps, err := own.stepDrafts()
	if err != nil {
		return nil, err
	}
	return r.sequenceOf(steps)
}

// stepSettings lists the parameters of step n, with those that its values bring about.
func (r *request) stepSettings(n int) []rules.Param {
	step := sequence.Step{Mechanic: r.steps[n-1].WithCells(r.cellNames())}
	step.Values = readable(step.Mechanic, func(name string) string { return cmp.Or(r.Get(stepPrefix(n)+name), r.Get(prefix(0)+name)) })
	return step.Params()
}

// stepDrafts reads the steps. One whose mechanic has been changed keeps the settings that it has ceased to use, unplayed.
func (r *request) stepDrafts() ([]scenarios.StepDraft, error) {
	var steps []scenarios.StepDraft
	var faults []error
	for i, m := range r.steps {
		own := func(name string) scenarios.Text { return r.text(stepPrefix(i+1) + name) }
		step := scenarios.StepDraft{Place: own("name").Place, Loaded: m, Name: own("name"), Times: own("times"), If: own("if")}
		if key := step.Times.Place.Field; r.Has(key) && !step.Times.Given() {
			faults = append(faults, emptied(key, "Times"))
		}
		for _, p := range r.stepSettings(i + 1) {
			if key := own(p.Name).Place.Field; r.Has(key) && spelling.Find(rules.ParamNames(stepParams), p.Name) < 0 {
				setting, err := r.setting(key, p)
				step.Settings, faults = append(step.Settings, setting), append(faults, err)
			}
		}
		steps = append(steps, step)
	}
	return steps, errors.Join(faults...)
}

// addSteps adds a sequence's steps to a state. name gives a mechanic as states do.
func addSteps(state url.Values, steps []sequence.Step, name func(*rules.Mechanic) string) {
	for i, step := range steps {
		state.Add(keyStep, name(step.Mechanic))
		for key, text := range map[string]string{"name": step.Name, "if": step.If, "times": strconv.Itoa(step.Times)} {
			if text != "" && (key != "times" || step.Times > 1) {
				state.Set(stepPrefix(i+1)+key, text)
			}
		}
		for _, p := range step.Params() {
			if step.Values.Has(p.Name) {
				state.Set(stepPrefix(i+1)+p.Name, typed(p, step.Values[p.Name]))
			}
		}
	}
}

// stepField gives the field of a parameter of the step that the form shows.
func (r *request) stepField(p rules.Param) field {
	fallback, carried := cmp.Or(r.Get(prefix(0)+p.Name), typed(p, p.Default)), false
	for _, earlier := range r.steps[:r.at-1] {
		carried = carried || slices.ContainsFunc(earlier.Between.Carries, func(c rules.Carry) bool { return c.Param.Name == p.Name })
	}
	switch {
	case carried:
		fallback, p.Default, p.Unset = "", rules.Value{}, "as it was left"
	case r.valuesKey(p.Name) != "":
		fallback, p.Default, p.Unset = "", rules.Value{}, "as it is varied"
	case r.characterValue(p) != "":
		fallback, p.Default, p.Unset = "", rules.Value{}, "by character"
	}
	return r.newField(p, stepPrefix(r.at)+p.Name, fallback)
}

// stepTabs gives a button for each step, which tells what it plays.
func (r *request) stepTabs() []action {
	if r.steps == nil {
		return nil
	}
	tabs := []action{{"Settings for every step", edit{keyAt: nil}, new(r.at == 0)}}
	for i, m := range r.steps {
		parts := []string{fmt.Sprintf("%d. %s", i+1, cmp.Or(m.Title, m.Name))}
		for _, p := range slices.Concat(r.stepSettings(i+1), stepParams) {
			if text := r.Get(stepPrefix(i+1) + p.Name); text != "" {
				parts = append(parts, told(p, text))
			}
		}
		tabs = append(tabs, action{strings.Join(parts, " · "), edit{keyAt: {strconv.Itoa(i + 1)}, keyEdit: nil}, new(r.at == i+1)})
	}
	return tabs
}

// addStep gives the button that adds a step like the last. It makes a sequence of a lone mechanic.
func (r *request) addStep() []action {
	names := r.Values[keyStep]
	if r.steps == nil {
		if r.Has(keyVariant) || r.mechanics[0].Between.Carries == nil {
			return nil
		}
		begin := edit{keyMechanic: {sequence.Name}, keyStep: slices.Repeat(r.Values[keyMechanic][:1], 2), keyAt: {"2"}}
		for _, key := range append(r.keys(keyGoal), keyScenario, keyAsk, keyAim, keyFigure, keyTarget, keyWhere, worksParam.Name) { // a sequence has other measures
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
func (r *request) stepFields() []field {
	if r.steps == nil {
		return nil
	}
	if r.at == 0 {
		f := r.newField(worksParam, worksParam.Name, "")
		f.Wide = true
		return []field{f}
	}
	names := r.Values[keyStep]
	played := field{Key: keyStep, Nth: new(r.at - 1), Title: fmt.Sprint("Step ", r.at), Kind: "menu", Wide: true}
	for _, name := range r.library.mechanicNames() {
		if m, err := r.library.mechanic(name); err == nil && m.Outputs == nil { // one that does not load cannot be a step
			title := cmp.Or(m.Title, m.Name)
			if game := catalog.GameOf(m); game != nil && game != catalog.GameOf(r.steps[r.at-1]) {
				title = game.Title + ": " + title
			}
			played.Options = append(played.Options, option{Name: name, Text: title})
		}
	}
	order := numbers(len(names))
	if len(names) > 1 {
		played.Remove = r.reorder(keyStep, stepPrefix, slices.Delete(slices.Clone(order), r.at-1, r.at))
		played.Remove[keyAt], played.Remove[keyAfter] = nil, nil
	}
	if r.at > 1 {
		slices.Reverse(order[r.at-2 : r.at])
		earlier := r.reorder(keyStep, stepPrefix, order)
		earlier[keyAt], earlier[keyAfter] = []string{strconv.Itoa(r.at - 1)}, nil
		played.Offers = []action{{Text: "Move it earlier", Edit: earlier}}
	}
	return append([]field{played}, generic.Map(stepParams, func(p rules.Param) field {
		f := r.newField(p, stepPrefix(r.at)+p.Name, p.Default.String())
		f.Wide = p.Help != ""
		return f
	})...)
}
