package rules

import (
	"context"
	"strconv"

	"portent/rules/core/budget"
)

// A Table is where a rule is played: it answers rolls and decisions, and takes the result.
// An engine may abandon a step by panicking out of Roll or Choose, so a rule must not recover.
type Table struct {
	// Context is for a step that has long work of its own, such as solving a call.
	Context context.Context
	Roller  Roller
	Chooser Chooser // nil follows the habit
	Result  []int   // by measure: what was last set, or for a tally all that was added since Clear
	Err     error   // set if the resolution failed
	Chose   bool    // some choice has been left to the habit
	// Overrun is added to by a step that costs far more than Process.Slowness says. Exploring takes it from its budget.
	Overrun budget.Work

	sheet sheet
}

// NewTable makes a table that knows the process's measures. A nil chooser follows the habit.
func (p *Process) NewTable(ctx context.Context, roller Roller, chooser Chooser) *Table {
	t := p.InnerTable()
	t.Context, t.Roller, t.Chooser = ctx, roller, chooser
	return t
}

// InnerTable makes a table for StepOn, which gives it its context, dice and choices at each step.
func (p *Process) InnerTable() *Table {
	result := make([]int, len(p.Measures), len(p.Measures)+8) // the spare room keeps workers out of each other's cache lines
	return &Table{Result: result, sheet: newSheet(p.Measures)}
}

// StepOn plays a step of a machine within the one that t is for, with t's dice and choices but a table of its own.
func (t *Table) StepOn(inner *Table, m Machine) Status { return t.StepWith(inner, m, t.Chooser) }

// StepWith is StepOn with another chooser than t's.
func (t *Table) StepWith(inner *Table, m Machine, chooser Chooser) Status {
	inner.Context, inner.Roller, inner.Chooser, inner.Overrun, inner.Err = t.Context, t.Roller, chooser, 0, nil
	status := m.Step(inner)
	t.Overrun, t.Chose = t.Overrun+inner.Overrun, t.Chose || inner.Chose
	return status
}

// TakeFrom ends a step that was played on an inner table, which was cleared before it. That table's measures are t's first.
func (t *Table) TakeFrom(inner *Table, measures []Measure, status Status) Status {
	for i := range measures {
		if !measures[i].Tally && status == Done {
			t.SetAt(i, inner.Result[i])
		} else if measures[i].Tally && inner.Result[i] != 0 {
			t.AddAt(i, inner.Result[i])
		}
	}
	if status == Done {
		return t.End()
	}
	return Next
}

// A Roller gives one of the values of a roll's distribution.
type Roller interface{ Roll(r *Roll) int }

// A Chooser gives the index of one of a choice's options.
type Chooser interface {
	Choose(c *Choice, habit int) int
}

// A PickCounter is a Chooser that is also told of a choice that has only one option.
type PickCounter interface{ Forced(c *Choice) }

// CountsPicks reports whether Forced tells anyone.
func (t *Table) CountsPicks() bool {
	if outer, ok := t.Chooser.(*Table); ok {
		return outer.CountsPicks()
	}
	_, counts := t.Chooser.(PickCounter)
	return counts
}

// Forced notes a choice that has only one option.
func (t *Table) Forced(c *Choice) {
	if counter, ok := t.Chooser.(PickCounter); ok {
		counter.Forced(c)
	}
}

// Roll returns one value of r's distribution.
func (t *Table) Roll(r *Roll) int { return t.Roller.Roll(r) }

// Choose returns the index of the option taken. The habit is what a player does unless advised or told otherwise.
// Offer a choice only when it has two or more options.
func (t *Table) Choose(c *Choice, habit int) int {
	if t.Chooser == nil {
		t.Chose = true
		return habit
	}
	return t.Chooser.Choose(c, habit)
}

// Fail stops the whole run with an error, such as a fault in a user's script.
func (t *Table) Fail(err error) Status {
	t.Err = err
	return Done
}

// A Roll is a named throw of dice. Make each once, when the process is built, not in every step.
type Roll struct {
	Name string // in the game's words, such as "Arete roll at difficulty 7"
	Dist *Dist
	// Text tells a result, such as "botch" or "net 2". Each result's text is distinct and has no comma, since users
	// type it to replay a resolution. If nil, a result is told as its number.
	Text func(value int) string
	// Read accepts other ways to type a result, such as the dice's faces. If nil, a result's bare number is accepted,
	// so a roll whose values pack several things must set it.
	Read func(text string) (value int, ok bool)
	// Reads says what Read accepts, such as "all 3 faces with spaces between", to someone who typed something else.
	Reads string
	// ReadTotal reads what a player calls out, such as "7" or "7 vs 5", where a bare number is only the dice. It is given
	// the facts of the state in which the step began. Optional.
	ReadTotal func(text string, facts []Fact) (value int, ok bool)
	// Opposed is set if ReadTotal needs both sides' totals.
	Opposed bool
	// Dice gives the faces of a result in rising order, if it is several dice that are looked at one by one. Optional.
	Dice func(value int) []int
	// Fault says what is wrong with text that Read refused, if it can tell, as in "7 is not on these dice". Optional.
	Fault func(text string) string
}

// TextOf gives a result's text.
func (r *Roll) TextOf(value int) string {
	if r.Text == nil {
		return strconv.Itoa(value)
	}
	return r.Text(value)
}

// A Choice is a decision that a player faces.
type Choice struct {
	Name    string // such as "Roll on?"
	Options []Option
	Param   string // the parameter that names the habit's option outright, if one does
	// FactsTellAll means that the machine's Facts hold all that matters of the step's earlier rolls and choices.
	FactsTellAll bool
}

// An Option is one way to decide, or one value of a parameter.
type Option struct {
	Name string // what users type, such as "stop"; in a Choice it must not read as a roll's result
	Text string // what they read, such as "stop the ritual"; optional
}

// String gives the option as users read it.
func (o Option) String() string {
	if o.Text == "" {
		return o.Name
	}
	return o.Text
}

// Count is 1 for true and 0 for false.
func Count(b bool) int {
	if b {
		return 1
	}
	return 0
}
