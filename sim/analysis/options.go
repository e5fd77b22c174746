package analysis

import (
	"context"
	"errors"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim"
)

// The kinds of finding about an option. Each holds at every point that offers it. Only best play gives the first two.
const (
	NeverBest  = "never_best"  // banning it loses nothing
	AlwaysBest = "always_best" // banning all its rivals loses nothing
	Marginal   = "marginal"    // banning it loses at most MarginalLoss
)

// MarginalLoss is in standard deviations of the aim: a point of an even chance, and less of a nearly certain one.
const MarginalLoss = 0.02

// Options are what a good player makes of a mechanic's options.
type Options struct {
	Points   []*PointOptions // nil where they were not tested
	Untested int             // the points that offer a choice, and at which best play was not quick
	Findings []OptionFinding // none if any point is untested
}

// PointOptions are the options at one point.
type PointOptions struct {
	Play     sim.Play
	Aim      string // in words that follow "aims at"
	Minimize bool
	Value    sim.Estimate // of the aim, with no option banned
	Uses     []Use
}

// A Use is how one option serves.
type Use struct {
	sim.Option
	Picks   sim.Estimate // in a resolution, with those where it was the only one
	Without sim.Estimate // the aim with it banned; not Known if play cannot then end
	Loss    sim.Estimate // how much worse that is

	mostLoss     float64 // that the intervals allow
	rivalsUnused bool    // best play loses nothing without them
}

// An OptionFinding is an option that makes its choice a poor one.
type OptionFinding struct {
	Kind string
	sim.Option
	Taken    bool    // somewhere, by a good player
	Tied     bool    // it is both NeverBest and AlwaysBest: as good as its rivals, and no better
	MostLoss float64 // of a Marginal one
}

// Use finds an option's use, or returns nil.
func (p *PointOptions) Use(o sim.Option) *Use {
	if p == nil {
		return nil
	}
	if i := slices.IndexFunc(p.Uses, func(u Use) bool { return u.Option == o }); i >= 0 {
		return &p.Uses[i]
	}
	return nil
}

// Tested lists the points at which options were tested.
func (o *Options) Tested() []int {
	return slices.DeleteFunc(indices(o.Points), func(i int) bool { return o.Points[i] == nil })
}

// ByChoice lists the options of every point, in a group for each choice.
func (o *Options) ByChoice() [][]sim.Option {
	uses := generic.FlatMap(o.Tested(), func(i int) []Use { return o.Points[i].Uses })
	all := generic.Unique(generic.Map(uses, func(u Use) sim.Option { return u.Option }))
	return generic.Groups(all, func(option sim.Option) string { return option.Choice })
}

// All is ByChoice in one list.
func (o *Options) All() []sim.Option { return slices.Concat(o.ByChoice()...) }

// testOptions gives nil for a scenario that offers no choice, or nothing to aim at.
func (r *runner) testOptions(ctx context.Context) (*Options, error) {
	size := r.scenario.Size()
	o, untested := &Options{Points: make([]*PointOptions, size)}, make([]bool, size)
	err := r.cores.Each(ctx, size, func(ctx context.Context, i int) (err error) {
		point := r.scenario.Point(i)
		if o.Points[i], err = r.testPoint(ctx, point); errors.Is(err, errNotQuick) {
			untested[i] = true
			return nil
		}
		return err
	})
	o.Untested = generic.Sum(untested, rules.Count)
	if err != nil || o.Untested+len(o.Tested()) == 0 {
		return nil, err
	}
	for _, option := range o.All() {
		if o.Untested == 0 {
			o.judge(option)
		}
	}
	return o, nil
}

var errNotQuick = errors.New("best play is not quick")

// testPoint learns where it cannot solve only if the user has given an aim, or asked for a good player.
func (r *runner) testPoint(ctx context.Context, point scenarios.Point) (*PointOptions, error) {
	asked := point.Player().Goal.Given() || point.Player().Best()
	j, err := r.job(ctx, point, nil, nil)
	if err != nil {
		return nil, err
	}
	j.Work, j.Key = r.work().Share(r.scenario.Size()), Key(point, nil)
	offers, err := sim.Offers(ctx, j.Job, j.Work/surveyShare)
	offers = slices.DeleteFunc(offers, func(o sim.Offer) bool { return !o.Rivalled })
	if err != nil || len(offers) == 0 {
		return nil, err
	}
	if !asked && usualAim(j).guessed {
		return nil, nil
	}
	if j.best, err = purposeOf(j); err != nil {
		return nil, err
	}
	j.Asks, j.Headlines, j.AskedTallies = []*ask.Ask{j.best.value}, 1, true
	if !asked || j.Engine != sim.Exact {
		j.Engine = sim.Auto
	}
	options := generic.Map(offers, func(o sim.Offer) sim.Option { return o.Option })
	if len(options) > limits.TestedOptions && asked {
		return nil, point.Blame(rules.Errorf("there are %d different options, and the limit for testing them is %d; give fewer names to choices and options",
			len(options), limits.TestedOptions))
	} else if len(options) > limits.TestedOptions {
		return nil, errNotQuick
	}
	tested, err := r.solveOptions(ctx, j, options)
	switch {
	case !asked && (err == nil && tested == nil || errors.Is(err, sim.ErrEndless)):
		return nil, errNotQuick
	case err == nil && tested == nil:
		tested, err = r.learnOptions(ctx, j, options)
	}
	return tested, r.explain(ctx, j, err)
}

// judge adds what holds of an option wherever it was tested.
func (o *Options) judge(option sim.Option) {
	never, always, marginal := true, true, true
	f := OptionFinding{Option: option}
	for _, p := range o.Points {
		if u := p.Use(option); u != nil {
			never = never && p.Play == sim.BestPlay && u.mostLoss == 0
			always = always && u.rivalsUnused
			marginal = marginal && u.mostLoss <= MarginalLoss*p.Value.SD
			f.Taken, f.MostLoss = f.Taken || u.Picks.Value > 0, max(f.MostLoss, u.mostLoss)
		}
	}
	f.Tied = never && always
	add := func(kind string, holds bool) {
		if holds {
			f.Kind = kind
			o.Findings = append(o.Findings, f)
		}
	}
	add(NeverBest, never)
	add(AlwaysBest, always)
	add(Marginal, marginal && !never && !always)
}
