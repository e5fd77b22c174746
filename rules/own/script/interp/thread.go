package interp

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"portent/rules/core/budget"
	"portent/rules/core/limits"
)

// tickWork is the work between looks at the clock. A unit is one part of a statement, or one item of a value that is made or looked through.
const tickWork = 2000

var (
	errStepWork = fmt.Errorf("this takes too much work or memory (the limit is %d operations in one step); "+
		"look for a loop that never ends, or a value that grows too large", limits.StepOperations)
	errCalls = fmt.Errorf("the recursion is more than %d calls deep, which is the limit; check that it ends", limits.Nesting)
)

// A Thread runs a program's functions on one goroutine, and stops them at the limits. Memory is only ever taken by work
// that is counted first.
type Thread struct {
	Host Host
	// Params is a struct that keys name without its fields. Reads gains bit i%64 when its field i is looked at.
	Params *Struct
	Reads  uint64
	// CellsRead gains each cell of a table that is looked at.
	CellsRead Cells

	frame
	program   *Program
	at        Position   // of the operation that may fail
	callers   []Position // one for each call under way
	frames    []frame    // the same: the one that it was made from
	awaited   bool       // the function about to be called is all that is left of its statement
	paused    bool
	result    Value   // of the latest return
	returned  bool    // the latest loop that the host solved ended with one
	roundKey  []byte  // room to work in
	stack     []Value // arguments and variables, up to top
	top       int
	looped    []starlark.Value // for each loop under way, what it forbids changing, or nil
	pile      []starlark.Value // the items of the comprehensions under way
	lists     scratch[starlark.List]
	items     scratch[starlark.Value]
	structs   scratch[Struct]
	endings   scratch[Ending]
	values    scratch[Value]
	coder     coder
	texts     map[string]starlark.Value // short strings that were made
	filled    [64]filling               // the latest formats, by a hash
	library   starlark.Thread
	answering bool
	keeping   bool // weighing looks inside functions too, and notes what it meets in the program

	ctx       context.Context // of the step that has begun
	work, due int             // done in this step; and at which to look at the limits
	lastTick  time.Time
	elapsed   time.Duration
	failure   *Error
}

// NewThread makes a thread that can make values and, after Begin, call the program's functions.
func (p *Program) NewThread(host Host) *Thread {
	t := &Thread{Host: host, program: p, due: math.MaxInt, texts: map[string]starlark.Value{}, coder: coder{names: map[string]*Names{}}}
	t.library.Print = func(*starlark.Thread, string) {} // a step is replayed many times, and in no useful order
	return t
}

// Begin starts a step, after some work in the same resolution. Every list, tuple, struct and ending that the thread
// has made or read so far is lost.
func (t *Thread) Begin(ctx context.Context, earlier int) {
	t.ctx, t.work, t.due, t.answering = ctx, 0, tickWork-earlier%tickWork, false
	t.frames, t.awaited, t.paused = t.frames[:0], false, false
	t.top, t.callers, t.looped, t.pile = 0, t.callers[:0], t.looped[:0], t.pile[:0]
	t.lists.used, t.items.used, t.structs.used, t.endings.used, t.values.used = 0, 0, 0, 0, 0
}

// RestartClock is for a new resolution, or one taken up again.
func (t *Thread) RestartClock() { t.lastTick, t.elapsed = time.Time{}, 0 }

// Work is what has been done since Begin.
func (t *Thread) Work() int { return t.work }

// Charge counts work that is about to be done.
func (t *Thread) Charge(work int) {
	if t.work += work; t.work > t.due {
		t.tick()
	}
}

// chargeEach charges for n things of a size each, however large the product.
func (t *Thread) chargeEach(n, size int) {
	t.Charge(min(max(0, n), limits.StepOperations+1) * min(size, limits.StepOperations+1))
}

func (t *Thread) tick() {
	t.Check(t.ctx.Err())
	now, patience := time.Now(), budget.MachineOf(t.ctx).Patience
	if !t.lastTick.IsZero() {
		t.elapsed += min(now.Sub(t.lastTick), patience/10) // a longer gap is a machine that slept
	}
	t.lastTick, t.due = now, min(t.work+tickWork, limits.StepOperations)
	switch {
	case t.work > limits.StepOperations:
		t.Check(errStepWork)
	case t.elapsed > patience:
		t.Failf("one resolution took more than %v, which is the limit", patience)
	}
}

// Check stops the thread if there is an error. It is for builtins: Call returns the error, with its place.
func (t *Thread) Check(err error) {
	if err != nil {
		t.fail(err)
	}
}

// CheckInner is Check for an error that another thread may have met in a part of this one's work. It keeps that place.
func (t *Thread) CheckInner(err error) {
	if inner, ok := errors.AsType[*Error](err); ok {
		t.at, err = inner.At, inner.Err
	}
	t.Check(err)
}

// At is the place of the operation under way.
func (t *Thread) At() Position { return t.at }

// Failf is Check for a new error.
func (t *Thread) Failf(format string, args ...any) { t.fail(fmt.Errorf(format, args...)) }

func (t *Thread) fail(err error) {
	if inLibrary, ok := errors.AsType[*starlark.EvalError](err); ok {
		err = inLibrary.Unwrap()
	}
	t.failure = &Error{At: t.at, Callers: slices.Clone(t.callers[min(1, len(t.callers)):]), Err: err}
	slices.Reverse(t.failure.Callers)
	panic(t.failure)
}

// try turns the thread's own failure into an error. Any other panic passes through.
func (t *Thread) try(run func() Value) (result Value, err error) {
	defer func() {
		if t.failure != nil {
			recover() //nolint:errcheck // the failure is what panicked
			err, t.failure = t.failure, nil
		}
	}()
	return run(), nil
}

// callWork is what it costs to be called by the host.
const callWork = 10

// Call calls a function, after Begin. Any error is an *Error.
func (t *Thread) Call(f *Function, args ...Value) (Value, error) {
	t.at, t.awaited = f.At(), true
	return t.try(func() Value {
		t.Charge(callWork)
		return t.callFunction(f, Args{Values: args})
	})
}

// reserve takes room on the stack. Putting t.top back gives it up.
func (t *Thread) reserve(n int) []Value {
	if t.top += n; t.top > len(t.stack) {
		t.stack = make([]Value, 2*t.top) // calls under way keep their part of the old one
	}
	return t.stack[t.top-n : t.top]
}
