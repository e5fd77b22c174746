// Package anydice turns a program in the language of anydice.com into a mechanic. Portent is not tied to that site.
//
// Running a program (statements.go, expressions.go, call.go) works out its numbers and sequences, but only describes
// its dice, as trees of the library of dice (die.go). That lists each output, or throws it part by part (process.go).
package anydice

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/notation"
)

const (
	maxSteps = limits.ProgramOperations * opWork // for running the top level, and for listing one die
	maxWork  = maxSteps / dice.StepsPerWork
	opWork   = 3
	runWork  = 12 * opWork // for each run of an expansion
)

const total = "total"

// A file is a program and where it came from.
type file struct {
	*program
	name   string
	latest atomic.Pointer[run]
}

// Load reads a program. The name is the path shown in errors.
func Load(name, source string) (*rules.Mechanic, error) {
	if len(source) > limits.SourceBytes {
		return nil, rules.Place{File: name}.Errorf("the program is %d bytes long; the limit is %d", len(source), limits.SourceBytes)
	}
	f := &file{name: name}
	if at, err := dice.Catch(func() { f.program = parse(source) }); err != nil {
		return nil, at.In(name).Wrap(err)
	}
	base := filepath.Base(name)
	return &rules.Mechanic{
		Name: base, Title: strings.TrimSuffix(base, filepath.Ext(base)), Summary: "An AnyDice program, with its outputs side by side.",
		Params:    f.params(),
		Measures:  []rules.Measure{{Name: total, Title: total, Help: "The output's result."}},
		Headlines: notation.Mechanic.Headlines,
		Charts:    notation.Mechanic.Charts,
		Yield:     total,
		Outputs:   f.outputs,
		Build:     f.build,
	}, nil
}

func (f *file) params() []rules.Param {
	params := generic.Map(f.inputs, func(a *assignment) rules.Param {
		name, n := f.variables[a.slot], int(a.value.(number))
		help := "The number that the program gives to " + name + "."
		return rules.IntParam(name, name, n, min(n, -limits.Sides), max(n, limits.Sides), help, rules.Main)
	})
	return append(params, rules.Param{
		Name: rules.Output, Title: "Output", Help: "The one output to play, by its name or its number from 1.", Kind: rules.Text, Unset: "all of them",
	})
}

// allowListing waits until there is memory for running the top level, or for listing a die.
func allowListing(ctx context.Context) *budget.Allowance {
	_, allowed := budget.Allow(ctx)
	allowed.Grow(budget.SharedBytes)
	return allowed
}

// run runs the top level. The outputs of one point share it.
func (f *file) run(ctx context.Context, values rules.Values) (*run, error) {
	numbers := generic.Map(f.inputs, func(a *assignment) int { return values.IntOr(f.variables[a.slot], int(a.value.(number))) })
	r := &run{file: f, key: fmt.Sprint(numbers)}
	if latest := f.latest.Load(); latest != nil && latest.key == r.key {
		return latest, nil
	}
	m := f.start(ctx, maxWork, numbers)
	switch at, err := dice.Catch(func() { f.body.run(m) }); {
	case errors.Is(err, dice.ErrTooLarge):
		return nil, m.At.In(f.name).Errorf("the program passes its limit of work or memory here, where nothing can be sampled; use fewer dice or shorter loops")
	case err != nil:
		return nil, m.placed(f.name, at, err)
	case m.outputs == nil:
		return nil, rules.Place{File: f.name}.Errorf("the program has no output; add a line such as: output 2d6")
	}
	r.outputs = m.outputs
	f.latest.Store(r)
	return r, nil
}

// start gives a machine for the top level, with numbers in place of those of the inputs.
func (p *program) start(ctx context.Context, work budget.Work, numbers []int) *machine {
	m := newMachine(p, dice.NewBudget(work).Until(ctx), nil)
	m.settings = &settings{functionDepth: 10, explodeDepth: 2, functions: make([]*function, len(p.patterns))}
	copy(m.settings.functions, library())
	m.replaced = map[*assignment]int{}
	for i, n := range numbers {
		m.replaced[p.inputs[i]] = n
	}
	return m
}

// outputs implements rules.Mechanic.Outputs. A variable that differs between points stays in a name as [NAME].
func (f *file) outputs(ctx context.Context, points []rules.Values) (rules.Outputs, error) {
	defer allowListing(ctx).Release()
	var all []shown
	for _, values := range points {
		r, err := f.run(ctx, values)
		if err != nil {
			return rules.Outputs{}, err
		}
		if all == nil {
			all = slices.Clone(r.outputs)
		}
		if !slices.EqualFunc(all, r.outputs, func(a, b shown) bool { return a.output == b.output }) {
			return rules.Outputs{}, rules.Place{File: f.name}.Errorf("the program makes other outputs at other points of the sweep, so they cannot be compared; " +
				"run it for one value at a time")
		}
		for i, o := range r.outputs {
			all[i].values = slices.Clone(all[i].values)
			for j, text := range o.values {
				if text != all[i].values[j] {
					all[i].values[j] = "[" + f.variables[o.variables[j].slot] + "]"
				}
			}
		}
	}
	var options []rules.Option
	for i, name := range names(all) {
		options = append(options, rules.Option{Name: strconv.Itoa(i + 1), Text: name})
	}
	if !points[0].Has(rules.Output) {
		return f.withoutEmpty(ctx, options, points)
	}
	i, err := pick(names(all), points[0])
	return rules.Outputs{Played: options[i : i+1]}, err
}

// names gives each output a name of its own.
func names(outputs []shown) []string {
	all, taken := make([]string, len(outputs)), map[string]bool{}
	for i, o := range outputs {
		var name strings.Builder
		for j, text := range o.texts {
			if name.WriteString(text); j < len(o.values) {
				name.WriteString(o.values[j])
			}
		}
		if all[i] = strings.Join(strings.Fields(name.String()), " "); all[i] == "" {
			all[i] = fmt.Sprint("output ", i+1)
		}
		for taken[all[i]] {
			all[i] += fmt.Sprintf(" (output %d)", i+1)
		}
		taken[all[i]] = true
	}
	return all
}

// pick finds the output that values choose. A number is its place, even if it is also a name.
func pick(names []string, values rules.Values) (int, error) {
	text := values.Text(rules.Output)
	if n, ok := spelling.ParseInt(text); ok && 1 <= n && n <= len(names) {
		return n - 1, nil
	}
	if i := spelling.Find(names, text); i >= 0 {
		return i, nil
	}
	if text == "" && len(names) == 1 {
		return 0, nil
	}
	return 0, rules.Invalid(rules.Output, "%v is %s, but must be a number from 1 to %d, or a name such as %s",
		rules.Named("output"), english.Quote(text), len(names), english.Quote(names[0]))
}

func (f *file) build(setup rules.Setup) (*rules.Process, error) {
	defer allowListing(setup.Context).Release()
	r, err := f.run(setup.Context, setup.Values)
	if err != nil {
		return nil, err
	}
	all := names(r.outputs)
	i, err := pick(all, setup.Values)
	if err != nil {
		return nil, err
	}
	return r.process(setup.Context, r.outputs[i], all[i])
}
