package analysis

import (
	"maps"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

// A caseIndex has some choices that play meets, arranged so that a line of a rule is quick to fit to them.
type caseIndex struct {
	cases       []sim.ReviewedCase
	offers      []*offer
	habitLosses []float64 // by case, as an opening has them
}

// An offer is one option of one choice.
type offer struct {
	choice   string
	option   rules.Option
	openings []opening
	columns  []*column // what can be known at the choice
}

// An opening is a case that makes an offer, and the index of the option there.
type opening struct {
	c, option int
	loss      float64 // of taking it there, in a mean resolution
}

// A column is one fact at one choice.
type column struct {
	values []rules.Fact // in rising order
	at     []int32      // by case: an index in values or, if it is not known there, their number
	worded bool         // it has values that are words, and so no ranges
}

// A line is a RuleLine as it is fitted.
type line struct {
	offer *offer
	tests []test
	gain  float64
}

// A test is a Condition.
type test struct {
	*column
	passes []bool // by the indexes in at
}

func (l line) fits(c int) bool {
	return !slices.ContainsFunc(l.tests, func(t test) bool { return !t.passes[t.at[c]] })
}

func newCaseIndex(cases []sim.ReviewedCase) *caseIndex {
	b := &caseIndex{cases: cases}
	offers, byChoice := map[[2]string]*offer{}, map[string][]int{}
	for c, one := range cases {
		b.habitLosses = append(b.habitLosses, one.Visits*one.Losses[one.Habit])
		name := one.Choice.Name
		byChoice[name] = append(byChoice[name], c)
		for i, option := range one.Choice.Options {
			key := [2]string{name, option.Name}
			if offers[key] == nil {
				offers[key] = &offer{choice: name, option: option}
				b.offers = append(b.offers, offers[key])
			}
			offers[key].openings = append(offers[key].openings, opening{c, i, one.Visits * one.Losses[i]})
		}
	}
	columns := map[string][]*column{}
	for _, o := range b.offers {
		if columns[o.choice] == nil {
			columns[o.choice] = b.columnsOf(byChoice[o.choice])
		}
		o.columns = columns[o.choice]
	}
	return b
}

// columnsOf gives a column for each of the first facts that are known at some cases.
func (b *caseIndex) columnsOf(cases []int) []*column {
	const most = 24
	var names []string
	var byName []map[rules.Fact][]int
	for _, c := range cases {
		for _, fact := range b.cases[c].Known() {
			i := slices.Index(names, fact.Name)
			if i < 0 && len(names) < most {
				i, names, byName = len(names), append(names, fact.Name), append(byName, map[rules.Fact][]int{})
			}
			if i >= 0 {
				byName[i][fact] = append(byName[i][fact], c)
			}
		}
	}
	return generic.Map(byName, func(where map[rules.Fact][]int) *column {
		col := &column{values: generic.Sorted(maps.Keys(where), compareFacts), at: slices.Repeat([]int32{int32(len(where))}, len(b.cases))}
		for i, value := range col.values {
			col.worded = col.worded || value.Text != ""
			for _, c := range where[value] {
				col.at[c] = int32(i)
			}
		}
		return col
	})
}

// tell gives a line as data. Each condition has only values with which the line applies somewhere.
func (b *caseIndex) tell(l line) RuleLine {
	told := RuleLine{Choice: l.offer.choice, Option: l.offer.option}
	applied := slices.DeleteFunc(slices.Clone(l.offer.openings), func(o opening) bool { return !l.fits(o.c) })
	columns := generic.Map(l.tests, func(t test) *column { return t.column })
	if col := b.limiting(l.offer, applied); col != nil && !slices.Contains(columns, col) {
		columns = append(columns, col)
	}
	for _, col := range columns {
		at := generic.Map(applied, func(o opening) int32 { return col.at[o.c] })
		slices.Sort(at)
		values := generic.Map(slices.Compact(at), func(i int32) rules.Fact { return col.values[i] })
		told.Conditions = append(told.Conditions, Condition{col.values[0].Name, col.filled(values)})
	}
	return told
}

// filled adds the numbers that lie between some values, since the cases may be only a sample.
func (col *column) filled(values []rules.Fact) []rules.Fact {
	const most = 1000
	first, last := values[0], values[len(values)-1]
	if span := last.Value - first.Value; col.worded || span < 0 || span > most {
		return values
	}
	var all []rules.Fact
	for ; first.Value <= last.Value; first.Value++ {
		all = append(all, first)
	}
	return all
}

// limiting gives the fact that tells when a choice comes up at all, or nil. As on a card, it is the last that is known,
// and advice to do anything but the plain thing states it: a roll that has already succeeded needs no help.
func (b *caseIndex) limiting(o *offer, applied []opening) *column {
	c := b.cases[applied[0].c]
	facts := c.Known()
	if applied[0].option == 0 || len(facts) == 0 || c.SeesDice() {
		return nil
	}
	i := slices.IndexFunc(o.columns, func(col *column) bool { return col.values[0].Name == facts[len(facts)-1].Name })
	if i < 0 {
		return nil
	}
	col := o.columns[i]
	anyResult := func(e rules.Event) bool {
		return e.Roll != nil && e.Name() == col.values[0].Name && len(e.Roll.Dist.Faces()) == len(col.values)
	}
	unknown := func(o opening) bool { return int(col.at[o.c]) == len(col.values) }
	if col.worded || len(col.values) == 1 || slices.ContainsFunc(c.Before, anyResult) || slices.ContainsFunc(applied, unknown) {
		return nil
	}
	return col
}

// habits gives Rule.Habits.
func (b *caseIndex) habits() (all []rules.Option) {
	for _, c := range b.cases {
		if c.Habit != 0 {
			return nil
		}
		all = append(all, c.Choice.Options[0])
	}
	return generic.Unique(all)
}
