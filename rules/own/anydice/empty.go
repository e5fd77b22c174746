package anydice

import (
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
)

// withoutEmpty leaves out the outputs that are the empty die at every point, and tells of each. If they all are, it leaves
// none out, and playing the first gives the error.
func (f *file) withoutEmpty(ctx context.Context, all []rules.Option, points []rules.Values) (rules.Outputs, error) {
	empty := make([]*dice.Listing, len(all))
	for point, values := range points {
		r, err := f.run(ctx, values)
		if err != nil {
			return rules.Outputs{}, err
		}
		for i, o := range r.outputs {
			if point > 0 && empty[i] == nil || !o.die.MayBeEmpty {
				empty[i] = nil
				continue
			}
			plan, err := r.plan(ctx, o.die)
			if err != nil {
				return rules.Outputs{}, err
			}
			if empty[i] = plan[o.die]; empty[i] != nil && empty[i].Dist != nil {
				empty[i] = nil
			}
		}
		if !slices.ContainsFunc(empty, func(l *dice.Listing) bool { return l != nil }) {
			break
		}
	}
	var outputs rules.Outputs
	for i, option := range all {
		switch name := english.Quote(option.Text); {
		case empty[i] == nil:
			outputs.Played = append(outputs.Played, option)
		case empty[i].Cut.Call > 0:
			outputs.Empty = append(outputs.Empty, rules.Messagef("%s is empty: every roll of it runs into the maximum function depth.", name))
		default:
			outputs.Empty = append(outputs.Empty, rules.Messagef("%s is empty: it has no results.", name))
		}
	}
	if outputs.Played == nil {
		return rules.Outputs{Played: all}, nil
	}
	return outputs, nil
}
