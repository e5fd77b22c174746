package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
)

// WithStanding gives a result with one more distribution if its process lists what stands in the end.
func WithStanding(ctx context.Context, r *Result, process *rules.Process) (*Result, error) {
	if r == nil || process.Standing == nil {
		return r, nil
	}
	with, counts := *r, rules.TalliesOf(process.Measures)
	standing, err := process.Standing(ctx)
	if errors.Is(err, ErrTooLarge) {
		with.Flaws = append(slices.Clip(r.Flaws), rules.Flaw{Kind: "unplayed", Measure: counts.Name,
			Text: fmt.Sprintf("It is too much work to list %s. Ask about one result at a time, as %s.NAME.", counts.Title, counts.Name)})
		return &with, nil
	}
	if err != nil {
		return nil, err
	}
	bins := generic.Map(standing, func(s rules.Standing) Bin { return Bin{float64(s.Result), s.Chance} })
	with.Measures = append(slices.Clip(r.Measures), Distribution{
		Measure: new(counts.Summary()), Standing: standing, Sample: Sample{Bins: bins, total: 1, exact: true, tail: rules.NothingNew},
	})
	return &with, nil
}

// Chance estimates the chance of one value.
func (d *Distribution) Chance(value int) Estimate {
	e := d.Sample.Chance(value)
	if i, found := d.find(value); found && d.Standing != nil && d.Standing[i].Certain {
		e.Status, e.Value, e.Low, e.High = Certain, 1, 1, 1
	}
	return e
}

// Times is the mean of how many times a label stands, in a distribution that has Standing.
func (d *Distribution) Times(label int) Estimate {
	e := d.start(ask.Mean)
	if i, found := d.find(label); found {
		e.Value = d.Standing[i].Mean
	}
	e.Low, e.High = e.Value, e.Value
	return e
}
