package rules

// A Driver is a Machine that also does in one call what an engine's inner loops would do in several.
type Driver interface {
	Machine
	// Follow is Load and Step. Unless that is Done, the state that it leads to waits for SaveAll.
	Follow(id int, t *Table) Status
	// SaveAll is Save for each state that waits, in order. The numbers last until the next Follow.
	SaveAll() []int32
	// Run is Step until Done, or until it has played so many steps.
	Run(steps int, t *Table) Status
	// Release gives up the saved states.
	Release()
}

// Drive makes any machine a Driver.
func Drive(m Machine) Driver {
	if d, ok := m.(Driver); ok {
		return d
	}
	return &driven{Machine: m}
}

type driven struct {
	Machine
	numbers []int32
}

func (m *driven) Follow(id int, t *Table) Status {
	m.Load(id)
	status := m.Step(t)
	if status == Next {
		m.numbers = append(m.numbers, int32(m.Save()))
	}
	return status
}

func (m *driven) SaveAll() []int32 {
	numbers := m.numbers
	m.numbers = numbers[:0]
	return numbers
}

func (m *driven) Run(steps int, t *Table) Status {
	for range steps {
		if m.Step(t) == Done {
			return Done
		}
	}
	return Next
}

func (m *driven) LoadFrom(other Machine, id int) {
	if d, ok := other.(*driven); ok {
		other = d.Machine
	}
	m.Machine.LoadFrom(other, id)
}

func (*driven) Release() {}

func (m *machine[S]) Release() { m.saved.release() }

// Follow leaves the numbering for later: reading a state whole just after a step has written its fields would stall.
func (m *machine[S]) Follow(id int, t *Table) Status {
	status := m.rule.Step(m.saved.copyOf(id), t)
	m.saved.waiting += Count(status == Next)
	return status
}

func (m *machine[S]) SaveAll() []int32 { return m.saved.numberFrom(0) }

func (m *machine[S]) Run(steps int, t *Table) Status {
	for rule := m.rule; steps > 0; steps-- {
		if rule.Step(&m.now, t) == Done {
			return Done
		}
	}
	return Next
}
