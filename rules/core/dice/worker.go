package dice

import (
	"errors"

	"portent/rules"
)

const (
	maxFrames = 50_000
	throwWork = 24
)

// ErrTooDeep says that dice, or the calls that make them, would overflow the stack.
var ErrTooDeep = errors.New("the dice are nested too deeply")

// A Worker lists and throws nodes for one goroutine. Its methods fail by a panic, and so are called only inside Catch.
type Worker struct {
	Budget
	Host    any      // for the recipes that a language adds
	At      Position // of what is being done
	Cut     Cut      // of the trial being thrown
	Deepest int      // the greatest depth of calls that the recipes being listed have asked for
	Held    int      // of Room, what is not given back after a listing

	plan   Plan
	listed Plan // by this worker
	table  *rules.Table
	frames int // roughly, on Go's stack
}

// NewWorker gives a worker. The plan may be nil. One that only throws needs no budget, since Begin gives it one.
func NewWorker(b Budget, plan Plan) Worker { return Worker{Budget: b, plan: plan, listed: Plan{}} }

// Begin starts a trial at a table, with a new budget. Only a long trial looks at the table's context.
func (w *Worker) Begin(t *rules.Table, steps int) {
	w.Budget = Budget{Steps: steps, Faces: Room - w.Held, ctx: t.Context, nextCheck: max(0, steps-checkEvery)}
	w.table, w.Cut, w.frames = t, Cut{}, 0
}

// List works out a node's results, or gives up.
func (w *Worker) List(n *Node) *Listing {
	l := w.plan[n]
	if l == nil {
		l = w.listed[n]
	}
	if l == nil {
		l = w.listAnew(n)
		w.listed[n] = l
	}
	w.Deepest = max(w.Deepest, l.deepest)
	return l
}

func (w *Worker) listAnew(n *Node) *Listing {
	at, deepest := w.At, w.Deepest
	w.At, w.Deepest = n.At, 0
	w.Nest(2)
	d, cut := n.List(w)
	w.Nest(-2)
	if d != nil && d.Rest() > rules.MaxRest/2 {
		GiveUp()
	}
	l := &Listing{Dist: d, Cut: cut, deepest: w.Deepest}
	if d != nil {
		l.Roll = rules.Roll{Name: n.Name, Dist: Trim(d, rules.MaxRest/4)}
	}
	w.At, w.Deepest, w.Faces = at, deepest, Room-w.Held
	w.Hold(12 + len(l.Faces()))
	return l
}

// TryList catches List. It gives nil and no error for a node that is too large, and the worker can then go on.
func (w *Worker) TryList(n *Node) (l *Listing, at Position, err error) {
	at, err = Catch(func() { l = w.List(n) })
	w.Faces, w.frames = Room-w.Held, 0
	if errors.Is(err, ErrTooLarge) {
		err = nil
	}
	return l, at, err
}

// Throw samples a node. It reports false, with 0, if there is no result.
// Which rolls it asks of the table depends on the plan, and never on what this worker happens to have listed.
func (w *Worker) Throw(n *Node) (int, bool) {
	w.Step(throwWork)
	l := w.plan[n]
	if l == nil {
		if parts, ok := n.Recipe.(composite); ok {
			w.Nest(2)
			w.At = n.At
			result, ok := parts.Throw(w)
			w.Nest(-2)
			return result, ok
		}
		l = w.List(n)
	}
	w.Cut = w.Cut.Or(l.Cut)
	switch faces := l.Faces(); len(faces) {
	case 0:
		return 0, false
	case 1:
		return faces[0].Value, true
	}
	return w.table.Roll(&l.Roll), true
}

// Hold takes room, counted in faces, for as long as the worker lasts.
func (w *Worker) Hold(faces int) {
	w.Spend(0, faces)
	w.Held += faces
}

// Nest counts frames on the stack. The caller takes them off again.
func (w *Worker) Nest(frames int) {
	switch w.frames += frames; {
	case w.frames <= maxFrames:
	case w.plan != nil && w.table == nil: // listing follows every roll down, where sampling seldom goes
		GiveUp()
	default:
		Fail(ErrTooDeep)
	}
}
