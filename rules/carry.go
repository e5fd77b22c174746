package rules

import "slices"

// Between is what a mechanic declares for sequences. In one, Build also gets the values of these parameters and of
// those that are carried.
type Between struct {
	Params  []Param // those that matter only from one casting to the next
	Carries []Carry
	Stops   []Stop // the first that holds ends the run
}

// A Carry is something that one casting leaves for the next of a sequence.
type Carry struct {
	Param Param  // an Int or a Bool
	Noun  string // what is left at the end, as a Measure's title: "Paradox in the pool"
	Rule  string // a sentence on how a casting changes it
	// First gives its value before the first casting, where Param has none. An unset result leaves it to a later step.
	First func(Setup) Value
	// After gives its value for the next. If it is nil, the rule gives it with Table.Leave.
	After func(Casting) int
}

// Leave tells the next casting of a sequence what is left of something carried. Call it in the step that calls End.
func (t *Table) Leave(param string, value int) {
	if t.sheet.leaves {
		t.Set(param, value)
	}
}

// A Stop is something that ends a sequence.
type Stop struct {
	Label Label // a worst one is told even after the last casting
	After func(Casting) bool
}

// A Casting is one that has ended: its settings, and what came of it.
type Casting struct {
	Values
	Measures []Measure
	Result   []int
}

// Got gives a measure's number or the index of its label, and 0 if the mechanic has no such measure.
func (c Casting) Got(measure string) int {
	if i := FindMeasure(c.Measures, measure); i >= 0 {
		return c.Result[i]
	}
	return 0
}

// Is reports whether a measure came out as a label.
func (c Casting) Is(measure, label string) bool {
	i := FindMeasure(c.Measures, measure)
	return i >= 0 && c.Measures[i].Labels[c.Result[i]].Name == label
}

// TakeCarried gives a mechanic a parameter for each thing that it carries and has none for, so that one casting can start
// where a sequence would have left it. They are unset unless given, which Build must read as a fresh start.
func (m *Mechanic) TakeCarried() {
	names := ParamNames(m.Params)
	var added []Param
	for _, c := range m.Between.Carries {
		if p := c.Param; !slices.Contains(names, p.Name) {
			p.Default, p.Unset, p.Carried = Value{}, "a fresh start", true
			p.Main, p.Lever, p.Skill = false, false, false
			names, added = append(names, p.Name), append(added, p)
		}
	}
	if added != nil {
		m.Params = slices.Concat(m.Params, added)
	}
}
