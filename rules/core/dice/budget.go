package dice

import (
	"context"
	"errors"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/limits"
)

const (
	// Widest is the most results in one listed distribution.
	Widest = limits.Sides
	// Room is the most results that a listing holds at once, at 16 bytes each.
	Room = 3_000_000
	// StepsPerWork is how many of a Budget's steps make one budget.Work.
	StepsPerWork = 10

	sparseWork = 40        // for a face that goes through a map
	setupWork  = 200       // for each distribution made, however small
	checkEvery = 1_000_000 // steps between looks at the context
)

// ErrTooLarge says that a budget ran out.
var ErrTooLarge = errors.New("too large")

// A Budget is what is left for dice whose size a user decides. It counts steps and not time, so that a run is
// repeatable. Its methods give up by a panic, and so are called only inside Catch.
type Budget struct {
	Steps int // about a nanosecond each
	Faces int // what is left of Room

	ctx       context.Context
	nextCheck int // of Steps; 0 if there is no context to look at
}

// NewBudget gives one that only its size stops. It is for work that is short, and is kept for all later requests.
func NewBudget(work budget.Work) Budget { return Budget{Steps: StepsPerWork * int(work), Faces: Room} }

// Until gives the same budget, which also stops when ctx is cancelled.
func (b Budget) Until(ctx context.Context) Budget {
	b.ctx, b.nextCheck = ctx, b.Steps
	return b
}

// Step is called before so many steps are taken.
func (b *Budget) Step(steps int) {
	if b.Steps -= steps; b.Steps < b.nextCheck {
		b.check()
	}
}

func (b *Budget) check() {
	if b.Steps < 0 {
		GiveUp()
	}
	if err := b.ctx.Err(); err != nil {
		Fail(err)
	}
	b.nextCheck = max(0, b.Steps-checkEvery)
}

// Spend is called before a distribution is made. If the budget cannot pay for it, it is left for smaller ones.
func (b *Budget) Spend(steps, faces int) {
	if steps += setupWork; steps > b.Steps || faces > b.Faces {
		GiveUp()
	}
	b.Step(steps)
	b.Faces -= faces
}

// take takes room for something small.
func (b *Budget) take(faces int) {
	if b.Faces -= faces; b.Faces < 0 {
		GiveUp()
	}
}

// A Position is a line and a column in the text that dice came from, both from 1.
type Position struct{ Line, Column int32 }

// In gives the position as a place in a file.
func (at Position) In(file string) rules.Place {
	return rules.Place{File: file, Line: int(at.Line), Column: int(at.Column)}
}

// A fault is the panic that Catch recovers.
type fault struct {
	at  Position
	err error
}

// Fail ends the Catch that it is called in.
func Fail(err error) { panic(fault{err: err}) }

// Failf is Fail with a message, at a position.
func (at Position) Failf(format string, args ...any) { panic(fault{at, rules.Errorf(format, args...)}) }

// GiveUp fails with ErrTooLarge.
func GiveUp() { Fail(ErrTooLarge) }

// Catch gives the error that run fails with, if it does, and where.
func Catch(run func()) (at Position, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			at, err = cause.at, cause.err
		default:
			panic(cause)
		}
	}()
	run()
	return at, nil
}
