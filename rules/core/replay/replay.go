// Package replay plays a resolution through the results that a user already knows, and goes on from there.
package replay

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// A Position is where known results leave a resolution.
type Position struct {
	Events []rules.Event
	Due    *rules.Event // the roll or decision that comes next, without a Value; nil if the resolution has ended
	Facts  []rules.Fact // of the state in which the last step began
	Result []int        // the measures, if it has ended
	// Rest is the process that goes on from here.
	Rest *rules.Process
}

// Through plays a process through known results and choices. A choice that is not named, and has more results after it,
// follows the habit. Where a roll has both dice and a total, bare numbers are the dice; if some cannot be, all are totals.
func Through(ctx context.Context, process *rules.Process, known []string) (*Position, error) {
	at, err := through(ctx, process, &reader{known: known})
	asDice, misread := errors.AsType[*Misread](err)
	if !misread {
		return at, err
	}
	at, err = through(ctx, process, &reader{known: known, totals: true})
	if asTotals, misread := errors.AsType[*Misread](err); misread && asTotals.Index <= asDice.Index {
		return nil, asDice
	}
	return at, err
}

func through(ctx context.Context, process *rules.Process, r *reader) (*Position, error) {
	known := r.known
	machine, table := process.New(), process.NewTable(ctx, r, r)
	at := &Position{}
	steps, earlier := 0, 0 // the steps that were finished, and the events in them
	for ; ; steps++ {
		if steps == limits.Steps {
			return nil, fmt.Errorf("the mechanic took %d steps without ending", limits.Steps)
		}
		at.Facts, earlier = machine.Facts(), len(r.events)
		r.facts = at.Facts
		status, paused := r.step(machine, table)
		if r.err != nil {
			return nil, r.err
		}
		if paused || status == rules.Done {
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
	r.explain(&rest)
	rest.New = func() rules.Machine { return resume(ctx, process, steps, r.events[:earlier], r.events[earlier:]) }
	if rest.Standing = nil; process.Counting != nil { // what was listed holds only from the start
		rest.Counting = func(results []int) (*rules.Process, error) { return replayCounting(ctx, process, results, known) }
	}
	at.Rest = &rest
	return at, nil
}

func replayCounting(ctx context.Context, process *rules.Process, results []int, known []string) (*rules.Process, error) {
	counting, err := process.Counting(results)
	if err != nil {
		return nil, err
	}
	at, err := Through(ctx, counting, known)
	if err != nil {
		return nil, err
	}
	return at.Rest, nil
}

// A reader answers rolls and choices from what a user typed, and pauses the step when that runs out.
type reader struct {
	known    []string
	doubtful string       // a word that was read as the dice, and could be a total
	totals   bool         // bare numbers are totals
	facts    []rules.Fact // as the step began
	read     int
	events   []rules.Event
	due      *rules.Event
	err      error
}

type pause struct{}

func (r *reader) step(m rules.Machine, t *rules.Table) (status rules.Status, paused bool) {
	defer func() {
		if cause := recover(); cause != nil {
			if paused = cause == (pause{}); !paused {
				panic(cause)
			}
		}
	}()
	return m.Step(t), false
}

func (r *reader) Roll(roll *rules.Roll) int {
	event := rules.Event{Roll: roll, Value: roll.Dist.Faces()[0].Value}
	if !event.Foregone() {
		var ok bool
		if event.Value, ok = r.result(roll, r.next(event)); !ok {
			r.err = r.problem(refusal(roll, r.known[r.read]))
			panic(pause{})
		}
		r.read++
	}
	r.events = append(r.events, event)
	return event.Value
}

// explain tells how bare numbers were read, where there were two ways.
func (r *reader) explain(rest *rules.Process) {
	switch {
	case r.totals:
		rest.Assumptions = append(slices.Clip(rest.Assumptions), rules.Messagef("The numbers rolled are read as totals, since not all of them can be the dice alone."))
	case r.doubtful != "":
		text := fmt.Sprintf("%s is read as the dice alone; if it is the total, write %s.", english.Quote(r.doubtful), english.Quote("total "+r.doubtful))
		rest.Flaws = append(slices.Clip(rest.Flaws), rules.Flaw{Kind: "ambiguous", Value: r.doubtful, Text: text})
	}
}

// calledOut matches bare numbers as a player calls them out. One with a plus sign is always the dice.
var calledOut = regexp.MustCompile(`^-?\d+( *vs *-?\d+)?$`)

// result reads a roll's total if the word is one, and else as parse does.
func (r *reader) result(roll *rules.Roll, word string) (int, bool) {
	text, isTotal := strings.CutPrefix(strings.ToLower(spelling.Plain(word)), "total")
	if roll.ReadTotal != nil && (isTotal || calledOut.MatchString(text)) {
		value, ok := roll.ReadTotal(text, r.facts)
		if ok = ok && roll.Dist.Has(value); isTotal || r.totals {
			return value, ok
		}
		if asDice, _ := parse(roll, word); ok && asDice != value {
			r.doubtful = word
		}
	}
	return parse(roll, word)
}

func (r *reader) Choose(c *rules.Choice, habit int) int {
	event := rules.Event{Choice: c, Value: habit, Habit: habit}
	if i := spelling.Find(rules.OptionNames(c.Options), r.next(event)); i >= 0 {
		event.Value = i
		r.read++
	}
	r.events = append(r.events, event)
	return event.Value
}

func (r *reader) next(due rules.Event) string {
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
		options := rules.OptionNames(e.Choice.Options)
		m.choices += fmt.Sprintf(". Before it, %q was taken as %s; to decide it, write %s", e.Name(), e.Word(), english.Join(options, "or"))
	}
	return m
}

// refusal says why text is no result of the roll, or else what would be one.
func refusal(r *rules.Roll, text string) string {
	if r.Fault != nil && r.Fault(text) != "" {
		return fmt.Sprintf("is not a result of %q: %s", r.Name, r.Fault(text))
	}
	return fmt.Sprintf("is not a result of %q; use %s", r.Name, examples(r))
}

// parse reads a result as a user types it.
func parse(r *rules.Roll, text string) (int, bool) {
	if r.Text != nil {
		if i := spelling.Find(generic.Map(r.Dist.Faces(), func(f rules.Face) string { return r.Text(f.Value) }), text); i >= 0 {
			return r.Dist.Faces()[i].Value, true
		}
	}
	read := r.Read
	if read == nil {
		read = spelling.ParseInt
	}
	value, ok := read(text)
	return value, ok && r.Dist.Has(value)
}

func examples(r *rules.Roll) string {
	const shown = 12
	tell := func(f rules.Face) string { return english.Quote(r.TextOf(f.Value)) }
	faces, others := r.Dist.Faces(), ""
	if r.Reads != "" {
		others = "; or " + r.Reads
	}
	if r.Opposed {
		others += `; or both totals, as in "total 5 vs 3"`
	} else if r.ReadTotal != nil {
		others += `; or the total, as in "total 5"`
	}
	if len(faces) > shown {
		return fmt.Sprintf("one of %d, such as %s", len(faces), english.Join(generic.Map([]rules.Face{faces[0], faces[len(faces)/2], faces[len(faces)-1]}, tell), "or")) + others
	}
	return english.Join(generic.Map(faces, tell), "or") + others
}
