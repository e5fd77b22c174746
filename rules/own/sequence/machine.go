package sequence

import (
	"context"
	"slices"

	"portent/rules"
	"portent/rules/core/explore"
)

// outcome is the index of that measure.
const outcome = 0

// A saved state is a tuple: these, then the measures that are kept, then the tallies of the casting under way.
const (
	atStep = iota
	atCasting
	atInner // the number of the state within the casting; 0 before it begins
	atKept
)

func (p *plan) width() int { return atKept + len(p.kept) + p.tallies }

// A machine plays a sequence for one goroutine.
type machine struct {
	*plan
	step, made int      // made counts the castings of this step
	now        []int    // by measure; those that are tallies stay 0
	casting    *casting // nil before one begins
	failure    error    // of an if

	saved    *explore.Tuples
	within   []*casting // by saved state
	castings map[string]*casting
	tuple    []int
	row      []float64
	key      []byte

	before, imagined []int // by measure, for fallsShort
}

// A casting is a start, with what one goroutine needs to play it.
type casting struct {
	*start
	machine rules.Machine
	table   *rules.Table
	endings map[string]*ending // by result
}

func (p *plan) newMachine() rules.Machine {
	m := &machine{plan: p, now: slices.Clone(p.first), saved: explore.NewTuples(p.width()), castings: map[string]*casting{}}
	m.row, m.tuple = make([]float64, len(p.measures)), make([]int, p.width())
	m.before, m.imagined = make([]int, len(p.measures)), make([]int, len(p.measures))
	m.findNext()
	m.Save()
	return m
}

// findNext moves on to the next casting that is to be made, and reports whether there is one.
func (m *machine) findNext() bool {
	for ; m.step < len(m.steps); m.step, m.made = m.step+1, 0 {
		if s := &m.steps[m.step]; m.made < s.Times && m.holds(s) {
			return true
		}
	}
	return false
}

func (m *machine) holds(s *planned) bool {
	if s.condition == nil {
		return true
	}
	holds, err := m.test(s, m.now)
	if err != nil {
		m.failure = s.IfPlace.Wrap(err)
	}
	return holds
}

// test gives a step's if for some values of the measures.
func (m *machine) test(s *planned, measures []int) (bool, error) {
	for _, i := range s.condition.Reads {
		m.row[i] = float64(measures[i])
	}
	value, _, err := s.condition.Eval(m.row)
	return value != 0, err
}

// begin finds the casting that is due. A step's own value for something carried holds at its first casting.
func (m *machine) begin(ctx context.Context) (*casting, error) {
	s, carried := &m.steps[m.step], m.tuple[:0]
	for i, measure := range m.carried {
		if value := s.own[m.carries[i].Param.Name]; m.made == 0 && value.IsSet() {
			m.now[measure] = int(value.Float())
		}
		carried = append(carried, m.now[measure])
	}
	m.key = appendKey(appendKey(m.key[:0], m.step), carried...)
	if c := m.castings[string(m.key)]; c != nil {
		return c, nil
	}
	from, err := m.start(ctx, m.key, m.step, carried)
	if err != nil {
		return nil, err
	}
	c := &casting{start: from}
	m.castings[string(m.key)] = c
	return c, nil
}

// enter readies a casting to be played step by step. One that is only ever solved needs none of this.
func (m *machine) enter(c *casting) {
	if c.machine == nil {
		c.machine, c.table, c.endings = c.process.New(), c.process.InnerTable(), map[string]*ending{}
	}
	c.table.Clear()
	m.casting = c
}

func (m *machine) Step(t *rules.Table) rules.Status {
	if m.step == len(m.steps) || m.failure != nil {
		return m.finish(t)
	}
	paths := explore.Listing(t)
	listing := paths != nil
	if m.casting == nil {
		c, err := m.begin(t.Context)
		if err == nil && listing && t.Chooser == nil {
			var e *ending
			if e, err = c.roll(paths, t); err == nil {
				return m.apply(e, t)
			}
		}
		if err != nil {
			return t.Fail(err)
		}
		m.enter(c)
		c.machine.Load(0)
	}
	c := m.casting
	c.table.Context, c.table.Roller, c.table.Chooser = t.Context, t, t
	if listing || t.Chooser == nil { // a script asks who is behind its table
		c.table.Roller, c.table.Chooser = t.Roller, t.Chooser
	}
	status := c.machine.Step(c.table)
	t.Overrun, c.table.Overrun = t.Overrun+c.table.Overrun, 0
	if err := c.table.Err; err != nil {
		c.table.Err = nil
		return t.Fail(c.step.blame(err))
	}
	if status == rules.Next {
		return rules.Next
	}
	m.key = appendKey(m.key[:0], c.table.Result...)
	e := c.endings[string(m.key)]
	if e == nil {
		const mostKept = 500
		var err error
		if e, err = c.end(c.table.Result); err != nil {
			return t.Fail(err)
		}
		if len(c.endings) < mostKept {
			c.endings[string(m.key)] = e
		}
	}
	return m.apply(e, t)
}

