package analysis

import (
	"context"
	"errors"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
)

// checkPlayers reads each variant's aim.
func (w *Work) checkPlayers() error {
	for _, s := range w.Scenarios {
		for _, v := range s.Variants {
			if _, err := readGoal(s.Player(v).Goal); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkOptions refuses a ban, or a count of picks, that names no option of the scenario. One will do that is offered at
// any point, or at other settings than the last point's.
func (r *runner) checkOptions(ctx context.Context) error {
	const mostPoints, mostSteps = 24, 40
	s, unknown := r.scenario, r.namedOptions(ctx)
	var offered []string
	look := func(point scenarios.Point, values rules.Values, among int) error {
		process, err := point.Start(ctx, values)
		if len(unknown) == 0 || errors.As(err, new(*rules.Error)) { // playing the point tells of its fault
			return nil
		} else if err != nil {
			return err
		}
		offers, err := sim.Offers(ctx, sim.Job{Process: process}, r.work().Share(among*surveyShare))
		for _, o := range offers {
			unknown = slices.DeleteFunc(unknown, func(name scenarios.Text) bool { return o.Is(name.Text) })
			offered = append(offered, o.Name)
		}
		return err
	}
	points := min(s.Size(), mostPoints)
	for i := 0; i < points && len(unknown) > 0; i++ {
		point := s.Point((s.Size() - 1) * (points - 1 - i) / max(1, points-1))
		if err := look(point, point.Values(), points); err != nil {
			return err
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	last := s.Point(s.Size() - 1)
	steps := extremeSteps(last)
	for _, step := range steps[:min(len(steps), mostSteps)] {
		values := last.Values()
		values[step.Param.Name] = step.Value
		if err := look(last, values, mostSteps); err != nil {
			return err
		}
	}
	return errors.Join(generic.Map(unknown, func(name scenarios.Text) error { return unknownOption(name, generic.Unique(offered)) })...)
}

// surveyShare divides a question's work for finding out what options there are.
const surveyShare = 32

// extremeSteps lists the changes of one setting that are likeliest to bring more options: each other value of a switch
// or a list, and more of each number.
func extremeSteps(point scenarios.Point) []Step {
	const reach = 10
	var steps []Step
	for _, m := range eitherWay(point) {
		if m.Param.Kind == rules.Int && m.By > 0 {
			m.Value = rules.IntValue(min(m.Param.Max, int(m.from.Float())+reach))
		}
		if m.By > 0 || m.Param.Kind == rules.Bool || m.Param.Kind == rules.Enum {
			steps = append(steps, m.Step)
		}
	}
	return steps
}

func unknownOption(name scenarios.Text, offered []string) error {
	const mostListed = 30
	if len(offered) == 0 {
		return name.Place.Errorf("there is no option %s: this mechanic offers no choice", english.Quote(name.Text))
	}
	list, hint := generic.Map(offered[:min(len(offered), mostListed)], english.Quote), ""
	if len(offered) > mostListed {
		list = append(list, english.Count(len(offered)-mostListed, "other", "others"))
	}
	if near := spelling.Nearest(offered, name.Text); near != "" {
		hint = "; did you mean " + english.Quote(near) + "?"
	}
	return name.Place.Errorf("there is no option %s; the options are %s%s", english.Quote(name.Text), english.Join(list, "and"), hint)
}

// namedOptions lists the options that the question bans or counts.
func (r *runner) namedOptions(ctx context.Context) (names []scenarios.Text) {
	s := r.scenario
	for v := range s.Variants {
		point := s.Point(v * s.Grid())
		names = append(names, point.Player().Bans...)
		if process, err := point.Process(ctx); err == nil { // playing the point tells of a fault
			_, picks := r.named(job{Job: sim.Job{Process: process}, point: point})
			names = append(names, picks...)
		}
	}
	return generic.UniqueBy(names, scenarios.Text.String)
}
