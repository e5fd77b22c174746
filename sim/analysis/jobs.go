package analysis

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim"
)

// A runner plays one scenario's points, or others near them. It is safe for concurrent use.
type runner struct {
	*Work
	cores    *sim.Runner
	scenario *scenarios.Scenario
	share    int      // divides the work for its own points; optional
	bound    sync.Map // from a binding to its *ask.Ask
	plays    recentPlays
}

type binding struct {
	mechanic *rules.Mechanic
	text     string
}

// A job is the engines' work for a point.
type job struct {
	sim.Job
	point  scenarios.Point
	values rules.Values // in place of the point's own, unless nil
	best   *purpose     // of a player who plays well; nil follows the habit
}

func (j job) parse(text string) (*ask.Ask, error) {
	if j.values == nil {
		return j.point.Ask(text, j.Process.Measures)
	}
	return ask.ParseAt(text, j.Process.Measures, j.point.Variant.Params, j.values)
}

var engines = map[scenarios.Engine]sim.Engine{
	scenarios.Simulate: sim.Simulate, scenarios.Direct: sim.Direct, scenarios.Exact: sim.Exact, scenarios.Auto: sim.Auto,
}

// job makes the job for a point, with values in place of its own unless they are nil. Its headlines are those of
// figures that the mechanic has the measures for; it is an error if it lacks them for one of the scenario's own asks.
func (r *runner) job(ctx context.Context, point scenarios.Point, values rules.Values, figures []rules.Figure) (job, error) {
	s := r.scenario
	j := job{Job: sim.Job{Engine: engines[s.Engine], Seed: s.Seed, Trials: s.Trials, Precision: s.Precision}, point: point, values: values}
	j.Work = r.ownWork().Share(s.Size())
	var err error
	if values == nil {
		j.Process, err = point.Process(ctx)
	} else {
		j.Process, err = point.ProcessWith(ctx, values)
	}
	if err == nil {
		j.Process, err = r.counting(j)
	}
	if err != nil {
		return j, err
	}
	if j.Engine != sim.Exact {
		j.Key = Key(point, values)
	}
	for _, text := range s.Asks {
		if _, err := r.bind(j, text.Text); err != nil {
			return j, point.BlameAt(text.Place, err)
		}
	}
	j.Asks = r.addAsks(j, figures)
	if j.Headlines = len(j.Asks); r.command.dangers {
		j.Asks = r.addAsks(j, watchedFigures(point.Variant.Mechanic, j.Process))
	}
	if point.Player().Best() && r.Command != Advise { // which sets best play beside the habit
		if j.best, err = purposeOf(j); err != nil {
			return j, err
		}
		j.Asks = r.addAsks(j, []rules.Figure{{Ask: j.best.value.Text}})
	}
	return j, nil
}

// Key names a point by all that decides its results and nothing else, so that its random streams do not depend on its
// neighbours, or on how it was written. The values are the point's own if nil.
func Key(point scenarios.Point, values rules.Values) string {
	if values == nil {
		values = point.Values()
	}
	parts := []string{filepath.Base(point.Variant.Mechanic.Name)}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, name, values[name].Whole())
	}
	return strings.Join(parts, "\x00")
}

// bind binds an ask to a job's measures and parameters.
func (r *runner) bind(j job, text string) (*ask.Ask, error) {
	m := j.point.Variant.Mechanic
	if len(m.Measures) != len(j.Process.Measures) || len(m.Measures) == 0 || &j.Process.Measures[0] != &m.Measures[0] {
		return j.parse(text)
	}
	if a, ok := r.bound.Load(binding{m, text}); ok {
		return a.(*ask.Ask), nil
	}
	a, err := j.parse(text)
	if err == nil && !a.NamesParam {
		r.bound.Store(binding{m, text}, a)
	}
	return a, err
}

// addAsks gives a job's asks, with those of figures that it lacks and that its measures can answer.
func (r *runner) addAsks(j job, figures []rules.Figure) []*ask.Ask {
	asks := j.Asks
	for _, f := range figures {
		a, err := r.bind(j, f.Ask)
		if err == nil && !slices.ContainsFunc(asks, func(b *ask.Ask) bool { return b.Text == a.Text }) {
			asks = append(asks, a)
		}
	}
	return asks
}

// explain makes an engine's error, if there is one, say where and what to try.
func (r *runner) explain(ctx context.Context, j job, err error) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, sim.ErrTooLarge):
		return rules.Simulate.For(j.point.Blame(rules.Errorf("%s is %w", english.Quote(r.scenario.Title), err)))
	case err != nil:
		return j.point.Blame(err)
	}
	return nil
}

// run plays a job.
func (r *runner) run(ctx context.Context, j job) (result *sim.Result, err error) {
	if j.best != nil {
		result, err = r.runBest(ctx, j)
	} else {
		result, err = r.cores.Run(ctx, j.Job)
	}
	if err := r.explain(ctx, j, err); err != nil {
		return nil, err
	}
	for _, text := range r.scenario.Asks {
		if e, _ := result.Answer(text.Text); e.Status == sim.Unsettled {
			return nil, j.point.BlameAt(text.Place, rules.Errorf(
				"%s does not settle: ever rarer resolutions keep changing it, so it may have no finite value; ask for a chance or a percentile",
				english.Quote(text.Text)))
		}
	}
	return result, nil
}
