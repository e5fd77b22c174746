package rules

import (
	"context"
	"fmt"
	"slices"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// An Event is one roll or one decision of a resolution.
type Event struct {
	Roll   *Roll // exactly one of Roll and Choice is set
	Choice *Choice
	Value  int // the roll's result, or the index of the option taken
	Habit  int // the index of the choice's habit
}

// Name gives the roll's or the choice's name.
func (e Event) Name() string {
	if e.Roll != nil {
		return e.Roll.Name
	}
	return e.Choice.Name
}

// Word gives the result as Replay reads it.
func (e Event) Word() string {
	if e.Roll != nil {
		return e.Roll.TextOf(e.Value)
	}
	return e.Choice.Options[e.Value].Name
}

// Foregone reports whether the event is a roll with only one result, which a replay passes over.
func (e Event) Foregone() bool { return e.Roll != nil && len(e.Roll.Dist.faces) == 1 }

// A Position is where known results leave a resolution.
type Position struct {
	Events []Event
	Due    *Event // the roll or decision that comes next, without a Value; nil if the resolution has ended
	Facts  []Fact // of the state in which the last step began
	Result []int  // the measures, if it has ended
	// Rest is the process that goes on from here.
	Rest *Process
}

// Replay plays a process through known results and choices. A choice that is not named, and has more results after it,
// follows the habit.
func Replay(ctx context.Context, process *Process, known []string) (*Position, error) {
	r := &reader{known: known}
	machine, table := process.New(), process.NewTable(ctx, r, r)
	at := &Position{}
	steps, earlier := 0, 0 // the steps that were finished, and the events in them
	for ; ; steps++ {
		if steps == limits.Steps {
			return nil, fmt.Errorf("the mechanic took %d steps without ending", limits.Steps)
		}
		at.Facts, earlier = machine.Facts(), len(r.events)
		status, paused := r.step(machine, table)
		if r.err != nil {
			return nil, r.err
		}
		if paused || status == Done {
			break
		}
	}
	if table.Err != nil {
		return nil, table.Err
	}
	if r.read < len(known) {
		return nil, r.problem("comes after the end")
	}
	if at.Events, at.Due = r.events, r.due; at.Due == nil {
		at.Result = table.Result
	}
	rest := *process
	rest.New = func() Machine { return resume(ctx, process, steps, r.events[:earlier], r.events[earlier:]) }
	if rest.Standing = nil; process.Counting != nil { // what was listed holds only from the start
		rest.Counting = func(results []int) (*Process, error) { return replayCounting(ctx, process, results, known) }
	}
	at.Rest = &rest
	return at, nil
}

func replayCounting(ctx context.Context, process *Process, results []int, known []string) (*Process, error) {
	counting, err := process.Counting(results)
	if err != nil {
		return nil, err
	}
	at, err := Replay(ctx, counting, known)
	if err != nil {
		return nil, err
	}
	return at.Rest, nil
}

// A reader answers rolls and choices from what a user typed, and pauses the step when that runs out.
type reader struct {
	known  []string
	read   int
	events []Event
	due    *Event
	err    error
}

type pause struct{}

func (r *reader) step(m Machine, t *Table) (status Status, paused bool) {
	defer func() {
		if cause := recover(); cause != nil {
			if paused = cause == (pause{}); !paused {
				panic(cause)
			}
		}
	}()
	return m.Step(t), false
}

func (r *reader) Roll(roll *Roll) int {
	event := Event{Roll: roll, Value: roll.Dist.faces[0].Value}
	if !event.Foregone() {
		var ok bool
		if event.Value, ok = roll.parse(r.next(event)); !ok {
			r.err = r.problem(roll.refusal(r.known[r.read]))
			panic(pause{})
		}
		r.read++
	}
	r.events = append(r.events, event)
	return event.Value
}

func (r *reader) Choose(c *Choice, habit int) int {
	event := Event{Choice: c, Value: habit, Habit: habit}
	if i := spelling.Find(generic.Map(c.Options, func(o Option) string { return o.Name }), r.next(event)); i >= 0 {
		event.Value = i
		r.read++
	}
	r.events = append(r.events, event)
	return event.Value
}

func (r *reader) next(due Event) string {
	if r.read == len(r.known) {
		r.due = &due
		panic(pause{})
	}
	return r.known[r.read]
}

// A Misread is a word that a replay cannot take.
type Misread struct {
	Index   int // among the known results, from 0
	Word    string
	problem string
	choices string // those before it that it might have been meant for
}

func (m *Misread) Error() string {
	return fmt.Sprintf("result %d, %s, %s%s", m.Index+1, english.Quote(m.Word), m.problem, m.choices)
}

// Alone says what is wrong with the word, and nothing of the others.
func (m *Misread) Alone() string { return english.Quote(m.Word) + " " + m.problem }

// problem blames the word that was to be read next.
func (r *reader) problem(what string) error {
	m := &Misread{Index: r.read, Word: r.known[r.read], problem: what}
	for _, e := range slices.Backward(r.events) {
		if e.Choice == nil {
			break
		}
		options := generic.Map(e.Choice.Options, func(o Option) string { return o.Name })
		m.choices += fmt.Sprintf(". Before it, %q was taken as %s; to decide it, write %s", e.Name(), e.Word(), english.Join(options, "or"))
	}
	return m
}

// refusal says why text is no result of the roll, or else what would be one.
func (r *Roll) refusal(text string) string {
	if r.Fault != nil && r.Fault(text) != "" {
		return fmt.Sprintf("is not a result of %q: %s", r.Name, r.Fault(text))
	}
	return fmt.Sprintf("is not a result of %q; use %s", r.Name, r.examples())
}

// parse reads a result as a user types it.
func (r *Roll) parse(text string) (int, bool) {
	if r.Text != nil {
		if i := spelling.Find(generic.Map(r.Dist.faces, func(f Face) string { return r.Text(f.Value) }), text); i >= 0 {
			return r.Dist.faces[i].Value, true
		}
	}
	read := r.Read
	if read == nil {
		read = spelling.ParseInt
	}
	value, ok := read(text)
	return value, ok && r.Dist.Has(value)
}

func (r *Roll) examples() string {
	const shown = 12
	tell := func(f Face) string { return english.Quote(r.TextOf(f.Value)) }
	faces, others := r.Dist.faces, ""
	if r.Reads != "" {
		others = "; or " + r.Reads
	}
	if len(faces) > shown {
		return fmt.Sprintf("one of %d, such as %s", len(faces), english.Join(generic.Map([]Face{faces[0], faces[len(faces)/2], faces[len(faces)-1]}, tell), "or")) + others
	}
	return english.Join(generic.Map(faces, tell), "or") + others
}
