package scenarios

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"portent/rules"
	"portent/rules/own/sequence"
)

// overridden reports whether s, which was resolved from the draft, plays anything else than the draft's file does.
func (d *Draft) overridden(ctx context.Context, s *Scenario) bool {
	o := d.Original
	if o == nil {
		return false
	}
	if d.Works.Text != o.Works.Text || !d.Player.playsAs(o.Player) || !slices.Equal(s.After, Strings(o.After)) {
		return true
	}
	if d.Mechanic == o.Mechanic && d.Loaded == o.Loaded && reflect.DeepEqual(d.Steps, o.Steps) && reflect.DeepEqual(d.Settings, o.Settings) &&
		reflect.DeepEqual(d.Variants, o.Variants) && reflect.DeepEqual(d.Characters, o.Characters) {
		return false
	}
	var original Scenario
	mechanic, err := o.findMechanic(ctx, &original)
	if err != nil || !slices.EqualFunc(original.Steps, s.Steps, sameStep) || original.resolveVariants(ctx, o, mechanic) != nil || original.Size() != s.Size() {
		return true
	}
	for i := range s.Size() {
		a, b := s.Point(i), original.Point(i)
		if a.Variant.Mechanic.Name != b.Variant.Mechanic.Name || !a.Player().playsAs(b.Player()) ||
			!maps.EqualFunc(a.Values(), b.Values(), rules.Value.Equal) {
			return true
		}
	}
	return false
}

func sameStep(a, b sequence.Step) bool {
	return a.Mechanic.Name == b.Mechanic.Name && a.Times == b.Times && a.If == b.If && maps.EqualFunc(a.Values, b.Values, rules.Value.Equal)
}

// asksAnew reports whether the draft has other asks than its file.
func (d *Draft) asksAnew() bool {
	return d.Original != nil && !slices.Equal(Strings(d.Asks), Strings(d.Original.Asks))
}

func (s *Scenario) dropProse() {
	s.About, s.Note = "", nil
	for i := range s.Charts {
		c := &s.Charts[i]
		c.Title, c.XTitle, c.YTitle = Text{}, Text{}, Text{}
		c.Names, c.XRange, c.YRange = nil, Ends{}, Ends{}
	}
	for i := range s.Tables {
		t := &s.Tables[i]
		t.Title, t.Names, t.Columns = Text{}, nil, nil
	}
}
