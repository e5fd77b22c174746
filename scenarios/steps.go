package scenarios

import (
	"context"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/sequence"
)

// A StepDraft is one step of a sequence as it was written.
type StepDraft struct {
	Place                     Place
	Mechanic, Name, Times, If Text
	Loaded                    *rules.Mechanic // if set, the mechanic that Mechanic names
	Settings                  []Setting
}

var aStep = &schema{Type: []string{"object", "string"}, Required: []string{"mechanic"}, Properties: map[string]*schema{
	"mechanic": aMechanic,
	"name":     aText("Gives the step measures of its own, such as storm.outcome."),
	"times":    typed("How often it is played.", "integer"),
	"if":       aText("A condition on what came before."),
}}

// step reads a step's own keys. All others are its settings, as in a variant.
func (w *walker) step(n *yaml.Node) StepDraft {
	step := StepDraft{Place: w.place(n)}
	if n.Kind == yaml.ScalarNode {
		step.Mechanic = w.text(n, "a step")
		return step
	}
	keys := map[string]*Text{"mechanic": &step.Mechanic, "name": &step.Name, "times": &step.Times, "if": &step.If}
	for _, s := range w.settings(n, "a step", Fixed) {
		switch into := keys[spelling.Fold(s.Name.Text)]; {
		case into == nil:
			step.Settings = append(step.Settings, s)
		case len(s.Values) == 1:
			*into = s.Values[0]
		default:
			w.faults.add(s.Name.Place.Errorf("%s needs one value; if it is text with brackets or a comma, put it in quotation marks", s.Name))
		}
	}
	return step
}

// readSteps checks each step of a sequence, and gives it the cells that the draft names.
func (d *Draft) readSteps(ctx context.Context, cells []string, files *Files) ([]sequence.Step, error) {
	var faults problems
	steps := make([]sequence.Step, len(d.Steps))
	for i, draft := range d.Steps[:min(len(d.Steps), limits.SequenceSteps+1)] {
		if step, err := draft.read(ctx, d.Folder, files); !faults.add(err) {
			steps[i] = stepWithCells(step, cells)
		}
	}
	return steps, faults.err()
}

func (d StepDraft) read(ctx context.Context, folder *Folder, files *Files) (step sequence.Step, err error) {
	step = sequence.Step{Mechanic: d.Loaded, Values: rules.Values{}, Name: d.Name.Text, Times: 1, If: d.If.Text, Place: d.Place, IfPlace: d.If.Place}
	if d.Times.Given() {
		var ok bool
		if step.Times, ok = spelling.ParseInt(d.Times.Text); !ok || step.Times < 1 || step.Times > limits.Castings {
			return step, d.Times.Place.Errorf("times is %s, but must be a whole number from 1 to %d", english.Quote(d.Times.Text), limits.Castings)
		}
	}
	if d.Loaded == nil && !d.Mechanic.Given() {
		return step, rules.SeeMechanics.For(d.Place.Errorf("this step names no mechanic; write it as in {mechanic: dice, times: 3}"))
	}
	if d.Loaded == nil {
		if step.Mechanic, err = findMechanic(ctx, d.Mechanic, folder, files); err != nil {
			return step, err
		}
	}
	step.Mechanic = step.Mechanic.WithCells(settingNames(d.Settings))
	// Some parameters are brought about by others, so those come second.
	settings := slices.Clone(d.Settings)
	declared := func(s Setting) int {
		return rules.Count(spelling.Find(rules.ParamNames(step.Mechanic.Params), s.Name.Text) >= 0)
	}
	generic.SortStable(settings, func(a, b Setting) int { return declared(b) - declared(a) })
	var faults problems
	for _, setting := range settings {
		p, err := findParam(step.Mechanic, step.Params(), setting.Name.Text)
		if err != nil {
			faults.add(setting.Name.Place.Wrap(err))
		} else if values, _, err := setting.read(p, files); !faults.add(err) {
			step.Values[p.Name] = values[0]
		}
	}
	return step, faults.err()
}

// InForce gives the parameters that decide a point, and their values. In a sequence, what a step sets for itself is among
// them, and what no step takes is not.
func (p Point) InForce() ([]rules.Param, rules.Values) {
	if s := p.Scenario; s.Steps != nil && p.Variant.Mechanic == s.Mechanic() {
		return sequence.InForce(s.Steps, p.Variant.Params, p.Values())
	}
	return p.Variant.Params, p.Values()
}

func stepNode(s sequence.Step) *yaml.Node {
	times := ""
	if s.Times > 1 {
		times = strconv.Itoa(s.Times)
	}
	own := slices.DeleteFunc(s.Params(), func(p rules.Param) bool { return !s.Values.Has(p.Name) })
	return flow(mapping(slices.Concat([]entry{{"name", scalar(s.Name)}, {"mechanic", mechanicNode(s.Mechanic)}}, valueEntries(own, s.Values),
		[]entry{{"times", scalar(times)}, {"if", scalar(s.If)}})...))
}
