package scenarios

import (
	"context"
	"maps"
	"slices"

	"portent/rules"
)

// HasPlain reports whether the first variant is the plain parameters, with which the others are compared.
// The outputs of a program are equals, and none is.
func (s *Scenario) HasPlain() bool { return s.Variants[0].Name == "" || s.Mechanic().Outputs == nil }

// splitOutputs makes a variant of each output of a mechanic that has several, as an AnyDice program does.
func (s *Scenario) splitOutputs(ctx context.Context) error {
	if slices.ContainsFunc(s.Axes, func(a Axis) bool { return a.Name == rules.Output }) {
		return nil
	}
	var all []*Variant
	for i, v := range s.Variants {
		if v.Mechanic.Outputs == nil {
			all = append(all, v)
			continue
		}
		points := make([]rules.Values, s.Grid())
		for j := range points {
			points[j] = s.Point(i*s.Grid() + j).Values()
		}
		outputs, err := v.Mechanic.Outputs(ctx, points)
		if err != nil {
			return err
		}
		for _, output := range outputs.Played {
			own := *v
			own.Given, own.Empty = maps.Clone(v.Given), outputs.Empty
			own.Given[rules.Output] = rules.TextValue(output.Name)
			if v.Name == "" {
				own.Name = output.Text
			} else if len(outputs.Played)+len(outputs.Empty) > 1 {
				own.Name = output.Text + ", " + v.Name
			}
			all = append(all, &own)
		}
	}
	s.Variants = all
	return s.checkSize()
}
