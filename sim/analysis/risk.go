package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

// Risks are what a GM is told of a lone point besides its odds.
type Risks struct {
	// Declined is the choice by which the habit ends it before any dice are rolled, if it does.
	Declined *rules.Event
	// Others are the ways of playing it whose odds differ much from the habit's.
	Others []OtherPlay
	Tried  int // the changes of one step that were tried, if the casting has not begun
	// Helps are those that make success likelier, the best first; then those that only cut the cost or the danger.
	Helps []Help
}

// An OtherPlay is best play, or else one choice with the habit after it.
type OtherPlay struct {
	Best    bool
	Now     []rules.Event // what it decides before the next roll
	Effects []Effect
}

// A Help is one parameter changed by one step.
type Help struct {
	Step
	Effects []Effect
	// Each is a rise from the casting as it stands, or 0 where luck could explain it or nobody would notice.
	Gain   float64 // in the chance of success or, if the mechanic has none, the mean yield
	Cost   float64 // in the mean cost
	Danger float64 // in the chances of the dire dangers, summed
}

// An Outlook is one result as a GM is told it, for a front end to word or draw.
type Outlook struct {
	Works *sim.Estimate // nil if there is no success
	// First is the fatal danger that is likelier than success, if there is one. It is on a ladder too.
	First *Danger
	RankedDangers
	Yield, Cost *Amount // nil if the mechanic has none
}

// OutlookOf ranks what a result holds.
func OutlookOf(m *rules.Mechanic, r *sim.Result) Outlook {
	o := Outlook{RankedDangers: RankDangers(m, r), Yield: YieldOf(m, r), Cost: CostOf(m, r)}
	if _, e, ok := Works(m, r); ok {
		o.Works = &e
		for _, d := range slices.Concat(o.Ladders...) {
			if d.Concern() == Fatal && d.Chance.Value > e.Value && (o.First == nil || d.Price > o.First.Price) {
				o.First = &d
			}
		}
	}
	return o
}

func (r *runner) risk(ctx context.Context) (*Answer, error) {
	st, err := r.play(ctx)
	a := &Answer{Study: st, Risks: &Risks{}}
	if err != nil || r.scenario.Size() > 1 {
		return a, err
	}
	if err := r.findOtherPlays(ctx, a.Risks, st.Results[0]); err != nil || r.OddsOnly || len(r.scenario.After) > 0 {
		return a, err
	}
	return a, r.findHelps(ctx, a.Risks, st.Results[0])
}

// findOtherPlays looks for what the habit hides: that it rolls no dice, or that best play does much better.
func (r *runner) findOtherPlays(ctx context.Context, risks *Risks, own *sim.Result) error {
	j, err := r.job(ctx, r.scenario.Point(0), nil, r.scenario.Figures())
	if err != nil || j.best != nil {
		return err
	}
	m := j.point.Variant.Mechanic
	if risks.Declined, err = declined(ctx, j); risks.Declined != nil {
		options, err := r.playOptions(ctx, j, *risks.Declined)
		for i, result := range options {
			other := *risks.Declined
			if other.Value = i; i != other.Habit {
				risks.Others = append(risks.Others, OtherPlay{Now: []rules.Event{other}, Effects: effects(m, own, result, sim.DefaultError)})
			}
		}
		if err != nil {
			return err
		}
	}
	if err != nil || r.OddsOnly || own.Engine != sim.Exact {
		return err
	}
	p, err := statedPurpose(j)
	if errors.Is(err, errNoAim) { // so no play is better
		return nil
	} else if err != nil {
		return err
	}
	_, err = r.withBestPlan(ctx, j.aiming(p), func(plan *sim.Plan) error {
		best, err := plan.Result(ctx)
		if err != nil {
			return err
		}
		if all := effects(m, own, best, sim.DefaultError); slices.ContainsFunc(all, Effect.large) {
			risks.Others = append(risks.Others, OtherPlay{true, plan.Now(), all})
		}
		return nil
	})
	if err == nil || errors.Is(err, sim.ErrTooLarge) || errors.Is(err, sim.ErrEndless) { // the habit's odds stand
		return nil
	}
	return j.point.Blame(err)
}

// large reports whether an effect might change a player's mind: 5 points of a chance, or a fifth of a yield.
func (e Effect) large() bool {
	switch size := math.Abs(e.Rise()); e.Kind {
	case OnSuccess, OnDanger:
		return size >= 0.05
	case OnYield:
		return size >= math.Abs(e.Before.Value)/5
	default:
		return false
	}
}

// declined gives the first choice of a job whose habit rolls no dice, or nil.
func declined(ctx context.Context, j job) (*rules.Event, error) {
	j.Trials = 1
	trace, err := sim.Find(ctx, j.Job, nil)
	if err != nil {
		return nil, j.point.Blame(err)
	}
	var first *rules.Event
	for _, step := range trace.Steps {
		for _, e := range step.Events {
			if e.Roll != nil && !e.Foregone() {
				return nil, nil
			}
			if e.Choice != nil && first == nil {
				first = &e
			}
		}
	}
	return first, nil
}

func (r *runner) findHelps(ctx context.Context, risks *Risks, own *sim.Result) error {
	point := r.scenario.Point(0)
	process, err := point.Process(ctx)
	if err != nil {
		return err
	}
	m := point.Variant.Mechanic
	moves := movesOf(point, process.Implied, func(p rules.Param) bool { return p.Lever })
	tried := make([]*Help, len(moves))
	err = r.playMoves(ctx, []*sim.Result{own}, moves, func(i int, result *sim.Result) {
		step, all := moves[i].Step, effects(m, own, result, sim.DefaultError/float64(len(moves)))
		tried[i] = &Help{step, all, riseOf(OnSuccess, all), riseOf(OnCost, all), riseOf(OnDanger, all)}
	})
	if err != nil {
		return err
	}
	_, success, succeeds := Works(m, own)
	for _, h := range tried {
		if h == nil {
			continue
		}
		risks.Tried++
		if !succeeds {
			h.Gain = riseOf(OnYield, h.Effects)
		}
		// A step that adds more to the dire dangers than to success is no help.
		gains := h.Gain > 0 && (!succeeds || h.Gain > h.Danger)
		hopeless := succeeds && success.Value == 0
		if gains || h.Gain == 0 && !hopeless && (h.Cost < 0 || h.Danger < 0) {
			risks.Helps = append(risks.Helps, *h)
		}
	}
	generic.SortStable(risks.Helps, func(a, b Help) int {
		return cmp.Or(cmp.Compare(b.Gain, a.Gain), cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Danger, b.Danger))
	})
	return nil
}
