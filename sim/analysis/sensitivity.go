package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim"
)

// Swings tell how far each setting moves a scenario's first figure.
type Swings struct {
	Figure rules.Figure
	Points [][]Swing     // the widest first; none where the figure has no value
	Played []*sim.Result // how each point and each step was played, and nothing that came of it
}

// A Swing is a figure with one setting a step down and a step up, or at each other option of its list.
type Swing struct {
	Param rules.Param
	Now   rules.Value
	Sides []Side // from down to up, without any value that the mechanic does not allow
	// Least and Greatest are among the figure as it stands and its sides. Width is from one to the other.
	Least, Greatest Side
	Width           sim.Estimate
	// Noise marks a width that luck could explain, allowing for how many the question compares.
	Noise bool
}

// A Side is a figure at one value of a setting.
type Side struct {
	By     int // the steps from the setting's own value, negative for down
	Value  rules.Value
	Answer sim.Estimate
}

// At gives the side so many steps away, or nil.
func (s Swing) At(by int) *Side {
	if i := slices.IndexFunc(s.Sides, func(side Side) bool { return side.By == by }); i >= 0 {
		return &s.Sides[i]
	}
	return nil
}

// Ends gives the one or two sides that show the whole swing. Either may be nil.
func (s Swing) Ends() (down, up *Side) {
	if s.Param.Kind != rules.Enum {
		return s.At(-1), s.At(1)
	}
	return s.At(min(s.Least.By, s.Greatest.By)), s.At(max(s.Least.By, s.Greatest.By))
}

// Still reports whether it is certain that the setting does not move the figure.
func (s Swing) Still() bool {
	return s.Width.Exact && s.Width.Value == 0 && !slices.ContainsFunc(s.Sides, func(side Side) bool { return !side.Answer.Known() })
}

func eitherWay(point scenarios.Point) []move {
	return movesOf(point, nil, func(rules.Param) bool { return true })
}

// sensitivityJobs counts a point and its moves.
func sensitivityJobs(s *scenarios.Scenario) int { return 1 + len(eitherWay(s.Point(0))) }

func (r *runner) sensitivity(ctx context.Context) (*Answer, error) {
	s := r.scenario
	if plays := s.Size() * sensitivityJobs(s); plays > limits.Points {
		return nil, s.Place.Errorf("moving each setting at each point makes %d points, and the limit is %d; sweep fewer values", plays, limits.Points)
	}
	st, err := r.play(ctx)
	if err != nil {
		return nil, err
	}
	swings := &Swings{Figure: st.Figures[0], Points: make([][]Swing, s.Size())}
	var moves []move
	for i, result := range st.Results {
		if e, ok := result.Answer(swings.Figure.Ask); ok && e.Known() {
			moves = append(moves, eitherWay(s.Point(i))...)
		}
	}
	sides, played := make([]*Side, len(moves)), make([]*sim.Result, len(moves))
	err = r.playMoves(ctx, st.Results, moves, func(i int, result *sim.Result) {
		if e, ok := result.Answer(swings.Figure.Ask); ok {
			sides[i], played[i] = &Side{moves[i].By, moves[i].Value, e}, &sim.Result{Basis: result.Basis}
		}
	})
	if err != nil {
		return nil, err
	}
	swings.Played = slices.Concat(st.Results, played)
	for i, m := range moves {
		if sides[i] != nil {
			swings.add(m, *sides[i])
		}
	}
	pairs := generic.Sum(slices.Concat(swings.Points...), func(s Swing) int { return len(s.Sides) * (len(s.Sides) + 1) / 2 })
	for i, all := range swings.Points {
		own, _ := st.Results[i].Answer(swings.Figure.Ask)
		for k := range all {
			all[k].measure(own, sim.DefaultError/float64(pairs))
		}
		generic.SortStable(all, func(a, b Swing) int { return cmp.Compare(b.Width.Value, a.Width.Value) })
	}
	return &Answer{Study: st, Swings: swings}, nil
}

// add puts a side in its setting's swing. A setting's moves come together.
func (s *Swings) add(m move, side Side) {
	all := s.Points[m.point]
	if len(all) == 0 || all[len(all)-1].Param.Name != m.Param.Name {
		all = append(all, Swing{Param: m.Param, Now: m.from})
	}
	last := &all[len(all)-1]
	last.Sides, s.Points[m.point] = append(last.Sides, side), all
}

func (s *Swing) measure(own sim.Estimate, alpha float64) {
	generic.SortStable(s.Sides, func(a, b Side) int { return a.By - b.By })
	s.Least = Side{Value: s.Now, Answer: own}
	s.Greatest = s.Least
	for _, side := range s.Sides {
		switch {
		case !side.Answer.Known():
		case side.Answer.Value < s.Least.Answer.Value:
			s.Least = side
		case side.Answer.Value > s.Greatest.Answer.Value:
			s.Greatest = side
		}
	}
	least, greatest := s.Least.Answer, s.Greatest.Answer
	s.Width = sim.Difference(greatest, least, sim.DefaultError)
	s.Noise = !s.Width.Exact && rise(least, greatest, alpha) == 0
	if s.Width.Exact && s.Width.Value <= rounding*math.Abs(own.Value) {
		s.Width.Value, s.Width.Low, s.Width.High = 0, 0, 0
	}
}
