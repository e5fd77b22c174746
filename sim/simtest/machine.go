package simtest

import (
	"context"

	"portent/rules/core/budget"
)

// Brief gives a context in which commands have a small share of their usual work. It is for a test that holds whatever
// the work: a command then gives up solving sooner, and plays fewer trials.
func Brief(ctx context.Context) context.Context {
	m := budget.NewMachine()
	m.Work = budget.Usual / 16
	return budget.On(ctx, m)
}
