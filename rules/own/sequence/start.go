package sequence

import (
	"cmp"
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

// A start is one step's mechanic, built for what is carried into a casting. It is safe for concurrent use.
type start struct {
	*plan
	key     []byte // of its step, and of what is carried
	step    *planned
	values  rules.Values
	process *rules.Process
	own     []int // the tallies of that process

	works   *ask.Ask // nil if every success works
	dangers []danger
	gains   gains
}

// An ending is what one casting does to the sequence's measures.
type ending struct {
	changes     []int // by measure: its new value if it is among set, and else what is added to it
	set         []bool
	from        *start
	failed, dud bool
	stop        *rules.Stop // nil if the run can go on
}

// A danger is one of a casting's, and the measure that counts it.
type danger struct {
	*ask.Ask
	count int
}

func newStart(p *plan, key []byte, step *planned, values rules.Values, process *rules.Process) (*start, error) {
	s := &start{plan: p, key: slices.Clone(key), step: step, values: values, process: process, own: talliesOf(process)}
	// An ask means what it does of the mechanic alone, where nothing is left for a next casting.
	measures := slices.DeleteFunc(withLabels(process.Measures, step.Mechanic.Measures), func(m rules.Measure) bool { return m.Left })
	params := step.Params()
	var err error
	if step.hasDuds() {
		if s.works, err = ask.ParseAt(step.Mechanic.Works.Ask, measures, params, values); err != nil {
			return nil, err
		}
	}
	for _, d := range step.Mechanic.DangersIn(process) {
		a, err := ask.ParseAt(d.Ask, measures, params, values)
		if err != nil {
			return nil, err
		}
		count := p.find(countOf(d))
		if count < 0 || p.measures[count].Counts == nil {
			return nil, rules.Errorf("what is carried brings the danger %s, which could not be foreseen; set it in the step itself", english.Quote(d.Title))
		}
		s.dangers = append(s.dangers, danger{a, count})
	}
	s.gains = s.findGains()
	return s, nil
}

// succeeded reads a result as the ask success does.
func (s *start) succeeded(result []int) bool {
	measures := s.process.Measures
	if i := ownSuccess(measures); i >= 0 {
		return result[i] != 0
	}
	i := rules.FindMeasure(measures, rules.Outcome)
	return measures[i].Labels[result[i]].Success
}

// end works out what a casting's result does.
func (s *start) end(result []int) (*ending, error) {
	e := &ending{from: s, changes: make([]int, len(s.measures)), set: make([]bool, len(s.measures))}
	put := func(name string, value int, replaces bool) {
		if i := s.find(name); i >= 0 {
			e.changes[i], e.set[i] = value, replaces && !s.measures[i].Tally
		}
	}
	row := generic.Map(result, func(n int) float64 { return float64(n) })
	put(castings, 1, false)
	if canSucceed(s.process.Measures) {
		e.failed = !s.succeeded(result)
		put(wins, rules.Count(!e.failed), false)
		put(s.step.Name+"."+success, rules.Count(!e.failed), false) // a measure of that name replaces it below
	}
	if s.works != nil && !e.failed {
		works, _, err := s.works.Eval(row)
		if err != nil {
			return nil, s.step.blame(err)
		}
		e.dud = works == 0
		put(duds, rules.Count(e.dud), false)
	}
	for _, d := range s.dangers {
		came, _, err := d.Eval(row)
		if err != nil {
			return nil, s.step.blame(err)
		}
		e.changes[d.count] |= rules.Count(came != 0)
	}
	for i, m := range s.process.Measures {
		if m.Labels == nil && !s.isLeft(s.step.Step, m) {
			put(s.sums[m.Name], result[i], false)
		}
		if at := s.find(s.step.Name + "." + m.Name); at >= 0 {
			value, err := s.translate(m, result[i], s.measures[at])
			if err != nil {
				return nil, s.step.blame(err)
			}
			put(s.measures[at].Name, value, m.Labels != nil || m.Level)
		}
	}
	casting := rules.Casting{Values: s.values, Measures: s.process.Measures, Result: result}
	for _, c := range s.carries {
		if own, ok := s.step.carry(c.Param.Name); own.After != nil {
			put(s.ownName(c.Param.Name), own.After(casting), true)
		} else if ok {
			put(s.ownName(c.Param.Name), casting.Got(c.Param.Name), true)
		}
	}
	if i := slices.IndexFunc(s.step.Mechanic.Between.Stops, func(stop rules.Stop) bool { return stop.After(casting) }); i >= 0 {
		e.stop = &s.step.Mechanic.Between.Stops[i]
	}
	return e, nil
}

// roll plays a whole casting by its habits as one roll, while an engine lists a step.
func (s *start) roll(paths *explore.Paths, t *rules.Table) (*ending, error) {
	call := s.calls.Find(s.key)
	if call == nil {
		var err error
		if call, err = s.solve(t.Context, paths); err != nil {
			return nil, err
		}
		s.calls.Keep(s.key, call, len(call.Results)*10*len(s.measures))
	}
	return call.Throw(t), nil
}

// solve gives one result for all those that the sequence does not tell apart.
func (s *start) solve(ctx context.Context, paths *explore.Paths) (*explore.Call[*ending], error) {
	var fault error
	call, err := explore.Solve(ctx, paths, s.process, func(result []int) *ending {
		e, err := s.end(result)
		fault = cmp.Or(fault, err)
		return e
	})
	if err = cmp.Or(err, fault); err != nil {
		return nil, err
	}
	var distinct generic.Distinct[string, *ending]
	call.Roll.Dist = call.Roll.Dist.Map(func(i int) int {
		e, stop := call.Results[i], -1
		if e.stop != nil {
			stop = s.outcomeOf(e.stop)
		}
		key := string(appendKey(appendKey(nil, rules.Count(e.failed), stop), e.changes...))
		return distinct.Add(key, e)
	})
	call.Results = distinct.List
	return call, nil
}

// outcomeOf gives a stop's label in the sequence's outcome.
func (p *plan) outcomeOf(stop *rules.Stop) int {
	return labelIndex(p.measures[outcome], stop.Label.Name)
}
