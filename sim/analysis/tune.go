package analysis

import (
	"context"
	"math"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim"
)

// A Target is what to tune: a swept parameter, so that the scenario's first figure comes nearest to a value.
type Target struct {
	Param  scenarios.Text
	Value  scenarios.Text
	Within scenarios.Text // how far off is still near; by default 5 points for a chance, else a tenth of the value
}

// A Tuning is the nearest setting at each point. Its study lacks the tuned parameter's axis, and has the results at those settings.
type Tuning struct {
	Axis           scenarios.Axis
	Figure         rules.Figure
	Kind           ask.Kind
	Target, Within float64
	Points         []Tuned
	Tried          *Study // of every setting at every point
}

// Tuned is the tuning of one point.
type Tuned struct {
	Answers []sim.Estimate // at each setting
	Nearest int            // the index of a setting; the first of equals
	Near    bool
	Rivals  []int // other settings that are as near, or that luck may have put behind
}

func (w *Work) checkTarget() error {
	t := w.Target
	if !t.Param.Given() {
		return t.Param.Place.Errorf("say which setting to tune, and the values to try")
	}
	if !t.Value.Given() {
		return t.Value.Place.Errorf("say what to aim at, such as 65%% for a chance, or 3 for a mean")
	}
	for _, s := range w.Scenarios {
		if _, err := tunedAxis(s, t.Param); err != nil {
			return err
		}
	}
	return nil
}

func tunedAxis(s *scenarios.Scenario, name scenarios.Text) (int, error) {
	axis := s.Axis(name.Text)
	if axis < 0 {
		return 0, name.Place.Errorf("give %v two or more values to try, such as 3..9", rules.Named(name.Text))
	}
	return axis, nil
}

// tune tries every setting at each point, since a curve need not be monotone.
func (r *runner) tune(ctx context.Context) (*Answer, error) {
	s := r.scenario
	axis := s.Axis(r.Target.Param.Text)
	t := &Tuning{Axis: s.Axes[axis], Figure: s.Figures()[0]}
	if err := t.read(ctx, s, r.Target); err != nil {
		return nil, err
	}
	all, err := r.play(ctx)
	if err != nil {
		return nil, err
	}
	st := &Study{Figures: all.Figures, Idle: all.Idle}
	t.Tried = all
	st.Scenario = s.Pin(axis, func(points []int) int {
		var tuned Tuned
		for _, i := range points {
			e, ok := all.Results[i].Answer(t.Figure.Ask)
			if !ok {
				e = sim.Estimate{Status: sim.Undefined, Value: math.NaN()}
			}
			tuned.Answers = append(tuned.Answers, e)
		}
		tuned.choose(t.Target, t.Within)
		t.Points, st.Results = append(t.Points, tuned), append(st.Results, all.Results[points[tuned.Nearest]])
		return tuned.Nearest
	})
	for i, tuned := range t.Points {
		if !tuned.Answers[tuned.Nearest].Known() {
			return nil, st.Scenario.Point(i).Blame(rules.Errorf("%s has no value at any setting of %v", english.Quote(t.Figure.Ask), rules.Named(t.Axis.Name)))
		}
	}
	return &Answer{Study: st, Tuning: t}, nil
}

// read reads the target as a chance or as a number, whichever the figure is.
func (t *Tuning) read(ctx context.Context, s *scenarios.Scenario, target Target) error {
	process, err := s.Point(0).Process(ctx)
	if err != nil {
		return err
	}
	a, err := s.Point(0).Ask(t.Figure.Ask, process.Measures)
	if err != nil {
		return err
	}
	t.Kind = a.Kind
	if t.Target, err = target.Value.Bound("the target", t.Kind); err != nil {
		return err
	}
	if t.Within = 0.05; t.Kind != ask.Chance {
		t.Within = max(0.05, math.Abs(t.Target)/10)
	}
	if target.Within.Given() {
		t.Within, err = target.Within.Bound("the margin", t.Kind)
	}
	return err
}

func (t *Tuned) choose(target, within float64) {
	off := func(i int) float64 {
		if !t.Answers[i].Known() {
			return math.Inf(1)
		}
		return math.Abs(t.Answers[i].Value - target)
	}
	for i := range t.Answers {
		if off(i) < off(t.Nearest)-rounding {
			t.Nearest = i
		}
	}
	best := t.Answers[t.Nearest]
	t.Near = off(t.Nearest) <= within+rounding
	for i, e := range t.Answers {
		if i != t.Nearest && e.Known() && off(i)-off(t.Nearest) <= math.Hypot(e.High-e.Low, best.High-best.Low)/2+rounding {
			t.Rivals = append(t.Rivals, i)
		}
	}
}