// apply ends a casting.
func (m *machine) apply(e *ending, t *rules.Table) rules.Status {
	judged := m.overall >= 0 && m.now[m.overall] == onCourse
	if judged {
		copy(m.before, m.now)
	}
	for i, change := range e.changes {
		switch {
		case e.set[i]:
			m.now[i] = change
		case change == 0:
		case m.measures[i].Tally:
			t.AddAt(i, change)
		default:
			m.now[i] += change
		}
	}
	if e.failed {
		m.now[outcome] = someFailed
	}
	m.casting, m.made = nil, m.made+1
	more := m.findNext()
	if judged && (more && e.stop != nil || m.fallsShort(e)) {
		m.now[m.overall] = fellShort
	}
	if e.stop != nil && (more || e.stop.Label.Worst && m.now[outcome] == someFailed) {
		m.now[outcome], more = m.outcomeOf(e.stop), false
	}
	if more && m.failure == nil {
		return rules.Next
	}
	return m.finish(t)
}

func (m *machine) finish(t *rules.Table) rules.Status {
	if m.failure != nil {
		return t.Fail(m.failure)
	}
	for _, i := range m.kept {
		t.SetAt(i, m.now[i])
	}
	return t.End()
}

func (m *machine) Save() int {
	tuple := m.tuple[:0]
	tuple = append(tuple, m.step, m.made, 0)
	for _, i := range m.kept {
		tuple = append(tuple, m.now[i])
	}
	if c := m.casting; c != nil {
		tuple[atInner] = 1 + c.machine.Save()
		for _, i := range c.own {
			tuple = append(tuple, c.table.Result[i])
		}
	}
	clear(m.tuple[len(tuple):])
	id := m.saved.Number(m.tuple)
	if id == len(m.within) {
		m.within = append(m.within, m.casting)
	}
	return id
}

func (m *machine) Load(id int) { m.LoadFrom(m, id) }

func (m *machine) LoadFrom(other rules.Machine, id int) {
	from := other.(*machine)
	tuple, theirs := from.saved.At(id), from.within[id]
	m.step, m.made, m.casting = tuple[atStep], tuple[atCasting], nil
	for n, i := range m.kept {
		m.now[i] = tuple[atKept+n]
	}
	if theirs == nil {
		return
	}
	c := theirs
	if from != m {
		var err error
		if c, err = m.begin(m.built); err != nil {
			m.failure = err
			return
		}
	}
	m.enter(c)
	c.machine.LoadFrom(theirs.machine, tuple[atInner]-1)
	for n, i := range c.own {
		c.table.Result[i] = tuple[atKept+len(m.kept)+n]
	}
}

// Facts puts the place in the sequence and what is carried before the casting's own.
func (m *machine) Facts() []rules.Fact {
	number := m.made + 1
	for _, s := range m.steps[:m.step] {
		number += s.Times
	}
	facts := []rules.Fact{{Name: "casting", Value: number}}
	if m.step == len(m.steps) {
		return facts
	}
	c := m.casting
	if c == nil {
		var err error
		if c, err = m.begin(m.built); err != nil {
			return facts // the step will tell of it
		}
		m.enter(c)
		c.machine.Load(0)
		m.casting = nil
	}
	for _, i := range m.kept {
		fact := rules.Fact{Name: m.measures[i].Title, Value: m.now[i]}
		if i == outcome {
			fact.Name = "so far"
		}
		if labels := m.measures[i].Labels; labels != nil {
			fact.Text = labels[m.now[i]].String()
		}
		facts = append(facts, fact)
	}
	for _, i := range c.own {
		facts = append(facts, rules.Fact{Name: c.process.Measures[i].Title + " in this casting", Value: c.table.Result[i]})
	}
	return append(facts, c.machine.Facts()...)
}
