package simtest

import (
	"maps"
	"math"
	"slices"
	"testing"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
	"portent/sim"
)

// A Change is a setting in which a parameter matters.
type Change struct {
	Mechanic *rules.Mechanic
	Base     string      // the other settings
	To       string      // the parameter's changed value; if empty, nearby values are tried
	Rows     rules.Value // in place of To, for a Rows parameter
	Limit    bool        // the parameter only limits what may be played, so the change must be refused
}

// NoDummies holds that each parameter of a game changes a result in one of its mechanics.
// It tries values near the defaults, or else the change that hints gives for that parameter.
func NoDummies(t *testing.T, game *rules.Game, hints map[string]Change) {
	t.Helper()
	matters := map[string]bool{}
	for _, m := range game.Mechanics {
		for _, p := range m.Params {
			change, hinted := hints[p.Name]
			if !hinted || change.Mechanic == nil {
				change.Mechanic = m
			}
			if !matters[p.Name] && change.Mechanic == m {
				matters[p.Name] = changes(t, p, change)
			}
		}
	}
	for _, m := range game.Mechanics {
		for _, p := range m.Params {
			if !matters[p.Name] {
				t.Errorf("no change of %s changed a result", p.Name)
				matters[p.Name] = true
			}
		}
	}
}

func changes(t *testing.T, p rules.Param, change Change) bool {
	t.Helper()
	m := change.Mechanic
	values := Values(t, m, change.Base)
	before := play(t, build(t, m, values))
	for _, value := range candidates(t, p, change) {
		changed := maps.Clone(values)
		changed[p.Name] = value
		process, err := m.Process(t.Context(), changed)
		if change.Limit {
			return err != nil
		}
		if err == nil && differ(before, play(t, process)) {
			return true
		}
	}
	return false
}

func candidates(t *testing.T, p rules.Param, change Change) []rules.Value {
	t.Helper()
	if change.Rows.IsSet() {
		return []rules.Value{change.Rows}
	}
	if change.To != "" {
		value, err := p.Parse(change.To)
		if err != nil {
			t.Fatal(err)
		}
		return []rules.Value{value}
	}
	var values []rules.Value
	switch now := int(p.Default.Float()); p.Kind {
	case rules.Int:
		for _, n := range []int{now + 1, now - 1, now + 3} {
			values = append(values, rules.IntValue(min(p.Max, max(p.Min, n))))
		}
	case rules.Bool:
		values = append(values, rules.BoolValue(now == 0))
	case rules.Chance, rules.Number:
		values = append(values, rules.NumberValue(0.9), rules.NumberValue(0.1))
	case rules.Enum:
		values = generic.Map(rules.OptionNames(p.Options), rules.TextValue)
	case rules.Text, rules.Rows:
	}
	return values
}

func play(t *testing.T, process *rules.Process) *sim.Result {
	t.Helper()
	result, err := new(sim.Runner).Run(t.Context(), sim.Job{Process: process, Engine: sim.Auto, Work: budget.Usual / 16, Trials: 5000})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// differ reports whether some measure's mean, or the chance of some value, differs by more than luck or rounding.
func differ(a, b *sim.Result) bool {
	apart := func(x, y sim.Estimate) bool {
		d := sim.Difference(x, y, luck)
		return math.Abs(d.Value) > 1e-9 && (d.Low > 0 || d.High < 0)
	}
	for _, x := range a.Measures {
		y := b.Measure(x.Name)
		moved := func(bin sim.Bin) bool { return apart(x.Chance(int(bin.Value)), y.Chance(int(bin.Value))) }
		if y == nil || apart(x.Mean(), y.Mean()) || slices.ContainsFunc(x.Bins, moved) {
			return true
		}
	}
	return false
}
