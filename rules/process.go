// Package rules is the contract of a mechanic: what it declares, and the small state machine that plays it.
//
// A rule is written once, and never holds a random generator. It asks a [Table] for rolls and decisions, and the
// engine behind the table samples them, lists them all, or replays them.
package rules

import (
	"context"
	"reflect"
	"slices"

	"portent/rules/core/budget"
)

// A Process is a mechanic with its parameters fixed. It is safe for concurrent use.
type Process struct {
	// New returns a machine that has saved only the first state, as number 0.
	New func() Machine
	// Measures are in the order that reports give them. Build leaves it nil to mean the mechanic's own.
	Measures []Measure
	// Reading says in plain words how free text (dice notation) was understood. It is optional.
	Reading string
	// Assumptions are what moves the answer though no rule text gives it, such as a rate of earning or a limit on rounds.
	// Each is a sentence with its figures, and is shown with every answer.
	Assumptions []Message
	// Price tells how the mechanic's Cost adds up, as in "2 for Magnitude and 1 for Range", where no dice decide it. Optional.
	Price string
	// Habit is a sentence on how its choices are made unless advised, such as "You roll on until it is hopeless."
	Habit Message
	// Picks names the whole-number parameters that the player picks before rolling, and whose whole price the measures
	// count. Advice tries their values.
	Picks []string
	// Committed means that it cannot be left uncast, since it is under way or is done to the player.
	Committed bool
	// Held names the dangers that the player has already, and would keep without casting.
	Held []string
	// Idle lists the parameters that can change nothing as the others stand. An answer tells of those that were given.
	Idle []Idle
	// Untouched reports whether nothing that has been played of the process so far has read a parameter. What came of those
	// plays then holds for its other values too. Optional.
	Untouched func(param string) bool
	// Implied is what the parameters that were left unset came to. Mechanic.Process takes it from Values.Imply.
	Implied Values
	// Flaws are faults in a user's own table that do not stop it from being played.
	Flaws []Flaw
	// Counting gives, if a measure has Tallies, the same process with the tallies of some results after its measures.
	Counting func(results []int) (*Process, error)
	// Standing lists, in order, the results of those Tallies that can stand in the end. Optional.
	Standing func(ctx context.Context) ([]Standing, error)
	// Tails says, by measure, what can come of the results that an exploding die leaves unlisted. It is optional, and
	// lets an answer say "impossible" where it could otherwise say only "impossible or too rare to tell".
	Tails map[string]Tail
	// Shrink is an aside on how its rule could be written to be solved, if it proves too large. Optional.
	Shrink Message
	// Slowness is roughly how many built-in steps one of its steps costs, if more than one. Budgets of work allow for it.
	Slowness int
	// StateSize is about how many bytes a saved state takes. Budgets of memory allow for it.
	StateSize int
}

// RollWork is what one of its steps or rolls costs.
func (p *Process) RollWork() budget.Work { return budget.Work(max(1, p.Slowness)) }

// A Tail tells how a measure can come out when a roll gives a result that its distribution does not list.
type Tail int

// The tails.
const (
	AnyValue   Tail = iota
	NothingNew      // as it can without; the measures with this tail take no new combination either
	NeverLower      // no lower than the least that it can without
)

// An Idle parameter has no effect.
type Idle struct {
	Param string
	Needs Message // what would give it one, as it follows "it needs": "defense_dice of 1 or more"
	// UnderHabit marks one that other choices may give an effect, so that advice does not call it idle.
	UnderHabit bool
}

// IdleIf lists parameters as idle if they are.
func (p *Process) IdleIf(idle bool, needs Message, params ...string) {
	if !idle {
		return
	}
	for _, param := range params {
		if !slices.ContainsFunc(p.Idle, func(i Idle) bool { return i.Param == param }) {
			p.Idle = append(p.Idle, Idle{Param: param, Needs: needs})
		}
	}
}

