package script

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/own/script/interp"
)

// A replacement implements rules.Replacement.
type replacement struct {
	game     *game
	part     *rules.Part
	function *interp.Function
	solver   *sharedSolver
	workers  sync.Pool
}

// A sharedSolver serves all the parts of one point, since making one costs more than most calls do.
type sharedSolver struct {
	sync.Mutex
	worker *worker // nil until it is needed, and after a call that it did not finish
}

func (r *replacement) Errorf(format string, args ...any) error {
	return r.game.explain(failAt(r.function.At(), format, args...))
}

// arguments gives all that the function is called with.
func (r *replacement) arguments(args []int) []interp.Value {
	var all []interp.Value
	for i, f := range r.part.Takes {
		switch word := f.Word(args[i]); {
		case word != "":
			all = append(all, interp.ValueOf(starlark.String(word)))
		case f.Kind == rules.Bool:
			all = append(all, interp.Bool(args[i] == 1))
		default:
			all = append(all, interp.Int(args[i]))
		}
	}
	return append(all, interp.ValueOf(r.game.p))
}

// call shows a call in a message.
func (r *replacement) call(args []int) string {
	texts := generic.Map(r.arguments(args)[:len(args)], func(v interp.Value) string { return shown(v.Starlark()) })
	return r.part.Name + "(" + strings.Join(append(texts, "p"), ", ") + ")"
}

func (r *replacement) Solve(ctx context.Context, args []int) (*rules.Solution, error) {
	r.solver.Lock()
	defer r.solver.Unlock()
	p := r.solver.worker
	if r.solver.worker = nil; p == nil {
		p = r.game.newSolver()
	}
	s, err := p.solveFunction(ctx, r.function, r.arguments(args)...)
	tooLarge := errors.Is(err, explore.ErrTooLarge)
	switch {
	case r.part.Fixed && (tooLarge || err == nil && (len(s.Results) > 1 || s.Chooses)):
		return nil, r.Errorf("%s must be known before any dice are rolled, so it cannot roll or choose; make what varies a parameter", r.part.Name)
	case tooLarge:
		return nil, nil //nolint:nilnil // as the contract has it
	case errors.Is(err, interp.ErrNoKey):
		return nil, r.Errorf("%s must give %s", r.call(args), r.part.Result())
	case err != nil:
		return nil, r.game.explain(err)
	}
	r.solver.worker = p
	return r.read(s, p.thread, args)
}

// read checks each result of a call.
func (r *replacement) read(s solution, thread *interp.Thread, args []int) (*rules.Solution, error) {
	solution, chances := &rules.Solution{Chooses: s.Chooses}, rules.Builder{Rest: s.Roll.Dist.Rest()}
	for _, face := range s.Roll.Dist.Faces() {
		fields, err := r.fields(thread.ValueFrom(s.Results[face.Value].value).Starlark(), args)
		switch {
		case err == nil:
			chances.Add(len(solution.Results), face.P)
			solution.Results = append(solution.Results, fields)
		case s.Roll.Dist.Rest() > 0 && face.P < explore.Negligible: // exploding dice pass any bound at last
			chances.Rest += face.P
		default:
			return nil, err
		}
	}
	solution.Dist = chances.Dist()
	return solution, nil
}

func (r *replacement) Play(args []int, t *rules.Table) ([]int, error) {
	p, ok := r.workers.Get().(*worker)
	if !ok {
		p = r.game.newWorker()
		p.isPart = true
	}
	p.begin(t.Context, t, 0)
	p.thread.RestartClock()
	result, err := p.thread.Call(r.function, r.arguments(args)...)
	if t.Overrun += workOf(p.thread.Work()); err != nil {
		return nil, r.game.explain(err)
	}
	defer r.workers.Put(p)
	var fits bool
	if p.key, fits = p.thread.AppendValue(p.key[:0], result); !fits { // too large to show
		return nil, r.Errorf("%s must give %s", r.call(args), r.part.Result())
	}
	return r.fields(result.Starlark(), args)
}

// fields reads what a call gave.
func (r *replacement) fields(result starlark.Value, args []int) ([]int, error) {
	gives, values := r.part.Gives, []starlark.Value{result}
	if len(gives) > 1 {
		given, ok := result.(*interp.Struct)
		if !ok {
			return nil, r.wrong(args, shown(result), "give "+r.part.Result())
		}
		names := generic.Map(gives, func(f rules.Field) string { return f.Name })
		values = make([]starlark.Value, len(gives))
		for name, value := range given.Fields {
			i := slices.Index(names, name)
			if i < 0 {
				return nil, r.wrong(args, "a struct with "+name, "have no such field"+spelling.Suggest(names, name))
			}
			values[i] = value
		}
		if i := slices.Index(values, nil); i >= 0 {
			return nil, r.wrong(args, "a struct without "+names[i], "give "+r.part.Result())
		}
	}
	fields := make([]int, len(gives))
	for i, f := range gives {
		var ok bool
		if fields[i], ok = fieldValue(f, values[i]); ok {
			continue
		}
		gave := shown(values[i])
		if len(gives) > 1 {
			gave = f.Name + " = " + gave
		}
		return nil, r.wrong(args, gave, "give "+f.Accepts()+fieldHint(f, values[i]))
	}
	return fields, nil
}

func (r *replacement) wrong(args []int, gave, must string) error {
	return r.Errorf("%s gave %s, but must %s", r.call(args), gave, must)
}

func fieldValue(f rules.Field, v starlark.Value) (int, bool) {
	switch v := v.(type) {
	case starlark.String:
		i := slices.Index(f.Words, string(v))
		if f.Kind == rules.Int {
			return f.Min - 1 - i, i >= 0
		}
		return i, i >= 0
	case starlark.Bool:
		n := rules.Count(bool(v))
		return n, f.Kind == rules.Bool || f.Kind == rules.Int && f.Min <= n && n <= f.Max
	}
	x, ok := starlark.AsFloat(v)
	return int(x), ok && f.Kind == rules.Int && x == math.Trunc(x) && float64(f.Min) <= x && x <= float64(f.Max)
}

func fieldHint(f rules.Field, v starlark.Value) string {
	text, _ := starlark.AsString(v)
	x, isNumber := starlark.AsFloat(v)
	switch near := spelling.Nearest(f.Words, text); {
	case v == starlark.None:
		return "; check that every branch ends in return"
	case near != "":
		return fmt.Sprintf("; did you mean %q?", near)
	case !isNumber || f.Kind != rules.Int:
	case x != math.Trunc(x):
		return "; // divides and rounds down"
	case x < float64(f.Min):
		return fmt.Sprintf("; max(%d, x) keeps it from going lower", f.Min)
	}
	return ""
}

// stopping ends a resolution in the step in which a part fails, which the book's rules do not look for.
type stopping struct{ rules.Driver }

func (m stopping) Step(t *rules.Table) rules.Status { return m.Driver.Step(t) || t.Err != nil }

func (m stopping) Run(steps int, t *rules.Table) rules.Status {
	return m.Driver.Run(steps, t) || t.Err != nil
}

func (m stopping) Follow(id int, t *rules.Table) rules.Status {
	return m.Driver.Follow(id, t) || t.Err != nil
}

func (m stopping) LoadFrom(other rules.Machine, id int) {
	m.Driver.LoadFrom(other.(stopping).Driver, id)
}