// IdleUnderHabitIf is IdleIf for a parameter that is idle only as long as choices follow the habit.
func (p *Process) IdleUnderHabitIf(idle bool, needs Message, param string) {
	listed := len(p.Idle)
	if p.IdleIf(idle, needs, param); len(p.Idle) > listed {
		p.Idle[listed].UnderHabit = true
	}
}

// Assume adds an assumption. Its format is that of Messagef.
func (p *Process) Assume(format string, args ...any) {
	p.Assumptions = append(p.Assumptions, Messagef(format, args...))
}

// A Flaw is a gap, an overlap or something that cannot be played in a user's table, or a known result that can be read
// in two ways. Every report shows it.
type Flaw struct {
	Kind    string // "gap", "overlap", "unplayed" or "ambiguous"
	Measure string
	Value   string // the results concerned, such as "7-9"
	Text    string // a sentence: what is wrong, and how it is played
}

// Status tells whether a resolution goes on after a step.
type Status bool

// A step returns Next, or what Table.End or Table.Fail gave it.
const (
	Next Status = false
	Done Status = true
)

// A Rule is a mechanic's state machine. S holds only what matters later, so that equal situations merge.
// States that are a few small whole numbers and bools with no padding are the quickest to merge.
type Rule[S comparable] interface {
	Start() S
	// Step plays from *s, changing it in place. It must depend only on *s and on what t answers, and is called from
	// many goroutines at once. End a step wherever paths merge: exploring replays it once for each combination of its
	// rolls' results. The player has seen all that was rolled before a Choose, so hidden dice are rolled after it.
	Step(s *S, t *Table) Status
}

// Once is a Rule of one step, and so of no state.
type Once func(t *Table) Status

// Start implements Rule.
func (Once) Start() struct{} { return struct{}{} }

// Step implements Rule.
func (o Once) Step(_ *struct{}, t *Table) Status { return o(t) }

// A Describer is a Rule that can tell a state in the game's words, for traces and advice cards.
type Describer[S comparable] interface {
	// Facts lists all that a player needs to decide, the same facts in the same order for every state at which a
	// given decision can fall. A card gives ranges of the last one, so put the running total there.
	Facts(s S) []Fact
}

// A Machine plays one process for one goroutine, and numbers the states that it is asked to save.
type Machine interface {
	// Load makes a saved state the current one.
	Load(id int)
	// Step plays one step from the current state. After Done, or a panic out of t, only Load gives a state again.
	Step(t *Table) Status
	// Save returns the current state's number. Equal states share one, and new states count up.
	Save() int
	// LoadFrom is Load for a state that another machine of the same process has saved. It only reads the other, so many
	// goroutines may load from one that is not saving. That is how exploring and simulating use every core.
	LoadFrom(other Machine, id int)
	// Facts describes the current state. While a Chooser is being asked, it gives what the player knows besides the
	// step's rolls and choices so far. It may be empty.
	Facts() []Fact
}

// NewProcess wraps a rule as a process.
func NewProcess[S comparable](rule Rule[S]) *Process {
	return &Process{StateSize: int(reflect.TypeFor[S]().Size()), New: func() Machine {
		m := &machine[S]{rule: rule, now: rule.Start(), saved: newStates[S]()}
		m.Save()
		return m
	}}
}

type machine[S comparable] struct {
	rule     Rule[S]
	saved    *states[S]
	now      S
	began    S // the state before the step that is under way, if choosing
	choosing bool
	_        [64]byte // keeps two workers' states out of one cache line
}

func (m *machine[S]) Load(id int) { m.LoadFrom(m, id) }
func (m *machine[S]) Save() int   { return m.saved.number(m.now) }

func (m *machine[S]) LoadFrom(other Machine, id int) {
	m.now, m.choosing = other.(*machine[S]).saved.list[id], false
}

func (m *machine[S]) Step(t *Table) Status {
	m.began, m.choosing = m.now, true
	status := m.rule.Step(&m.now, t)
	m.choosing = false
	return status
}

func (m *machine[S]) Facts() []Fact {
	d, ok := m.rule.(Describer[S])
	switch {
	case !ok:
		return nil
	case m.choosing:
		return d.Facts(m.began)
	}
	return d.Facts(m.now)
}
